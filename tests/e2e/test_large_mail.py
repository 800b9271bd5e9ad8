"""A reply with a phone's photo, through each door of a running site."""

import os
import smtplib
import urllib.request

import pytest

from tests.e2e.site import PATIENCE, Relay, Site, until
from tests.mailroom import providers
from tests.mailroom.test_slimming import with_photo
from tests.mails import reply_address, reply_to
from tests.table import ADDRESSES
from zombiecinema.mailroom.slimming import LARGEST_MESSAGE

WORDS = "/character Kit\nA mechanic.\n. is how she signs."


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    with (
        Relay() as relay,
        Site(folder, EMAIL_URL=relay.url, MAIL_WEBHOOK_SECRET=providers.SECRET) as site,
    ):
        slug = site.newgame(*ADDRESSES[:4])
        until(lambda: len(relay.mails) == 4, "the invitations")
        yield site, slug, [relay.to(address)[0] for address in ADDRESSES[:4]]


def assert_posted(site, slug, seat):
    def posts():
        return [post["text"] for post in site.export(slug)["posts"] if post["seat"] == seat]

    assert until(posts, "the post") == ["A mechanic.\n. is how she signs."]
    assert site.sql("select max(length(raw)) from mailroom_incomingmail")[0][0] < 50_000


def test_by_smtp(film):
    site, slug, invitations = film
    raw = with_photo(reply_to(invitations[0], WORDS), LARGEST_MESSAGE * 77 // 78 - 1000)
    raw = raw.replace(b"\n", b"\r\n")
    with smtplib.SMTP("127.0.0.1", site.smtp_port, "localhost", timeout=PATIENCE) as smtp:
        smtp.ehlo()
        smtp.mail(ADDRESSES[0])  # Without SIZE, so that the data itself must be refused.
        smtp.rcpt(reply_address(invitations[0]))
        assert smtp.data(raw + b"more\r\n" * 1000)[0] == 552
        smtp.sendmail(ADDRESSES[0], reply_address(invitations[0]), raw)
    assert_posted(site, slug, 1)


def test_by_pipe(film):
    site, slug, invitations = film
    for size, code in [(LARGEST_MESSAGE + 100, os.EX_DATAERR), (LARGEST_MESSAGE, 0)]:
        raw = with_photo(reply_to(invitations[1], WORDS.replace("Kit", "Lou")), size)
        assert site.manage("receive", input=raw.decode()).returncode == code
    assert_posted(site, slug, 2)


def test_by_webhook(film):
    site, slug, invitations = film
    reply = reply_to(invitations[2], WORDS.replace("Kit", "Max"))
    reply.add_attachment(bytes(15 * 2**20), "image", "jpeg", filename="IMG_1.jpg")
    path, body, kind = providers.postmark(reply)
    headers = {"Authorization": providers.AUTHORIZATION, "Content-Type": kind}
    request = urllib.request.Request(f"{site.url}/webhooks/{path}", body, headers)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.open(request, timeout=PATIENCE).close()
    assert_posted(site, slug, 3)


def test_without_a_secret_there_are_no_webhooks_and_anymail_is_not_imported(tmp_path):
    code = (
        "import sys; from django.test import Client; "
        "status = Client(SERVER_NAME='localhost').post('/webhooks/postmark/inbound/').status_code; "
        "print(status, 'anymail' in sys.modules)"
    )
    assert Site(tmp_path).manage("shell", "-v0", "-c", code).stdout == "404 False\n"
