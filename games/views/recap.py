"""The story so far, in short, for a player who has lost the thread."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.archive.recap import recap_of
from games.models import Seat
from games.views.access import seated
from games.views.editions import building


@seated
@require_safe
def recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    with building(game):
        told = recap_of(game)
    context = {
        "title": game.title,
        "recap": told,
        "slug": game.slug,
        "home": game.get_absolute_url(),
    }
    return render(request, "games/recap.html", context)
