"""What the outbox makes of each answer of a real SMTP server."""

import hmac
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult

from tests.mailroom.test_outbox import post, statuses
from tests.relays import GMAIL_CAP, GMX_CAP, HANG_UP, ICLOUD_CAP, MICROSOFT_CAP, Provider
from zombiecinema import environment
from zombiecinema.mailroom import backoff, outbox, stoppage, tasks
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]

ODD = ["a@example.com"]
UNCLEAR = [
    ("RCPT", GMX_CAP),
    ("RCPT", "550 5.7.1 Not allowed"),
    ("RCPT", "554 5.7.1 <a@example.com>: Relay access denied"),
    ("RCPT", "554 5.7.1 <a@example.com>: Recipient address rejected: Access denied"),
    ("RCPT", "550 5.1.0 <play@localhost>: Sender address rejected: User unknown in local table"),
    ("RCPT", "553 5.1.8 Domain not found"),
    ("RCPT", "550 Sender verify failed: Unrouteable address"),
    ("RCPT", "550 Sender unknown: no such user"),
    ("RCPT", "550 No"),
    ("RCPT", "550 Refused by 10.5.1.1"),
    ("RCPT", "451 4.3.0 Later"),
    ("RCPT", "421 4.7.0 Closing"),
    ("DATA", "554 Message rejected: Email address is not verified."),
    ("DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    ("DATA", "554 5.7.1 Message rejected under suspicion of SPAM"),
    ("DATA", "552 Requested mail action aborted: exceeded storage allocation"),
    ("DATA", HANG_UP),
]


@pytest.fixture
def relay(settings, clock):
    with Provider() as relay:
        settings.MAIL_RELAY = environment.relay(relay.url)
        yield relay


def run_for(clock, time, step):
    for _ in range(time // step):
        tasks.send()
        clock.shift(step)


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("HELO", "554 5.7.1 Your IP is blocked"),
        ("MAIL", GMAIL_CAP),
        ("MAIL", "550 5.1.1 User unknown"),
        ("MAIL", HANG_UP),
        ("RCPT", ICLOUD_CAP),
        ("DATA", GMAIL_CAP),
        ("DATA", MICROSOFT_CAP),
        *UNCLEAR,
    ],
)
def test_a_refusal_that_is_not_clearly_about_one_mail_rests_the_relay_and_loses_nothing(
    relay, clock, stage, answer
):
    relay.refuse(stage, answer)
    post(*"abcdefgh")
    tasks.send()
    sessions = relay.sessions
    tasks.send()
    assert (relay.sessions, relay.tries <= 4, stoppage.current().partial) == (sessions, True, False)
    run_for(clock, timedelta(days=3), timedelta(days=1))
    assert statuses() == ["waiting"] * 8
    relay.relent()
    tasks.send()
    assert (statuses(), len(relay.mails), stoppage.current()) == (["sent"] * 8, 8, None)


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("RCPT", "550 5.1.1 The email account that you tried to reach does not exist."),
        ("RCPT", "550 5.1.10 RESOLVER.ADR.RecipientNotFound"),
        ("RCPT", "501 5.1.3 Bad recipient address syntax"),
        ("RCPT", "552 5.2.2 The email account that you tried to reach is over quota"),
        ("RCPT", "550 No such user here"),
        ("RCPT", "550 <daily.limit@example.com>: User unknown"),
        ("RCPT", "550 Unrouteable address"),
        ("DATA", "554 5.6.0 Invalid message content"),
        ("DATA", "554 5.7.0 Reject, INFECTED: Eicar-Test-Signature"),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit"),
    ],
)
def test_a_refusal_of_that_recipient_or_message_is_final(relay, stage, answer):
    relay.refuse(stage, answer, only=ODD)
    post("a", "b")
    tasks.send()
    assert (statuses(), relay.sessions, stoppage.current()) == (["refused", "sent"], 1, None)


@pytest.mark.parametrize(("stage", "answer"), [*UNCLEAR, ("RCPT", "450 4.2.0 Greylisted")])
def test_one_odd_address_holds_up_nobody_else(relay, clock, stage, answer):
    relay.refuse(stage, answer, only=ODD)
    post("a", "a")
    run_for(clock, timedelta(minutes=25), timedelta(minutes=5))
    tasks.send()
    post("b")
    tasks.send()
    assert relay.recipients == ["b@example.com"]
    run_for(clock, timedelta(minutes=10), timedelta(minutes=5))
    assert (statuses(), stoppage.current()) == (["waiting", "waiting", "sent"], None)


