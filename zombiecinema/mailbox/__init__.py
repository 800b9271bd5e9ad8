"""The local mailbox page: every player's mail, while no relay is set and all is on loopback."""

from django.conf import settings
from django.utils.crypto import salted_hmac


def secret() -> str:
    return salted_hmac("mailbox", "local", algorithm="sha256").hexdigest()[:32]


def url() -> str:
    return f"{settings.SITE_URL}/mailbox/{secret()}/"
