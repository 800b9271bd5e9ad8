"""A series' part in pages that are otherwise about one film."""

from django import template

from games.audience.sequels import Instalment, living_sequel, series
from games.door.sequels import obstacle
from games.models import Game

register = template.Library()


@register.simple_tag
def other_films(game: Game, player_id: int | None = None) -> list[Instalment]:
    return series(game, player_id)


@register.simple_tag
def lacks_sequel(game: Game) -> bool:
    return not obstacle(game, game.state) and living_sequel(game) is None
