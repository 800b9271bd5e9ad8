"""Tells a remark beside something that is said ahead from story, and from another move."""

import re
from dataclasses import replace

from games.door.proposal import Proposal
from games.language import ahead_phrases as phrases
from games.language.plain.fiction import is_vivid
from games.language.plain.sense import Meaning, Situation
from games.language.plain.understand import take_apart, understand
from games.language.situations import situation_of
from games.rules.state import Owed

NO_MOVES = (Meaning.WRITE, Meaning.TALK, Meaning.UNSURE)
HEADINGS = ("next", "coming", "ifwin", "iflose", "now")


def is_story(message: Proposal, words: str) -> bool:
    """Whether the words show something happening, and are no reason or opinion."""
    if not words or _is_plainly_a_remark(words):
        return False
    return any(map(is_vivid, take_apart(words, _in_play(message)).story))


def may_be_story(message: Proposal, words: str) -> bool:
    if not words or _is_plainly_a_remark(words):
        return False
    reply = take_apart(words, _in_play(message))
    return any(
        "reasoning" not in each.cues and (each in reply.story or "world" in each.cues)
        for each in reply.sentences
    )


def is_talk(message: Proposal, words: str) -> bool:
    if phrases.whole("opinion", words.strip(" .!…")):
        return True
    return understand(words, _in_play(message)).meaning is Meaning.TALK


def is_on_the_answer(message: Proposal, words: str) -> bool:
    """Whether the sentences after an answer ahead only give a reason for it, or an opinion."""
    if ":" in words or any(phrases.first(key, words) for key in HEADINGS):
        return False
    if needs_reading(message, words):
        return False
    sentences = re.split(r"(?<=[.!…])\s+|\n", words)
    return all(_is_a_reason(message, each.strip(" .!…")) for each in sentences)


def _is_a_reason(message: Proposal, words: str) -> bool:
    if _is_plainly_a_remark(words):
        return True
    is_typical = phrases.first("in_character", words)
    if phrases.first("of_the_answer", words):
        return bool(is_typical or phrases.first("habit", words)) or not is_story(message, words)
    if is_typical:
        return not is_story(message, words)
    # Other chat is for the table, and other story for the film.
    is_about_somebody = phrases.first("them", words) and not may_be_story(message, words)
    return bool(is_about_somebody) and is_talk(message, words)


def needs_reading(message: Proposal, words: str) -> bool:
    """Whether the words make a move, ask something or name a limit."""
    sense = understand(words, _in_play(message))
    return bool(sense.meaning not in NO_MOVES or sense.then or sense.limit or "?" in words)


def sorted_out(message: Proposal, words: str, kind: Owed) -> tuple[str, str, str]:
    """Returns the story, the talk and any personal limit in a framing or a narration."""
    sense = understand(words, _asked_for(message, kind))
    if sense.meaning is not Meaning.WRITE or not sense.story or sense.then or sense.present:
        return words, "", ""
    if not (sense.talk or sense.limit):
        return words, "", ""
    return sense.story, sense.talk, sense.private if sense.limit else ""


def _is_plainly_a_remark(words: str) -> bool:
    return bool(phrases.whole("opinion", words) or phrases.whole("because", words, r"{} .+"))


def _in_play(message: Proposal) -> Situation:
    return _asked_for(message, Owed.PLAY)


def _asked_for(message: Proposal, kind: Owed) -> Situation:
    situation = replace(situation_of(message), asking=None, about=None, move=None)
    return replace(situation, asked=(kind,), publishing=False, can_tell=True)
