import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.rules import events, presence, storage
from games.rules.dice import SEED_BYTES, SeededDice
from games.rules.state import State, Status
from zombiecinema.accounts.models import LONGEST_NAME, Player
from zombiecinema.selects import Select

LONGEST_TITLE = 120
LONGEST_SETTING = 2000
REREADS = 5
SHELF_AFTER = timedelta(days=30)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Games(models.Manager["Game"]):
    def public(self) -> "models.QuerySet[Game]":
        return self.filter(agreed_at__isnull=False, barred=False)


class Game(models.Model):
    """One film. Every write to it, or to a row that belongs to it, holds this row's lock."""

    slug = models.SlugField(max_length=64, unique=True)
    title = models.CharField(max_length=LONGEST_TITLE)
    setting = models.TextField(blank=True)
    opening = models.TextField(blank=True)
    pace = models.DurationField()
    captions = models.JSONField()
    cards = models.JSONField()
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed)
    join_token = models.CharField(max_length=32, unique=True, default=new_token)

    # The fold of all events so far, so that no request replays them.
    stored_state = models.JSONField()
    status = models.CharField(max_length=8, default=Status.CASTING.value)
    last_event = models.PositiveIntegerField(default=0)
    began_at_event = models.PositiveIntegerField(default=0)
    # For undoing it: the first and last event of each seat's latest message, by the seat's id.
    last_messages = models.JSONField(default=dict)
    # Changes to posts that no event records. Pages go by this and `last_event` to stay fresh.
    edits = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(default=timezone.now)
    last_move_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True)
    resume_at = models.DateTimeField(null=True, db_index=True)
    finished_at = models.DateTimeField(null=True)

    # Since when every player has agreed that anyone may read it; empty while one does not.
    agreed_at = models.DateTimeField(null=True, db_index=True)
    # A moderator took it off the public shelf. Its players keep it.
    barred = models.BooleanField(default=False)
    # What a reader may want to know beforehand, as codes.
    content_notes = models.JSONField(default=list)
    # What the book says of itself, on the shelf and in link previews.
    blurb = models.TextField(blank=True)
    # Scripted, and played by nobody.
    sample = models.BooleanField(default=False)
    # One visitor and two stand-ins. It sends no mail, is never public, and is soon deleted.
    practice = models.BooleanField(default=False)
    # The film that this one is the sequel to.
    prequel = models.OneToOneField("self", models.SET_NULL, null=True, related_name="sequel")
    # The secret link's token. It opens the story only while every player is willing.
    secret_token = models.CharField(max_length=32, blank=True, db_index=True)
    comments_off = models.BooleanField(default=False)
    # Changes to applause and comments. What is shown of those goes by this to stay fresh.
    reactions = models.PositiveIntegerField(default=0)

    objects: ClassVar[Games] = Games()
    _decoded: tuple[object, State] | None = None
    # Whether this request's reader came by the secret link. It is not stored.
    secret = False

    def get_absolute_url(self) -> str:
        return reverse("film", args=[self.slug])

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{self.get_absolute_url()}"

    @property
    def public_slug(self) -> str:
        """What names the film in its reader's addresses: the slug, or the secret link's token."""
        return self.secret_token if self.secret and self.secret_token else self.slug

    @property
    def join_url(self) -> str:
        return f"{settings.SITE_URL}{reverse('join', args=[self.join_token])}"

    @property
    def public_path(self) -> str:
        return reverse("public_story", args=[self.public_slug])

    @property
    def public_url(self) -> str:
        return f"{settings.SITE_URL}{self.public_path}"

    @property
    def state(self) -> State:
        """The stored state, decoded once for as long as it is not replaced."""
        if self._decoded is None or self._decoded[0] is not self.stored_state:
            self._decoded = self.stored_state, storage.load(State, self.stored_state)
        return self._decoded[1]

    @property
    def dice(self) -> SeededDice:
        return SeededDice(bytes.fromhex(self.seed))

    @property
    def public(self) -> bool:
        return self.agreed_at is not None and not self.barred

    @property
    def shelved(self) -> bool:
        """Left unfinished: still readable, and anyone can still resume it."""
        if self.paused_at is None or self.resume_at:
            return False
        return timezone.now() - self.paused_at >= SHELF_AFTER

    def is_quiet(self, now: datetime) -> bool:
        """Whether nobody has moved or posted for a full pace (T5)."""
        return now - self.last_move_at >= self.pace

    def edited(self, **fields: object) -> None:
        """Under the lock: what readers see has changed, though no event says so."""
        for name, value in {"edits": self.edits + 1, **fields}.items():
            setattr(self, name, value)
        self.save(update_fields=["edits", *fields])

    def seated(self) -> list["Seat"]:
        return self.own(SEATS.where(f"{AT_THE_TABLE} ORDER BY seat.number", self.pk))

    def own(self, seats: list["Seat"]) -> list["Seat"]:
        """Returns these seats of the film, which then share this row of it."""
        for seat in seats:
            seat.game = self
        return seats

    def seated_unlocked(self, read: Callable[[], list["Seat"]] | None = None) -> list["Seat"]:
        """Without the lock, seats may have come or gone since this row was read."""
        for _ in range(REREADS):
            found = (read or self.seated)()
            if len(found) == len(self.stored_state["seats"]):
                break
            self.refresh_from_db()
        return found


