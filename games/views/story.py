"""The film as a book, on a page or in a file: for its players, and for the public."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.archive import exports
from games.archive.dice_check import check_dice
from games.archive.paths import chart_of
from games.archive.story import story_of
from games.audience.consent import tally
from games.audience.film import Film
from games.audience.masking import masked
from games.audience.paging import Window
from games.models import Game, Seat
from games.views.access import on_show, seated
from games.views.parts import BOOKS, digest
from games.views.typed import number

LONGEST_TEASER = 200


@seated
@require_safe
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    context = {
        "title": game.title,
        "book": _book(game, public=False),
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "formats": exports.FORMATS,
        "tally": tally(game),
    }
    return render(request, "games/story.html", context)


@on_show
@require_safe
def public_story(request: HttpRequest, game: Game) -> HttpResponse:
    key = digest(game.public_slug, game.last_event, game.edits, get_language())
    book = BOOKS.get_or_set(key, lambda: _book(game, public=True).encode())
    assert isinstance(book, bytes)
    formats = {name: exports.FORMATS[name] for name in exports.BOOKS}
    response = render(request, "stories/story.html", _public(game) | {"formats": formats})
    # Put in last, since each level of the templates would copy the whole film.
    response.content = response.content.replace(b"<!--book-->", book, 1)
    return response


@on_show
@require_safe
def public_thread(request: HttpRequest, game: Game) -> HttpResponse:
    film = Film(game, public=True)
    window = Window.starting(number(request.GET, "post") or 1, game.state.posts)
    context = {"film": film, "window": window, "entries": window.entries(game, film)}
    context["zone"] = timezone.get_current_timezone()
    return render(request, "stories/thread.html", _public(game) | context)


@seated
@require_safe
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    told = story_of(game)
    context = {
        "film": told.film,
        "check": check_dice(told),
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "book": reverse("story", args=[game.slug]),
    }
    return render(request, "games/dice.html", context)


@on_show
@require_safe
def public_dice(request: HttpRequest, game: Game) -> HttpResponse:
    told = story_of(game, public=True)
    context = {"film": told.film, "check": check_dice(told), "book": game.public_path}
    return render(request, "stories/dice.html", _public(game) | context)


@seated
@require_safe
def download(request: HttpRequest, seat: Seat, format_name: str) -> HttpResponse:
    if format_name not in exports.FORMATS:
        raise Http404
    return _file(seat.game, format_name, exports.export(seat.game_id, format_name))


@on_show
@require_safe
def public_download(request: HttpRequest, game: Game, format_name: str) -> HttpResponse:
    if format_name not in exports.BOOKS:
        raise Http404
    return _file(game, format_name, exports.BOOKS[format_name](story_of(game, public=True)))


def _book(game: Game, public: bool) -> SafeString:
    told = story_of(game, public)
    thread = reverse("public_thread" if public else "film", args=[game.public_slug])
    context = {"story": told, "film": told.film, "chart": chart_of(told), "thread": thread}
    return render_to_string("book/whole.html", context)


def _public(game: Game) -> dict[str, object]:
    return {
        "title": masked(game.title),
        "teaser": Truncator(" ".join(masked(game.setting).split())).chars(LONGEST_TEASER),
        "game": game,
        "slug": game.public_slug,
        "home": game.public_path,
        "url": game.public_url,
        # Set only for a player's preview of a film that is not public.
        "consent_page": "" if game.public or game.secret else reverse("consent", args=[game.slug]),
    }


def _file(game: Game, format_name: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"{game.slug}.{format_name}")
    return HttpResponse(
        content,
        content_type=exports.FORMATS[format_name].media_type,
        headers={"Content-Disposition": disposition},
    )
