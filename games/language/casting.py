"""Commands for setting up: characters, cards, invitations and subjects to avoid."""

import re
from itertools import takewhile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import box
from games.language.chatter import is_courtesy
from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb, fold, one_line
from games.rules import commands as c
from games.rules import events as e
from games.rules.state import Status
from zombiecinema.accounts.addresses import clean_addresses
from zombiecinema.accounts.models import LONGEST_NAME

LONGEST_NAME_IN_WORDS = 5
LONGEST_SUBJECT = 200
MOST_SUBJECTS = 60
NAME_LINE = re.compile(r"^[*_]{0,2}Name[*_]{0,2}:[*_]{0,2}(.{1,80})$", re.I | re.M)
NAME_HEADING = re.compile(r"\A(?:#{1,3} (.{1,80})$|\*\*(.{1,60}?)\*\*)", re.M)
END_OF_NAME = re.compile(r"[,:;(]| [-–—] |—| (?:is|ist) ")
GERMAN_SUITS = ("wesen", "rolle", "einsatz")


def character(message: Proposal, part: Part) -> None:
    name, description = name_and_description(part)
    if not description:
        _only_a_name(message, name)
        return
    message.play(c.Cast(message.me), description, name)
    message.chores.seat["character"] = name or message.seat.character
    if name := message.chores.seat["character"]:
        message.say(_("You play {name}."), name=name)
    else:
        message.say(
            _("Your character is cast. To give them a name, write /character and the name.")
        )


def _only_a_name(message: Proposal, name: str) -> None:
    if not name or not message.state.seat(message.me).cast:
        raise Problem(_("Describe your character in a few sentences, under the /character line."))
    if message.seat.character and message.state.status is not Status.CASTING:
        raise Problem(_("Once the film has begun, a character keeps their name."))
    message.chores.seat["character"] = name
    message.say(_("You play {name}."), name=name)


def name_and_description(part: Part) -> tuple[str, str]:
    line = part.argument
    head = END_OF_NAME.split(line[:200], maxsplit=1)[0]
    name = _as_name(head)
    if name and head == line:
        return name, part.text
    if name and head[0].isupper():
        # "/character Ruth, 58, a vet": the whole line also opens the description.
        return name, part.prose
    if not line and (heading := _name_on_first_line(part.text)):
        return heading, part.text
    if named := NAME_LINE.search(part.prose) or NAME_HEADING.search(part.prose):
        return _as_name(END_OF_NAME.split(named[named.lastindex or 1])[0]), part.prose
    return "", part.prose


def _name_on_first_line(text: str) -> str:
    first, _newline, below = text.partition("\n")
    words = first.split()
    if not below or not 0 < len(words) <= 3 or ":" in first or is_courtesy(first):
        return ""
    return _as_name(first) if first[-1].isalpha() and all(w[0].isupper() for w in words) else ""


def _as_name(text: str) -> str:
    name = one_line(text).strip(" *_")
    name = name.removesuffix(".") if len(name.rpartition(" ")[2]) > 3 else name
    fits = len(name) <= LONGEST_NAME and len(name.split()) <= LONGEST_NAME_IN_WORDS
    return name if fits else ""


def begin(message: Proposal, part: Part) -> None:
    message.talk(part.prose)
    message.play(c.Begin(message.me))
    message.say(_("The film begins."))


def draw(message: Proposal, part: Part) -> None:
    suit = None
    if typed := fold(part.argument.strip(". ")):
        words = enumerate(zip(box.SUITS, GERMAN_SUITS, strict=True))
        suit = next((n for n, pair in words if any(w.startswith(typed) for w in pair)), None)
        if suit is None:
            suits = ", ".join(map(str, box.SUITS.values()))
            raise Problem(_("The suits are: {suits}.").format(suits=suits))
    message.play(c.Draw(message.me, suit))
    drawn = message.state.seat(message.me).cards[-1]
    _echo(message, part, _("You drew “{card}”."), drawn)


