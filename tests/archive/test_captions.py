"""What the book says of the dice and the board."""

import pytest

from games.archive.story import story_of
from tests.sequels.conftest import play_out, type_in
from tests.table import PROSE


def captions(table):
    chapters = story_of(table.game).chapters
    return [each.caption for chapter in chapters for each in chapter.passages if each.caption]


def test_a_tie_names_its_allies_and_no_supporter(invite):
    table = invite(4).cast().frame().load_dice(6, 6, 1, 1)
    for seat, text in enumerate(["/challenge 2\nThe keys?", "/accept", "/ally 1", "/support 2"], 1):
        type_in(table, seat, text)
    assert captions(table) == [
        "Ruth Okafor against Bob: a tie. The zombies break in, and nothing is settled. "
        "On the same side as Ruth Okafor: Zoë."
    ]


@pytest.mark.slow
def test_the_zombies_reach_a_character_before_the_rescue_or_the_death(invite):
    table = invite(board="short").cast()
    while not table.state.doomed:
        seat, kind = min(table.waits)
        if kind == "frame":
            type_in(table, seat, f"/frame The Diner\n{PROSE}")
            type_in(table.load_dice(6, 1), 1, "/challenge 2\nThe keys?")
            type_in(table, 2, "/accept")
        else:
            type_in(table, seat, f"/narrate\n{PROSE}" if kind == "narrate" else "/pass")
    type_in(table, 3, "/sacrifice 1 for 2")
    assert captions(table)[-2:] == [
        "The zombies have reached Bob.",
        "Zoë makes a sacrifice for Bob.",
    ]


def test_those_who_are_reached_together_share_a_caption(invite):
    told = captions(play_out(invite(board="short").cast()))
    reached = told.index("The zombies have reached Ruth Okafor, Bob and Zoë.")
    assert told[reached + 1 :] == ["Ruth Okafor dies.", "Bob dies.", "Zoë dies."]
