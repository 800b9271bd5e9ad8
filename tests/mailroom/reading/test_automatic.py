import pytest

from tests.mailroom.reading.clients import SENT, plain
from zombiecinema.mailroom.reading import Bounce, read

RETURNED = f"Received: by mx.example.com\nMessage-ID: <ours@example.com>\n\n{SENT}Train delayed."


def kind(fields: str, envelope_from: str | None = None) -> str:
    head = f"From: ines@example.com\nTo: play+key@cinema.example.com\n{fields}\n"
    return read(plain("/accept", head=head), envelope_from=envelope_from).kind


def report(action: str, status: str, copy_type: str = "message/rfc822") -> bytes:
    return (
        "From: relay@example.com\nMessage-ID: <theirs@example.com>\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; mx.example.com\n\nFinal-Recipient: rfc822; Ines@example.com\n"
        f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; no\n  room\n"
        f"--b\nContent-Type: {copy_type}\n\n{RETURNED}\n--b--\n"
    ).encode()


@pytest.mark.parametrize(
    "fields",
    [
        "Auto-Submitted: auto-replied",
        "Return-Path: <>",
        "Precedence: bulk",
        "X-Autoreply: yes",
        "Subject: Automatische Antwort: Night Shift",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique_:_Night_Shift?=",
        "Subject: Out of Office: Night Shift",
        "List-Id: <knitting.lists.example.com>",
        "List-Post: <mailto:knitting@example.com>",
        "Content-Disposition: reaction",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_automatic_mail_is_recognised(fields):
    assert kind(fields) == "auto"


@pytest.mark.parametrize(
    "fields",
    [
        "Auto-Submitted: no",
        "Subject: Re: Out of Office",
        "Subject: Undeliverable",
        "Subject: Autopsy: night one",
        "List-Id: <night-shift.cinema.example.com>",
        "X-Auto-Response-Suppress: OOF",
    ],
)
def test_a_person_is_not_mistaken_for_a_machine(fields):
    assert kind(fields) == "reply"


def test_the_null_sender_is_automatic_and_an_unknown_one_is_not():
    assert [kind("Subject: Re", sender) for sender in ("", None)] == ["auto", "reply"]


def test_an_emoji_reaction_is_not_a_reply():
    raw = (
        "Content-Type: multipart/alternative; boundary=b\n\n--b\n\n👍\n"
        '--b\nContent-Type: text/vnd.google.email-reaction+json\n\n{"emoji": "👍"}\n--b--'
    )
    assert read(raw.encode()).kind == "auto"


@pytest.mark.parametrize("copy_type", ["message/rfc822", "text/rfc822-headers"])
def test_a_failure_report_names_our_message(copy_type):
    reading = read(report("failed", "5.2.2", copy_type))
    assert reading.kind == "bounce"
    assert reading.bounce == Bounce(True, ("<ours@example.com>",), "ines@example.com", "no room")


def test_a_delay_report_is_not_permanent():
    assert not read(report("delayed", "4.2.2")).bounce.permanent


@pytest.mark.parametrize(
    ("notice", "permanent"),
    [("550 5.1.1 no such user", True), ("451 busy; we will keep trying", False)],
)
def test_a_bounce_in_prose_is_read_too(notice, permanent):
    body = f"No luck with ines@example.com:\n{notice}\n\n{RETURNED}"
    bounce = read(plain(body, head="From: MAILER-DAEMON@example.com\n")).bounce
    assert bounce == Bounce(permanent, ("<ours@example.com>",), "ines@example.com", notice)


def test_a_bounce_that_a_person_attaches_is_an_attachment():
    raw = b"Content-Type: multipart/mixed; boundary=x\n\n--x\n\nLook.\n--x\n"
    reading = read(raw + b"Content-Type: message/rfc822\n\n" + report("failed", "5.1.1"))
    assert (reading.kind, reading.text, len(reading.attachments)) == ("reply", "Look.", 1)


RULE = "Auto-Submitted: auto-generated\nX-MS-Exchange-Inbox-Rules-Loop: "


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("X-MS-Exchange-Inbox-Rules-Loop: ines@example.com", "reply"),
        (f"{RULE}cinema@example.org", "reply"),
        (f"{RULE}ines@example.com\nResent-From: ines@example.com", "reply"),
        (f"{RULE}ines@example.com", "auto"),
        ("Auto-Submitted: auto-replied\nX-MS-Exchange-Inbox-Rules-Loop: a@example.org", "auto"),
    ],
)
def test_mail_that_an_exchange_rule_only_passed_on_is_a_reply(fields, expected):
    assert kind(fields) == expected


def test_a_report_gives_its_status():
    assert read(report("failed", "5.7.26")).bounce.status == "5.7.26"


def test_a_reason_runs_to_the_end_of_its_paragraph():
    body = "Hello.\n\nYou have reached a limit for\nsending mail.\n\nGoodbye."
    bounce = read(plain(body, head="From: MAILER-DAEMON@example.com\n")).bounce
    assert bounce.reason == "You have reached a limit for sending mail."


@pytest.mark.parametrize(
    ("subject", "body", "expected"),
    [
        ("Ines Roth ist außer Haus (Rückkehr am 04.01.2027)", "Bis 4. Januar.", "auto"),
        ("Ines Roth/Sales is out of the office.", "Back on Monday.", "auto"),
        ("Abwesenheit Ines Roth", "Bis 4. Januar.", "auto"),
        ("Out of office until 4 January", "Back soon.", "auto"),
        ("Re: Night Bus", "I am out of the office. For urgent matters, call Alex.", "auto"),
        (
            "AW: Night Bus",
            "Guten Tag,\n\nvielen Dank für Ihre Nachricht. Ich bin bis 4.1. nicht im Büro. "
            "Ihre Mail wird nicht weitergeleitet.",
            "auto",
        ),
        ("Re: Night Bus", "I'm on holiday until Monday, sorry!", "reply"),
        ("Re: Night Bus", "I'm out of office. If it's urgent, please go on without me.", "reply"),
        ("Ich bin abwesend", "Bis Montag.", "reply"),
        ("Re: Bo is out of the office", "Bo runs.", "reply"),
        ("Re: Night Bus", "It reads: I am out of the office. For urgent matters, run.", "reply"),
    ],
)
def test_an_absence_notice_without_headers_is_known_by_its_words(subject, body, expected):
    assert read(plain(body, head=f"From: ines@example.com\nSubject: {subject}\n")).kind == expected
