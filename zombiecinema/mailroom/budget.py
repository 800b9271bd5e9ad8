"""Keeps the mail of any 24 hours within MAIL_DAILY_BUDGET, and spends it on questions first."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from zombiecinema.mailroom.models import Handover, OutgoingMail

Priority = OutgoingMail.Priority

# Providers count the last 24 hours, not the calendar day.
DAY = timedelta(days=1)
# Mail of each priority may leave until this many hundredths of the budget are spent.
SHARES = {Priority.NEWS: 50, Priority.NOTE: 75, Priority.QUESTION: 95, Priority.ACCOUNT: 100}


def spent() -> int:
    """Returns how many mails the relay has taken in the last 24 hours."""
    return Handover.objects.filter(at__gt=timezone.now() - DAY).count()


def allows(priority: Priority) -> bool:
    """Says whether one more mail of this priority may leave now."""
    return _is_unlimited() or _fits(priority, spent())


def is_worth_writing(priority: Priority) -> bool:
    """Says whether it could leave after the mail that is waiting already."""
    if _is_unlimited():
        return True
    waiting = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING)
    return _fits(priority, spent() + waiting.count())


def purge() -> None:
    Handover.objects.filter(at__lte=timezone.now() - DAY).delete()


def _is_unlimited() -> bool:
    return settings.MAIL_DAILY_BUDGET is None or settings.MAIL_RELAY is None


def _fits(priority: Priority, used: int) -> bool:
    return used * 100 < (settings.MAIL_DAILY_BUDGET or 0) * SHARES[priority]
