"""Reads the reply to our question whether to list a personal limit."""

from dataclasses import replace
from enum import IntEnum
from itertools import dropwhile
from typing import NamedTuple

from games.language.plain.clauses import DOUBTS
from games.language.plain.details import language_asked_for
from games.language.plain.limits import LONGEST_SUBJECT, is_personal, longest_subject, subject_of
from games.language.plain.phrasebook import phrasebook
from games.language.plain.questions import NOES, YESES
from games.language.plain.reply import Reply
from games.language.plain.sense import Situation
from games.language.plain.sentences import Sentence
from games.language.plain.sorting import EDGE
from games.language.plain.understand import take_apart


class Listing(IntEnum):
    """The question's choices, by their places."""

    LEAVE_OUT = 0
    OFF_SCREEN = 1
    UNLISTED = 2


class ListingReply(NamedTuple):
    choice: Listing | None
    # The subject that they meant in place of ours, and one that they name besides.
    corrected: str
    added: str
    language: str
    # It only says that they will write later.
    puts_off: bool


def read_listing(text: str, situation: Situation) -> ListingReply:
    reply = take_apart(text, replace(situation, all_story=True))
    sentences = [each for each in reply.sentences[:EDGE] if not each.is_dialogue]
    wishes = [subject_of(each) for each in sentences if each.cues & {"limit", "averse"}]
    corrected = _impersonal([_named(each, "correcting") for each in sentences])
    added = _impersonal([*wishes, *(_named(each, "adding") for each in sentences)])
    language = language_asked_for(reply)
    delicate = any(each.cues & {"personal", "sensitive", "grim", "averse"} for each in sentences)
    puts_off = "later" in reply.tags and len(reply.sentences) <= 2 and not delicate
    return ListingReply(_choice(reply, sentences), corrected, added, language, puts_off)


def _choice(reply: Reply, sentences: list[Sentence]) -> Listing | None:
    clauses = [x for each in sentences for x in reply.clauses_of(each)]
    if not clauses:
        return None
    stated = [x for x in sentences if not x.has_question_mark or "requesting" in x.cues]
    cues = frozenset().union(*(each.cues for each in stated))
    first = clauses[0]
    opens = frozenset() if first.unknown or first.negations or first.is_question else first.said
    if "unlisting" in cues:
        return None if opens.intersection(YESES) else Listing.UNLISTED
    if "veiling" in cues:
        return Listing.OFF_SCREEN
    if "banning" in cues:
        bans = [x for each in stated if "banning" in each.cues for x in reply.clauses_of(each)]
        doubted = bans[0].negations or opens.intersection(NOES) or bans[0].tags & DOUBTS
        return None if doubted else Listing.LEAVE_OUT
    reserved = any(each.tags & {"but", *DOUBTS} for each in reply.clauses_of(sentences[0]))
    return Listing.LEAVE_OUT if opens.intersection(YESES) and not reserved else None


def _named(sentence: Sentence, cue: str) -> str:
    """Returns the words in the gap of this cue, or else those that follow it."""
    refusing = phrasebook().lists["negations"] | {"no"}
    spans = []
    for match, stretch in sentence.found:
        if match.tag == cue:
            later = [each for each in sentence.stretches if each[0].start > stretch[0].start]
            words = stretch[match.gap[0] : match.gap[-1] + 1] if match.gap else stretch[match.end :]
            words = words or next(iter(later), [])
            spans.append(list(dropwhile(lambda word: word.symbols[0] in refusing, words)))
    return longest_subject(sentence, spans)


def _impersonal(subjects: list[str]) -> str:
    return next((each[:LONGEST_SUBJECT] for each in subjects if each and not is_personal(each)), "")
