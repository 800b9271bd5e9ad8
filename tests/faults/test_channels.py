"""Push and chat across a crash, a restored backup, and services that are dead."""

import signal

import pytest

from games.channels.senders import MOST_THREADS
from tests.channels.receiver import STALL, TOKEN, Phone, Receiver
from tests.e2e.production import Production
from tests.e2e.site import Relay, Site, until
from tests.faults.film import Film
from tests.faults.test_stalls import DAY, receipt
from tests.mails import reply_to

SUBSCRIBE = """
from games.actions import devices
from zombiecinema.accounts.models import Player
for each in {subscriptions}:
    devices.subscribe(Player.objects.get(email="{address}"), name="", **each)
"""
# So that a service which stalls does so for the whole test.
PATIENT = """
from zombiecinema.cli import main
from zombiecinema.http import outgoing
outgoing.SECONDS = 600
main()
"""


@pytest.fixture
def receiver(tmp_path):
    with Receiver(tmp_path) as receiver:
        yield receiver


def subscribe(film, seat, *phones):
    address, subscriptions = film.players[seat - 1].address, [p.subscription for p in phones]
    script = SUBSCRIBE.format(subscriptions=subscriptions, address=address)
    film.site.manage("shell", "-c", script, check=True)


def say(film, text):
    film.site.send(message := reply_to(film.question(1, "frame"), text))
    return until(lambda: receipt(film, message), "a receipt")


def keep_awake(film):
    film.site.sql("UPDATE accounts_player SET quiet_from = quiet_until")


def test_a_crash_in_mid_send_loses_nothing(tmp_path, receiver):
    with Relay() as relay, Site(tmp_path, EMAIL_URL=relay.url, **receiver.environment) as site:
        film, phone = Film.begun(site, relay, 120), Phone(receiver)
        keep_awake(film)
        say(film, f"/chat {receiver.discord}")
        until(lambda: len(receiver.said) == 2, "the test, and whose move it is")
        receiver.reset()
        receiver.usually = (STALL, {})
        say(film, "/pause")
        say(film, "/resume")
        subscribe(film, 1, phone)
        until(lambda: len({each.path for each in receiver.attempts}) == 2, "both to be under way")
        site.stop(signal.SIGKILL)
        receiver.reset()
        site.start()
        until(lambda: "The film is paused." in "".join(receiver.said), "the chat's news")
        until(lambda: "Your move: Last Orders" in phone.titles, "the push")
        pending = "SELECT id FROM games_delivery WHERE due_at IS NOT NULL"
        until(lambda: not site.sql(pending), "every delivery to be done")
    assert "".join(receiver.said).count("The film is paused.") == 1
    assert phone.titles.count("Your move: Last Orders") == 1
    assert "Traceback" not in site.output


@pytest.mark.parametrize("shape", [Site, Production])
def test_dead_channels_hold_up_no_mail_move_or_clock(tmp_path, receiver, shape):
    """More of them stall than any worker has threads, and the units are those of release 0.1.0."""
    receiver.usually = (STALL, {})
    with Relay() as relay:
        site = shape(tmp_path, EMAIL_URL=relay.url, **receiver.environment)
        site.env["PYTHONPATH"] = str(site.command[1].removesuffix("manage.py"))
        site.command = [site.command[0], "-c", PATIENT]
        with site:
            slow, phones = Film.begun(site, relay, DAY), [Phone(receiver) for _ in range(8)]
            say(slow, f"/chat {receiver.discord}")
            subscribe(slow, 1, *phones)
            until(lambda: len(receiver.attempts) == MOST_THREADS, "every sender to stall")
            say(slow, "/status")
            quick = Film.begun(site, relay, 3)
            until(lambda: quick.question(2, "frame"), "a deadline to pass, and its mail")
            assert len(receiver.attempts) == MOST_THREADS
            receiver.reset()
            until(lambda: all(phone.shown for phone in phones), "the services to be back")
    assert "could not be reached" in site.output
    assert [each for each in (TOKEN, "/push/", "Traceback") if each in site.output] == []


def test_a_restored_backup_signs_with_the_same_key(tmp_path, receiver):
    phone, backup = Phone(receiver), str(tmp_path / "backup.sqlite3")
    (tmp_path / "new").mkdir()
    with Relay() as relay:
        with Site(tmp_path, EMAIL_URL=relay.url, **receiver.environment) as site:
            film = Film.begun(site, relay, DAY)
            keep_awake(film)
            subscribe(film, 2, phone)
            until(lambda: phone.shown, "the test")
            site.manage("backup", backup, check=True)
        key = phone.signed()[0]
        film.site = Site(tmp_path / "new", EMAIL_URL=relay.url, **receiver.environment)
        film.site.manage("restore", backup, check=True)
        with film.site:
            film.site.send(reply_to(film.question(1, "frame"), "/pass"))
            until(lambda: "Your move: Last Orders" in phone.titles, "the next player's push")
    assert phone.signed()[0] == key
