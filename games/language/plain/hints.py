"""Finds the telling words of a move in a sentence whose wording no phrase covers."""

from typing import NamedTuple

from games.language.plain import words as w
from games.language.plain.patterns import Match
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.sentences import Sentence
from games.language.plain.words import Word

LONGEST_READ = 45


class Hint(NamedTuple):
    tag: str
    # Enough to act on, if nothing speaks against it. Any other hint only makes us ask.
    firm: bool
    # A "not" stands in the same stretch, and is no part of the pattern.
    negated: bool
    start: int
    end: int
    # Where the words in the gaps of its pattern begin.
    gap: frozenset[int]
    seats: tuple[int, ...]
    sentence: Sentence


def find_hints(sentence: Sentence, wanted: frozenset[str], roster: Roster) -> list[Hint]:
    """Returns the hints with these tags, but none that lies inside a longer one."""
    if sentence.is_dialogue or len(sentence.words) > LONGEST_READ:
        return []
    book = phrasebook()
    stretches = [[roster.loosely(word, sentence.source) for word in s] for s in sentence.stretches]
    hints = [
        _hint(match, stretch, sentence)
        for stretch in stretches
        for match in book.hints.find(stretch, book.lists["soft"])
        if match.tag in wanted and not _is_anothers_help(match, stretch)
    ]
    return [hint for hint in hints if not any(_covers(other, hint) for other in hints)]


def _is_anothers_help(match: Match, words: list[Word]) -> bool:
    """Whether the helper's place is taken by somebody else: "Cyd watches Ada help Bo"."""
    if match.tag != "ally" or not match.names:
        return False
    return any(w.OTHER in words[place].symbols for place in match.gap if place < match.names[-1])


def _hint(match: Match, words: list[Word], sentence: Sentence) -> Hint:
    negators = phrasebook().lists["negations"]
    own = set(range(match.start, match.end)) - set(match.gap)
    negated = any(word.symbols[0] in negators for n, word in enumerate(words) if n not in own)
    seats = tuple(words[place].seat or 0 for place in match.names)
    start, end = words[match.start].start, words[match.end - 1].end
    gap = frozenset(words[place].start for place in match.gap)
    return Hint(match.tag, match.firm, negated, start, end, gap, seats, sentence)


def _covers(outer: Hint, inner: Hint) -> bool:
    longer = outer.end - outer.start > inner.end - inner.start
    inside = outer.start <= inner.start and inner.end <= outer.end
    return longer and inside and outer.firm >= inner.firm
