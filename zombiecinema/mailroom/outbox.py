"""Mail out: queued in the caller's transaction, then leased, sent and marked outside any."""

import logging
from collections.abc import Collection, Sequence
from contextlib import closing
from datetime import timedelta
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid

from django.conf import settings
from django.db import transaction
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.module_loading import import_string

from zombiecinema.background.nudges import nudge
from zombiecinema.environment import Relay
from zombiecinema.mailroom import backoff, budget, lease, retries
from zombiecinema.mailroom.models import Handover, OutgoingMail
from zombiecinema.mailroom.policy import POLICY
from zombiecinema.mailroom.refusals import Cause, Refusal, Stage
from zombiecinema.mailroom.relay import Session
from zombiecinema.mailroom.retries import Verdict
from zombiecinema.selects import Select, marks, prepared, values

log = logging.getLogger(__name__)

Status, Priority = OutgoingMail.Status, OutgoingMail.Priority

# The second tells an odd address from a relay that takes nothing.
TRIES_BEFORE_BACKING_OFF = 2
# A mail that nobody has tried for this long is not merely next in line.
LONGEST_QUEUEING = timedelta(minutes=2)
# No quoted-printable text can hold it, so Python need not draw one and search for it.
BOUNDARY = "=_alternative"
MAILS = Select(OutgoingMail)
SUSPECTS = f'SELECT "to" FROM mailroom_outgoingmail WHERE {retries.IS_SUSPECT}'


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
        message.make_alternative(BOUNDARY)
        message.add_alternative(html, subtype="html", cte="quoted-printable")
    return message


def post(
    message: EmailMessage,
    priority: OutgoingMail.Priority = Priority.ACCOUNT,
    replacing: Sequence[OutgoingMail] = (),
) -> OutgoingMail:
    """Queues a message. It carries on the history of any unsent mails that it replaces."""
    mail = OutgoingMail(
        to=str(message["To"]),
        subject=str(message["Subject"]),
        message_id=str(message["Message-ID"]),
        raw=message.as_bytes(),
        priority=priority,
    )
    mail.created_at = min(each.created_at for each in (mail, *replacing))
    if troubled := [each for each in replacing if each.trouble and each.to == mail.to]:
        first = min(troubled, key=lambda each: each.trouble_since)
        mail.trouble, mail.trouble_since = first.trouble, first.trouble_since
        mail.refusals = first.refusals
    mail.save()
    nudge("mailroom.send")
    return mail


def due() -> QuerySet[OutgoingMail]:
    """Returns the mail that may be tried now."""
    return OutgoingMail.objects.filter(RawSQL(_due(), prepared([timezone.now()]), BooleanField()))


def is_any_due() -> bool:
    return bool(
        values(f"SELECT 1 FROM mailroom_outgoingmail WHERE {_due()} LIMIT 1", timezone.now())
    )


def _due() -> str:
    """Returns the condition for mail that may be tried. Its one parameter is the present time."""
    clause = "status = 'waiting' AND due_at <= %s"
    failure = backoff.current(settings.MAIL_RELAY) if settings.MAIL_RELAY else None
    if failure and failure.retry_at > timezone.now():
        clause += f' AND "to" NOT IN ({SUSPECTS})' if failure.partial else " AND FALSE"
    if budget.allows(Priority.QUESTION):
        return clause
    only = f"priority = {Priority.ACCOUNT:d}" if budget.allows(Priority.ACCOUNT) else "FALSE"
    return f"{clause} AND {only}"


def send_due() -> bool:
    """Sends all that is due, over one connection. Returns False if the relay is down."""
    relay: Relay | None = settings.MAIL_RELAY
    if relay is None:
        while mail := lease.take(due):
            _settle(mail, Status.LOCAL)
        return True
    _mark_held_up(relay)
    refused: dict[str, Refusal] = {}
    last_was_taken = False
    with closing(Session(relay)) as session:
        while mail := _next_in_line(refused):
            if not lease.claim(mail):
                continue
            with lease.kept(mail):
                if mail.held_up and import_string(settings.MAILROOM_REWRITER)(mail):
                    continue
                refusal = session.send(mail.to, bytes(mail.raw))
            if refusal is None:
                _taken(relay, mail, last_was_taken)
                refused.clear()
            elif _not_taken(mail, refusal) is Verdict.BACK_OFF:
                refused[mail.to] = refusal
                if refusal.before_any_mail or len(refused) == TRIES_BEFORE_BACKING_OFF:
                    break
            elif not retries.suspects().exists():
                backoff.succeeded(relay)
            last_was_taken = refusal is None
    if refused:
        _back_off(relay, list(refused.values()))
    return not backoff.is_resting(relay)


