"""Mails a public film's finished chapters to its followers, at most once a day."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.text import Truncator

from games.archive.finished_chapters import finished_chapters
from games.archive.story import Chapter
from games.audience.masking import masked
from games.language.keywords import prose_in
from games.letters.stop_links import stop_url
from games.models import Following, Game
from zombiecinema.accounts import notes
from zombiecinema.mailroom import budget
from zombiecinema.mailroom.models import OutgoingMail

NEWS = OutgoingMail.Priority.NEWS
AT_MOST_EVERY = timedelta(days=1)
TEASER = 300


def films_due() -> set[int]:
    return set(_behind().values_list("game", flat=True))


def write_due(game_id: int) -> None:
    game = Game.objects.get(pk=game_id)
    by_language: dict[str, list[Chapter]] = {}
    for row in _behind().filter(game=game).select_related("player"):
        if not budget.is_worth_writing(NEWS):
            return
        if (language := row.player.language) not in by_language:
            with translation.override(language):
                by_language[language] = finished_chapters(game)
        _write(game, row, [each for each in by_language[language] if each.first_event > row.up_to])


def _behind() -> QuerySet[Following]:
    """Returns the followers who may get a mail now, and whose public film has moved on."""
    moved_on = Following.objects.filter(
        game__in=Game.objects.public(), game__last_event__gt=F("checked_at_event")
    )
    return moved_on.exclude(mailed_at__gt=timezone.now() - AT_MOST_EVERY)


@transaction.atomic
def _write(game: Game, row: Following, chapters: list[Chapter]) -> None:
    # Another worker may have been first, or the reader may have stopped following.
    unchanged = Following.objects.filter(pk=row.pk, checked_at_event=row.checked_at_event)
    news = {"up_to": chapters[-1].first_event, "mailed_at": timezone.now()} if chapters else {}
    if not unchanged.update(checked_at_event=game.last_event, **news):
        return
    if chapters:
        context = {
            "title": masked(game.title),
            "url": game.public_url,
            "chapters": [(chapter, _teaser(chapter)) for chapter in chapters],
            "finished": bool(game.finished_at),
        }
        notes.write_to(
            row.player, "readers/chapters.txt", context, NEWS, stop_url(row.player, game)
        )
    if game.finished_at:
        row.delete()


def _teaser(chapter: Chapter) -> str:
    posts = (each.post for each in chapter.passages if each.post and not each.post.is_gap)
    return Truncator(next((prose_in(post.html) for post in posts), "")).chars(TEASER)
