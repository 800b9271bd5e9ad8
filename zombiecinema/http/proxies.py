"""Who is really asking, and over what. Only a trusted proxy may say."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
Address = IPv4Address | IPv6Address

WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
THIS_MACHINE = IPv4Address("127.0.0.1")


def real_client(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        peer = _address(meta.get("REMOTE_ADDR", ""))
        scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
        # A peer without an address came through a Unix socket, which file permissions guard.
        if peer is None or _is_trusted(peer):
            peer = _client(peer or THIS_MACHINE, meta.get("HTTP_X_FORWARDED_FOR", ""))
            # A proxy that doesn't say is taken to serve SITE_URL; redirecting would never end.
            secure = scheme == "https" if scheme else settings.SITE_URL.startswith("https:")
            meta["wsgi.url_scheme"] = "https" if secure else "http"
        elif scheme:
            # gunicorn has a list of its own, and may have believed the header already.
            meta["wsgi.url_scheme"] = "http"
        meta["REMOTE_ADDR"] = str(peer)
        return get_response(request)

    return middleware


def _client(proxy: Address, forwarded_for: str) -> Address:
    """Finds the client in X-Forwarded-For: the last address that is no trusted proxy's.

    Each proxy appends its peer, so all to the left of the first stranger may be made up.
    """
    nearest = proxy
    for entry in reversed(forwarded_for.split(",")):
        if (address := _address(entry)) is None:
            break
        nearest = address
        if not _is_trusted(address):
            break
    return nearest


def _is_trusted(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _address(text: str) -> Address | None:
    text = text.strip()
    if match := WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
