"""Keeps a mail server's password out of errors, even if the server quotes what we sent it."""

import re
from base64 import b64encode

from zombiecinema.environment import Relay

# A shorter run of a password's characters is as likely to be a piece of an ordinary word.
TELLING = 6


def plain_credentials(server: Relay) -> bytes:
    """Returns user and password as SASL PLAIN sends them, in UTF-8 (RFC 4616)."""
    return f"\0{server.user}\0{server.password}".encode(errors="surrogateescape")


def without_password(text: str, server: Relay) -> str:
    """Replaces each word that holds a piece of the password, as typed, escaped or in base64."""
    if not server.password:
        return text
    raw = server.password.encode(errors="surrogateescape")
    forms = [
        *server.password.split(),
        *repr(raw)[2:-1].split(),
        b64encode(raw).decode(),
        b64encode(plain_credentials(server)).decode(),
    ]
    pieces = {form[at : at + TELLING] for form in forms for at in range(len(form) - TELLING + 1)}
    short = [rf"(?<!\w){re.escape(form)}(?!\w)" for form in forms if len(form) < TELLING]
    telling = re.compile("|".join([*map(re.escape, pieces), *short]))
    return re.sub(r"\S+", lambda word: "…" if telling.search(word[0]) else word[0], text)
