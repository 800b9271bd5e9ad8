"""Deletes expired sessions, counts and API answers, and accounts that nobody ever used."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from zombiecinema.accounts.models import ApiAnswer, Player, Use
from zombiecinema.mailroom.models import OutgoingMail

KEEP_UNUSED_ACCOUNTS = timedelta(days=2)
KEEP_API_ANSWERS = timedelta(days=7)


def purge() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Use.objects.filter(until__lte=now).delete()
    ApiAnswer.objects.filter(day__lt=(now - KEEP_API_ANSWERS).date()).delete()
    _purge_cache(now)
    _purge_unused_accounts(now)


def _purge_cache(now: datetime) -> None:
    """Deletes expired entries, which Django would keep until they are read or the table is full."""
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    with connection.cursor() as cursor:
        cutoff = connection.ops.adapt_datetimefield_value(now)
        cursor.execute(f"DELETE FROM {table} WHERE expires < %s", [cutoff])


@transaction.atomic
def _purge_unused_accounts(now: datetime) -> None:
    """Deletes accounts that only asked for a code, unless they are blocked or refuse mail."""
    unused = Player.objects.filter(
        joined_at__lt=now - KEEP_UNUSED_ACCOUNTS,
        last_login=None,
        seats=None,
        api_tokens=None,
        is_active=True,
        is_moderator=False,
    ).exclude(mail=Player.Mail.OFF)
    # Someone may be about to enter a fresh code.
    lately = OutgoingMail.objects.filter(created_at__gt=now - timedelta(hours=1))
    unused = unused.exclude(email__in=lately.values("to"))
    OutgoingMail.objects.filter(to__in=unused.values("email")).delete()
    unused.delete()
