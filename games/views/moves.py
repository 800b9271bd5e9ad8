"""Moves from the web: a button's option with the composer's fields, or text as it was typed."""

from copy import copy
from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.actions import desk, submissions
from games.actions.play import Button, Message
from games.actions.sent_words import PostedSince
from games.actions.submit import Outcome
from games.audience.undoing import last_message
from games.door.intents import Undo, UseDraft
from games.door.problem import Problem
from games.language.parse import commands_in
from games.lexicon.text import join
from games.lexicon.verbs import Trait, has
from games.models import Draft, Seat
from games.models.posts import LONGEST_POST
from games.views import old_buttons, pressed
from games.views.access import acting
from games.views.composer import mark_seen, seen
from games.views.film import page
from games.views.keeping import keep_typing, save
from games.views.typed import Typed, line, number, token, unsign
from zombiecinema.accounts.addresses import clean_address


@acting
def move(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = Typed.posted(request.POST)
    command_line, text = line(request.POST, "do"), typed.text.strip()
    if "undo" in request.POST:
        return _undo(request, seat, typed)
    option = line(request.POST, "option") or old_buttons.option_for(command_line, seat)
    if not option:
        verbs = [command.verb for command in commands_in(command_line)]
        takes = not verbs or has(verbs[0], Trait.CARRIES_TEXT | Trait.TARGETED)
        text = join(command_line if verbs else "", text if takes else "", between="\n")
        return _send(request, seat, typed, text, None, takes)
    try:
        button = pressed.button(option, request.POST, typed, seat)
    except Problem as problem:
        return _refused(request, seat, typed, str(problem))
    if takes := pressed.uses_composer(button):
        typed = replace(typed, written_for=option)
    return _send(request, seat, typed, text if takes else "", button, takes)


@acting
def send_draft(request: HttpRequest, seat: Seat, draft: int) -> HttpResponse:
    typed = Typed.posted(request.POST)
    if held := seat.drafts.filter(pk=draft).first():
        as_talk = "talk" in request.POST
        button = Button(UseDraft(draft, as_talk=as_talk))
        if as_talk and held.option:
            button = pressed.as_talk(held)
        return _send(request, seat, typed, button.fields.text or held.text, button, draft=draft)
    keep_typing(request, seat, typed)
    messages.info(request, _("That message is no longer held."))
    return redirect(f"{seat.game.get_absolute_url()}#composer")


@acting
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    data, typed = request.POST, Typed.posted(request.POST)
    offered, language = number(data, "seat"), line(data, "language")
    try:
        address = clean_address(line(data, "address"))
        known = language in dict(settings.LANGUAGES)
        confirmed = str(offered) in data.getlist("confirmed")
        said = submissions.invite(
            seat, address, offered, language if known else "", token(data), confirmed
        )
    except ValidationError as problem:
        return _refused(request, seat, typed, problem.messages[0])
    except Problem as problem:
        return _refused(request, seat, typed, str(problem))
    keep_typing(request, seat, typed)
    messages.success(request, said)
    anchor = "table" if seat.game.state.turn else "lobby"
    return redirect(f"{seat.game.get_absolute_url()}#{anchor}")


def _undo(request: HttpRequest, seat: Seat, typed: Typed) -> HttpResponse:
    """Undoes the message that the button stood under, and never a later one."""
    if last_message(seat.game, seat) not in (None, number(request.POST, "undo")):
        return _refused(request, seat, typed, _("You have made another move since that post."))
    return _send(request, seat, typed, "", Button(Undo()))


def _send(
    request: HttpRequest,
    seat: Seat,
    typed: Typed,
    text: str,
    button: Button | None,
    uses_composer: bool = False,
    draft: int | None = None,
) -> HttpResponse:
    draft = typed.draft if uses_composer else draft
    try:
        message = Message(seat, text, unsign(typed.moment, seat), button=button)
    except Problem as problem:
        return _refused(request, seat, typed, str(problem))
    outcome = None
    if not (uses_composer and PostedSince(seat, typed.since).is_exactly(typed.text[:LONGEST_POST])):
        outcome = submissions.send(message, token(request.POST), draft, uses_composer)
    if outcome and outcome.problem:
        if draft and typed.draft and uses_composer and outcome.draft:
            typed = replace(typed, draft=outcome.draft.pk)
        return _refused(request, seat, typed, outcome.problem)
    after = _afterwards(seat, outcome)
    if uses_composer:
        desk.after_sending(seat, token(request.POST), typed.text, *seen(request, after))
    else:
        _keep_beside_move(request, seat, after, typed, outcome)
        mark_seen(request, after)
    if outcome and outcome.anonymous:
        desk.forget_form(seat)
    _report(request, outcome)
    return _onward(seat, after, outcome)


def _keep_beside_move(
    request: HttpRequest, seat: Seat, after: Seat, typed: Typed, outcome: Outcome | None
) -> None:
    """Saves the words that a move left in the box. An empty box gets those that were undone."""
    if outcome and outcome.draft and _was_undone(outcome) and not typed.has_words:
        save(request, seat, replace(Typed.of(outcome.draft), since=after.game.last_event))
    else:
        # Their own move is no reason to warn them that the film has moved on.
        keep_typing(request, seat, replace(typed, written_for=typed.meant_for(seat), moment=""))


def _was_undone(outcome: Outcome) -> bool:
    return outcome.draft is not None and outcome.draft.code == Draft.Code.UNDONE


def _refused(request: HttpRequest, seat: Seat, typed: Typed, problem: str) -> HttpResponse:
    keep_typing(request, seat, typed)
    return page(request, seat, typed if "text" in request.POST else Typed.saved(seat), problem)


def _report(request: HttpRequest, outcome: Outcome | None) -> None:
    if outcome is None:
        messages.info(request, _("That was sent already."))
    elif outcome.anonymous:
        hidden = _("The post is hidden. Nobody learns who asked.")
        held = _("Your other words are held, unposted.") if outcome.draft else ""
        messages.success(request, f"{hidden} {held}")
    elif outcome.chores.question:
        messages.warning(request, outcome.chores.question.words)
    elif outcome.chores.confirm_quit:
        messages.warning(
            request, _("To leave for good, use the last item under “Around the table”.")
        )
    elif outcome.chores.show_help:
        messages.info(request, _("All commands are listed under “How to play”."))
    elif outcome.understood:
        messages.success(request, " ".join(outcome.understood))


def _afterwards(before: Seat, outcome: Outcome | None) -> Seat:
    """Returns the seat with its film as the message left it."""
    # Until the film has begun, a move may renumber the seats.
    if not (outcome and outcome.game and before.game.state.turn):
        return Seat.objects.select_related("game").get(pk=before.pk)
    seat = copy(before)
    seat.game = outcome.game
    return seat


def _onward(before: Seat, seat: Seat, outcome: Outcome | None) -> HttpResponse:
    """Redirects to where the move now shows: its dice, its post, or the words that it left."""
    state = seat.game.state
    if seat.has_left:
        return redirect("my_films")
    if state.rolls > before.game.state.rolls:
        anchor = f"roll-{state.rolls}"
    elif state.posts > before.game.state.posts:
        anchor = f"post-{state.posts}"
    else:
        anchor = "held" if outcome and outcome.draft and not _was_undone(outcome) else "composer"
    return redirect(f"{seat.game.get_absolute_url()}?post={state.posts}#{anchor}")
