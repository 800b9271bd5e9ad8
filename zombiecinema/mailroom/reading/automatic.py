"""Mail that no person wrote: bounces, auto-replies, list mail and reactions."""

import re

from zombiecinema.mailroom.reading import headers
from zombiecinema.mailroom.reading.mime import Part

# Anchored, because a person's reply starts with "Re:" whatever the film is called.
_FAILURE_SUBJECT = re.compile(
    r"undeliver|unzustellbar|non remis|no se puede entregar|onbestelbaar|non recapitabile"
    r"|returned mail|failure notice|(?:mail |message )?delivery (?:status|fail|has failed|delayed"
    r"|notification|report|problem)|(?:message|mail) (?:not delivered|could not be delivered)"
    r"|warning: (?:message|could not send)|delayed mail|mail system error|nicht zustellbar",
    re.I,
)
_AWAY_SUBJECT = re.compile(
    r"\W{0,3}(?:auto(?:matic|mated)?[ -]?(?:reply|respons|antwort)|automatische? antwo+r"
    r"|abwesenheits(?:notiz|nachricht|meldung)|réponse automatique|respuesta automática"
    r"|risposta automatica|resposta automática|automatiskt? svar|autosvar|automaattinen vastaus"
    r"|odpowiedź automatyczna|automatická odpověď|автоматический ответ|автоответ|自动回复|自動応答"
    r"|自動返信|out of (?:the )?office (?:auto|reply)"
    r"|(?:out of (?:the )?office|abwesend|vacation reply|auto)\s?(?:[:\](-]\s|$|re:))",
    re.I,
)
# Notes and others name the absent person. Someone who writes in person says "I".
_ABSENCE_SUBJECT = re.compile(
    r"(?!(?:re|aw|wg|fwd?|sv|i|ich)\b)(?:[^\[\]:]{1,60} (?:is|ist) (?:\w+ )?"
    r"(?:out of (?:the )?office|away from the office|on (?:annual )?leave|au(?:ß|ss)er haus"
    r"|abwesend|nicht im (?:büro|haus))"
    r"|(?:abwesenheit|außer haus|nicht im (?:büro|haus)|out[ -]of[ -](?:the[ -])?office|ooo"
    r"|away from (?:the office|my mail)|on vacation|urlaubsnotiz|eingangsbestätigung)\b)",
    re.I,
)
_NOTICE_BEGINS = re.compile(
    r"(?:(?:hello|hi|dear|hallo|guten tag|sehr geehrte|liebe)[^\n]{0,40}\n\s*)?"
    r"(?:thanks?(?: you)? for (?:your|getting|contacting)|(?:vielen |herzlichen )?danke? für ihre"
    r"|i(?: am|'m|’m| will be) |ich (?:bin|befinde)|this is an auto|dies ist eine auto"
    r"|(?:vom|bis|zurzeit|derzeit|leider) )",
    re.I,
)
_NOTICE_CLUES = [
    re.compile(clue, re.I)
    for clue in (
        r"out of (?:the )?office|away from (?:the office|my desk)|on (?:annual |parental )?leave"
        r"|on (?:vacation|holiday)|nicht im (?:büro|haus)|außer haus|abwesend|im urlaub"
        r"|nicht erreichbar",
        r"urgent (?:matters|enquiries|inquiries|cases|requests)|(?:is|it's) urgent,? please"
        r"|immediate assistance|dringenden (?:fällen|angelegenheiten)|wenden sie sich"
        r"|meine vertretung",
        r"(?:limited|no) access to (?:my )?e-?mail|(?:up)?on my return|not be forwarded"
        r"|nicht (?:\w+ )?weitergeleitet|nach meiner rückkehr|zugriff auf meine e-?mails",
        r"for your (?:e-?mail|message)|für ihre (?:e-?mail|nachricht)",
        r"automat(?:ic|ed|ically generated) (?:reply|response|message)"
        r"|automatische (?:antwort|nachricht)|automatisch (?:erstellt|generiert)",
    )
]
_ABOUT_THE_GAME = re.compile(
    r"zombie|\b(?:film|scene|szene|game|spiel|turn|zug|without me|ohne mich)\b|^/\w", re.I | re.M
)
_AUTOMATIC_FIELDS = (
    "x-autoreply",
    "x-autorespond",
    "x-autoresponder",
    "x-autoreply-from",
    "x-mail-autoreply",
)
_LIST_FIELDS = ("list-post", "mailing-list", "x-mailing-list", "x-beenthere")
_OUTLOOK_REACTION = re.compile(
    r".{0,200}(?:reacted to your message|hat auf Ihre Nachricht reagiert|reacted via Gmail):?$"
)


