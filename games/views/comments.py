"""The comments below a public film: reading, writing and removing them."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import comments, reactions
from games.actions.record import locked
from games.audience.readers import Readers, seat_of, usual_name
from games.door.problem import Code, Problem
from games.models import Comment, Game
from games.views import typed
from games.views.access import on_show, player_of
from zombiecinema.accounts.kept_forms import kept_values, sign_in_and_return
from zombiecinema.accounts.models import LONGEST_NAME, Player


class CommentForm(forms.Form):
    """Only draws the fields: `actions.comments` checks them."""

    text = forms.CharField(label=_("Your comment"), widget=forms.Textarea({"rows": 5}))
    name = forms.CharField(
        label=_("Signed"),
        help_text=_("Anyone can read this name. Leave it empty to stay unnamed."),
        max_length=LONGEST_NAME,
        required=False,
    )
    answers = forms.CharField(required=False, widget=forms.HiddenInput)


@on_show
@require_safe
def listed(request: HttpRequest, game: Game) -> HttpResponse:
    reader = request.user if isinstance(request.user, Player) else None
    readers = Readers(game, reader, typed.number(request.GET, "comment") or 1)
    form = CommentForm(initial={"name": usual_name(reader)}) if reader else None
    return _page(request, game, "readers/comments.html", readers=readers, form=form)


@on_show
@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest, game: Game, number: int | None = None) -> HttpResponse:
    """Takes a new comment, or new words for the reader's own comment of this number."""
    player, problem = player_of(request), None
    own = _find(game, number, player=player, status=Comment.Status.STANDING) if number else None
    values = {"name": usual_name(player), "answers": request.GET.get("answers", "")}
    if own:
        values = {"name": own.name, "text": own.text}
    if request.method == "POST":
        values = {name: request.POST.get(name, "") for name in CommentForm.base_fields}
        try:
            return _save(request, game, own)
        except Problem as refusal:
            problem = refusal
    values |= kept_values(request, CommentForm)
    readers, answers = Readers(game, player), values.get("answers") or ""
    answered = game.comments.filter(number=int(answers[:9]) if answers.isdecimal() else 0).first()
    response = _page(
        request,
        game,
        "readers/write.html",
        readers=readers,
        form=CommentForm(initial=values),
        own=own,
        answered=answered and readers.shown(answered),
        problem=problem and str(problem),
    )
    response.status_code = 429 if problem and problem.code == Code.TOO_FAST else 200
    return response


@on_show
def remove(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    """Its author deletes a comment; a player of the film removes it, or puts it back."""
    comment, player, wish = _find(game, number), request.user, request.POST.get("do")
    if wish and not isinstance(player, Player):
        raise Http404
    if wish == "delete" and comment.player_id == player.pk:
        comments.delete(comment)
    elif wish:
        with locked(game.pk) as current:
            if wish not in ("remove", "restore") or not seat_of(current, player_of(request)):
                raise Http404
            comments.set_removed(current, number, wish == "remove")
    return redirect(_place_of(game, number))


def _save(request: HttpRequest, game: Game, own: Comment | None) -> HttpResponse:
    player = player_of(request)
    name, text = typed.line(request.POST, "name"), request.POST.get("text", "")
    if own:
        comments.edit(own, player, name, text)
        return redirect(_place_of(game, own.number))
    new = comments.add(game.pk, player, name, text, typed.number(request.POST, "answers"))
    return redirect(f"{game.public_path}#comment-{new.number}")


def _find(game: Game, number: int, **conditions: object) -> Comment:
    if game.secret:
        raise Http404
    return get_object_or_404(game.comments, number=number, **conditions)


def _place_of(game: Game, number: int) -> str:
    return f"{reverse('comments', args=[game.slug])}?comment={number}#comment-{number}"


def _page(request: HttpRequest, game: Game, template: str, **context: object) -> HttpResponse:
    # Comments belong to the time when the film was public, and a secret link does not show them.
    if game.secret:
        raise Http404
    return render(request, template, {"title": reactions.public_title(game), **context})