class Seats(models.Manager["Seat"]):
    def current(self) -> "models.QuerySet[Seat]":
        """One row for each seat at the table. Its player may have quit: see `Seat.has_left`."""
        return self.filter(left=False)


class Seat(models.Model):
    """One player's time in a seat. A newcomer gets a new row, so old posts keep their author."""

    class Parting(models.TextChoices):
        """How a player lost the seat, where that was the host's doing."""

        WITHDRAWN = "withdrawn"
        REMOVED = "removed"
        REPLACED = "replaced"
        # The host began the film before their time to cast was up.
        LEFT_OUT = "left_out"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    # Empty while the seat is kept for whoever follows the invitation link.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    # 0 once the film has begun without this seat.
    number = models.PositiveSmallIntegerField()
    # The seat went to someone else, or the film began without it. Ask `has_left` instead.
    left = models.BooleanField(default=False)
    # They followed the invitation link, so the host was never told their address.
    by_link = models.BooleanField(default=False)
    # The address as it was typed into the invitation, and the one player who may see it.
    invited_as = models.EmailField(blank=True)
    invited_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # They started the film, followed its link or have made a move. Only they can come to host it.
    joined = models.BooleanField(default=False)
    parting = models.CharField(max_length=9, choices=Parting, blank=True)
    colour = models.CharField(max_length=8)
    character = models.CharField(max_length=LONGEST_NAME, blank=True)
    sheet = models.ForeignKey("Post", models.SET_NULL, null=True, related_name="+")
    away_until = models.DateTimeField(null=True, db_index=True)
    # Whether the film may be public, as far as this player goes. None: they have not said.
    agrees = models.BooleanField(null=True)
    # Whether it may be shared by a secret link. None: as far as `agrees` goes.
    shares = models.BooleanField(null=True)
    # The name that they gave for the public cast list, if any.
    credit = models.CharField(max_length=LONGEST_NAME, blank=True)
    # The host has named them to work on the final cut.
    is_editor = models.BooleanField(default=False)
    # Someone else has changed the blurb, and no letter has said so yet.
    blurb_untold = models.BooleanField(default=False)

    mailed_up_to = models.PositiveIntegerField(default=0)
    news_sent_at = models.DateTimeField(null=True)
    first_message_id = models.CharField(max_length=255, blank=True)

    objects: ClassVar[Seats] = Seats()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "player"], condition=models.Q(left=False), name="one_seat_each"
            )
        ]

    @property
    def is_unanswerable(self) -> bool:
        """Whether its player deleted their account without a word on going public."""
        return self.agrees is None and self.player is not None and self.player.deleted

    @property
    def has_left(self) -> bool:
        """Whether this player has quit, been replaced, or been dropped when the film began."""
        # Not through `state`, since decoding all of it would cost every request.
        seats = self.game.stored_state["seats"]
        return self.left or any(seat["quit"] for seat in seats if seat["number"] == self.number)

    @property
    def is_free(self) -> bool:
        """Whether the host may offer it to a newcomer."""
        return not self.left and presence.is_free(self.game.state, self.number)

    def address_for(self, reader_id: int | None) -> str:
        """Returns the invitation's address if this reader typed it, and else nothing."""
        return self.invited_as if reader_id and reader_id == self.invited_by_id else ""


GAMES, SEATS = Select(Game), Select(Seat, "player")
AT_THE_TABLE = 'seat.game_id = %s AND NOT seat."left"'


class Event(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=32)
    data = models.JSONField()
    # The post that takes this event's place in the thread.
    post = models.OneToOneField("Post", models.CASCADE, null=True, related_name="event")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="event_number")]

    def load(self) -> events.Event:
        return storage.load(storage.EVENTS[self.kind], self.data)


class Subject(models.Model):
    """Something to leave out or keep off screen. Nothing names who asked, or says when."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="subjects")
    text = models.CharField(max_length=200)
    off_screen = models.BooleanField(default=False)
    # Lets its author correct it. It differs for each subject, and takes the secret key to check.
    mark = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["off_screen", "text"]

    def mark_of(self, seat_id: int) -> str:
        """Returns the mark that this subject has if that seat listed it."""
        return salted_hmac("subject", f"{self.pk}:{seat_id}", algorithm="sha256").hexdigest()
