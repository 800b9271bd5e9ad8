"""Reads the operator's settings, and says in one sentence what is wrong with a bad one."""

import io
import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit, urlunsplit

import environ
import webencodings
from dotenv.parser import Binding, parse_stream

RELAY_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
MAILBOX_PORTS = {"imap": 143, "imap+tls": 143, "imap+ssl": 993, "imaps": 993}
# A local part may have 64 octets, and a reply address adds "+" and a key to ours.
LONGEST_LOCAL_PART = 39


class BadSetting(Exception):
    """Not ImproperlyConfigured, which Django swallows until some later, stranger failure."""


@dataclass(frozen=True)
class Relay:
    """A mail server of someone else's: the SMTP relay, or the IMAP mailbox."""

    scheme: str
    host: str
    port: int
    user: str = ""
    password: str = field(default="", repr=False)
    folder: str = ""


def load_dotenv(path: Path) -> None:
    """Adds the file's variables to the environment, where that lacks them."""
    if not path.is_file():
        return
    try:
        # It goes by a byte order mark, which Windows editors and PowerShell write.
        text, _encoding = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except (OSError, UnicodeError):
        raise BadSetting(f"{path} can't be read; save it as UTF-8 text.") from None
    entries = (each for each in parse_stream(io.StringIO(text, None)) if each.key or each.error)
    for name, value in dict(_checked(entry, path) for entry in entries).items():
        os.environ.setdefault(name, value)


def _checked(entry: Binding, path: Path) -> tuple[str, str]:
    """Returns an entry's name and value, or refuses one that would be skipped or garbled."""
    written = entry.original.string
    blank_lines = written.removesuffix(written.lstrip()).count("\n")
    line = f"Line {entry.original.line + blank_lines} of {path}"
    name, value = entry.key or "", entry.value
    if value is None or not re.fullmatch(r"\w+", name) or "\n" in written.strip() or "\0" in value:
        raise BadSetting(f"{line} is not of the form NAME=value, with any quotes in pairs.")
    if not set(value) <= set(written.strip()):
        raise BadSetting(f"{line} has a backslash in double quotes; use single quotes.")
    return name, value


