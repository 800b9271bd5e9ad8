import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import Kind, Status
from tests.rules.film import (
    DEAD,
    ESCAPED,
    SHORT,
    STANDARD,
    Film,
)


def at_the_finale():
    return Film().place(DEAD, 1, DEAD).pass_turns(3).play(c.Narrate(2))


def test_r28_the_last_living_characters_player_tells_the_final_scene():
    film = Film().place(ESCAPED, 1, DEAD).pass_turns(3).play(c.Narrate(2))
    assert film.waits == {"finale": [2]}
    assert film.refusal(c.Frame(1)) is Reason.BOARD_EMPTY


@pytest.mark.parametrize("exits", [(2, 3), (3, 2)])
def test_r28_of_the_last_group_an_escaped_one_tells_it(exits):
    film = Film().place(DEAD, 1, 8).play(c.Sacrifice(2, 3), c.DeclineRescue(3, 2))
    assert film.play(*map(c.Narrate, exits)).waits == {"finale": [3]}


@pytest.mark.parametrize(("active", "narrator"), [(1, 1), (2, 3), (3, 3), (4, 1)])
def test_r28_among_equals_the_first_clockwise_from_the_active_player_tells_it(active, narrator):
    film = Film(4, starter=active).place(1, DEAD, 1, DEAD).pass_turns(4)
    assert film.play(c.Narrate(1), c.Narrate(3)).waits == {"finale": [narrator]}


def test_r28_everyone_may_add_to_the_credits_and_then_the_film_is_finished():
    film = at_the_finale().play(c.Narrate(2))
    assert film.waits == {"credits": [1, 2, 3]}
    film.play(c.Narrate(3), c.AddNothing(1)).time_out(2, "credits")
    assert (film.state.status, film.waits, film.misses) == (Status.FINISHED, {}, [0, 0, 0])
    assert film.refusal(c.Frame(1)) is Reason.FINISHED
    assert film.refusal(c.Talk(1)) is None


def test_r28_zombies_do_not_advance_on_an_empty_board():
    film = Film().place(DEAD, 1, 8).frame()
    framing = film.last_post
    film.finish_scene().pass_turns(1).time_out(3, "frame", quiet=True)
    # The rewrite holds back the advance that the pause put off.
    film.play(c.XCard(framing), c.Resume(1), c.Sacrifice(2, 3), c.Rewrite(1, framing.post))
    film.play(c.DeclineRescue(3, 2), c.Narrate(2), c.Narrate(3))
    assert (film.waits, film.state.zombies) == ({"finale": [3]}, 0)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize(
    ("setup", "rounds"), [({}, 5), ({"board": SHORT}, 3), ({"opening_advance": True}, 4)]
)
def test_r28_no_conflicts_exactly_5n_turns_all_die_and_fewer_with_options(players, setup, rounds):
    film = Film(players, **setup)
    while film.owing("frame"):
        film.frame().finish_scene()
    film.play(*map(c.Narrate, film.owing("exit")))
    assert film.state.turns_played == len(film.all(e.SceneFramed)) == rounds * players
    assert (film.pawns, film.waits) == ([DEAD] * players, {"finale": [1]})


@pytest.mark.parametrize(("board", "turns"), [(STANDARD, 24), (SHORT, 15)])
def test_r28_the_longest_film_takes_escape_minus_one_rounds(board, turns):
    film = Film(board=board).place(board.escape - 1, DEAD, DEAD)
    assert film.pass_turns(turns).waits == {"exit": [1]}


def test_t2_a_silent_finale_leaves_a_gap_and_the_credits_roll():
    film = at_the_finale().time_out(2, "finale")
    assert (film.last(e.GapLeft).kind, film.misses) == (Kind.FINALE, [0, 1, 0])
    assert film.waits == {"credits": [1, 2, 3]}


def test_t5_a_film_with_an_empty_board_runs_out_instead_of_pausing():
    film = at_the_finale().play(c.GoAway(1), c.GoAway(3), c.GoAway(2))
    assert film.state.status is Status.FINISHED
