"""Signs that what looks like a signature belongs to the story."""

import re
from functools import cached_property

from zombiecinema.mailroom.reading import cards, closings
from zombiecinema.mailroom.reading.writer import Writer, name_words

_SALUTATION = re.compile(
    r"^\W{0,3}(?:(?:my )?dear(?:est)?|to whoever|to whom|sehr geehrter?|(?:meine? )?lieb(?:st)?er?)"
    r" (?!all\b|alle\b|everyone|leute|runde|mitspieler|players)",
    re.I | re.M,
)
# A mail's own greeting is its first line.
_LATE_GREETING = re.compile(r"\n\W{0,3}(?:hi|hello|hey|hallo|moin) [\w ]{1,30}[,!]$", re.I | re.M)
_DOCUMENT = re.compile(
    r":\s*$|\b(?:note|letter|postcard|card|memo|envelope|printout|diary|sign|plaque|badge|screen"
    r"|e-?mail|message|reads?|scrawled|handwriting|zettel|brief|\w*karte|notiz|umschlag|tagebuch"
    r"|schild|bildschirm|nachricht|liest|gekritzelt|darauf steht)\b",
    re.I | re.M,
)
_NARRATION = re.compile(
    r"^(?:the|a|an|then|and|but|it|there|der|die|das|eine?|dann|und|aber|es)\b"
    r"|\b(?:s?he|him|his|her|they|them|i|someone|something|nobody|er|ihn|ihm|ich|jemand|niemand)\b",
    re.I,
)
_LONGEST_SLOGAN = 8
_LOOK_BACK = 4000


class Story:
    """The text above a possible signature."""

    def __init__(self, texts: list[str], writer: Writer) -> None:
        self._text = "\n".join(texts[-100:])[-_LOOK_BACK:]
        self._cast = writer.cast_words
        self.last_line = texts[-1].rstrip("*_") if texts else ""

    @cached_property
    def _mentioned(self) -> frozenset[str]:
        told = (text for text in self._text.split("\n") if not closings.could_be_a_name(text))
        capitalised = re.findall(r"\b[A-ZÄÖÜ]\w+", " ".join(told))
        return self._cast.union(name_words(" ".join(capitalised)))

    def __bool__(self) -> bool:
        return bool(self._text)

    def has_character(self, name: str) -> bool:
        """Whether someone of this name is in the film, or is spoken of in this very text."""
        words = name_words(name)
        return bool(words) and self._mentioned.issuperset(words)

    def names_the_cast(self, text: str) -> bool:
        return not self._cast.isdisjoint(name_words(text))

    @property
    def leads_on(self) -> bool:
        """Whether its last line announces the next, or was wrapped in mid-sentence."""
        last = self.last_line
        return last.endswith(":") or (60 <= len(last) <= 80 and (last[-1].isalpha()))

    @property
    def shows_a_document(self) -> bool:
        """Whether a letter, a note or a sign may be running on, with an ending of its own."""
        return any(sign.search(self._text) for sign in (_SALUTATION, _LATE_GREETING, _DOCUMENT))

    def could_go_on_with(self, sentence: str) -> bool:
        """Whether a sentence reads like narration, not like a slogan."""
        return (
            len(sentence.split()) > _LONGEST_SLOGAN
            or sentence.startswith(cards.SPEECH)
            or bool(_NARRATION.search(sentence))
            or self.names_the_cast(sentence)
            or self.has_character(sentence.split(" ")[0])
        )
