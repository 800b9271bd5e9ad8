from django.db import models
from django.utils import timezone

from games.models.film import Game
from zombiecinema.accounts.models import LONGEST_NAME, Player

LONGEST_COMMENT = 4000


class Applause(models.Model):
    """One reader's applause for a film. Others see only how many there are."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="applause", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="applause")
    # False once it is taken back. The row stays, so that applauding again is no news.
    stands = models.BooleanField(default=True)
    # A digest has told the table of it.
    told = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="applaud_once")]


class Following(models.Model):
    """A reader gets mail about a running film's new chapters."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="followings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="followings")
    # The first event of the last chapter that they know of.
    up_to = models.PositiveIntegerField(default=0)
    # The film's last event when we last looked for new chapters.
    checked_at_event = models.PositiveIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True)
    # A digest has told the table of it.
    told = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="follow_once")]


class Comment(models.Model):
    """A reader's words below a public film. They are no part of its story or thread."""

    class Status(models.TextChoices):
        STANDING = "standing"
        # By its author. The words are gone from this row, which keeps the number.
        DELETED = "deleted"
        # By the table.
        REMOVED = "removed"
        # By a moderator.
        HIDDEN = "hidden"

    game = models.ForeignKey(Game, models.CASCADE, related_name="comments", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="comments")
    # The name that its author chose to sign it with.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    # The number of the comment that it answers.
    answers = models.PositiveIntegerField(null=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.STANDING)
    # A digest has told the table of it.
    told = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="comment_number")]


class Digest(models.Model):
    """When a film's table next hears of its readers."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="digest")
    # Empty while there is nothing to tell.
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)
