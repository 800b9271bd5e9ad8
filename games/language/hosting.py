"""The host's commands, and proposing a setting."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.door import intents as i
from games.door.hosting import require_host
from games.door.moment import Asking
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import strangers
from games.language.chatter import is_courtesy
from games.language.intending import talk
from games.language.parse import Part
from games.language.plain.sense import Doubt
from games.lexicon import either, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, spell
from games.rules import commands as c
from games.rules.state import Status
from zombiecinema.accounts.addresses import clean_addresses
from zombiecinema.accounts.models import Player

SEAT = re.compile(rf"\s{either('for', 'as')}\s", re.I)
SEAT_NUMBER = re.compile(rf"^{either('seat')}\s+(?=\d)", re.I)
QUOTED = re.compile(r'["“„«»]([^"“”„«»]+)["”“«»]')


@dataclass(frozen=True)
class Replacement(Part):
    """A removal, with the address that the same message invites in that player's place."""

    address: str = ""


def with_replacement(parts: list[Part]) -> list[Part]:
    """Joins a removal to the invitation after it, or the film could begin between the two."""
    removals = [part for part in parts if part.verb is Verb.REMOVE]
    invitations = [p for p in parts if p.verb is Verb.INVITE and not SEAT.search(p.argument)]
    if not (removals and invitations):
        return parts
    removal, invitation = removals[-1], invitations[-1]
    first, *others = _addresses(invitation.argument)
    joined = [
        *(Part(Verb.INVITE, address) for address in others),
        Replacement(Verb.REMOVE, removal.argument, join(removal.text, invitation.text), "", first),
    ]
    rest = [part for part in parts if part is not invitation]
    place = next(n for n, part in enumerate(rest) if part is removal)
    return [*rest[:place], *joined, *rest[place + 1 :]]


def title(message: Proposal, part: Part) -> None:
    line, _newline, below = part.prose.partition("\n")
    quoted = QUOTED.fullmatch(line.strip())
    propose(message, i.ChangePremise(title=quoted[1] if quoted else line))
    talk(message, below.strip())


def setting(message: Proposal, part: Part) -> None:
    """Changes the setting or, for anyone but the host, proposes it."""
    if not part.prose:
        raise Problem(_("Say where and when the film should take place."), code=Code.NEEDS_TEXT)
    if message.me != message.state.acting_host and message.state.status is Status.CASTING:
        propose(message, i.ProposeSetting(part.prose))
    else:
        propose(message, i.ChangePremise(setting=_unless_none(part.prose)))


def opening(message: Proposal, part: Part) -> None:
    if not part.prose:
        problem = _("Write the opening after {command}, or “none” to do without.")
        raise Problem(problem.format(command=spell(Verb.OPENING)), code=Code.NEEDS_TEXT)
    propose(message, i.ChangePremise(opening=_unless_none(part.prose)))


def adopt(message: Proposal, part: Part) -> None:
    number = re.search(r"\d{1,7}", part.argument)
    propose(message, i.AdoptSetting(int(number[0]) if number else None))
    talk(message, part.text)


def starter(message: Proposal, part: Part) -> None:
    propose(message, i.ChooseStarter(_seat_named(message, part.argument)))
    talk(message, part.text)


def host(message: Proposal, part: Part) -> None:
    propose(message, i.HandOverHosting(_seat_named(message, part.argument)))
    talk(message, part.text)


def remove(message: Proposal, part: Part) -> None:
    if strangers.is_vote(message, part) and not isinstance(part, Replacement):
        strangers.vote(message, part)
        return
    seat = _seat_named(message, part.argument)
    # Before the removal, which may begin the film.
    talk(message, part.text)
    if isinstance(part, Replacement):
        propose(message, i.Invite(part.address, seat, replace=True))
    else:
        propose(message, i.Remove(seat))


def link(message: Proposal, part: Part) -> None:
    renew = part.verb is Verb.NEWLINK or fold(part.argument.strip(".! ")) in words("new")
    propose(message, i.ShareLink(renew))
    talk(message, part.text)


def cancel(message: Proposal, part: Part) -> None:
    first, _space, rest = part.argument.partition(" ")
    said_yes = fold(first.strip(",.! ")) in words("yes", "really")
    talk(message, join(rest, part.text, between="\n") if said_yes else part.prose)
    if said_yes or not message.can(c.Cancel(message.me)):
        propose(message, i.Cancel())
    else:
        question = _("Call this film off for good? We would tell everyone.")
        _ask_first(message, question, _("Call it off"), Verb.CANCEL)


def invite(message: Proposal, part: Part) -> None:
    typed, *named = SEAT.split(part.argument, maxsplit=1)
    addresses = _addresses(typed)
    if not named:
        for address in addresses:
            propose(message, i.Invite(address))
    elif len(addresses) > 1:
        raise _how_to_invite()
    else:
        _invite_for(message, addresses[0], named[0])
    talk(message, part.text)


def _invite_for(message: Proposal, address: str, named: str) -> None:
    who, _space, last = named.strip(".! ").rpartition(" ")
    confirmed = bool(who) and fold(last) in words("yes", "really")
    seat = _seat_named(message, who if confirmed else named, alone=False)
    try:
        propose(message, i.Invite(address, seat, confirmed=confirmed))
    except Problem as warning:
        if warning.code != Code.CONFIRM:
            raise
        _ask_first(message, str(warning), _("Offer the seat"), Verb.INVITE, address, _("for"), seat)


def _ask_first(message: Proposal, question: str, label: str, verb: Verb, *rest: object) -> None:
    """Asks back, with the command that goes through without a question as the first choice."""
    command = spell(verb, *rest, spell(Verb.YES).removeprefix("/"))
    how = _("To go ahead, write {command}").format(command=command)
    asking = Asking(Doubt.CONFIRM, choices=((label, command), (_("No"), "")))
    propose(message, i.AskBack(i.Question(f"{question} {how}", asking)))


def _seat_named(message: Proposal, typed: str, alone: bool = True) -> int:
    """Finds a seat by its number, a name or its player's address. If `alone`, no words follow."""
    require_host(message)
    if fold(typed.strip(".! ")) in words("myself"):
        return message.me
    only_one = Problem(_("Name just one player on that line, and put other words below it."))
    if "@" not in typed:
        number, rest = message.names.find(SEAT_NUMBER.sub("", typed.strip()))
        if alone and rest and not is_courtesy(rest):
            raise only_one
        return number
    address, *others = _addresses(typed)
    if others:
        raise only_one
    player = Player.objects.find(address)
    seat = message.game.seats.current().filter(player=player).first() if player else None
    if seat is None:
        raise Problem(_("{address} has no seat in this film.").format(address=address))
    return seat.number


def _addresses(typed: str) -> list[str]:
    try:
        addresses = clean_addresses(typed.rstrip("."))
    except ValidationError as problem:
        raise Problem(problem.messages[0]) from None
    if not addresses:
        raise _how_to_invite()
    return addresses


def _how_to_invite() -> Problem:
    return Problem(_("Write /invite ADDRESS, or /invite ADDRESS for WHO to offer a free seat."))


def _unless_none(text: str) -> str:
    return "" if fold(text[:20].strip(".! ")) in words("none", "clear") else text
