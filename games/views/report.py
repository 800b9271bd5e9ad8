"""The forms that report a public story, a listing, or a post of one's own film."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import reports
from games.audience.masking import masked
from games.audience.tables import Vacancy
from games.door.problem import Problem
from games.language.last_word import NUMBER
from games.lexicon.text import normalise
from games.models import Comment, Game, Listing, Post, Seat
from games.rules.state import Kind
from games.views import typed
from games.views.access import player_of, seated
from games.views.tables import for_members, reader_of, vacancy_for
from zombiecinema.accounts import limits


class Complaint(forms.Form):
    text = forms.CharField(
        label=_("What is wrong?"),
        help_text=_("Only the moderators read this. We don't record who you are."),
        widget=forms.Textarea({"rows": 6}),
    )

    def clean_text(self) -> str:
        # Not max_length, with which a browser would cut pasted text short without a word.
        try:
            return reports.checked(self.cleaned_data["text"])
        except Problem as problem:
            raise forms.ValidationError(str(problem)) from None


class ReportForm(Complaint):
    post = forms.CharField(
        label=_("The number of the post, if it is about one"),
        help_text=_("“The thread” shows it above each post."),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def __init__(self, game: Game, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.game = game

    def clean_post(self) -> Post | None:
        if not (given := normalise(self.cleaned_data["post"]).strip()):
            return None
        told = self.game.posts.filter(status=Post.Status.STANDING).exclude(kind=Kind.TALK)
        number = NUMBER.fullmatch(given)
        if number and (post := told.filter(number=int(number[1])).first()):
            return post
        problem = gettext("Give the number of one post in this story, or leave this empty.")
        raise forms.ValidationError(problem)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.public(), slug=slug)
    data = request.POST if request.method == "POST" else None
    form, status = ReportForm(game, data, initial={"post": request.GET.get("post", "")[:20]}), 200
    comment = None
    if number := typed.number(request.GET, "comment"):
        comment = get_object_or_404(
            game.comments.exclude(status=Comment.Status.DELETED), number=number
        )
        del form.fields["post"]
    if form.is_valid():
        post, text = form.cleaned_data.get("post"), form.cleaned_data["text"]
        try:
            reports.report(game, post, text, limits.visitor(request), comment)
        except Problem as problem:
            form.add_error(None, str(problem))
            status = 429
        else:
            return redirect(f"{request.path}?sent")
    sent = data is None and "sent" in request.GET
    context = {"form": form, "title": masked(game.title), "story": game.public_path, "sent": sent}
    context["comment"] = number
    return render(request, "moderation/report.html", context, status=status)


@for_members
@require_http_methods(["GET", "HEAD", "POST"])
def report_listing(request: HttpRequest, code: str) -> HttpResponse:
    if found := vacancy_for(reader_of(request), code):
        table = found.shown()
        title, path = table.title, table.path
    elif request.method == "POST" or "sent" in request.GET:
        # It has closed while they wrote. The report counts, but the film is private again.
        title, path = gettext("Open tables"), reverse("tables")
    else:
        raise Http404
    vacancy = found or Vacancy.of(get_object_or_404(Listing, code=code))
    visitor = limits.visitor(request)
    page = {
        "title": title,
        "story": path,
        "heading": _("Report this table"),
        "thanks": _("Your report is with the moderators. They can take the listing down."),
    }
    return _complain(
        request, page, lambda text: reports.report(vacancy.game, None, text, visitor, None, vacancy)
    )


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def report_post(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    game, player = seat.game, player_of(request)
    get_object_or_404(game.posts.exclude(status=Post.Status.GAP), number=number)
    page = {
        "title": game.title,
        "story": f"{game.get_absolute_url()}?post={number}#post-{number}",
        "heading": gettext("Report post {number}").format(number=number),
        "thanks": _("Your report is with the moderators. The table is not told of it."),
    }
    return _complain(
        request, page, lambda text: reports.report_at_the_table(game, player, number, text)
    )


def _complain(
    request: HttpRequest, page: Mapping[str, object], send: Callable[[str], None]
) -> HttpResponse:
    form, status = Complaint(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            send(form.cleaned_data["text"])
        except Problem as problem:
            form.add_error(None, str(problem))
            status = 429
        else:
            return redirect(f"{request.path}?sent")
    context = {**page, "form": form, "sent": not form.is_bound and "sent" in request.GET}
    return render(request, "moderation/report_text.html", context, status=status)
