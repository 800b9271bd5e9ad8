"""Sorts a player's legal moves into the places where the page shows them."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.moves import Offer
from games.audience.seat import SeatView
from games.language.words import Verb, spell

CARDS = (Verb.DRAW, Verb.DISCARD, Verb.TRADE)
BREAKS = (Verb.EXTEND, Verb.PAUSE, Verb.AWAY)
ALWAYS_IN_SIGHT = (Verb.STORY, Verb.OOC, Verb.BEGIN, Verb.RESUME)


@dataclass
class Buttons:
    answers: list[Offer] = field(default_factory=list)
    in_sight: list[Offer] = field(default_factory=list)
    tucked: list[Offer] = field(default_factory=list)
    cards: list[Offer] = field(default_factory=list)
    breaks: list[Offer] = field(default_factory=list)


def arrange(view: SeatView, wanted: str = "") -> Buttons:
    """`wanted` is a command that the player set out to write, so it must not be tucked away."""
    buttons = Buttons()
    for question in view.questions:
        fresh = (offer for offer in question.offers if offer not in buttons.answers)
        buttons.answers += [
            offer for offer in fresh if offer.options and offer.verb is not Verb.QUIT
        ]
    # The move that takes the text belongs right under it.
    buttons.answers.sort(key=lambda offer: not offer.needs_text)
    for offer in view.offers:
        # Quitting has a place of its own, behind a question.
        if offer in buttons.answers or offer.verb is Verb.QUIT:
            continue
        if offer.verb in BREAKS:
            buttons.breaks.append(offer)
        elif offer.verb in CARDS:
            buttons.cards.append(offer)
        elif any(option.command == wanted for option in offer.options):
            buttons.answers.insert(0, offer)
        else:
            (buttons.in_sight if offer.verb in ALWAYS_IN_SIGHT else buttons.tucked).append(offer)
    return buttons


def orders(film: Film, view: SeatView) -> list[tuple[str, str]]:
    """Each standing order's label and command."""
    support = _("Always support {who}")
    choices = [
        (_("Always accept"), "accept"),
        (_("Always back down"), "backdown"),
        (_("Always stay out"), "pass"),
        *(
            (support.format(who=member.name), f"support {film.names.handle(member.seat)}")
            for member in film.members
            if member != view.member and member.cast
        ),
        (_("Never rescue"), "norescue"),
        (_("Always consent to peril"), "consent"),
    ]
    return [(label, spell(Verb.ORDER, order)) for label, order in choices]
