import pytest

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import By
from tests.rules.film import (
    Film,
    ally,
    order,
)


def test_orders_resolve_a_conflict_in_the_same_move_as_the_challenge():
    film = Film(4).play(order(2, accepts=True), order(3, passes=True), order(4, supports=2))
    film.load(3, 1, 6, 5).challenge()
    assert (film.pawns, film.waits) == ([4, 6, 5, 5], {"narrate": [2]})
    assert film.last(e.Accepted).by is By.ORDER
    assert {event.choice.by for event in film.all(e.SideChosen)} == {By.ORDER}


def test_order_to_back_down_is_no_miss():
    film = Film().play(order(2, accepts=False)).challenge()
    assert (film.last(e.BackedDown).by, film.misses) == (By.ORDER, [0, 0, 0])


def test_order_to_support_fires_only_for_a_principal():
    film = Film(4).play(order(4, supports=3)).challenge().play(c.Accept(2), ally(3, 1))
    assert film.waits == {"side": [4]}


@pytest.mark.parametrize(("friend", "stance"), [(1, "support"), (4, "pass")])
def test_order_to_support_goes_before_the_order_to_pass(friend, stance):
    film = Film(4).play(order(3, supports=friend, passes=True)).challenge()
    assert film.last(e.SideChosen).choice.stance == stance


def test_order_chosen_side_is_sealed_and_can_be_changed_by_hand():
    film = Film().play(order(3, supports=1)).load(6, 1, 1).challenge()
    assert film.last(e.SideChosen).sealed
    assert film.play(ally(3, 2), c.Accept(2)).pawns == [6, 4, 4]


def test_order_never_to_rescue_still_leaves_the_sacrifice_open():
    film = Film().place(1, 5, 5).play(order(2, never_rescues=True)).pass_turns(3)
    assert film.waits == {"rescue": [3]}
    assert film.refusal(c.Sacrifice(2, 1)) is None


def test_order_to_consent_opens_free_play_at_once():
    assert Film().play(order(2, consents=True)).frame(peril=[2]).owing("play") == [2, 3]


def test_order_goes_before_an_absence_default():
    film = Film().play(order(2, accepts=True), c.GoAway(2)).challenge()
    assert (film.last(e.Accepted).by, film.state.present) == (By.ORDER, {1, 3})


def test_order_answers_a_wait_that_is_already_open():
    assert Film().challenge().play(order(2, accepts=True)).waits == {"side": [3]}


def test_orders_can_be_cleared():
    assert Film().play(order(2, accepts=True), order(2)).challenge().owing("answer") == [2]


def test_order_to_support_names_another_seat():
    assert Film().refusal(order(1, supports=1)) is Reason.YOURSELF
    assert Film().refusal(order(1, supports=4)) is Reason.NO_SUCH_SEAT


def test_order_to_support_follows_the_renumbering_of_seats():
    film = Film(4, cast=[1, 3, 4]).play(order(1, supports=4), order(3, supports=2), c.Begin(1))
    assert [seat.orders.supports for seat in film.state.seats] == [3, None, None]
