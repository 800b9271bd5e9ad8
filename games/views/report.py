"""The form on which any reader can report a public story."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import reports
from games.audience.masking import masked
from games.door.problem import Problem
from games.language.last_word import NUMBER
from games.lexicon.text import normalise
from games.models import Comment, Game, Post
from games.models.moderation import LONGEST_REPORT
from games.rules.state import Kind
from games.views import typed
from zombiecinema.accounts import limits
from zombiecinema.mailroom import keys


class ReportForm(forms.Form):
    text = forms.CharField(
        label=_("What is wrong?"),
        help_text=_("Only the moderators read this. We don't record who you are."),
        widget=forms.Textarea({"rows": 6}),
    )
    post = forms.CharField(
        label=_("The number of the post, if it is about one"),
        help_text=_("“The thread” shows it above each post."),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def __init__(self, game: Game, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.game = game

    def clean_text(self) -> str:
        # Not max_length, with which a browser would cut pasted text short without a word.
        text = keys.scrub(normalise(self.cleaned_data["text"])).strip()
        if len(text) > LONGEST_REPORT:
            problem = gettext("A report can have {most} characters, and this one has {length}.")
            raise forms.ValidationError(problem.format(most=LONGEST_REPORT, length=len(text)))
        if not text:
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return text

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
