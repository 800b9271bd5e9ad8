"""allauth, in our own words."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from zombiecinema.accounts import blocked
from zombiecinema.accounts.models import Player


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "incorrect_code": _("That is not the code. Look for our newest mail, and try again."),
        "email_password_mismatch": _("That address and password don't go together."),
        "too_many_login_attempts": _("That was too many tries. Please wait a few minutes."),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        owners = Player.objects.filter(Q(email=email) | Q(emailaddress__email=email))
        player = context.get("player") or owners.first()
        facts = {
            "site_url": settings.SITE_URL,
            "minutes": settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT // 60,
        }
        with translation.override(player.language if player else translation.get_language()):
            super().send_mail(template_prefix, email, context | facts)

    def is_safe_url(self, url: str) -> bool:
        """Whether to follow this `next`. allauth's own check crashes on a malformed one."""
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> HttpResponse:
        """Answers a blocked player whose code or password was right."""
        blocked.remember(request, user)
        response: HttpResponse = super().respond_user_inactive(request, user)
        return response

    def post_login(self, request: HttpRequest, user: Player, **kwargs: Any) -> HttpResponse:
        """Finishes what the player signed in for."""
        import_string(settings.ACCOUNTS_SIGNED_IN)(request, kwargs["redirect_url"] or "")
        response: HttpResponse = super().post_login(request, user, **kwargs)
        return response

    def add_message(
        self, request: HttpRequest, level: int, *args: Any, message: str = "", **kwargs: Any
    ) -> None:
        """Shows a message, but none of allauth's stock ones, such as "Successfully signed in"."""
        if message:
            messages.add_message(request, level, message)
