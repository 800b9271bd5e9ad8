from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.film import LONGEST_TITLE, Game, Seat
from games.rules import events, storage
from games.rules.commands import Told
from games.rules.state import Kind

LONGEST_POST = 20_000
LONGEST_EXCERPT = 4000


class Post(models.Model):
    class Status(models.TextChoices):
        STANDING = "standing"
        GAP = "gap"
        STRUCK = "struck"
        # A refused framing, or a character that was cast anew.
        WITHDRAWN = "withdrawn"
        # By an X-card or a moderator. The words are gone from this row.
        HIDDEN = "hidden"

    game = models.ForeignKey(Game, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=12)
    status = models.CharField(max_length=12, choices=Status, default=Status.STANDING)
    # A scene's title, or a character's name.
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    # Where the zombies stood when it was written, and the space that it cites (R30, R31).
    zombies = models.PositiveSmallIntegerField(default=0)
    cites = models.PositiveSmallIntegerField(null=True)
    overruled_by = models.PositiveIntegerField(null=True)
    # For a narration, the event that decided its conflict: a gap's caption is made from it.
    outcome = models.JSONField(null=True)
    # The mail that it came in, for its author to compare.
    mail = models.ForeignKey("mailroom.IncomingMail", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="post_number")]

    @property
    def told(self) -> Told:
        return Told(
            self.number, self.seat.number or None, Kind(self.kind), self.zombies, self.cites
        )

    def conflict(self) -> events.Event | None:
        return self.outcome and storage.load(storage.EVENTS[self.outcome[0]], self.outcome[1])


class Revision(models.Model):
    """What a post said before it was changed."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    text = models.TextField()
    html = models.TextField()
    # Once its post was hidden, no page, mail or export shows it.
    hidden = models.BooleanField(default=False)
    replaced_at = models.DateTimeField(default=timezone.now)


class Draft(models.Model):
    """A message that was held back, or a refused framing. Only its author sees it."""

    class Code(models.TextChoices):
        """Why words are kept. A refused message has its refusal's code instead."""

        SENT_BACK = "sent_back", _("The framing was refused.")
        WITHHELD = "withheld", _("Your other words are held, unposted.")
        SEALED = "sealed", _("This will be posted when the challenge is answered.")
        PUT_ASIDE = "put_aside", _("This was in the box when other words took its place.")
        UNDONE = "undone", _("You took this back.")
        UNCLEAR = "unclear", _("We were not sure what you meant.")
        UNUSED = "unused", _("You wrote this ahead, and it was not played.")

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drafts")
    text = models.TextField()
    code = models.CharField(max_length=32, blank=True, default="")
    # The sentence that its author was told, where the code does not say it all.
    reason = models.TextField(blank=True)
    # The option that the words were for, and the form's other fields, such as a title.
    option = models.CharField(max_length=60, blank=True, default="")
    fields = models.JSONField(default=dict)
    # The moment that it answered.
    moment = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def excerpt(self) -> str:
        """Its words as a page lists them: only the beginning, if they are many."""
        if len(self.text) <= LONGEST_EXCERPT:
            return self.text
        more = _("“Edit it” shows all {count} characters.").format(count=len(self.text))
        return f"{self.text[:LONGEST_EXCERPT]}…\n\n[{more}]"

    @property
    def why(self) -> str:
        return self.reason or str(dict(self.Code.choices).get(self.code, ""))


class Submission(models.Model):
    """A web form that has been taken, so that sending it again does nothing."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    # No finer than the day, which is enough for purging and tells nothing of an X-card.
    day = models.DateField(auto_now_add=True, db_index=True)
    # Set only for a practice film, whose forms are deleted with it.
    practice = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_index=False)
