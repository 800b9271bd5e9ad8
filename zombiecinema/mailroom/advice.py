"""What `checkmail` and `doctor` tell an operator to do about the settings for mail."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings

from zombiecinema.environment import is_loopback
from zombiecinema.mailroom import imap, outbox, providers
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.refusals import Cause, Refusal, Stage

PASSWORD = (
    "Most providers want an app password, and Outlook.com and Microsoft 365 can't be used without "
    "OAuth; see `checkmail --providers`."
)
CERTIFICATE = (
    "Use the host name that its certificate is for. If your own authority issued it, name that "
    "authority's file in SSL_CERT_FILE."
)


def about_the_settings() -> Iterator[str]:
    """Yields a sentence for each setting that is valid but likely a mistake."""
    relay, mailbox, address = settings.MAIL_RELAY, settings.MAIL_MAILBOX, settings.MAIL_ADDRESS
    if relay is None:
        return
    if outbox.domain() == "localhost":
        yield f"MAIL_ADDRESS is {address}, which nobody can reply to; set it to your own."
    # A reply that has come in shows that the way in works, however odd it looks.
    elif not IncomingMail.objects.exists():
        if mailbox and "@" in mailbox.user and mailbox.user.lower() != address:
            yield (
                f"Replies go to {address}, but IMAP_URL reads {mailbox.user}; "
                "that works only if the one is an alias of the other."
            )
        elif not (mailbox or settings.MAIL_WEBHOOK_SECRET):
            yield "IMAP_URL is not set, so replies come only through a mail server of your own."
    if is_loopback(urlsplit(settings.SITE_URL).hostname or ""):
        yield f"SITE_URL is {settings.SITE_URL}, so the links in mail open only on this machine."
    for provider in providers.in_use():
        if provider.plus_addresses is False and settings.MAIL_PLUS_ADDRESSING:
            yield f"{provider.name} has no plus addresses; set MAIL_PLUS_ADDRESSING=off."


def about_a_refusal(refusal: Refusal) -> str:
    if refusal.cause is Cause.CAP:
        return "That is its sending cap. It lifts by itself; MAIL_DAILY_BUDGET keeps you under it."
    if _is_about_the_certificate(refusal.words):
        return CERTIFICATE
    if refusal.stage is Stage.CONNECTING:
        return "Check the host and the port: 587 goes with smtp+tls://, and 465 with smtp+ssl://."
    if "STARTTLS" in refusal.words.upper():
        return "It wants encryption: start EMAIL_URL with smtp+tls://."
    if refusal.stage is Stage.SIGNING_IN:
        return f"Check the user and the password. {PASSWORD}"
    if refusal.cause is Cause.ADDRESS:
        return "That is about the address you gave; try another."
    if refusal.stage is Stage.BOUNCE:
        return "Check the SPF, DKIM and DMARC records of MAIL_ADDRESS's domain."
    return (
        "Check that EMAIL_URL has a user and a password, and that this user may send as "
        f"{settings.MAIL_ADDRESS} (MAIL_ADDRESS)."
    )


def about_a_poll(problem: imap.PollFailed) -> str:
    if isinstance(problem, imap.SignInRefused):
        return f"Check the user and the password. IMAP may have to be switched on first. {PASSWORD}"
    if isinstance(problem, imap.FolderRefused):
        return "Check the folder at the end of IMAP_URL; without one, INBOX is read."
    if _is_about_the_certificate(str(problem)):
        return CERTIFICATE
    return "Check the host and the port: 993 goes with imap+ssl://, and 143 with imap+tls://."


def _is_about_the_certificate(error: str) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in error
