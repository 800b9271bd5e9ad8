"""Finds the sentence that calls for dice, in whatever words, by a fitted model."""

from collections.abc import Sequence
from typing import NamedTuple

from games.language.plain.features import wording
from games.language.plain.odds import odds
from games.language.plain.sentences import Sentence
from games.language.plain.sorting import EDGE, Sorter

LABELS = ("call", "other")


class Call(NamedTuple):
    chance: float
    sentence: Sentence


def likeliest_call(sorter: Sorter, sentences: Sequence[Sentence]) -> Call | None:
    """Returns the sentence that is most like a call for dice, however little that is."""
    calls = [
        Call(odds("calls").chances(features(sorter, each), LABELS)["call"], each)
        for each in candidates(sentences)
    ]
    return max(calls, key=lambda call: call.chance, default=None)


def candidates(sentences: Sequence[Sentence]) -> list[Sentence]:
    ends = [*sentences[:EDGE], *sentences[EDGE:][-EDGE:]]
    return [each for each in ends if each.words and not each.is_dialogue]


def features(sorter: Sorter, sentence: Sentence) -> set[str]:
    """Returns what the model sees of a sentence."""
    seen = {*wording(sentence), *(f"cue:{cue}" for cue in sentence.cues)}
    for clause in sorter.clauses_of(sentence):
        seen.update(f"has:{x}:{x in clause.said}:{bool(clause.negations)}" for x in clause.tags)
    seen.update(f"hint:{x.tag}:{x.firm}:{x.negated}" for x in sorter.hints_of(sentence))
    return seen
