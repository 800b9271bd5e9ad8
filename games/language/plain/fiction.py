"""Tells story from table talk, sentence by sentence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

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
SWITCH = {Gap.SPACE: 2.4, Gap.LINE: 1.4, Gap.PARAGRAPH: 0.9}
# A run of sentences that weighs less than this, either way, could be story or talk.
CLEAR = 1.0
# From here on a sentence is story although it has the words of a move; and talk beside story.
VIVID, SURE_TALK = 4.0, -3.5
# Without any cue of story, so many words of prose make a story.
SHORTEST_PROSE = 10
OUTSIDE = frozenset({"table", "chat", "life", "game"})
SHORTEST_SETTING_WORD = 5
MOST_READ = 20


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
    if counts["acting"] and not counts["address"]:
        # Characters have Mondays and bosses too.
        counts["life"] //= 2
    weight = ASIDE * sentence.is_aside
    weight += sum(each * min(counts[tag], most) for tag, (each, most) in weights.items())
    if sentence.is_dialogue:
        weight += SPEECH
    if _is_doing(sentence) and not counts["acting"]:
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


def is_vivid(sentence: Sentence) -> bool:
    """Whether it shows something happening, and does not just give a reason for a move."""
    cues = sentence.cues
    acts = "acting" in cues and ("stating" not in cues or "world" in cues)
    does = "deed" in cues and ("address" not in cues or "world" in cues)
    shows = acts or does or {"narrating", "world"} <= cues or _is_doing(sentence)
    return sentence.is_dialogue or (shows and not cues & {"reasoning", "wishing"})


def is_told(story: Sequence[Sentence]) -> bool:
    """Whether what stands beside a move is story, and not a reason: "Ada has gone too far"."""
    counts = sum(map(_counted, story[:MOST_READ]), Counter[str]())
    return (counts["world"] > 0 and counts["world"] + counts["deed"] >= 2) or any(
        is_vivid(each)
        and (each.is_dialogue or each.cues & {"deed", "world"} or w.ME in each.words[0].symbols)
        for each in story
    )


def _is_doing(sentence: Sentence) -> bool:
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
            wonders = sentences[n].has_question_mark and not ours
            if (is_beat or wonders) and not sentences[n].is_aside:
                weighed[n] = 0.01
    return weighed


def by_person(sentences: Sequence[Sentence], weights: Sequence[float]) -> list[float]:
    """Returns the weights. Beside a story in the third person, an "I" is the sender."""
    told = [each for each in sentences if "acting" in each.cues or is_vivid(each)]
    own = any("i" not in each.cues and w.ME in each.words[0].symbols for each in told if each.words)
    third = own or (bool(told) and not any("address" in each.cues for each in told))
    return [
        min(weight, 0) + OTHER_PERSON
        if third and "i" in each.cues and not _may_show(each)
        else weight
        for each, weight in zip(sentences, weights, strict=True)
    ]


def _may_show(sentence: Sentence) -> bool:
    things = "world" in sentence.cues and not sentence.cues & OUTSIDE
    return things or is_vivid(sentence) or "acting" in sentence.cues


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


def is_clear(
    sentences: Sequence[Sentence], kinds: Sequence[bool], weights: Sequence[float]
) -> bool:
    """Whether every run of story, and every run of talk, is plainly what it was taken for."""
    for is_story, places in groupby(range(len(kinds)), key=kinds.__getitem__):
        run = list(places)
        if abs(sum(weights[n] for n in run)) < CLEAR:
            return False
        if not (_is_story if is_story else _is_talk)(run, sentences, weights):
            return False
    return True


def _is_story(run: list[int], sentences: Sequence[Sentence], weights: Sequence[float]) -> bool:
    told = [sentences[n] for n in run]
    shown = any(each.is_dialogue or each.cues & {"acting", "deed", "world"} for each in told)
    prose = sum(len(each.words) for each in told) >= SHORTEST_PROSE
    # Talk creeps in at either end.
    frayed = any(
        (weights[n] <= -CLEAR and _is_outside(sentences[n]))
        or (_counted(sentences[n])["table"] and not sentences[n].is_dialogue)
        for n in (run[0], run[-1])
    )
    if frayed or any(_is_personal(each) for each in told):
        return False
    if all(map(_is_remark, told)):
        return False
    if all("address" in each.cues and not is_vivid(each) for each in told):
        return sum(weights[n] for n in run) >= VIVID
    return shown or prose or max(weights[n] for n in run) >= -SURE_TALK


def _is_outside(sentence: Sentence) -> bool:
    cues = sentence.cues
    if sentence.has_question_mark:
        return True
    return bool(cues & (OUTSIDE | {"i"})) and not (cues & OUTSIDE == {"chat"} and "world" in cues)


def _is_remark(sentence: Sentence) -> bool:
    """Whether it only chats about the story, in the story's words: "Bo is such a coward"."""
    cues = sentence.cues
    happens = sentence.is_dialogue or (
        is_vivid(sentence) and ("deed" in cues or "stating" not in cues)
    )
    return "chat" in cues and not happens


