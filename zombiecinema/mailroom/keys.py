"""Reply keys: the secret in `play+KEY@host` that says who answers, and to what."""

import base64
import logging
import re
import secrets
from urllib.parse import unquote, urlsplit

from django.conf import settings

from zombiecinema.http import destinations

KEY_BYTES = 15
# Lower case throughout, because clients lower-case addresses.
KEY = r"[a-z2-7]{24}"
# Gateways rewrite links, one inside another: "/" becomes %2F or %252F, and at Proofpoint
# -2F or "_", where "*" may stand for any mark.
_ESCAPE = r"[%*-](?:25){0,3}"
_SLASH = rf"(?:[/_]|{_ESCAPE}2F)"
REPLY_ADDRESS = re.compile(rf"(?:[+*]|{_ESCAPE}2B){KEY}(?=@|{_ESCAPE}40)", re.I)
# Where the provider has no plus-addressing, the key travels in the text as this word.
TAG = re.compile(rf"\[?\bzc-({KEY})\b\]?", re.I)
TOKEN_LINK = re.compile(
    rf"{_SLASH}(mailbox|join|unsubscribe|play){_SLASH}"
    rf"((?:{_ESCAPE}(?:3A|2D|5F)|[\w:-]|\*(?=[\w-]{{16}})){{16,}})",
    re.I,
)
# An API token is this prefix and two keys, so that it can be told wherever it turns up.
API_PREFIX = "zcapi_"
API_TOKEN = re.compile(rf"zcapi(?:\\?_|{_ESCAPE}5F)[a-z2-7]{{16,48}}", re.I)
_HOST = re.compile(r"//(\[[\w:]+\]|[\w.-]+)|(?<![\w./-])([\w-]+(?:\.[\w-]+)+)(?=[:/])")
_START_OF_A_PATH = re.compile(r"(?:^|[^\w/])(?:/films/[\w-]+)?/$")
_LONGEST_LINK = 600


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
    """Text without our reply keys, token links and API tokens, which people quote and paste."""
    text = API_TOKEN.sub(f"{API_PREFIX}…", text)
    text = TAG.sub("", REPLY_ADDRESS.sub(_without_our_key, text))
    return destinations.scrub(TOKEN_LINK.sub(_without_our_token, text))


def _without_our_key(key: re.Match[str]) -> str:
    local, domain = map(re.escape, settings.MAIL_ADDRESS.lower().split("@"))
    start = _word_up_to(key.string, key.end())
    address = _unescaped(start + key.string[key.end() : key.end() + _LONGEST_LINK])
    ours = rf"{local}[+*]{key[0][-24:].lower()}@{domain}(?!\.?[^\W_])"
    return "" if re.search(ours, address) else key[0]


def _without_our_token(link: re.Match[str]) -> str:
    """A link is ours if its host is, or if it has none, as in a log."""
    before = _unescaped(_word_up_to(link.string, link.start(1)))
    if hosts := _HOST.findall(before):
        is_ours = "".join(hosts[-1]).strip("[]") == urlsplit(settings.SITE_URL).hostname
    else:
        is_ours = bool(_START_OF_A_PATH.search(before))
    return link.string[link.start() : link.start(2)] + "…" if is_ours else link[0]


def _word_up_to(text: str, end: int) -> str:
    return re.split(r"\s", text[max(0, end - _LONGEST_LINK) : end])[-1]


def _unescaped(link: str) -> str:
    """Part of a link in lower case, as it was before any gateway rewrote it."""
    if re.search(r"(?:https?|mailto)-(?:25)*3A", link):
        link = link.replace("-", "%").replace("_", "/")
    link = re.sub(r"\*(?=(?:25)*(?:2[BF]|3A|40))", "%", link)
    return unquote(re.sub(r"%(?:25)+", "%", link)).lower()


class ScrubbingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))
