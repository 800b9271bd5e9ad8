import pytest

from games.door.names import Name, Names
from games.door.problem import Problem

NAMES = Names(
    [
        Name(1, "red", "Ruth Okafor", "Anna"),
        Name(2, "blue", "The Priest", "Annabel"),
        Name(3, "green", "Zoë", "Jörg"),
        Name(4, "yellow", "Ivan", ""),
        Name(5, "purple", "", ""),
        Name(6, "orange", "Ruth Adler", ""),
    ]
)


@pytest.mark.parametrize(
    ("typed", "seat", "rest"),
    [
        ("ruth okafor", 1, ""),
        ("Okafor.", 1, ""),
        ("ruth o", 1, ""),
        ("@Anna", 1, ""),
        ("**Anna**", 1, ""),
        ("annab", 2, ""),
        ("the priest, for his keys", 2, "for his keys"),
        ("priest", 2, ""),
        ("ZOE", 3, ""),
        ("z", 3, ""),
        ("joerg", 3, ""),
        ("grün", 3, ""),
        ("4", 4, ""),
        ("Ivan I want the keys", 4, "I want the keys"),
        ("Ivan - “Give it here.”", 4, "“Give it here.”"),
        ("purple", 5, ""),
    ],
)
def test_a_player_is_found_by_any_of_their_names(typed, seat, rest):
    assert NAMES.find(typed) == (seat, rest)


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(Problem, match="1 Ruth Okafor, 6 Ruth Adler"):
        NAMES.find("Ruth")


@pytest.mark.parametrize("typed", ["I want the keys", "the keys are mine", "7", "Bob", ""])
def test_prose_is_never_taken_for_a_name(typed):
    with pytest.raises(Problem, match="4 Ivan"):
        NAMES.find(typed)


@pytest.mark.parametrize("seat", range(1, 7))
def test_the_name_that_a_mail_suggests_finds_its_seat(seat):
    assert NAMES.find(NAMES.handle(seat)) == (seat, "")
