"""Where a table deals with its listing: the host lists and admits, and the others agree."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import box
from games.actions import listings, submissions
from games.audience import table_affairs
from games.audience.tables import listing_of
from games.door import strangers as s
from games.door.intents import Intent, Prefer
from games.door.names import own_name
from games.door.problem import Code, Problem
from games.models import Seat
from games.models.tables import Listing
from games.rules.state import Status
from games.views.access import player_of, seated
from games.views.hosting import submit_all
from games.views.typed import line, number, token


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, data, problem = seat.game, request.POST, ""
    if request.method == "POST":
        try:
            said = submit_all(seat, _intents(data), token(data))
        except Problem as refusal:
            problem = str(refusal)
        else:
            messages.success(request, " ".join(said) if said else _("That was sent already."))
            return redirect(request.path)
    seats, row = game.seated_unlocked(), listing_of(game)
    vacancy = table_affairs.live_vacancy(game)
    hosts = seat.number == game.state.acting_host and game.status != Status.FINISHED
    own = row if row and row.host.player_id == seat.player_id else None
    form = {
        "seats": (vacancy and vacancy.free) or listings.usual_seats(game, seats),
        "language": row.language if row else player_of(request).language,
        "admits_anyone": bool(own and own.admits_anyone),
        "note": own.note if own else "",
        "content_notes": game.content_notes,
    }
    context = {
        "game": game,
        "hosts": hosts,
        "casting": game.status == Status.CASTING,
        "vacancy": vacancy,
        "standing": table_affairs.standing(vacancy) if vacancy else "",
        "is_asked": vacancy and seat in vacancy.yet_to_agree,
        "taken_down": row and row.status == Listing.Status.TAKEN_DOWN,
        "askers": table_affairs.askers(vacancy.listing) if vacancy and hosts else [],
        "counts": range(1, 1 + listings.room_for_strangers(game, seats)),
        "languages": settings.LANGUAGES,
        "all_content_notes": box.CONTENT_NOTES.items(),
        "form": vars(_wish(data)) if line(data, "do") == "list" else form,
        "name": line(data, "own_name"),
        "days": listings.QUIET.days,
        "problem": problem,
        "token": submissions.new_token(),
    }
    return render(request, "tables/listing.html", context)


def _intents(data: QueryDict) -> list[Intent]:
    match line(data, "do"):
        case "list" if "own_name" in data:
            return [Prefer({"name": own_name(line(data, "own_name"))}), _wish(data)]
        case "list":
            return [_wish(data)]
        case "unlist":
            return [s.Unlist()]
        case "agree" | "refuse" as word:
            return [s.AgreeToList(word == "agree")]
        case "admit" | "turn_away" as word:
            return [s.AnswerRequest(number(data, "request") or 0, word == "admit")]
    raise Problem(_("There is no such move."), code=Code.NO_SUCH_OPTION)


def _wish(data: QueryDict) -> s.ListFilm:
    language = line(data, "language")
    return s.ListFilm(
        seats=number(data, "seats"),
        language=language if language in dict(settings.LANGUAGES) else None,
        admits_anyone=line(data, "admits") == "anyone",
        note=data.get("note", ""),
        content_notes=tuple(code for code in box.CONTENT_NOTES if code in data.getlist("notes")),
    )
