"""The IMAP door. The mailbox may be someone's own, so its folders are only opened read-only."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from zombiecinema.environment import Relay
from zombiecinema.mailroom import backoff, sorting
from zombiecinema.mailroom.models import Cursor
from zombiecinema.mailroom.passwords import plain_credentials, without_password
from zombiecinema.mailroom.slimming import LARGEST_MESSAGE, Slimmed, slim

SOCKET_SECONDS = 20
# How far back to look in a folder that is new to us. A message seen twice counts once.
LOOK_BACK = timedelta(days=2)
FETCH_BYTES = 2**20
HEADS_AT_ONCE = 50
# What the owner wrote is no reply, even if they play. Not every server flags these folders.
OWN_FLAGS = {rb"\sent", rb"\drafts"}
OWN_NAMES = {
    *("sent", "sent items", "sent messages", "sent mail", "drafts", "draft", "outbox", "templates"),
    *("gesendet", "gesendete objekte", "gesendete elemente", "entwürfe", "postausgang"),
}
NO_FOLDER_FLAGS = {rb"\noselect", rb"\nonexistent"}
# These hold discarded drafts beside mail that was delivered.
MIXED_FLAGS = {rb"\all", rb"\trash", rb"\flagged", rb"\important"}

# Kept between polls, since providers limit how often one may sign in.
_connections: dict[Relay, Any] = {}


class PollFailed(Exception):
    pass


class SignInRefused(PollFailed):
    pass


class FolderRefused(PollFailed):
    pass


@dataclass(frozen=True)
class Folder:
    name: str
    # The one that IMAP_URL names.
    main: bool = False
    mixed: bool = False


def poll(mailbox: Relay) -> None:
    """Store what is new and ours in all folders, and tell the server's back-off how it went."""
    connected = False
    try:
        if mailbox not in _connections:
            _connect(mailbox)
        connected = True
        _read_folders(_connections[mailbox], mailbox)
    except (OSError, UnicodeError, IMAPClientError) as problem:
        disconnect(mailbox)
        error, failure = without_password(_words(problem), mailbox), PollFailed
        if isinstance(problem, LoginError):
            failure = SignInRefused
        elif connected and not isinstance(problem, OSError | IMAPClientAbortError):
            failure = FolderRefused
        backoff.failed(mailbox, error, sign_in=failure is SignInRefused)
        raise failure(f"The mailbox of IMAP_URL can't be read ({error}).") from None
    backoff.succeeded(mailbox)


def _words(problem: Exception) -> str:
    # Its own text would quote the character, which may be the password's.
    if isinstance(problem, UnicodeError):
        return "a character can't be sent"
    # imaplib prints a server's answer as Python's bytes.
    return re.sub(r"\bb(['\"])(.*)\1$", r"\2", str(problem))


def disconnect(mailbox: Relay) -> None:
    if client := _connections.pop(mailbox, None):
        with suppress(OSError, IMAPClientError):
            client.shutdown()


def _connect(mailbox: Relay) -> None:
    secure = mailbox.scheme in ("imaps", "imap+ssl")
    client = IMAPClient(mailbox.host, mailbox.port, ssl=secure, timeout=SOCKET_SECONDS)
    client.normalise_times = False
    _connections[mailbox] = client
    if mailbox.scheme == "imap+tls":
        client.starttls()
    if (mailbox.user + mailbox.password).isascii():
        client.login(mailbox.user, mailbox.password)
    else:
        # LOGIN takes only ASCII.
        client.sasl_login("PLAIN", lambda challenge: plain_credentials(mailbox))


