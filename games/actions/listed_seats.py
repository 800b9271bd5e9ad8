"""The clocks of a listed film that has not begun. Under the film's lock.

The rules begin a film once three have cast and nobody else's time runs. So the time of a listed
seat runs for as long as its listing does, but once the film could begin, for two paces at most.
"""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from games.actions import waits
from games.audience.tables import Vacancy
from games.models import Game, Wait
from games.rules.casting import enough_have_cast
from games.rules.state import Owed, Status

PACES_OF_GRACE = 2


def hold(vacancy: Vacancy) -> None:
    """Keeps the film from beginning without the strangers whom it has asked for."""
    game, listing = vacancy.game, vacancy.listing
    if game.status != Status.CASTING:
        return
    if not vacancy.free:
        release(game)
        return
    if not enough_have_cast(game.state):
        listing.ready_at, until = None, listing.expires_at
    elif listing.ready_at is None:
        listing.ready_at = timezone.now()
        until = min(listing.expires_at, listing.ready_at + PACES_OF_GRACE * game.pace)
    else:
        return
    listing.save(update_fields=["ready_at"])
    _move(game, _kept(game), until)


def release(game: Game) -> None:
    """Leaves the seats that are still kept half a pace, as for any late invitation."""
    soon = timezone.now() + game.pace / 2
    _move(game, _kept(game).filter(deadline__gt=soon), soon)


def _kept(game: Game) -> QuerySet[Wait]:
    return game.waits.filter(kind=Owed.CAST, seat__player=None).select_related("seat")


def _move(game: Game, rows: QuerySet[Wait], deadline: datetime) -> None:
    for row in rows:
        row.lapsed = False
        waits.move_deadline(game, game.state, row, deadline)
        row.save()
