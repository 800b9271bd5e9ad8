from games.actions.moderation import hide_post, restore_post
from games.archive.exports import FORMATS, export
from games.models import Post, Revision
from tests.mails import reply_to
from tests.table import PROSE, deliver, sweep
from tests.views.visitor import visit

VILE = "Something vile"


def post(table, number):
    return table.game.posts.get(number=number)


def test_a_hidden_post_is_gone_from_pages_history_and_exports_until_it_is_brought_back(
    scene, moderator
):
    ruth = visit(scene, 1)
    ruth.open("posts/4/edit/").press("Save", text=VILE)
    assert VILE in ruth.open()
    before = list(Post.objects.values()), list(Revision.objects.values())
    state, edits = scene.state, scene.game.edits

    assert "Hidden: 1." in moderator.do("posts", "hide", post(scene, 4))
    shown = [ruth.open(path).html for path in ("", "story/", "posts/4/", "/accounts/data/")]
    shown += [str(export(scene.pk, name)) for name in FORMATS]
    assert not [text for text in shown if VILE in text or PROSE in text or "The Diner" in text]
    assert (scene.state, scene.game.edits) == (state, edits + 1)

    moderator.do("posts", "restore", post(scene, 4))
    assert (list(Post.objects.values()), list(Revision.objects.values())) == before
    assert VILE in ruth.open()


def test_play_goes_on_past_a_hidden_post(scene):
    hide_post(post(scene, 4))
    assert scene.win().waits == {(1, "narrate")}


def test_mail_that_has_not_left_is_written_again_without_a_hidden_post(table):
    deliver(reply_to(table.last(1), f"/frame\n{VILE}"))
    sweep(send=False)
    assert VILE in table.read(2)
    hide_post(post(table, 4))
    sweep()
    assert not [mail for seat in (2, 3) for mail in table.outgoing(seat) if VILE in mail.wording()]
    assert table.deadline(2, "play")


def test_a_hidden_character_loses_their_name_and_gets_it_back(scene):
    hide_post(post(scene, 2))
    assert "Bob" not in visit(scene, 1).open()
    restore_post(post(scene, 2))
    assert scene.seat(2).character == "Bob"


def test_a_moderator_cannot_undo_an_x_card_whether_it_came_first_or_second(scene):
    hide_post(post(scene, 4))
    scene.reply(2, "/xcard 4 1")
    assert not hide_post(post(scene, 1))
    assert not restore_post(post(scene, 1))
    assert not restore_post(post(scene, 4))
    assert post(scene, 4).text == ""


def test_a_rewrite_is_not_overwritten_by_bringing_the_old_words_back(scene):
    scene.reply(2, "/object 4")
    scene.reply(3, "/object 4")
    hide_post(post(scene, 4))
    scene.now(1, "/rewrite 4\nA calmer dusk.")
    assert not restore_post(post(scene, 4))
    assert (post(scene, 4).status, post(scene, 4).text) == ("standing", "A calmer dusk.")
    assert PROSE not in visit(scene, 2).open("posts/4/")


def test_a_post_that_is_struck_while_hidden_comes_back_struck(invite):
    table = invite(4).cast().frame()
    table.reply(2, "/object 5")
    table.reply(3, "/object 5")
    hide_post(post(table, 5))
    table.reply(4, "/away")
    assert post(table, 5).status == "hidden"
    restore_post(post(table, 5))
    assert post(table, 5).status == "struck"


def test_a_framing_that_is_refused_while_hidden_comes_back_withdrawn(table):
    table.frame(extra="/peril Bob")
    hide_post(post(table, 4))
    table.reply(2, "/refuse")
    restore_post(post(table, 4))
    assert post(table, 4).status == "withdrawn"


def test_a_character_that_is_cast_anew_while_hidden_keeps_the_new_name(invite):
    table = invite().cast(1)
    hide_post(post(table, 1))
    table.now(1, "/character Nora\nA nurse.")
    restore_post(post(table, 1))
    assert (post(table, 1).status, table.seat(1).character) == ("withdrawn", "Nora")
