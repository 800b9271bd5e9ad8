"""Where a letter's "Play in a browser" leads: to its reader's question, or to a mailed code."""

from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.letters.way_in import player_behind
from games.models import Seat, Wait
from zombiecinema.accounts.forms import allow_code
from zombiecinema.accounts.sign_in import hint_at, mail_code


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def way_in(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """Offers to mail a code. It works only in the browser that asked, so the link opens nothing."""
    player = player_behind(slug, token)
    seats = Seat.objects.current().filter(game__slug=slug)
    if player is None or seats.filter(player=request.user.pk or 0).exists():
        return redirect(_landing(slug, request.user.pk))
    problems = []
    if request.method == "POST":
        try:
            allow_code(request, player.email)
        except ValidationError as refusal:
            problems = refusal.messages
        else:
            if request.user.is_authenticated:
                logout(request)
            landing = _landing(slug, player.pk)
            mail_code(request, player.email, landing, discreet=True)
            return redirect_to_login(landing, reverse("account_confirm_login_code"))
    context = {"hint": hint_at(player.email), "problems": problems}
    context["next"] = _landing(slug, None)
    return render(request, "games/way_in.html", context)


def _landing(slug: str, player: int | None) -> str:
    """Returns the film's page: at the player's question, or else at their first unread post."""
    asked = Wait.objects.filter(seat__game__slug=slug, seat__player=player or 0).exists()
    return reverse("film", args=[slug]) + ("#composer" if asked else "")
