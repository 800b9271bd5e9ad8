"""Tells story from table talk, sentence by sentence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from games.language.plain import words as w
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sentences import Gap, Sentence

# What one cue weighs toward story, and how many of its kind count in a sentence.
Weights = Mapping[str, tuple[float, int]]
STORY: Weights = {
    "acting": (3, 1),
    "narrating": (1.5, 2),
    "deed": (1, 2),
    "world": (1, 3),
    "table": (-4.5, 2),
    "chat": (-2, 3),
    "life": (-1.5, 3),
    "game": (-1.5, 2),
    "address": (-0.5, 2),
}
# A character's description is about jobs and families, and may speak of "my character".
DESCRIPTION: Weights = {**STORY, "life": (0, 0), "game": (-0.5, 1), "chat": (-1.5, 3)}
SPEECH, IMPERSONAL, QUESTION, SETTING = 4, 1.5, -2.5, 1
SWITCH = {Gap.SPACE: 2.4, Gap.LINE: 1.4, Gap.PARAGRAPH: 0.9}
# A run of sentences that weighs less than this, either way, could be story or talk.
CLEAR = 1.0
SHORTEST_SETTING_WORD = 5


def setting_words(setting: str) -> frozenset[str]:
    """Returns the words of a setting that no cue knows, and so are its own."""
    words = {w.spelling(word) for word in w.WORD.findall(setting[:2000])}
    return frozenset(
        word
        for word in words
        if len(word) >= SHORTEST_SETTING_WORD and word not in phrasebook().vocabulary
    )


def weigh(sentence: Sentence, weights: Weights, setting: frozenset[str]) -> float:
    """Returns how much a sentence reads like story (above zero) or like talk (below)."""
    counts = _counted(sentence)
    weight = sum(each * min(counts[tag], most) for tag, (each, most) in weights.items())
    if sentence.has_speech:
        weight += SPEECH
    if any(word.symbols[0] in setting for word in sentence.words):
        weight += SETTING
    if sentence.has_question_mark or counts["asking"]:
        weight += QUESTION
        # "Can Bo reach the door?" names a character and a thing, and is no story for that.
        weight = min(weight, QUESTION if counts["address"] else -CLEAR)
    elif len(sentence.words) > 2 and not any(
        weights[tag][0] < 0 for tag in counts if tag in weights
    ):
        weight += IMPERSONAL
    return weight


def _counted(sentence: Sentence) -> Counter[str]:
    """Counts the cues, but none inside a longer one of the other sort, nor a word twice."""
    counts: Counter[str] = Counter()
    found = sorted(sentence.found, key=lambda each: each[0].start - each[0].end)
    taken: dict[int, list[tuple[str, int]]] = {}
    for match, stretch in found:
        places = [word.start for word in stretch[match.start : match.end]]
        covers = set.intersection(*(set(taken.get(place, ())) for place in places))
        if not any(_hides(tag, size - len(places), match.tag) for tag, size in covers):
            counts[match.tag] += 1
            for place in places:
                taken.setdefault(place, []).append((match.tag, len(places)))
    return counts


def _hides(tag: str, longer_by: int, inner: str) -> bool:
    if tag == inner or inner not in STORY or tag not in STORY:
        return tag == inner
    opposed = (STORY[tag][0] > 0) != (STORY[inner][0] > 0)
    return opposed and (longer_by > 0 or tag == "table")


def sort_out(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[bool]:
    """Returns whether each sentence is story. A change between the two needs evidence."""
    best = {True: 0.0, False: 0.0}
    came_from: list[dict[bool, bool]] = []
    for sentence, weight in zip(sentences, weights, strict=True):
        cost = SWITCH[sentence.gap]
        came = {kind: kind if best[kind] >= best[not kind] - cost else not kind for kind in best}
        best = {
            kind: best[came[kind]] - cost * (came[kind] != kind) + weight * kind for kind in best
        }
        came_from.append(came)
    kind, kinds = best[True] > best[False], []
    for came in reversed(came_from):
        kinds.append(kind)
        kind = came[kind]
    return kinds[::-1]


def is_clear(kinds: Sequence[bool], weights: Sequence[float]) -> bool:
    """Whether every run of story, and every run of talk, is plainly what it was taken for."""
    runs = groupby(zip(kinds, weights, strict=True), key=lambda each: each[0])
    return all(abs(sum(weight for _kind, weight in run)) >= CLEAR for _kind, run in runs)
