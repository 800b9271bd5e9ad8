import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from tests.rules.film import (
    DEAD,
    ESCAPED,
    Film,
    stay_out,
)


def test_r7_turns_go_clockwise_characterless_players_included():
    film = Film(4, starter=3).place(DEAD, 5, 5, ESCAPED).pass_turns(4)
    assert [turn.seat for turn in film.all(e.TurnBegan)] == [3, 4, 1, 2, 3]


def test_r7_zombies_advance_before_the_marker_holders_turn_but_not_the_first():
    film = Film(starter=2)
    assert [film.pass_turns(1).state.zombies for _ in range(6)] == [0, 0, 1, 1, 1, 2]


def test_r7_opening_advance_moves_the_zombies_before_the_first_turn():
    film = Film(opening_advance=True)
    assert (film.state.zombies, film.waits) == (1, {"frame": [1]})
    assert film.pass_turns(3).state.zombies == 2


def test_r8_only_the_active_player_frames_or_passes():
    film = Film()
    assert film.refusal(c.Frame(2)) is film.refusal(c.PassTurn(2)) is Reason.NOT_YOUR_TURN
    film.frame()
    assert film.refusal(c.Frame(1)) is film.refusal(c.PassTurn(1)) is Reason.SCENE_OPEN


def test_r8_a_framing_holds_everyone_on_the_board_by_default():
    assert Film().place(5, DEAD, 5).frame().state.scene.present == {1, 3}


def test_r8_a_scene_may_have_no_characters():
    film = Film().frame(present=[])
    assert (film.state.scene.present, film.waits) == (set(), {"play": [2, 3], "close": [1]})


def test_r9_free_play_opens_once_all_in_peril_have_consented():
    film = Film().frame(peril=[1, 2, 3])
    assert film.waits == {"consent": [2, 3]}
    assert film.play(c.Consent(2)).refusal(c.Tell(2)) is Reason.CONSENT_OWED
    assert film.play(c.Consent(3)).waits == {"play": [2, 3], "close": [1]}


def test_r9_only_a_character_in_the_framing_can_be_in_peril():
    framing = c.Frame(1, present=frozenset({1}), peril=frozenset({2}))
    assert Film().refusal(framing) is Reason.PERIL_NOT_PRESENT


@pytest.mark.parametrize("peril", [[], [2]])
def test_r9_a_refusal_sends_the_framing_back_named_or_not(peril):
    film = Film().frame(peril=peril)
    framing = film.last_post.post
    film.play(c.Refuse(2))
    assert (film.waits, film.state.turn) == ({"frame": [1]}, 1)
    assert film.last(e.FramingRefused).posts == (framing,)


def test_r9_a_player_who_was_not_framed_cannot_refuse():
    film = Film().frame(present=[1, 2]).play(c.Enter(3))
    assert film.refusal(c.Refuse(3)) is film.refusal(c.Refuse(1)) is Reason.CANNOT_REFUSE


@pytest.mark.parametrize(
    "moves",
    [
        [c.Tell(1)],
        [c.Sacrifice(1, 2, narrated=True)],
        [c.Challenge(1, 2), c.Accept(2)],
        [c.Challenge(1, 2), c.BackDown(2)],
    ],
)
def test_r9_a_story_post_or_an_answered_challenge_ends_the_right_to_refuse(moves):
    assert Film().frame().play(*moves).refusal(c.Refuse(3)) is Reason.CANNOT_REFUSE


def test_r9_an_unanswered_challenge_falls_with_the_refused_framing():
    film = Film().challenge().play(c.Talk(3), c.Refuse(2))
    assert film.waits == {"frame": [1]}
    assert len(film.last(e.FramingRefused).posts) == 2


def test_r9_a_told_sacrifice_does_not_take_away_an_owed_consent():
    film = Film().frame(peril=[2]).play(c.Sacrifice(1, 3, narrated=True), c.Refuse(2))
    assert film.waits == {"frame": [1]}


def test_r9_two_refusals_keep_a_character_out_of_this_turns_framing():
    film = Film().frame().play(c.Refuse(2)).frame().play(c.Refuse(2))
    assert film.refusal(c.Frame(1, frozenset({2}))) is Reason.REFUSED_TWICE
    assert film.frame().state.scene.present == {1, 3}
    assert film.finish_scene().frame().state.scene.present == {1, 2, 3}


def test_r10_anyone_posts_story_once_a_scene_is_framed():
    film = Film().place(5, 5, DEAD)
    assert film.refusal(c.Tell(2)) is Reason.NO_SCENE
    film.frame(present=[]).play(c.Tell(1), c.Tell(2), c.Tell(3), c.Tell(2))
    assert film.waits == {"close": [1]}


def test_r10_a_character_may_enter_until_the_dice_are_rolled():
    film = Film(4).load(6, 1).frame(present=[1, 2])
    film.play(c.Challenge(1, 2), c.Accept(2), c.Enter(3))
    assert film.state.scene.present == {1, 2, 3}
    assert film.play(stay_out(3), stay_out(4)).refusal(c.Enter(4)) is Reason.CONFLICT_DECIDED


def test_r11_only_the_active_player_closes_and_only_without_a_conflict():
    assert Film().frame().refusal(c.Close(2)) is Reason.NOT_YOUR_TURN
    assert Film().challenge().refusal(c.Close(1)) is Reason.CONFLICT_OPEN


def test_r11_a_close_waits_until_the_others_posted_are_done_or_ran_out():
    film = Film(4).frame().play(c.Close(1), c.Tell(2), c.Done(3))
    assert film.waits == {"play": [4]}
    assert film.time_out(4, "play").waits == {"frame": [2]}


def test_r11_a_challenge_cancels_a_pending_close():
    film = Film().frame().play(c.Close(1), c.Done(2), c.Challenge(3, 2), c.BackDown(2))
    assert film.waits == {"close": [1]}


def test_r11_a_post_that_leads_up_to_a_challenge_does_not_close_the_scene():
    film = Film().frame().play(c.Close(1), c.Done(2), c.Tell(3, more=True), c.Challenge(3, 1))
    assert film.owing("answer") == [1]


def test_r12_closing_the_scene_ends_the_turn():
    film = Film().frame().finish_scene()
    assert (film.waits, film.state.turn, film.state.turns_played) == ({"frame": [2]}, 2, 1)
