import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import By, Owed, Stance
from tests.rules.film import DEAD, Film, ahead, ally, order, stay_out


def lapses(film):
    return [(event.seat, event.why) for event in film.all(e.AheadLapsed)]


def test_t8_a_framing_plays_the_moment_that_its_turn_comes():
    film = Film().frame().play(ahead(2, "frame", present=frozenset({2, 3}), peril=frozenset({3})))
    assert film.state.scene.framing == 4
    film.finish_scene()
    assert (film.state.active, film.waits) == (2, {"consent": [3]})
    assert (film.last(e.SceneFramed).by, film.state.ahead) == (By.AHEAD, ())


def test_t8_a_framing_written_while_casting_follows_its_seat_into_the_film():
    film = Film(4, cast=[1, 3, 4], starter=3).play(ahead(3, "frame", present=frozenset({2, 4})))
    film.play(c.Begin(1))
    assert (film.state.active, film.state.scene.present) == (2, {3})


def test_t8_a_framing_for_the_next_round_is_not_used_when_this_one_is_refused():
    film = Film().frame().play(ahead(1, "frame"), c.Refuse(2))
    assert film.waits == {"frame": [1]}
    assert film.state.given_ahead(1, Owed.FRAME)


def test_t8_after_a_death_the_framer_is_asked():
    film = Film().play(ahead(2, "frame")).place(5, 5, DEAD).pass_turns(1)
    assert (film.waits, lapses(film)) == ({"frame": [2]}, [(2, e.Lapse.CAST_CHANGED)])


def test_t8_a_framing_waits_out_a_pause():
    film = Film().play(c.Pause(2), ahead(1, "frame"))
    assert not film.state.scene
    assert film.play(c.Resume(2)).state.scene


def test_t8_it_plays_for_an_absent_player_and_does_not_bring_them_back():
    film = Film(4).play(c.GoAway(2), ahead(2, "frame")).pass_turns(1)
    assert (film.state.active, film.state.seat(2).away) == (2, True)
    assert film.state.scene


def test_t8_it_wipes_neither_a_miss_nor_the_tally_of_passed_turns():
    film = Film().frame().time_out(3, "play").finish_scene()
    film.play(ahead(3, "frame")).time_out(2, "frame")
    assert (film.state.active, film.state.turns_passed_by_default) == (3, 1)
    assert film.misses == [0, 1, 1]


def test_t8_a_narration_that_plays_into_silence_does_not_let_the_zombies_kill():
    film = Film().place(1, 5, 5).pass_turns(2).frame().load(1, 1, 6)
    film.play(c.Challenge(3, 2), ahead(3, "narrate"), c.Accept(2)).time_out(1, "side", quiet=True)
    assert film.last(e.Narrated).by is By.AHEAD
    assert (film.last(e.Paused).why, film.state.zombies) == (e.Why.SILENCE, 0)


@pytest.mark.parametrize(
    ("faces", "side", "why"),
    [
        ((1, 6, 1), stay_out(3), e.Lapse.NOT_THEIRS),
        ((4, 4, 1), stay_out(3), e.Lapse.NOT_THEIRS),
        ((3, 1, 6), ally(3, 1), e.Lapse.NOT_THEIRS),
        ((6, 1, 6), ally(3, 1), e.Lapse.SHARED),
    ],
)
def test_t8_a_narration_is_only_for_a_win_that_is_ones_own_to_tell(faces, side, why):
    film = Film().load(*faces).challenge().play(ahead(1, "narrate"), c.Accept(2), side)
    assert (lapses(film), film.all(e.PlayedAhead)) == ([(1, why)], [])


def test_t8_a_narration_lapses_with_a_back_down_unless_that_is_a_win():
    moves = ahead(1, "narrate"), c.BackDown(2)
    assert lapses(Film().challenge().play(*moves)) == [(1, e.Lapse.OVER)]
    assert Film(backing_down_loses=True).challenge().play(*moves).all(e.PlayedAhead)


def test_t8_a_narration_lapses_with_a_change_of_side():
    film = Film().challenge().play(ally(3, 1), ahead(3, "narrate"), ally(3, 2))
    assert lapses(film) == [(3, e.Lapse.SIDE_CHANGED)]


def test_t8_answers_and_sides_go_before_orders_and_end_with_the_scene():
    film = Film().play(order(2, accepts=False)).frame().load(6, 1, 1)
    film.play(ahead(2, "answer"), ahead(3, "side", stance=Stance.ALLY, target=2))
    film.play(c.Challenge(1, 2))
    assert (film.pawns, film.last(e.Accepted).by) == ([6, 4, 4], By.AHEAD)
    assert film.play(c.Narrate(1)).state.ahead == ()


def test_t8_what_names_another_rival_does_not_apply():
    film = Film(4).frame()
    film.play(ahead(2, "answer", target=3), ahead(3, "side", stance=Stance.SUPPORT, target=4))
    assert film.play(c.Challenge(1, 2)).waits == {"answer": [2], "side": [3, 4]}


def test_t8_a_character_who_is_not_in_the_scene_only_supports():
    film = Film().frame(present=[1, 2]).play(ahead(3, "side", stance=Stance.ALLY, target=1))
    assert film.play(c.Challenge(1, 2)).state.conflict.choice(3).stance is Stance.SUPPORT


def test_t8_a_newcomer_inherits_nothing():
    film = Film(4).play(c.GoAway(4)).pass_turns(3).pass_turns(1).play(ahead(4, "frame"))
    assert film.play(c.HandOverSeat(4)).state.ahead == ()


def test_t8_an_undo_does_not_bring_back_what_has_lapsed():
    film = Film().challenge().play(ahead(1, "narrate"))
    before, known = film.state, len(film.events)
    film.play(c.BackDown(2))
    film.play(c.Undo(2, before, tuple(film.events[known : known + 1]), tuple(film.events[-1:])))
    assert film.state.conflict
    assert film.state.ahead == ()


def test_t8_each_needs_its_occasion():
    film = Film()
    assert film.refusal(ahead(2, "answer")) is Reason.NO_SCENE
    assert film.frame().refusal(ahead(2, "narrate")) is Reason.NO_CONFLICT
    assert film.refusal(c.WithdrawAhead(2, Owed.FRAME)) is Reason.NOTHING_AHEAD
    assert Film(cast=[1]).refusal(ahead(2, "frame")) is Reason.CAST_FIRST
