from datetime import timedelta

import pytest

from games.channels import courier, planning
from tests.channels.receiver import Receiver
from tests.conftest import replayed
from zombiecinema.mailroom import outbox


@pytest.fixture(scope="session")
def running_receiver(tmp_path_factory):
    with Receiver(tmp_path_factory.mktemp("receiver")) as receiver:
        yield receiver


@pytest.fixture
def receiver(running_receiver, settings, monkeypatch):
    """The only host on the lists, so that no test can reach a real service."""
    running_receiver.reset()
    settings.CHAT_HOSTS = settings.OWN_CHAT_HOSTS = settings.PUSH_HOSTS = [running_receiver.host]
    monkeypatch.setenv("SSL_CERT_FILE", running_receiver.authority)
    return running_receiver


@pytest.fixture
def send(receiver, clock):
    """Does what the worker would, now and again after so many minutes."""

    def once():
        planning.plan()
        while destination := courier.next_due():
            courier.deliver(destination)
        outbox.send_due()

    def send(minutes=11):
        once()
        if minutes:
            clock.shift(timedelta(minutes=minutes))
            once()

    return send


@pytest.fixture
def chatting(invite, clock, receiver, send):
    """A scene whose table has a Discord channel, which has heard all there is so far."""

    def play():
        table = invite().cast().frame()
        table.reply(1, f"/chat {receiver.discord}")
        send(0)
        send()
        receiver.reset()
        return table

    return replayed("chatting", play, clock)
