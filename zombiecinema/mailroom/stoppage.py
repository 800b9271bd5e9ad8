"""Whether mail is stuck on its way out, for the clocks, the site's banner and `doctor`."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest

from zombiecinema.mailroom import backoff, budget
from zombiecinema.mailroom.models import OutgoingMail


@dataclass(frozen=True)
class Stoppage:
    since: datetime
    # For the operator alone: it may quote an address.
    reason: str
    # Mail for other addresses may still get through.
    partial: bool


def current() -> Stoppage | None:
    """Returns what holds the waiting mail up, unless that is only its own address."""
    if settings.MAIL_RELAY is None:
        return None
    waiting = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING)
    if (oldest := waiting.aggregate(at=Min("created_at"))["at"]) is None:
        return None
    if not budget.allows(OutgoingMail.Priority.QUESTION):
        return Stoppage(oldest, "MAIL_DAILY_BUDGET is spent", partial=False)
    if failure := backoff.current(settings.MAIL_RELAY):
        reason = f"the last try ended in: {failure.error}"
        return Stoppage(max(failure.since, oldest), reason, failure.partial)
    if mail := waiting.filter(trouble=OutgoingMail.Trouble.RETURNED).defer("raw").first():
        return Stoppage(mail.created_at, f"a mail came back with: {mail.error}", partial=True)
    return None


def for_templates(request: HttpRequest) -> dict[str, object]:
    """A context processor. Only a page that shows the banner calls the function."""
    return {"mail_stoppage": current}
