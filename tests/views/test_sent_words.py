"""What the composer promises, as far as it holds without JavaScript."""

import re

from games.models import Draft
from tests.views.visitor import visit


def leading(page):
    return [label for label, button in page.buttons.items() if "primary" in button.get("class", "")]


def test_a_refused_post_that_is_sent_from_the_held_list_leaves_the_box(scene):
    page = visit(scene, 2).open()
    visit(scene, 1).press("Pause")
    refused = page.press("Post to the story", text="I duck.")
    visit(scene, 1).press("Resume")
    assert refused.press("Send it now").typed == ""
    assert "That was sent already." in refused.press("Table talk")
    assert scene.posts[1:] == [(2, "story", "I duck.")]
    assert not Draft.objects.exists()


def test_words_that_are_sent_by_mail_leave_the_box_and_can_be_written_again(scene):
    bob = visit(scene, 2)
    page = bob.open()
    page.post(f"{bob.home}autosave/", text="I duck.")
    scene.reply(2, "/story\nI duck.")
    assert bob.open().typed == ""
    assert page.post(f"{bob.home}autosave/", text="I duck.").response.status_code == 205
    assert "That was sent already." in page.press("Post to the story", text="I duck.")
    bob.open().post(f"{bob.home}autosave/", text="I duck.")
    assert bob.open().press("Post to the story").typed == ""
    assert scene.posts[1:] == [(2, "story", "I duck.")] * 2
    assert not Draft.objects.exists()


def test_a_pause_counts_once_for_a_double_click_and_anew_after_a_resume(scene):
    page = visit(scene, 2).open()
    page.press("Pause")
    assert "That was sent already." in page.press("Pause")
    visit(scene, 1).press("Resume")
    assert "The film is paused." in page.press("Pause")


def test_a_late_narration_leads_with_its_gap(scene):
    ruth = visit(scene.win(), 1)
    page = ruth.open()
    page.post(f"{ruth.home}autosave/", text="I take the keys.")
    scene.wait(25)
    assert leading(ruth.open()) == ["Fill the gap at post 6"]
    page = page.press("Show my moves now", text="I take the keys.")
    assert leading(page) == leading(ruth.open()) == ["Fill the gap at post 6"]


def test_words_for_a_move_that_is_gone_highlight_no_other(scene):
    bob = visit(scene, 2)
    bob.open().post(f"{bob.home}autosave/", text="I duck.")
    scene.wait(49)
    page = bob.open()
    assert ("Frame the scene" in page.buttons, leading(page)) == (True, [])
    assert page.text.index("Table talk Among") < page.text.index("Frame the scene")


def test_a_rewrite_leads_with_the_post_that_is_asked_for(scene):
    scene.reply(2, "/story\nOne.")
    scene.reply(2, "/story\nTwo.")
    scene.reply(1, "/xcard 6")
    assert leading(visit(scene, 2).open()) == ["Rewrite post 6"]


def test_undo_is_offered_under_my_post_until_someone_builds_on_it(table):
    ruth = visit(table, 1)
    page = ruth.press("Frame the scene", text="Dusk.", title="The Diner")
    assert page.buttons["Undo"]["value"]
    undone = page.press("Undo")
    assert (undone.typed, undone.fields["title"]) == ("Dusk.", ["The Diner"])
    assert ("Undo" in undone.buttons, "In the scene:" in undone) == (False, False)

    passed = undone.press("Pass the turn")
    assert "since you wrote this" not in passed
    undone = passed.press("Undo my last move")
    assert "passes the turn" not in undone
    assert undone.press("Frame the scene").text.count("In the scene:") == 1
    assert table.game.posts.get(kind="frame", status="standing").title == "The Diner"
    assert "another move since" in page.press("Undo")
    visit(table, 2).press("Table talk", text="Nice.")
    assert "Undo" in ruth.open().buttons
    visit(table, 2).press("Post to the story", text="I duck.")
    assert "Undo" not in ruth.open().buttons


def test_table_talk_that_was_undone_is_sent_again_as_table_talk(scene):
    page = visit(scene, 2).press("Table talk", text="Oops.").press("Undo", text="Other words")
    assert page.press("Send it now").typed == "Other words"
    assert scene.posts[-1] == (2, "ooc", "Oops.")


def test_a_held_message_can_be_table_talk_unless_it_is_private(scene):
    scene.reply(2, "/challenge Nobody\nSorry, late.")
    visit(scene, 2).press("It was table talk")
    assert (scene.posts[-1], Draft.objects.exists()) == ((2, "ooc", "Sorry, late."), False)
    visit(scene, 2).press("Send as typed", text="/avoid spiders\n/veto 99 1")
    page = visit(scene, 2).open()
    assert ("Send it now" in page.buttons, "It was table talk" in page.buttons) == (True, False)


def test_a_held_framing_shows_its_title(table):
    visit(table, 1).press("Frame the scene", text="Dusk.", title="The Diner", peril=2)
    visit(table, 2).press("Refuse the framing")
    assert "Only you can see it. The Diner Dusk." in visit(table, 1).open()


def test_the_preview_sets_table_talk_apart(scene):
    for text in ("I duck.\n\n((Back in *five*.))", "I duck.\n/ooc Back in *five*."):
        story, talk = re.split('class="post ooc"', visit(scene, 2).press("Preview", text=text).html)
        assert story.endswith("<p>I duck.</p><div ")
        assert "Table talk" in talk.partition("Back in <em>five</em>.")[0][:80]
