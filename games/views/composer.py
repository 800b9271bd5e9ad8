"""What the composer does besides making moves. None of it is seen by anyone else."""

from dataclasses import replace
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.html import linebreaks
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.actions import desk, markup
from games.language.parse import as_message, parse
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.models import Draft, Post, Seat
from games.models.posts import LONGEST_POST
from games.views import old_buttons
from games.views.access import acting
from games.views.film import page
from games.views.keeping import has_gone_out, is_sent, keep_typing, save
from games.views.typed import Typed, line, number
from zombiecinema.accounts import limits
from zombiecinema.mailroom import keys


@acting
def autosave(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Saves the composer, or answers 205 if its words are sent. With `unchanged`, only asks."""
    typed, only_asks = Typed.posted(request.POST), "unchanged" in request.POST
    if (has_gone_out if only_asks else is_sent)(request, seat, typed):
        return HttpResponse(status=HTTPStatus.RESET_CONTENT)
    saved = "text" in request.POST and not only_asks and save(request, seat, typed)
    answer = HttpResponse(_("Saved") if saved else "", content_type="text/plain; charset=utf-8")
    # Saving may have put another tab's words aside, which no live update would show.
    if aside := seat.drafts.filter(code=Draft.Code.PUT_ASIDE).only("seat").order_by("pk").last():
        answer["Put-Aside"] = aside.pk
    return answer


@acting
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    mark_seen(request, seat)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    keep_typing(request, seat, Typed.posted(request.POST))
    return redirect(seat.game)


def mark_seen(request: HttpRequest, seat: Seat) -> None:
    desk.mark_read(seat, *seen(request, seat))


def seen(request: HttpRequest, seat: Seat) -> tuple[int, int]:
    """Returns the post and the event up to which the form says that its page was read."""
    post, event = seat.game.state.posts, seat.game.last_event
    if "all_read" not in request.POST:
        post = min(post, number(request.POST, "seen") or 0)
        event = min(event, number(request.POST, "seen_event") or 0)
    return post, event


@acting
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = Typed.posted(request.POST)
    if limits.PREVIEWS.allows(seat.player_id):
        html = _previewed(typed.text)
    else:
        html = linebreaks(_("That was too many previews for one minute."), autoescape=True)
    if "HX-Request" in request.headers:
        return render(request, "games/film/preview.html", {"preview": mark_safe(html)})
    keep_typing(request, seat, typed)
    return page(request, seat, typed, preview=html)


def _previewed(text: str) -> str:
    """Returns the story in a text as HTML, and its table talk apart from that."""
    parts = parse(keys.scrub(text[: desk.LONGEST_TYPING]))
    talk = join(*(part.prose for part in parts if part.verb is Verb.OOC))[:LONGEST_POST]
    story = join(*(part.text for part in parts if part.verb is not Verb.OOC))[:LONGEST_POST]
    html = markup.render(filter(None, (story, talk)))
    # Sanitised by the renderer.
    context = {"story": mark_safe(html.get(story, "")), "talk": mark_safe(html.get(talk, ""))}
    return render_to_string("games/film/previewed.html", context)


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
        text = as_message(struck.text) if struck else ""
        typed = replace(typed, text=text, since=seat.game.last_event)
    typed = replace(typed, written_for=wanted or typed.meant_for(seat))
    keep_typing(request, seat, typed)
    return page(request, seat, replace(typed, moment=""), wanted=wanted)


@acting
def edit_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    typed = Typed.posted(request.POST)
    if held := seat.drafts.filter(pk=draft).first():
        if typed.text.strip() not in ("", held.text) and not is_sent(request, seat, typed):
            desk.put_aside(seat, typed.text.strip())
        typed = replace(Typed.of(held), since=seat.game.last_event)
    save(request, seat, typed)
    return page(request, seat, typed)


@acting
def discard_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    desk.discard(seat, draft)
    keep_typing(request, seat, Typed.posted(request.POST))
    messages.info(request, _("The held message is discarded."))
    return redirect(f"{seat.game.get_absolute_url()}#composer")
