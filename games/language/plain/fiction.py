"""Tells story from table talk, sentence by sentence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise

from games.language.plain import words as w
from games.language.plain.features import wording
from games.language.plain.odds import odds
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sentences import Gap, Sentence

# What one cue weighs toward story, and how many of its kind count in a sentence.
Weights = Mapping[str, tuple[float, int]]
STORY: Weights = {
    "acting": (3, 1),
    "narrating": (1.5, 2),
    "deed": (1, 2),
    "world": (1, 3),
    "named": (1, 1),
    "table": (-4.5, 2),
    "chat": (-2, 3),
    "life": (-1.5, 3),
    "game": (-1.5, 2),
    "address": (-0.5, 2),
}
# A character's description is about jobs and families, and may speak of "my character".
DESCRIPTION: Weights = {**STORY, "life": (0, 0), "game": (-0.5, 1), "chat": (-1.5, 3)}
SPEECH, IMPERSONAL, QUESTION, SETTING, ASIDE, DOING = 4, 1.5, -2.5, 1, -1.5, 2.5
OTHER_PERSON = -2
SWITCH = {Gap.SPACE: 4.5, Gap.LINE: 2.0, Gap.PARAGRAPH: 1.2}
# A run of sentences that weighs less than this, either way, could be story or talk.
CLEAR = 1.0
# From here on a sentence is story although it has the words of a move; and talk beside story.
VIVID, SURE_TALK = 4.0, -3.5
# From here on it is story even with the words of a reason.
PLAIN_STORY = 6.0
OUTSIDE = frozenset({"table", "chat", "life", "game"})
REASONS = frozenset({"reasoning", "wishing", "stating"})
SHORTEST_SETTING_WORD = 5
MOST_READ = 20
FEW = 4
# The words and the weight of a story whose narrator may muse, and the least that a musing weighs.
LONG_STORY, STRONG_STORY, MUSING = 30, 10.0, -6.0
KINDS = ("story", "talk")
BARS = (-9, -6, -4, -2, 2, 4, 6, 9)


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
    counts = counted(sentence)
    if counts["acting"] and not counts["address"]:
        # Characters have Mondays and bosses too.
        counts["life"] //= 2
    weight = ASIDE * sentence.is_aside
    weight += sum(each * min(counts[tag], most) for tag, (each, most) in weights.items())
    if sentence.is_dialogue:
        weight += SPEECH
    if is_doing(sentence) and not counts["acting"]:
        weight += DOING
    if any(word.symbols[0] in setting for word in sentence.words):
        weight += SETTING
    if sentence.has_question_mark or (counts["asking"] and not sentence.is_dialogue):
        weight += QUESTION
        # "Can Bo reach the door?" names a character and a thing, and is no story for that.
        weight = min(weight, QUESTION if counts["address"] else -CLEAR)
    elif len(sentence.words) > 2 and not any(
        weights[tag][0] < 0 for tag in counts if tag in weights
    ):
        weight += IMPERSONAL
    return weight


def features(sentence: Sentence) -> set[str]:
    """Returns what the model of story and talk sees of a sentence."""
    counts, by_cues = counted(sentence), weigh(sentence, STORY, frozenset())
    return {
        *wording(sentence),
        *(f"cue:{tag}:{n}" for tag, count in counts.items() for n in range(min(count, 3))),
        *(f"over:{bar}" if bar > 0 else f"under:{bar}" for bar in BARS if by_cues / bar >= 1),
        f"length:{len(sentence.words).bit_length()}",
        *["dialogue"] * sentence.is_dialogue,
        *["aside"] * sentence.is_aside,
    }


def log_odds(sentence: Sentence) -> float:
    """Returns how much likelier the fitted model finds story than talk."""
    return odds("story").scores(features(sentence), KINDS)["story"]


def is_vivid(sentence: Sentence) -> bool:
    """Whether it shows something happening, and does not just give a reason for a move."""
    cues = sentence.cues
    acts = "acting" in cues and ("stating" not in cues or "world" in cues)
    does = "deed" in cues and ("address" not in cues or "world" in cues)
    shows = acts or does or {"narrating", "world"} <= cues or is_doing(sentence)
    return sentence.is_dialogue or (shows and not cues & {"reasoning", "wishing"})


def is_told(story: Sequence[Sentence]) -> bool:
    """Whether what stands beside a move is story, and not a reason: "Ada has gone too far"."""
    counts = sum(map(counted, story[:MOST_READ]), Counter[str]())
    if any(is_of_a_third(x) and not x.cues & REASONS and log_odds(x) > CLEAR for x in story[:FEW]):
        return True
    return (counts["world"] > 0 and counts["world"] + counts["deed"] >= 2) or any(
        is_vivid(each)
        and (each.is_dialogue or each.cues & {"deed", "world"} or w.ME in each.words[0].symbols)
        for each in story
    )


def is_of_a_third(sentence: Sentence) -> bool:
    """Whether it tells of a "he" or a "she", with no sign of the table."""
    signs = sentence.cues & {"address", "aloud", "table", "game"} or sentence.has_question_mark
    return "third_person" in sentence.cues and not signs


def is_doing(sentence: Sentence) -> bool:
    """Whether an "I" does something, by any verb, to a thing of the story."""
    cues = sentence.cues
    things = cues & {"world", "named", "deed"}
    return "first_person" in cues and bool(things) and not cues & (OUTSIDE | {"stating"})


def paragraphs(sentences: Sequence[Sentence]) -> Iterator[range]:
    """Yields the places of each paragraph's sentences."""
    starts = [n for n, each in enumerate(sentences) if not n or each.gap is Gap.PARAGRAPH]
    return (range(start, end) for start, end in pairwise([*starts, len(sentences)]))


