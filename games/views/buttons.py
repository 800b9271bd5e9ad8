"""Sorts a player's legal moves into the places where the page shows them."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.audience.ahead import usual_orders
from games.audience.film import Film
from games.audience.moves import Offer
from games.audience.seat import SeatView
from games.door.options import id_of
from games.lexicon.verbs import Trait, Verb, has
from games.views.typed import asked_rewrite


@dataclass
class Buttons:
    answers: list[Offer] = field(default_factory=list)
    in_sight: list[Offer] = field(default_factory=list)
    tucked: list[Offer] = field(default_factory=list)
    cards: list[Offer] = field(default_factory=list)
    breaks: list[Offer] = field(default_factory=list)
    # The option that the composer's words are for. It is highlighted, if it is on offer.
    leading: str = ""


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
        # These two have places of their own, behind a question.
        if offer in buttons.answers or offer.verb in (Verb.QUIT, Verb.BEGIN):
            continue
        if has(offer.verb, Trait.BREAK):
            buttons.breaks.append(offer)
        elif has(offer.verb, Trait.CARD):
            buttons.cards.append(offer)
        else:
            (buttons.in_sight if has(offer.verb, Trait.IN_SIGHT) else buttons.tucked).append(offer)
    if wanted := wanted or asked_rewrite(view.moment):
        wanted = "story" if wanted.startswith("overrule:") else wanted
        found = _put_first(buttons, wanted)
        buttons.leading = found or wanted
        if not found:
            # Words for a move that is gone do the least harm as table talk.
            _put_first(buttons, "ooc")
    elif buttons.answers and len(buttons.answers[0].options) == 1:
        buttons.leading = id_of(buttons.answers[0].options[0].move)
    return buttons


def _put_first(buttons: Buttons, wanted: str) -> str:
    """Takes one option out of its offer, and puts it first. Returns its id, if it is on offer."""
    for place in (buttons.answers, buttons.in_sight, buttons.tucked):
        for index, offer in enumerate(place):
            for option in offer.options:
                if wanted in (id_of(option.move), option.command):
                    others = [each for each in offer.options if each is not option]
                    place[index : index + 1] = [replace(offer, options=others)] if others else []
                    buttons.answers.insert(0, replace(offer, options=[option]))
                    return id_of(option.move)
    return ""


def orders(film: Film, view: SeatView) -> list[tuple[str, str]]:
    """Returns each standing order's label and option."""
    support = _("Always support {who}")
    choices = [
        *((order.label, order.word) for order in usual_orders()),
        *(
            (support.format(who=member.name), f"support:{member.seat}")
            for member in film.members
            if member != view.member and member.cast
        ),
    ]
    return [(label, f"order-{order}") for label, order in choices]
