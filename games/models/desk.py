from django.db import models

from games.models.film import Seat


class Desk(models.Model):
    """What a player has read and typed on the site. It is theirs alone, so it needs no lock."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="desk")
    # A post's number.
    read_up_to = models.PositiveIntegerField(default=0)
    # An event's number: how far they have read in what happened after that post.
    read_event = models.PositiveIntegerField(default=0)
    # The composer's fields, by name.
    typed = models.JSONField(default=dict)
    # The form that wrote here last; and when it was sent, if it was.
    token = models.CharField(max_length=64, blank=True)
    sent_at = models.DateTimeField(null=True)
