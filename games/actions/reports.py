"""Reports to the moderators: on public stories, on private posts, and on listings."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.audience.tables import Vacancy
from games.door.problem import Code, Problem
from games.lexicon.text import join, normalise
from games.models import Comment, Game, Post, Report
from games.models.moderation import LONGEST_REPORT
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys, outbox

REMIND_AFTER = timedelta(days=1)


@transaction.atomic
def report(
    game: Game,
    post: Post | None,
    text: str,
    visitor: str,
    comment: Comment | None = None,
    vacancy: Vacancy | None = None,
) -> None:
    about = {"post": post, "comment": comment, "listing": vacancy.listing if vacancy else None}
    waiting = Report.objects.filter(closed_at=None)
    if waiting.filter(game=game, text=text, **about).exists():
        return
    if not limits.REPORTS_SENT.allows(visitor):
        raise Problem(_("That was too many reports; please try again in an hour."))
    if not limits.REPORTS_RECEIVED.allows(game.pk):
        raise Problem(_("This story has been reported many times today, and the moderators know."))
    # One mail stands for all reports until those are closed, or a day has passed.
    told = waiting.filter(mailed=True, created_at__gt=timezone.now() - REMIND_AFTER).exists()
    table = vacancy.shown() if vacancy else None
    listed = join(table.title, table.host, table.setting, table.note) if table else ""
    Report.objects.create(game=game, text=text, listed=listed, mailed=not told, **about)
    if not told:
        _tell_the_moderators()


def report_at_the_table(game: Game, player: Player, number: int, typed: str) -> None:
    """Reports a post of the player's own film, public or not, story or table talk."""
    post = game.posts.filter(number=number).exclude(status=Post.Status.GAP).first()
    if post is None or game.practice:
        problem = _("There is no post {number}.").format(number=number)
        raise Problem(problem, code=Code.NO_SUCH_POST)
    report(game, post, checked(typed), f"player {player.pk}")


def checked(typed: str) -> str:
    """Returns a report's words as they are stored, or raises why they can't be."""
    text = keys.scrub(normalise(typed)).strip()
    if len(text) > LONGEST_REPORT:
        problem = _("A report can have {most} characters, and this one has {length}.")
        raise Problem(problem.format(most=LONGEST_REPORT, length=len(text)), code=Code.TOO_LONG)
    if not text:
        raise Problem(_("Say what is wrong, so that the moderators know."), code=Code.NEEDS_TEXT)
    return text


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
        subject = "[Zombie Cinema] Something was reported"
        outbox.post(outbox.new_message(moderator.email, subject, text))
