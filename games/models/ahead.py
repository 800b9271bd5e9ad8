from django.db import models

from games.models.film import LONGEST_TITLE, Seat


class WordsAhead(models.Model):
    """A framing or a narration that waits for its moment. Only its author sees it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="words_ahead", db_index=False)
    # The `Owed` that it answers.
    kind = models.CharField(max_length=8)
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    text = models.TextField()
    html = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "kind"], name="one_each_ahead")]
