"""Starting a practice film, and deleting it with all that belongs to it."""

import re
import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from games.actions import stand_ins, submit
from games.actions.lobby import Plan, create_film
from games.box.practice import STAND_INS, script
from games.door.intents import Play
from games.door.moment import Moment
from games.models import Game
from games.rules import commands as c
from zombiecinema.accounts.models import Player

LIFETIME = timedelta(days=1)
# Every other film's slug has a hyphen, so its address alone tells a practice film.
SLUG = re.compile(r"practice_[0-9a-f]{24}")


def start() -> Game:
    """Creates a film in the active language, in which only the visitor has yet to cast."""
    game = _create()
    stand_ins.play_on(game.pk)
    return game


@transaction.atomic
def _create() -> Game:
    words, slug = script(), f"practice_{secrets.token_hex(12)}"
    names = [words["stand_in"]] * len(STAND_INS) + [""]
    players = [_nobody(f"{slug}_{seat}", name) for seat, name in enumerate(names, 1)]
    addresses = [player.email for player in players]
    game = create_film(Plan(addresses=addresses, board="practice", **words["film"]))
    game.edited(slug=slug, practice=True)
    game.seats.update(joined=True, invited_as="", invited_by=None)
    game.waits.update(deadline=None, remind_at=None)
    # The stand-ins' characters are written already, and would not match their cards.
    for seat in game.seated()[: len(STAND_INS)]:
        cards = game.state.seat(seat.number).cards
        submit.submit(seat, Moment(), [Play(c.Discard(seat.number, card)) for card in cards])
    return game


def _nobody(key: str, name: str) -> Player:
    """Makes an account for one seat. Without an @, nobody can sign in to it, invite or mail it."""
    return Player.objects.create(
        email=key,
        name=name,
        language=get_language() or "en",
        password=make_password(None),
        mail=Player.Mail.OFF,
        is_active=False,
    )


@transaction.atomic
def delete(slug: str) -> None:
    """Deletes the practice film and its three accounts, if it still exists."""
    if game := Game.objects.select_for_update().filter(slug=slug, practice=True).first():
        players = list(game.seats.values_list("player", flat=True))
        game.delete()
        Player.objects.filter(pk__in=players).delete()


def purge() -> None:
    old = Game.objects.filter(practice=True, created_at__lte=timezone.now() - LIFETIME)
    for slug in list(old.values_list("slug", flat=True)):
        delete(slug)
