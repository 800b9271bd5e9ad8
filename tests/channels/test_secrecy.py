"""A webhook is in its own row and nowhere else, however it was sent."""

import logging

import pytest
from django.apps import apps
from django.conf import settings

from games.archive.exports import export
from games.models import Chat
from tests.channels.receiver import TOKEN
from tests.mails import reply_to, text_of
from tests.table import deliver, sweep
from tests.views.visitor import visit
from zombiecinema.mailroom.keys import ScrubbingFormatter
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

PIECE = "Zq9Zq9"


def leaks(table):
    rows = {
        model.__name__: str(list(model.objects.values()))
        for model in apps.get_app_config("games").get_models()
        if model is not Chat
    }
    rows["mail"] = " ".join(text_of(row.message()) for row in OutgoingMail.objects.all())
    rows["export"] = str(export(table.pk, "json"))
    rows["pages"] = "".join(visit(table, 1).open(path).html for path in ("", "chat/"))
    return [name for name, text in rows.items() if PIECE in text]


@pytest.mark.parametrize(
    ("seat", "text", "connects"),
    [
        (1, "/chat {url}", True),
        (1, "{url}", True),
        (1, "Here is our channel.\n\n/chat\n<{url}>\n\nThanks!\nAnn", True),
        (1, "/chat {url}\n/accept", False),
        (2, "/chat {url}", False),
        (2, "Try this one: {url}", False),
        (1, "Ruth reads the note aloud. " * 9 + "{url}", False),
        (1, "/caht {url}", False),
        (1, "/chat https://chat.example.com/in/" + TOKEN, False),
        (1, "/ooc\nShall we use {url}?", False),
        (1, "/story\nRuth reads [the note]({url}) aloud.", False),
        (1, "Please connect our Discord: {url}", True),
    ],
)
@pytest.mark.slow
def test_by_mail(scene, receiver, seat, text, connects):
    scene.reply(seat, text.format(url=receiver.discord))
    assert Chat.objects.exists() is connects
    assert leaks(scene) == []


def test_an_html_mail_connects_and_is_not_kept(scene, receiver):
    message = reply_to(scene.last(1), "")
    link = f'<a href="{receiver.discord}">{receiver.discord}</a>'
    message.set_content(f"<div>/chat&nbsp;{link}</div>", subtype="html")
    deliver(message)
    sweep()
    assert Chat.objects.get().address == f"{receiver.discord}?wait=true"
    assert bytes(IncomingMail.objects.latest("pk").raw) == b""


def test_a_held_message_has_no_address_to_send_again(scene, receiver):
    scene.reply(1, f"/chat {receiver.discord}\n/accept")
    assert "We keep none in a held message" in scene.reply(1, "/post")


def test_on_the_web(scene, receiver):
    page = visit(scene, 1).open("chat/")
    refused = page.press(
        "Connect, and send a test", address=receiver.discord.replace("https", "http")
    )
    assert "must begin with https" in refused
    assert PIECE not in refused.html
    page = visit(scene, 1).open()
    page.post(page.by_id["film"]["data-autosave"], text=f"/chat {receiver.discord}")
    assert leaks(scene) == []
    page.post(page.by_id["film"]["action"], option="story", text=f"/chat {receiver.discord}")
    assert Chat.objects.exists()
    assert leaks(scene) == []


def test_in_the_form_for_a_new_film(table, receiver):
    words = f"See {receiver.discord}"
    cards = dict.fromkeys(("nature", "place", "stake"), f"{words}\n" * 6)
    parts = {"setting": words, "opening": words, "captions": f"{words}\n" * 9, **cards}
    form = visit(table, 1).open("/films/new/")
    assert "Your film is set up" in form.press(
        "Set up the film", title=receiver.slack, open_seats=2, **parts
    )
    assert leaks(table) == []


def test_as_a_subject_to_avoid(table, receiver):
    page = visit(table, 1).open()
    page.post(page.by_id["film"]["action"], option="avoid", subject=receiver.discord)
    assert table.game.subjects.exists()
    assert leaks(table) == []


def test_the_log_would_scrub_one(receiver):
    assert settings.LOGGING["formatters"]["scrubbed"]["()"].endswith("ScrubbingFormatter")
    record = logging.makeLogRecord({"msg": "No answer from %s", "args": (receiver.slack,)})
    assert ScrubbingFormatter().format(record) == f"No answer from https://{receiver.host}/…"