def _is_personal(sentence: Sentence) -> bool:
    """Whether it may be a limit that we did not recognise as one."""
    touchy = sentence.cues & {"sensitive", "theme"} and sentence.cues & {"wishing", "averse"}
    return bool(touchy) and not sentence.is_dialogue and "acting" not in sentence.cues


def _is_talk(run: list[int], sentences: Sequence[Sentence], weights: Sequence[float]) -> bool:
    said = [sentences[n] for n in run]
    cues = frozenset().union(*(each.cues for each in said))
    lightest, following = min(weights[n] for n in run), run[-1] + 1
    if len(run) == len(sentences):
        outside = cues & (OUTSIDE | {"asking"}) or any(each.has_question_mark for each in said)
        plain = (outside or lightest <= SURE_TALK) and not any(map(_shows_things, said))
        swallowed = max(weights) >= VIVID - CLEAR
        return (lightest <= 2 * SURE_TALK or bool(plain)) and not swallowed
    if all(each.is_aside for each in said):
        return True
    after_story = run[0] > 0 and said[0].gap is Gap.SPACE
    before_story = following < len(sentences) and sentences[following].gap is Gap.SPACE
    borders = [(run[0], run[0] - 1)] * after_story + [(run[-1], following)] * before_story
    if any(_may_narrate(sentences[n], weights[n], sentences[told]) for n, told in borders):
        return False
    if after_story and before_story:
        return "table" in cues and bool(cues & {"game", "life"})
    if before_story and "named" in cues and not cues & {"game", "life", "aloud"}:
        # "I'm sorry, Ada" may be said by the narrator.
        return "first_person" not in sentences[following].cues
    if after_story and not cues & {"game", "life", "aloud"}:
        # The "I" who is sorry, or done, may be the one in the story.
        narrator = any("address" in each.cues for each in sentences[max(0, run[0] - 3) : run[0]])
        if narrator or "either" in cues:
            return False
    asks = all(each.has_question_mark for each in said) and "address" in cues
    if asks and not (after_story or before_story):
        return True
    if "aloud" in cues and lightest <= -2 * CLEAR:
        return True
    return lightest <= SURE_TALK or not (after_story or before_story or "world" in cues)


def _may_narrate(talk: Sentence, weight: float, story: Sentence) -> bool:
    """Whether a sentence that was cut off a first-person story has no sign of the table."""
    signs = talk.cues & {"table", "game", "life", "aloud"} or talk.has_question_mark
    return "i" in story.cues and not signs and weight > 2 * SURE_TALK


def _shows_things(sentence: Sentence) -> bool:
    """Whether a statement that was taken for talk has much of a story about it."""
    counts = _counted(sentence)
    things = counts["world"] + counts["deed"] + 2 * counts["acting"]
    narrates = counts["narrating"] and not (counts["address"] or counts["chat"] or counts["game"])
    if counts["asking"] or sentence.has_question_mark:
        return False
    if counts["table"]:
        return sentence.is_dialogue or (things >= 3 and counts["deed"] > 0)
    return things >= 2 or bool(narrates)
