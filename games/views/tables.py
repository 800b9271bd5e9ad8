"""The open tables, as anyone sees them: the list, one table, and the mail about new ones."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import admitting, apart, table_alerts
from games.audience import teaching
from games.audience.tables import Vacancy, open_to, suits
from games.audience.track_record import track_record
from games.door.problem import Problem
from games.lexicon.text import normalise
from games.models.tables import Listing, SeatRequest, TableAlert, Tempo
from games.views.access import player_of
from games.views.typed import line
from zombiecinema.accounts.models import Player

View = Callable[..., HttpResponse]

TABLES_A_PAGE = 20


def for_members(view: View) -> View:
    """Where one gets in by invitation only, the open tables are for those who are in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if settings.SIGN_UP == "invitation" and not request.user.is_authenticated:
            return _sign_in_first(request)
        return view(request, **kwargs)

    return never_cache(guarded)


def reader_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def vacancy_for(reader: Player | None, code: str) -> Vacancy | None:
    return next(iter(open_to(reader, Listing.objects.filter(code=code))), None)


@for_members
@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    reader, (language, tempo) = reader_of(request), _kind(request.GET)
    everything = open_to(reader)
    found = [each for each in everything if suits(each.listing, language, tempo)]
    page = Paginator(found, TABLES_A_PAGE).get_page(request.GET.get("page"))
    alert = TableAlert.objects.filter(player=reader).first() if reader else None
    asked = reader.seat_requests.filter(status=SeatRequest.Status.WAITING) if reader else None
    asked_at = set(asked.values_list("listing", flat=True)) if asked else set()
    context = {
        "page": page,
        "tables": [
            (each.shown(), each.listing.pk in asked_at, reader and each.seats_player(reader))
            for each in page
        ],
        "any_open": bool(everything),
        "languages": settings.LANGUAGES,
        "tempos": Tempo.choices,
        "filter": {"language": language, "tempo": tempo},
        "wish": alert or {"language": language or translation.get_language(), "tempo": tempo},
        "alert": table_alerts.described(alert) if alert else "",
    }
    return render(request, "tables/list.html", context)


@for_members
@require_http_methods(["GET", "HEAD", "POST"])
def open_table(request: HttpRequest, code: str) -> HttpResponse:
    reader, problem = reader_of(request), ""
    listing = Listing.objects.select_related("game", "host__player").filter(code=code).first()
    if listing and request.method == "POST":
        if reader is None:
            return _sign_in_first(request)
        try:
            _press(request, reader, listing)
        except Problem as refusal:
            problem = str(refusal)
        else:
            return redirect("tables" if line(request.POST, "do") == "block" else request.path)
    asked = listing.requests.filter(player=reader).first() if listing and reader else None
    if listing and reader and asked and Vacancy.of(listing).seats_player(reader):
        return redirect(listing.game)
    vacancy = vacancy_for(reader, code)
    is_waiting = bool(asked and asked.status == SeatRequest.Status.WAITING)
    if vacancy is None or (asked and asked.status == SeatRequest.Status.TURNED_AWAY):
        closed = {
            "turned_away": vacancy is not None,
            "waiting": is_waiting,
            "line": _written(request),
        }
        return render(request, "tables/closed.html", closed, status=200 if asked else 404)
    host = vacancy.listing.host.player
    context = {
        "table": vacancy.shown(),
        "code": code,
        "host_record": track_record(host) if host else "",
        "own_record": track_record(reader) if reader else "",
        "own_film": vacancy.game if reader and vacancy.seats_player(reader) else None,
        "asked": asked if is_waiting else None,
        "problem": problem,
        "line": request.POST.get("line", ""),
        "name": line(request.POST, "own_name"),
        "lines": teaching.five_lines(),
    }
    return render(request, "tables/table.html", context)


@for_members
def alert(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tables"))
    match line(request.POST, "do"):
        case "start":
            messages.success(request, table_alerts.start(player_of(request), *_kind(request.POST)))
        case "stop":
            messages.success(request, table_alerts.stop(player_of(request)))
    return redirect("tables")


@csrf_exempt
@never_cache
def stop_alerts(request: HttpRequest, token: str) -> HttpResponse:
    """One-click unsubscribe (RFC 8058). Link scanners follow every link, so only a POST acts."""
    try:
        player = get_object_or_404(Player, pk=table_alerts.player_id_in(token), deleted=False)
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        table_alerts.stop(player)
    stopped = not TableAlert.objects.filter(player=player).exists()
    with translation.override(player.language):
        return render(request, "tables/stop.html", {"stopped": stopped})


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    # Signing in would lose what they have just written.
    if text := _written(request):
        return render(request, "403_csrf.html", {"texts": [text], "signed_out": True}, status=403)
    return redirect_to_login(request.get_full_path())


def _written(request: HttpRequest) -> str:
    """Returns the line for a host, or the text of a report, that a form has brought."""
    return normalise(request.POST.get("line") or request.POST.get("text", "")).strip()


def _press(request: HttpRequest, reader: Player, listing: Listing) -> None:
    match line(request.POST, "do"):
        case "ask":
            typed, name = request.POST.get("line", ""), line(request.POST, "own_name")
            if admitting.ask(listing, reader, typed, name).status == SeatRequest.Status.ADMITTED:
                messages.success(request, _("You have a seat."))
        case "withdraw" if admitting.withdraw(listing, reader):
            messages.success(request, _("Your request is withdrawn."))
        case "block" if (vacancy := vacancy_for(reader, listing.code)) and listing.host.player:
            admitting.withdraw(listing, reader)
            messages.success(
                request, apart.block(reader, listing.host.player, vacancy.shown().host)
            )


def _kind(data: QueryDict) -> tuple[str, str]:
    """Returns the language and the tempo that a form names. An empty one stands for any."""
    language, tempo = data.get("language", ""), data.get("tempo", "")
    return language * (language in dict(settings.LANGUAGES)), tempo * (tempo in Tempo.values)
