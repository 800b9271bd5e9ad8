"""How well one text matches a query, and the excerpt that shows it."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import chain
from operator import or_

from games.language.query import LONGEST_QUERY, WRITTEN_WORD, Query, Spelling

EXCERPT = 200
WORDS_BEFORE = 8
# A word's mark has a bit for each place in the query whose term finds it. Above those, it has
# the same bit again if it is the very word typed, and not a longer one.
PLACES = (1 << LONGEST_QUERY) - 1
PUNCTUATION = ".,:;!?\"'“”„‘’«»()"

# Stretches of text, and whether each is one of the words.
Excerpt = tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Run:
    """Words of a text that follow the query, from one of its places on."""

    start: int
    places: range
    exact: int


@dataclass(frozen=True)
class Match:
    query: Query
    text: str
    # One for each word of the text.
    marks: list[int]
    # The places in the query whose terms the text has, as bits.
    found: int

    @cached_property
    def runs(self) -> list[Run]:
        marks, runs = self.marks, []
        for start in [number for number, mark in enumerate(marks) if mark]:
            fresh = marks[start] & PLACES & ~(marks[start - 1] << 1 if start else 0)
            while fresh:
                place = end = fresh.bit_length() - 1
                fresh, exact = fresh ^ 1 << place, 0
                for mark in marks[start : start + LONGEST_QUERY - place]:
                    if not mark >> end & 1:
                        break
                    exact, end = exact + (mark >> LONGEST_QUERY + end & 1), end + 1
                runs.append(Run(start, range(place, end), exact))
        return runs

    @cached_property
    def best_run(self) -> Run:
        return max(self.runs, key=lambda run: (len(run.places), run.exact))

    @property
    def is_in_order(self) -> bool:
        return len(self.best_run.places) == len(self.query.terms)

    @cached_property
    def quotes(self) -> set[int]:
        """The numbers of the query's quoted phrases that the text has."""
        return {
            number
            for number, quote in enumerate(self.query.quoted)
            if all(self.found >> place & 1 for place in quote)
            and any(quote[0] in run.places and quote[-1] in run.places for run in self.runs)
        }

    @property
    def rank(self) -> tuple[int, ...]:
        if len(self.query.terms) == 1:
            return (max(self.marks),)
        return (
            len(self.quotes),
            len(self.best_run.places),
            self.found.bit_count(),
            self.best_run.exact,
        )

    @property
    def excerpt(self) -> Excerpt:
        """The text around the match. Where all words follow in order, it marks no others."""
        text, run = unicodedata.normalize("NFC", self.text), self.best_run
        words = list(WRITTEN_WORD.finditer(text))
        only = range(run.start, run.start + len(run.places))
        first = max(run.start - WORDS_BEFORE, 0)
        at = max(words[first].start() if first else 0, words[run.start].start() - EXCERPT // 2)
        pieces, limit = [("… ", False)] if at else [], at + EXCERPT
        for number, word in enumerate(words[first:], first):
            if word.start() > limit:
                return _joined([*pieces, (" …", False)])
            if word.start() >= at:
                marked = (
                    number in only if self.is_in_order and len(only) > 1 else self.marks[number]
                )
                pieces += [(text[at : word.start()], False), (word[0][:EXCERPT], bool(marked))]
                at = word.end()
        return _joined([*pieces, (text[at:][:EXCERPT], False)])


class Matcher:
    def __init__(self, query: Query) -> None:
        self._query = query
        self._beginnings = tuple(way.strip() for term in query.terms for way in term.in_vocabulary)
        # Films share most of their words, and splitting at spaces is far quicker than a pattern.
        self._marks = cache(self._marks_in)

    def match(self, text: str) -> Match | None:
        marks = list(chain.from_iterable(map(self._marks, text.split())))
        found = reduce(or_, set(marks), 0) & PLACES
        return Match(self._query, text, marks, found) if found else None

    def _marks_in(self, chunk: str) -> tuple[int, ...]:
        core = chunk.strip(PUNCTUATION).lower()
        if core.isascii() and core.isalnum() and not core.startswith(self._beginnings):
            return (0,)
        words = WRITTEN_WORD.findall(unicodedata.normalize("NFC", chunk))
        return tuple(self._mark(Spelling.of(word)) for word in words)

    def _mark(self, word: Spelling) -> int:
        return sum(
            (1 | term.is_exactly(word) << LONGEST_QUERY) << place
            for place, term in enumerate(self._query.terms)
            if term.finds(word)
        )


def _joined(pieces: list[tuple[str, bool]]) -> Excerpt:
    joined: list[tuple[str, bool]] = []
    for words, marked in pieces:
        if joined and joined[-1][1] == marked:
            joined[-1] = joined[-1][0] + words, marked
        elif words:
            joined.append((words, marked))
    return tuple(joined)
