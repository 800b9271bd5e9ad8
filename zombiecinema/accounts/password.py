"""Setting, changing and dropping the optional password."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.authentication import get_authentication_records
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.password_validation import validate_password
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from zombiecinema.accounts.forms import SignedIn
from zombiecinema.accounts.sign_in import SIGNED_IN_AT

# For this long after signing in, the old password isn't asked for: that is how to reset it.
FRESH_SECONDS = 15 * 60


class PasswordForm(forms.Form):
    current = forms.CharField(
        label=_("Current password"),
        help_text=_("Forgotten? Sign out, sign in with a code, and we won't ask for it."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    password = forms.CharField(
        label=_("New password"),
        help_text=_("At least eight characters, and not a common one."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, request: SignedIn, data: Any) -> None:
        super().__init__(data)
        self.player = request.user
        sign_ins = [each["at"] for each in get_authentication_records(request, self.player)]
        fresh = time.time() - max([*sign_ins, request.session.get(SIGNED_IN_AT, 0)]) < FRESH_SECONDS
        if fresh or not self.player.has_usable_password():
            del self.fields["current"]
        if "remove" in self.data:
            del self.fields["password"]

    def clean_current(self) -> None:
        if not self.player.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your current password."))


@login_required
@sensitive_post_parameters()
def edit(request: SignedIn) -> HttpResponse:
    too_many: HttpResponse | None = ratelimit.consume_or_429(request, action="change_password")
    if too_many:
        return too_many
    player = request.user
    form = PasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/password.html", {"form": form})
    password = form.cleaned_data.get("password") or None
    player.set_password(password)
    player.save(update_fields=["password"])
    update_session_auth_hash(request, player)
    get_adapter().send_mail("account/email/password", player.email, {"removed": not password})
    said = _("Your password is set.") if password else _("Your password is removed.")
    messages.success(request, said)
    return redirect("account_settings")
