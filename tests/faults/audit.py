"""What must hold after any fault."""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime

from games.rules import events as e
from games.rules import storage
from games.rules.evolve import evolve
from games.rules.state import By, State
from games.rules.waits import waits
from tests.e2e.site import until
from tests.mails import reply_address


def audit(film):
    """Returns the film's defaults, as (seat, kind, time)."""
    until(lambda: film.deliver() or not film.spool, "the last replies to be taken")
    until(lambda: _at_rest(film.site), "the site to catch up", 120)
    for player in film.players:
        assert player.has_receipt(film.to(player.address))
    export = film.site.export(film.slug)
    _each_word_is_there_once(film, export)
    _each_mail_owed_has_arrived(film)
    log_is_consistent(film.site, film.pk)
    return [
        (event["data"]["seat"], event["kind"], datetime.fromisoformat(event["at"]))
        for event in export["events"]
        if event["data"].get("by") == "clock"
    ]


def _at_rest(site):
    return not site.sql(
        "SELECT 1 FROM mailroom_incomingmail WHERE status = 'unread' "
        "UNION SELECT 1 FROM games_notice WHERE due_at <= %s "
        "UNION SELECT 1 FROM mailroom_outgoingmail WHERE status = 'waiting'",
        datetime.now(UTC),
    )


def _each_word_is_there_once(film, export):
    told = Counter(post["text"] for post in export["posts"] if post["text"])
    written = [*film.web_posts, *(text for player in film.players for text in player.written)]
    assert {text: told[text] for text in written} == dict.fromkeys(written, 1)
    assert max(told.values()) == 1
    stored = film.site.sql(
        "SELECT status FROM mailroom_incomingmail WHERE queue = %s", str(film.pk)
    )
    assert stored == [("done",)] * len(film.acknowledged)


def _each_mail_owed_has_arrived(film):
    arrived = [mail for player in film.players for mail in film.relay.to(player.address)]
    copies = defaultdict(set)
    for mail in arrived:
        copies[reply_address(mail)].add(mail["Message-ID"])
    letters = film.site.sql(
        "SELECT l.key, m.message_id FROM games_letter l JOIN games_seat s ON s.id = l.seat_id "
        "JOIN mailroom_outgoingmail m ON m.id = l.mail_id WHERE s.game_id = %s",
        film.pk,
    )
    copies.pop("", None)  # Sign-in codes.
    assert copies == {f"play+{key}@localhost": {message_id} for key, message_id in letters}
    # Everyone has asked for receipts.
    receipts = Counter({m["Message-ID"]: m["In-Reply-To"] for m in arrived}.values())
    assert {receipts[message["Message-ID"]] for message in film.acknowledged} == {1}
    unasked = "SELECT kind FROM games_wait WHERE game_id = %s AND deadline IS NULL"
    if film.site.sql("SELECT status FROM games_game WHERE id = %s", film.pk) == [("playing",)]:
        until(lambda: not film.site.sql(unasked, film.pk), "every question to be asked")


def log_is_consistent(site, game_id):
    """The events fold to the stored state, with one roll a conflict and one default a wait."""

    def decoded(value):
        return json.loads(value) if isinstance(value, str) else value

    query = "SELECT last_event, stored_state FROM games_game WHERE id = %s"
    ((last, stored),) = site.sql(query, game_id)
    query = "SELECT number, kind, data FROM games_event WHERE game_id = %s ORDER BY number"
    rows = site.sql(query, game_id)
    assert [number for number, *_ in rows] == list(range(1, last + 1))
    events = [storage.load(storage.EVENTS[kind], decoded(data)) for _, kind, data in rows]

    state, rolled = State(), []
    for event in events:
        answer = getattr(event, "choice", event)
        if getattr(answer, "by", None) is By.CLOCK and not isinstance(event, e.WentAway):
            assert getattr(answer, "seat", None) in {wait.seat for wait in waits(state)}, event
        if isinstance(event, e.Rolled):
            assert event.number == len(rolled) + 1
            assert state.challenges not in rolled
            rolled.append(state.challenges)
        state = evolve(state, event)
    assert state == storage.load(State, decoded(stored))
    assert site.sql("SELECT count(*) FROM games_post WHERE game_id = %s", game_id) == [
        (state.posts,)
    ]
    clocks = site.sql(
        "SELECT s.number, w.kind, w.about FROM games_wait w "
        "JOIN games_seat s ON s.id = w.seat_id WHERE w.game_id = %s",
        game_id,
    )
    assert sorted(clocks) == sorted((wait.seat, wait.kind, wait.about) for wait in waits(state))
    return events
