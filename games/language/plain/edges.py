"""Weighs the sentence at either end of a story, where talk creeps in: "Me again!", "Too much?"."""

from collections.abc import Iterator, Sequence

from games.language.plain import fiction
from games.language.plain import words as w
from games.language.plain.odds import odds
from games.language.plain.sentences import Gap, Sentence

# The log-odds from which the model of edges overrules a sentence's own weight.
SURE_TALK, SURE_STORY = -1.5, 2.5
COMPARED = ("i", "acting", "past", "address", "named", "world")


def edges(weights: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Yields the place of the sentence before and after the story, and of its inner neighbour."""
    last = len(weights) - 1
    for outer, inner, rest in ((0, 1, weights[1:]), (last, last - 1, weights[:-1])):
        if max(rest, default=0) >= fiction.VIVID:
            yield outer, inner


def features(sentences: Sequence[Sentence], outer: int, inner: int) -> set[str]:
    """Returns what the model sees of an edge: its words, and how it differs from the rest."""
    edge, rest = sentences[outer], sentences[1:] if inner > outer else sentences[:-1]
    end = "last" if outer else "first"
    gap = sentences[max(outer, inner)].gap
    told = frozenset().union(*(each.cues for each in rest[: fiction.MOST_READ]))
    own = fiction.features(edge)
    return {
        *own,
        *(f"{end}:{each}" for each in own if each.startswith(("cue:", "length:", "$", "^"))),
        *(f"{end}:{gap}:{cue}:{cue in edge.cues}:{cue in told}" for cue in COMPARED),
        *(f"{end}:beside:{cue}" for cue in sentences[inner].cues),
        f"{end}:{gap}:{len(rest).bit_length()}",
    }


def with_edges(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[float]:
    """Returns the weights, with those of the edges settled where the model is sure."""
    settled = list(weights)
    for outer, inner in edges(weights):
        score = odds("edges").scores(features(sentences, outer, inner), fiction.KINDS)["story"]
        gap = sentences[max(outer, inner)].gap
        # A paragraph of its own is cut off easily enough, if it reads like talk at all.
        bar = fiction.CLEAR if gap is Gap.PARAGRAPH else fiction.PLAIN_STORY
        movable = weights[outer] < bar and not _stays(sentences[outer], weights[outer])
        if score <= SURE_TALK and movable:
            settled[outer] = min(weights[outer], 2 * score - fiction.SWITCH[gap])
        elif score >= SURE_STORY and weights[outer] > fiction.SURE_TALK:
            settled[outer] = max(weights[outer], score)
    return [weight + _stands_out(sentences, settled, n) for n, weight in enumerate(settled)]


def _stays(edge: Sentence, weight: float) -> bool:
    """Whether it only looks like talk: the narrator's "No.", a bare name, "Only Ada is here."."""
    bare = "beat" in edge.cues or [w.CHARACTER in word.symbols for word in edge.words] == [True]
    return "only" in edge.cues or (bare and weight > 0)


def _stands_out(sentences: Sequence[Sentence], weights: Sequence[float], n: int) -> float:
    """Returns what a lone sentence of story gains, so that sure talk around it can't swallow it."""
    around = [*weights[max(0, n - 1) : n], *weights[n + 1 : n + 2]]
    if weights[n] >= fiction.PLAIN_STORY and around and max(around) <= fiction.SURE_TALK:
        return fiction.SWITCH[sentences[n or 1].gap]
    lone = weights[n] >= fiction.VIVID and around and max(around) <= 2 * fiction.SURE_TALK
    lone = lone and "i" not in sentences[n].cues
    return fiction.SWITCH[sentences[n or 1].gap] / 2 if lone else 0
