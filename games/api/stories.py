"""The routes that need no token: the public shelf, and its stories."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import P, QueryEx, Router

from games.api import requests, schemas
from games.api.refusals import JSON, ApiCode
from games.api.schemas import refusals
from games.archive.shelf import Poster, public_shelf
from games.archive.story import Passage, Role, story_of
from games.audience.film import Film
from games.audience.sharing import by_secret_link
from games.door.problem import Problem
from games.models import Game
from games.rules.state import Status
from games.views.editions import Edition

router = Router(tags=["Stories"], auth=None)


@router.get("/stories", response={200: schemas.Shelf, **refusals(400)}, summary="The public shelf")
def shelf(
    request: HttpRequest,
    q: QueryEx[str, P(description="Words to search for. Put a phrase in quotation marks.")] = "",
    page: QueryEx[int, P(ge=1, le=1_000_000)] = 1,
) -> schemas.Shelf:
    """Lists the films that anyone may read: the newest first, or the best match."""
    found = public_shelf(page, requests.line(q))
    return schemas.Shelf(stories=list(map(_poster, found.posters)), page=page, more=found.goes_on)


@router.get(
    "/stories/{slug:slug}", response={200: schemas.Story, **refusals(404, 503)}, summary="A story"
)
def story(request: HttpRequest, slug: str) -> HttpResponse:
    """Shows a public film as a book, without table talk. A secret link's token is a slug too."""
    game = Game.objects.public().filter(slug=slug).first() or by_secret_link(slug)
    if game is None:
        raise Problem(_("There is no public story of that name."), code=ApiCode.NOT_FOUND)
    book = Edition(game, True, "api").content(lambda: _story(game).model_dump_json().encode())
    return HttpResponse(book, JSON, headers={} if game.public else {"X-Robots-Tag": "noindex"})


def _in_brief(film: Film, slug: str, path: str) -> dict[str, Any]:
    return {
        "slug": slug,
        "title": film.title,
        "url": settings.SITE_URL + path,
        "pitch": film.pitch,
        "finished": film.status is Status.FINISHED,
        "sample": film.sample,
        "content_notes": film.content_notes,
    }


def _poster(poster: Poster) -> schemas.Poster:
    hits = [
        schemas.Hit(post=hit.post, excerpt="".join(words for words, _found in hit.excerpt))
        for hit in poster.hits
    ]
    brief = _in_brief(poster.film, poster.film.slug, poster.path)
    return schemas.Poster(**brief, starring=poster.starring, hits=hits)


def _story(game: Game) -> schemas.Story:
    told = story_of(game, public=True)
    return schemas.Story(
        **_in_brief(told.film, game.public_slug, game.public_path),
        setting=told.film.setting,
        cast=list(map(_role, told.cast)),
        chapters=[
            schemas.Chapter(
                label=each.label, title=each.title, passages=list(map(_passage, each.passages))
            )
            for each in told.chapters
        ],
    )


def _role(role: Role) -> schemas.Role:
    return schemas.Role(
        seat=role.member.seat,
        name=role.member.name,
        description=role.sheet.text if role.sheet else "",
        players=role.players,
        fate=role.member.fate,
    )


def _passage(passage: Passage) -> schemas.Passage:
    post = passage.post
    if post is None or post.is_gap:
        caption = post.text if post else passage.caption
        return schemas.Passage(post=None, kind=None, author="", text=caption, html="")
    return schemas.Passage(
        post=post.number, kind=post.kind, author=passage.voice, text=post.text, html=post.html
    )
