from django.db import models

from games.models.film import Game


class Vocabulary(models.Model):
    """Each word that was ever written in a film, once, between spaces.

    It only finds the films worth looking into. What is shown comes from their posts as they
    stand, so nothing has to be taken out of here when a post is hidden.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="vocabulary")
    story = models.TextField()
    talk = models.TextField()
    # The words of the latest posts, known or not. Adding to these is quicker than looking.
    latest_story = models.TextField(default=" ")
    latest_talk = models.TextField(default=" ")
