"""Players. Everyone who is invited has an account, whether or not they ever sign in."""

from datetime import UTC, time, timedelta, timezone, tzinfo
from typing import ClassVar
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils.translation import gettext_lazy as _

from zombiecinema.accounts.hours import Hours

LONGEST_NAME = 60
BOUNCES_TO_STOP = 3


class Players(BaseUserManager["Player"]):
    def find(self, address: str) -> "Player | None":
        proven = EmailAddress.objects.filter(email=address, verified=True).values("user")
        return self.filter(pk__in=proven).first() or self.filter(email=address).first()

    def at(self, address: str, language: str = "en") -> "Player":
        """The player at a cleaned address, who gets an account if they have none."""
        defaults = {"language": language, "password": make_password(None)}
        return self.find(address) or self.get_or_create(email=address, defaults=defaults)[0]


class Player(AbstractBaseUser, PermissionsMixin):
    class Mail(models.TextChoices):
        ALL = "all", _("Every post, at once")
        BUNDLED = "bundled", _("News in bundles")
        DAILY = "daily", _("News once a day")
        OWED = "owed", _("Only when it is my move")
        OFF = "off", _("No game mail at all")

    email = models.EmailField(_("email address"), unique=True)
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    language = models.CharField(
        _("language"), max_length=8, choices=settings.LANGUAGES, default="en"
    )
    # They asked for it by mail, so their first sign-in does not replace it with their browser's.
    chose_language = models.BooleanField(default=False)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    # Minutes east of UTC, from their last reply's Date; stands in until time_zone is known.
    guessed_offset = models.SmallIntegerField(null=True, blank=True)
    # Equal times mean no quiet hours.
    quiet_from = models.TimeField(_("quiet from"), default=time(22))
    quiet_until = models.TimeField(_("quiet until"), default=time(8))
    # Monday is 0.
    days_off = models.JSONField(_("days off"), default=list, blank=True)
    mail = models.CharField(_("mail"), max_length=8, choices=Mail, default=Mail.BUNDLED)
    # None: for the first few replies only.
    receipts = models.BooleanField(null=True, blank=True)
    # They want no digest of their films' applause and comments.
    no_digests = models.BooleanField(default=False)
    replies = models.PositiveIntegerField(default=0)
    # Digests of the lines that ended their last few replies, to know their signature by.
    mail_endings = models.JSONField(default=list, blank=True, editable=False)
    # Hard bounces since the address last showed a sign of life.
    bounces = models.PositiveIntegerField(default=0)
    # False while a moderator blocks them, and once the account is deleted.
    is_active = models.BooleanField(default=True)
    is_moderator = models.BooleanField(default=False)
    # Only an empty row is left, for their seats to point to.
    deleted = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    @property
    def zone(self) -> tzinfo:
        if self.time_zone:
            return ZoneInfo(self.time_zone)
        if self.guessed_offset is not None:
            return timezone(timedelta(minutes=self.guessed_offset))
        return UTC

    @property
    def bouncing(self) -> bool:
        return self.bounces >= BOUNCES_TO_STOP

    @property
    def gets_mail(self) -> bool:
        return self.is_active and self.mail != self.Mail.OFF and not self.bouncing

    @property
    def hours(self) -> Hours | None:
        if not self.time_zone and self.guessed_offset is None:
            return None
        return Hours(self.zone, self.quiet_from, self.quiet_until, frozenset(self.days_off))

    def writes_from(self, address: str) -> bool:
        return (
            address == self.email.lower()
            or self.reply_addresses.filter(address=address).exists()
            or EmailAddress.objects.filter(user=self, email=address, verified=True).exists()
        )


class ReplyAddress(models.Model):
    """Another address that a player has owned up to. It may reply, but never sign in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reply_addresses")
    address = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "address"], name="reply_address")]


class ApiToken(models.Model):
    """Lets a program act for a player through the API. Only a hash of its secret is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, to tell which one a program has.
    ending = models.CharField(max_length=4)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)


class ApiAnswer(models.Model):
    """What the API answered to a request with an Idempotency-Key, for a repeat to get too."""

    # Keyed hashes: of the player, the route and their key; and of what the request asked for.
    key = models.CharField(max_length=64, primary_key=True)
    request = models.CharField(max_length=64)
    # Empty for an X-card. Nor is the day any finer, for the same reason.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="api_answers")
    day = models.DateField(auto_now_add=True, db_index=True)
    status = models.PositiveSmallIntegerField()
    # As text, since PostgreSQL would reorder JSON.
    body = models.TextField()


class Use(models.Model):
    """One use of something that has a rate limit."""

    # A keyed hash of the limit and of whom it counts.
    key = models.CharField(max_length=64)
    until = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["key", "until"], name="uses")]
