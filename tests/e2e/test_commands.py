import json
import re
import signal
import smtplib
import socket
import tomllib

import pytest

from tests.e2e.site import ROOT, Relay, Site, free_port, until
from tests.mails import reply_address, reply_to
from tests.table import ADDRESSES

PLAYERS = ADDRESSES[:3]


def assert_one_sentence(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert words in result.stderr


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Relay() as relay, Site(tmp_path_factory.mktemp("site"), EMAIL_URL=relay.url) as site:
        slug = site.newgame(*PLAYERS)
        yield site, slug, until(lambda: relay.to(PLAYERS[0]), "the invitation")[0]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_serve_prints_where_to_go_and_stops_cleanly(tmp_path, how):
    with Site(tmp_path) as site:
        link = until(lambda: re.search(r"/mailbox/\w+/", site.output), "the link")[0]
        assert site.url in site.output
        assert "`demo` adds a sample" in site.output
        assert site.status(link) == 200
        assert site.stop(how) == 0
    assert not re.search("Traceback|WARNING|ERROR", site.output)


def test_there_is_no_mailbox_page_on_a_public_site(tmp_path):
    with Site(tmp_path) as site:
        link = until(lambda: re.search(r"/mailbox/\w+/", site.output), "the link")[0]
    with Site(tmp_path, SITE_URL="https://films.example.com") as site:
        assert site.status(link) != 200


@pytest.mark.parametrize("flag", ["--port", "--smtp-port"])
def test_a_taken_port_is_named(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = {"--port": free_port(), "--smtp-port": free_port(), flag: taken.getsockname()[1]}
        result = Site(tmp_path).manage("serve", *(f"{name}={port}" for name, port in ports.items()))
    assert_one_sentence(
        result, f"Port {ports[flag]} is already in use; choose another with {flag}."
    )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"EMAIL_URL": "smtps://me:hunter2@example.com"}, "smtp+ssl://"),
        ({"DATA_DIR": str(ROOT / "manage.py" / "data")}, "DATA_DIR"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{port}/films"}, "DATABASE_URL"),
        ({"REDIS_URL": "redis://:hunter2@127.0.0.1:{port}"}, "REDIS_URL"),
    ],
    ids=["relay", "folder", "database", "broker"],
)
def test_a_bad_setting_gets_one_sentence_without_its_password(tmp_path, settings, words):
    site = Site(
        tmp_path, **{name: value.format(port=free_port()) for name, value in settings.items()}
    )
    result = site.manage("serve", f"--port={site.port}", f"--smtp-port={site.smtp_port}")
    assert_one_sentence(result, words)
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["newgame", "--title", "T", "ruth", *PLAYERS], "“ruth” is not an email address."),
        (["newgame", "--title", "T", "--pace", "1s", *PLAYERS], "from 2s to 14d"),
        (["export", "no-such-film", "--format", "md"], "no film"),
        (["readmail", "no-such-file.eml"], "can't be read"),
    ],
)
def test_bad_arguments_get_one_sentence(running, arguments, words):
    assert_one_sentence(running[0].manage(*arguments), words)


def test_newgame_works_before_the_first_serve_and_warns_that_mail_stays_here(tmp_path):
    site = Site(tmp_path)
    made = site.manage("newgame", "--title", "Last Orders", *PLAYERS)
    assert "won't leave this machine" in made.stderr
    site.manage("export", made.stdout.splitlines()[-1], "--format", "json", "--output", "film.json")
    assert json.loads((tmp_path / "film.json").read_text())["status"] == "casting"


def test_readmail_needs_no_database_and_changes_nothing(tmp_path, running):
    (tmp_path / "reply.eml").write_bytes(reply_to(running[2], "Grüße.\n/accept").as_bytes())
    result = Site(tmp_path).manage("readmail", "reply.eml")
    assert json.loads(result.stdout) == {"kind": "reply", "text": "Grüße.\n/accept"}
    assert [path.name for path in tmp_path.iterdir()] == ["reply.eml"]


@pytest.mark.parametrize(
    "recipient", ["someone@example.com", f"play+{'a' * 24}@localhost", "play@localhost"]
)
def test_the_listener_refuses_unknown_recipients_and_relays_nothing(running, recipient):
    site, _, invitation = running
    with pytest.raises(smtplib.SMTPRecipientsRefused, match="550"):
        site.send(reply_to(invitation, "Hello", To=recipient))


def test_the_listener_takes_a_very_long_line(running):
    site, slug, invitation = running
    line = "A long day. " * 500 + "The end."
    with smtplib.SMTP("127.0.0.1", site.smtp_port, "localhost") as smtp:
        smtp.sendmail(
            PLAYERS[0],
            reply_address(invitation),
            f"From: {PLAYERS[0]}\r\n\r\n/character Kit\r\n{line}\r\n",
        )
    assert until(lambda: site.export(slug)["posts"], "the post")[0]["text"] == line


@pytest.mark.quick
def test_the_wheel_depends_on_what_the_requirements_install():
    server = (ROOT / "requirements.txt").read_text().split("\n\n")[0].splitlines()[1:]
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"] == server