def test_several_odd_addresses_hold_up_the_others_for_seconds_and_only_once(relay, clock):
    relay.refuse("RCPT", "550 5.7.1 No", only=[f"{name}@example.com" for name in "abcde"])
    post(*"abcdef")
    run_for(clock, timedelta(seconds=20), timedelta(seconds=1))
    post("g")
    tasks.send()
    assert (relay.recipients, stoppage.current()) == (["f@example.com", "g@example.com"], None)


@pytest.mark.parametrize(
    ("answer", "status"), [("550 5.7.1 No", "refused"), ("554 Relay access denied", "waiting")]
)
def test_an_odd_address_is_given_up_after_two_days_unless_the_fault_is_ours(
    relay, clock, answer, status
):
    relay.refuse("RCPT", answer, only=ODD)
    post("a", "b")
    run_for(clock, timedelta(hours=50), timedelta(hours=25))
    assert statuses() == ["waiting", "sent"]
    tasks.send()
    assert statuses() == [status, "sent"]


def test_a_cap_that_lets_one_mail_through_after_days_loses_none_of_the_others(relay, clock):
    relay.refusal = lambda address: GMX_CAP
    post(*"abcd")
    run_for(clock, timedelta(days=3), timedelta(days=1))
    relay.refusal = lambda address: GMX_CAP if relay.mails else None
    run_for(clock, timedelta(hours=3), timedelta(hours=1))
    assert sorted(statuses()) == ["sent", "waiting", "waiting", "waiting"]


@pytest.mark.parametrize("limit", [{"data_size_limit": 20_000}, {}], ids=["MAIL", "DATA"])
def test_a_mail_that_is_too_large_goes_again_without_its_attachments(settings, limit):
    class Strict(Provider):
        async def handle_DATA(self, server, session, envelope):
            if len(envelope.content) > 20_000:
                return "552 Requested mail action aborted"
            return await super().handle_DATA(server, session, envelope)

    message = outbox.new_message("a@example.com", "The end", "Grüße", "<p>Grüße</p>")
    message.add_attachment(bytes(30_000), "application", "epub+zip", filename="film.epub")
    message.add_attachment(b"<p>Book</p>", "text", "html", filename="film.html")
    outbox.post(message)
    with Strict(**limit) as relay:
        settings.MAIL_RELAY = environment.relay(relay.url)
        tasks.send()
    (mail,) = relay.mails
    assert (mail["Message-ID"], list(mail.iter_attachments())) == (message["Message-ID"], [])
    bodies = [mail.get_body((kind,)).get_content().strip() for kind in ("plain", "html")]
    assert bodies == ["Grüße", "<p>Grüße</p>"]


def signing_in(relay, password):
    return environment.relay(f"smtp://me:{password}@127.0.0.1:{relay.port}")


@pytest.mark.parametrize("other", ["LOGIN", "PLAIN"])
def test_a_password_may_have_any_letters(settings, other):
    with Provider("pä§€ wort", auth_exclude_mechanism=[other]) as relay:
        settings.MAIL_RELAY = signing_in(relay, "pä%C2%A7€%20wort")
        post("a")
        tasks.send()
    assert statuses() == ["sent"]


def test_without_tls_the_password_stays_off_the_wire_if_the_relay_allows(settings):
    class Challenger(Provider):
        async def auth_CRAM__MD5(self, server, args):
            answer = await server.challenge_auth(b"<1@relay>")
            proof = hmac.new("pä".encode(), b"<1@relay>", "md5").hexdigest()
            return AuthResult(success=answer == f"me {proof}".encode(), handled=False)

    with Challenger("pä") as relay:
        settings.MAIL_RELAY = signing_in(relay, "pä")
        post("a")
        tasks.send()
    assert (statuses(), relay.sign_ins) == (["sent"], 0)


def test_a_wrong_password_is_tried_rarely_and_never_shown(settings, clock, caplog):
    with Provider("right") as relay:
        settings.MAIL_RELAY = signing_in(relay, "geheim§wört")
        post(*"abcdefgh")
        run_for(clock, timedelta(hours=1), timedelta(seconds=30))
        assert relay.sign_ins <= 13
        errors = [*OutgoingMail.objects.values_list("error", flat=True), stoppage.current().reason]
        assert "535 5.7.8 … is wrong" in errors
        assert "geheim" not in f"{errors} {caplog.text}"

        assert backoff.is_resting(settings.MAIL_RELAY)
        settings.MAIL_RELAY = signing_in(relay, "right")
        tasks.send()
    assert statuses() == ["sent"] * 8
