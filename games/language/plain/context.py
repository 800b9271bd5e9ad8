"""Weighs each sentence again in its place: "Me again!" before a story, "Too much?" after it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from games.language.plain import fiction
from games.language.plain import words as w
from games.language.plain.odds import odds
from games.language.plain.sentences import Sentence
from games.language.plain.sorting import ANSWER, BY_MODEL, Sorter, is_foreign

# The share of this model in a sentence's weight. The rest is what it weighed by itself.
SHARE = 0.65
COMPARED = ("i", "acting", "past", "address", "named", "world")
BY_PLACE = ("cue:", "length:", "$", "^", "over", "under", "dialogue")


def in_their_places(
    sorter: Sorter, sentences: Sequence[Sentence], weights: Sequence[float]
) -> list[float]:
    """Returns the weights, with the verdict of the model mixed in."""
    if not sentences[1:]:
        return list(weights)
    announced = {after for each, after in pairwise(sentences) if sorter.announces(each)}
    mixed = []
    for sentence, weight, seen in zip(sentences, weights, features(sorter, sentences), strict=True):
        # The rules found an answer in fiction: "Ada grabs Bo and hauls him clear."
        enacts = sorter.situation.is_closed and weight < 0 < sorter.weigh(sentence)
        if enacts or sentence in announced or _stays(sentence, weight):
            mixed.append(weight)
        else:
            score = BY_MODEL * odds("context").scores(seen, fiction.KINDS)["story"]
            mixed.append(SHARE * score + (1 - SHARE) * weight)
    return fiction.by_narrator(sentences, mixed)


def features(sorter: Sorter, sentences: Sequence[Sentence]) -> Iterator[set[str]]:
    """Yields what the model sees of each sentence: its words, its place and its neighbours."""
    cues, last = [each.cues for each in sentences], len(sentences) - 1
    before = list(accumulate(cues, frozenset.union, initial=frozenset[str]()))
    after = list(accumulate(reversed(cues), frozenset.union, initial=frozenset[str]()))[::-1]
    thirds = [bool("acting" in each and "i" not in each) for each in cues]
    firsts = [bool("first_person" in each and each & {"world", "deed"}) for each in cues]
    in_third, in_first = sum(thirds), sum(firsts)
    asked = min(sorter.situation.asked, default="")
    for n, sentence in enumerate(sentences):
        place, own = f"{n == 0:d}{n == last:d}", fiction.features(sentence)
        gaps = sentence.gap if n else "", sentences[n + 1].gap if n < last else ""
        seen = own | {f"{place}:{each}" for each in own if each.startswith(BY_PLACE)}
        seen |= {f"{place}:{asked}", f"{place}:{last.bit_length()}", "gaps:{}:{}".format(*gaps)}
        seen.update(_moves(sorter, sentence) if min(n, last - n) < fiction.FEW else ())
        persons = f"{in_third > thirds[n]:d}{in_first > firsts[n]:d}"
        for cue in COMPARED if last else ():
            has = f"{cue}:{cue in cues[n]:d}"
            seen |= {f"{has}:{cue in before[n]:d}:{cue in after[n + 1]:d}", f"{has}:{persons}"}
        if n:
            seen.update(f"after:{gaps[0]}:{cue}" for cue in cues[n - 1])
            seen.add(f"after:{sentences[n - 1].is_dialogue:d}:{sentences[n - 1].text[-1] in '?:!'}")
        if n < last:
            seen.update(f"before:{gaps[1]}:{cue}" for cue in cues[n + 1])
            seen.update(f"before:{w.ME in word.symbols}" for word in sentences[n + 1].words[:1])
        yield seen


def _moves(sorter: Sorter, sentence: Sentence) -> Iterator[str]:
    if not sentence.is_dialogue:
        clauses = sorter.clauses_of(sentence)
        unknown = min(3, sum(len(each.unknown) for each in clauses))
        yield from (f"said:{tag}:{unknown}" for each in clauses for tag in each.said)
        yield from (f"hint:{each.tag}:{each.firm}" for each in sorter.hints_of(sentence))


def _stays(sentence: Sentence, weight: float) -> bool:
    """Whether the rules know better: an answer, the narrator's "No.", "Only Ada is here."."""
    words = sentence.words
    bare = bool(sentence.cues & {"beat", "the_end"}) or [
        w.CHARACTER in word.symbols for word in words
    ] == [True]
    only = "only" in sentence.cues and any(w.CHARACTER in word.symbols for word in words)
    wordless = not (words or sentence.has_speech)
    # A move was cut off its end.
    cut = sentence.text.endswith(",")
    story = weight > 0 and (bare or cut or sentence.is_dialogue or is_foreign(sentence))
    return weight == ANSWER or wordless or only or story
