"""Keeps words apart from the questions that have come up since the mail that they answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.moment import Moment
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.language.parse import parse
from games.language.plain.choices import is_touched
from games.language.plain.questions import SIDE
from games.language.plain.sense import CLOSED, WRITINGS, Doubt, Meaning, Sense
from games.language.plain.sides import sealed
from games.language.plain.understand import take_apart, understand
from games.language.situations import shows_secret_side, situation_of
from games.lexicon.verbs import Verb
from games.rules.state import Owed, Wait

M = Meaning
ANSWERED_BY = {
    M.ACCEPT: {Owed.ANSWER},
    M.BACK_DOWN: {Owed.ANSWER},
    M.CONSENT: {Owed.CONSENT},
    M.REFUSE: {Owed.CONSENT},
    M.ALLY: {Owed.SIDE},
    M.SUPPORT: {Owed.SIDE},
    M.PASS: CLOSED | WRITINGS,
}
# What these mean depends on the question alone.
BARE_ANSWERS = (Verb.PASS, Verb.YES, Verb.NO)


@contextmanager
def left_unasked(message: Proposal, then: Moment, shown: Moment) -> Iterator[set[Owed]]:
    """Hides the questions that came after held words were written, and yields their kinds.

    Who sends the words from a mail that calls for writing does mean them as that writing.
    """
    newer = [
        wait
        for wait in _newer(message, then)
        if wait.kind in CLOSED or (wait.kind in WRITINGS and not shown.asks(wait.kind))
    ]
    asked = tuple(wait for wait in message.moment.asked if wait not in newer)
    message.moment = replace(message.moment, asked=asked)
    yield {wait.kind for wait in newer}
    message.moment = replace(message.moment, asked=(*message.moment.asked, *newer))


def would_answer(sense: Sense, kinds: set[Owed]) -> bool:
    return not kinds.isdisjoint(ANSWERED_BY.get(sense.meaning, ()))


def refuse_bare_answer(message: Proposal, then: Moment, text: str) -> None:
    """Raises if a held "/pass", "/yes" or "/no" would fall to a newer choice."""
    is_bare = any(part.verb in BARE_ANSWERS for part in parse(text))
    if is_bare and any(wait.kind in CLOSED for wait in _newer(message, then)):
        problem = _("Your held words were written before this question. Please answer it anew.")
        raise Problem(problem, code=Code.STALE)


def story_from_before_the_conflict(message: Proposal, sense: Sense, text: str) -> Sense | None:
    """Returns a reply as story, if its mail asked for no side and its words touch none."""
    moment = message.moment
    if moment.asking or moment.asks(*CLOSED) or not message.owes(Owed.SIDE) or sense.limit:
        return None
    if not (sense.doubt is Doubt.CHOICE or sense.meaning is M.PASS) or not message.is_same_turn():
        return None
    told = understand(text, situation_of(message, newer_too=False))
    if told.meaning is not M.WRITE or told.then not in (None, M.DONE):
        return None
    reply = take_apart(text, situation_of(message))
    if any(hint.tag in reply.answers - {"done"} and hint.firm for hint in reply.story_hints):
        return None
    if not told.then and (sense.meaning is M.PASS or is_touched(reply, SIDE)):
        return None
    told = replace(told, then=None)
    return sealed(told) if shows_secret_side(message, told.talk) else told


def _newer(message: Proposal, then: Moment) -> list[Wait]:
    return [wait for wait in message.moment.asked if wait not in then.asked]
