"""Cuts a reply into sentences and clauses, and sets quoted speech apart."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from games.language.plain.patterns import Match
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.words import CHARACTER, ME, PICTURE, SMILEY, Word, spelling

PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
QUOTATION = re.compile(
    r'"[^"]{1,2000}"|“[^“”]{1,2000}[”"]|„[^„“”"]{1,2000}[“”"]|»[^«»]{1,2000}«|«[^«»]{1,2000}»'
    r"|(?<!\w)['‘‚](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,400}['’‘](?!\w)"
)
CLOSERS = "\"”“«»'’‘*_)"
FACES = rf"(?:[^\S\n]{{0,3}}(?:{PICTURE}|{SMILEY})[\ufe0f\U0001f3fb-\U0001f3ff]?)"
# Each way begins only at the start of its run, which keeps the search linear.
BREAK = re.compile(
    rf"(?<![.!?…])(?>[.!?…]+[{CLOSERS}]*){FACES}{{0,9}}(?:\s+|$)|{FACES}{{1,9}}\s+"
    r"|(?<!\s)(?>[^\S\n]*)\n\s*|[ \xa0](?=[(\[])"
)
PAUSE = re.compile(r"[,;:()\[\]—–…!?/]|\s-\s|--|\.\.")
ASIDE = re.compile(r"[(\[][^()\[\]\n]{1,300}[)\]][.!]?[ \t]*(?:\n|$)")
BETWEEN_PARTS = re.compile(r"[\s,;:—–-]*")
# A mail program wraps lines at about this length, in the middle of a sentence.
WRAPPED = 55
LONGEST_MENTION = 3


class Gap(IntEnum):
    """What stands before a sentence."""

    SPACE = 0
    LINE = 1
    PARAGRAPH = 2


@dataclass(eq=False)
class Sentence:
    source: str = field(repr=False)
    start: int
    end: int
    gap: Gap
    # The words outside quoted speech, cut at commas, colons and dashes.
    stretches: list[list[Word]]
    has_speech: bool = False

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def words(self) -> list[Word]:
        return [word for stretch in self.stretches for word in stretch]

    @cached_property
    def has_question_mark(self) -> bool:
        return bool(self.words) and not self.is_dialogue and "?" in self.text

    @cached_property
    def is_dialogue(self) -> bool:
        """Whether a character speaks: in quotes, with "says Bo", or after "Bo:" as in a script."""
        if self.has_speech or len(self.stretches) < 2:
            return self.has_speech
        first = self.stretches[0]
        cued = (
            len(first) == 1 and CHARACTER in first[0].symbols and self.source[first[0].end] == ":"
        )
        # Another's name may only say who is meant: "Ada: ally", "Ada: have you got the axe?"
        speaks = ME in first[0].symbols or (len(self.words) > 3 and "?" not in self.text)
        return (cued and speaks) or "reported" in self.cues

    @property
    def is_aside(self) -> bool:
        return self.source[self.start] in "([" and self.text.rstrip(".!")[-1:] in ")]"

    @cached_property
    def found(self) -> list[tuple[Match, list[Word]]]:
        """Each cue in the sentence, with the stretch that it is in."""
        cues = phrasebook().cues
        # Who leaves out a question mark puts no full stop there: "Ada, who was a judge, nods."
        ignored = "asking" if self.text.endswith(".") else ""
        return [
            (match, stretch)
            for stretch in self.stretches
            for match in cues.find(stretch)
            if match.tag != ignored
        ]

    @cached_property
    def cues(self) -> frozenset[str]:
        return frozenset(match.tag for match, _stretch in self.found)

    def cut(self, stretches: int) -> tuple["Sentence", "Sentence"]:
        """Returns the first few stretches and the rest, as two sentences."""
        return self.cut_after(self.stretches[stretches - 1][-1])

    def cut_after(self, last: Word) -> tuple["Sentence", "Sentence"]:
        """Returns the words up to this one and the rest, as two sentences."""
        between = BETWEEN_PARTS.match(self.source, last.end)
        middle = between.end() if between else last.end
        end = self.start + len(self.source[self.start : middle].rstrip())
        head = [[x for x in each if x.start < last.end] for each in self.stretches]
        rest = [[x for x in each if x.start >= last.end] for each in self.stretches]
        return (
            replace(self, end=end, stretches=list(filter(None, head)), has_speech=False),
            replace(self, start=middle, stretches=list(filter(None, rest)), gap=Gap.SPACE),
        )


def split(text: str, roster: Roster) -> list[Sentence]:
    """Returns the sentences of a text. Together they hold all of it but white space."""
    sentences = []
    for paragraph in PARAGRAPH.finditer(text):
        speech = _Speech(text, *paragraph.span())
        gap, start = Gap.PARAGRAPH, paragraph.start()
        for after in (*_breaks(text, *paragraph.span(), speech), paragraph.end()):
            end = start + len(text[start:after].rstrip())
            if end > start:
                words = [
                    each for each in roster.words(text, start, end) if each.start not in speech
                ]
                spoken = speech.begins_in(start, end)
                sentences.append(Sentence(text, start, end, gap, _stretches(text, words), spoken))
                gap = Gap.LINE if "\n" in text[end:after] else Gap.SPACE
            start = after
    return sentences


def verbatim(sentences: Iterable[Sentence]) -> str:
    """Returns these sentences as they were written, leaving out what stood between them."""
    text, last = [], None
    for sentence in sentences:
        if last:
            between = sentence.source[last.end : sentence.start]
            text.append(("\n\n" if "\n" in between else " ") if between.strip() else between)
        text.append(sentence.text)
        last = sentence
    return "".join(text)


class _Speech:
    """The quotations of a paragraph, except those that only mention a word or two."""

    def __init__(self, text: str, start: int, end: int) -> None:
        spans = [each.span() for each in QUOTATION.finditer(text, start, end) if _is_spoken(each)]
        self.edges = [edge for span in spans for edge in span]

    def __contains__(self, place: int) -> bool:
        return bisect_right(self.edges, place) % 2 == 1

    def begins_in(self, start: int, end: int) -> bool:
        return bisect_right(self.edges, start - 1) != bisect_right(self.edges, end - 1)


def _is_spoken(quotation: re.Match[str]) -> bool:
    opens_line = quotation.string[quotation.start() - 1 : quotation.start()] in ("", "\n")
    after = quotation.string[quotation.end() : quotation.end() + 1]
    follows_a_stop = quotation.string[quotation.start() - 2 : quotation.start()] in (
        ". ",
        "! ",
        "? ",
    )
    return (
        quotation[0][-2] in ".,!?…—–-"
        or quotation[0].count(" ") >= LONGEST_MENTION
        or (opens_line and after in (",", "", "\n"))
        or (follows_a_stop and after in ("", "\n"))
        or (after == "," and quotation[0][1].isupper())
    )


def _breaks(text: str, start: int, end: int, speech: _Speech) -> Iterator[int]:
    """Yields where each sentence of a paragraph but the first begins."""
    aside_ends = _end_of_aside(text, start, end)
    for match in BREAK.finditer(text, start, end):
        after = match.end()
        if aside_ends <= after < end and after - 1 not in speech and _ends_sentence(text, match):
            aside_ends = _end_of_aside(text, after, end)
            yield after


def _end_of_aside(text: str, start: int, end: int) -> int:
    """An aside is one thing, however many sentences it has. Without one, returns the start."""
    aside = ASIDE.match(text, start, end)
    return start + len(aside[0].rstrip()) if aside else start


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    mark, following = match[0].strip(), text[match.end()]
    before = text[max(0, match.start() - WRAPPED) : match.start()]
    if "\n" in match[0]:
        return bool(mark) or len(before) < WRAPPED or "\n" in before or before[-1] in ":" + CLOSERS
    if not mark:
        # Only an aside that ends its line stands alone.
        return bool(ASIDE.match(text, match.end()))
    if mark == ".":
        word = re.split(r"[\s(]", before)[-1]
        lists = phrasebook().lists
        initial = len(word) == 1 and word.isupper()
        day = word.replace(".", "").isdecimal() and _next_word(text, match.end()) in lists["months"]
        # Among capitals, a capital after "am 22." begins no sentence.
        small = following.islower() or (word.isdecimal() and before.isupper())
        dotted = ("." in word or word.isdecimal()) and small
        return not (initial or day or dotted or spelling(word) in lists["abbreviations"])
    if mark[-2:-1] == "." and mark[-3:-2] != "." and mark[-1] in CLOSERS:
        return True  # no "she says" follows a full stop
    return not (following.islower() and (mark[-1] in CLOSERS[:-1] or mark[-1] in ".…"))


def _next_word(text: str, place: int) -> str:
    return spelling(re.split(r"\W", text[place : place + 20])[0])


def _stretches(text: str, words: list[Word]) -> list[list[Word]]:
    stretches: list[list[Word]] = []
    last = -1
    for word in words:
        if (
            last < 0
            or (word.start - last > 1 and PAUSE.search(text, last, word.start))
            or text[last] in ",;—–…"
        ):
            stretches.append([])
        stretches[-1].append(word)
        last = word.end
    return stretches
