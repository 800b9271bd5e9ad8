"""A film played by mail in the test's own process: real rows and mails, but no broker."""

import json
from datetime import timedelta
from itertools import count

from django.utils import timezone

from games.actions import clock, lobby
from games.archive.exports import export
from games.letters import compose
from games.models import Game, Heartbeat
from games.rules.dice import SeededDice
from tests.cast import ADDRESSES, CAST, PROSE
from tests.mails import reply_to, text_of
from zombiecinema.mailroom import inbox, keys, outbox
from zombiecinema.mailroom.models import OutgoingMail


def sweep(send=True):
    """What the worker would do in one round."""
    for queue in set(inbox.unread().values_list("queue", flat=True)):
        inbox.read_queue(queue)
    clock.beat()
    for game_id in clock.films_due():
        clock.run(game_id)
    for game_id in compose.films_due():
        compose.write_due(game_id)
    if send:
        outbox.send_due()


def deliver(message, envelope_from="player@example.com"):
    inbox.store(message.as_bytes(), keys.key_in(message["To"]), envelope_from)


class Table:
    """Seats are counted as they were invited."""

    def __init__(self, clock, players=3, **plan):
        self.clock = clock
        self.addresses = ADDRESSES[:players]
        plan = {"title": "Last Orders", "addresses": self.addresses} | plan
        self.pk = lobby.create_film(lobby.Plan(**plan)).pk
        sweep()

    @property
    def game(self):
        return Game.objects.get(pk=self.pk)

    @property
    def state(self):
        return self.game.state

    @property
    def export(self):
        return json.loads(export(self.pk, "json"))

    @property
    def waits(self):
        return set(self.game.waits.values_list("seat__number", "kind"))

    @property
    def posts(self):
        """Seat, kind and text of each post since casting."""
        posts = self.game.posts.exclude(kind="character").order_by("number")
        return list(posts.values_list("seat__number", "kind", "text"))

    def seat(self, number):
        return self.game.seats.filter(player__email=ADDRESSES[number - 1]).latest("pk")

    def player(self, number):
        return self.seat(number).player

    def deadline(self, seat, kind):
        return self.seat(seat).waits.get(kind=kind).deadline

    def outgoing(self, seat):
        rows = OutgoingMail.objects.filter(to=ADDRESSES[seat - 1], letter__seat__game=self.pk)
        return rows.order_by("pk")

    def mails(self, seat):
        return [row.message() for row in self.outgoing(seat)]

    def last(self, seat):
        return self.outgoing(seat).last().message()

    def read(self, seat):
        return text_of(self.last(seat))

    def reply(self, seat, text, to=None, **headers):
        """Answers their latest mail. Returns the text of the receipt, if one came."""
        message = reply_to(self.last(seat) if to is None else to, text, **headers)
        deliver(message)
        sweep()
        receipts = self.outgoing(seat).filter(
            letter__receipt__in_reply_to=str(message["Message-ID"])
        )
        return text_of(receipts.last().message()) if receipts else None

    def now(self, seat, text):
        """Plays a message against the film as it stands, whatever mail they have seen."""
        self.reply(seat, "/status")
        return self.reply(seat, text)

    def wait(self, hours):
        """Lets time pass with the server running."""
        self.clock.shift(timedelta(hours=hours))
        Heartbeat.objects.update(at=timezone.now())
        sweep()

    def cast(self, *seats):
        for seat in seats or range(1, len(self.addresses) + 1):
            self.reply(seat, f"/character {CAST[seat - 1]}\nA regular at the diner.")
        return self

    def frame(self, seat=1, extra=""):
        self.reply(seat, f"/frame The Diner\n{extra}\n{PROSE}")
        return self

    def challenge(self, seat=1, target=2):
        self.reply(seat, f"/challenge {target}\nWho gets the keys?")
        return self

    def load_dice(self, *faces):
        """Finds a seed under which the next roll gives seats 1, 2, … these faces."""
        roll = self.state.rolls + 1
        seeded = (SeededDice(number.to_bytes(32)) for number in count())
        dice = next(d for d in seeded if all(d.die(roll, s) == f for s, f in enumerate(faces, 1)))
        Game.objects.filter(pk=self.pk).update(seed=dice.seed.hex())
        return self

    def win(self):
        """Seat 1 beats seat 2 in an open scene, and owes the narration."""
        self.load_dice(6, 1).challenge()
        self.reply(2, "/accept")
        for seat in range(3, len(self.addresses) + 1):
            self.reply(seat, "/pass")
        return self

    def publish(self):
        for seat in range(1, len(self.addresses) + 1):
            self.reply(seat, "/public yes")
        return self

    def play_to_the_credits(self, stop_at=None):
        """Everyone passes, rescues nobody and tells their exit, until the film is finished."""
        while self.state.status != "finished":
            seat, kind = min(self.waits)
            if kind == stop_at:
                break
            writes = kind in ("narrate", "exit", "finale", "credits")
            self.now(seat, f"/narrate\n{PROSE}" if writes else "/pass")
        return self
