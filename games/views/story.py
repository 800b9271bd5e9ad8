"""The film as a book, on a page or in a file: for its players, and for the public."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from games.archive import exports
from games.archive.dice_check import check_dice
from games.archive.paths import chart_of
from games.archive.story import story_of
from games.audience import blurb
from games.audience.consent import tally
from games.audience.film import Film
from games.audience.masking import masked
from games.audience.paging import PublicWindow
from games.audience.sequels import seat_in
from games.models import Game, Seat
from games.views.access import on_show, seated
from games.views.editions import Edition, building
from games.views.typed import number

LONGEST_TEASER = 200


@seated
@require_safe
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    context = {
        "title": game.title,
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "formats": exports.FORMATS,
        "tally": tally(game),
    }
    page = render(request, "games/story.html", context)
    return _with_book(request, page, game, False, seat.pk)


@on_show
@require_safe
def public_story(request: HttpRequest, game: Game) -> HttpResponse:
    formats = {name: exports.FORMATS[name] for name in exports.BOOKS}
    # Its own players can mend their posts from here, and ask for a sequel.
    seat = seat_in(game, request.user.pk)
    context = _public(game) | {"formats": formats, "is_player": seat is not None}
    page = render(request, "stories/story.html", context)
    return _with_book(request, page, game, True, seat.pk if seat else None)


@on_show
@require_safe
def public_thread(request: HttpRequest, game: Game) -> HttpResponse:
    film = Film(game, public=True)
    listed = Edition(game, True, "visible").content(
        lambda: json.dumps(PublicWindow.visible_in(game)).encode()
    )
    window = PublicWindow.among(number(request.GET, "post") or 1, tuple(json.loads(listed)))
    context = {"film": film, "window": window, "entries": window.entries(game, film)}
    context["zone"] = timezone.get_current_timezone()
    return render(request, "stories/thread.html", _public(game) | context)


@seated
@require_safe
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    context = {"title": game.title, "slug": game.slug, "home": game.get_absolute_url()}
    page = render(request, "games/dice.html", context)
    return _with_dice(request, page, game, public=False)


@on_show
@require_safe
def public_dice(request: HttpRequest, game: Game) -> HttpResponse:
    page = render(request, "stories/dice.html", _public(game) | {"check": True})
    return _with_dice(request, page, game, public=True)


@seated
@require_safe
def download(request: HttpRequest, seat: Seat, format_name: str) -> HttpResponse:
    if format_name in exports.BOOKS:
        return _book_file(request, seat.game, format_name, public=False)
    if format_name not in exports.FORMATS:
        raise Http404
    # Not kept, since it holds deadlines, which change without a new version of the film.
    with building(seat.game):
        content = exports.export(seat.game_id, format_name)
    return HttpResponse(content, headers=_file_headers(seat.game.slug, format_name))


@on_show
@require_safe
def public_download(request: HttpRequest, game: Game, format_name: str) -> HttpResponse:
    if format_name not in exports.BOOKS:
        raise Http404
    return _book_file(request, game, format_name, public=True)


def _with_dice(request: HttpRequest, page: HttpResponse, game: Game, public: bool) -> HttpResponse:
    # The page is there to show tampering, which would leave the film's version as it was.
    rolls = list(game.events.filter(kind="rolled").order_by("number").values_list("data"))
    edition = Edition(game, public, "dice", game.seed, rolls)
    return edition.within(request, page, lambda: _dice(game, public))


def _dice(game: Game, public: bool) -> SafeString:
    told = story_of(game, public)
    book = game.public_path if public else reverse("story", args=[game.slug])
    context = {"film": told.film, "check": check_dice(told), "book": book}
    return render_to_string("book/dice.html", context)


def _with_book(
    request: HttpRequest, page: HttpResponse, game: Game, public: bool, own_seat: int | None
) -> HttpResponse:
    edition = Edition(game, public, "story", own_seat)
    return edition.within(request, page, lambda: _book(game, public, own_seat))


def _book(game: Game, public: bool, own_seat: int | None) -> SafeString:
    told = story_of(game, public)
    thread = reverse("public_thread" if public else "film", args=[game.public_slug])
    context = {"story": told, "film": told.film, "chart": chart_of(told), "thread": thread}
    context |= {"own_seat": own_seat, "back": "public_story" if public else "story"}
    return render_to_string("book/whole.html", context | {"poster_slug": game.public_slug})


def _public(game: Game) -> dict[str, object]:
    pitch = masked(blurb.plain(game.blurb) or game.setting)
    return {
        "title": masked(game.title),
        "teaser": Truncator(" ".join(pitch.split())).chars(LONGEST_TEASER),
        "game": game,
        "slug": game.public_slug,
        "home": game.public_path,
        "url": game.public_url,
        # Set only for a player's preview of a film that is not public.
        "consent_page": "" if game.public or game.secret else reverse("consent", args=[game.slug]),
    }


def _book_file(request: HttpRequest, game: Game, format_name: str, public: bool) -> HttpResponse:
    return Edition(game, public, "file", format_name).file(
        request,
        lambda: exports.BOOKS[format_name](story_of(game, public)),
        _file_headers(game.public_slug if public else game.slug, format_name),
    )


def _file_headers(slug: str, format_name: str) -> dict[str, str]:
    disposition = content_disposition_header(True, f"{slug}.{format_name}")
    return {
        "Content-Type": exports.FORMATS[format_name].media_type,
        "Content-Disposition": disposition or "",
    }
