"""A film while its mail does not get through, and afterwards."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.letters import compose
from games.models import Notice
from tests.actions.test_clock import left
from tests.mails import owes, reply_to, text_of
from tests.relays import GMAIL_CAP, GMX_CAP, Provider
from tests.table import ADDRESSES, deliver, sweep
from zombiecinema import environment
from zombiecinema.mailroom import budget, outbox, sorting
from zombiecinema.mailroom.models import Handover, OutgoingMail

BANNER = "Mail from this site is delayed"
CAP_NOTICE = "You have reached a limit for sending mail. Your message was not sent."
UNSIGNED = "550 5.7.26 This mail is unauthenticated, which poses a security risk"


@pytest.fixture
def relay(scene, settings):
    """Takes over once the scene is framed."""
    with Provider() as relay:
        settings.MAIL_RELAY = environment.relay(relay.url)
        yield relay


def say(table, seat, text):
    """Answers the last mail that reached them."""
    arrived = table.outgoing(seat).filter(status__in=["sent", "local"]).last()
    deliver(message := reply_to(arrived.message(), text))
    sweep()
    return message


def challenge(table):
    say(table, 1, "/challenge 2\nWho gets the keys?")


def bounce(mail, reason, status="5.0.0"):
    raw = (
        "From: MAILER-DAEMON@example.com\nTo: play@localhost\nSubject: Undelivered Mail\n"
        f"Message-ID: <bounce.{mail['Message-ID'][1:]}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; example.com\n\nFinal-Recipient: rfc822; {mail['To']}\n"
        f"Action: failed\nStatus: {status}\nDiagnostic-Code: smtp; {reason}\n"
        f"--b\nContent-Type: message/rfc822\n\n{mail.as_string()}\n--b--\n"
    )
    assert sorting.admit(raw.encode(), envelope_from="")
    sweep(send=False)


@pytest.mark.parametrize(("stage", "answer"), [("DATA", GMAIL_CAP), ("RCPT", GMX_CAP)])
def test_at_the_cap_nobody_is_timed_out_and_everyone_can_see_why(
    scene, relay, client, capsys, stage, answer
):
    relay.refuse(stage, answer)
    challenge(scene)
    events = scene.game.last_event
    for _ in range(4):
        scene.wait(20)
    assert (scene.game.last_event, scene.deadline(2, "answer")) == (events, None)
    assert BANNER in client.get("/accounts/login/").text
    monitor = client.get("/monitor")
    assert (monitor.status_code, monitor.json()["relay"]["ok"]) == (503, False)
    with pytest.raises(CommandError, match="relay"):
        call_command("doctor")
    assert answer[-15:] in capsys.readouterr().out

    relay.relent()
    scene.wait(1)
    assert (left(scene, 2, "answer"), client.get("/monitor").status_code) == (24, 200)
    assert BANNER not in client.get("/accounts/login/").text


def test_a_clock_that_was_running_holds_while_no_mail_leaves(scene, relay):
    challenge(scene)
    relay.refuse("DATA", GMAIL_CAP)
    outbox.post(outbox.new_message("ann@example.com", "Your code", "1234"))
    for _ in range(10):
        scene.wait(5)
    assert (2, "answer") in scene.waits
    relay.relent()
    scene.wait(1)
    assert left(scene, 2, "answer") >= 12


def test_afterwards_each_player_gets_one_letter_that_is_up_to_date_and_questions_go_first(
    scene, relay
):
    for seat in (1, 2, 3):
        say(scene, seat, "/mail all\n/receipts on")
    relay.refuse("MAIL", GMAIL_CAP)
    before = len(relay.mails)
    lines = ["The lights go out.", "A door slams.", "Glass breaks."]
    replies = [say(scene, 1, f"/story\n{line}") for line in lines]
    scene.wait(2)
    replies.append(say(scene, 1, "/challenge 2\nWho gets the keys?"))
    scene.wait(72)
    relay.relent()
    scene.wait(2)

    bob, zoe, ruth = relay.mails[before:]
    assert [owes(mail) for mail in (bob, zoe, ruth)] == [{"answer"}, {"side"}, set()]
    assert all(line in text_of(mail) for line in lines for mail in (bob, zoe))
    assert scene.seat(2).waits.get().promised == timezone.now() + timedelta(hours=24)
    assert ruth["In-Reply-To"].split() == [reply["Message-ID"] for reply in replies]
    deliver(reply_to(bob, "/accept"))
    sweep()
    assert scene.waits == {(3, "side")}


def test_a_question_that_was_answered_on_the_site_meanwhile_is_not_asked(scene, relay):
    relay.refuse("MAIL", GMAIL_CAP)
    challenge(scene)
    deliver(reply_to(scene.last(2), "/backdown"))
    sweep()
    relay.relent()
    scene.wait(1)
    (mail,) = relay.to(ADDRESSES[2])
    assert "side" not in owes(mail)


def test_one_odd_address_stops_only_its_own_clock(scene, relay, client):
    relay.refuse("RCPT", "550 5.7.1 No", only=[ADDRESSES[2]])
    challenge(scene)
    scene.wait(1)
    assert (left(scene, 2, "answer"), scene.deadline(3, "side")) == (23, None)
    assert BANNER not in client.get("/accounts/login/").text
    scene.wait(23)
    assert (2, "answer") not in scene.waits


def test_a_side_does_not_run_out_while_the_challenge_has_not_arrived(scene, relay):
    relay.refuse("RCPT", "550 5.7.1 No", only=[ADDRESSES[1]])
    challenge(scene)
    scene.wait(20)
    scene.wait(20)
    assert scene.waits == {(2, "answer"), (3, "side")}


@pytest.mark.parametrize("how", ["refused", "bounced"])
def test_the_story_of_a_letter_that_was_lost_comes_in_the_next(scene, relay, how):
    if how == "refused":
        relay.refuse("RCPT", "550 5.1.1 No such user", only=[ADDRESSES[2]])
    say(scene, 2, "/story\nA door slams.")
    scene.wait(7)
    lost = scene.last(3)
    assert "A door slams." in text_of(lost)
    if how == "bounced":
        bounce(lost, "550 No such user", "5.1.1")
    relay.relent()
    challenge(scene)
    assert (scene.player(3).bounces, owes(scene.last(3))) == (1, {"side"})
    assert "A door slams." in scene.read(3)


def test_a_question_whose_story_the_relay_will_not_carry_goes_without_it(scene, relay):
    relay.refuse("DATA", "554 5.6.0 Bad content", only=[ADDRESSES[2]])
    say(scene, 2, "/story\nA door slams.")
    challenge(scene)
    sweep()
    assert scene.deadline(3, "side") is None
    relay.relent()
    sweep()
    told = [(owes(mail), "A door slams." in text_of(mail)) for mail in scene.mails(3)[-3:]]
    assert told == [({"side"}, True), ({"side"}, True), ({"side"}, False)]
    assert (left(scene, 3, "side"), scene.player(3).bounces) == (24, 0)


def test_a_question_that_is_refused_whatever_its_story_is_given_up(scene, relay):
    relay.refuse("DATA", "554 5.6.0 Bad content", only=[ADDRESSES[2]])
    challenge(scene)
    for _ in range(4):
        sweep()
    assert (scene.outgoing(3).filter(status="refused").count(), left(scene, 3, "side")) == (3, 24)


@pytest.mark.parametrize(
    ("reason", "status"),
    [
        (CAP_NOTICE, "5.0.0"),
        (UNSIGNED, "5.7.26"),
        ("No", "5.7.26"),
        ("Blocked as spam", "5.0.0"),
        ("550 Failure sending mail. Try again later", "5.0.0"),
    ],
)
def test_a_bounce_about_us_stops_the_clock_and_the_question_is_asked_again(
    scene, relay, client, reason, status
):
    challenge(scene)
    for _ in range(4):
        bounce(relay.to(ADDRESSES[1])[-1], reason, status)
        assert (scene.deadline(2, "answer"), scene.player(2).bounces) == (None, 0)
        assert not client.get("/monitor").json()["relay"]["ok"]
        sent = len(relay.mails)
        sweep()
        assert len(relay.mails) == sent
        scene.wait(1)
    mails = relay.to(ADDRESSES[1])
    assert [(owes(m), "Who gets the keys?" in text_of(m)) for m in mails] == [
        ({"answer"}, True)
    ] * 5
    assert (left(scene, 2, "answer"), client.get("/monitor").status_code) == (24, 200)


def test_a_cap_notice_rests_the_whole_relay(scene, relay):
    challenge(scene)
    sent = list(relay.mails)
    notice = (
        "From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>\nTo: play@localhost\n"
        f"Subject: Re: {sent[0]['Subject']}\nIn-Reply-To: {sent[0]['Message-ID']}\n"
        f"Auto-Submitted: auto-replied\nReturn-Path: <>\n\n{CAP_NOTICE}\n"
    )
    assert sorting.admit(notice.encode())
    outbox.post(outbox.new_message("ann@example.com", "Your code", "1234"))
    sweep()
    assert relay.mails == sent
    scene.wait(1)
    assert relay.recipients[len(sent) :] == ["ann@example.com", sent[0]["To"]]


@pytest.mark.parametrize("plus_addressing", [True, False])
def test_a_bounce_is_matched_by_its_key_where_the_relay_replaced_our_id(
    scene, relay, settings, plus_addressing
):
    settings.MAIL_PLUS_ADDRESSING = plus_addressing
    challenge(scene)
    (mail,) = relay.to(ADDRESSES[1])
    mail.replace_header("Message-ID", "<0100018c@email.amazonses.com>")
    mail.clear_content()
    bounce(mail, "550 No such user", "5.1.1")
    assert (scene.outgoing(2).last().status, scene.player(2).bounces) == ("bounced", 1)


def test_a_letter_that_crashes_is_parked_and_holds_up_no_other_seat(scene, monkeypatch, client):
    write = compose.as_message

    def crash_for_bob(seat, *rest):
        return 1 / 0 if seat.number == 2 else write(seat, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(compose, "as_message", crash_for_bob)
        scene.challenge()
        assert (owes(scene.last(3)), compose.films_due()) == ({"side"}, set())
        scene.wait(30)
        assert scene.waits == {(2, "answer"), (3, "side")}
        assert not client.get("/monitor").json()["letters"]["ok"]
    scene.wait(1)
    assert (owes(scene.last(2)), left(scene, 2, "answer")) == ({"answer"}, 24)
    assert not Notice.objects.exclude(crash="").exists()


def spend(mails):
    Handover.objects.bulk_create(Handover() for _ in range(mails))


def test_the_budget_holds_news_back_and_its_story_rides_with_the_next_question(
    scene, relay, settings
):
    say(scene, 3, "/mail all\n/done")
    settings.MAIL_DAILY_BUDGET = 100
    spend(60)
    before = len(scene.mails(3))
    say(scene, 2, "/story\nA door slams.")
    scene.wait(7)
    assert len(scene.mails(3)) == before
    challenge(scene)
    assert (len(scene.mails(3)), "A door slams." in scene.read(3)) == (before + 1, True)


def test_a_spent_budget_holds_questions_and_their_clocks_but_lets_people_sign_in(
    scene, relay, settings, client
):
    settings.MAIL_DAILY_BUDGET = 100
    spend(94)
    challenge(scene)
    assert ([owes(mail) for mail in relay.mails], scene.deadline(3, "side")) == ([{"answer"}], None)
    for _ in range(7):
        outbox.post(outbox.new_message("ann@example.com", "Your code", "1234"))
    scene.wait(23)
    assert (budget.spent(), relay.recipients[1:]) == (100, ["ann@example.com"] * 5)
    assert BANNER in client.get("/accounts/login/").text
    say(scene, 1, "/extend")
    scene.wait(1)
    assert not OutgoingMail.objects.filter(status="waiting").exists()
    assert [owes(mail) for mail in relay.to(ADDRESSES[2])] == [{"side"}]


@pytest.mark.parametrize(("site", "offered"), [("https://a.test", True), ("http://a.test", False)])
def test_one_click_unsubscribe_is_offered_only_over_https(settings, invite, site, offered):
    settings.SITE_URL = site
    mail = invite().last(1)
    assert (site in mail["List-Unsubscribe"], "List-Unsubscribe-Post" in mail) == (True, offered)
