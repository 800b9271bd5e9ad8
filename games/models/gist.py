from django.db import models

from games.models.film import Game


class Gist(models.Model):
    """What the shelf sorts and filters a public film by. It is made from the film's posts."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="gist")
    words = models.PositiveIntegerField()
    # How often each language's commonest words occur, and the language that follows from that.
    common = models.JSONField()
    language = models.CharField(max_length=8, blank=True)
    # See `language.phrase_filter`. Last, so that SQLite reads the other columns without it.
    phrases = models.BinaryField()
