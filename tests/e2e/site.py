"""`manage.py serve` as a real process, with a real relay to catch its mail."""

import json
import os
import re
import signal
import smtplib
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime
from email import message_from_bytes
from pathlib import Path

import psycopg
from aiosmtpd.controller import Controller

from zombiecinema.mailroom.policy import READING

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
SETTINGS = ["DATABASE_URL", "EMAIL_URL", "IMAP_URL", "MAIL_ADDRESS", "REDIS_URL", "SITE_URL"]
# A bound for a test that hangs, not a measure of speed.
PATIENCE = 60
CODE = re.compile(r"(\S+) (?:is your code|ist dein Code)")
SEED = "07" * 32
# The cards are dealt as the film is made, and `newgame` takes no seed.
WITH_THE_SEED = """
from unittest.mock import patch
from django.core.management import call_command
with patch("games.actions.lobby.new_seed", return_value={seed!r}):
    call_command(*{command!r})
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, what, patience=PATIENCE):
    end = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Relay:
    """An SMTP server that keeps what it is given. `refusal` is its answer to RCPT, if set."""

    def __init__(self, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.options = options
        self.raw = []
        self.mails = []
        self.inboxes = defaultdict(list)
        self.refusal = lambda address: None

    def __enter__(self):
        self.server = Controller(
            self, "127.0.0.1", self.port, ready_timeout=PATIENCE, **self.options
        )
        self.server.start()
        return self

    def __exit__(self, *error):
        self.server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.refusal(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.raw.append(envelope.content)
        mail = message_from_bytes(envelope.content, policy=READING)
        mail.arrived = datetime.now(UTC)
        self.inboxes[envelope.rcpt_tos[0]].append(mail)
        self.mails.append(mail)
        return "250 OK"

    def to(self, address):
        return list(self.inboxes[address])

    def next_code(self, address):
        """Returns a function that waits for a sign-in code which has not arrived by now."""
        before = len(self.to(address))

        def code():
            subjects = (mail["Subject"] for mail in self.to(address)[before:])
            return next(filter(None, map(CODE.match, subjects)), None)

        return lambda: until(code, "a sign-in code")[1]


class Site:
    """Use as a context manager. Keyword arguments are the site's environment."""

    def __init__(self, folder, *flags, **settings):
        self.folder = Path(folder)
        self.flags = flags
        self.command = MANAGE
        self.port, self.smtp_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "serve.log"
        inherited = {
            k: v for k, v in os.environ.items() if k not in [*SETTINGS, "DJANGO_SETTINGS_MODULE"]
        }
        self.env = inherited | {"DATA_DIR": str(self.folder / "data")} | settings

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        print(self.output)

    def start(self):
        ports = ["--port", str(self.port), "--smtp-port", str(self.smtp_port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *ports, *self.flags],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        try:
            until(self.is_ready, "the site to be ready")
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    @property
    def output(self):
        return self.log.read_text()

    def is_ready(self):
        assert self.process.poll() is None, self.output
        return self.status("/healthz") == 200

    def status(self, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(self.url + path, timeout=PATIENCE) as response:
                return response.status
        except OSError as error:
            return getattr(error, "code", None)

    def manage(self, *args, **options):
        return subprocess.run(
            [*self.command, *args],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            **options,
        )

    def newgame(self, *addresses, pace="24h", flags=(), seed=None):
        command = ["newgame", "--title", "Last Orders", "--pace", pace, *flags, *addresses]
        if seed:
            command = ["shell", "-c", WITH_THE_SEED.format(seed=seed, command=command)]
        made = self.manage(*command)
        assert made.returncode == 0, made.stderr
        return made.stdout.splitlines()[-1]

    def export(self, slug):
        return json.loads(self.manage("export", slug, "--format", "json", check=True).stdout)

    def sql(self, query, *values):
        """Rows straight from the site's database, whichever it is."""
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            path = Path(self.env["DATA_DIR"], "zombiecinema.sqlite3")
            connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
            query = query.replace("%s", "?")
            values = [f"{v:%F %T.%f}" if isinstance(v, datetime) else v for v in values]
        with closing(connection):
            cursor = connection.execute(query, values)
            return cursor.fetchall() if cursor.description else []

    def send(self, message):
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "localhost", timeout=PATIENCE) as smtp:
            smtp.send_message(message)
