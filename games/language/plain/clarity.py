"""Decides whether the sorting into story and talk is sure enough to act on."""

from collections.abc import Sequence
from itertools import groupby

from games.language.plain import words as w
from games.language.plain.fiction import (
    CLEAR,
    FEW,
    MOST_READ,
    OUTSIDE,
    STRONG_STORY,
    SURE_TALK,
    VIVID,
    counted,
    is_doing,
    is_vivid,
    margin,
    paragraphs,
)
from games.language.plain.sentences import Gap, Sentence

# Without any cue of story, so many words of prose make a story.
SHORTEST_PROSE = 10
THINGS_OF_A_SET = 3
# By how much the best sorting leads the next.
WIDE, NARROW = 2.5, 1.5
SHOWING = frozenset({"acting", "deed", "world", "named", "narrating"})


def is_clear(
    sentences: Sequence[Sentence], kinds: Sequence[bool], weights: Sequence[float]
) -> bool:
    """Whether no other sorting comes close; or none comes very close, and the cues agree."""
    if any(_is_personal(each) for each, told in zip(sentences, kinds, strict=True) if told):
        return False
    apart = set_apart(sentences, kinds, weights)
    if apart and (rest := [n for n in range(len(kinds)) if n not in apart]):
        # They are told what went to the table, so only the story has to be beyond doubt.
        weighed = [weights[n] for n in rest]
        story = [sentences[n] for n in rest], [kinds[n] for n in rest], weighed
        if sum(weighed) >= STRONG_STORY and is_clear(*story):
            return True
    lead = margin(sentences, weights)
    # Where no sentence speaks for talk, there is nothing else that it could be.
    whole = min(weights, default=0) >= 0
    if whole and sum(weights) >= STRONG_STORY:
        return True
    leads = lead >= NARROW or whole
    # "Monday morning" is too little for the model's word alone.
    words = sum(len(each.words) for each in sentences)
    slight = (
        all(kinds) and words <= FEW and not any(x.has_speech or x.cues & SHOWING for x in sentences)
    )
    # In a story told as "I", "I'm sorry, Ada" may be the narrator's.
    narrated = any("i" in x.cues for x, told in zip(sentences, kinds, strict=True) if told) and any(
        "named" in x.cues for x, told in zip(sentences, kinds, strict=True) if not told
    )
    return (lead >= WIDE and not (slight or narrated)) or (
        leads and is_clear_by_cues(sentences, kinds, weights)
    )


def set_apart(
    sentences: Sequence[Sentence], kinds: Sequence[bool], weights: Sequence[float]
) -> set[int]:
    """Returns the places of the first and the last paragraph, where that is a remark throughout."""
    found = list(paragraphs(sentences))
    ends = [found[0], found[-1]] if found[1:] else []
    told = {
        n for n, x in enumerate(sentences) if kinds[n] or weights[n] > CLEAR or x.cues & SHOWING
    }
    return {n for each in ends if told.isdisjoint(each) for n in each}


def is_clear_by_cues(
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
        or (counted(sentences[n])["table"] and not sentences[n].is_dialogue)
        for n in (run[0], run[-1])
    )
    if frayed or any(_is_personal(each) for each in told):
        return False
    if all(map(_is_remark, told)) or _may_be_real(told):
        return False
    if told[1:] and _is_a_cheer(told[0]):
        return False
    if run[0] and _is_about_a_player(sentences[run[0] - 1], told):
        return False
    if all("address" in each.cues and not is_vivid(each) for each in told) and not _is_set(told):
        return sum(weights[n] for n in run) >= VIVID
    return shown or prose or max(weights[n] for n in run) >= -SURE_TALK


def _may_be_real(told: list[Sentence]) -> bool:
    """Whether it could be the sender's own news, with nobody of the film in it but in passing."""
    cues = frozenset().union(*(each.cues for each in told))
    if any(each.is_dialogue for each in told) or _is_set(told):
        return False
    if cues & {"acting", "named"} or any(map(is_doing, told)):
        return all("i" in each.cues and each.cues & {"life", "game"} for each in told)
    signs = sum(bool(cues & {tag}) for tag in (*OUTSIDE, "address", "past", "until"))
    return signs > 1 or bool(signs and not is_vivid(told[0]))


def _is_set(told: list[Sentence]) -> bool:
    """Whether it is full of the story's things, with no sign of the table but an "I" or a "we"."""
    things = sum(counted(each)["world"] for each in told[:MOST_READ])
    return things >= THINGS_OF_A_SET and not any(each.cues & (OUTSIDE | {"until"}) for each in told)


def _is_about_a_player(before: Sentence, told: list[Sentence]) -> bool:
    """Whether its "she" may be the player just named: "Where's Carol? She has gone quiet"."""
    player = any(w.PLAYER in x.symbols and w.CHARACTER not in x.symbols for x in before.words)
    theirs = not any(each.is_dialogue or each.cues & {"named", "deed"} for each in told)
    return player and theirs and told[0].gap is Gap.SPACE


def _is_a_cheer(sentence: Sentence) -> bool:
    """Whether it may be the sender's, before the story begins: "Finally some luck!"."""
    shows = sentence.is_dialogue or sentence.cues & SHOWING
    lively = sentence.text.endswith("!") or "chat" in sentence.cues
    return len(sentence.words) > 1 and lively and not shows


def _is_outside(sentence: Sentence) -> bool:
    cues = sentence.cues
    if sentence.has_question_mark:
        return True
    if cues & (OUTSIDE | {"address"}) == {"game"} and counted(sentence)["game"] == 1:
        return False  # characters write and read too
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
    shown = is_vivid(sentence) and not sentence.cues & {"address", "chat", "requesting", "game"}
    return bool(touchy) and not (shown or sentence.is_dialogue or "acting" in sentence.cues)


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
        goes_on = sentences[following].cues
        return "acting" in goes_on and "first_person" not in goes_on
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
    signs = talk.cues & {"table", "game", "aloud"} or talk.has_question_mark
    return "i" in story.cues and not signs and weight > 2 * SURE_TALK


def _shows_things(sentence: Sentence) -> bool:
    """Whether a statement that was taken for talk has much of a story about it."""
    counts = counted(sentence)
    things = counts["world"] + counts["deed"] + 2 * counts["acting"]
    narrates = counts["narrating"] and not (counts["address"] or counts["chat"] or counts["game"])
    if counts["asking"] or sentence.has_question_mark:
        return False
    if counts["table"]:
        return sentence.is_dialogue or (things >= 3 and counts["deed"] > 0)
    return things >= 2 or bool(narrates)
