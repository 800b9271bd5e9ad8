"""What pages about something else show of the open tables."""

from typing import Any

from django import template

from games.audience import table_affairs
from games.audience.tables import for_strangers
from games.models import Game
from games.models.tables import Listing, SeatRequest
from zombiecinema.accounts.models import Player

register = template.Library()


@register.inclusion_tag("tables/on_the_film_page.html")
def film_listing(slug: str, hosts: bool) -> dict[str, Any]:
    """Draws how the film's listing stands, or offers its host to list it."""
    game = Game.objects.get(slug=slug)
    vacancy = table_affairs.live_vacancy(game)
    is_down = Listing.objects.filter(game=game, status=Listing.Status.TAKEN_DOWN).exists()
    return {
        "slug": slug,
        "hosts": hosts and not (game.practice or is_down),
        "standing": table_affairs.standing(vacancy) if vacancy else "",
        "asking": table_affairs.waiting(vacancy.listing).count() if vacancy and hosts else 0,
        "mid_film": bool(game.began_at_event),
    }


@register.inclusion_tag("tables/on_my_films.html")
def table_questions(player: Player) -> dict[str, Any]:
    """Draws the questions about strangers that wait for the player, and their own requests."""
    asked = player.seat_requests.filter(status=SeatRequest.Status.WAITING).order_by("pk")
    return {
        "questions": table_affairs.open_questions(player),
        "requests": [
            (for_strangers(row.listing.game.title), row.listing.get_absolute_url())
            for row in asked.select_related("listing__game")
        ],
    }
