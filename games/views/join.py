"""The invitation link. Link scanners follow it too, so only a POST takes a seat."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import link
from games.audience import teaching
from games.audience.cast import has_room
from games.audience.film import Film
from games.door.problem import Problem
from games.models import Game
from games.rules.state import Status
from games.views.access import player_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    game = get_object_or_404(Game, join_token=token)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            link.follow(game.pk, player_of(request))
        except Problem:
            game = Game.objects.get(pk=game.pk)
        else:
            return redirect(game)
    seats = game.seated()
    film = Film(game, seats)
    for seat in seats:
        if seat.player == request.user and not seat.has_left:
            return redirect(game)
    if not has_room(film):
        return render(request, "games/sold_out.html", {"begun": film.status is not Status.CASTING})
    context = {
        "film": film,
        "host": next(member.player for member in film.members if member.hosts),
        "lines": teaching.five_lines(),
    }
    return render(request, "games/join.html", context)
