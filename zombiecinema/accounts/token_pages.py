"""The page on which a player makes and revokes API tokens."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from zombiecinema.accounts import tokens
from zombiecinema.accounts.forms import SignedIn
from zombiecinema.accounts.models import LONGEST_NAME, Player
from zombiecinema.mailroom import keys

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What it is for"),
        help_text=_("A name that only you see, such as “my bot”."),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    access = forms.ChoiceField(
        label=_("What it may do"),
        help_text=_("Either way it sees all that you see, held messages and secret choices too."),
        choices=[
            ("read", _("Only read my films")),
            ("play", _("Read, make moves and start films")),
        ],
        initial="play",
        widget=forms.RadioSelect({"class": "choices"}),
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.tokens = player.api_tokens

    def clean_name(self) -> str:
        name = " ".join(keys.scrub(self.cleaned_data["name"]).split())
        # This also keeps a reload of the page from making a second token.
        if self.tokens.filter(name=name).exists():
            problem = _(
                "You have a token of this name. If you have lost it, revoke it and make a new one."
            )
            raise forms.ValidationError(problem)
        if self.tokens.count() >= MOST_TOKENS:
            problem = _("You can have {most} tokens; revoke one first.")
            raise forms.ValidationError(problem.format(most=MOST_TOKENS))
        return name


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: SignedIn) -> HttpResponse:
    player, secret = request.user, ""
    form = TokenForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Each one sends a mail.
        too_many: HttpResponse | None = ratelimit.consume_or_429(request, action="manage_email")
        if too_many:
            return too_many
        name, read_only = form.cleaned_data["name"], form.cleaned_data["access"] == "read"
        secret, form = tokens.make(player, name, read_only), TokenForm(player)
        about = {"name": name, "read_only": read_only}
        get_adapter().send_mail("account/email/token", player.email, about)
    page = {"form": form, "secret": secret, "tokens": player.api_tokens.order_by("pk")}
    return render(request, "account/tokens.html", page)


@login_required
@require_POST
def revoke(request: SignedIn, pk: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=pk).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("account_tokens")
