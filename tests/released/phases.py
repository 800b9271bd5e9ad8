"""A film in every phase, titled by that. Every release has frozen these."""

from games.actions import lobby
from games.actions.record import locked
from games.letters import compose
from tests.cast import ADDRESSES
from tests.mails import reply_to
from tests.released.films import SEED
from tests.released.freeze import PASSWORD
from tests.table import PROSE, Table, deliver
from zombiecinema.accounts.models import Player


def store(clock):
    def film(title, players=3, **plan):
        return Table(clock, players, title=title, board="short", seed=SEED, **plan)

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

    player = Player.objects.get(email=ADDRESSES[0])
    player.set_password(PASSWORD)
    player.save()


def leave_mail_on_its_way(clock):
    """Leaves a reply unread and a letter unsent. No sweep may follow."""
    table = Table(clock, title="mail on its way in and out", board="short", seed=SEED)
    deliver(reply_to(table.cast().frame().last(2), f"Unread when frozen. {PROSE}"))
    table.seat(3).notices.create(kind="urgent")
    compose.write_due(table.pk)
