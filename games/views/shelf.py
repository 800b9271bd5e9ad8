"""The public shelf, and the search of it or of one's own films."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.archive.shelf import own_shelf, public_shelf
from games.views.access import player_of
from games.views.typed import line, number


@require_safe
@never_cache
def shelf(request: HttpRequest) -> HttpResponse:
    typed = line(request.GET, "q")
    found = public_shelf(number(request.GET, "page") or 1, typed)
    return render(request, "stories/shelf.html", {"shelf": found, "typed": typed})


@login_required
@require_safe
@never_cache
def search_my_films(request: HttpRequest) -> HttpResponse:
    typed = line(request.GET, "q")
    found = own_shelf(player_of(request), number(request.GET, "page") or 1, typed)
    return render(request, "games/search.html", {"shelf": found, "typed": typed})
