import pytest

from games import box
from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import Status
from tests.rules.film import (
    DECK,
    ESCAPED,
    Film,
)


def hand(film, seat):
    return film.state.seat(seat).cards


def test_r1_zombies_start_on_0_characters_on_5_and_escape_is_9():
    film = Film(board=box.board("standard")[0])
    assert (film.state.zombies, film.pawns, film.state.board.escape) == (0, [5, 5, 5], 9)


def test_r1_the_short_board_starts_on_3_and_escapes_on_6():
    film = Film(board=box.board("short")[0])
    assert film.pawns == [3, 3, 3]
    film.play(c.Sacrifice(1, 2, 2), c.Sacrifice(3, 2, 1), c.Narrate(2))
    assert film.pawns == [1, ESCAPED, 2]


@pytest.mark.parametrize(("name", "spaces"), [("standard", 9), ("short", 6)])
def test_r2_each_space_below_escape_has_its_own_caption(name, spaces):
    _, captions = box.board(name)
    for language in ("en", "de"):
        assert len({caption[language] for caption in captions}) == len(captions) == spaces


def test_r3_the_deck_has_nine_cards_in_each_of_three_suits():
    assert tuple(card["suit"] for card in box.deck()) == DECK


def test_r3_each_player_is_dealt_one_card_of_each_suit():
    film = Film(6, cast=[])
    hands = [hand(film, seat) for seat in range(1, 7)]
    assert all(sorted(DECK[card] for card in cards) == [0, 1, 2] for cards in hands)
    assert len({card for cards in hands for card in cards}) == 18


def test_r3_a_player_draws_until_the_suit_runs_out():
    film = Film(cast=[]).play(*[c.Draw(1, suit=2)] * 6)
    assert [DECK[card] for card in hand(film, 1)].count(2) == 7
    assert film.refusal(c.Draw(2, suit=2)) is Reason.NO_CARDS_LEFT
    assert len(hand(film.play(c.Draw(2)), 2)) == 4


def test_r3_a_card_put_back_can_be_drawn_again():
    film = Film(cast=[]).play(*[c.Draw(1)] * 18)
    card = hand(film, 1)[0]
    assert film.refusal(c.Discard(2, card)) is Reason.NOT_YOUR_CARD
    film.play(c.Discard(1, card), c.Draw(2))
    assert card in hand(film, 2)
    assert card not in hand(film, 1)


def test_r3_a_trade_needs_both_players():
    film = Film(cast=[])
    mine, yours = hand(film, 1)[0], hand(film, 2)[1]
    assert mine in hand(film.play(c.Trade(1, mine, 2)), 1)
    film.play(c.Trade(2, yours, 1))
    assert {mine, yours} & set(hand(film, 1)) == {yours}
    assert {mine, yours} & set(hand(film, 2)) == {mine}


def test_r3_an_offer_falls_with_the_card_that_was_put_back():
    film = Film(cast=[])
    mine, yours = hand(film, 1)[0], hand(film, 2)[0]
    film.play(c.Trade(1, mine, 2), c.Discard(1, mine), c.Trade(2, yours, 1))
    assert not film.all(e.CardsTraded)


def test_r3_casting_ends_drawing_discarding_and_trading():
    film = Film(cast=[1])
    card = hand(film, 1)[0]
    moves = c.Draw(1), c.Discard(1, card), c.Trade(1, card, 2), c.Trade(2, hand(film, 2)[0], 1)
    assert {film.refusal(move) for move in moves} == {Reason.HAS_CAST}


def test_r4_a_table_seats_six_at_most():
    assert Film(6, cast=[]).refusal(c.AddSeat()) is Reason.TABLE_FULL


def test_r4_two_players_are_too_few():
    film = Film(2)
    assert film.state.status is Status.CASTING
    assert film.refusal(c.Begin(1)) is Reason.TOO_FEW_CAST


def test_r5_the_chosen_starter_has_the_first_turn_and_the_marker():
    film = Film(starter=3)
    assert (film.waits, film.state.marker) == ({"frame": [3]}, 3)


def test_r5_a_character_can_be_cast_again_until_the_film_begins():
    film = Film(cast=[1, 1, 2])
    assert film.waits == {"cast": [3]}
    assert film.play(c.Cast(3)).refusal(c.Cast(1)) is Reason.HAS_BEGUN


def test_r6_the_film_begins_when_everyone_invited_has_cast():
    film = Film(4, cast=[1, 2, 3])
    assert film.refusal(c.Frame(1)) is Reason.NOT_BEGUN
    assert film.play(c.Cast(4)).waits == {"frame": [1]}
    assert film.refusal(c.AddSeat()) is Reason.HAS_BEGUN


def test_r6_only_a_host_who_has_cast_begins_early():
    film = Film(5, cast=[2, 3, 4])
    assert film.refusal(c.Begin(2)) is Reason.NOT_HOST
    assert film.refusal(c.Begin(1)) is Reason.CAST_FIRST
    assert film.play(c.Cast(1), c.Begin(1)).state.status is Status.PLAYING


def test_r6_uncast_seats_are_dropped_and_the_rest_renumbered():
    film = Film(5, cast=[1, 3, 5], starter=5)
    cards = hand(film, 5)
    film.time_out(2, "cast")
    assert [seat.number for seat in film.state.seats] == [1, 2, 3]
    assert (hand(film, 3), film.waits, film.misses) == (cards, {"frame": [3]}, [0, 0, 0])


def test_r6_a_dropped_host_and_starter_are_followed_by_the_next_seat():
    film = Film(5, cast=[2, 3, 5], starter=4).time_out(1, "cast")
    assert film.last(e.FilmBegan) == e.FilmBegan(kept=(2, 3, 5), host=1, starter=3)


def test_r6_with_fewer_than_three_cast_the_invitation_stays_open():
    film = Film(4, cast=[1, 2])
    assert film.refusal(c.TimeOut(film.wait(3, "cast"))) is Reason.TOO_FEW_CAST


def test_r6_nobody_waits_for_a_declined_invitation():
    film = Film(4, cast=[1, 2, 4]).play(c.Quit(3))
    assert film.last(e.FilmBegan).kept == (1, 2, 4)
