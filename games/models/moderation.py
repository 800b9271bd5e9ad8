from django.db import models
from django.utils import timezone

from games.models.film import Game, Seat
from games.models.posts import Post, Revision
from games.models.readers import Comment
from games.models.tables import Listing

LONGEST_REPORT = 2000


class Report(models.Model):
    """A complaint about a story, a post or a listing. Nothing records who made it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="reports")
    comment = models.ForeignKey(Comment, models.CASCADE, null=True, related_name="reports")
    listing = models.ForeignKey(Listing, models.CASCADE, null=True, related_name="reports")
    # What the listing said in public then, since its host can change that.
    listed = models.TextField(blank=True)
    text = models.TextField()
    # The moderators got a mail for this one.
    mailed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)


class Removal(models.Model):
    """A moderator hid this post. Here is what it takes to bring it back."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="removal")
    words = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    # Play goes on meanwhile, and may strike or withdraw the post.
    status = models.CharField(max_length=12, choices=Post.Status)
    # The ids of the earlier wordings that the table could see.
    history = models.JSONField(default=list)
    # The character's name, if the post was their sheet.
    character = models.TextField(blank=True)


class Ejection(models.Model):
    """A block took this seat from its player, who did not choose to quit."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
