"""A chat service that is gone, down, slow or busy."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.channels import courier
from games.models import Chat
from tests.channels.receiver import STALL, TOKEN, TRICKLE
from tests.channels.test_chat import notes
from tests.mails import reply_to, text_of
from tests.table import deliver, sweep
from tests.views.visitor import visit
from zombiecinema.accounts.models import Player
from zombiecinema.http import outgoing

pytestmark = pytest.mark.slow


def test_a_failure_is_retried_and_nothing_is_lost_or_doubled(chatting, receiver, send):
    receiver.answers += [(500, {}), (400, {})]
    chatting.win()
    send()
    assert "we will try again" in visit(chatting, 1).open("chat/")
    for _ in range(3):
        send(1)
    assert (len(receiver.attempts), len(receiver.said)) == (3, 1)
    assert "prevails" in receiver.said[0]
    assert Chat.objects.get().failures == 0


def test_after_repeated_failures_it_stops_and_the_host_can_start_it_again(
    chatting, receiver, send, caplog
):
    receiver.usually = (503, {})
    chatting.challenge()
    for _ in range(10):
        send(300)
    assert len(receiver.attempts) == len(courier.RETRIES) + 1
    [told] = notes(1)
    assert "stopped posting" in text_of(told)
    assert "answered 503" in caplog.text
    assert TOKEN not in caplog.text
    receiver.reset()
    deliver(reply_to(told, "/chat test"))
    sweep()
    send(0)
    send()
    assert "This is a test" in receiver.said[0]
    assert "an answer to the challenge" in receiver.said[1]


def test_a_deleted_webhook_is_never_tried_again(chatting, receiver, send):
    Player.objects.update(mail="off")
    receiver.usually = (404, {})
    visit(chatting, 1).open().post(f"{chatting.game.get_absolute_url()}move/", option="pause")
    for _ in range(3):
        send(300)
    assert len(receiver.attempts) == 1
    assert "stopped posting to the chat channel" in visit(chatting, 1).open()
    assert "stopped posting to the chat channel" not in visit(chatting, 2).open()


@pytest.mark.parametrize("wait", ["1800", "1799.5", "Mon, 04 Jan 2027 12:52:00 GMT"])
def test_retry_after_is_heeded(chatting, receiver, send, wait):
    receiver.answers.append((429, {"Retry-After": wait}))
    chatting.challenge()
    send()
    send(29)
    assert len(receiver.attempts) == 1
    send(1)
    assert len(receiver.said) == 1


@pytest.mark.parametrize("wait", ["soon", "nan", "-5", "inf", "1e999", ""])
def test_a_senseless_retry_after_waits_a_day_at_most(chatting, receiver, send, wait):
    receiver.answers.append((429, {"Retry-After": wait}))
    chatting.challenge()
    send()
    assert timedelta(0) < Chat.objects.get().rests_until - timezone.now() <= timedelta(days=1)


def test_an_empty_bucket_is_waited_out_even_by_a_test(chatting, receiver, send):
    receiver.answers.append((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90"}))
    chatting.challenge()
    send()
    chatting.reply(1, "/chat test")
    send(1)
    assert len(receiver.said) == 1
    send(1)
    assert len(receiver.said) == 2


def test_a_redirect_is_not_followed(table, receiver, send):
    receiver.answers.append((307, {"Location": receiver.slack}))
    table.reply(1, f"/chat {receiver.discord}")
    send()
    assert len(receiver.attempts) == 1
    assert "did not reach your chat channel" in text_of(notes(1)[0])
    assert notes(2) == []


@pytest.mark.parametrize("how", [STALL, TRICKLE])
def test_a_service_that_never_finishes_its_answer_is_hung_up_on(receiver, monkeypatch, how):
    monkeypatch.setattr(outgoing, "SECONDS", 0.3)
    receiver.usually = (how, {})
    with pytest.raises(outgoing.Unreachable) as problem:
        outgoing.post(receiver.discord, [receiver.host], b"{}", {})
    assert str(problem.value).isalpha()


def test_a_certificate_that_nobody_vouches_for_is_refused(receiver, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(outgoing.Unreachable, match="SSLCertVerificationError"):
        outgoing.post(receiver.discord, [receiver.host], b"{}", {})
    assert receiver.attempts == []


def test_a_host_that_was_taken_off_the_list_gets_nothing_more(chatting, receiver, send, settings):
    settings.CHAT_HOSTS = []
    chatting.challenge()
    send()
    assert receiver.attempts == []
    assert "no longer sends to that service" in text_of(notes(1)[0])


def test_a_sender_that_dies_leaves_its_work_to_the_next(chatting, receiver, send):
    chatting.reply(1, "/chat test")
    chatting.clock.shift(timedelta(seconds=2))
    assert courier.next_due()
    send(0)
    assert receiver.said == []
    send(1)
    assert len(receiver.said) == 1
