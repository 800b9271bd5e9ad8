"""Addresses that users give us to post to: which are allowed, and how to keep them out of text."""

import re
from collections.abc import Iterable
from functools import cache

from django.conf import settings

LONGEST_ADDRESS = 2000
# Stricter than any URL parser, so that all of them agree on the host: no user, no backslash.
ADDRESS = re.compile(
    r"(?i:https)://(?P<host>[A-Za-z0-9.-]+)(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<target>/[\w.~%!$&'()*+,;=:@/?-]*)",
    re.A,
)
# Also as a mail gateway rewrites it.
_SLASH = r"(?:/|%(?:25)*2F)"
_REST = r"""(?:[^\s<>()\[\]"'“”…]*[^\s<>()\[\]"'“”….,;!*])"""
# What comes before the secret part of a webhook, on whatever host.
_WEBHOOKS = (
    rf"{_SLASH}api{_SLASH}(?:v\d+{_SLASH})?webhooks{_SLASH}(?=\d)",
    rf"hooks\.slack(?:-gov)?\.com{_SLASH}",
    rf"{_SLASH}hooks{_SLASH}(?=[a-z0-9]{{17}})",
)


def host_of(address: str) -> str | None:
    """Returns an https address's host, with its port unless that is 443. None for anything else."""
    if len(address) > LONGEST_ADDRESS or not (parts := ADDRESS.fullmatch(address)):
        return None
    port = int(parts["port"] or 443)
    return parts["host"].lower() + (f":{port}" if port != 443 else "")


def is_listed(address: str, hosts: Iterable[str]) -> bool:
    """Whether it is https, at one of these hosts. `*.example.com` stands for any below that one."""
    host = host_of(address)
    return host is not None and any(re.fullmatch(_pattern(each), host) for each in hosts)


def has_webhook(text: str) -> bool:
    """Whether the text has an address in the shape of a known service's webhook."""
    return bool(_webhooks(()).search(text))


def scrub(text: str) -> str:
    """Returns the text without the secret part of any chat webhook."""
    if "/" not in text and "%" not in text:
        return text
    return _webhooks(tuple(settings.OWN_CHAT_HOSTS)).sub(r"\1…", text)


@cache
def _webhooks(own_hosts: tuple[str, ...]) -> re.Pattern[str]:
    """Returns a pattern for a webhook, whose first group ends where the secret begins."""
    # On the operator's own services a webhook may look like anything.
    own = (rf"{re.escape(host.removeprefix('*'))}{_SLASH}" for host in own_hosts)
    return re.compile(rf"({'|'.join([*_WEBHOOKS, *own])}){_REST}", re.I)


def _pattern(host: str) -> str:
    return re.escape(host).replace(r"\*", r"[a-z0-9-]+(?:\.[a-z0-9-]+)*")
