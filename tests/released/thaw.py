"""Run in a process of its own on a frozen database: opens all of it, and plays every film on."""

import json
import lzma
import sys
from datetime import timedelta
from pathlib import Path

import django
import time_machine

from tests.released.freeze import FROZEN_AT, PASSWORD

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


def lacks(now, then, path="film"):
    """Where an export has lost or changed something. It may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [p for key in then for p in lacks(now.get(key, ...), then[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [p for n, each in enumerate(then) for p in lacks(now[n], each, f"{path}[{n}]")]
    return [] if now == then else [path]


def opens_whole(exports):
    from django.contrib.auth import authenticate

    from games.archive.exports import FORMATS, export
    from games.archive.search import Search
    from games.models import Game
    from games.rules.evolve import fold
    from tests.views.visitor import Visitor

    player = authenticate(email="player1@example.com", password=PASSWORD)
    assert Game.objects.count() == len(exports)
    for then in exports:
        game = Game.objects.get(slug=then["slug"])
        assert lacks(json.loads(export(game.pk, "json")), then) == [], game.title
        assert fold(row.load() for row in game.events.order_by("number")) == game.state
        assert all(export(game.pk, name) for name in FORMATS)
        for page in ("", "story/"):
            assert game.title in Visitor(player, game.get_absolute_url()).open(page)
    casting = Game.objects.filter(status="casting", seats__joined=False).first()
    host, *guests = casting.seated()
    awaited = [seat.player.email for seat in guests if seat.player and not seat.joined]
    assert host.joined
    assert awaited[0] in Visitor(host.player, casting.get_absolute_url()).open()
    assert not Game.objects.filter(posts__kind="character", posts__seat__joined=False)
    assert "played by Ann" in Visitor(None).open(Game.objects.public().get().public_path)
    assert "finished, public" in Visitor(None).open("/stories/?q=diner")
    narrowed = '/stories/?q="at the diner"&language=en&length=short'
    assert "finished, public" in Visitor(None).open(narrowed)
    assert list(Search("Groesse", public=False).among(Game.objects.all()))
    assert Game.objects.filter(seats__drafts__text__startswith="These words are held.").exists()


def plays_on():
    """First by a reply to a mail from before, then to the credits."""
    from games.language.moment import Moment

    from games.actions import play
    from games.models import Game, Post
    from tests.mails import reply_to
    from tests.table import deliver, sweep
    from zombiecinema.accounts.models import Player
    from zombiecinema.mailroom.models import OutgoingMail

    def next_move(game):
        game.refresh_from_db()
        if game.status == "casting" and sum(seat.cast for seat in game.state.seats) >= 3:
            return game.seated()[0], "/begin"
        wait = game.waits.exclude(seat__player=None).order_by("seat__number", "-kind").first()
        answer = "/resume" if game.status == "paused" else ANSWERS.get(wait.kind, "/pass")
        return wait.seat, answer

    frozen_mail = list(OutgoingMail.objects.values_list("pk", flat=True))
    sweep()
    assert not OutgoingMail.objects.filter(status="waiting").exists()
    assert Post.objects.filter(text__startswith="Unread when frozen.").count() == 1
    # Writing mail is most of the time that a move takes.
    Player.objects.update(mail="off", receipts=False)
    for game in Game.objects.exclude(status="finished"):
        (seat, answer), before = next_move(game), game.last_event
        letter = seat.letters.filter(mail__in=frozen_mail).latest("pk")
        deliver(reply_to(letter.mail.message(), answer))
        sweep()
        game.refresh_from_db()
        assert game.last_event > before, game.title
        while game.status != "finished":
            seat, answer = next_move(game)
            message = play.Message(seat, answer, Moment.of(game.state, seat.number))
            with play.taking(message, lambda: True) as outcome:
                assert not outcome.problem, (game.title, answer, outcome.problem)
            game.refresh_from_db()
        print(game.title)


def main(folder):
    from django.conf import settings

    from zombiecinema.database import migrate

    settings.ALLOWED_HOSTS.append("testserver")
    with lzma.open(folder / "exports.json.xz") as frozen:
        exports = json.load(frozen)
    with time_machine.travel(FROZEN_AT + timedelta(hours=25), tick=False):
        migrate()
        opens_whole(exports)
        plays_on()


if __name__ == "__main__":
    django.setup()
    main(Path(sys.argv[1]))
