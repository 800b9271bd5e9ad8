"""One message, one reader or many idle clients hold up nobody else."""

import resource
import smtplib
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.bench.tools import cpu_seconds, family
from tests.e2e.site import PATIENCE, Relay, Site, until
from tests.faults.film import Film
from tests.mails import reply_to, text_of
from zombiecinema.mailroom import smtp
from zombiecinema.mailroom.reading.limits import MAX_LINES_AND_TAGS

RECEIPT_SECONDS = 3
MOST_MEGABYTES = 300
DAY = 86400


def peak_megabytes(site):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in family(site.process.pid))
    return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1000


def receipt(film, message):
    mails = film.relay.to(message["From"].addresses[0].addr_spec)
    return next((mail for mail in mails if mail["In-Reply-To"] == message["Message-ID"]), None)


def seconds_to_a_receipt(film):
    began, message = time.monotonic(), reply_to(film.question(1, "frame"), "/status")
    film.site.send(message)
    until(lambda: receipt(film, message), "a receipt")
    return time.monotonic() - began


def heavy(film, subtype, body):
    message = reply_to(film.question(1, "frame"), "")
    message.set_content(body, subtype=subtype, cte="base64")
    return message


def test_no_message_holds_up_another_film(serve):
    site, _ = serve
    loud, quiet = Film.begun(*serve, DAY), Film.begun(*serve, DAY)
    for subtype, body, answer in [
        ("html", "<b>a</b>" * 500_000, "too large"),
        ("plain", "\n" * 7_000_000 + "a", "too large"),
        ("html", "<ul><li>a" * (MAX_LINES_AND_TAGS // 2 - 10), ""),
        ("plain", "/ooc a\n" * 40_000, "40 commands"),
    ]:
        messages = [heavy(loud, subtype, body) for _ in range(2)]
        for message in messages:
            site.send(message)
        assert seconds_to_a_receipt(quiet) < RECEIPT_SECONDS
        for message in messages:
            assert answer in text_of(until(lambda m=message: receipt(loud, m), "its refusal"))
    assert peak_megabytes(site) < MOST_MEGABYTES


def test_a_long_films_readers_leave_threads_for_others(serve):
    site, _ = serve
    film = Film.begun(*serve, DAY)
    script = "from tests.bench.long_film import copied_out; print(copied_out(5000).public_path)"
    story = site.manage("shell", "-v0", "-c", script, check=True).stdout.strip()

    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    for path, readers in [("download.epub", 12), ("feed.atom", 40), ("dice/", 12), ("", 12)]:
        with ThreadPoolExecutor(readers) as crowd:
            asking = [crowd.submit(get, story + path) for _ in range(readers)]
            time.sleep(0.1)
            began = time.monotonic()
            assert site.status("/healthz") == 200
            assert time.monotonic() - began < RECEIPT_SECONDS
            assert seconds_to_a_receipt(film) < RECEIPT_SECONDS
        answers = [each.result() for each in asking]
        served = [(headers["ETag"], body) for status, headers, body in answers if status == 200]
        assert len(served) >= 12
        assert len(set(served)) == 1
        assert all(status == 200 or headers["Retry-After"] for status, headers, _ in answers)
        used = cpu_seconds(site.process.pid)
        for _ in range(5):
            assert get(story + path, **{"If-None-Match": served[0][0]})[::2] == (304, b"")
        assert cpu_seconds(site.process.pid) - used < 0.5
    assert peak_megabytes(site) < MOST_MEGABYTES


@pytest.fixture
def few_files(tmp_path):
    """A site that starts with the usual limit of 1,024 open files."""
    _, hard = before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))
    with Relay() as relay, Site(tmp_path, EMAIL_URL=relay.url) as site:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
        yield site, relay
    resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert "Traceback" not in site.output


def test_a_thousand_idle_tabs_and_idle_mail_servers_shut_nobody_out(few_files):
    site, _ = few_files
    with ExitStack() as idle:
        tabs = [HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE) for _ in range(1100)]
        for tab in tabs:
            idle.callback(tab.close)
            tab.request("GET", "/healthz")
            assert tab.getresponse().read() == b"ok\n"
        callers = []
        for _ in range(1100):
            caller = socket.create_connection(("127.0.0.1", site.smtp_port), PATIENCE)
            callers.append(idle.enter_context(caller))
            assert caller.recv(1000).startswith(b"220")
        assert callers[0].recv(1000).startswith(b"421")

        film = Film.begun(*few_files, DAY).sign_in()
        assert film.post_on_the_web()
        assert seconds_to_a_receipt(film) < RECEIPT_SECONDS
        tabs[-1].request("GET", "/healthz")
        assert tabs[-1].getresponse().status == 200
    # Markdown's child was started with a file number over 1,023.
    assert "plain text" not in site.output
    assert peak_megabytes(site) < MOST_MEGABYTES


def test_the_smtp_door_hangs_up_on_silence(monkeypatch):
    monkeypatch.setattr(smtp, "IDLE_SECONDS", 1)
    bound = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=smtp.listen, args=[bound], daemon=True).start()
    with closing(smtplib.SMTP(*bound.getsockname(), "localhost", timeout=PATIENCE)) as caller:
        for _ in range(6):
            time.sleep(0.25)
            assert caller.noop()[0] == 250
        assert caller.getreply()[0] == 421
