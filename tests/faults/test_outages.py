"""A deadline passes while some part of the site is down, and its player still gets to move."""

import signal
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.site import until
from tests.faults.audit import audit
from tests.faults.film import Film
from tests.mails import reply_to

PACE = 90


def now():
    return datetime.now(UTC)


def outlast(film, outage, meanwhile=lambda: None, database_too=False):
    def bring_forward(seconds):
        query = "UPDATE games_wait SET deadline = %s, remind_at = NULL WHERE game_id = %s"
        film.site.sql(query, at := now() + timedelta(seconds=seconds), film.pk)
        return at

    # Beyond the 5 s that count as no outage at all.
    deadline = bring_forward(12) if database_too else None
    with outage:
        deadline = deadline or bring_forward(6)
        meanwhile()
        time.sleep(max(0, (deadline - now()).total_seconds() + 1.5))
        back = now()
    until(lambda: film.deadline("frame") != deadline, "a sweep")
    assert film.deadline("frame") >= back + timedelta(seconds=PACE / 2)

    framer = film.players[0]
    film.send(reply_to(film.question(1, "frame"), f"/frame\n{framer.write()}"))
    assert audit(film) == []


@contextmanager
def down(stop, start):
    stop()
    try:
        yield
    finally:
        start()


def test_serve_is_down(serve):
    site, _ = serve
    outlast(Film.begun(*serve, PACE), down(lambda: site.stop(signal.SIGKILL), site.start))


@pytest.mark.parametrize("parts", ["", "web", "listen", "beat", "games1 games2"])
def test_some_or_all_processes_are_down(production, parts):
    site, _ = production
    outage = down(lambda: site.stop(signal.SIGKILL, *parts.split()), site.start)
    outlast(Film.begun(*production, PACE), outage)


def test_postgresql_is_down(production):
    site, _ = production
    film = Film.begun(*production, PACE)

    def nothing_is_acknowledged():
        film.send(reply_to(film.question(1, "frame"), f"/ooc\n{film.players[0].write()}"))
        film.deliver()
        assert film.spool
        assert (site.status("/healthz"), site.status("/monitor")) == (503, 503)

    outlast(
        film,
        down(site.postgres.stop, site.postgres.start),
        nothing_is_acknowledged,
        database_too=True,
    )


@pytest.mark.parametrize("how", ["stopped", "frozen"])
def test_pages_and_posting_work_while_redis_is(production, how):
    site, _ = production
    film = Film.begun(*production, PACE).sign_in()
    # So that no gunicorn worker is timed on its very first page.
    assert all(film.post_on_the_web() for _ in range(6))

    def within_two_seconds(action):
        began = time.monotonic()
        result = action()
        assert time.monotonic() - began < 2
        return result

    def use_the_site():
        for _ in range(4):
            film.unsent_form = within_two_seconds(lambda: film.surfer.form(f"/films/{film.slug}/"))
            # With this, each post is mail to be sent at once, and so has a task to publish.
            site.sql("UPDATE accounts_player SET mail = 'all' WHERE email = %s", reader)
            assert within_two_seconds(film.post_on_the_web)
            film.send(reply_to(film.question(1, "frame"), f"/ooc\n{film.players[0].write()}"))
            within_two_seconds(film.deliver)
            assert not film.spool
            time.sleep(1)
        assert (site.status("/healthz"), site.status("/monitor")) == (200, 503)

    reader = film.players[1].address
    freeze = site.redis.process.send_signal
    outage = {
        "stopped": down(site.redis.stop, site.redis.start),
        "frozen": down(lambda: freeze(signal.SIGSTOP), lambda: freeze(signal.SIGCONT)),
    }[how]
    outlast(film, outage, use_the_site)
