from dataclasses import replace

import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import By, Kind, Status
from tests.rules.film import (
    DEAD,
    Film,
)


def with_a_post(players=3, zombies=0, cites=None):
    """Seat 2 has posted in seat 1's scene."""
    film = Film(players).place(*[5] * players, zombies=zombies).frame().play(c.Tell(2, cites))
    return film, film.last_post


def test_r29_a_post_that_all_others_object_to_is_struck_and_play_waits_for_the_rewrite():
    film, post = with_a_post(4)
    before = film.waits
    assert film.play(c.Object(1, post), c.Object(3, post)).waits == before
    assert film.play(c.Object(4, post)).waits == {"rewrite": [2]}
    assert film.refusal(c.Tell(3)) is Reason.REWRITE_OWED
    assert film.refusal(c.Talk(3)) is None
    assert film.refusal(c.Rewrite(3, post.post)) is Reason.NOT_STRUCK
    assert film.play(c.Rewrite(2, post.post)).waits == before


def test_r29_each_other_player_objects_once():
    film, post = with_a_post()
    assert film.refusal(c.Object(2, post)) is Reason.OWN_POST
    assert film.play(c.Object(1, post)).refusal(c.Object(1, post)) is Reason.ALREADY_OBJECTED


def test_r29_those_away_need_not_object():
    film, post = with_a_post(4)
    assert film.play(c.Object(1, post), c.Object(3, post), c.GoAway(4)).waits == {"rewrite": [2]}


def test_r29_one_objector_is_never_enough():
    film, post = with_a_post()
    assert not film.play(c.GoAway(3), c.Object(1, post)).all(e.PostStruck)


def test_r29_a_rewritten_post_starts_with_no_objections():
    film, post = with_a_post()
    film.play(c.Object(1, post), c.Object(3, post), c.Rewrite(2, post.post), c.Object(1, post))
    assert not film.owing("rewrite")


def test_r29_a_withdrawn_post_can_still_be_rewritten():
    film, post = with_a_post()
    film.play(c.Object(1, post), c.Object(3, post)).time_out(2, "rewrite")
    assert film.last(e.PostWithdrawn) == e.PostWithdrawn(2, By.CLOCK, post.post)
    assert (film.waits, film.misses) == ({"play": [3], "close": [1]}, [0, 0, 0])
    assert film.refusal(c.Rewrite(2, post.post)) is None


def test_r29_striking_the_stakes_touches_neither_dice_nor_pawns():
    film = Film().fight(6, 1)
    stakes = film.last_post
    film.play(c.Object(2, stakes), c.Object(3, stakes)).time_out(1, "rewrite")
    assert (film.pawns, film.waits) == ([6, 4, 5], {"narrate": [1]})


def test_r29_r30_objections_and_vetoes_reach_back_to_the_previous_scene_only():
    film, post = with_a_post()
    moves = c.Object(1, post), c.Veto(1, post, 8)
    film.finish_scene().pass_turns(1).frame()
    assert {film.refusal(move) for move in moves} == {None}
    film.finish_scene()
    assert {film.refusal(move) for move in moves} == {Reason.OUT_OF_REACH}


def test_r29_r30_table_talk_is_not_story():
    film = Film().play(c.Talk(2))
    talk = film.last_post
    assert film.refusal(c.Object(1, talk)) is film.refusal(c.Veto(1, talk, 1)) is Reason.NOT_STORY


def test_r30_one_veto_strikes_a_post_and_play_goes_on():
    film, post = with_a_post()
    before = film.waits
    assert film.play(c.Veto(3, post, 4)).waits == before
    assert film.last(e.PostStruck).strike is e.Strike.VETO
    assert film.refusal(c.Veto(1, post, 4)) is Reason.ALREADY_STRUCK
    assert not film.play(c.Rewrite(2, post.post)).state.struck


def test_r30_a_veto_names_a_captioned_space_above_the_zombies_when_the_post_was_written():
    film, post = with_a_post(zombies=2)
    assert film.finish_scene().pass_turns(2).state.zombies == 3
    allowed = [space for space in range(-1, 11) if not film.refusal(c.Veto(1, post, space))]
    assert allowed == [3, 4, 5, 6, 7, 8]


