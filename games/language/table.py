"""The table's commands: time, presence and standing orders. None of them goes stale."""

import re
from datetime import datetime

from django.utils.translation import gettext as _

from games.door import options
from games.door.intents import AskToQuit, LookIn, Play
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.sentences import orders_sentence
from games.language import times
from games.language.intending import play, say, talk
from games.language.parse import Part
from games.lexicon import either, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, find_verb
from games.rules import commands as c
from games.rules.state import Status

# These open a date, so a word after them that is no date is a mistake, not chatter.
DATE_FOLLOWS = re.compile(rf"{either('until')}\b|\d", re.I)
ALWAYS = re.compile(rf"^{either('always')}\s+", re.I)


def status(message: Proposal, part: Part) -> None:
    propose(message, LookIn(help=part.verb is Verb.HELP, recap=part.verb is Verb.RECAP))
    talk(message, part.prose)


def extend(message: Proposal, part: Part) -> None:
    play(message, c.Extend(message.me), part.prose)


def pause(message: Proposal, part: Part) -> None:
    until, rest = _until(message, part)
    propose(message, Play(c.Pause(message.me), rest, until=until))


def resume(message: Proposal, part: Part) -> None:
    # An earlier part of the message may have brought them back, or a friend may have resumed.
    if message.state.seat(message.me).away or message.state.status is not Status.PLAYING:
        play(message, c.Resume(message.me))
    else:
        say(message, _("You are at the table, and the film is on."), urgent=True)
    talk(message, part.prose)


def away(message: Proposal, part: Part) -> None:
    until, rest = _until(message, part)
    propose(message, Play(c.GoAway(message.me, until_date=until is not None), rest, until=until))


def quit_film(message: Proposal, part: Part) -> None:
    said_yes = fold(part.argument.strip(".! ")) in words("yes", "really")
    talk(message, part.text if said_yes else part.prose)
    if said_yes or message.moment.quitting or not message.can(c.Quit(message.me)):
        play(message, c.Quit(message.me))
    else:
        propose(message, AskToQuit())


def pace(message: Proposal, part: Part) -> None:
    propose(message, options.new_pace(message.me, times.read_pace(part.argument)))
    talk(message, part.text)


def order(message: Proposal, part: Part) -> None:
    if part.argument:
        option = _order(message, part.argument.strip(".! "))
        propose(message, options.intent_of(option, options.Fields(), message.state, message.me))
    else:
        orders = message.state.seat(message.me).orders
        say(message, orders_sentence(orders, message.names), urgent=True)
    talk(message, part.text)


def _order(message: Proposal, typed: str) -> str:
    """Returns the id of the order's option."""
    typed = ALWAYS.sub("", typed)
    first, _space, rest = typed.partition(" ")
    squeezed = fold(re.sub(r"[\s-]", "", typed))
    if squeezed in words("never_rescue"):
        return "order-norescue"
    if squeezed in words("clear", "none", "off"):
        return "order-clear"
    if find_verb(first) is Verb.SUPPORT:
        return f"order-support:{message.names.find(rest)[0]}"
    if (verb := find_verb(typed)) in (Verb.ACCEPT, Verb.BACKDOWN, Verb.PASS, Verb.CONSENT):
        return f"order-{verb}"
    raise Problem(
        _("An order is one of: accept, backdown, pass, support WHO, norescue, consent, clear.")
    )


def _until(message: Proposal, part: Part) -> tuple[datetime | None, str]:
    """Returns the date that a command names, if any, and its other words."""
    try:
        until, rest = times.read_date(part.argument, message.at, message.player.zone)
    except Problem:
        if DATE_FOLLOWS.match(part.argument):
            raise
        return None, part.prose
    return until, join(rest, part.text, between="\n")