@transaction.atomic
def came_back(mail: OutgoingMail, reason: str) -> None:
    """Takes a sent mail back after its bounce, to go again unless its address is at fault."""
    refusal = Refusal(Stage.BOUNCE, None, reason)
    verdict = retries.judge(mail, refusal)
    again = verdict is not Verdict.GIVE_UP and bool(mail.raw)
    log.warning("Mail %s came back (%s)%s.", mail.pk, reason, " and will go again" * again)
    mail.status, mail.error = Status.WAITING if again else Status.BOUNCED, reason
    import_string(settings.MAILROOM_ON_RETURNED)(mail)
    changes = _changes(mail, refusal, verdict) if again else _trouble(mail)
    sent = OutgoingMail.objects.filter(pk=mail.pk, status=Status.SENT)
    if not sent.update(status=mail.status, error=reason, **changes):
        transaction.set_rollback(True)
    elif again and refusal.cause is Cause.CAP and settings.MAIL_RELAY:
        backoff.rest(settings.MAIL_RELAY, reason, retries.delay(mail))


def _mark_held_up(relay: Relay) -> None:
    untried = OutgoingMail.objects.filter(status=Status.WAITING, attempts=0, held_up=False)
    if not backoff.current(relay):
        untried = untried.filter(created_at__lt=timezone.now() - LONGEST_QUEUEING)
    # One by one, since whoever recalls mail locks these rows in an order of their own.
    for pk in list(untried.values_list("pk", flat=True)):
        untried.filter(pk=pk).update(held_up=True)


def _next_in_line(refused: Collection[str]) -> OutgoingMail | None:
    """Returns the most pressing mail, or after a refusal the one likeliest to get through."""
    clause, now = _due(), timezone.now()
    others = f'AND "to" NOT IN ({marks(refused)}) ORDER BY refusals,' if refused else "ORDER BY"
    mail = MAILS.first(f"{clause} {others} priority, created_at, id", now, *refused)
    if mail is None or mail.held_up or mail.priority == Priority.ACCOUNT:
        return mail
    # People answer their latest mail, so an older one must not arrive after it.
    older = f'{clause} AND "to" = %s AND NOT held_up AND id < %s ORDER BY id'
    return MAILS.first(older, now, mail.to, mail.pk) or mail


def _taken(relay: Relay, mail: OutgoingMail, as_was_the_last: bool) -> None:
    if not _settle(mail, Status.SENT):
        Handover.objects.create()
    if not as_was_the_last:
        retries.note_overtaking()
        backoff.succeeded(relay)


def _not_taken(mail: OutgoingMail, refusal: Refusal) -> Verdict:
    verdict = retries.judge(mail, refusal)
    if verdict is Verdict.GIVE_UP:
        log.warning("The relay refused mail %s for good: %s", mail.pk, refusal)
        _settle(mail, Status.REFUSED, str(refusal))
    else:
        _retry_later(mail, str(refusal), **_changes(mail, refusal, verdict))
    return verdict


def _changes(mail: OutgoingMail, refusal: Refusal, verdict: Verdict) -> dict[str, object]:
    """Returns the fields of a mail that is to go again."""
    if verdict is Verdict.SEND_SMALLER:
        smaller = retries.without_attachments(bytes(mail.raw), POLICY)
        return {"raw": smaller, "due_at": timezone.now()}
    wait = retries.delay(mail) if verdict is Verdict.WAIT_ALONE else timedelta(0)
    held_up = not refusal.may_have_arrived
    return {"due_at": timezone.now() + wait, "held_up": held_up, **_trouble(mail)}


def _trouble(mail: OutgoingMail) -> dict[str, object]:
    return {"trouble": mail.trouble, "trouble_since": mail.trouble_since, "refusals": mail.refusals}


def _retry_later(mail: OutgoingMail, error: str, **changes: object) -> None:
    log.warning("Mail %s was not sent, and will be tried again (%s).", mail.pk, error)
    lease.held(mail).update(error=error, **changes)


def _back_off(relay: Relay, refusals: list[Refusal]) -> None:
    odd = all(map(retries.may_be_about_the_address, refusals)) and retries.suspects_are_few()
    last = refusals[-1]
    backoff.failed(relay, str(last), sign_in=last.stage is Stage.SIGNING_IN, partial=odd)


@transaction.atomic
def _settle(mail: OutgoingMail, status: OutgoingMail.Status, error: str = "") -> bool:
    """Stores what became of a mail. Returns False if another sender was first."""
    mail.status, mail.error = status, error
    import_string(settings.MAILROOM_ON_SETTLED)(mail)
    waiting = OutgoingMail.objects.filter(pk=mail.pk, status=Status.WAITING)
    # Last, to take locks in the order that everyone does.
    if not waiting.update(status=status, error=error, **_trouble(mail)):
        transaction.set_rollback(True)
        return False
    if status == Status.SENT:
        Handover.objects.create()
    return True
