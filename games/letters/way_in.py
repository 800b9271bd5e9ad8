"""The link from a letter to its film's page. It says whose letter it was, and signs nobody in."""

from django.core import signing

from games.models import Game, Seat
from zombiecinema.accounts.models import Player


def browser_url(game: Game, player: Player) -> str:
    return f"{game.url}play/{_signer(game.slug, player).sign(str(player.pk))}/"


def player_behind(slug: str, token: str) -> Player | None:
    """Whose letter had this link, while they have that address and a seat in the film."""
    for seat in Seat.objects.filter(game__slug=slug, left=False).select_related("player"):
        if (player := seat.player) and token.startswith(f"{player.pk}:"):
            try:
                _signer(slug, player).unsign(token)
            except signing.BadSignature:
                return None
            return player
    return None


def _signer(slug: str, player: Player) -> signing.Signer:
    return signing.Signer(salt=f"way in {slug} {player.email}")
