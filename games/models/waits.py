from django.db import models

from games.models.film import Game, Seat
from games.rules import state
from zombiecinema.selects import Select


class Wait(models.Model):
    """The clock of one open wait. The rules say which are open; the row goes when it closes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="waits")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="waits")
    kind = models.CharField(max_length=8)
    about = models.PositiveIntegerField()
    # How long the clock will run once it starts: a pace, or what a pause left of one.
    allowance = models.DurationField()
    # The mail that asks the question, and the deadline that it names.
    letter = models.ForeignKey("Letter", models.SET_NULL, null=True, related_name="waits")
    promised = models.DateTimeField(null=True)
    # Empty until that mail is out, and while the film is paused.
    deadline = models.DateTimeField(null=True, db_index=True)
    remind_at = models.DateTimeField(null=True, db_index=True)
    # The player's hours as they were when the deadline was set.
    hours = models.TextField(blank=True)
    reminded = models.BooleanField(default=False)
    extended = models.BooleanField(default=False)
    # An invitation that ran out while the film could not begin, and simply stays open.
    lapsed = models.BooleanField(default=False)

    @property
    def owed(self) -> state.Wait:
        return state.Wait(self.seat.number, state.Owed(self.kind), self.about)

    @property
    def unasked(self) -> bool:
        return self.letter_id is None and self.deadline is None and not self.lapsed


WAITS = Select(Wait)
# With the hours of whoever owes them.
PLAYERS_WAITS = Select(Wait, "seat", "seat__player")


class Heartbeat(models.Model):
    """One row: when the sweep last ran, which tells an outage from a silent player."""

    at = models.DateTimeField()
