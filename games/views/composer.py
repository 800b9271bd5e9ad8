"""What the composer does besides making moves. None of it is seen by anyone else."""

import re
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import linebreaks
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.actions import desk, markup
from games.actions.posts import as_message
from games.language.parse import commands_in, join, parse
from games.language.words import Verb
from games.models import Post, Seat
from games.models.posts import LONGEST_POST
from games.rules import storage
from games.views.access import acting
from games.views.film import page
from games.views.typed import Typed, line, number, token
from zombiecinema.accounts import limits
from zombiecinema.mailroom import keys


def keep_typing(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    """A form without the composer, such as a post's own page, leaves the desk as it is."""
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
    """The page as it is now, with the text intact, and set up for a move about some post."""
    typed = Typed.posted(request.POST) if "text" in request.POST else Typed.saved(seat)
    wanted = line(request.POST, "for")
    for command in commands_in(wanted):
        post = int(command.argument[:9]) if command.argument.isdecimal() else None
        if command.verb is Verb.OVERRULE:
            typed = replace(typed, overrules=post, cites=seat.game.state.zombies)
        elif command.verb is Verb.REWRITE and not typed.text.strip():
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
        typed = replace(_unpacked(held.text), draft=held.pk)
    desk.save_typing(seat, storage.dump(typed), token(request.POST))
    return page(request, seat, typed)


@acting
def discard_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    desk.discard(seat, draft)
    keep_typing(request, seat, Typed.posted(request.POST))
    messages.info(request, _("The held message is discarded."))
    return redirect(f"{seat.game.get_absolute_url()}#composer")


def _unpacked(message: str) -> Typed:
    """A refused framing goes back into the framing form's own fields."""
    parts = parse(message)
    if [part.verb for part in parts] not in ([Verb.FRAME], [Verb.FRAME, Verb.WITH]):
        return Typed(text=message)
    text = as_message(join(*(part.text for part in parts)))
    named = parts[1].argument.split(", ") if parts[1:] else []
    if not text or not all(re.fullmatch("[1-6]|nobody", seat) for seat in named):
        return Typed(text=message)
    present = tuple(int(seat) for seat in named if seat.isdecimal()) if named else None
    return Typed(text=text, title=parts[0].argument, present=present)
