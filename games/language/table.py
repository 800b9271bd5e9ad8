"""The table's commands: time, presence and standing orders. None of them goes stale."""

import re
from dataclasses import replace
from datetime import datetime

from django.utils.translation import gettext as _

from games.language import times
from games.language.names import Names
from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb, find_verb, fold
from games.rules import commands as c
from games.rules.defaults import MISSES_TO_AWAY
from games.rules.state import Orders, Status
from games.rules.waits import waits

CONFIRMED = {"yes", "ja", "confirm", "really", "wirklich"}
NEVER_RESCUE = {"norescue", "neverrescue", "nichtretten", "nieretten", "keinerettung"}
CLEAR = {"clear", "none", "off", "loschen", "keine", "aus"}
# These open a date, so a word after them that is no date is a mistake, not chatter.
DATE_FOLLOWS = re.compile(r"(?:until|till|til|bis)\b|\d", re.I)


def status(message: Proposal, part: Part) -> None:
    # Only someone who was marked away for silence; who chose to be may look in and stay away.
    if (
        message.state.seat(message.me).misses >= MISSES_TO_AWAY
        and message.state.status is Status.PLAYING
    ):
        message.play(c.Resume(message.me))
    message.chores.answer = True
    message.chores.show_help |= part.verb is Verb.HELP
    message.talk(part.prose)


def extend(message: Proposal, part: Part) -> None:
    message.play(c.Extend(message.me))
    spent = {
        row.owed for row in message.game.waits.select_related("seat") if row.extended or row.lapsed
    }
    if spent.issuperset(waits(message.state)):
        raise Problem(_("Each open wait has had its one extension; /pause stops the clocks."))
    message.say(_("The open waits got {pace} more."), pace=times.show_duration(message.game.pace))
    message.chores.answer = True
    message.talk(part.prose)


def pause(message: Proposal, part: Part) -> None:
    until, words = _until(message, part)
    message.talk(words)
    message.play(c.Pause(message.me))
    message.chores.resume_at = until
    _echo(message, until, _("The film is paused."), _("The film is paused until {date}."))


def resume(message: Proposal, part: Part) -> None:
    paused = message.state.status is Status.PAUSED
    # An earlier part of the message may have brought them back, or a friend may have resumed.
    if paused or message.state.seat(message.me).away or message.state.status is not Status.PLAYING:
        message.play(c.Resume(message.me))
    message.say(
        _("The film goes on.") if paused else _("You are at the table, and the film is on.")
    )
    message.chores.answer = True
    message.talk(part.prose)


def away(message: Proposal, part: Part) -> None:
    until, words = _until(message, part)
    # First, because a post brings its player back.
    message.talk(words)
    message.play(c.GoAway(message.me, until_date=until is not None))
    message.chores.seat["away_until"] = until
    _echo(
        message,
        until,
        _("You are away; the others play on. Any reply brings you back."),
        _("You are away until {date}; the others play on."),
    )


def quit_film(message: Proposal, part: Part) -> None:
    said_yes = fold(part.argument.strip(".! ")) in CONFIRMED
    message.talk(part.text if said_yes else part.prose)
    if said_yes or message.moment.quitting or not message.can(c.Quit(message.me)):
        message.play(c.Quit(message.me))
        message.say(_("You have left the film."))
    else:
        message.chores.confirm_quit = True
        message.say(_("Do you really want to leave this film for good? Reply yes, or /quit again."))
    message.chores.answer = True


def pace(message: Proposal, part: Part) -> None:
    message.chores.pace = times.read_pace(part.argument)
    message.play(c.ChangePace(message.me, round(message.chores.pace.total_seconds())))
    message.say(_("New waits now last {pace}."), pace=times.show_duration(message.chores.pace))
    message.talk(part.text)


def order(message: Proposal, part: Part) -> None:
    orders = message.state.seat(message.me).orders
    if part.argument:
        orders = _amended(message, orders, part.argument.strip(".! "))
        message.play(c.GiveOrders(message.me, orders))
    given = describe_orders(orders, message.names)
    message.say(_("Your standing orders: {orders}."), orders="; ".join(given) or _("none"))
    message.chores.answer = True
    message.talk(part.text)


def describe_orders(orders: Orders, names: Names) -> list[str]:
    supported = names[orders.supports] if orders.supports else ""
    descriptions = [
        (orders.accepts, _("always accept")),
        (orders.accepts is False, _("always back down")),
        (supported, _("support {who} in their conflicts").format(who=supported)),
        (orders.passes, _("otherwise stay out") if supported else _("always stay out")),
        (orders.never_rescues, _("never rescue")),
        (orders.consents, _("always consent to peril")),
    ]
    return [description for given, description in descriptions if given]


def _amended(message: Proposal, orders: Orders, typed: str) -> Orders:
    typed = re.sub(r"^(?:always|immer)\s+", "", typed, flags=re.I)
    first, _space, rest = typed.partition(" ")
    squeezed = fold(re.sub(r"[\s-]", "", typed))
    if squeezed in map(fold, NEVER_RESCUE):
        return replace(orders, never_rescues=True)
    if squeezed in CLEAR:
        return Orders()
    if find_verb(first) is Verb.SUPPORT:
        return replace(orders, supports=message.names.find(rest)[0])
    match find_verb(typed):
        case Verb.ACCEPT | Verb.BACKDOWN as verb:
            return replace(orders, accepts=verb is Verb.ACCEPT)
        case Verb.PASS:
            return replace(orders, passes=True)
        case Verb.CONSENT:
            return replace(orders, consents=True)
    raise Problem(
        _("An order is one of: accept, backdown, pass, support WHO, norescue, consent, clear.")
    )


def _until(message: Proposal, part: Part) -> tuple[datetime | None, str]:
    try:
        until, rest = times.read_date(part.argument, message.at, message.player.zone)
    except Problem:
        if DATE_FOLLOWS.match(part.argument):
            raise
        return None, part.prose
    return until, join(rest, part.text, between="\n")


def _echo(message: Proposal, until: datetime | None, undated: str, dated: str) -> None:
    date = times.show_time(until, message.player.zone) if until else ""
    message.say(dated if until else undated, date=date)
    message.chores.answer = True
