"""Commands for setting up: characters, cards and subjects to avoid."""

import re
from itertools import takewhile

from django.utils.translation import gettext as _

from games import box, lexicon
from games.door.intents import Edit, ListSubjects, NameCharacter, ReviseSubject, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.subjects import own_subjects
from games.language.card_offers import partners
from games.language.chatter import is_courtesy
from games.language.intending import play, talk
from games.language.parse import Part
from games.lexicon import either
from games.lexicon.text import fold, join, one_line
from games.lexicon.verbs import Verb
from games.rules import commands as c
from games.rules.state import Status
from zombiecinema.accounts.models import LONGEST_NAME

LONGEST_NAME_IN_WORDS = 5
NAME_LINE = re.compile(
    rf"^[*_]{{0,2}}{either('name')}[*_]{{0,2}}:[*_]{{0,2}}(.{{1,80}})$", re.I | re.M
)
NAME_HEADING = re.compile(r"\A(?:#{1,3} (.{1,80})$|\*\*(.{1,60}?)\*\*)", re.M)
END_OF_NAME = re.compile(rf"[,:;(]| [-–—] |—| {either('is')} ")
PARTNER = re.compile(rf"\s{either('with', 'to')}\s", re.I)


def character(message: Proposal, part: Part) -> None:
    name, description = name_and_description(part)
    if not (name or description):
        raise Problem(_("Describe your character in a few sentences, under the /character line."))
    cast(message, name, description)


def cast(message: Proposal, name: str, description: str) -> None:
    """Casts a character; or, once the film has begun, changes its name or its description."""
    sheet, casting = message.seat.sheet, message.state.status is Status.CASTING
    if description and (casting or not sheet):
        play(message, c.Cast(message.me), description, name)
        return
    if description and sheet:
        propose(message, Edit(sheet.number, description, name or None))
    if name:
        propose(message, NameCharacter(name))


def name_and_description(part: Part) -> tuple[str, str]:
    line = part.argument
    if part.text and _is_all_name(line):
        return one_line(line), part.text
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


def _is_all_name(line: str) -> bool:
    """Whether it is a name throughout, also a long one or one with a nickname in brackets."""
    words = [word.strip('()"“”„') for word in line.split()]
    capitals = sum(word[:1].isupper() for word in words)
    plain = not re.search(rf"[,:;.*_!?—]| [-–] | {either('is')} ", line)
    return plain and 0 < len(line) <= LONGEST_NAME and 3 * capitals >= 2 * len(words)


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
    play(message, c.Begin(message.me), part.prose)


def draw(message: Proposal, part: Part) -> None:
    suit = None
    if typed := fold(part.argument.strip(". ")):
        named = [key for word, key in lexicon.meanings("suits").items() if word.startswith(typed)]
        if not named:
            suits = ", ".join(map(str, box.SUITS.values()))
            raise Problem(_("The suits are: {suits}.").format(suits=suits))
        suit = list(box.SUITS).index(named[0])
    play(message, c.Draw(message.me, suit), part.text)


def discard(message: Proposal, part: Part) -> None:
    play(message, c.Discard(message.me, _held_card(message, part.argument)), part.text)


def trade(message: Proposal, part: Part) -> None:
    named, *partner = PARTNER.split(part.argument, maxsplit=1)
    if not partner:
        raise Problem(_("Name the card and the player: /trade CARD with WHO."))
    card = _held_card(message, named)
    seat, aside = message.names.find(partner[0])
    play(message, c.Trade(message.me, card, seat), join(aside, part.text))


def _held_card(message: Proposal, typed: str) -> int:
    """Finds a card by its number in the deck, or by how its name begins in any language."""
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


def keep(message: Proposal, part: Part) -> None:
    """Refuses the card that a named player offers, or else every one."""
    named = [message.names.find(part.argument)[0]] if part.argument else []
    # With no offer, the rules say so.
    for partner in named or partners(message) or [0]:
        play(message, c.RefuseOffer(message.me, partner))
    talk(message, part.text)


def unavoid(message: Proposal, part: Part) -> None:
    """Takes one of the player's own subjects off the list, by some of its words."""
    own, wanted = own_subjects(message.seat), fold(one_line(part.argument).strip(' .*"“”„'))
    exact = [subject for subject in own if fold(subject.text) == wanted]
    found = exact or [subject for subject in own if wanted in fold(subject.text)]
    if not own:
        raise Problem(_("You have listed no subject in this film."))
    if not (exact or len(found) == 1):
        listed = "; ".join(subject.text for subject in own)
        raise Problem(_("Name one of your own subjects: {subjects}.").format(subjects=listed))
    for subject in found:
        propose(message, ReviseSubject(subject.pk))
    propose(message, Withhold(part.text))


def avoid(message: Proposal, part: Part) -> None:
    listed, rest = _listed(part)
    subjects = tuple(subject for line in listed if (subject := one_line(line).lstrip("-*• ")))
    propose(message, ListSubjects(subjects, off_screen=part.verb is Verb.OFFSCREEN))
    propose(message, Withhold(rest))


def _listed(part: Part) -> tuple[list[str], str]:
    """Returns the list's lines, and what follows it from an empty line or a sign-off on."""
    lines = part.text.split("\n")

    def goes_on(line: str) -> bool:
        return (
            line.startswith(("-", "*", "•"))
            if part.argument
            else bool(line) and not is_courtesy(line)
        )

    listed = list(takewhile(goes_on, lines))
    return [part.argument, *listed], "\n".join(lines[len(listed) :]).strip()
