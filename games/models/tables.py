"""Playing with strangers: listed films, requests for a seat, and ways to be rid of someone."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.film import Game, Seat
from zombiecinema.accounts.models import LONGEST_NAME, Player
from zombiecinema.mailroom.keys import new_key

LONGEST_LINE = 500


def new_code() -> str:
    return secrets.token_hex(6)


class Tempo(models.TextChoices):
    """The paces, in the few groups by which people look for a table."""

    LIVE = "live", _("Up to 4 hours a move")
    DAILY = "daily", _("About a day a move")
    SLOW = "slow", _("2 days a move or more")

    @classmethod
    def of(cls, pace: timedelta) -> "Tempo":
        if pace <= timedelta(hours=4):
            return cls.LIVE
        return cls.DAILY if pace < timedelta(days=2) else cls.SLOW


class Listing(models.Model):
    """A film's entry among the open tables. It is written under the film's lock."""

    class Status(models.TextChoices):
        # It waits for the players of a running film to agree.
        PROPOSED = "proposed"
        OPEN = "open"
        CLOSED = "closed"
        TAKEN_DOWN = "taken_down"

    LIVE = (Status.PROPOSED, Status.OPEN)

    game = models.OneToOneField(Game, models.CASCADE, related_name="listing")
    # Names it in public, where neither the film's slug nor its join link may show.
    code = models.CharField(max_length=12, unique=True, default=new_code)
    # The seat that listed it. The listing closes once that seat no longer hosts.
    host = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES)
    note = models.TextField(blank=True)
    # How many seats it offers, counting those that it has filled.
    seats = models.PositiveSmallIntegerField()
    admits_anyone = models.BooleanField(default=False)
    # It was made after the film had begun.
    mid_film = models.BooleanField(default=False)
    # The ids of the seats that were asked whether it may be listed, and of those that agreed.
    asked = models.JSONField(default=list)
    agreed = models.JSONField(default=list)
    listed_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Since when enough players have cast for the film to begin.
    ready_at = models.DateTimeField(null=True)
    # The film's last event when the listing was last brought up to date.
    checked_at_event = models.PositiveIntegerField(default=0)
    # Those who wait for such a table have been told.
    announced = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("open_table", args=[self.code])


class SeatRequest(models.Model):
    """A player asks for a seat at a listed table."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ADMITTED = "admitted"
        TURNED_AWAY = "turned_away"
        # Taken back, or the listing ended first. They may ask again.
        LAPSED = "lapsed"

    listing = models.ForeignKey(Listing, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seat_requests")
    line = models.TextField(blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["listing", "player"], name="ask_once")]


class TableAlert(models.Model):
    """A player wants a mail when a table of this kind opens."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="table_alert"
    )
    # Empty for any.
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, blank=True)
    tempo = models.CharField(max_length=8, choices=Tempo, blank=True)


class ListingKey(models.Model):
    """The reply key of our mails about one listing to one player who has no seat there."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    listing = models.ForeignKey(Listing, models.CASCADE, related_name="keys", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="listing_keys")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["listing", "player"], name="one_key_each")]


class RemovalVote(models.Model):
    """One player's wish that another leave their running film. Its target never sees it."""

    target = models.ForeignKey(Seat, models.CASCADE, related_name="votes_against", db_index=False)
    voter = models.ForeignKey(Seat, models.CASCADE, related_name="removal_votes")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["target", "voter"], name="vote_once")]


class PersonalBlocks(models.Manager["PersonalBlock"]):
    def apart_from(self, player: Player) -> set[int]:
        """Returns the ids of all whom the player has blocked, or who have blocked them."""
        rows = self.filter(models.Q(player=player) | models.Q(blocked=player))
        return {each for pair in rows.values_list("player", "blocked") for each in pair} - {
            player.pk
        }

    def keep_apart(self, player: Player, others: Iterable[Player | None]) -> bool:
        """Whether the player may not sit with one of the others."""
        return not self.apart_from(player).isdisjoint(other.pk for other in others if other)


class PersonalBlock(models.Model):
    """A player never wants to be seated with another, who is not told."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # What they were called at the time, so that a block does not follow them to a new name.
    name = models.CharField(max_length=LONGEST_NAME)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PersonalBlocks] = PersonalBlocks()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="block_once")]
