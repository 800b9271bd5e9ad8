"""What a bounce says: about which message, for whom, why, and whether for good."""

import re
from dataclasses import dataclass, field

from zombiecinema.mailroom.reading import headers
from zombiecinema.mailroom.reading.mime import Part

_LONGEST_REASON = 300
_ID_FIELD = re.compile(rf"Message-ID:\s{{0,20}}({headers.MESSAGE_ID})", re.I)
_STATUS = re.compile(r"(?<![\w.])([45])(?:\.\d{1,3}\.\d{1,3}(?!\.?\d)|[0-5]\d(?=[ :,-]))")
_COPY_BEGINS = re.compile(
    r"^(?:Received|Return-Path|DKIM-Signature):|== Zombie Cinema", re.I | re.M
)
_STILL_TRYING = re.compile(
    r"\(delay\)|\bdelayed\b|warning (?:message )?only|only a warning|will (?:be retried|retry)"
    r"|(?:keep|continue|still) (?:trying|to try|being retried)|not yet been delivered|verzögert",
    re.I,
)
_GAVE_UP = re.compile(r"permanent(?:ly| error| failure)|given up|giving up", re.I)
_EXPLAINS = re.compile(
    r"unknown|not (?:found|recogni|exist)|no such|quota|full|exceed|reject|refus|disabled|limit",
    re.I,
)


@dataclass(frozen=True)
class Bounce:
    permanent: bool
    message_ids: tuple[str, ...]
    recipient: str
    reason: str
    status: str = field(default="", compare=False)  # Such as "5.7.26", where the report has one.


def report(mail: Part, text: str) -> Bounce:
    ids = _message_ids(mail, text)
    # The returned copy is our fiction, where a train may well be "delayed".
    notice = _COPY_BEGINS.split(text, maxsplit=1)[0][:20_000]
    if fields := _status_fields(mail):
        action, status = fields.keyword("action"), fields.keyword("status")
        named = headers.addresses(fields, "original-recipient")
        named += headers.addresses(fields, "final-recipient")
        diagnosis = fields.first("diagnostic-code").split(";", 1)[-1]
        return Bounce(
            permanent=action.startswith("fail") if action else status.startswith("5"),
            message_ids=ids,
            recipient=named[0] if named else _recipient(mail, notice),
            reason=_one_line(diagnosis) or _reason(notice) or _one_line(status),
            status=status[:20],
        )
    subject = headers.decoded(mail.headers.first("subject"))
    trying = _STILL_TRYING.search(subject.partition(":")[0] + "\n" + notice)
    return Bounce(
        permanent=not trying or bool(_GAVE_UP.search(notice) and not _is_temporary(notice)),
        message_ids=ids,
        recipient=_recipient(mail, notice),
        reason=_reason(notice) or _one_line(subject),
    )


def _status_fields(mail: Part) -> headers.Headers | None:
    """The RFC 3464 fields of the recipient that failed, or else of the first one."""
    for part in mail.walk():
        if part.type.endswith("delivery-status"):
            groups = [block.headers for block in part.children]
            if groups := [g for g in groups if g.first("action") or g.first("status")]:
                return max(groups, key=lambda group: group.keyword("action") == "failed")
    return None


def _message_ids(mail: Part, text: str) -> tuple[str, ...]:
    """Likeliest first. References comes last, since it also names earlier mail in the thread."""
    ids: list[str] = []
    for part in mail.walk(enclosed=True):
        if part is not mail:
            ids.append(headers.message_id(part.headers))
        if part.type.endswith("headers"):
            ids += _ID_FIELD.findall(part.text())
        if part.type.endswith("delivery-status"):
            for block in part.children:
                ids += re.findall(headers.MESSAGE_ID, block.headers.first("x-original-message-id"))
    ids += _ID_FIELD.findall(text)
    ids += re.findall(headers.MESSAGE_ID, mail.headers.first("in-reply-to"))
    ids += re.findall(headers.MESSAGE_ID, mail.headers.first("references"))[-1:]
    own = headers.message_id(mail.headers)
    return tuple(found for found in dict.fromkeys(ids) if found and found != own)


def _is_temporary(notice: str) -> bool:
    status = _STATUS.search(notice)
    return status is None or status[1] == "4"


def _recipient(mail: Part, notice: str) -> str:
    ours = headers.addresses(mail.headers, "to") + headers.addresses(mail.headers, "from")
    # Exchange starts with a summary of our mail, whose To line may name someone else.
    prose = re.sub(r"(?m)^(?>[ \t]*)(?:To|From):.*", "", notice)
    named = headers.addresses(mail.headers, "x-failed-recipients") + [
        address
        for address in headers.ADDRESS.findall(f"{prose}\n{notice}".lower())
        if address not in ours and not address.startswith("postmaster@")
    ]
    return named[0] if named else ""


def _reason(notice: str) -> str:
    """The line that best says why, with the rest of its paragraph."""
    for clue in (_STATUS, _EXPLAINS):
        if found := clue.search(notice):
            start = notice.rfind("\n", 0, found.start()) + 1
            return _one_line(re.split(r"\n\s*\n", notice[start:], maxsplit=1)[0])
    return ""


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON]
