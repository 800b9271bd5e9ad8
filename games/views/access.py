"""Films are private: to anyone without a current seat, only a public film's story exists."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control

from games.actions import practice
from games.audience.sharing import by_secret_link
from games.models import Game, Seat
from games.models.film import GAMES
from games.views import practice_seat
from games.views.unseated import unseated
from games.views.unsent import warn_of_unsent_fields
from zombiecinema.accounts.models import Player
from zombiecinema.selects import Select

View = Callable[..., HttpResponse]

OWN_SEAT = Select(Seat, "game", "desk")
POSTERS = ("poster", "small_poster")


def player_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def seated(view: View) -> View:
    """The view gets the reader's seat in place of the slug."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        if practice.SLUG.fullmatch(slug):
            response = practice_seat.serve(request, slug, view, **kwargs)
            patch_cache_control(response, private=True, no_cache=True)
            return response
        if not request.user.is_authenticated:
            # Signing in would lose what they have just written.
            if text := request.POST.get("text", "").strip():
                context = {"texts": [text], "signed_out": True}
                return render(request, "403_csrf.html", context, status=403)
            return redirect_to_login(request.get_full_path())
        try:
            seat = _own_seat(request, slug)
        except Http404:
            response = unseated(request, slug)
        else:
            response = view(request, seat, **kwargs)
        # Not no-store: the back button must find the form that was sent, with its spent token.
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return guarded


def on_show(view: View) -> View:
    """The view gets a film in place of its public slug or secret token. Its players may preview."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        game = GAMES.first("slug = %s", slug)
        if game is None or not game.public:
            game = by_secret_link(slug) or _own_film(request, slug)
        response = view(request, game, **kwargs)
        if not game.public:
            response["X-Robots-Tag"] = "noindex"
        # Any player can take the film back at any moment, so no cache may answer for us.
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return guarded


def _own_film(request: HttpRequest, slug: str) -> Game:
    """Returns a film for its player's preview. A practice film has only a poster to show."""
    route = request.resolver_match and request.resolver_match.url_name
    seat = practice_seat.held(request, slug) if route in POSTERS else None
    return (seat or _own_seat(request, slug)).game


def _own_seat(request: HttpRequest, slug: str) -> Seat:
    own = 'seat.player_id = %s AND game.slug = %s AND NOT seat."left"'
    seat = OWN_SEAT.first(own, request.user.pk or 0, slug)
    if seat is None or seat.has_left:
        raise Http404
    return seat


def acting(view: View) -> View:
    """For a form's target. Its address may end up in the address bar, so a GET leads home."""

    @wraps(view)
    def posted(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return redirect(seat.game)
        response = view(request, seat, **kwargs)
        if isinstance(response, HttpResponseRedirect):
            warn_of_unsent_fields(request)
        return response

    return seated(posted)
