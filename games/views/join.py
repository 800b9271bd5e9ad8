"""The invitation link. Link scanners follow it too, so only a POST takes a seat."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import link, lobby
from games.audience import teaching
from games.audience.cast import has_room
from games.audience.film import Film
from games.door.names import own_name
from games.door.problem import Problem
from games.models import Game
from games.rules.state import Status
from games.views.access import player_of
from games.views.typed import line

# In the session: the token and the name of a press that waits for its sign-in.
JOINING = "joining"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (game := Game.objects.filter(join_token=token).first()):
        return render(request, "games/sold_out.html", {"expired": True}, status=404)
    name, problem = line(request.POST, "own_name"), ""
    if request.method == "POST":
        try:
            name = own_name(name, required=False)
            if not request.user.is_authenticated:
                request.session[JOINING] = token, name
                return redirect_to_login(request.path)
            _take_a_seat(request, game, name)
        except Problem as refusal:
            game, problem = Game.objects.get(pk=game.pk), str(refusal)
        else:
            return redirect(game)
    seats = game.seated_unlocked()
    film = Film(game, seats)
    if any(seat.player == request.user and not seat.has_left for seat in seats):
        return redirect(game)
    removed = request.user.is_authenticated and lobby.was_removed(game, player_of(request))
    # To someone who is kept apart from one of its players, the table simply looks full.
    apart = request.user.is_authenticated and lobby.is_kept_apart(seats, player_of(request))
    if removed or apart or not has_room(film):
        begun = film.status is not Status.CASTING
        closed = {"begun": begun, "cancelled": film.cancelled, "removed": removed}
        return render(request, "games/sold_out.html", closed)
    context = {
        "film": film,
        "host": next((member.player for member in film.members if member.hosts), ""),
        "lines": teaching.five_lines(),
        "name": name,
        "problem": problem,
    }
    return render(request, "games/join.html", context)


def finish_joining(request: HttpRequest, heading_for: str) -> None:
    """Seats a player who has just signed in, if they pressed the link's button to do so."""
    token, name = request.session.pop(JOINING, ("", ""))
    game = Game.objects.filter(join_token=token).first() if token else None
    if game and heading_for == reverse("join", args=[token]):
        # The link's page, where they go next, says why there is no seat.
        with suppress(Problem):
            _take_a_seat(request, game, name)


def _take_a_seat(request: HttpRequest, game: Game, name: str) -> None:
    link.follow(game.pk, player_of(request), name)
    messages.success(request, _("You have a seat."))
