"""Makes and checks the personal tokens of the API."""

import hashlib

from zombiecinema.accounts.models import ApiToken, Player
from zombiecinema.mailroom import keys


def make(player: Player, name: str, read_only: bool = False) -> str:
    """Makes a token and returns its secret, which is stored nowhere."""
    secret = keys.API_PREFIX + keys.new_key() + keys.new_key()
    player.api_tokens.create(
        name=name, digest=_digest(secret), ending=secret[-4:], read_only=read_only
    )
    return secret


def find(secret: str) -> ApiToken | None:
    """Returns the token with this secret, unless its player is blocked or deleted."""
    alive = ApiToken.objects.filter(player__is_active=True).select_related("player")
    return alive.filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    # Unsalted and fast is enough: 240 random bits can't be guessed, as a password could.
    return hashlib.sha256(secret.encode()).hexdigest()
