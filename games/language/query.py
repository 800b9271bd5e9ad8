"""What a reader types into the search box, and which words of a text it means."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from games.language.keywords import LETTER, LONGEST_WORD, UNSPACED, keywords, plain

# A film must have the first so many different words. The rest only count for the order.
MOST_TERMS = 8
LONGEST_QUERY = 30
# From this length on, a term also finds the words that begin with it.
SHORTEST_BEGINNING = 3
# A word as it is written, in text that is composed (NFC).
WRITTEN_WORD = re.compile(rf"{LETTER}+(?:[\u0300-\u036f]+{LETTER}*)*|[{UNSPACED}]")
QUOTED = re.compile(r"""["“”„«»「]([^"“”„«»「」]*)["“”«»」]|^\s*['‘‚‹›](.*)['’‘‹›]\s*$""")
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@dataclass(frozen=True)
class Spelling:
    """A word without case or accents: as "tur", and with its umlauts spelled out, as "tuer"."""

    bare: str
    spelled_out: str

    @classmethod
    def of(cls, written: str) -> "Spelling":
        if written.isascii():
            return cls(word := written.lower()[:LONGEST_WORD], word)
        bare = next(iter(keywords(written)), "")
        return cls(bare, plain(written.casefold().translate(UMLAUTS))[:LONGEST_WORD])


@dataclass(frozen=True)
class Term:
    word: Spelling
    # It finds no longer word that begins with it.
    whole: bool

    def is_exactly(self, other: Spelling) -> bool:
        return other.bare == self.word.bare or other.spelled_out == self.word.spelled_out

    def finds(self, other: Spelling) -> bool:
        if self.whole:
            return self.is_exactly(other)
        # "Tür" finds "Türen" and "Tur", but not "turn".
        accentless = self.word.bare == self.word.spelled_out
        return (
            other.spelled_out.startswith(self.word.spelled_out)
            or other.bare == self.word.bare
            or (accentless and other.bare.startswith(self.word.bare))
        )

    @cached_property
    def in_vocabulary(self) -> list[str]:
        """The ways in which a word that it finds can stand, or begin, in a vocabulary."""
        bare, spelled_out = self.word.bare, self.word.spelled_out
        ways = {f" {spelled_out} " if self.whole else f" {spelled_out}"}
        return sorted(ways | {f" {bare} "} if bare != spelled_out else ways)


def vocabulary_of(text: str) -> set[str]:
    """Returns a text's keywords, and again those with umlauts, spelled out."""
    composed = unicodedata.normalize("NFC", text).casefold()
    has_umlauts = any(chr(umlaut) in composed for umlaut in UMLAUTS)
    return {*keywords(text), *(keywords(composed.translate(UMLAUTS)) if has_umlauts else ())}


class Query:
    def __init__(self, typed: str) -> None:
        typed = unicodedata.normalize("NFC", typed)
        # The terms in the order typed, and which stretches of them stood in quotation marks.
        self.terms: list[Term] = []
        self.quoted: list[range] = []
        at = 0
        for quote in QUOTED.finditer(typed):
            self._add(typed[at : quote.start()], quoted=False)
            self._add(quote[1] or quote[2] or "", quoted=True)
            at = quote.end()
        self._add(typed[at:], quoted=False)
        self.required = list(dict.fromkeys(self.terms))[:MOST_TERMS]

    def keywords(self, places: range | None = None) -> list[str]:
        return [self.terms[place].word.bare for place in places or range(len(self.terms))]

    def _add(self, text: str, quoted: bool) -> None:
        start = len(self.terms)
        for word in map(Spelling.of, WRITTEN_WORD.findall(text)[: LONGEST_QUERY - start]):
            if word.bare:
                self.terms.append(Term(word, quoted or len(word.bare) < SHORTEST_BEGINNING))
        if quoted and len(self.terms) > start + 1:
            self.quoted.append(range(start, len(self.terms)))
