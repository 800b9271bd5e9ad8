"""The people whom a player has sat with, and the votes to remove one of them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.audience.tables import for_strangers, present_players
from games.door.names import Name
from games.models import Game, Seat
from games.models.tables import RemovalVote
from games.rules.state import Status
from zombiecinema.accounts.models import Player

VOTES_LAST = timedelta(days=7)
# Nobody removes another on their own.
FEWEST_VOTES = 2


@dataclass(frozen=True)
class Ballot:
    """How the wish to remove one player stands."""

    target: Seat
    # All the other players at the table.
    others: list[Seat]
    agreed: list[Seat]
    # The present players who have yet to agree.
    missing: list[Seat]

    @property
    def needed(self) -> int:
        return max(FEWEST_VOTES, len(self.agreed) + len(self.missing))

    @property
    def is_carried(self) -> bool:
        return len(self.agreed) >= self.needed


def standing_votes() -> QuerySet[RemovalVote]:
    return RemovalVote.objects.filter(created_at__gt=timezone.now() - VOTES_LAST)


def is_running(game: Game) -> bool:
    return game.status in (Status.PLAYING, Status.PAUSED)


def ballot(game: Game, seats: list[Seat], target: Seat) -> Ballot:
    voters = set(standing_votes().filter(target=target).values_list("voter", flat=True))
    others = [seat for seat in seats if seat != target and seat.joined and not seat.has_left]
    agreed = [seat for seat in others if seat.pk in voters]
    missing = [seat for seat in present_players(game, others) if seat.pk not in voters]
    return Ballot(target, others, agreed, missing)


def called(seat: Seat) -> str:
    """A player's own name with their character's, as far as they have either."""
    name = Name.of(seat)
    both = name.player and name.character
    return for_strangers(f"{name.player} ({name.character})" if both else name.player or str(name))


def company(seat: Seat) -> list[Seat]:
    """The latest seat of each other player whom this seat's player has met in its film."""
    others = seat.game.seats.filter(player__deleted=False).exclude(player=seat.player_id)
    if seat.has_left:
        # Only those whose posts they can have seen: who came later is none of their business.
        seen = seat.game.events.filter(post__isnull=False, number__lte=_left_at(seat))
        others = others.filter(pk__in=seen.values("post__seat"))
    rows = others.select_related("player", "game").order_by("pk")
    return list({row.player_id: row for row in rows if row.joined}.values())


def _left_at(seat: Seat) -> int:
    """Returns the number of the event with which a player left, or of one before it."""
    events = seat.game.events.order_by("number")
    last_post = events.filter(post__seat=seat).aggregate(last=Max("number"))["last"] or 0
    partings = events.filter(
        kind__in=["quitted", "removed", "seat_handed_over"],
        data__seat=seat.number,
        number__gt=last_post,
    )
    return partings.values_list("number", flat=True).first() or last_post


def companies(player: Player) -> list[tuple[Game, list[Seat]]]:
    """Whom the player has met, film by film, the latest first."""
    seats = player.seats.filter(game__practice=False, number__gt=0).select_related("game")
    latest = {seat.game_id: seat for seat in seats.order_by("pk")}
    found = ((seat.game, company(seat)) for seat in reversed(latest.values()))
    return [(game, others) for game, others in found if others]
