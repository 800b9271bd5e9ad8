"""Sorts a player's legal moves into the places where the page shows them."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.moves import Offer
from games.audience.seat import SeatView
from games.door.options import id_of
from games.lexicon.verbs import Trait, Verb, has


@dataclass
class Buttons:
    answers: list[Offer] = field(default_factory=list)
    in_sight: list[Offer] = field(default_factory=list)
    tucked: list[Offer] = field(default_factory=list)
    cards: list[Offer] = field(default_factory=list)
    breaks: list[Offer] = field(default_factory=list)


def arrange(view: SeatView, wanted: str = "") -> Buttons:
    """Sorts the offers. `wanted` is the option that the player set out to write, which leads."""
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
        if has(offer.verb, Trait.BREAK):
            buttons.breaks.append(offer)
        elif has(offer.verb, Trait.CARD):
            buttons.cards.append(offer)
        elif any(wanted in (id_of(option.move), option.command) for option in offer.options):
            buttons.answers.insert(0, offer)
        else:
            (buttons.in_sight if has(offer.verb, Trait.IN_SIGHT) else buttons.tucked).append(offer)
    return buttons


def orders(film: Film, view: SeatView) -> list[tuple[str, str]]:
    """Returns each standing order's label and option."""
    support = _("Always support {who}")
    choices = [
        (_("Always accept"), "accept"),
        (_("Always back down"), "backdown"),
        (_("Always stay out"), "pass"),
        *(
            (support.format(who=member.name), f"support:{member.seat}")
            for member in film.members
            if member != view.member and member.cast
        ),
        (_("Never rescue"), "norescue"),
        (_("Always consent to peril"), "consent"),
    ]
    return [(label, f"order-{order}") for label, order in choices]
