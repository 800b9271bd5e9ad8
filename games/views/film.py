"""The film page, and the polling that keeps it fresh."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.actions.desk import form_token
from games.audience.paging import LONGEST_PAGE, PAGE, Window
from games.audience.practice_hints import hint_for
from games.audience.unread import Bookmark
from games.models import Seat
from games.views.access import seated
from games.views.paces import pace_choices
from games.views.screen import Screen, open_waits, version
from games.views.typed import Typed, number, token

# They stay filled in after a refusal.
TOOL_FIELDS = ("address", "language", "seat", "subject", "until", "proposal", "own_name")
# A refusal from these shows in the lobby, where their forms are.
LOBBY_ROUTES = ("invite", "arrange")


@seated
@require_safe
def film(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, Typed.saved(seat))


def page(
    request: HttpRequest,
    seat: Seat,
    typed: Typed,
    problem: str = "",
    preview: str = "",
    wanted: str = "",
) -> HttpResponse:
    screen = Screen(request, seat, wanted or typed.meant_for(seat))
    posts = screen.window.posts
    if request.method == "POST":
        screen.window = Window.starting(posts, posts)
    elif post := number(request.GET, "post"):
        screen.window = Window.starting(post, posts)
    route = request.resolver_match and request.resolver_match.url_name
    context = _context(seat, screen) | {
        "typed": typed,
        "token": form_token(typed.text),
        "moved_on": typed.has_words and typed.moment not in ("", screen.moment) and not problem,
        "since": typed.since if typed.has_words and typed.since else screen.last_event,
        # The player has set out to make a certain move, even if they have no words for it yet.
        "prepared": bool(wanted or typed.draft or typed.overrules),
        # The form that this page answers.
        "answers": token(request.POST),
        "lobby_problem" if screen.casting and route in LOBBY_ROUTES else "problem": problem,
        # Sanitised by the renderer.
        "preview": mark_safe(preview),
        "entered": {name: request.POST[name] for name in TOOL_FIELDS if request.POST.get(name)},
        "opens_at_unread": request.method != "POST" and "post" not in request.GET,
    }
    return render(request, "games/film.html", context)


# After Back, a browser would answer from its cache that nothing has changed.
@never_cache
@seated
@require_safe
def live(request: HttpRequest, seat: Seat) -> HttpResponse:
    reads_on = "on" in request.GET
    if not reads_on and request.GET.get("version") == version(seat.game, open_waits(seat.game)):
        return HttpResponse(status=204)
    screen = Screen(request, seat)
    screen.window = _window_asked_for(request.GET, screen.window.posts)
    # The line above the unread posts stays where it was when the page opened.
    screen.bookmark = Bookmark(*(number(request.GET, n) or 0 for n in ("read", "read_event")))
    context = _context(seat, screen) | {"typed": Typed(), "live": True}
    return render(request, "games/live.html", context)


def _window_asked_for(query: QueryDict, posts: int) -> Window:
    """Returns an open page's posts; with `on`, a page more, dropping the earliest if it must."""
    first = max(1, min(number(query, "first") or 1, posts))
    last = min(max(first, number(query, "last") or posts), posts, first + LONGEST_PAGE - 1)
    if "on" in query:
        last = min(last + PAGE, posts)
        first = max(first, last - LONGEST_PAGE + 1)
    return Window(first, last, posts)


def _context(seat: Seat, screen: Screen) -> dict[str, object]:
    return {
        "screen": screen,
        "film": screen.film,
        "me": screen.me,
        "slug": screen.film.slug,
        "home": screen.home,
        "zone": screen.zone,
        "paces": pace_choices,
        "languages": settings.LANGUAGES,
        "hint": hint_for(seat.game, screen.view) if screen.film.practice else None,
    }
