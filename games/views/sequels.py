"""The page on which a player of a finished film asks for its sequel."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.actions import submissions
from games.audience.sequels import has_declined, living_sequel, next_title, seat_in
from games.door.intents import AskForSequel
from games.door.sequels import obstacle
from games.models import Seat
from games.views.access import seated
from games.views.typed import line, token


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def sequel(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, title, problem = seat.game, line(request.POST, "title"), ""
    if request.method == "POST":
        outcome = submissions.arrange(seat, AskForSequel(title), token(request.POST))
        problem = outcome.problem if outcome else ""
        if not problem and (made := living_sequel(game)) and seat_in(made, seat.player_id):
            said = outcome.understood if outcome else [_("That was sent already.")]
            messages.success(request, " ".join(said))
            return redirect(made)
    made = living_sequel(game)
    context = {
        "game": game,
        "obstacle": obstacle(game, game.state),
        "exists": made is not None,
        "sequel": made if made and seat_in(made, seat.player_id) else None,
        "declined": made and has_declined(made, seat.player_id),
        "title": title or next_title(game),
        "token": submissions.new_token(),
        "problem": problem,
    }
    return render(request, "games/sequel.html", context)
