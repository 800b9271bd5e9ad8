import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import Kind, Side
from tests.rules.film import (
    DEAD,
    ESCAPED,
    Film,
    ally,
    order,
    stay_out,
    support,
)


def hands(film):
    """Who rolled each seat's die."""
    return {die.seat: die.rolled_by for die in film.last(e.Rolled).dice}


def test_r13_both_characters_must_be_in_the_scene():
    film = Film().frame(present=[1, 2])
    assert film.refusal(c.Challenge(1, 3)) is film.refusal(c.Challenge(3, 1)) is Reason.NOT_IN_SCENE
    assert film.refusal(c.Challenge(1, 1)) is Reason.YOURSELF


def test_r13_the_first_challenge_to_arrive_counts():
    film = Film().frame().play(c.Challenge(3, 2))
    assert film.last_post.kind is Kind.CHALLENGE
    assert film.refusal(c.Challenge(1, 2)) is Reason.CONFLICT_OPEN


def test_r14_only_the_challenged_answers_and_only_once():
    film = Film().challenge()
    assert film.refusal(c.Accept(3)) is film.refusal(c.BackDown(1)) is Reason.NOT_CHALLENGED
    assert film.play(c.Accept(2)).refusal(c.BackDown(2)) is Reason.ALREADY_ACCEPTED


def test_r14_backing_down_moves_no_pawn_and_free_play_goes_on():
    film = Film().challenge().play(ally(3, 1), c.BackDown(2), c.Tell(2))
    assert (film.pawns, film.state.rolls, film.state.turn) == ([5, 5, 5], 0, 1)


def test_r14_who_backed_down_is_safe_from_that_challenger_for_the_scene():
    film = Film().challenge().play(c.BackDown(2))
    assert film.refusal(c.Challenge(1, 2)) is Reason.HAS_BACKED_DOWN
    assert not any(film.refusal(c.Challenge(*pair)) for pair in [(2, 1), (3, 2), (1, 3)])
    assert film.finish_scene().challenge().owing("answer") == [2]


def test_r14_backing_down_loses_moves_only_the_principals_and_the_challenger_narrates():
    film = Film(backing_down_loses=True).challenge().play(ally(3, 1), c.BackDown(2))
    assert (film.pawns, film.state.rolls, film.waits) == ([6, 4, 5], 0, {"narrate": [1]})
    assert film.play(c.Narrate(1)).waits == {"frame": [2]}


def test_r14_backing_down_loses_never_moves_the_zombies():
    film = Film(backing_down_loses=True).place(DEAD, 5, 5).challenge().play(c.BackDown(2))
    assert (film.pawns, film.state.zombies) == ([DEAD, 4, 5], 0)


def test_r15_an_ally_must_be_in_the_scene_but_a_supporter_need_not():
    film = Film().frame(present=[1, 2]).play(c.Challenge(1, 2))
    assert film.refusal(ally(3, 1)) is Reason.NOT_IN_SCENE
    assert film.refusal(support(3, 1)) is None


def test_r15_principals_choose_no_side():
    film = Film().challenge()
    assert film.refusal(stay_out(1)) is film.refusal(support(2, 1)) is Reason.PRINCIPAL


def test_r15_an_ally_can_be_supported_but_a_supporter_cannot():
    film = Film(6).load(1, 2, 3, 4, 5, 6).challenge()
    film.play(c.Accept(2), ally(3, 1), support(4, 2), stay_out(5))
    assert film.refusal(support(6, 3)) is None
    assert film.refusal(support(6, 4)) is film.refusal(support(6, 5)) is Reason.DOES_NOT_ROLL


def test_r15_choices_may_change_until_the_roll():
    film = Film(4).fight(6, 1, 1, 1, sides=[ally(3, 1), stay_out(3), ally(3, 2)])
    assert film.pawns == [6, 4, 4, 5]
    assert film.refusal(ally(3, 1)) is Reason.CONFLICT_DECIDED


@pytest.mark.parametrize("change", [stay_out(3), ally(3, 2), support(3, 2), support(3, 1)])
def test_r15_a_leaving_allys_supporters_stay_behind_the_old_principal(change):
    film = Film(5).fight(1, 1, 1, 6, 1, sides=[ally(3, 1), support(4, 3), change])
    assert (hands(film)[4], film.waits) == (1, {"narrate": [1]})


def test_r15_an_ally_who_repeats_their_choice_keeps_their_supporters():
    film = Film(5).fight(1, 1, 1, 6, 1, sides=[ally(3, 1), support(4, 3), ally(3, 1)])
    assert hands(film)[4] == 3


def test_r16_the_answer_and_the_sides_are_asked_together():
    assert Film(4).challenge().waits == {"answer": [2], "side": [3, 4]}


def test_r16_sides_stay_sealed_until_the_challenge_is_accepted():
    film = Film(5).challenge().play(ally(3, 1), c.Accept(2), stay_out(4))
    assert [event.sealed for event in film.all(e.SideChosen)] == [True, False]
    assert [choice.seat for choice in film.last(e.Accepted).revealed] == [3]


def test_r16_a_refusal_does_not_give_a_sealed_ally_away():
    film = Film(5).challenge().play(ally(3, 1), stay_out(4))
    assert {film.refusal(side(5, n)) for side in (ally, support) for n in (3, 4)} == {Reason.SEALED}


