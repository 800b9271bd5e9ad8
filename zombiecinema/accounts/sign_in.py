"""Signing in: an address, then a mailed code. A password is a shortcut for those who set one."""

import re
import secrets
import time
from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from allauth.account.forms import ConfirmLoginCodeForm, LoginForm
from allauth.account.mixins import NextRedirectMixin, RedirectAuthenticatedUserMixin
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from zombiecinema.accounts.codes import MailedCode
from zombiecinema.accounts.forms import AddressField, allow_code, code_page
from zombiecinema.accounts.models import Player

# Keys in the session.
PENDING = "pending_sign_in"
SIGNED_IN_AT = "signed_in_by_code_at"


class AddressForm(forms.Form):
    email = AddressField()

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        allow_code(context.request, address)
        return address


def _may_enter(address: str, heading_for: str) -> bool:
    if settings.SIGN_UP == "open":
        return True
    player = Player.objects.find(address)
    if player and (player.last_login or player.is_moderator):
        return True
    return bool(import_string(settings.ACCOUNTS_IS_INVITED)(player, heading_for))


def mail_code(request: HttpRequest, address: str, heading_for: str, discreet: bool = False) -> None:
    """Mails a code. Someone who may not enter gets none, but sees the very same pages."""
    adapter = get_adapter()
    code = adapter.generate_login_code()
    if _may_enter(address, heading_for):
        player = Player.objects.at(address, translation.get_language() or "en")
        adapter.send_mail("account/email/login_code", address, {"code": code, "player": player})
    else:
        code = secrets.token_hex(32)
    MailedCode.fresh(address, code, discreet).keep(request, PENDING)


def hint_at(address: str) -> str:
    """Returns enough of an address for its owner to know it by."""
    local, _at, domain = address.rpartition("@")
    return f"{local[:1]}…@{domain}"


def _adopt_browsers_language(request: HttpRequest, player: Player) -> None:
    """Until a first sign-in, the language is only the guess of whoever invited them."""
    language = translation.get_language_from_request(request)
    # Django falls back to English for a browser that asks for none of our languages.
    asked_for = re.search(rf"\b{language}\b", request.headers.get("Accept-Language", ""), re.I)
    if asked_for and not (player.last_login or player.chose_language):
        player.language = language
        player.save(update_fields=["language"])


class PasswordForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = AddressField()
        self.fields["password"].widget.attrs.pop("placeholder", None)


class AskForCode(RedirectAuthenticatedUserMixin, NextRedirectMixin, FormView):  # type: ignore[misc, type-arg]
    form_class = AddressForm
    template_name = "account/login.html"

    def form_valid(self, form: AddressForm) -> HttpResponse:
        mail_code(self.request, form.cleaned_data["email"], form.data.get("next", ""))
        return redirect(self.passthrough_next_url(reverse("account_confirm_login_code")))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page: dict[str, Any] = super().get_context_data(**kwargs)
        return page | {"by_invitation": settings.SIGN_UP == "invitation"}


class EnterCode(NextRedirectMixin, FormView):  # type: ignore[misc, type-arg]
    form_class = ConfirmLoginCodeForm
    template_name = "account/login_code.html"
    mailed: MailedCode

    @method_decorator(never_cache)
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return redirect(self.get_next_url() or settings.LOGIN_REDIRECT_URL)
        if not (mailed := MailedCode.awaited(request, PENDING)):
            return self._start_over()
        self.mailed = mailed
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "code": self.mailed.code}

    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Spends the code, and signs in whoever has its address now."""
        request, address = self.request, self.mailed.address
        del request.session[PENDING]
        if not (player := Player.objects.find(address)):
            return self._start_over()
        row, _created = EmailAddress.objects.get_or_create(user=player, email=address)
        if not row.verified:
            get_adapter().confirm_email(request, row)
        _adopt_browsers_language(request, player)
        response: HttpResponse = perform_login(request, player, redirect_url=self.get_next_url())
        if request.user.is_authenticated:
            request.session[SIGNED_IN_AT] = time.time()
            # The code arrived, so this address takes mail again.
            Player.objects.filter(email=address).update(bounces=0)
        return response

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        mailed = self.mailed.after_wrong_try()
        mailed.keep(self.request, PENDING)
        response: HttpResponse = super().form_invalid(form) if mailed.tries else self._start_over()
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page: dict[str, Any] = super().get_context_data(**kwargs)
        address, discreet = self.mailed.address, self.mailed.discreet
        page["by_invitation"] = settings.SIGN_UP == "invitation" and not discreet
        return page | code_page(hint_at(address) if discreet else address)

    def _start_over(self) -> HttpResponse:
        if self.request.method == "POST":
            messages.error(self.request, _("That code no longer works. Please ask for a new one."))
        return redirect(self.passthrough_next_url(reverse("account_login")))


class EnterPassword(views.LoginView):  # type: ignore[misc]
    form_class = PasswordForm
    template_name = "account/login_password.html"
