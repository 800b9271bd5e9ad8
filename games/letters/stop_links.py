"""The links that stop mail about readers: one film's chapters, or a player's digests."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from games.models import Game
from zombiecinema.accounts.models import Player

SALT = "readers' mail"


def stop_url(player: Player, followed: Game | None = None) -> str:
    token = signing.Signer(salt=SALT).sign(f"{player.pk}-{followed.pk if followed else 0}")
    return settings.SITE_URL + reverse("stop_readers_mail", args=[token])


def read_token(token: str) -> tuple[int, int]:
    """Returns the player's id and the followed film's, or 0. Raises `BadSignature`."""
    player, game = signing.Signer(salt=SALT).unsign(token).split("-")
    return int(player), int(game)