def discard(message: Proposal, part: Part) -> None:
    card = _held_card(message, part.argument)
    message.play(c.Discard(message.me, card))
    _echo(message, part, _("You put “{card}” back."), card)


def trade(message: Proposal, part: Part) -> None:
    named, *partner = re.split(r"\s(?:with|mit|to|an)\s", part.argument, maxsplit=1, flags=re.I)
    if not partner:
        raise Problem(_("Name the card and the player: /trade CARD with WHO."))
    card = _held_card(message, named)
    seat, aside = message.names.find(partner[0])
    message.play(c.Trade(message.me, card, seat))
    traded = isinstance(message.events[-1], e.CardsTraded)
    sentence = _("You traded “{card}” away.") if traded else _("You offered “{card}” in trade.")
    _echo(message, Part(part.verb, text=join(aside, part.text)), sentence, card)


def _echo(message: Proposal, part: Part, sentence: str, card: int) -> None:
    message.say(sentence, card=box.card_name(box.in_language(message.game.cards[card]["words"])))
    message.chores.answer = True
    message.talk(part.text)


def _held_card(message: Proposal, typed: str) -> int:
    """By its number in the deck, or by the beginning of its name in any language."""
    wanted = fold(typed.strip(' .#*"“”„'))
    held = message.state.seat(message.me).cards
    matches = [card for card in held if wanted == str(card + 1)] or [
        card
        for card in held
        if any(fold(text).startswith(wanted) for text in message.game.cards[card]["words"].values())
    ]
    if wanted and len(matches) == 1:
        return matches[0]
    names = (box.card_name(box.in_language(message.game.cards[card]["words"])) for card in held)
    hand = ", ".join(f"{card + 1} {name}" for card, name in zip(held, names, strict=True))
    raise Problem(_("Name one of your cards: {hand}.").format(hand=hand or _("none")))


def invite(message: Proposal, part: Part) -> None:
    typed, *seat = re.split(r"\s(?:for|für|as|als)\s", part.argument, maxsplit=1, flags=re.I)
    try:
        addresses = clean_addresses(typed.rstrip("."))
    except ValidationError as problem:
        raise Problem(problem.messages[0]) from None
    if not addresses or (seat and len(addresses) > 1):
        raise Problem(_("Write /invite ADDRESS, or /invite ADDRESS for WHO to offer a free seat."))
    for address in addresses:
        message.chores.invitations.append(
            (address, message.names.find(seat[0])[0] if seat else None)
        )
        message.say(_("You invited {address}."), address=address)
    message.talk(part.text)


def avoid(message: Proposal, part: Part) -> None:
    listed, rest = _listed(part)
    subjects = [subject for line in listed if (subject := one_line(line).lstrip("-*• "))]
    if not subjects or any(len(subject) > LONGEST_SUBJECT for subject in subjects):
        raise Problem(
            _("Name each subject on a line of its own, in up to {most} characters.").format(
                most=LONGEST_SUBJECT
            )
        )
    if message.game.subjects.count() + len(subjects) > MOST_SUBJECTS:
        raise Problem(_("A film can list {most} subjects.").format(most=MOST_SUBJECTS))
    message.chores.subjects += [(subject, part.verb is Verb.OFFSCREEN) for subject in subjects]
    message.chores.withheld.append(rest)
    message.say(_("The table will see your subjects, without your name."))


def _listed(part: Part) -> tuple[list[str], str]:
    """The list ends at an empty line or a sign-off, which would put a name to it."""
    lines = part.text.split("\n")

    def goes_on(line: str) -> bool:
        return (
            line.startswith(("-", "*", "•"))
            if part.argument
            else bool(line) and not is_courtesy(line)
        )

    listed = list(takewhile(goes_on, lines))
    return [part.argument, *listed], "\n".join(lines[len(listed) :]).strip()
