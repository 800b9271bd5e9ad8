"""Freezes a database with a film in every phase: `python -m tests.released.freeze VERSION`.

Do it for each release that changes what is stored, and never change a folder that is there.
"""

import json
import lzma
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import django
import time_machine

HERE = Path(__file__).parent
FROZEN_AT = datetime(2027, 1, 4, 12, tzinfo=UTC)
PASSWORD = "a frozen password"
SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "zombiecinema.settings",
    "SECRET_KEY": "frozen",
    **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL", "SITE_URL"], ""),
}


def films(clock):
    """Plays each film into its phase. Each is titled by that."""
    from games.actions import lobby
    from games.actions.record import locked
    from tests.mails import reply_to
    from tests.table import PROSE, Table, deliver

    def film(title, players=3, **plan):
        return Table(clock, players, title=title, board="short", **plan)

    # This one lets a day go by, so it comes first.
    table = film("finished, public, with a gap").cast().frame().win()
    table.wait(25)
    table.play_to_the_credits().publish().reply(1, "/public yes as Ann")

    table = film("cast", language="de", open_seats=1).cast(1)
    table.reply(2, f"/trade {table.state.seat(2).cards[0] + 1} with 3")
    table.reply(3, "/avoid\nspiders")
    film("frame").cast()
    film("consent").cast().frame(1, "/peril Bob")
    table = film("play and close, with a draft and an order").cast().frame()
    table.reply(2, "These words are held.\n/acept")
    table.reply(3, "/order pass\n/timezone Europe/Berlin\n((Größe 🧟))")
    film("answer, with a sealed side").cast().frame().challenge().reply(3, "/ally Bob")
    film("side").cast().frame().challenge().reply(2, "/accept")
    film("narrate").cast().frame().win()
    for wait in ("rescue", "exit", "finale", "credits"):
        film(wait).cast().frame().win().play_to_the_credits(stop_at=wait)
    film("rewrite, after an X-card").cast().frame().reply(2, "/xcard 4")
    film("paused").cast().frame().reply(2, "/pause until 3d")

    table = film("a seat handed over, and one away", 4).cast().frame()
    table.reply(3, "/away")
    table.reply(4, "/quit yes")
    with locked(table.pk) as game:
        lobby.invite(game, table.seat(1), "player5@example.com", 4)

    table = film("mail on its way in and out").cast().frame()
    deliver(reply_to(table.last(2), f"Unread when frozen. {PROSE}"))


def freeze(folder):
    from django.db import connection

    from games.archive.exports import export
    from games.letters import compose
    from games.models import Game
    from zombiecinema.accounts.models import Player
    from zombiecinema.database import migrate

    with time_machine.travel(FROZEN_AT, tick=False) as clock:
        migrate()
        films(clock)
        game = Game.objects.latest("pk")
        game.seated()[2].notices.create(kind="urgent")
        compose.write_due(game.pk)
        player = Player.objects.get(email="player1@example.com")
        player.set_password(PASSWORD)
        player.save()
        exports = [
            json.loads(export(pk, "json")) for pk in Game.objects.values_list("pk", flat=True)
        ]
    folder.mkdir()
    with lzma.open(folder / "database.sql.xz", "wt", encoding="utf-8") as dump:
        dump.writelines(f"{line}\n" for line in connection.connection.iterdump())
    with lzma.open(folder / "exports.json.xz", "wt", encoding="utf-8") as dump:
        json.dump(exports, dump, ensure_ascii=False, indent=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SETTINGS, DATA_DIR=data)
        django.setup()
        freeze(HERE / sys.argv[1])
