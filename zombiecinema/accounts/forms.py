"""What the account pages' forms share."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from zombiecinema.accounts.addresses import clean_address
from zombiecinema.accounts.models import Player


class SignedIn(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


class AddressField(forms.CharField):
    # Not type="email": browsers would refuse a pasted "Ruth <ruth@example.com>".
    widget = forms.TextInput(
        {
            "inputmode": "email",
            "autocomplete": "email",
            "autocapitalize": "none",
            "spellcheck": "false",
        }
    )

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Email address"))
        super().__init__(**options)

    def clean(self, value: Any) -> str:
        return clean_address(super().clean(value))


def allow_code(request: HttpRequest, address: str) -> None:
    """Counts a code mailed to this address, or raises if there have been too many."""
    if not ratelimit.consume(request, action="request_login_code", key=address):
        raise get_adapter().validation_error("too_many_login_attempts")


def code_page(address: str) -> dict[str, object]:
    return {
        "email": address,
        "minutes": settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT // 60,
        "local_mailbox": bool(settings.LOCAL_MAILBOX),
    }
