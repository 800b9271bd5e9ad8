import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import Kind
from games.rules.waits import waits
from tests.rules.film import (
    DEAD,
    ESCAPED,
    Film,
    ally,
    stay_out,
)


def rescues(film):
    """Pairs of helper and doomed."""
    return {(wait.seat, wait.about) for wait in waits(film.state) if wait.kind == "rescue"}


def test_r23_a_sacrifice_gives_another_pawn_as_many_steps_as_it_costs():
    assert Film().play(c.Sacrifice(2, 3, steps=3)).pawns == [5, 2, 8]


def test_r23_a_sacrifice_goes_at_most_onto_the_zombies_and_onto_escape():
    film = Film().place(4, 5, 8, zombies=2)
    assert film.refusal(c.Sacrifice(1, 2, 2)) is film.refusal(c.Sacrifice(1, 3, 1)) is None
    assert film.refusal(c.Sacrifice(1, 2, 3)) is Reason.CANNOT_GIVE
    assert film.refusal(c.Sacrifice(1, 3, 2)) is Reason.CANNOT_TAKE


@pytest.mark.parametrize("steps", [0, -1])
def test_r23_a_sacrifice_is_at_least_one_step(steps):
    assert Film().refusal(c.Sacrifice(1, 2, steps)) is Reason.CANNOT_GIVE


def test_r23_a_sacrifice_is_between_two_pawns_on_the_board():
    film = Film().place(5, 5, DEAD)
    assert film.refusal(c.Sacrifice(1, 3)) is film.refusal(c.Sacrifice(3, 1)) is Reason.NO_CHARACTER
    assert film.refusal(c.Sacrifice(1, 1)) is Reason.YOURSELF


@pytest.mark.parametrize(
    "moment",
    [
        lambda film: film,
        lambda film: film.frame(present=[]),
        lambda film: film.frame(peril=[2]),
        lambda film: film.challenge(),
        lambda film: film.fight(6, 1),
        lambda film: film.frame().play(c.XCard(film.last_post)),
    ],
    ids=["between scenes", "free play", "consent", "challenge", "narration", "rewrite"],
)
def test_r23_play_resumes_with_the_same_waits_after_a_sacrifice(moment):
    film = moment(Film())
    before = waits(film.state)
    film.play(c.Sacrifice(3, 2, narrated=True))
    assert (waits(film.state), film.last_post.kind) == (before, Kind.SACRIFICE)


def test_r24_a_sacrifice_saves_the_doomed_until_the_exit_is_told():
    film = Film().place(1, 5, 5).pass_turns(3).play(c.DeclineRescue(2, 1), c.DeclineRescue(3, 1))
    assert (film.pawns, film.waits) == ([1, 5, 5], {"exit": [1]})
    film.play(c.Sacrifice(2, 1))
    assert (film.pawns, film.waits) == ([2, 4, 5], {"frame": [1]})


def test_r24_an_escaping_players_sacrifice_gives_up_the_escape():
    film = Film().play(c.Sacrifice(1, 2, 4), c.Sacrifice(2, 1))
    assert (film.pawns, film.waits) == ([2, 8, 5], {"frame": [1]})


def test_r24_the_brink_suspends_all_other_moves_and_waits():
    film = Film().challenge().play(c.Sacrifice(1, 3, 4))
    assert film.waits == {"exit": [3]}
    moves = c.Tell(1), c.Accept(2), c.BackDown(2), stay_out(3), c.Refuse(2), c.PassTurn(1)
    assert {film.refusal(move) for move in moves} == {Reason.ON_THE_BRINK}
    assert film.play(c.Sacrifice(3, 1)).waits == {"answer": [2], "side": [3]}


def test_r25_everyone_who_can_give_is_asked_about_each_doomed_pawn():
    film = Film(5).place(1, 1, 2, 5, DEAD).pass_turns(5)
    assert rescues(film) == {(3, 1), (3, 2), (4, 1), (4, 2)}


