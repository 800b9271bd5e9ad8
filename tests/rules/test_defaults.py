from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import By, Kind
from tests.rules.film import (
    ESCAPED,
    Film,
    ally,
)


def test_t1_a_challenge_suspends_play_and_close_and_backing_down_reopens_them():
    film = Film(4).frame().play(c.Done(3), c.Challenge(1, 2))
    assert film.waits == {"answer": [2], "side": [3, 4]}
    assert film.play(c.BackDown(2)).waits == {"play": [2, 4], "close": [1]}


def test_t1_a_challenge_counts_as_its_players_post():
    assert Film().frame().play(c.Challenge(3, 2), c.BackDown(2)).owing("play") == [2]


def test_t1_a_side_never_runs_out_before_the_answer():
    film = Film().challenge()
    assert film.refusal(c.TimeOut(film.wait(3, "side"))) is Reason.ANSWER_FIRST


def test_t1_a_silent_challenged_player_backs_down_and_sides_lapse_without_a_miss():
    film = Film().challenge().time_out(2, "answer")
    assert film.last(e.BackedDown).by is By.CLOCK
    assert (film.pawns, film.misses, film.owing("side")) == ([5, 5, 5], [0, 1, 0], [])


def test_t1_an_earlier_challenges_clock_cannot_answer_a_new_one():
    film = Film().challenge()
    old = film.wait(2, "answer")
    assert film.play(c.BackDown(2), c.Challenge(3, 2)).refusal(c.TimeOut(old)) is Reason.NOT_OWED


def test_t2_a_silent_narrator_leaves_a_gap_that_only_they_can_fill_once():
    film = Film().fight(1, 6).time_out(2, "narrate")
    gap = film.last(e.GapLeft)
    assert (gap.kind, film.misses, film.waits) == (Kind.NARRATION, [0, 1, 0], {"frame": [2]})
    film.pass_turns(4)
    assert film.refusal(c.FillGap(1, gap.post)) is Reason.NO_SUCH_GAP
    assert film.play(c.FillGap(2, gap.post)).state.posts == gap.post
    assert film.refusal(c.FillGap(2, gap.post)) is Reason.NO_SUCH_GAP


def test_t2_there_is_no_gap_if_a_co_narrator_wrote():
    film = Film().fight(6, 1, 6, sides=[ally(3, 1)]).time_out(1, "narrate").play(c.Narrate(3))
    assert (film.state.gaps, film.waits) == ((), {"frame": [2]})


def test_t2_silent_co_narrators_share_one_gap():
    film = Film().fight(6, 1, 6, sides=[ally(3, 1)]).time_out(1, "narrate").time_out(3, "narrate")
    assert [gap.seats for gap in film.state.gaps] == [{1, 3}]


def test_t2_a_silent_exit_leaves_a_gap_and_the_character_leaves():
    film = Film().play(c.Sacrifice(1, 2, 4)).time_out(2, "exit")
    assert (film.pawns, film.misses) == ([1, ESCAPED, 5], [0, 1, 0])
    assert film.last(e.GapLeft).kind is Kind.EXIT


def test_t3_a_silent_framer_passes_the_turn_with_a_miss():
    film = Film().time_out(1, "frame")
    assert film.last(e.TurnPassed) == e.TurnPassed(1, By.CLOCK)
    assert (film.waits, film.misses) == ({"frame": [2]}, [1, 0, 0])


def test_t3_silence_refuses_peril_without_a_miss():
    film = Film().frame(peril=[2]).time_out(2, "consent")
    assert (film.waits, film.misses) == ({"frame": [1]}, [0, 0, 0])


def test_t3_silence_in_free_play_is_a_miss_only_with_a_character_in_the_scene():
    film = Film().frame(present=[1, 2]).time_out(2, "play").time_out(3, "play")
    assert (film.waits, film.misses) == ({"close": [1]}, [0, 1, 0])


def test_t3_a_silent_active_player_asks_to_close_without_a_miss():
    film = Film().frame().time_out(1, "close")
    assert (film.waits, film.misses) == ({"play": [2, 3]}, [0, 0, 0])


def test_t3_under_backing_down_loses_silence_accepts():
    film = Film(backing_down_loses=True).challenge().time_out(2, "answer")
    assert (film.waits, film.pawns, film.misses) == ({"side": [3]}, [5, 5, 5], [0, 1, 0])


def test_t3_a_silent_bystander_passes_and_their_pawn_stays():
    film = Film().load(6, 1).challenge().play(c.Accept(2)).time_out(3, "side")
    assert (film.pawns, film.misses) == ([6, 4, 5], [0, 0, 1])


def test_t3_a_silent_helper_declines_without_a_miss():
    film = Film().place(1, 5, 5).pass_turns(3).time_out(2, "rescue").time_out(3, "rescue")
    assert (film.waits, film.pawns, film.misses) == ({"exit": [1]}, [1, 5, 5], [0, 0, 0])
