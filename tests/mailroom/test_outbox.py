from datetime import timedelta

import pytest
from django.core.mail import get_connection, send_mail

from tests.e2e.site import Relay, free_port
from zombiecinema import environment
from zombiecinema.mailroom import lease, outbox, tasks
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = pytest.mark.django_db


@pytest.fixture
def relay(settings):
    with Relay() as relay:
        settings.MAIL_RELAY = environment.relay(relay.url)
        yield relay


def post(*names):
    return [outbox.post(outbox.new_message(f"{n}@example.com", "Hello", "Grüße")) for n in names]


def statuses():
    return list(OutgoingMail.objects.order_by("pk").values_list("status", flat=True))


def test_a_mail_is_relayed_once_as_it_was_frozen(relay):
    (mail,) = post("a")
    tasks.send()
    tasks.send()
    assert (relay.raw, statuses()) == ([bytes(mail.raw)], ["sent"])


def test_a_bad_address_does_not_hold_up_the_others(relay):
    answers = {"a@example.com": "550 5.1.1 No such user", "b@example.com": "452 4.2.2 Full"}
    relay.refusal = answers.get
    post("a", "b", "c")
    tasks.send()
    assert statuses() == ["refused", "waiting", "sent"]


def test_a_temporary_failure_is_retried_ever_later_with_the_same_message_id(relay, clock):
    relay.refusal = lambda address: "451 4.3.0 Later"
    (mail,) = post("a")
    tries = []
    for second in range(16):
        tasks.send()
        if OutgoingMail.objects.get().attempts > len(tries):
            tries.append(second)
        clock.shift(timedelta(seconds=1))
    assert tries == [0, 1, 3, 7, 15]
    relay.refusal = lambda address: None
    clock.shift(timedelta(seconds=16))
    tasks.send()
    assert [sent["Message-ID"] for sent in relay.mails] == [mail.message_id]


def test_mail_waits_while_the_relay_is_down(settings):
    settings.MAIL_RELAY = environment.relay(f"smtp://127.0.0.1:{free_port()}")
    post("a", "b")
    tasks.send()
    assert statuses() == ["waiting", "waiting"]


def test_a_relay_that_wants_a_password_loses_no_mail(relay):
    relay.refusal = lambda address: "530 5.7.0 Authentication required"
    post("a")
    tasks.send()
    assert statuses() == ["waiting"]


def test_a_mail_whose_sender_died_goes_out_when_the_lease_ends(relay, clock):
    post("a")
    assert lease.take(outbox.due)
    tasks.send()
    assert relay.mails == []
    clock.shift(lease.LENGTH)
    tasks.send()
    assert len(relay.mails) == 1


def test_a_sender_that_lost_its_lease_does_not_disturb_the_next(relay, clock):
    post("a")
    stalled = lease.take(outbox.due)
    clock.shift(lease.LENGTH)
    tasks.send()
    outbox._retry_later(stalled, "timed out")
    outbox._settle(stalled, OutgoingMail.Status.REFUSED, "550 5.1.1 No such user")
    assert list(OutgoingMail.objects.values_list("status", "error")) == [("sent", "")]


def test_account_mail_takes_the_same_road(settings):
    backend = get_connection("zombiecinema.mailroom.backend.OutboxBackend")
    send_mail("Your code", "123456", None, ["a@example.com"], connection=backend)
    assert OutgoingMail.objects.get().body() == "123456\n"


def test_bodies_are_purged_after_thirty_days_unless_still_unsent(relay, clock):
    post("a")
    tasks.send()
    post("b")
    clock.shift(timedelta(days=31))
    tasks.purge()
    assert [bool(mail.raw) for mail in OutgoingMail.objects.order_by("pk")] == [False, True]


@pytest.mark.parametrize(
    ("answer", "status"), [("452 4.2.2 Full", "refused"), ("451 4.3.0 Later", "waiting")]
)
def test_only_an_address_that_stays_at_fault_is_given_up(relay, clock, answer, status):
    relay.refusal = lambda address: answer
    post("a")
    clock.shift(timedelta(days=3))
    tasks.send()
    assert statuses() == [status]