def in_context(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[float]:
    """Returns the weights, with those of the narrator's own asides set to almost nothing.

    Within a story, "Nothing." and "Is anyone there?" are no talk and no move.
    """
    weighed = list(weights)
    for paragraph in paragraphs(sentences):
        telling = any(weights[n] >= 2 * CLEAR for n in paragraph)
        for n in paragraph if telling else ():
            cues = sentences[n].cues
            is_beat = "beat" in cues and len(sentences[n].stretches) == 1
            ours = cues & (OUTSIDE | {"address"}) or (n == paragraph[0] and "asking" in cues)
            # Characters write and read too.
            reads = cues & (OUTSIDE | {"address"}) == {"game"} and "narrating" in cues
            reads = reads and n > paragraph[0] and counted(sentences[n])["game"] == 1
            wonders = sentences[n].has_question_mark and (reads or not ours)
            if (is_beat or wonders) and not sentences[n].is_aside:
                weighed[n] = 0.01
            elif n > paragraph[0] and weights[n - 1] >= VIVID and is_of_a_third(sentences[n]):
                weighed[n] = max(weights[n], CLEAR)
            elif paragraph[0] < n < paragraph[-1] and weights[n - 1] >= VIVID and not cues:
                # With no sign either way, it goes with the story before it, not the talk after it.
                weighed[n] += 3 * CLEAR * (abs(weights[n]) < CLEAR)
    return weighed


def by_narrator(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[float]:
    """Returns the weights. In a long story told as "I", it takes a sign of the table to be talk."""
    told = [(each, weight) for each, weight in zip(sentences, weights, strict=True) if weight > 0]
    long = sum(len(each.text.split()) for each in sentences) >= LONG_STORY
    strong = sum(weight for _each, weight in told) >= STRONG_STORY
    if not (
        long
        and strong
        and any(each.cues & {"i", "address", "first_person"} for each, _weight in told)
    ):
        return list(weights)
    return [
        max(weight, 0.01) if weight > MUSING and not _is_for_the_table(each) else weight
        for each, weight in zip(sentences, weights, strict=True)
    ]


def _is_for_the_table(sentence: Sentence) -> bool:
    asks = sentence.has_question_mark and "address" in sentence.cues
    players = any(w.PLAYER in x.symbols and w.CHARACTER not in x.symbols for x in sentence.words)
    return asks or players or sentence.is_aside or bool(sentence.cues & {"aloud", "praise"})


def by_person(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[float]:
    """Returns the weights. Beside a story in the third person, an "I" is the sender."""
    told = [each for each in sentences if "acting" in each.cues or is_vivid(each)]
    own = any("i" not in each.cues and w.ME in each.words[0].symbols for each in told if each.words)
    third = own or (bool(told) and not any("address" in each.cues for each in told))
    third = third and not any({"reported", "i"} <= each.cues for each in sentences)
    return [
        min(weight, 0) + OTHER_PERSON
        if third and "i" in each.cues and not _may_show(each)
        else weight
        for each, weight in zip(sentences, weights, strict=True)
    ]


def _may_show(sentence: Sentence) -> bool:
    things = "world" in sentence.cues and not sentence.cues & OUTSIDE
    return things or is_vivid(sentence) or "acting" in sentence.cues


def counted(sentence: Sentence) -> Counter[str]:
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


def margin(sentences: Sequence[Sentence], weights: Sequence[float]) -> float:
    """Returns by how much the best sorting into story and talk beats the second best."""
    best: dict[bool, list[float]] = {True: [0.0], False: [0.0]}
    for n, (sentence, weight) in enumerate(zip(sentences, weights, strict=True)):
        switched = {kind: [x - SWITCH[sentence.gap] for x in best[not kind] if n] for kind in best}
        best = {
            kind: [x + weight * kind for x in nlargest(2, best[kind] + switched[kind])]
            for kind in best
        }
    first, second = nlargest(2, best[True] + best[False])
    return first - second
