"""Atom feeds: the shelf's new films, and one film's new chapters."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.archive.shelf import public_shelf
from games.archive.story import story_of
from games.archive.strict_xml import without_forbidden
from games.models import Game
from games.views.access import on_show
from games.views.editions import Edition

ENTRIES = 30


@require_safe
@never_cache
def shelf(request: HttpRequest) -> HttpResponse:
    feed = _feed(_("Zombie Cinema: public films"), reverse("shelf"))
    for poster in public_shelf(size=ENTRIES).posters:
        url = f"{settings.SITE_URL}{poster.path}"
        feed.add_item(
            without_forbidden(poster.film.title),
            url,
            _html("stories/blurb.html", poster=poster, film=poster.film),
            pubdate=poster.since,
            updateddate=poster.since,
            unique_id=url,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


@on_show
@require_safe
def film(request: HttpRequest, game: Game) -> HttpResponse:
    if not game.public:
        raise Http404
    headers = {"Content-Type": Atom1Feed.content_type}
    return Edition(game, True, "feed").file(request, lambda: _chapters(game), headers)


def _chapters(game: Game) -> bytes:
    story = story_of(game, public=True)
    feed = _feed(story.film.title, game.public_path, " ".join(story.film.forewarnings))
    for chapter in reversed(story.chapters[-ENTRIES:]):
        url = f"{game.public_url}#{chapter.anchor}"
        feed.add_item(
            without_forbidden(chapter.heading),
            url,
            _html("book/chapter.html", chapter=chapter),
            updateddate=chapter.at,
            unique_id=url,
        )
    return feed.writeString("utf-8").encode()


def _feed(title: str, path: str, subtitle: str = "") -> Atom1Feed:
    url = f"{settings.SITE_URL}{path}"
    return Atom1Feed(
        without_forbidden(title),
        url,
        "",
        language=get_language(),
        author_name="Zombie Cinema",
        subtitle=subtitle or None,
        feed_url=f"{url}feed.atom",
    )


def _html(template: str, **context: object) -> str:
    return without_forbidden(render_to_string(template, context))
