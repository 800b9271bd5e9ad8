"""Decides what becomes of a mail that the relay did not take, or that came back."""

from datetime import timedelta
from email import message_from_bytes
from email.message import EmailMessage
from email.policy import EmailPolicy
from enum import Enum, auto

from django.conf import settings
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from zombiecinema.mailroom import backoff
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.refusals import Cause, Refusal, Stage

Status, Trouble = OutgoingMail.Status, OutgoingMail.Trouble

# How long the others at the table wait for one address.
PATIENCE = timedelta(days=2)
# Once this many addresses are refused in a row, it is not for being odd.
TOO_MANY_SUSPECTS = 3
# Each try of a mail that comes back counts against the cap, and against our good name.
LONGEST_REST_AFTER_BOUNCE = timedelta(hours=1)
# In SQL, since the outbox's own query needs it too.
IS_SUSPECT = "status = 'waiting' AND trouble = 'unclear'"


class Verdict(Enum):
    GIVE_UP = auto()
    SEND_SMALLER = auto()
    # This mail waits, and others go on.
    WAIT_ALONE = auto()
    BACK_OFF = auto()


def judge(mail: OutgoingMail, refusal: Refusal) -> Verdict:
    """Returns what to do, and notes the refusal on the mail, for the caller to save."""
    if refusal.before_any_mail:
        return Verdict.BACK_OFF
    if refusal.may_be_for_attachments and any(mail.message().iter_attachments()):
        return Verdict.SEND_SMALLER
    mail.refusals += 1
    now, cause = timezone.now(), refusal.cause
    if cause in (Cause.SIZE, Cause.CONTENT):
        _note(mail, Trouble.MESSAGE)
        return Verdict.GIVE_UP
    if cause in (Cause.ADDRESS, Cause.ADDRESS_FOR_NOW):
        _note(mail, Trouble.ADDRESS)
        hopeless = cause is Cause.ADDRESS or now - mail.created_at > PATIENCE
        return Verdict.GIVE_UP if hopeless else Verdict.WAIT_ALONE
    if refusal.stage is Stage.BOUNCE:
        _note(mail, Trouble.RETURNED)
    elif may_be_about_the_address(refusal) and _was_overtaken(mail):
        _note(mail, Trouble.OVERTAKEN)
    else:
        _note(mail, Trouble.UNCLEAR)
        return Verdict.BACK_OFF
    # What is our own fault is never given up: the operator can mend it.
    if cause is Cause.UNCLEAR and now - mail.trouble_since > PATIENCE and _others_arrive(mail):
        return Verdict.GIVE_UP
    return Verdict.WAIT_ALONE


def delay(mail: OutgoingMail) -> timedelta:
    """Returns how long a mail waits alone: twice as long each time, or four times for bounces."""
    if mail.trouble == Trouble.RETURNED:
        return backoff.delay(2 * mail.refusals + 1, LONGEST_REST_AFTER_BOUNCE)
    return backoff.delay(mail.refusals)


def may_be_about_the_address(refusal: Refusal) -> bool:
    return refusal.stage in (Stage.RECIPIENT, Stage.DATA) and refusal.cause is not Cause.CAP


def suspects() -> QuerySet[OutgoingMail]:
    """Returns the mail that was refused, with no clear cause, since the relay last took any."""
    return OutgoingMail.objects.filter(RawSQL(IS_SUSPECT, [], BooleanField()))


def suspects_are_few() -> bool:
    return suspects().values("to").distinct().count() < TOO_MANY_SUSPECTS


def note_overtaking() -> None:
    """The relay has taken a mail. If it refuses a suspect again, the address is the cause."""
    now = timezone.now()
    # One by one, since whoever recalls mail locks these rows in an order of their own.
    for pk in list(suspects().values_list("pk", flat=True)):
        suspects().filter(pk=pk).update(trouble=Trouble.OVERTAKEN, trouble_since=now, refusals=0)


def without_attachments(raw: bytes, policy: EmailPolicy) -> bytes:
    message = message_from_bytes(raw, policy=policy)
    assert isinstance(message, EmailMessage)
    attached = list(message.iter_attachments())
    message.set_payload([part for part in message.iter_parts() if part not in attached])
    return message.as_bytes()


def _note(mail: OutgoingMail, trouble: OutgoingMail.Trouble) -> None:
    if mail.trouble != trouble:
        mail.trouble, mail.trouble_since = trouble, timezone.now()


def _was_overtaken(mail: OutgoingMail) -> bool:
    theirs = OutgoingMail.objects.filter(status=Status.WAITING, to=mail.to)
    return theirs.filter(trouble=Trouble.OVERTAKEN).exists()


def _others_arrive(mail: OutgoingMail) -> bool:
    """Says whether the relay works, and other people's mail has gone out and stayed out."""
    if settings.MAIL_RELAY and backoff.current(settings.MAIL_RELAY):
        return False
    period = (mail.created_at, timezone.now() - LONGEST_REST_AFTER_BOUNCE)
    sent = OutgoingMail.objects.filter(status=Status.SENT, trouble="", created_at__range=period)
    return mail.trouble == Trouble.OVERTAKEN or sent.exclude(to=mail.to).exists()
