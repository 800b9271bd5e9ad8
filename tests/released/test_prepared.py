from games.views.prepared import NUMBER, Prepared

from games.models import Seat
from games.views.access import seat_of
from games.views.screen import seats_of


def test_a_prepared_query_finds_what_a_fresh_one_would_for_each_value(invite):
    prepared = Prepared(Seat.objects.filter(game=NUMBER).order_by("number"))
    for table in (invite(title="One"), invite(4, title="Two")):
        game = table.game
        assert seats_of(game.pk) == prepared(game.pk) == game.seated()
        for seat in Seat.objects.filter(game=game):
            [found] = seat_of(seat.player_id, game.slug)
            assert (found, found.game.state, found.game.pace) == (seat, game.state, game.pace)
    assert seat_of(seat.player_id, "' OR ''='") == seat_of(0, game.slug) == seats_of(0) == []
