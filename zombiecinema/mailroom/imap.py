"""The IMAP door. The folder may be someone's own inbox, so it is only ever opened read-only."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from zombiecinema.environment import Relay
from zombiecinema.mailroom import sorting
from zombiecinema.mailroom.models import Cursor
from zombiecinema.mailroom.reading import MAX_BYTES

SOCKET_SECONDS = 20
# How far back to look in a folder that is new to us. A message seen twice counts once.
LOOK_BACK = timedelta(days=2)

# Kept between polls, since providers limit how often one may sign in.
_connections: dict[Relay, Any] = {}


class PollFailed(Exception):
    pass


def poll(mailbox: Relay) -> None:
    try:
        if mailbox not in _connections:
            _connections[mailbox] = _connect(mailbox)
        _read_new(_connections[mailbox], mailbox)
    except (OSError, UnicodeError, IMAPClientError) as problem:
        disconnect(mailbox)
        raise PollFailed(f"The mailbox of IMAP_URL can't be read ({problem}).") from None


def disconnect(mailbox: Relay) -> None:
    if client := _connections.pop(mailbox, None):
        with suppress(OSError, IMAPClientError):
            client.shutdown()


def _connect(mailbox: Relay) -> Any:
    secure = mailbox.scheme in ("imaps", "imap+ssl")
    client = IMAPClient(mailbox.host, mailbox.port, ssl=secure, timeout=SOCKET_SECONDS)
    client.normalise_times = False
    _connections[mailbox] = client
    if mailbox.scheme == "imap+tls":
        client.starttls()
    client.login(mailbox.user, mailbox.password)
    return client


def _read_new(client: Any, mailbox: Relay) -> None:
    began = timezone.now()
    folder = mailbox.folder or "INBOX"
    status = client.select_folder(folder, readonly=True)
    cursor = Cursor.objects.get_or_create(folder=f"{mailbox.user}@{mailbox.host}/{folder}")[0]
    rows = Cursor.objects.filter(pk=cursor.pk)
    if cursor.validity == status[b"UIDVALIDITY"]:
        # "n:*" always includes the last message, even when that is below n.
        found = client.search(["UID", f"{cursor.last_uid + 1}:*"]) if status[b"EXISTS"] else []
        for uid in sorted(uid for uid in found if uid > cursor.last_uid):
            _fetch(client, uid)
            rows.filter(last_uid__lt=uid).update(last_uid=uid)
    else:
        newest = max(client.search(["UID", "*"]), default=0) if status[b"EXISTS"] else 0
        since = (cursor.complete_until or began) - LOOK_BACK
        for uid in sorted(client.search(["SINCE", since.date()])):
            _fetch(client, uid)
        rows.update(validity=status[b"UIDVALIDITY"], last_uid=newest)
    rows.filter(Q(complete_until=None) | Q(complete_until__lt=began)).update(complete_until=began)


def _fetch(client: Any, uid: int) -> None:
    """The owner's other mail is not even fetched, unless it is addressed to the game."""
    head = client.fetch([uid], ["BODY.PEEK[HEADER]", "INTERNALDATE"]).get(uid)
    if not head or not sorting.could_be_ours(head[b"BODY[HEADER]"] or b""):
        return
    # One byte over the limit is enough for the reader to refuse it with that reason.
    body = client.fetch([uid], [f"BODY.PEEK[]<0.{MAX_BYTES + 1}>"]).get(uid)
    if body and (raw := body[b"BODY[]<0>"]):
        sorting.admit(raw, arrived_at=min(head[b"INTERNALDATE"], timezone.now()))
