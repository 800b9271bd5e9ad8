"""What the composer does besides making moves. None of it is seen by anyone else."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import linebreaks
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.actions import desk, markup
from games.language.parse import as_message, parse
from games.lexicon.text import join
from games.models import Post, Seat
from games.models.posts import LONGEST_POST
from games.rules import storage
from games.views import old_buttons
from games.views.access import acting
from games.views.film import page
from games.views.typed import Typed, line, number, token
from zombiecinema.accounts import limits
from zombiecinema.mailroom import keys


def keep_typing(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    """Saves what is in the composer, if the form has one. Returns whether it was saved."""
    if "text" not in request.POST:
        return False
    return desk.save_typing(seat, storage.dump(typed), token(request.POST))


@acting
def autosave(request: HttpRequest, seat: Seat) -> HttpResponse:
    saved = keep_typing(request, seat, Typed.posted(request.POST))
    return HttpResponse(_("Saved") if saved else "", content_type="text/plain; charset=utf-8")


@acting
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    desk.mark_read(seat, min(number(request.POST, "seen") or 0, seat.game.state.posts))
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    keep_typing(request, seat, Typed.posted(request.POST))
    return redirect(seat.game)


@acting
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = Typed.posted(request.POST)
    if limits.PREVIEWS.allows(seat.player_id):
        parts = parse(keys.scrub(typed.text[: desk.LONGEST_TYPING]))
        text = join(*(part.text for part in parts))[:LONGEST_POST] or _("Nothing to show yet.")
        html = markup.render([text])[text]
    else:
        html = linebreaks(_("That was too many previews for one minute."), autoescape=True)
    if "HX-Request" in request.headers:
        return render(request, "games/film/preview.html", {"preview": mark_safe(html)})
    keep_typing(request, seat, typed)
    return page(request, seat, typed, preview=html)


@acting
def prepare(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Shows the page as it is now, with the text intact, set up for a move about some post."""
    typed = Typed.posted(request.POST) if "text" in request.POST else Typed.saved(seat)
    wanted = line(request.POST, "for")
    wanted = old_buttons.option_for(wanted, seat) or wanted
    name, _colon, digits = wanted.partition(":")
    post = int(digits[:9]) if digits.isdecimal() else None
    if name == "overrule":
        typed = replace(typed, overrules=post, cites=seat.game.state.zombies)
    elif name == "rewrite" and not typed.text.strip():
        struck = seat.posts.filter(number=post or 0, status=Post.Status.STRUCK).first()
        typed = replace(typed, text=as_message(struck.text) if struck else "")
    keep_typing(request, seat, typed)
    return page(request, seat, replace(typed, moment=""), wanted=wanted)


@acting
def edit_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    typed = Typed.posted(request.POST)
    if held := seat.drafts.filter(pk=draft).first():
        if typed.text.strip() not in ("", held.text):
            desk.put_aside(seat, typed.text.strip())
        typed = Typed.of(held)
    desk.save_typing(seat, storage.dump(typed), token(request.POST))
    return page(request, seat, typed)


@acting
def discard_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    desk.discard(seat, draft)
    keep_typing(request, seat, Typed.posted(request.POST))
    messages.info(request, _("The held message is discarded."))
    return redirect(f"{seat.game.get_absolute_url()}#composer")
