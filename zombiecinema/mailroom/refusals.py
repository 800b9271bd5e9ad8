"""Tells whose fault a refusal is, from the relay's answer or from a bounce.

Providers use the same numbers for a bad address, a spent cap and a wrong setting. So the words
count as well, and whatever is not clearly about one address or one message is left unclear.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Stage(Enum):
    CONNECTING = auto()
    SIGNING_IN = auto()
    SENDER = auto()
    RECIPIENT = auto()
    DATA = auto()
    # The relay took the mail, and it came back.
    BOUNCE = auto()


class Cause(Enum):
    CAP = auto()
    # Our account, our settings or our DNS records.
    US = auto()
    ADDRESS = auto()
    # A full mailbox, say, or greylisting.
    ADDRESS_FOR_NOW = auto()
    SIZE = auto()
    CONTENT = auto()
    UNCLEAR = auto()


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


# An address or a link may spell anything, and an IP address looks like a code.
NOT_WORDS = re.compile(r"[^\s<>@]{1,64}@[^\s<>]+|https?://\S+|\b\d+(?:\.\d+){3}\b")

CAP = _any_of(
    r"\b5\.4\.5\b|\b5\.1\.90\b|SubmissionQuota",
    r"\b(?:send|sending|relay|submission|outgoing) (?:rate )?(?:limit|quota)",
    r"\b(?:daily|hourly) (?:\w+ ){0,2}(?:limit|quota)",
    r"\blimit (?:for|on) sending|\b(?:e?mails|messages) per (?:hour|day)",
    r"Sendelimit|Versandlimit|Limit (?:für das|zum) Senden",
)
US = _any_of(
    r"\b[45]\.1\.[78]\b|\b[45]\.7\.(?:8|9|2\d|57|60|509|515)\b",
    r"\bsender (?:address|verif|reject|denied|domain|unknown|not|is )",
    r"outbound sender|\bfrom address",
    r"\brelay(?:ing)? (?:access |is )?(?:denied|not |prohibited)|\b(?:to|not) relay\b",
    r"authenticat|\b(?:SPF|DKIM|DMARC)\b|\byour (?:account|IP|domain|mailbox)\b|STOREDRV\.Subm",
)
SIZE = _any_of(
    r"\b5\.(?:3\.4|2\.3)\b|\btoo (?:large|big)\b|\bsize (?:limit|exceed)",
    r"\b(?:message|mail) (?:file )?size\b|\bmax(?:imum)? (?:\w+ )?size\b",
)
CONTENT = _any_of(r"\b5\.6\.\d\b|\bvirus\b|\bmalware\b|\binfected\b")
BAD_ADDRESS = _any_of(
    r"\b5\.1\.(?:[1-46]|10)\b|\b5\.1\.0\b.{0,80}\brecipient",
    r"\b(?:no such|unknown|invalid|bad|non-?existent) (?:local )?(?:user|recipient|mailbox)",
    r"\b(?:user|recipient|mailbox|address|domain) (?:is )?"
    r"(?:unknown|not found|not known|does not exist|doesn't exist)",
    r"\bunroute?able (?:address|domain)|\bnull MX\b",
)
# After the recipient was accepted, these may as well mean the sender's own mailbox.
CLOSED_MAILBOX = _any_of(r"\b5\.2\.[12]\b|\bmailbox (?:is )?(?:full|disabled)")
ADDRESS_FOR_NOW = _any_of(r"\b4\.[12]\.[0-6]\b|gr[ae]y-?list|\bmailbox (?:is )?full")
# In a bounce, the other side has turned down the sender and not the address.
POLICY = _any_of(
    r"\b[45]\.7\.\d|\bspam|\bblocked\b|\bb(?:lack|lock) ?list|\breputation\b",
    r"\btry again later|\brate.?limit|\bthrottl|\btoo many (?:messages|e?mails)|\bunusual\b",
)
SIGN_IN_FIRST = (530, 534, 535, 538)
CLOSING = 421


@dataclass(frozen=True)
class Refusal:
    stage: Stage
    # None if there was no answer to go by, as when the connection broke.
    code: int | None
    words: str

    def __str__(self) -> str:
        return f"{self.code} {self.words}" if self.code else self.words

    @property
    def may_have_arrived(self) -> bool:
        return self.stage is Stage.DATA and self.code is None

    @property
    def before_any_mail(self) -> bool:
        return self.stage in (Stage.CONNECTING, Stage.SIGNING_IN)

    @property
    def cause(self) -> Cause:
        words = NOT_WORDS.sub(" ", self.words)
        if CAP.search(words):
            return Cause.CAP
        if self.stage is Stage.BOUNCE:
            return _of_bounce(words)
        if self.before_any_mail or self.code in SIGN_IN_FIRST:
            return Cause.US
        if self.code is None or self.code == CLOSING:
            return Cause.US if self.stage is Stage.SENDER else Cause.UNCLEAR
        if self.code >= 500 and SIZE.search(words):
            return Cause.SIZE
        if self.stage is Stage.SENDER or US.search(words):
            return Cause.US
        if self.code < 500:
            for_now = self.stage is Stage.RECIPIENT and ADDRESS_FOR_NOW.search(words)
            return Cause.ADDRESS_FOR_NOW if for_now else Cause.UNCLEAR
        if self.stage is Stage.RECIPIENT:
            bad = BAD_ADDRESS.search(words) or CLOSED_MAILBOX.search(words)
            return Cause.ADDRESS if bad else Cause.UNCLEAR
        if BAD_ADDRESS.search(words):
            return Cause.ADDRESS
        return Cause.CONTENT if CONTENT.search(words) else Cause.UNCLEAR

    @property
    def may_be_for_attachments(self) -> bool:
        """Says whether a smaller mail might get through. A bare 552 can mean other things too."""
        bare = self.code == 552 and self.cause in (Cause.US, Cause.UNCLEAR)
        return self.cause in (Cause.SIZE, Cause.CONTENT) or (bare and not self.before_any_mail)


def _of_bounce(words: str) -> Cause:
    """Unlike a relay's refusal, a bounce is about the address unless it says otherwise."""
    if US.search(words) and not re.search(r"\b5\.1\.(?:1|10)\b", words):
        return Cause.US
    if BAD_ADDRESS.search(words) or CLOSED_MAILBOX.search(words):
        return Cause.ADDRESS
    if SIZE.search(words):
        return Cause.SIZE
    if CONTENT.search(words):
        return Cause.CONTENT
    return Cause.UNCLEAR if POLICY.search(words) else Cause.ADDRESS
