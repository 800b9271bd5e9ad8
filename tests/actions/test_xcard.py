import pytest
from django.core import serializers

from games.archive.exports import FORMATS, export
from games.models import Draft, Event, Letter, Notice
from tests.mails import owes, reply_to, text_of
from tests.table import deliver, sweep
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

GORE = "Something unspeakable."


@pytest.fixture
def gory(scene):
    scene.reply(2, GORE)
    return scene


def test_an_xcard_hides_the_post_and_play_waits_for_its_rewrite(gory):
    gory.reply(3, "/xcard 5")
    assert (gory.waits, owes(gory.last(2))) == ({(2, "rewrite")}, {"rewrite"})
    assert not any(GORE.encode() in export(gory.pk, name) for name in FORMATS)
    assert not any(GORE in gory.read(seat) for seat in (1, 2, 3))
    gory.reply(2, "/rewrite 5\nThe camera looks away.")
    assert gory.posts[-1] == (2, "story", "The camera looks away.")
    assert not gory.game.posts.get(number=5).revisions.filter(hidden=False)


def test_unsent_mail_is_written_afresh(scene):
    deliver(reply_to(scene.last(2), f"{GORE}\n/challenge Ruth\nFor the keys."))
    sweep(send=False)
    assert GORE in scene.read(1)
    deliver(reply_to(scene.mails(3)[-2], "/xcard 5"))
    sweep()
    assert not any(GORE in text_of(row.message()) for row in OutgoingMail.objects.all())
    assert "For the keys." in scene.read(1)


def test_no_record_names_who_played_the_card(gory):
    def about_players():
        return serializers.serialize("json", [gory.player(seat) for seat in (1, 2, 3)])

    gory.reply(3, "/away")
    before = about_players(), gory.state.seats, gory.game.last_move_at
    letters = Letter.objects.count()
    gory.wait(1)
    gory.reply(3, "/xcard 5")
    assert (about_players(), gory.state.seats, gory.game.last_move_at) == before
    mail = IncomingMail.objects.latest("pk")
    assert (mail.key, mail.envelope_from, bytes(mail.raw)) == ("", "", b"")
    assert Event.objects.latest("pk").data == {
        "post": 5,
        "author": 2,
        "strike": "xcard",
        "rewrite_owed": True,
    }
    assert not any(letter.receipt for letter in Letter.objects.order_by("pk")[letters:])
    assert not Notice.objects.filter(kind="receipt")
    assert not Draft.objects.all()


def test_words_sent_with_an_xcard_are_held_so_they_give_nobody_away(gory):
    gory.reply(3, "Sorry, too much for me.\n/xcard 5")
    assert len(gory.posts) == 2
    assert gory.seat(3).drafts.get().text == "Sorry, too much for me."


@pytest.mark.parametrize(
    ("typed", "problem"), [("/xcard 99", "no post 99"), ("/xcard", "Which post?")]
)
def test_an_xcard_needs_a_post(gory, typed, problem):
    assert problem in gory.reply(3, typed)


def test_an_unwritten_rewrite_withdraws_the_post(gory):
    gory.reply(3, "/xcard 5")
    gory.wait(24)
    assert gory.waits == {(1, "close"), (3, "play")}
    assert gory.export["posts"][4]["text"] == ""


def test_an_xcard_on_a_character_hides_their_name_too(scene):
    scene.reply(1, "/xcard 2")
    assert b"Bob" not in export(scene.pk, "json")
    scene.reply(2, "/rewrite 2\nSam\nA trucker.")
    assert scene.export["seats"][1]["character"] == "Sam"


@pytest.mark.parametrize("typed", ["/xcard 4, 5", "/xkarte #4 und #5.", "xcard 4\nX-card 5"])
def test_one_message_can_hide_several_posts(gory, typed):
    gory.reply(3, typed)
    assert [post["status"] for post in gory.export["posts"][3:]] == ["hidden", "hidden"]
    assert not Draft.objects.all()


def test_an_xcard_that_names_no_post_is_not_kept(gory):
    gory.reply(3, "/xcard the last post please")
    assert not Draft.objects.all()