def _read_folders(client: Any, mailbox: Relay) -> None:
    began = timezone.now()
    prefix = f"{mailbox.user}@{mailbox.host}/"
    rows = Cursor.objects.filter(folder__startswith=prefix)
    since = (rows.aggregate(at=Max("complete_until"))["at"] or began) - LOOK_BACK
    main = Folder(mailbox.folder or "INBOX", main=True)
    cursors = {cursor.folder: cursor for cursor in rows}

    for folder in [*_other_folders(client, main), main]:
        name = prefix + folder.name
        cursor = cursors.get(name) or Cursor.objects.get_or_create(folder=name)[0]
        try:
            if folder.main or _has_news(client, folder, cursor):
                _read_new(client, folder, cursor, since)
        except IMAPClientError as problem:
            # A folder that is gone, or not ours to open, must not stop the films.
            if folder.main or isinstance(problem, IMAPClientAbortError):
                raise
    behind = Q(complete_until=None) | Q(complete_until__lt=began)
    rows.filter(behind, folder=prefix + main.name).update(complete_until=began)


def _other_folders(client: Any, main: Folder) -> list[Folder]:
    """Wherever a spam filter or a rule may have filed a reply."""
    folders = []
    for listed_flags, delimiter, listed_name in client.list_folders():
        flags, name = {flag.lower() for flag in listed_flags}, str(listed_name)
        leaf = name.rpartition(delimiter.decode())[2] if delimiter else name
        own = flags & OWN_FLAGS or leaf.lower() in OWN_NAMES
        if name != main.name and not own and not flags & NO_FOLDER_FLAGS:
            folders.append(Folder(name, mixed=bool(flags & MIXED_FLAGS)))
    return folders


def _has_news(client: Any, folder: Folder, cursor: Cursor) -> bool:
    status = client.folder_status(folder.name, ["UIDVALIDITY", "UIDNEXT"])
    known = (cursor.validity, cursor.last_uid + 1)
    return (status.get(b"UIDVALIDITY"), status.get(b"UIDNEXT")) != known


def _read_new(client: Any, folder: Folder, cursor: Cursor, since: datetime) -> None:
    status = client.select_folder(folder.name, readonly=True)
    row = Cursor.objects.filter(pk=cursor.pk)
    known = cursor.validity == status[b"UIDVALIDITY"]
    last = cursor.last_uid if known else 0
    newest = status.get(b"UIDNEXT", 1) - 1
    criteria: list[object] = ["UID", f"{last + 1}:*", "UNDRAFT"]
    # Old mail that its owner files away is not news. What they move to the main folder is.
    if not (known and folder.main):
        criteria += ["SINCE", since.date()]
    found = client.search(criteria) if status[b"EXISTS"] else []
    # "n:*" always includes the last message, even when that is below n.
    found = sorted(uid for uid in found if uid > last)
    for at in range(0, len(found), HEADS_AT_ONCE):
        batch = found[at : at + HEADS_AT_ONCE]
        _fetch(client, folder, batch)
        if known:
            row.filter(last_uid__lt=batch[-1]).update(last_uid=batch[-1])
    newest = max([newest, *found])
    if not known:
        row.update(validity=status[b"UIDVALIDITY"], last_uid=newest)
    elif newest > last:
        row.filter(last_uid__lt=newest).update(last_uid=newest)


def _fetch(client: Any, folder: Folder, uids: list[int]) -> None:
    """Admit these messages. Of one that is not addressed to the game, only the header is seen."""
    heads = client.fetch(uids, ["BODY.PEEK[HEADER]", "INTERNALDATE"])
    for uid in uids:
        head = heads.get(uid, {}).get(b"BODY[HEADER]") or b""
        delivered = not folder.mixed or b"\nreceived:" in b"\n" + head.lower()
        if delivered and sorting.could_be_ours(head) and (message := _download(client, uid)).raw:
            sorting.admit(message, arrived_at=min(heads[uid][b"INTERNALDATE"], timezone.now()))


def _download(client: Any, uid: int) -> Slimmed:
    with SpooledTemporaryFile(FETCH_BYTES) as file:
        while (at := file.tell()) <= LARGEST_MESSAGE:
            fetched = client.fetch([uid], [f"BODY.PEEK[]<{at}.{FETCH_BYTES}>"]).get(uid, {})
            if file.write(fetched.get(b"BODY[]<%d>" % at) or b"") < FETCH_BYTES:
                break
        file.seek(0)
        return slim(file)