def test_r16_dice_roll_once_the_challenge_is_accepted_and_all_have_chosen():
    film = Film().load(6, 1).challenge().play(stay_out(3))
    assert film.state.rolls == 0
    assert film.play(c.Accept(2)).state.rolls == 1


def test_r17_principals_and_allies_roll_their_own_and_their_supporters_dice():
    film = Film(6).fight(6, 1, 1, 1, 1, 1, sides=[ally(3, 1), support(4, 3), support(5, 2)])
    assert hands(film) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 2}


def test_r17_the_highest_single_die_wins_whatever_the_sums():
    film = Film(4).fight(5, 6, 5, 5, sides=[ally(3, 1), support(4, 1)])
    assert (film.last(e.Rolled).winner, film.waits) == (Side.CHALLENGED, {"narrate": [2]})


def test_r17_who_rolled_a_supporters_winning_die_narrates():
    film = Film(4).fight(1, 2, 1, 6, sides=[ally(3, 1), support(4, 3)])
    assert film.waits == {"narrate": [3]}
    assert film.refusal(c.Narrate(4)) is Reason.NOTHING_TO_NARRATE


def test_r17_winners_with_the_same_highest_die_narrate_together():
    film = Film().fight(6, 2, 6, sides=[ally(3, 1)])
    assert film.waits == {"narrate": [1, 3]}
    assert film.play(c.Narrate(3)).waits == {"narrate": [1]}


def test_r17_a_co_narrator_may_pass_once_the_other_wrote():
    film = Film().fight(6, 2, 6, sides=[ally(3, 1)])
    assert film.refusal(c.AddNothing(1)) is Reason.NOT_OWED
    assert film.play(c.Narrate(3), c.AddNothing(1)).waits == {"frame": [2]}


def test_r18_winners_step_forward_and_losers_back_in_the_instant_of_the_roll():
    film = Film(6).fight(6, 1, 1, 1, 1, 1, sides=[ally(3, 1), ally(4, 2), support(5, 1)])
    assert (film.pawns, film.waits) == ([6, 4, 6, 4, 5, 5], {"narrate": [1]})


def test_r19_tie_advances_the_zombies_and_moves_the_marker():
    film = Film().pass_turns(2).fight(4, 4)
    assert (film.pawns, film.state.zombies, film.state.marker) == ([5, 5, 5], 1, 3)
    assert film.waits == {"narrate": [3]}


def test_r19_after_a_tie_the_next_advance_is_a_full_round_away():
    film = Film().pass_turns(2).fight(4, 4).play(c.Narrate(3))
    assert film.pass_turns(1).state.zombies == 1
    assert film.pass_turns(1).state.zombies == 2


def test_r20_free_play_ends_with_the_roll():
    film = Film().fight(6, 1)
    moves = c.Tell(3), c.Challenge(3, 1), c.Close(1), c.Done(3)
    assert {film.refusal(move) for move in moves} == {Reason.CONFLICT_DECIDED}
    assert film.refusal(c.Sacrifice(3, 2, narrated=True)) is film.refusal(c.Talk(3)) is None


def test_r20_the_narration_closes_the_scene():
    assert Film().fight(1, 6).play(c.Narrate(2)).waits == {"frame": [2]}


def test_r20_the_scene_stays_open_while_someone_is_on_the_brink():
    film = Film().place(5, 1, 5).fight(6, 1).play(c.Narrate(1))
    assert film.state.turn == 1
    assert film.play(c.Sacrifice(3, 2)).waits == {"frame": [2]}


@pytest.mark.parametrize("fate", [DEAD, ESCAPED])
def test_r21_a_characterless_player_allies_and_narrates_but_moves_no_pawn(fate):
    film = Film().place(5, 5, fate).fight(1, 2, 6, sides=[ally(3, 1)])
    assert (film.pawns, film.waits) == ([6, 4, fate], {"narrate": [3]})
    assert [step.seat for step in film.last(e.Rolled).steps] == [1, 2]


def test_r21_a_characterless_player_neither_challenges_nor_is_challenged():
    film = Film().place(5, 5, DEAD).frame()
    assert film.refusal(c.Challenge(3, 1)) is film.refusal(c.Challenge(1, 3)) is Reason.NO_CHARACTER


def test_r22_zombies_fight_only_while_a_characterless_player_is_active():
    film = Film().place(5, 5, DEAD).frame()
    assert film.refusal(c.Challenge(2, None)) is Reason.ZOMBIES_UNPLAYED


def test_r22_the_zombies_always_accept_and_the_active_player_rolls_for_them():
    film = Film().place(DEAD, 5, 5).play(order(1, accepts=False)).load(2, 6, 1).frame()
    assert film.play(c.Challenge(2, None)).waits == {"side": [3]}
    film.play(ally(3, 1))
    assert (hands(film), film.pawns, film.state.zombies) == ({1: 1, 2: 2, 3: 3}, [DEAD, 6, 4], 0)


def test_r22_winning_zombies_push_the_character_back_and_stay_where_they_are():
    film = Film().place(ESCAPED, 5, 5).fight(6, 1)
    assert (film.pawns, film.state.zombies, film.waits) == ([ESCAPED, 4, 5], 0, {"narrate": [1]})


def test_r22_the_zombie_pawn_moves_on_a_tie():
    film = Film().place(DEAD, 5, 5).fight(3, 3)
    assert (film.pawns, film.state.zombies) == ([DEAD, 5, 5], 1)
