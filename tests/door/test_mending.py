"""Undoing a message, and changing a post or a character."""

import json

import pytest

from games.archive.exports import export
from games.rules.evolve import fold
from tests.table import PROSE
from tests.views.visitor import visit


def standing(table):
    return [post["text"] for post in table.export["posts"][3:] if post["status"] == "standing"]


def test_undo_takes_a_post_out_and_gives_its_words_back(scene):
    scene.reply(2, "/story Bob drops the shotgun.")
    assert "Bob drops the shotgun." in scene.reply(2, "/undo")
    assert (standing(scene), (2, "play") in scene.waits) == ([PROSE], True)
    assert b"shotgun" not in export(scene.pk, "json") + export(scene.pk, "md")
    scene.reply(2, "/post")
    assert standing(scene) == [PROSE, "Bob drops the shotgun."]


def test_undoing_a_framing_asks_for_it_again(scene):
    scene.now(1, "/undo")
    assert (standing(scene), scene.waits) == ([], {(1, "frame")})
    scene.reply(1, "/post")
    assert export(scene.pk, "md").decode().count("The Diner") == 1


@pytest.mark.parametrize("move", ["/accept", "/backdown"])
def test_an_answer_can_be_undone(scene, move):
    scene.challenge().reply(2, move)
    scene.now(2, "/undo")
    assert scene.waits == {(2, "answer"), (3, "side")}


def test_a_pass_can_be_undone_past_table_talk(table):
    table.reply(1, "/pass")
    table.reply(3, "/ooc Shame!")
    table.now(1, "/undo")
    assert (table.waits, standing(table)) == ({(1, "frame")}, ["Shame!"])
    assert fold(row.load() for row in table.game.events.order_by("number")) == table.state


def test_nothing_is_undone_once_another_has_built_on_it(scene):
    scene.reply(2, "/story Bob opens the door.")
    scene.reply(3, "/story Zoë walks through it.")
    assert "Others have built on" in scene.now(2, "/undo")
    assert len(standing(scene)) == 3


def test_dice_are_never_undone(scene):
    scene.challenge().reply(3, "/pass")
    scene.reply(2, "/accept")
    assert "can't be undone" in scene.now(2, "/undo")
    assert scene.state.rolls == 1


def test_an_acceptance_that_showed_a_sealed_side_stands(invite):
    table = invite(players=4).cast().frame().challenge()
    table.reply(3, "/support Ruth")
    table.reply(2, "/accept")
    assert "can't be undone" in table.now(2, "/undo")


def test_words_leave_the_story_where_their_move_has_to_stand(scene):
    scene.reply(2, "/sacrifice 1 for Ruth\nBob holds the door.")
    scene.now(2, "/undo")
    assert (scene.posts[-1], scene.state.seat(1).space) == ((2, "ooc", "Bob holds the door."), 6)


def test_undo_works_once(scene):
    scene.reply(2, "/story One.")
    scene.now(2, "/undo")
    assert "nothing of yours to undo" in scene.reply(2, "/undo")


def test_an_undo_exports_nobodys_orders(scene):
    scene.reply(3, "/order backdown")
    scene.reply(2, "/story One.")
    scene.now(2, "/undo")
    assert "orders" not in json.dumps(scene.export["events"])


def test_undoing_a_second_character_brings_back_the_first(invite):
    table = invite().cast(1)
    table.reply(1, "/character Kit\nA courier.")
    table.now(1, "/undo")
    assert (table.seat(1).character, table.seat(1).sheet.status) == ("Ruth Okafor", "standing")


@pytest.mark.parametrize(
    "typed", ["/edit 5\nBob ducks.", "/bearbeiten #5 Bob ducks.", "Bob ducks.\n/edit 5"]
)
def test_edit_replaces_the_words_of_my_post(scene, typed):
    scene.reply(2, "/story Bob dcuks.")
    scene.now(2, typed)
    assert scene.posts[1:] == [(2, "story", "Bob ducks.")]
    assert scene.game.posts.get(number=5).revisions.get().text == "Bob dcuks."


def test_a_character_can_be_renamed_and_described_anew_in_mid_film(scene):
    scene.reply(2, "/character Bob O’Brien")
    scene.reply(2, "/character\nA trucker from Cork.")
    assert (scene.seat(2).character, scene.seat(2).sheet.text) == (
        "Bob O’Brien",
        "A trucker from Cork.",
    )
    scene.reply(3, "/challenge O'Brien\nThe keys.")
    assert (2, "answer") in scene.waits


def test_a_character_can_be_renamed_on_the_web(scene):
    visit(scene, 2).open("posts/2/edit/").press("Save", title="Robert (Bob) Miller")
    assert scene.seat(2).character == "Robert (Bob) Miller"
