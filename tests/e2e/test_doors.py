import os
import subprocess

import pytest

from tests.e2e.services import Dovecot
from tests.e2e.site import MANAGE, PATIENCE, Relay, Site, free_port, until
from tests.mails import reply_to
from tests.table import ADDRESSES, PROSE


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


def test_replies_come_in_over_imap_and_through_a_pipe(tmp_path, relay):
    with Dovecot() as dovecot, Site(tmp_path, EMAIL_URL=relay.url, IMAP_URL=dovecot.url) as site:
        slug = site.newgame(*ADDRESSES[:3])
        until(lambda: len(relay.mails) == 3, "the invitations")
        first, second, _ = (reply_to(relay.to(address)[0], PROSE) for address in ADDRESSES[:3])
        dovecot.deliver(first.as_bytes())
        assert site.manage("receive", input=second.as_string(unixfrom=True)).returncode == 0
        until(lambda: len(relay.mails) == 5, "both receipts")
        assert {post["seat"] for post in site.export(slug)["posts"]} == {1, 2}
        stray = site.manage("receive", input="To: play@localhost\n\nHello")
        assert stray.returncode == os.EX_NOUSER


def test_the_pipe_has_the_mail_server_try_again_while_the_database_is_down(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/films")
    result = site.manage("receive", input=f"To: play+{'a' * 24}@localhost\n\nHello")
    assert result.returncode == os.EX_TEMPFAIL


def test_checkmail_follows_a_probe_there_and_back(tmp_path, relay):
    with Dovecot() as dovecot:
        site = Site(tmp_path, EMAIL_URL=relay.url, IMAP_URL=dovecot.url)
        command = [*MANAGE, "checkmail", ADDRESSES[0], f"--wait={PATIENCE}"]
        with subprocess.Popen(
            command, cwd=tmp_path, env=site.env, stdout=subprocess.PIPE, text=True
        ) as check:
            dovecot.deliver(
                reply_to(until(lambda: relay.mails, "the probe")[0], "Hello").as_bytes()
            )
            output = check.communicate()[0]
    assert (check.returncode, "Sending works" in output, "Receiving works" in output) == (
        0,
        True,
        True,
    )


def test_checkmail_names_the_broken_leg(tmp_path, relay):
    def verdict(**settings):
        site = Site(tmp_path, EMAIL_URL=relay.url, **settings)
        return site.manage("checkmail", ADDRESSES[0], "--wait=1").stderr

    assert "does not reach the SMTP listener" in verdict()
    assert "Receiving is broken" in verdict(IMAP_URL=f"imap://a:b@127.0.0.1:{free_port()}")
    relay.refusal = lambda address: "554 5.7.1 Relay access denied"
    assert "Sending is broken" in verdict()
