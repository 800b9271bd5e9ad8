"""The page on which a player writes, changes and takes back what they give ahead."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.actions import submissions
from games.actions.play import Button, Message
from games.audience.film import Film
from games.audience.seat import SeatView
from games.door import options
from games.door.problem import Problem
from games.lexicon.text import normalise
from games.models import Seat
from games.rules.ahead import WORDED
from games.rules.state import Ahead, Owed
from games.views.access import seated
from games.views.parts import digest
from games.views.typed import Typed, line, sign, token, unsign

OPTIONS = {Owed.FRAME: "next", Owed.NARRATE: "ifwin"}


@dataclass(frozen=True)
class Words:
    """One of the page's two boxes."""

    typed: Typed
    is_kept: bool
    # A digest of the words that are kept.
    shown: str


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def ahead(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, problems = seat.game, []
    if request.method == "POST":
        problems = _save(request, seat)
        if not problems:
            return redirect(game if "withdraw" not in request.POST else request.path)
        game.refresh_from_db()
    film = Film(game, game.seated_unlocked())
    view = SeatView(game, film, seat)
    boxes = {kind: _box(request, seat, view.ahead.given(kind), kind) for kind in WORDED}
    context = {
        "film": film,
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "ahead": view.ahead,
        "framing": boxes[Owed.FRAME],
        "narration": boxes[Owed.NARRATE],
        "cast": [film.member(number) for number in sorted(game.state.on_board)],
        "moment": sign(view.moment, seat),
        "token": submissions.new_token(),
        "problems": problems,
    }
    return render(request, "games/ahead.html", context)


def _save(request: HttpRequest, seat: Seat) -> list[str]:
    """Keeps each box that has changed, whichever button was pressed. Returns what failed."""
    withdrawn, problems = line(request.POST, "withdraw"), []
    for kind, option in OPTIONS.items():
        typed, given = _posted(request, kind), seat.game.state.given_ahead(seat.number, kind)
        kept = _kept(seat, given, kind)
        # A page that was left open must not give again what has been played since.
        shown = line(request.POST, f"{kind}_shown")
        chosen = [option] if typed.text and digest(typed) != shown and typed != kept else []
        if withdrawn == kind or (given and shown == digest(kept) and not typed.text):
            chosen.append(f"withdraw-{kind}")
        elif typed.title and not typed.text:
            problems.append(_("Your scene has a title, and still needs its words."))
        try:
            for each in chosen:
                _send(request, seat, each, typed)
        except Problem as problem:
            problems.append(str(problem))
    return problems


def _send(request: HttpRequest, seat: Seat, option: str, typed: Typed) -> None:
    # No message text goes with the button: these words are never read for commands or asides.
    intent = options.intent_of(option, typed.fields, seat.game.state, seat.number)
    moment = unsign(line(request.POST, "moment"), seat)
    outcome = submissions.send(
        Message(seat, "", moment, button=Button(intent)), token(request.POST)
    )
    if outcome and outcome.problem:
        raise Problem(outcome.problem, code=outcome.code)
    if outcome:
        messages.success(request, " ".join(outcome.understood))


def _box(request: HttpRequest, seat: Seat, given: Ahead | None, kind: Owed) -> Words:
    kept = _kept(seat, given, kind)
    typed = _posted(request, kind) if f"{kind}_text" in request.POST else kept
    return Words(typed, given is not None, digest(kept))


def _posted(request: HttpRequest, kind: Owed) -> Typed:
    text = normalise(request.POST.get(f"{kind}_text", "")).strip()
    if kind is Owed.NARRATE:
        return Typed(text)
    form = Typed.posted(request.POST)
    return Typed(text, title=form.title, present=form.present, peril=form.peril)


def _kept(seat: Seat, given: Ahead | None, kind: Owed) -> Typed:
    words = seat.words_ahead.filter(kind=kind).first()
    if not (given and words):
        return Typed()
    if kind is Owed.NARRATE:
        return Typed(words.text)
    present = seat.game.state.on_board if given.present is None else given.present
    peril = tuple(sorted(given.peril))
    return Typed(words.text, title=words.title, present=tuple(sorted(present)), peril=peril)
