import re
import zlib
from email import message_from_bytes
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from html import unescape

from django.db import models
from django.utils import timezone

from zombiecinema.mailroom.policy import READING


class OutgoingMail(models.Model):
    """One message to one address, frozen, so that a retry sends the very same thing."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"
        BOUNCED = "bounced"
        LOCAL = "local"

    class Priority(models.IntegerChoices):
        """Lower numbers leave first, and are the last that the daily budget holds back."""

        ACCOUNT = 0
        QUESTION = 1
        NOTE = 2
        NEWS = 3

    class Trouble(models.TextChoices):
        ADDRESS = "address"
        MESSAGE = "message"
        # Refused, and nothing shows yet whether the relay or this address is at fault.
        UNCLEAR = "unclear"
        # Since then the relay has taken mail for someone else.
        OVERTAKEN = "overtaken"
        # The relay took it, and it came back for a reason that is not its reader's fault.
        RETURNED = "returned"

    to = models.EmailField()
    subject = models.TextField()
    message_id = models.CharField(max_length=255, unique=True)
    raw = models.BinaryField()
    # Once `raw` is purged: its wording, compressed, by which quotes in a late reply are known.
    kept_wording = models.BinaryField(default=b"")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    # Doubles as the lease: a sender pushes it ahead before it starts.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.ACCOUNT)
    trouble = models.CharField(max_length=16, choices=Trouble, blank=True)
    trouble_since = models.DateTimeField(default=timezone.now)
    refusals = models.PositiveIntegerField(default=0)
    # It had to wait and has surely not arrived, so a newer one may take its place.
    held_up = models.BooleanField(default=False)
    # A mail that takes another's place keeps that one's time.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(status="waiting"), name="unsent"),
            models.Index(
                fields=["priority", "created_at", "id"],
                condition=models.Q(status="waiting"),
                name="unsent_in_line",
            ),
            models.Index(fields=["to"], condition=models.Q(status="waiting"), name="unsent_to"),
        ]

    def message(self) -> EmailMessage:
        return message_from_bytes(bytes(self.raw), policy=READING)

    def body(self, subtype: str = "plain") -> str:
        """We wrote it, so it is UTF-8, and the quick parser will do."""
        for part in message_from_bytes(bytes(self.raw)).walk():
            content = part.get_payload(decode=True)
            if part.get_content_subtype() == subtype and isinstance(content, bytes):
                return content.decode().replace("\r\n", "\n")
        return ""

    def wording(self) -> str:
        """All that a reply could quote of it: the HTML's words, then the plain text."""
        if self.kept_wording:
            return zlib.decompress(self.kept_wording).decode()
        return f"{unescape(re.sub(r'<[^<>]*>', ' ', self.body('html')))}\n{self.body()}".strip()

    def wording_to_keep(self) -> bytes:
        """The value for `kept_wording`: nothing for a mail that takes no reply, such as a code."""
        takes_replies = "Reply-To" in BytesHeaderParser().parsebytes(bytes(self.raw))
        return zlib.compress(self.wording().encode()) if takes_replies else b""


class Handover(models.Model):
    """When the relay took a mail. The daily budget counts these, since mails can be deleted."""

    at = models.DateTimeField(default=timezone.now, db_index=True)


class Backoff(models.Model):
    """A mail server that is failing, and when to try it again. The row goes when it works."""

    # A keyed hash of its URL, so that mended settings are tried at once.
    server = models.CharField(max_length=64, primary_key=True)
    failures = models.PositiveIntegerField(default=0)
    since = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    # It has refused only an address or two, so mail for others need not wait.
    partial = models.BooleanField(default=False)


class IncomingMail(models.Model):
    """A message as it arrived, stored before its sender is told that we have it."""

    class Status(models.TextChoices):
        UNREAD = "unread"
        DONE = "done"
        IGNORED = "ignored"
        # From an address that its player has yet to own up to.
        HELD = "held"
        PARKED = "parked"

    class Reason(models.TextChoices):
        """Why a message is no move."""

        AUTO = "auto"
        BOUNCE = "bounce"
        # A person's reply, whose key opens no film.
        NO_LETTER = "reply"
        BLOCKED = "blocked"
        DISOWNED = "disowned"
        SIZE = "size"
        DEPTH = "depth"
        PARTS = "parts"

    key = models.CharField(max_length=64, blank=True)
    # Messages of one queue are read in the order of their arrival.
    queue = models.CharField(max_length=64, blank=True)
    fingerprint = models.CharField(max_length=64, unique=True)
    envelope_from = models.TextField(blank=True)
    raw = models.BinaryField()
    status = models.CharField(max_length=8, choices=Status, default=Status.UNREAD)
    reason = models.CharField(max_length=8, choices=Reason, blank=True)
    # The unknown address that it was held for. It stays until the message is played.
    stranger = models.TextField(blank=True)
    # The error that a parked message crashed the reader with.
    note = models.TextField(blank=True)
    arrived_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["queue"], condition=models.Q(status="unread"), name="unread")
        ]


class Cursor(models.Model):
    """How far an IMAP folder has been read. We keep this, so that we need mark nothing there."""

    folder = models.TextField(unique=True)
    validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    # When the last poll that succeeded began: all that arrived before then is in the inbox.
    complete_until = models.DateTimeField(null=True)


class Probe(models.Model):
    """The key of a `checkmail` probe, so that the doors let its reply in."""

    key = models.CharField(max_length=32, primary_key=True)
