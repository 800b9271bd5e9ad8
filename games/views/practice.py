"""The way into the practice film, and its examples."""

from dataclasses import replace
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import practice
from games.audience.practice_hints import hint_for
from games.lexicon.text import join
from games.models import Seat
from games.views import practice_seat
from games.views.access import acting
from games.views.film import page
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
    """Puts the present hint's example into the composer, below any words of the visitor's own."""
    typed, screen = Typed.posted(request.POST), Screen(request, seat)
    if words := seat.game.practice and hint_for(seat.game, screen.view).example:
        own = "" if is_sent(request, seat, typed) else practice_seat.own_words(typed.text)
        typed = replace(typed, name=typed.name or words.name, title=typed.title or words.title)
        typed = replace(typed, text=join(own, words.text), written_for=words.option, moment="")
        typed = replace(typed, draft=None, since=seat.game.last_event)
        save(request, seat, typed)
    else:
        keep_typing(request, seat, typed)
    return page(request, seat, typed)
