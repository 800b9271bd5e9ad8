"""What the fitted models see of a sentence: its words, with names left out, and its cues."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from games.language.plain import words as w
from games.language.plain.sentences import Sentence
from games.language.plain.words import Word

MOST_WORDS = 40
# A longer word also counts by how it begins and ends, which finds its kin.
STEM, ENDING = 5, 3


def wording(sentence: Sentence, roles: Mapping[int, str] | None = None) -> Iterator[str]:
    """Yields the words, the pairs of words and the stems. `roles` stand for some seats' names."""
    tokens = ["^"]
    for stretch in sentence.stretches[:MOST_WORDS]:
        tokens += [*(token(word, roles or {}) for word in stretch[:MOST_WORDS]), ","]
    end = sentence.text.rstrip("*_) ")[-1:]
    tokens = [*tokens[: min(MOST_WORDS, max(1, len(tokens) - 1))], "$" + end * (end in ":?!")]
    yield from tokens
    yield from map(" ".join, pairwise(tokens))
    for each in tokens:
        if len(each) >= STEM and each.isalpha():
            yield from (f"{each[: STEM - 1]}-", f"{each[: STEM + 1]}-", f"-{each[-ENDING:]}")


def token(word: Word, roles: Mapping[int, str]) -> str:
    """Returns a word as the models know it: a name only as whose it is."""
    if word.seat is None:
        return w.NUMBER if w.NUMBER in word.symbols else word.symbols[0]
    who = roles.get(word.seat, w.ME if w.ME in word.symbols else w.OTHER)
    if w.WHOSE in word.symbols:
        return f"{who}'s"
    return who if word.seat in roles or w.PLAYER not in word.symbols else w.PLAYER
