"""Where the book is tidied: by its editors, and by each author for their own posts."""

import re
from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.actions import final_cut as cuts
from games.audience import cutting
from games.audience.cutting import Rights
from games.audience.cutting_room import reels_of, strips_for
from games.audience.film import Film
from games.audience.litter import litter_in
from games.door import final_cut as f
from games.door.intents import FinalCut
from games.door.problem import Problem
from games.lexicon.text import normalise
from games.models import Seat
from games.views import typed
from games.views.access import player_of, seated

FIELD = re.compile("blurb|editor|title-[0-9]{1,9}")
LONGEST_KEPT = 2 * cuts.LONGEST_BLURB


@dataclass(frozen=True)
class Field:
    """A field of the page. What is typed into it outlives a press of any other button."""

    name: str
    stored: str
    value: str


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def final_cut(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, problem, desk = seat.game, "", f"final_cut:{seat.game.slug}"
    unsaved: dict[str, str] = request.session.pop(desk, {})
    if request.method == "POST":
        unsaved, onward = _changed(request.POST), _onward(request.POST, game.slug)
        if onward or not (problem := _press(request, seat)):
            saved = _saved_by(request.POST)
            request.session[desk] = {name: unsaved[name] for name in unsaved.keys() - saved}
            return redirect(onward or f"{request.path}#{_anchor(request.POST)}")
    film, rights = Film(game), Rights.of(game, seat)
    author = None if rights.edits else seat.player_id
    others = [(s, film.names[s.number]) for s in cutting.present(game) if s != seat]

    def field(name: str, stored: object) -> Field:
        return Field(name, str(stored), unsaved.get(name, str(stored)))

    context = _context(seat, film, problem) | {
        "rights": rights,
        "reels": [
            (reel, reel.framing and field(f"title-{reel.framing.post.number}", reel.framing.title))
            for reel in reels_of(strips_for(game, film, seat))
        ],
        "litter": litter_in(game, film, author) if rights.cuts_own else [],
        "blurb": field("blurb", game.blurb),
        "longest_blurb": cuts.LONGEST_BLURB,
        "others": others,
        "editor": field("editor", next((s.number for s, _name in others if s.is_editor), "")),
        "untold": cutting.in_force(game).filter(mailed=False).exists()
        or game.seats.filter(blurb_untold=True, left=False).exists(),
        "me": seat,
    }
    return render(request, "games/cut/room.html", context)


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def trim(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    game, film, problem = seat.game, Film(seat.game), ""
    strip = next((s for s in strips_for(game, film, seat) if s.post.number == number), None)
    if strip is None:
        raise Http404
    back = f"{reverse('final_cut', args=[game.slug])}#post-{number}"
    if strip.dropped:
        line = _("Post {post} is dropped from the story. Restore it first, to trim it.")
        messages.warning(request, line.format(post=number))
    if not strip.may_cut:
        return redirect(back)
    post = game.posts.get(number=number)
    text, revisions = cutting.words_left(post), post.revisions.count()
    if request.method == "POST":
        text, revisions = request.POST.get("text", ""), typed.number(request.POST, "revisions") or 0
        if not (problem := _change(request, seat, f.TrimTo(number, text, revisions))):
            return redirect(back)
    context = {"post": strip.post, "text": text, "revisions": revisions, "back": back}
    return render(request, "games/cut/trim.html", _context(seat, film, problem) | context)


@login_required
def former_cut(request: HttpRequest, seat: int) -> HttpResponse:
    own = get_object_or_404(player_of(request).seats, pk=seat)
    page = reverse("former_posts", args=[own.pk])
    if request.method == "POST" and (problem := _press(request, own)):
        messages.error(request, problem)
        return redirect(page)
    return redirect(f"{page}#{_anchor(request.POST)}")


def _press(request: HttpRequest, seat: Seat) -> str:
    """Does what the form asks. Returns why not, if it is refused."""
    intents = _intents(request.POST)
    if intents is None:
        return _("That page was out of date. Look again, and send it once more.")
    return next(filter(None, (_change(request, seat, intent) for intent in intents)), "")


def _change(request: HttpRequest, seat: Seat, intent: FinalCut) -> str:
    try:
        done, *warnings = cuts.change(seat, intent)
    except Problem as problem:
        return str(problem)
    messages.success(request, done)
    for warning in warnings:
        messages.warning(request, warning)
    return ""


def _pressed(data: QueryDict) -> tuple[str, list[int]]:
    """Returns the button's action and its numbers."""
    action, *values = (data.get("do") or data.get("litter", "")).split() or [""]
    if all(re.fullmatch("[0-9]{1,9}", value) for value in values):
        return action, [int(value) for value in values]
    return "", []


def _intents(data: QueryDict) -> list[FinalCut] | None:
    match _pressed(data):
        case "drop", [post]:
            return [f.Drop(post)]
        case "trim", [post, revisions, *places]:
            return [f.Trim(post, tuple(places), revisions)]
        case "restore", [post, cut]:
            return [f.Restore(post, cut)]
        case "title" | "titles", _:
            titles = sorted(_saved_by(data).intersection(data))
            return [f.TitleScene(int(n.partition("-")[2]), typed.line(data, n)) for n in titles]
        case "blurb", []:
            return [f.WriteBlurb(data.get("blurb", ""))]
        case "editor", []:
            return [f.NameEditor(typed.number(data, "editor"))]
        case "tell", []:
            return [f.TellAuthors()]
    return None


def _changed(data: QueryDict) -> dict[str, str]:
    """Returns the fields that no longer hold what the page showed as stored."""
    typed_in = {name: normalise(data.get(name, "")) for name in data if FIELD.fullmatch(name)}
    return {
        name: words[:LONGEST_KEPT]
        for name, words in typed_in.items()
        if words != normalise(data.get(f"shown-{name}", ""))
    }


def _saved_by(data: QueryDict) -> set[str]:
    """Returns the names of the fields that the pressed button saves."""
    match _pressed(data):
        case "title", [post]:
            return {f"title-{post}"}
        case "titles", []:
            return {name for name in _changed(data) if name.startswith("title-")}
    return {_pressed(data)[0]}


def _onward(data: QueryDict, slug: str) -> str:
    """Returns the page that the button leads to, if it only leads on."""
    match _pressed(data):
        case "open-trim", [post]:
            return reverse("trim_post", args=[slug, post])
        case "open-edit", [post]:
            return f"{reverse('edit_post', args=[slug, post])}?back=final_cut"
    return ""


def _anchor(data: QueryDict) -> str:
    """Where on the page the button was."""
    action, numbers = _pressed(data)
    if "litter" in data:
        return "litter"
    if action == "titles":
        return min(_saved_by(data), default="content").replace("title", "post")
    if action in ("blurb", "editor"):
        return f"the-{action}"
    return f"post-{numbers[0]}" if numbers else "content"


def _context(seat: Seat, film: Film, problem: str) -> dict[str, object]:
    home = seat.game.get_absolute_url()
    return {"film": film, "slug": film.slug, "home": home, "problem": problem}
