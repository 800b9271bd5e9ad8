from django.db import models
from django.utils import timezone

from games.models.film import LONGEST_TITLE, Seat
from games.models.posts import Post


class Cut(models.Model):
    """One change to a post as the book has it. The post itself stays whole."""

    class Kind(models.TextChoices):
        DROP = "drop"
        TRIM = "trim"
        TITLE = "title"

    post = models.ForeignKey(Post, models.CASCADE, related_name="cuts")
    by = models.ForeignKey(Seat, models.CASCADE, related_name="cuts")
    kind = models.CharField(max_length=5, choices=Kind)
    # For a trim, the places of its words in the post, so that no copy outlives an X-card.
    words = models.JSONField(default=list)
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    # The author took it back, and nobody else may make it again.
    restored = models.BooleanField(default=False)
    # Whether a letter has listed it for the author or, once it is restored, for an editor.
    mailed = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
