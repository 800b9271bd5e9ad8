"""Readers' reports on public stories."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.door.problem import Problem
from games.models import Comment, Game, Post, Report
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import outbox

REMIND_AFTER = timedelta(days=1)


@transaction.atomic
def report(
    game: Game, post: Post | None, text: str, visitor: str, comment: Comment | None = None
) -> None:
    waiting = Report.objects.filter(closed_at=None)
    if waiting.filter(game=game, post=post, comment=comment, text=text).exists():
        return
    if not limits.REPORTS_SENT.allows(visitor):
        raise Problem(_("That was too many reports; please try again in an hour."))
    if not limits.REPORTS_RECEIVED.allows(game.pk):
        raise Problem(_("This story has been reported many times today, and the moderators know."))
    # One mail stands for all reports until those are closed, or a day has passed.
    told = waiting.filter(mailed=True, created_at__gt=timezone.now() - REMIND_AFTER).exists()
    Report.objects.create(game=game, post=post, comment=comment, text=text, mailed=not told)
    if not told:
        _tell_the_moderators()


def close(report: Report) -> bool:
    still_open = Report.objects.filter(pk=report.pk, closed_at=None)
    return bool(still_open.update(closed_at=timezone.now()))


def reopen(report: Report) -> bool:
    return bool(Report.objects.filter(pk=report.pk).exclude(closed_at=None).update(closed_at=None))


def _tell_the_moderators() -> None:
    """Mails the moderators that there is a report.

    The mail has none of the reporter's words, so the form can't be used to write to anyone.
    """
    url = settings.SITE_URL + reverse("admin:games_report_changelist")
    text = render_to_string("moderation/reported.txt", {"url": url})
    for moderator in Player.objects.filter(is_moderator=True, is_active=True):
        subject = "[Zombie Cinema] A story was reported"
        outbox.post(outbox.new_message(moderator.email, subject, text))