def is_bounce(mail: Part, subject: str, envelope_from: str | None) -> bool:
    report = mail.headers.parameter("content-type", "report-type").lower()
    if _is_report(mail) and report:
        return report.endswith("delivery-status")
    if mail.headers.count("x-failed-recipients"):
        return True
    machine = _has_null_sender(mail, envelope_from) or _is_auto_submitted(mail)
    if any(part.type.endswith("delivery-status") for part in mail.walk()):
        return machine or _is_report(mail) or _is_from(mail, "mailer.daemon|postmaster")
    if _is_from(mail, "mailer.daemon"):
        return not _AWAY_SUBJECT.match(subject)
    return bool(_FAILURE_SUBJECT.match(subject)) and (machine or _is_from(mail, "postmaster"))


def is_automatic(mail: Part, subject: str, text: str, envelope_from: str | None) -> bool:
    return (
        _has_null_sender(mail, envelope_from)
        or _is_auto_submitted(mail)
        or _is_report(mail)
        or any(mail.headers.keyword(name) not in ("", "no") for name in _AUTOMATIC_FIELDS)
        or any(
            mail.headers.keyword(name) in ("bulk", "junk", "list", "auto_reply")
            for name in ("precedence", "x-precedence")
        )
        or bool(_AWAY_SUBJECT.match(subject))
        or _is_list_mail(mail)
        or _is_reaction(mail, text)
    )


def is_away_notice(subject: str, body: str) -> bool:
    """Whether a mail that no header calls automatic is an out-of-office notice by its words.

    A player's own excuse must get through, so the wording has to be an office's.
    """
    if _ABOUT_THE_GAME.search(body):
        return False
    text = " ".join(body[:3000].split())
    absent, refers_on, *others = (bool(clue.search(text)) for clue in _NOTICE_CLUES)
    if _ABSENCE_SUBJECT.match(subject):
        return True
    is_formula = refers_on or others[-1] or sum(others) > 1
    return absent and is_formula and bool(_NOTICE_BEGINS.match(body.lstrip()))


def _is_report(mail: Part) -> bool:
    return mail.headers.keyword("content-type") == "multipart/report"


def _has_null_sender(mail: Part, envelope_from: str | None) -> bool:
    if envelope_from is None:
        return mail.headers.first("return-path").replace(" ", "") == "<>"
    return envelope_from.strip() in ("", "<>")


def _is_auto_submitted(mail: Part) -> bool:
    value = mail.headers.keyword("auto-submitted")
    return value not in ("", "no") and not (value == "auto-generated" and _is_redirected(mail))


def _is_redirected(mail: Part) -> bool:
    """Whether an Exchange rule only passed the mail on. It marks that as its own work too."""
    owners = headers.addresses(mail.headers, "x-ms-exchange-inbox-rules-loop")
    is_anothers = headers.sender(mail.headers)[1] not in owners
    return bool(owners) and (is_anothers or bool(mail.headers.count("resent-from")))


def _is_from(mail: Part, local_part: str) -> bool:
    field = mail.headers.first("from")
    return bool(re.search(rf"(?:^|<)(?:{local_part})(?:[@>\s]|$)", field, re.I))


def _is_list_mail(mail: Part) -> bool:
    if any(mail.headers.count(name) for name in _LIST_FIELDS):
        return True
    # Our own mail has these two, and a client may copy them into a reply.
    named = (mail.headers.first("list-id") or mail.headers.first("list-unsubscribe")).lower()
    domains = [address.partition("@")[2] for address in headers.addresses(mail.headers, "to")]
    return bool(named) and not any(ours in named for ours in ("zombie", *domains))


def _is_reaction(mail: Part, text: str) -> bool:
    return bool(_OUTLOOK_REACTION.match(text) and "\n" not in text and text[0] != "/") or any(
        part.type == "text/vnd.google.email-reaction+json"
        or part.headers.keyword("content-disposition") == "reaction"
        for part in mail.walk()
    )