def test_r31_a_post_cites_a_space_up_to_the_zombies_own():
    film = Film().place(5, 5, 5, zombies=2)
    assert film.refusal(c.Frame(1, cites=3)) is Reason.CITES_TOO_HIGH
    film.frame()
    assert [n for n in range(-1, 10) if not film.refusal(c.Tell(2, cites=n))] == [0, 1, 2]


@pytest.mark.parametrize(
    ("theirs", "ours", "who_may"),
    [
        (None, 0, [1, 3]),
        (1, 2, [1, 3]),
        (None, None, [1]),
        (2, 2, [1]),
        (2, 1, []),
        (0, None, []),
    ],
)
def test_r31_the_higher_space_overrules_and_the_active_player_wins_a_draw(theirs, ours, who_may):
    film, post = with_a_post(zombies=2, cites=theirs)
    assert [seat for seat in (1, 3) if not film.refusal(c.Tell(seat, ours, post))] == who_may


def test_r31_an_overruled_post_is_marked_and_not_struck():
    film, post = with_a_post()
    film.play(c.Tell(1, overrules=post))
    assert (film.last(e.Posted).overrules, film.state.struck) == (post.post, ())


def test_r31_only_a_post_of_this_scene_can_be_overruled():
    film, post = with_a_post()
    assert film.finish_scene().frame().refusal(c.Tell(2, 0, post)) is Reason.NOT_THIS_SCENE


def test_xcard_strikes_any_post_however_old_and_play_waits_for_the_rewrite():
    film, post = with_a_post()
    film.finish_scene().frame().finish_scene()
    assert film.play(c.XCard(post)).waits == {"rewrite": [2]}
    assert film.play(c.Rewrite(2, post.post)).waits == {"frame": [3]}


def test_xcard_names_no_player_and_changes_nobodys_presence():
    film, post = with_a_post()
    seats = film.play(c.GoAway(3)).state.seats
    before = len(film.events)
    film.play(c.XCard(post))
    assert film.events[before:] == [e.PostStruck(post.post, 2, e.Strike.XCARD, True)]
    assert film.state.seats == seats


def test_xcard_on_a_character_holds_up_the_first_turn():
    film = Film(cast=[1, 2])
    assert film.play(c.XCard(film.last_post), c.Cast(3)).waits == {"rewrite": [2]}


def test_xcard_rewrite_follows_its_author_to_their_new_seat_number():
    film = Film(4, cast=[1, 3, 4])
    assert film.play(c.XCard(film.last_post), c.Begin(1)).waits == {"rewrite": [3]}


def test_xcard_rewrite_is_withdrawn_when_its_author_quits_while_casting():
    film = Film(cast=[1, 2])
    assert film.play(c.XCard(film.last_post), c.Quit(2)).waits == {"cast": [3]}


def test_xcard_on_a_quitters_post_holds_nobody_up_and_the_post_stays_struck():
    film, post = with_a_post()
    film.play(c.Quit(2), c.XCard(post))
    assert not film.owing("rewrite")
    moves = c.Object(1, post), c.Veto(1, post, 3), c.Tell(1, overrules=post)
    assert {film.refusal(move) for move in moves} == {Reason.ALREADY_STRUCK}


def test_xcard_in_a_finished_film_does_not_reopen_it():
    film = Film().place(1, DEAD, DEAD).pass_turns(3).play(*map(c.Narrate, (1, 1, 1, 2, 3)))
    film.play(c.XCard(film.last_post))
    assert (film.state.status, film.waits) == (Status.FINISHED, {})
    assert film.last(e.PostStruck).strike is e.Strike.XCARD


def test_xcard_needs_a_real_post():
    film, post = with_a_post()
    assert film.refusal(c.XCard(replace(post, post=99))) is Reason.OUT_OF_REACH
    assert film.refusal(c.XCard(replace(post, seat=4))) is Reason.NO_SUCH_SEAT


def test_t2_only_its_author_turns_a_post_into_table_talk():
    film, post = with_a_post()
    assert film.refusal(c.TakeBack(1, post)) is Reason.NOT_YOUR_POST
    assert not film.play(c.TakeBack(2, post)).state.gaps


def test_t2_a_framing_taken_back_leaves_a_gap_and_the_scene_goes_on():
    film = Film().frame()
    framing = film.last_post
    film.play(c.TakeBack(1, framing))
    assert (film.last_post.kind, film.waits) == (Kind.TALK, {"play": [2, 3], "close": [1]})
    assert film.refusal(c.FillGap(1, framing.post)) is None
