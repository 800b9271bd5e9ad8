"""Where a table deals with its readers: the secret link, and whether there are comments."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.actions import comments, sharing
from games.actions.record import locked
from games.audience.readers import Readers
from games.door.problem import Problem
from games.models import Seat
from games.views.access import player_of, seated


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def readers(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    if (wanted := request.POST.get("comments")) in ("on", "off"):
        with locked(game.pk) as current:
            comments.switch(current, wanted == "on")
        return redirect("readers", game.slug)
    context = {
        "title": game.title,
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "seat": seat,
        "readers": Readers(game, player_of(request)),
        "followers": game.followings.count(),
        "comments_off": game.comments_off,
    }
    return render(request, "readers/table.html", context)


@login_required
def share(request: HttpRequest, seat: int) -> HttpResponse:
    """Takes a word on the secret link, also from someone who has left the film."""
    own = get_object_or_404(player_of(request).seats.select_related("game"), pk=seat)
    if (wish := request.POST.get("share")) == "renew" and own.has_left:
        raise Http404
    try:
        with locked(own.game_id) as game:
            if wish in ("yes", "no"):
                sharing.say(game, own, wish == "yes")
            elif wish == "renew":
                sharing.renew(game)
    except Problem as problem:
        messages.error(request, str(problem))
    return redirect("former_posts", own.pk) if own.has_left else redirect("readers", own.game.slug)
