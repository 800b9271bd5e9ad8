"""The one door: an address, then a mailed code. A password is a shortcut for those who set one."""

from typing import Any

from allauth.account import views
from allauth.account.forms import LoginForm
from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from zombiecinema.accounts.forms import AddressField, allow_code, code_page
from zombiecinema.accounts.models import Player


class AddressForm(forms.Form):
    email = AddressField()

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        allow_code(context.request, address)
        # Where allauth's view looks for whom to sign in. For nobody it shows the very same pages.
        self._user = None
        if _may_enter(address, self.data.get("next", "")):
            self._user = Player.objects.at(address, translation.get_language() or "en")
            # allauth marks this row as verified once the code comes back.
            EmailAddress.objects.get_or_create(user=self._user, email=address)
        return address


def _may_enter(address: str, heading_for: str) -> bool:
    if settings.SIGN_UP == "open":
        return True
    player = Player.objects.find(address)
    if player and (player.last_login or player.is_moderator):
        return True
    return bool(import_string(settings.ACCOUNTS_IS_INVITED)(player, heading_for))


class PasswordForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()
        self.fields["password"].widget.attrs.pop("placeholder", None)


class MayStartOver:
    """allauth would hold someone who mistyped their address on the code page until it ran out."""

    def _redirect_to_pending_stage(self, request: HttpRequest, stage: object) -> None:
        return None


class AskForCode(MayStartOver, views.RequestLoginCodeView):  # type: ignore[misc]
    form_class = AddressForm
    template_name = "account/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page: dict[str, Any] = super().get_context_data(**kwargs)
        return page | {"by_invitation": settings.SIGN_UP == "invitation"}


class EnterCode(views.ConfirmLoginCodeView):  # type: ignore[misc]
    template_name = "account/login_code.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().dispatch(request, *args, **kwargs)
        if response.get("Location") != settings.LOGIN_URL:
            return response
        # allauth would start over without a word, and forget where they were going.
        if request.method == "POST":
            messages.error(request, _("That code no longer works. Please ask for a new one."))
        return redirect(self.passthrough_next_url(settings.LOGIN_URL))

    def form_valid(self, form: forms.Form) -> HttpResponse:
        address = self._process.state["email"]
        response: HttpResponse = super().form_valid(form)
        if self.request.user.is_authenticated:
            # The code arrived, so this address takes mail again.
            Player.objects.filter(email=address).update(bounces=0)
        return response

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        if not self._process.record_invalid_attempt():
            return redirect(settings.LOGIN_URL)
        response: HttpResponse = self.render_to_response(self.get_context_data(form=form))
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page: dict[str, Any] = super().get_context_data(**kwargs)
        return page | code_page(page["email"]) | {"by_invitation": settings.SIGN_UP == "invitation"}


class EnterPassword(MayStartOver, views.LoginView):  # type: ignore[misc]
    form_class = PasswordForm
    template_name = "account/login_password.html"
