"""The sample film: a script of messages, played through the same engine as any other."""

import tomllib
from importlib import resources

from django.db import transaction

from games import box
from games.actions import play, publishing
from games.actions.lobby import Plan, create_film
from games.actions.record import locked
from games.door.moment import Moment
from games.door.problem import Problem
from games.models import Game
from zombiecinema.accounts.models import Player

# Nothing can be delivered to this domain (RFC 2606).
ADDRESSES = [f"seat{seat}@sample.invalid" for seat in (1, 2, 3)]


@transaction.atomic
def add_sample() -> Game:
    """Adds the sample film, or returns it if it exists."""
    if added := Game.objects.filter(sample=True).first():
        return added
    script = tomllib.loads((resources.files(box) / "sample.toml").read_text("utf-8"))
    for address in ADDRESSES:
        Player.objects.filter(pk=Player.objects.at(address).pk).update(mail=Player.Mail.OFF)
    game = create_film(Plan(addresses=ADDRESSES, **script["film"]))
    Game.objects.filter(pk=game.pk).update(sample=True)
    for line in script["messages"]:
        _play(game, line["seat"], line["text"])
    with locked(game.pk) as game:
        publishing.note_content(game, script["content_notes"])
    return game


def _play(game: Game, number: int, text: str) -> None:
    game.refresh_from_db()
    message = play.Message(game.seated()[number - 1], text, Moment.of(game.state, number))
    with play.taking(message, lambda: True) as outcome:
        if outcome and outcome.problem:
            raise Problem(f"The sample's script was refused at “{text[:60]}”: {outcome.problem}")
