"""The random films also store every kind of event, and states from every stage of play."""

from games.rules import events as e
from games.rules.state import State
from games.rules.storage import EVENTS, dump, load
from tests.rules.film import Film, ally, through_json


def test_a_state_survives_json_with_its_enums_and_sets():
    state = Film(4).place(5, 1, 5, 5).fight(6, 1, 1, sides=[ally(3, 1)]).state
    loaded = through_json(state)
    assert loaded == state
    assert loaded.status is state.status
    assert loaded.conflict.choices[0].side is state.conflict.choices[0].side


def test_an_event_is_stored_under_its_name_as_plain_values():
    assert EVENTS["scene_framed"] is e.SceneFramed
    event = e.SceneFramed(1, 4, frozenset({3, 1}), frozenset())
    assert dump(event) == {"seat": 1, "post": 4, "present": [1, 3], "peril": [], "by": "player"}


def test_a_state_stored_before_a_field_existed_gets_its_default():
    assert load(State, {"zombies": 2}) == State(zombies=2)
