"""Replies as a mail app would write and send them, so that they take the real way in."""

import smtplib
from email.message import EmailMessage
from email.utils import formatdate
from hashlib import sha256
from secrets import token_hex

from django.conf import settings
from django.utils.translation import gettext as _

from zombiecinema.mailbox.mail import Mail

SOCKET_SECONDS = 10


class NotSent(Exception):
    """Says why, in a sentence for the writer."""


def send_reply(mail: Mail, text: str, token: str = "") -> None:
    """Sends it. With the same `token` and text it is the same message, which counts once."""
    if not mail.reply_to:
        raise NotSent(_("This mail takes no reply."))
    if not text.strip():
        raise NotSent(_("Write something, or choose a move."))
    assert settings.LOCAL_MAILBOX
    host, port = settings.LOCAL_MAILBOX
    try:
        with smtplib.SMTP(host, port, "localhost", SOCKET_SECONDS) as listener:
            listener.send_message(_reply(mail, text, token or token_hex()))
    except smtplib.SMTPRecipientsRefused as refusal:
        raise _refused(refusal.recipients[mail.reply_to][1]) from None
    except smtplib.SMTPResponseException as refusal:
        raise _refused(refusal.smtp_error) from None
    except OSError:
        raise NotSent(_("The mail listener did not answer, so nothing was sent.")) from None


def _refused(words: bytes | str) -> NotSent:
    reason = words.decode(errors="replace") if isinstance(words, bytes) else words
    # Without the status code, which says nothing to a player.
    sentence = _("Your reply was refused: {reason}").format(reason=reason.lstrip("0123456789. "))
    return NotSent(sentence)


def _reply(mail: Mail, text: str, token: str) -> EmailMessage:
    original, reply = mail.message, EmailMessage()
    reply["From"] = mail.row.to
    reply["To"] = mail.reply_to
    reply["Subject"] = f"Re: {mail.row.subject.removeprefix('Re: ')}"
    reply["Date"] = formatdate(localtime=True)
    reply["Message-ID"] = (
        f"<{sha256(repr((token, text.split())).encode()).hexdigest()[:32]}@localhost>"
    )
    reply["In-Reply-To"] = reply["References"] = mail.row.message_id
    attribution = f"On {original['Date']}, {original['From']} wrote:"
    quoted = "\n".join(f"> {line}".rstrip() for line in mail.text.splitlines())
    reply.set_content(f"{text.rstrip()}\n\n{attribution}\n{quoted}\n", cte="quoted-printable")
    return reply
