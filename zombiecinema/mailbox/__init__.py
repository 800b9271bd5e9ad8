"""The local mailbox page: every player's mail, while no relay is set and all is on loopback."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac


def secret() -> str:
    return salted_hmac("mailbox", "local", algorithm="sha256").hexdigest()[:32]


def url() -> str:
    return settings.SITE_URL + reverse("mailbox", args=[secret()])
