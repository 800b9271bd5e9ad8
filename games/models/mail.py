from django.db import models
from django.utils import timezone

from games.models.film import Seat
from zombiecinema.mailroom.keys import new_key
from zombiecinema.selects import Select


class Notice(models.Model):
    """A reason to write to a player. All of a seat's notices go out together, as one letter."""

    class Kind(models.TextChoices):
        NEWS = "news"
        ASK = "ask"
        REMINDER = "reminder"
        RECEIPT = "receipt"
        # Something that must not wait for the next bundle, such as a pause.
        URGENT = "urgent"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=8, choices=Kind)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    receipt = models.JSONField(null=True)
    # Set while it is parked: the error that writing its letter ended in.
    crash = models.TextField(blank=True)


NOTICES = Select(Notice)


class Letter(models.Model):
    """A game mail. Its key says who answers, and to which moment."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="letters")
    moment = models.JSONField()
    revoked = models.BooleanField(default=False)
    mail = models.OneToOneField("mailroom.OutgoingMail", models.SET_NULL, null=True)
    # Enough to write it afresh, should an X-card fall before it is sent.
    after_event = models.PositiveIntegerField()
    receipt = models.JSONField(null=True)
    # It sends a message back or asks again; only so many of these go out in a day.
    rebuff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
