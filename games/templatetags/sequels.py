"""A series' part in pages that are otherwise about one film."""

from typing import Any

from django import template

from games.audience.sequels import living_sequel, series
from games.door.sequels import obstacle
from games.models import Game

register = template.Library()


@register.inclusion_tag("games/sequels/series.html")
def other_films(game: Game, player_id: int | None = None) -> dict[str, Any]:
    """Links the public films of the series and, for a player, their own."""
    return {"films": series(game, player_id)}


@register.simple_tag
def lacks_sequel(game: Game) -> bool:
    return not obstacle(game, game.state) and living_sequel(game) is None
