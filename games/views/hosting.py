"""The host's page, and the lobby's forms. A press counts as a whole, or not at all."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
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
from games.models import Seat
from games.rules.state import Premise, Status
from games.views.access import acting, seated
from games.views.film import page
from games.views.host_form import ADDRESS, changes, seat_number
from games.views.keeping import keep_typing
from games.views.typed import Typed, line, number, token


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
        messages.info(request, _why_closed(film))
        return redirect(game)
    lobby, data = Lobby(game, film, seats, seat), request.POST
    context = {
        "film": film,
        "slug": game.slug,
        "lobby": lobby,
        "token": submissions.new_token(),
        "problem": problem,
        "premise": {part.value: request.POST.get(part, getattr(game, part)) for part in Premise},
        "shown": {p.value: data.get(f"shown-{p.value}", getattr(game, p)) for p in Premise},
        "seats": [(p, data.get(f"{ADDRESS}{p.row}", p.address)) for p in lobby.changeable],
        "shown_starter": seats[film.marker - 1].pk,
        "starter": number(data, "starter") or seats[film.marker - 1].pk,
    }
    return render(request, "games/host.html", context)


def _why_closed(film: Film) -> str:
    if film.status is Status.FINISHED:
        return _("This film is over, so it can no longer be changed.")
    line = _("Only the host can change the film, and that is {who} now.")
    hosts = [member.player or member.colour_name for member in film.members if member.hosts]
    return line.format(who=hosts[0]) if hosts else _("This film has no host at the moment.")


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
        intents = changes(request.POST, seat) + _pressed(request.POST, seat)
        said = submit_all(seat, intents, token(request.POST))
    except ValidationError as problem:
        return problem.messages[0]
    except Problem as problem:
        return str(problem)
    if said is None:
        messages.info(request, _("That was sent already."))
    else:
        messages.success(request, " ".join(said) or _("Nothing has changed."))
    return ""


@transaction.atomic
def submit_all(seat: Seat, intents: list[i.Intent], form: str) -> list[str] | None:
    """Returns what was done, or None if it all was before. One refusal takes back the rest."""
    outcomes = []
    for intent in intents:
        if outcome := submissions.arrange(seat, intent, form):
            if outcome.problem:
                raise Problem(outcome.problem)
            outcomes.append(outcome)
    if intents and not outcomes:
        return None
    return [sentence for outcome in outcomes for sentence in outcome.understood]


def _pressed(data: QueryDict, seat: Seat) -> list[i.Intent]:
    return [] if line(data, "action") == "save" else [_intent(data, seat)]


def _intent(data: QueryDict, seat: Seat) -> i.Intent:
    action, _colon, digits = line(data, "action").partition(":")
    match action:
        case "propose":
            return i.ProposeSetting(data.get("proposal", ""))
        case "adopt" if digits.isdecimal():
            return i.AdoptSetting(int(digits[:9]))
        case "name":
            return i.Prefer({"name": own_name(line(data, "own_name"))})
        case "remove":
            return i.Remove(seat_number(digits, seat))
        case "host":
            return i.HandOverHosting(seat_number(line(data, "heir"), seat))
        case "renew":
            return i.ShareLink(renew=True)
        case "cancel":
            return i.Cancel()
        case "revise" | "unlist":
            text = line(data, "subject") if action == "revise" else ""
            return i.ReviseSubject(number(data, "row") or 0, text, "off_screen" in data)
    raise Problem(_("There is no such move."), code=Code.NO_SUCH_OPTION)