def variable(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = variable(name, str(default)).lower()
    if value not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise BadSetting(f"{name} must be on or off.")
    return value in ("on", "true", "yes", "1")


def choice(name: str, default: str, other: str) -> str:
    value = variable(name, default).lower()
    if value not in (default, other):
        raise BadSetting(f"{name} must be {default} or {other}.")
    return value


def networks(listed: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    found = []
    for entry in [] if listed.lower() == "none" else re.findall(r"[^\s,;]+", listed):
        try:
            found.append(ipaddress.ip_network(entry.strip("[]"), strict=False))
        except ValueError:
            raise BadSetting(
                "TRUSTED_PROXIES must be none, or addresses and networks like "
                f"192.0.2.7, 10.0.0.0/8; “{entry}” is neither."
            ) from None
    return found


def hosts(name: str) -> list[str]:
    listed = re.findall(r"[^\s,;]+", variable(name).lower())
    found = [entry.removeprefix("https://").removesuffix("/") for entry in listed]
    for host in found:
        named = re.fullmatch(
            r"(?:\*\.[a-z0-9-]+\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(\d{1,5}))?", host
        )
        if not named or not 0 < int(named[1] or 443) < 2**16:
            # Without the entry, which may be a whole webhook.
            raise BadSetting(
                f"{name} must be hosts like chat.example.com, chat.example.com:8443 or "
                "*.example.com, apart by commas and without a path."
            )
    return [host.removesuffix(":443") for host in found]


def split_url(name: str, url: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    """The message never repeats the URL, which may hold a password."""
    try:
        parts = urlsplit(url)
        if parts.scheme in schemes and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise BadSetting(f"{name} must look like {example}, with any password percent-encoded.")


def relay(url: str) -> Relay | None:
    if not url:
        return None
    if url.lower().startswith("smtps:"):
        raise BadSetting(
            "EMAIL_URL can't start with smtps://, which is ambiguous: use smtp+ssl:// for TLS "
            "from the start (port 465) or smtp+tls:// for STARTTLS (port 587)."
        )
    return _mail_server("EMAIL_URL", url, RELAY_PORTS, "smtp+tls://user:password@host:587")


def daily_budget(mails: str) -> int | None:
    if not mails:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,8}", mails):
        raise BadSetting(
            "MAIL_DAILY_BUDGET must be a number of mails in plain digits, such as 450; "
            "leave it out for no limit."
        )
    return int(mails)


def mailbox(url: str) -> Relay | None:
    if not url:
        return None
    example = "imap+ssl://user:password@host/INBOX"
    server = _mail_server("IMAP_URL", url, MAILBOX_PORTS, example)
    if not server.user or not server.password:
        raise BadSetting(f"IMAP_URL must have a user and a password, as in {example}.")
    return server


def _mail_server(name: str, url: str, ports: dict[str, int], example: str) -> Relay:
    if _password_is_cut_short(url):
        raise BadSetting(
            f"{name} must have its password percent-encoded: write # as %23, / as %2F and ? as %3F."
        )
    parts = split_url(name, url, tuple(ports), example)
    try:
        password = unquote(parts.password or "", errors="strict")
    except UnicodeError:
        raise BadSetting(
            f"{name} must have its password percent-encoded as UTF-8: write % itself as %25."
        ) from None
    return Relay(
        parts.scheme,
        parts.hostname or "",
        parts.port or ports[parts.scheme],
        unquote(parts.username or ""),
        password,
        unquote(parts.path.strip("/")),
    )


def _password_is_cut_short(url: str) -> bool:
    """Says whether the host's @ comes after a #, / or ?, which would end the URL's first part."""
    # Only a folder's name may hold an @, and it follows a whole host.
    folder = r"imap[^/]*//[^/?#]*:[^/?#]*@(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?/[^?#]*"
    return bool(re.match(r"[^/]*//[^/?#]*[/?#].*@", url)) and not re.fullmatch(folder, url, re.I)


def webhook_secret(secret: str) -> str:
    if secret and not re.fullmatch(r"[\w.~-]+:[\w.~-]{16,}", secret, re.A):
        raise BadSetting(
            "MAIL_WEBHOOK_SECRET must look like user:password, with 16 or more letters and digits "
            "in the password."
        )
    if secret and not find_spec("anymail"):
        raise BadSetting(
            "MAIL_WEBHOOK_SECRET needs django-anymail: run pip install '.[webhooks]' in the clone."
        )
    return secret


def site_url(url: str) -> str:
    try:
        parts = split_url("SITE_URL", url, ("http", "https"), "")
        if not (parts.path.strip("/") or parts.query or parts.username):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except BadSetting:
        pass
    raise BadSetting("SITE_URL must look like https://films.example.com, without a path.")


def broker_url(url: str) -> str:
    if not url:
        return "memory://localhost"
    parts = split_url("REDIS_URL", url, ("redis", "rediss"), "redis://host:6379/0")
    return _with_certificate_check(parts) if parts.scheme == "rediss" else url


def _with_certificate_check(parts: SplitResult) -> str:
    """Celery trusts any certificate unless the URL tells it, in the right words, not to."""
    given = parse_qs(parts.query)
    check = given.get("ssl_cert_reqs", ["required"])[-1]
    if not re.fullmatch("required|optional|none|CERT_(REQUIRED|OPTIONAL|NONE)", check):
        raise BadSetting("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    defaults = {"ssl_cert_reqs": check}
    if not check.lower().endswith("none"):
        defaults["ssl_check_hostname"] = "true"
    added = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    query = "&".join(filter(None, [parts.query, *added]))
    return urlunsplit((parts.scheme, parts.netloc, parts.path, query, ""))


def mail_address(address: str) -> str:
    if not re.fullmatch(rf"[\w.-]{{1,{LONGEST_LOCAL_PART}}}@[a-z0-9.-]+", address, re.A | re.I):
        raise BadSetting(
            "MAIL_ADDRESS must be a plain address like play@example.com, with no plus sign and "
            f"at most {LONGEST_LOCAL_PART} characters before the @."
        )
    return address.lower()


def database(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / "zombiecinema.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue for the lock up front; FULL keeps acknowledged mail in a power cut.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    try:
        config: dict[str, Any] = {}
        if urlsplit(url).scheme in ("postgres", "postgresql"):
            config = environ.Env.db_url_config(url)
    except ValueError:
        pass
    if not config.get("NAME"):
        raise BadSetting(
            "DATABASE_URL must look like postgres://user:password@host/database, with any "
            "password percent-encoded; leave it out for SQLite."
        )
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def secret_key(data_dir: Path) -> str:
    """Returns the key kept in the data folder, and makes one the first time."""
    path = data_dir / "secret_key"
    remedy = "put the old key back, or delete the file to get a new one, which signs everyone out"
    try:
        if not path.exists():
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # Linking fails if the file exists, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        key = path.read_text().strip()
    except OSError as problem:
        raise BadSetting(f"DATA_DIR {data_dir} can't be used: {problem.strerror}.") from None
    except UnicodeError:
        raise BadSetting(f"{path} is damaged; {remedy}.") from None
    # A crash can leave a file of the right length that holds only zeros.
    if not key.strip("\0\ufeff"):
        raise BadSetting(f"{path} is empty; {remedy}.")
    return key


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
