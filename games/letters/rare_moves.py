"""The moves that only the help letter offers: those that no question lists, and those on posts."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.labels import xcard_label
from games.audience.post_moves import can_xcard, offers_on
from games.audience.seat import SeatView
from games.audience.thread import shown
from games.letters.asking import with_usual_options
from games.letters.buttons import Buttons
from games.letters.content import Choice
from games.lexicon.verbs import Verb
from games.models import Game, Seat
from games.rules.state import Status

LATEST_POSTS = 3
ABOUT_A_POST = (Verb.OOC, Verb.OBJECT, Verb.VETO, Verb.OVERRULE)


def rare_moves(
    game: Game, film: Film, seat: Seat, view: SeatView, buttons: Buttons
) -> list[Choice]:
    """Returns the legal moves that no question lists, but for sacrifices of several steps."""
    state = game.state
    questions = [] if film.status is Status.PAUSED else view.questions
    asked = (with_usual_options(state, offer) for each in questions for offer in each.offers)
    listed = [option for offer in asked for option in offer.options]
    choices = []
    for offer in view.offers:
        whole = with_usual_options(state, offer) if offer.verb is Verb.SACRIFICE else offer
        if options := [option for option in whole.options if option not in listed]:
            choices.append(buttons.choice(replace(offer, options=options)))
    choices += _on_posts(game, film, seat, view, buttons)
    return [replace(choice, declines=True) for choice in choices]


def _on_posts(game: Game, film: Film, seat: Seat, view: SeatView, buttons: Buttons) -> list[Choice]:
    """One choice for each kind of move. A veto names the lowest space that it could."""
    latest = game.posts.select_related("seat__player").order_by("-number")[:LATEST_POSTS]
    posts = [shown(film, post) for post in reversed(latest)]
    found: dict[str, Choice] = {}
    for post in posts:
        for offer in offers_on(view, post, post.seat_id == seat.pk):
            if offer.verb in ABOUT_A_POST:
                choice = buttons.choice(offer)
                found.setdefault(offer.name, replace(choice, links=[])).links.append(
                    choice.links[0]
                )
    hidable = [post.number for post in posts if can_xcard(post) and post.seat_id != seat.pk]
    if links := [buttons.link(xcard_label(number)) for number in hidable]:
        effect = _(
            "Hide it for everyone, at once and for good. It is anonymous, and needs no reason."
        )
        found["xcard"] = Choice(_("X-card"), effect, False, True, links)
    return list(found.values())
