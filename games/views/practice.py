"""The way into the practice film, and its examples."""

from dataclasses import replace
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import desk, practice
from games.audience.practice_hints import hint_for
from games.models import Seat
from games.views import practice_seat
from games.views.access import acting
from games.views.keeping import is_sent, keep_typing, save
from games.views.screen import Screen
from games.views.typed import Typed
from zombiecinema.accounts import limits


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Starts a film. A browser that has one goes on with it, unless it asks to start again."""
    seat = practice_seat.held(request)
    if request.method != "POST":
        return render(request, "games/practice.html", {"seat": seat})
    if seat and "again" not in request.POST:
        return redirect(seat.game)
    if not (limits.PRACTICE.allows(limits.visitor(request)) and limits.ALL_PRACTICE.allows("")):
        context = {"seat": seat, "too_many": True}
        return render(request, "games/practice.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    if seat:
        practice.delete(seat.game.slug)
    game = practice.start()
    response = redirect(game)
    practice_seat.hold(response, game)
    return response


@acting
def example(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Fills the composer with the present hint's example. Words that were in it are put aside."""
    typed, screen = Typed.posted(request.POST), Screen(request, seat)
    words = hint_for(seat.game, screen.view).example if seat.game.practice else None
    if words is None:
        keep_typing(request, seat, typed)
    else:
        if typed.text.strip() not in ("", words.text) and not is_sent(request, seat, typed):
            desk.put_aside(seat, typed.text.strip())
        name, title = typed.name or words.name, typed.title or words.title
        typed = replace(typed, text=words.text, name=name, title=title, draft=None, moment="")
        save(request, seat, replace(typed, written_for=words.option, since=seat.game.last_event))
    return redirect(f"{seat.game.get_absolute_url()}?post={seat.game.state.posts}#typing")
