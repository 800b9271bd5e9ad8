"""Run in a process of its own on a frozen database: opens all of it, and plays every film on."""

import json
import sys
from datetime import timedelta
from pathlib import Path

import django
import time_machine

from tests.released.freeze import FROZEN_AT, PASSWORD, area, read

PROSE = (
    "After the upgrade the night is just as dark, and there is just as little petrol in the van."
)
ANSWERS = {
    "cast": f"/character Kit\n{PROSE}",
    "consent": "/consent",
    "answer": "/accept",
    "close": "/close",
    "play": "/done",
    "rewrite": f"/rewrite\n{PROSE}",
    **dict.fromkeys(["narrate", "exit", "finale", "credits"], f"/narrate\n{PROSE}"),
}


def rows_by_table():
    from django.db import connection

    counts = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT COUNT(*) FROM {connection.ops.quote_name(table)}")
            [counts[table]] = cursor.fetchone()
    return counts


def upgrade():
    from zombiecinema.database import migrate

    before = rows_by_table()
    migrate()
    after = rows_by_table()
    assert [table for table, rows in before.items() if after.get(table, 0) < rows] == []


def opens_whole(exports, accounts):
    from games.archive.exports import FORMATS, export
    from games.models import Game
    from games.rules.evolve import fold
    from tests.released import downloads
    from tests.views.visitor import Visitor

    # Before anyone signs in, which changes their download.
    lost = downloads.lacks(downloads.accounts(), accounts, "accounts")
    assert not lost, lost
    assert Game.objects.count() == len(exports)
    for then in exports:
        game = Game.objects.get(slug=then["slug"])
        lost = downloads.lacks(json.loads(export(game.pk, "json")), then, game.title)
        assert not lost, lost
        assert fold(row.load() for row in game.events.order_by("number")) == game.state
        # Painting an EPUB's cover is slow, and the other books hold the same story.
        formats = FORMATS if then["status"] == "finished" else ("html", "md")
        assert all(export(game.pk, name) for name in formats)
        # A practice film opens only with its cookie.
        if not game.practice:
            visitor = Visitor(game.seated()[0].player, game.get_absolute_url())
            assert all(game.title in visitor.open(page) for page in ("", "story/")), game.title


def phases_open():
    from django.contrib.auth import authenticate

    from games.archive.search import Search
    from games.models import Game
    from tests.views.visitor import Visitor

    assert authenticate(email="player1@example.com", password=PASSWORD)
    casting = Game.objects.get(title="cast")
    host, *guests = casting.seated()
    awaited = [seat.player.email for seat in guests if seat.player and not seat.joined]
    assert host.joined
    assert awaited[0] in Visitor(host.player, casting.get_absolute_url()).open()
    assert not Game.objects.filter(posts__kind="character", posts__seat__joined=False)
    public = Game.objects.public().get(title__startswith="finished, public")
    assert "played by Ann" in Visitor(None).open(public.public_path)
    assert "finished, public" in Visitor(None).open("/stories/?q=diner")
    narrowed = '/stories/?q="at the diner"&language=en&length=short'
    assert "finished, public" in Visitor(None).open(narrowed)
    assert list(Search("Groesse", public=False).among(Game.objects.all()))
    assert Game.objects.filter(seats__drafts__text__startswith="These words are held.").exists()


def next_move(game):
    game.refresh_from_db()
    if game.status == "casting" and sum(seat.cast for seat in game.state.seats) >= 3:
        return game.seated()[game.state.acting_host - 1], "/begin"
    wait = game.waits.exclude(seat__player=None).order_by("seat__number", "-kind").first()
    answer = "/resume" if game.status == "paused" else ANSWERS.get(wait.kind, "/pass")
    return wait.seat, answer


def mail_goes_on():
    from games.models import Post
    from tests.table import sweep
    from zombiecinema.mailroom.models import OutgoingMail

    sweep()
    assert not OutgoingMail.objects.filter(status="waiting").exists()
    assert Post.objects.filter(text__startswith="Unread when frozen.").count() == 1


def takes_a_reply(game, frozen_mail):
    """The reply is to a frozen mail. It is table talk if a check has made that mail stale."""
    from tests.mails import reply_to
    from tests.table import deliver, sweep

    frozen_event = game.last_event
    (seat, answer), before = next_move(game), game.last_event
    if before > frozen_event:
        seat, answer = game.seated()[0], f"/ooc {PROSE}"
    letter = seat.letters.filter(mail__in=frozen_mail).latest("pk")
    deliver(reply_to(letter.mail.message(), answer))
    sweep()
    game.refresh_from_db()
    assert game.last_event > before, game.title


def plays_to_the_credits(game):
    from games.actions import play
    from games.door.moment import Moment

    game.refresh_from_db()
    while game.status != "finished":
        seat, answer = next_move(game)
        message = play.Message(seat, answer, Moment.of(game.state, seat.number))
        with play.taking(message, lambda: True) as outcome:
            assert not outcome.problem, (game.title, answer, outcome.problem)
        game.refresh_from_db()


def main(folder):
    """Prints the title of each film that it has played to the credits."""
    from django.conf import settings

    from games.models import Game
    from zombiecinema.accounts.models import Player
    from zombiecinema.mailroom.models import OutgoingMail

    settings.ALLOWED_HOSTS.append("testserver")
    # Otherwise every test client would begin by listing all static files.
    settings.WHITENOISE_AUTOREFRESH = True
    # Freezing lets this much time go by.
    with time_machine.travel(FROZEN_AT + timedelta(hours=25), tick=False) as clock:
        upgrade()
        frozen_mail = list(OutgoingMail.objects.values_list("pk", flat=True))
        opens_whole(read(folder, "exports"), read(folder, "accounts"))
        phases_open()
        mail_goes_on()
        running = list(Game.objects.exclude(status="finished").order_by("pk"))
        for name, kept in read(folder, "kept").items():
            area(name).check(clock, kept)
        # Writing mail is most of the time that a move takes.
        Player.objects.update(mail="off", receipts=False)
        for game in running:
            # A practice film sends no mail.
            if not game.practice:
                takes_a_reply(game, frozen_mail)
            plays_to_the_credits(game)
            print(game.title)


if __name__ == "__main__":
    django.setup()
    main(Path(sys.argv[1]))
