"""The host's page, and the lobby's forms. Each press is one intent."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.actions import submissions
from games.audience.film import Film
from games.audience.lobby import Lobby
from games.door import intents as i
from games.door.names import own_name
from games.door.problem import Code, Problem
from games.door.subjects import own_subjects
from games.lexicon.text import normalise
from games.models import Seat
from games.rules.state import Premise, Status
from games.views.access import acting, seated
from games.views.film import page
from games.views.keeping import keep_typing
from games.views.typed import Typed, line, number, token
from zombiecinema.accounts.addresses import clean_address


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def host(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, problem = seat.game, ""
    if request.method == "POST" and not (problem := _arrange(request, seat)):
        return redirect(f"{game.get_absolute_url()}#lobby")
    seats = game.seated_unlocked()
    film = Film(game, seats)
    hosts = seat in seats and film.members[seats.index(seat)].hosts
    if not (problem or (hosts and film.status is not Status.FINISHED)):
        return redirect(game)
    context = {
        "film": film,
        "slug": game.slug,
        "lobby": Lobby(game, film, seats, seat),
        "token": submissions.new_token(),
        "problem": problem,
        "premise": {part.value: request.POST.get(part, getattr(game, part)) for part in Premise},
        "refused": {"row": number(request.POST, "row"), "address": line(request.POST, "address")},
    }
    return render(request, "games/host.html", context)


@acting
def arrange(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Takes a press in the lobby, whose form brings the composer's words along."""
    typed = Typed.posted(request.POST)
    keep_typing(request, seat, typed)
    if problem := _arrange(request, seat):
        return page(request, seat, typed, problem)
    return redirect(f"{seat.game.get_absolute_url()}#lobby")


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def subjects(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Lets a player correct the subjects to avoid that they have listed."""
    problem = ""
    if request.method == "POST" and not (problem := _arrange(request, seat)):
        return redirect(request.path)
    context = {
        "game": seat.game,
        "subjects": own_subjects(seat),
        "token": submissions.new_token(),
        "problem": problem,
    }
    return render(request, "games/own_subjects.html", context)


def _arrange(request: HttpRequest, seat: Seat) -> str:
    """Submits what was pressed, and says what came of it. Returns why not, if it was refused."""
    try:
        intent = _intent(request.POST, seat)
    except ValidationError as problem:
        return problem.messages[0]
    except Problem as problem:
        return str(problem)
    outcome = submissions.arrange(seat, intent, token(request.POST))
    if outcome is None:
        messages.info(request, _("That was sent already."))
    elif not outcome.problem:
        messages.success(request, " ".join(outcome.understood) or _("Nothing has changed."))
    return outcome.problem if outcome else ""


def _intent(data: QueryDict, seat: Seat) -> i.Intent:
    action, _colon, digits = line(data, "action").partition(":")
    match action:
        case "premise":
            given = (part.value for part in Premise if part in data)
            typed = {part: normalise(data.get(part, "")).strip() for part in given}
            changed = {k: words for k, words in typed.items() if words != getattr(seat.game, k)}
            return i.ChangePremise(**changed)
        case "propose":
            return i.ProposeSetting(data.get("proposal", ""))
        case "adopt" if digits.isdecimal():
            return i.AdoptSetting(int(digits[:9]))
        case "name":
            return i.Prefer({"name": own_name(line(data, "own_name"))})
        case "starter":
            return i.ChooseStarter(_seat_number(data, seat))
        case "invite":
            return i.Invite(clean_address(line(data, "address")), _seat_number(data, seat))
        case "remove":
            return i.Remove(_seat_number(data, seat))
        case "host":
            return i.HandOverHosting(_seat_number(data, seat))
        case "renew":
            return i.ShareLink(renew=True)
        case "cancel":
            return i.Cancel()
        case "revise" | "unlist":
            text = line(data, "subject") if action == "revise" else ""
            return i.ReviseSubject(number(data, "row") or 0, text, "off_screen" in data)
    raise Problem(_("There is no such move."), code=Code.NO_SUCH_OPTION)


def _seat_number(data: QueryDict, seat: Seat) -> int:
    """A form names a seat by its row, so that an old page can't hit whoever sits there now."""
    row = seat.game.seats.current().filter(pk=number(data, "row") or 0).first()
    if row is None:
        raise Problem(_("That seat has changed since you opened this page."), code=Code.STALE)
    return row.number
