"""Films whose players sit in no other, so that no block, limit or setting reaches further."""

from games.models import Game
from tests.sequels.conftest import type_in
from tests.table import Table
from zombiecinema.mailroom.models import OutgoingMail

SEED = "07" * 32


class Film(Table):
    """Its players are NAME1@example.com, NAME2@example.com and so on."""

    def __init__(self, clock, name, pk, players=6):
        self.clock, self.pk = clock, pk
        self.addresses = [f"{name}{seat}@example.com" for seat in range(1, players + 1)]

    @classmethod
    def start(cls, clock, name, players=3, **plan):
        film = cls(clock, name, None, players)
        plan = {"title": name, "addresses": film.addresses, "board": "short", "seed": SEED} | plan
        film.pk = Table(clock, **plan).pk
        return film

    @classmethod
    def find(cls, clock, name):
        return cls(clock, name, Game.objects.get(title=name).pk)

    def seat(self, number):
        return self.game.seats.filter(player__email=self.addresses[number - 1]).latest("pk")

    def outgoing(self, seat):
        rows = OutgoingMail.objects.filter(to=self.addresses[seat - 1], letter__seat__game=self.pk)
        return rows.order_by("pk")

    def held(self, seat):
        return list(self.seat(seat).drafts.order_by("pk").values_list("code", "text"))

    def play(self, seat, text):
        """Makes a move without the time that its mails would take. It must not be refused."""
        type_in(self, seat, text)
