"""Stuck mail. No subject or body is ever shown: they hold sign-in codes, keys and private story."""

import re
from datetime import timedelta

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.actions import stuck_mail
from zombiecinema.mailroom import keys
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.moderation.listing import Listing

OVERDUE = timedelta(minutes=1)
# A relay may quote the subject that it refuses.
KEY_OR_CODE = re.compile(rf"\b(?:{keys.KEY}|[A-Z0-9]{{4}}-[A-Z0-9]{{4}})\b")


class MailOut(Listing):
    heading = "Mail out"
    about = "Mail that is overdue, was refused or came back. Waiting mail also retries by itself."
    list_display = ("to", "status", "problem", "attempts", "created_at")
    search_fields = ("to",)
    actions = ("retry",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[OutgoingMail]:
        status = OutgoingMail.Status
        late = Q(created_at__lt=timezone.now() - OVERDUE) | ~Q(error="")
        failed = Q(status__in=[status.REFUSED, status.BOUNCED])
        return OutgoingMail.objects.filter(failed | Q(late, status=status.WAITING)).defer("raw")

    def problem(self, mail: OutgoingMail) -> str:
        return KEY_OR_CODE.sub("…", keys.scrub(mail.error))[:300]

    @admin.action(description="Send again now")
    def retry(self, request: HttpRequest, mails: QuerySet[OutgoingMail]) -> None:
        why_not = "Its text is purged, its reader gets no mail, or a post was hidden since."
        self.carry_out(request, mails, stuck_mail.send_again, "Queued to send", why_not)


class MailIn(Listing):
    heading = "Mail in"
    about = "Replies that the reader failed on (parked), or that no worker has read for a minute."
    list_display = ("number", "status", "problem", "arrived_at")
    actions = ("retry",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[IncomingMail]:
        late = Q(status=IncomingMail.Status.UNREAD, arrived_at__lt=timezone.now() - OVERDUE)
        return IncomingMail.objects.filter(late | Q(status=IncomingMail.Status.PARKED)).defer("raw")

    def number(self, mail: IncomingMail) -> str:
        return f"Message {mail.pk}"

    def problem(self, mail: IncomingMail) -> str:
        """Only the error's name: its text may quote the message, which may be an X-card."""
        return mail.note.partition("(")[0] if mail.status == IncomingMail.Status.PARKED else ""

    @admin.action(description="Read again now")
    def retry(self, request: HttpRequest, mails: QuerySet[IncomingMail]) -> None:
        why_not = "It is waiting for a worker already."
        self.carry_out(request, mails, stuck_mail.read_again, "Queued to read", why_not)
