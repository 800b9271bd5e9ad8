"""Where players say whether anyone may read their film."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import box
from games.actions import publishing
from games.actions.record import locked
from games.audience.consent import gaps_of, says_left_to, tally
from games.audience.film import Film
from games.door.consent import Consent
from games.door.problem import Problem
from games.models import Seat
from games.views.access import player_of, seated
from games.views.typed import line


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def consent(request: HttpRequest, seat: Seat) -> HttpResponse:
    # Never their own name by default: it may have been guessed from their mail.
    game, problem, credit = seat.game, "", seat.credit
    if request.method == "POST":
        credit = line(request.POST, "credit")
        try:
            _save(request, seat, credit)
        except Problem as refusal:
            problem = str(refusal)
        else:
            return redirect("consent", game.slug)
    film = Film(game)
    ticked = request.POST.getlist("notes") if problem else game.content_notes
    context = {
        "film": film,
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "tally": tally(game),
        "agrees": seat.agrees,
        "credit": credit,
        "problem": problem,
        "gaps": gaps_of(game, film, seat),
        "notes": [(code, name, code in ticked) for code, name in box.CONTENT_NOTES.items()],
        "noted": game.content_notes,
    }
    return render(request, "games/consent.html", context)


def _save(request: HttpRequest, seat: Seat, credit: str) -> None:
    answer = request.POST.get("agrees")
    given = Consent.checked(answer == "yes", credit) if answer in ("yes", "no") else None
    shown, ticked = (set(request.POST.getlist(name)) for name in ("noted", "notes"))
    with locked(seat.game_id) as game:
        # Only what this player changed, since another may have added a note meanwhile.
        publishing.note_content(game, set(game.content_notes) - (shown - ticked) | ticked - shown)
        if given:
            publishing.say(game, seat, given)
    messages.success(request, given.sentence if given else _("The content notes are saved."))


@login_required
def former_consent(request: HttpRequest, seat: int) -> HttpResponse:
    own = next((each for each in says_left_to(player_of(request)) if each.pk == seat), None)
    if own is None:
        raise Http404
    if request.POST.get("agrees") in ("yes", "no"):
        given = Consent(request.POST["agrees"] == "yes")
        with locked(own.game_id) as game:
            publishing.say(game, own, given)
        messages.success(request, given.sentence)
    return redirect("my_films")
