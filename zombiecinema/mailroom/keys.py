"""Reply keys: the secret in `play+KEY@host` that says who answers, and to what."""

import base64
import logging
import re
import secrets

from django.conf import settings

KEY_BYTES = 15
# Lower case throughout, because clients lower-case addresses.
KEY = r"[a-z2-7]{24}"
REPLY_ADDRESS = re.compile(rf"(?:\+|%2B){KEY}(?=@|%40)", re.I)
# Where the provider has no plus-addressing, the key travels in the text as this word.
TAG = re.compile(rf"\[?\bzc-({KEY})\b\]?", re.I)
TOKEN_LINK = re.compile(r"/(mailbox|join|unsubscribe)/[\w:-]{16,}")


def new_key() -> str:
    return base64.b32encode(secrets.token_bytes(KEY_BYTES)).decode().lower()


def reply_address(key: str) -> str:
    address: str = settings.MAIL_ADDRESS
    return address.replace("@", f"+{key}@") if settings.MAIL_PLUS_ADDRESSING else address


def tag(key: str) -> str:
    """What a mail's text must carry for a reply to be known; nothing, if the address does."""
    return "" if settings.MAIL_PLUS_ADDRESSING else f"[zc-{key}]"


def key_in(recipient: str) -> str | None:
    """The key in one of our addresses, "" for our plain address, None for anyone else's."""
    local, domain = map(re.escape, settings.MAIL_ADDRESS.split("@"))
    match = re.fullmatch(rf"{local}(?:\+({KEY}))?@{domain}", recipient.lower())
    return match and (match[1] or "")


def scrub(text: str) -> str:
    """Text without reply keys and token links, which clients quote and people forward."""
    return TOKEN_LINK.sub(r"/\1/…", TAG.sub("", REPLY_ADDRESS.sub("", text)))


class ScrubbingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))
