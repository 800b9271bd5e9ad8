import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import By, Orders, Status
from tests.rules.film import (
    ESCAPED,
    Film,
    order,
    stay_out,
)


def after_one_miss():
    """Seat 2 was silent in seat 1's scene, and now has the turn."""
    return Film().frame().time_out(2, "play").finish_scene()


def test_t4_two_misses_in_a_row_make_a_player_away():
    film = after_one_miss()
    assert film.state.present == {1, 2, 3}
    assert film.time_out(2, "frame").state.present == {1, 3}


def test_t4_a_post_between_two_misses_breaks_the_row():
    assert after_one_miss().play(c.Talk(2)).time_out(2, "frame").state.present == {1, 2, 3}


def test_t4_nobody_waits_for_a_player_who_is_away():
    film = Film().play(c.GoAway(2)).challenge()
    assert film.last(e.BackedDown).by is By.ABSENCE
    assert film.waits == {"play": [3], "close": [1]}
    assert film.finish_scene().waits == {"frame": [3]}


@pytest.mark.parametrize("move", [c.Talk(2), c.Resume(2), c.Sacrifice(2, 1), c.EndAbsence(2)])
def test_t4_any_move_or_the_date_brings_a_player_back(move):
    assert Film().play(c.GoAway(2, until_date=True), move).pass_turns(1).waits == {"frame": [2]}


@pytest.mark.parametrize("move", [c.Quit(2), c.GoAway(2, until_date=True)])
def test_t4_taking_leave_while_away_is_not_coming_back(move):
    assert not Film().play(c.GoAway(2), move).all(e.CameBack)


def test_t4_the_next_present_player_hosts_while_the_host_is_away():
    film = Film(4).play(c.GoAway(1), c.GoAway(2))
    assert film.state.acting_host == 3
    assert film.play(c.Talk(1)).state.acting_host == 1


def test_t5_a_default_that_leaves_one_player_present_pauses_the_film():
    film = after_one_miss().play(c.GoAway(1)).time_out(2, "frame")
    assert (film.state.status, film.last(e.Paused).why) == (Status.PAUSED, e.Why.TOO_FEW)


def test_t5_a_round_of_turns_passed_by_default_pauses_before_the_zombies_advance():
    film = Film().time_out(1, "frame").time_out(2, "frame").time_out(3, "frame")
    assert (film.last(e.Paused).why, film.state.zombies) == (e.Why.IDLE_ROUND, 0)
    film.play(c.Resume(2))
    assert (film.state.zombies, film.misses) == (1, [0, 0, 0])
    assert film.time_out(1, "frame").state.status is Status.PLAYING


def test_t5_a_turn_passed_by_choice_breaks_the_idle_round():
    film = Film().time_out(1, "frame").pass_turns(1).time_out(3, "frame").time_out(1, "frame")
    assert film.state.status is Status.PLAYING


def test_t5_in_silence_an_advance_that_would_reach_a_pawn_pauses_instead():
    film = Film().place(1, 5, 5).pass_turns(2).time_out(3, "frame", quiet=True)
    assert (film.last(e.Paused).why, film.state.zombies) == (e.Why.SILENCE, 0)
    film.play(c.Resume(1))
    assert (film.state.zombies, film.waits) == (1, {"rescue": [2, 3]})


@pytest.mark.parametrize(("space", "quiet"), [(2, True), (1, False)])
def test_t5_any_other_advance_goes_ahead(space, quiet):
    film = Film().place(space, 5, 5).pass_turns(2).time_out(3, "frame", quiet)
    assert (film.state.status, film.state.zombies) == (Status.PLAYING, 1)


def test_t5_resuming_brings_back_all_but_those_who_quit_or_are_away_until_a_date():
    film = Film(5).play(c.GoAway(2), c.GoAway(3, until_date=True), c.Quit(4), c.Pause(1))
    assert film.play(c.Resume(5)).state.present == {1, 2, 5}


def test_t6_a_paused_film_takes_table_talk_but_no_game_moves_or_timeouts():
    film = Film().challenge().play(c.Pause(3), c.Talk(1))
    timeout = c.TimeOut(film.wait(2, "answer"))
    moves = c.Accept(2), c.Tell(1), stay_out(3), c.Sacrifice(1, 2), c.Extend(1), timeout
    assert {film.refusal(move) for move in moves} == {Reason.PAUSED}


@pytest.mark.parametrize("end", [c.Resume(1), c.EndPause()])
def test_t6_a_pause_ends_with_the_same_waits_open(end):
    film = Film().challenge().play(c.Pause(3), end)
    assert film.waits == {"answer": [2], "side": [3]}
    assert film.refusal(end) is Reason.NOT_PAUSED


def test_t6_a_pause_right_after_an_exit_asks_nothing_of_the_character_who_left():
    film = Film().challenge().play(c.Sacrifice(1, 2, 4), c.GoAway(3), c.GoAway(2))
    assert (film.state.status, film.pawns, film.waits) == (Status.PAUSED, [1, ESCAPED, 5], {})
    assert film.play(c.Resume(1)).waits == {"frame": [2]}


def test_t7_a_player_who_quits_is_away_for_good():
    film = Film().play(c.Quit(2))
    assert film.refusal(c.Talk(2)) is film.refusal(c.EndAbsence(2)) is Reason.HAS_QUIT
    assert (film.pass_turns(1).waits, film.pawns) == ({"frame": [3]}, [5, 5, 5])


def test_t7_a_newcomer_takes_over_the_pawn_but_not_the_standing_orders():
    film = Film().place(5, 7, 5).play(order(2, accepts=True), c.Quit(2), c.HandOverSeat(2))
    assert (film.challenge().owing("answer"), film.pawns) == ([2], [5, 7, 5])


def test_t7_a_seat_is_free_once_its_player_has_been_away_for_a_round():
    film = Film().play(order(3, passes=True))
    assert film.refusal(c.HandOverSeat(3)) is Reason.SEAT_NOT_FREE
    assert film.play(c.GoAway(3)).pass_turns(1).refusal(c.HandOverSeat(3)) is Reason.SEAT_NOT_FREE
    film.pass_turns(1).play(c.HandOverSeat(3))
    assert (film.state.present, film.state.seat(3).orders) == ({1, 2, 3}, Orders())


def test_t7_a_newcomer_to_a_declined_seat_is_dealt_cards_and_casts():
    film = Film(cast=[1, 2]).play(c.Quit(2), c.HandOverSeat(2))
    assert (len(film.state.seat(2).cards), film.waits) == (3, {"cast": [2, 3]})
