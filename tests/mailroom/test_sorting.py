import re
from email.message import EmailMessage
from urllib.parse import unquote

import pytest
from django.core.management import call_command

from games.letters import replies
from tests.mails import reply_address, reply_to, text_of
from tests.table import ADDRESSES, PROSE, sweep
from zombiecinema.mailroom import sorting
from zombiecinema.mailroom.models import IncomingMail


@pytest.fixture
def plain(settings, invite):
    settings.MAIL_PLUS_ADDRESSING = False
    table = invite()
    for seat in (1, 2, 3):
        assert admit(reply_to(table.last(seat), f"/character\nNumber {seat}.", In_Reply_To=None))
    return table


def admit(message):
    admitted = sorting.admit(message.as_bytes())
    sweep()
    return admitted


def fresh(text, encoding=None, **headers):
    message = EmailMessage()
    for name, value in {"From": ADDRESSES[0], "To": "play@localhost", **headers}.items():
        message[name] = value
    message.set_content(text, cte=encoding)
    return message


def test_without_plus_addressing_the_key_is_found_in_the_quoted_mail(plain):
    assert reply_address(plain.last(1)) == "play@localhost"
    assert [post["text"] for post in plain.export["posts"]] == [f"Number {n}." for n in (1, 2, 3)]


@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
def test_without_plus_addressing_a_mailto_link_carries_the_key(plain, encoding):
    body = re.search(r'body=(%2Fframe[^"]*)', text_of(plain.last(1), "html"))[1]
    assert admit(fresh(unquote(body).replace("\r\n", f"Dusk\n{PROSE}\n", 1), encoding))
    assert plain.posts == [(1, "frame", PROSE)]


def test_without_plus_addressing_deleting_the_quote_loses_no_words(plain):
    assert admit(fresh(PROSE, **{"In-Reply-To": plain.last(1)["Message-ID"]}))
    assert plain.posts == [(1, "frame", PROSE)]


def test_a_message_id_moves_nothing_for_anyone_but_its_player(table):
    admit(fresh(PROSE, From=ADDRESSES[1], **{"In-Reply-To": table.last(1)["Message-ID"]}))
    assert table.posts == []


def test_a_reply_to_several_keys_counts_once(scene):
    both = ", ".join(reply_address(mail) for mail in scene.mails(2)[:-3:-1])
    admit(reply_to(scene.last(2), "I run.", To=both))
    assert scene.posts[1:] == [(2, "story", "I run.")]


def test_a_parked_message_can_be_listed_and_retried(scene, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(replies, "read", lambda *args, **kwargs: 1 / 0)
        scene.reply(2, "I run.")
    call_command("retrymail")
    assert "ZeroDivisionError" in capsys.readouterr().out
    call_command("retrymail", str(IncomingMail.objects.get(status="parked").pk))
    sweep()
    assert scene.posts[-1] == (2, "story", "I run.")
