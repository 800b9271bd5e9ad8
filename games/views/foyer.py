"""The pages outside any one film."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import box
from games.archive.shelf import public_shelf
from games.audience import teaching
from games.audience.consent import says_left_to
from games.audience.former import left_with_words
from games.audience.my_films import films_of
from games.views.access import player_of


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    context = {"lines": teaching.five_lines(), "shelf": public_shelf(size=3)}
    return render(request, "games/front.html", context)


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {
        "lines": teaching.five_lines(),
        "captions": [box.in_language(words) for words in box.board("standard")[1]],
        "sample": teaching.sample_character(),
        "commands": teaching.commands(),
    }
    return render(request, "games/how_to_play.html", context)


@login_required
@require_safe
@never_cache
def my_films(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    asked = says_left_to(player)
    films = {seat.game_id for seat in asked}
    others = [seat for seat in left_with_words(player) if seat.game_id not in films]
    context = {
        "films": films_of(player),
        "left": asked + others,
        "asked": asked,
        "zone": player.zone,
    }
    return render(request, "games/my_films.html", context)
