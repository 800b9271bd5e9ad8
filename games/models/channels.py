"""Where news goes besides mail: a player's devices, and a table's chat channel."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.film import Game, Seat
from zombiecinema.accounts.models import Player


class Trouble(models.TextChoices):
    """Why a message did not arrive. A service's own words are never kept: they may be secret."""

    GONE = "gone", _("The service does not know this address, or no longer does.")
    FORBIDDEN = "forbidden", _("The service does not let us post to this address.")
    MOVED = "moved", _("The service sent us on to another address, and we follow none.")
    UNLISTED = "unlisted", _("This site no longer sends to that service.")
    REFUSED = "refused", _("The service refused our message.")
    BUSY = "busy", _("The service asked us to slow down.")
    DOWN = "down", _("The service could not be reached.")


class Destination(models.Model):
    # A secret, since whoever has it can post there. It is never shown, logged or exported.
    address = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # Nothing goes there before this time: a sender is at work, it failed, or it has a rate limit.
    rests_until = models.DateTimeField(default=timezone.now)
    # Since the last message that arrived.
    failures = models.PositiveSmallIntegerField(default=0)
    trouble = models.CharField(max_length=9, choices=Trouble, blank=True)
    reached_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Device(Destination):
    """A browser's push subscription."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # Such as "Firefox, Android".
    name = models.CharField(max_length=40, blank=True)
    # The browser's keys, which its messages are encrypted for.
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["address"], name="device_address")]


class PushKey(models.Model):
    """One row: the site's key pair. Subscriptions are bound to it, so backups must hold it."""

    private = models.TextField()
    public = models.TextField()


class Chat(Destination):
    """A table's chat channel."""

    class Service(models.TextChoices):
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        # Mattermost, Rocket.Chat and others that take Slack's format.
        LIKE_SLACK = "like_slack", _("Slack-style chat")

    game = models.OneToOneField(Game, models.CASCADE, related_name="chat")
    service = models.CharField(max_length=10, choices=Service)
    added_by = models.ForeignKey(Player, models.CASCADE, related_name="chats")
    # The last event that it has heard of, and the time before which it hears no more.
    told_up_to = models.PositiveIntegerField()
    quiet_until = models.DateTimeField(default=timezone.now)
    # We have given up, until the host tries again.
    stopped = models.BooleanField(default=False)


class ChatSeat(models.Model):
    """What one player has said about their table's chat channel."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="in_chat")
    chat_id = models.CharField(max_length=64, blank=True)
    # Whether story text may go there. None: they have not said.
    agrees = models.BooleanField(null=True)
    # The film's last event when they agreed. Nothing earlier is sent.
    agreed_at_event = models.PositiveIntegerField(default=0)
    # They know that there is a channel.
    told = models.BooleanField(default=False)


class Delivery(models.Model):
    """A reason to send to a device or a chat channel. Its words are written as it leaves."""

    class Kind(models.TextChoices):
        TEST = "test"
        # These three are about a wait.
        MOVE = "move"
        REMINDER = "reminder"
        MENTION = "mention"
        NEWS = "news"
        END = "end"

    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="deliveries")
    chat = models.ForeignKey(Chat, models.CASCADE, null=True, related_name="deliveries")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    # The id of its wait, or for an end its seat's. A foreign key would cost each move a query.
    about = models.PositiveBigIntegerField(default=0)
    # Empty once it is done with. The row stays while its reason does, so that it goes only once.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "kind", "about"], name="once_to_a_device"),
            models.UniqueConstraint(fields=["chat", "kind", "about"], name="once_to_a_chat"),
        ]
