import pytest

from games.models import Revision
from tests.table import PROSE
from tests.views.visitor import visit
from zombiecinema.mailroom.models import IncomingMail


@pytest.fixture
def told(scene):
    """Bob has mailed post 5."""
    scene.reply(2, "A zombie *sprints* by.\n\nSent from my iPhone")
    return scene


def test_an_edit_changes_the_words_and_keeps_the_history(told):
    watching = visit(told, 1).open()
    visit(told, 2).open("posts/5/edit/").press("Save", text="A zombie *limps* by.")
    assert "<em>limps</em>" in watching.poll().html
    assert "A zombie sprints by." in visit(told, 1).open("posts/5/")


def test_saving_an_edit_twice_keeps_one_revision(told):
    form = visit(told, 2).open("posts/5/edit/")
    form.press("Save", text="New.")
    form.press("Save", text="New.")
    assert Revision.objects.count() == 1


def test_only_its_author_edits_a_post(told):
    ruth = visit(told, 1)
    assert ruth.client.post(f"{ruth.home}posts/5/edit/", {"text": "Mine."}).status_code == 404


def test_an_edit_is_checked_and_scrubbed(told):
    form = visit(told, 2).open("posts/5/edit/")
    refused = form.press("Save", text="x" * 20_001)
    assert "A post can have 20000 characters" in refused
    assert len(refused.typed) == 20_001
    form.press("Save", text=f"Write to play+{'a' * 24}@localhost")
    assert told.posts[-1][2] == "Write to play@localhost"


def test_an_xcard_hides_every_wording_and_an_old_form_cannot_bring_one_back(told):
    bob = visit(told, 2)
    bob.open("posts/5/edit/").press("Save", text="It sprints again.")
    old_form = bob.open("posts/5/edit/")
    visit(told, 3).open("posts/5/").press("Yes, hide it for good")
    assert "no longer part of the story" in old_form.press("Save")
    bob.press("Rewrite post 5", text="All is calm.")
    assert "has changed since" in old_form.press("Save").press("Save")
    for path in ("", "posts/5/", "posts/5/edit/", "story/", "download.json", "download.md"):
        assert "sprints" not in bob.open(path).html


def test_a_post_taken_back_leaves_no_history_behind_its_gap(scene):
    ruth = visit(scene, 1)
    ruth.open("posts/4/edit/").press("Save", text="Shorter.")
    ruth.open("posts/4/").press("Take back post 4")
    assert PROSE not in ruth.open("posts/4/")
    ruth.open("posts/4/").press("Fill the gap at post 4").press("Fill the gap at post 4", text="X.")
    assert scene.posts == [(1, "frame", "X."), (1, "ooc", "The Diner\n\nShorter.")]


def test_its_author_alone_sees_the_original_mail_without_its_key(told):
    key = told.game.posts.get(number=5).mail.key
    for path in ("posts/5/", "posts/5/edit/"):
        page = visit(told, 2).open(path)
        assert "Sent from my iPhone" in page
        assert key not in page.html
    assert "Sent from my iPhone" not in visit(told, 1).open("posts/5/")


def test_a_purged_mail_is_not_shown(told):
    IncomingMail.objects.update(raw=b"")
    assert "can no longer be shown" in visit(told, 2).open("posts/5/")


def test_a_mail_that_could_quote_an_xcarded_post_is_not_shown(told):
    assert "The lights go out" in visit(told, 2).open("posts/5/")
    visit(told, 3).open("posts/4/").press("Yes, hide it for good")
    assert "The lights go out" not in visit(told, 2).open("posts/5/")


def test_a_vetoed_post_is_rewritten_from_its_old_words(told):
    visit(told, 3).open("posts/5/").press("Veto post 5: space 7")
    page = visit(told, 2).open("posts/5/").press("Rewrite post 5")
    assert page.typed == "A zombie *sprints* by."
    page.press("Rewrite post 5", text="A siren.")
    assert told.posts[-1] == (2, "story", "A siren.")


def test_a_post_is_struck_when_all_others_object(told):
    for seat in (1, 3):
        visit(told, seat).open("posts/5/").press("Object to post 5")
    assert "Will you rewrite it?" in visit(told, 2).open()


def test_overruling_is_set_up_from_the_post(told):
    page = visit(told, 3).open("posts/5/").press("Overrule post 5")
    assert "overruled by post 6" in page.press("Post to the story", text="It is only a dog.")


def test_an_edit_cannot_put_table_talk_into_the_story(told):
    page = visit(told, 2).open("posts/5/edit/").press("Save", text="It runs.\n\n((brb))")
    assert ("Table talk can't be added" in page, "brb" in page.typed) == (True, True)
    assert "“brb”" in page
