"""The recipe for a mail server of one's own, run for real."""

import re

import pytest

from tests.e2e.site import Relay, Site, free_port, until
from tests.faults.postfix import DOMAIN, Postfix
from tests.mailroom.test_slimming import with_photo
from tests.mails import reply_address, reply_to
from tests.table import ADDRESSES

PLAIN = f"play@{DOMAIN}"
UNKNOWN_KEY = f"play+{'a' * 24}@{DOMAIN}"
FORGED = "victim@example.org"


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    port = free_port()
    settings = {"MAIL_ADDRESS": PLAIN, "EMAIL_URL": f"smtp://127.0.0.1:{port}"}
    # One-click unsubscribing is offered only over https.
    settings["SITE_URL"] = f"https://{DOMAIN}"
    site = Site(tmp_path_factory.mktemp("postfix"), **settings)
    with Relay() as internet, Postfix(port, site.smtp_port, internet.port) as postfix, site:
        site.slug = site.newgame(*ADDRESSES[:3])
        until(lambda: len(internet.mails) == 3, "the invitations")
        yield site, postfix, internet


def has_posted(site, seat):
    return any(post["seat"] == seat for post in site.export(site.slug)["posts"])


def test_our_mail_is_signed_with_its_unsubscribe_headers(film):
    signature = film[2].to(ADDRESSES[0])[0]["DKIM-Signature"]
    signed = set(re.search(r"\bh=([^;]+)", "".join(signature.split()).lower())[1].split(":"))
    assert signed >= {"from", "subject", "reply-to", "list-unsubscribe", "list-unsubscribe-post"}


def test_a_reply_with_a_photo_is_played(film):
    site, postfix, internet = film
    invitation = internet.to(ADDRESSES[0])[0]
    raw = with_photo(reply_to(invitation, "/character Kit\nA mechanic."), 15 * 2**20)
    with postfix.from_outside() as smtp:
        smtp.sendmail(ADDRESSES[0], reply_address(invitation), raw.replace(b"\n", b"\r\n"))
    until(lambda: has_posted(site, 1), "the post")


@pytest.mark.parametrize(
    "recipient",
    [
        PLAIN,
        PLAIN.upper(),
        f'"play"@{DOMAIN}',
        f"{PLAIN}.",
        UNKNOWN_KEY,
        f"x@{DOMAIN}",
    ],
)
def test_stray_mail_is_refused_at_the_door_so_that_no_bounce_follows(film, recipient):
    assert film[1].answer_to(FORGED, recipient) == 550


def test_bounces_and_the_postmaster_get_through_and_nothing_is_relayed(film):
    postfix = film[1]
    assert postfix.answer_to("", PLAIN) == 250
    assert postfix.answer_to(FORGED, f"postmaster@{DOMAIN}") == 250
    assert postfix.answer_to(FORGED, "someone@example.net") >= 450


def test_a_reply_that_met_a_stopped_listener_gets_in_soon_after(film):
    site, postfix, internet = film
    invitation = internet.to(ADDRESSES[1])[0]
    address = reply_address(invitation)
    site.stop()
    try:
        assert postfix.answer_to(ADDRESSES[1], address) == 450
    finally:
        site.start()
    until(lambda: postfix.answer_to(ADDRESSES[1], address) == 250, "Postfix to ask again")
