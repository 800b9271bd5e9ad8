"""Mail out: queued in the caller's transaction, then leased, sent and marked outside any."""

import logging
import re
import smtplib
import ssl
from contextlib import suppress
from datetime import timedelta
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from email.policy import EmailPolicy
from email.utils import format_datetime, make_msgid
from functools import cache

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from zombiecinema.background.nudges import nudge
from zombiecinema.environment import Relay
from zombiecinema.mailroom import lease
from zombiecinema.mailroom.models import OutgoingMail

log = logging.getLogger(__name__)

SOCKET_SECONDS = 15
# A relay may scan a message before it answers, and hanging up then would send it twice.
HAND_OVER_SECONDS = 120
LONGEST_RETRY_SECONDS = 300
# "Sign in first" is permanent by its number, but it is our fault and can be mended.
OUR_FAULT = (530, 535)
# RFC 3463: an unknown domain or a full mailbox. The others at the table can't wait for ever.
ABOUT_THE_ADDRESS = re.compile(r"\b4\.[12]\.[0-6]\b")
PATIENCE = timedelta(days=2)
UNFOLDED = {"message-id", "in-reply-to", "references", "list-id", "list-unsubscribe"}


class Policy(EmailPolicy):
    """Python folds a long id or link into encoded words, which no client would follow."""

    def fold_binary(self, name: str, value: str) -> bytes:
        if name.lower() in UNFOLDED:
            return f"{name}: {' '.join(value.split())}\r\n".encode("ascii", "replace")
        return super().fold_binary(name, value)


class Headers(HeaderRegistry):
    """The standard registry builds a new class for every header of every message."""

    @cache  # noqa: B019 (there is one registry)
    def __getitem__(self, name: str) -> type[BaseHeader]:
        return super().__getitem__(name)


POLICY = Policy(linesep="\r\n", cte_type="7bit", header_factory=Headers())


def domain() -> str:
    return settings.MAIL_ADDRESS.partition("@")[2]


def new_message(to: str, subject: str, text: str, html: str = "") -> EmailMessage:
    message = EmailMessage(POLICY)
    message["From"] = settings.DEFAULT_FROM_EMAIL
    message["To"] = to
    # A typed encoded word would be decoded here, line breaks and all.
    message["Subject"] = " ".join(subject.split()).replace("=?", "= ?")
    message["Date"] = format_datetime(timezone.now())
    message["Message-ID"] = make_msgid(domain=domain())
    message["Auto-Submitted"] = "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message.set_content(text, cte="quoted-printable")
    if html:
        message.add_alternative(html, subtype="html", cte="quoted-printable")
    return message


def post(message: EmailMessage) -> OutgoingMail:
    mail = OutgoingMail.objects.create(
        to=str(message["To"]),
        subject=str(message["Subject"]),
        message_id=str(message["Message-ID"]),
        raw=message.as_bytes(),
    )
    nudge("mailroom.send")
    return mail


def due() -> QuerySet[OutgoingMail]:
    waiting = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING)
    return waiting.filter(due_at__lte=timezone.now())


def send_due() -> bool:
    """Send all that is due over one connection. False if the relay is down."""
    relay: Relay | None = settings.MAIL_RELAY
    connection = None
    try:
        while mail := lease.take(due):
            if relay is None:
                _settle(mail, OutgoingMail.Status.LOCAL)
                continue
            try:
                with lease.kept(mail):
                    connection = connection or _connect(relay)
                    refusal = _hand_over(connection, mail)
            except (OSError, UnicodeError) as problem:
                _retry_later(mail, str(problem))
                return False
            if refusal:
                _not_taken(mail, *refusal)
            else:
                _settle(mail, OutgoingMail.Status.SENT)
        return True
    finally:
        if connection:
            with suppress(OSError):
                _set_timeout(connection, SOCKET_SECONDS)
                connection.quit()
            connection.close()


def _connect(relay: Relay) -> smtplib.SMTP:
    connection: smtplib.SMTP
    if relay.scheme == "smtp+ssl":
        tls = ssl.create_default_context()
        connection = smtplib.SMTP_SSL(
            relay.host, relay.port, domain(), timeout=SOCKET_SECONDS, context=tls
        )
    else:
        connection = smtplib.SMTP(relay.host, relay.port, domain(), timeout=SOCKET_SECONDS)
    try:
        if relay.scheme == "smtp+tls":
            connection.starttls(context=ssl.create_default_context())
        if relay.user:
            connection.login(relay.user, relay.password)
    except (OSError, UnicodeError):
        connection.close()
        raise
    return connection


def _set_timeout(connection: smtplib.SMTP, seconds: int) -> None:
    if connection.sock:
        connection.sock.settimeout(seconds)


def _hand_over(connection: smtplib.SMTP, mail: OutgoingMail) -> tuple[int, bytes | str] | None:
    """The relay's refusal of this mail, if any."""
    _set_timeout(connection, HAND_OVER_SECONDS)
    try:
        connection.sendmail(settings.MAIL_ADDRESS, [mail.to], bytes(mail.raw))
    except smtplib.SMTPRecipientsRefused as refusal:
        return refusal.recipients[mail.to]
    except smtplib.SMTPDataError as refusal:
        return refusal.smtp_code, refusal.smtp_error
    return None


def _not_taken(mail: OutgoingMail, code: int, words: bytes | str) -> None:
    error = f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    hopeless = ABOUT_THE_ADDRESS.search(error) and timezone.now() - mail.created_at > PATIENCE
    if (code < 500 and not hopeless) or code in OUR_FAULT:
        _retry_later(mail, error)
    else:
        log.warning("The relay refused mail %s for good: %s", mail.pk, error)
        _settle(mail, OutgoingMail.Status.REFUSED, error)


def _retry_later(mail: OutgoingMail, error: str) -> None:
    seconds = min(2 ** min(mail.attempts - 1, 16), LONGEST_RETRY_SECONDS)
    log.warning("Mail %s was not sent (%s); the next try is in %s s.", mail.pk, error, seconds)
    lease.held(mail).update(due_at=timezone.now() + timedelta(seconds=seconds), error=error)


@transaction.atomic
def _settle(mail: OutgoingMail, status: OutgoingMail.Status, error: str = "") -> None:
    mail.status, mail.error = status, error
    import_string(settings.MAILROOM_ON_SETTLED)(mail)
    waiting = OutgoingMail.objects.filter(pk=mail.pk, status=OutgoingMail.Status.WAITING)
    # Last, to take locks in the order that everyone does. Another sender may have been first.
    if not waiting.update(status=status, error=error):
        transaction.set_rollback(True)
