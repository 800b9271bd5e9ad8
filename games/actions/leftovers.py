"""Deletes films' rows that have served their purpose."""

from datetime import timedelta

from django.utils import timezone

from games.actions import practice
from games.models import Chat, Report, Submission

KEEP_SUBMISSIONS = timedelta(days=30)
KEEP_CHATS = timedelta(days=30)
KEEP_CLOSED_REPORTS = timedelta(days=90)


def purge() -> None:
    now = timezone.now()
    practice.purge()
    Submission.objects.filter(day__lt=(now - KEEP_SUBMISSIONS).date()).delete()
    Chat.objects.filter(game__finished_at__lt=now - KEEP_CHATS).delete()
    Report.objects.filter(closed_at__lt=now - KEEP_CLOSED_REPORTS).delete()