def test_r25_a_rescue_lapses_when_the_pawn_is_safe():
    film = Film(4).place(1, 1, 5, 5).pass_turns(4).play(c.Sacrifice(3, 1))
    assert rescues(film) == {(3, 2), (4, 2)}


def test_r25_a_helper_who_gave_their_last_step_is_doomed_and_asked_no_more():
    film = Film(4).place(1, 1, 2, 5).pass_turns(4).play(c.Sacrifice(3, 1))
    assert rescues(film) == {(4, 2), (1, 3), (4, 3)}


def test_r25_a_pawn_doomed_again_is_asked_about_again():
    film = Film().place(1, 5, 5).pass_turns(3).play(c.DeclineRescue(2, 1), c.Sacrifice(3, 1))
    assert rescues(film.pass_turns(3)) == {(2, 1), (3, 1)}


def test_r25_a_deaths_exit_is_owed_once_every_helper_declined():
    film = Film().place(1, 5, 5).pass_turns(3).play(c.DeclineRescue(2, 1))
    assert film.refusal(c.Narrate(1)) is Reason.EXIT_NOT_YET
    assert film.play(c.DeclineRescue(3, 1)).waits == {"exit": [1]}


def test_r25_an_escaping_player_answers_their_own_rescues_first():
    film = Film().place(8, 1, 5).fight(6, 1).play(c.Narrate(1))
    assert film.waits == {"rescue": [1, 3]}
    assert film.play(c.DeclineRescue(1, 2)).waits == {"rescue": [3], "exit": [1]}


def test_r25_exits_wait_for_the_narration_which_waits_for_nothing():
    film = Film().place(5, 1, 5).fight(6, 1)
    assert film.waits == {"narrate": [1], "rescue": [1, 3]}
    assert film.play(c.DeclineRescue(1, 2), c.DeclineRescue(3, 2)).waits == {"narrate": [1]}
    assert film.play(c.Narrate(1)).waits == {"exit": [2]}


@pytest.mark.parametrize("exits", [(1, 3), (3, 1)])
def test_r26_exits_come_in_any_order_and_the_last_closes_the_scene(exits):
    film = Film().place(8, 5, 8).fight(6, 1, 1, sides=[ally(3, 1)]).play(c.Narrate(1))
    assert film.play(c.Narrate(exits[0])).waits == {"exit": [exits[1]]}
    assert film.play(c.Narrate(exits[1])).waits == {"frame": [2]}
    assert film.pawns == [ESCAPED, 4, ESCAPED]


def test_r26_an_exit_makes_an_unrolled_conflict_lapse():
    film = Film().challenge().play(c.Accept(2), c.Sacrifice(1, 3, 4), c.Narrate(3))
    assert film.last(e.SceneClosed).conflict_lapsed
    assert (film.state.rolls, film.waits) == (0, {"frame": [2]})


def test_r26_one_exit_closes_the_scene_even_if_the_other_pawn_steps_back():
    film = Film().place(5, 8, 8).frame().play(c.Sacrifice(1, 2), c.Sacrifice(1, 3))
    assert film.play(c.Narrate(2), c.Sacrifice(3, 1)).waits == {"frame": [2]}


def test_r26_after_an_exit_outside_a_scene_the_turn_goes_on_with_no_second_advance():
    film = Film().place(5, 1, 5).pass_turns(3)
    film.play(c.DeclineRescue(1, 2), c.DeclineRescue(3, 2), c.Narrate(2))
    assert (film.pawns, film.state.zombies, film.waits) == ([5, DEAD, 5], 1, {"frame": [1]})


def test_r27_a_lost_conflict_does_not_kill_short_of_the_zombies():
    assert Film().place(5, 2, 5).fight(6, 1).play(c.Narrate(1)).pawns == [6, 1, 5]


def test_r27_a_dead_character_never_returns():
    film = Film().place(5, DEAD, 5)
    assert film.refusal(c.Frame(1, frozenset({2}))) is Reason.NO_CHARACTER
    assert film.frame().refusal(c.Enter(2)) is Reason.NO_CHARACTER
