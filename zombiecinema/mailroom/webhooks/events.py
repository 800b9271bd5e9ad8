"""Stores what a provider posts. An error here is a 500, so that the provider tries again."""

from email import policy
from email.generator import BytesGenerator
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import Any

from anymail.signals import AnymailInboundEvent, AnymailTrackingEvent, EventType

from zombiecinema.mailroom import inbox, keys, outbox, sorting
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.slimming import CHUNK, slim

# Refolding would parse each field, and so lose a From that breaks the standard.
AS_IT_CAME = policy.default.clone(refold_source="none", utf8=True, max_line_length=998)
LONGEST_REASON = 500


def take_message(event: AnymailInboundEvent, **kwargs: Any) -> None:
    """Admit an incoming message. One that is not ours is dropped without an answer."""
    message = event.message
    with SpooledTemporaryFile(CHUNK) as file:
        BytesGenerator(file, policy=AS_IT_CAME).flatten(message)
        file.seek(0)
        slimmed = slim(file)
    # Mail that is forwarded to the provider has our address only in its header.
    envelope = sorting.ADDRESS.findall(message.envelope_recipient or "")
    recipients = [address for address in envelope if keys.key_in(address) is not None]
    sorting.admit(slimmed, recipients, message.envelope_sender)


def take_bounce(event: AnymailTrackingEvent, **kwargs: Any) -> None:
    """Store a failed delivery as the bounce that a mail server would have sent."""
    if event.event_type in (EventType.BOUNCED, EventType.REJECTED) and (mail := _mail_of(event)):
        inbox.store(_report(event, mail), "", "")


def _mail_of(event: AnymailTrackingEvent) -> OutgoingMail | None:
    mails = OutgoingMail.objects.defer("raw", "kept_wording")
    if mail := mails.filter(message_id=event.message_id or "").first():
        return mail
    # Postmark reports an id of its own, and then only address and subject tell. The account may
    # send other mail too.
    subject = event.esp_event.get("Subject") if isinstance(event.esp_event, dict) else None
    if not subject:
        return None
    alike = mails.filter(to=(event.recipient or "").lower(), subject=subject)
    alike = alike.filter(created_at__lte=event.timestamp) if event.timestamp else alike
    return alike.filter(status=OutgoingMail.Status.SENT).order_by("pk").last()


def _report(event: AnymailTrackingEvent, mail: OutgoingMail) -> bytes:
    """A delivery status notification (RFC 3464), whose id is the same if the event comes again."""
    said = " ".join(f"{event.mta_response or ''} {event.description or ''}".split())
    reason = said.removeprefix("smtp;").strip()[:LONGEST_REASON]
    identity = sha256(f"{event.event_id or event.message_id} {mail.to}".encode()).hexdigest()
    fields = f"Final-Recipient: rfc822; {mail.to}\nAction: failed\nDiagnostic-Code: smtp; {reason}"
    return (
        f"From: MAILER-DAEMON@{outbox.domain()}\nMessage-ID: <{identity}@webhook.invalid>\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=part\n\n"
        f"--part\nContent-Type: message/delivery-status\n\n{fields}\n\n"
        f"--part\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail.message_id}\n\n--part--\n"
    ).encode(errors="replace")
