import asyncio
import signal
import time
from datetime import timedelta

import pytest

from tests.e2e.players import Silent
from tests.e2e.site import until
from tests.faults.audit import audit
from tests.faults.film import Film
from tests.mails import reply_to
from zombiecinema.mailroom import lease


def test_the_relay_refuses_for_longer_than_a_pace(production):
    site, relay = production
    film = Film(site, relay, pace=5, kind=Silent)
    until(lambda: all(film.question(seat, "cast") for seat in (1, 2, 3)), "the invitations")
    relay.refusal = lambda address: "451 4.3.0 Not now"
    status = "SELECT status FROM games_game WHERE id = %s"
    film.play_until(lambda: site.sql(status, film.pk) == [("playing",)], "the film to begin")
    time.sleep(film.pace + 3)
    assert site.export(film.slug)["waits"] == [{"seat": 1, "kind": "frame", "deadline": None}]
    assert "451 4.3.0 Not now" in site.output

    relay.refusal = lambda address: None
    film.play_until(lambda: film.question(2, "frame"), "the turn to pass")
    film.send(reply_to(film.question(2, "frame"), "/pause"))
    film.play_until(lambda: site.sql(status, film.pk) == [("paused",)], "the pause")
    seat, _, at = audit(film)[0]
    assert (seat, at - film.question(1, "frame").arrived >= timedelta(seconds=film.pace)) == (
        1,
        True,
    )


@pytest.fixture
def slow_receipt(production, monkeypatch):
    """The relay has taken a receipt, but is slow to say so. Gives the film, and the copies."""
    site, relay = production
    film = Film.begun(site, relay, pace=1200)
    audit(film)
    take, copies = relay.handle_DATA, []

    async def dawdle(server, session, envelope):
        answer = await take(server, session, envelope)
        if message["Message-ID"] == relay.mails[-1]["In-Reply-To"]:
            copies.append(envelope.content)
            await asyncio.sleep(lease.LENGTH.total_seconds() + 3 if len(copies) == 1 else 0)
        return answer

    message = reply_to(film.question(1, "frame"), f"/ooc\n{film.players[0].write()}")
    monkeypatch.setattr(relay, "handle_DATA", dawdle)
    film.send(message)
    film.play_until(lambda: copies, "the receipt")
    return film, copies


def test_a_mail_whose_sender_is_killed_before_marking_it_is_repeated_unchanged(slow_receipt):
    film, copies = slow_receipt
    film.site.stop(signal.SIGKILL, "mail")
    film.site.start()
    assert audit(film) == []
    assert copies == [copies[0]] * 2


def test_a_second_mail_worker_leaves_a_slow_mail_alone(slow_receipt):
    film, copies = slow_receipt
    site = film.site
    site.parts["mail2"] = site.parts["mail"]
    try:
        site.start("mail2")
        assert audit(film) == []
    finally:
        site.stop(signal.SIGKILL, "mail2")
        del site.parts["mail2"]
    assert len(copies) == 1
