"""The phrases of all languages, compiled once."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from games import lexicon
from games.language.plain.patterns import Compiler, Node, Patterns
from games.language.plain.words import in_language, spelling

# Shorter words are one slip away from too many others.
SHORTEST_SWAPPED, SHORTEST_CLIPPED, SHORTEST_MISTYPED = 3, 5, 7


@dataclass(frozen=True)
class Phrasebook:
    # One for each file of patterns in the lexicon's folder "phrases".
    says: Patterns
    hints: Patterns
    cues: Patterns
    topics: Patterns
    casting: Patterns
    lists: dict[str, frozenset[str]]
    numbers: dict[str, int]
    stakes: dict[str, str]
    vocabulary: frozenset[str]
    # The language of each word that only one language has.
    languages: dict[str, str]
    # The words in `says`, by their first letter and their length.
    answer_words: dict[tuple[str, int], list[str]]

    def meant_by(self, typed: str) -> set[str]:
        """Returns the words of an answer that an unknown word may be a slip for."""
        if typed in self.vocabulary or len(typed) > 30:
            return set()
        drawled = {re.sub(r"(.)\1+", keep, typed) for keep in (r"\1", r"\1\1")}
        drawled.add(re.sub(r"(.)\1+$", r"\1", typed))
        if known := drawled & self.vocabulary:
            return known
        letters, clipped = set(typed), set(_clipped(typed))
        slips = {
            word: _slips(word)
            for length in (len(typed) - 1, len(typed), len(typed) + 1)
            for word in self.answer_words.get((typed[0], length), ())
            if len(letters.symmetric_difference(word)) <= 2
        }
        return {word for word in slips if typed in slips[word]} or {
            word for word in slips if len(word) >= SHORTEST_MISTYPED and clipped & slips[word]
        }


@cache
def phrasebook() -> Phrasebook:
    """Returns the phrases of every language in games/lexicon."""
    books = lexicon.read("phrases/words")
    lists = _lists(list(books.values()))
    compilers = {
        language: Compiler(
            book["classes"],
            book["endings"],
            {word: in_language(word, language) for word in lists["homographs"]},
        )
        for language, book in books.items()
    }

    def compiled(name: str) -> Patterns:
        first: list[Node] = []
        for language, tags in lexicon.read(f"phrases/{name}").items():
            for tag, source in tags.items():
                first += compilers[language].compile(tag, source)
        return Patterns(first)

    def vocabulary() -> frozenset[str]:
        return frozenset().union(*(compiler.vocabulary for compiler in compilers.values()))

    says = compiled("says")
    answer_words = defaultdict(list)
    for word in filter(str.isalpha, vocabulary()):
        answer_words[word[0], len(word)].append(word)
    hints, cues, topics, casting = map(compiled, ("hints", "cues", "topics", "casting"))
    uses = Counter(word for compiler in compilers.values() for word in compiler.vocabulary)
    return Phrasebook(
        says=says,
        hints=hints,
        cues=cues,
        topics=topics,
        casting=casting,
        lists=lists,
        numbers={spelling(w): n for book in books.values() for w, n in book["numbers"].items()},
        stakes={word: said for book in books.values() for word, said in book["stakes"].items()},
        vocabulary=vocabulary().union(*(lists[x] for x in lists if x != "first_names")),
        languages={
            word: language
            for language, compiler in compilers.items()
            for word in compiler.vocabulary - lists["homographs"]
            if uses[word] == 1
        },
        answer_words=dict(answer_words),
    )


def _lists(books: list[dict[str, Any]]) -> dict[str, frozenset[str]]:
    return {
        name: frozenset(spelling(word) for book in books for word in book["lists"][name].split())
        for name in books[0]["lists"]
    }


def _slips(word: str) -> set[str]:
    """Returns a word with two letters swapped, or with one left out, in every way."""
    places = range(1, len(word) - 1) if len(word) >= SHORTEST_SWAPPED else ()
    swapped = {word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in places}
    return swapped.union([word, *_clipped(word)] if len(word) >= SHORTEST_CLIPPED else ())


def _clipped(word: str) -> list[str]:
    """Returns the word with each letter but the first left out in turn."""
    return [word[:n] + word[n + 1 :] for n in range(1, len(word))]
