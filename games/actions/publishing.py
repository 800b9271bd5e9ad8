"""A film is public only while everyone whose words are in it agrees. All under the film's lock."""

from collections.abc import Collection

from django.utils import timezone

from games import box
from games.actions import gists, notices, sharing
from games.audience.consent import tally
from games.door.consent import Consent
from games.models import Game, Notice, Seat


def say(game: Game, seat: Seat, consent: Consent) -> None:
    was_open = sharing.is_open(game)
    # Someone who left and came back has two seats, and one mind.
    game.seats.filter(player=seat.player_id).update(agrees=consent.agrees, credit=consent.credit)
    game.edited()
    reconsider(game, seat)
    sharing.tell_if_shut(game, seat, was_open)


def note_content(game: Game, codes: Collection[str]) -> None:
    game.edited(content_notes=[code for code in box.CONTENT_NOTES if code in codes])


def reconsider(game: Game, mover: Seat | None = None) -> None:
    """Works out whether the film is public, after a change in who has a say or what they say."""
    count, now = tally(game), timezone.now()
    if count.unanimous != (game.agreed_at is not None):
        game.edited(agreed_at=now if count.unanimous else None)
        gists.rebuild(game)
        # While a film runs, each of its mails says that it is public.
        for seat in count.players if game.public and game.finished_at else []:
            if seat != mover:
                notices.notify(seat, Notice.Kind.URGENT, now)
    for seat in count.to_ask:
        assert seat.player
        if seat.player.gets_mail and not seat.letters.filter(moment__publishing=True).exists():
            notices.notify(seat, Notice.Kind.URGENT, now)
