"""A player's posts stay theirs to edit, whatever became of the seat."""

import pytest

from tests.table import ADDRESSES, PROSE
from tests.views.visitor import visit


@pytest.fixture
def left(scene):
    scene.reply(2, "Bob bars the door, and rings 555 0100 for help.")
    scene.reply(2, "/quit yes")
    return scene


@pytest.mark.parametrize("heir", [False, True])
def test_someone_who_left_edits_their_own_posts_and_sees_no_others(left, heir):
    if heir:
        left.reply(1, f"/invite {ADDRESSES[3]} for Bob")
    bob, path = visit(left, 2), f"/films/left/{left.seat(2).pk}/posts/"
    assert path in bob.open("/films/").html
    page = bob.open(path)
    assert ("555 0100" in page, PROSE in page) == (True, False)
    assert "not yours" in page.post(path, post=4, revisions=0, text="Mine now.")
    refused = page.post(path, post=5, revisions=7, text="Bob waits.")
    assert ("has changed" in refused, "Bob waits." in refused) == (True, True)
    page.post(path, post=5, revisions=0, text="Bob bars the door.")
    assert [text for _, _, text in left.posts] == [PROSE, "Bob bars the door."]
    left.reply(2, "/edit 5\nBob runs.")
    assert left.posts[-1][2] == "Bob runs."
    assert visit(left, 1).open(path).response.status_code == 404


def test_someone_who_is_invited_back_edits_their_earlier_posts(left):
    left.reply(1, f"/invite {ADDRESSES[1]} for Bob")
    visit(left, 2).open("posts/5/edit/").press("Save", text="Bob waits.")
    assert left.posts[-1][2] == "Bob waits."
    left.reply(2, "/edit 5\nBob runs.")
    assert left.posts[-1][2] == "Bob runs."


def test_each_post_is_edited_on_a_page_where_no_other_words_can_be_lost(scene):
    scene.now(2, "/story\nBob bars the door.")
    scene.now(2, "/ooc Back in a minute.")
    scene.now(2, "/quit yes")
    bob, path = visit(scene, 2), f"/films/left/{scene.seat(2).pk}/posts/"
    listing = bob.open(path)
    assert ("<textarea" in listing.html, 'href="?edit=5"' in listing.html) == (False, True)
    page = bob.open(f"{path}?edit=5")
    assert (page.html.count("<textarea"), page.typed) == (1, "Bob bars the door.")
    refused = page.press("Save", text="Bob waits. ((Sorry!))")
    assert ("Table talk can't" in refused, refused.typed) == (True, "Bob waits. ((Sorry!))")
    assert "Your changes are saved." in refused.press("Save", text="Bob waits.")
    assert scene.game.posts.get(number=5).text == "Bob waits."
    assert PROSE not in bob.open(f"{path}?edit=4").html
