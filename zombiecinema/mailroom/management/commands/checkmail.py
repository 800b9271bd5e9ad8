import time
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from zombiecinema.accounts.addresses import clean_address
from zombiecinema.database import migrate
from zombiecinema.mailroom import backoff, imap, keys, outbox, providers
from zombiecinema.mailroom.models import Handover, IncomingMail, OutgoingMail, Probe
from zombiecinema.mailroom.reading import read
from zombiecinema.mailroom.refusals import Cause, Refusal, Stage
from zombiecinema.mailroom.relay import Session

WORDS = "This tests the mail of a Zombie Cinema server. Please reply to it, with any words."
PASSWORD_ADVICE = (
    "Most providers want an app password, and Outlook.com and Microsoft 365 can't be used without "
    "OAuth; see `checkmail --providers`."
)
IMAP_ADVICE = f"IMAP may have to be switched on first. {PASSWORD_ADVICE}"


class Command(BaseCommand):
    help = "Send a probe, wait for its reply, and say which leg of the journey is broken."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?")
        parser.add_argument(
            "--providers", action="store_true", help="list what each provider needs"
        )
        parser.add_argument("--wait", type=int, default=600, metavar="SECONDS")

    def handle(self, *args: str, **options: Any) -> None:
        if options["providers"]:
            self.describe(providers.PROVIDERS)
            return
        if not options["address"]:
            raise CommandError("Give an address for the probe, or --providers.")
        try:
            address = clean_address(options["address"])
        except ValidationError as problem:
            raise CommandError(problem.messages[0]) from None
        self.describe(providers.in_use())
        if settings.MAIL_RELAY is None:
            raise CommandError("Sending is broken: EMAIL_URL is not set.")
        migrate()
        self.poll()
        probe, mail = Probe.objects.create(key=keys.new_key()), None
        try:
            mail = self.send(address, probe.key)
            self.stdout.write(
                f"Sending works: the relay took the probe. Now reply to it from {address}."
            )
            self.stdout.flush()
            self.await_reply(mail, probe.key, options["wait"])
        finally:
            probe.delete()
            # Or else a late bounce would have it sent again.
            if mail:
                mail.delete()
        self.stdout.write("Receiving works: the reply arrived with its key.")

    def describe(self, which: Iterable[providers.Provider]) -> None:
        for provider in which:
            self.stdout.write("\n  ".join([f"{provider.name}:", *provider.needs()]))
        self.stdout.flush()

    def send(self, address: str, key: str) -> OutgoingMail:
        """Hands the probe over at once, whatever waits in the outbox and however the relay did."""
        assert settings.MAIL_RELAY
        message = outbox.new_message(
            address, "[Zombie Cinema] Mail check", f"{WORDS}\n{keys.tag(key)}"
        )
        message["Reply-To"] = keys.reply_address(key)
        # No worker must see it waiting, but its bounce must find it.
        with transaction.atomic():
            mail = outbox.post(message)
            mail.status = OutgoingMail.Status.SENT
            mail.save()
        with closing(Session(settings.MAIL_RELAY)) as session:
            refusal = session.send(mail.to, bytes(mail.raw))
        if refusal:
            mail.delete()
            raise CommandError(
                f"Sending is broken: the relay of EMAIL_URL said or did this: {refusal}\n"
                f"{_advice(refusal)}"
            )
        Handover.objects.create()
        backoff.end_rest(settings.MAIL_RELAY)
        return mail

    def await_reply(self, mail: OutgoingMail, key: str, seconds: int) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.poll()
            arrived = IncomingMail.objects.filter(
                key__in=[key, ""], arrived_at__date__gte=mail.created_at
            )
            for row in arrived.exclude(raw=b""):
                bounce = read(bytes(row.raw), envelope_from=row.envelope_from).bounce
                if (
                    bounce
                    and bounce.permanent
                    and (row.key or mail.message_id in bounce.message_ids)
                ):
                    advice = _advice(
                        Refusal(Stage.BOUNCE, None, f"{bounce.status} {bounce.reason}")
                    )
                    raise CommandError(
                        f"Delivery is broken: the probe bounced ({bounce.reason}).\n{advice}"
                    )
                if row.key and not bounce:
                    return
            time.sleep(1)
        door = (
            "the mailbox of IMAP_URL" if settings.MAIL_MAILBOX else "the SMTP listener or `receive`"
        )
        raise CommandError(
            f"No reply came in {seconds} s. If the probe never arrived, delivery is broken: "
            "look in the spam folder, and check SPF and DKIM. If you replied, receiving is "
            f"broken: mail to {keys.reply_address('KEY')} does not reach {door}."
            + " If your provider has no plus addresses, set MAIL_PLUS_ADDRESSING=off."
            * settings.MAIL_PLUS_ADDRESSING
        )

    def poll(self) -> None:
        try:
            if settings.MAIL_MAILBOX:
                imap.poll(settings.MAIL_MAILBOX)
        except imap.PollFailed as problem:
            raise CommandError(f"Receiving is broken. {problem}\n{IMAP_ADVICE}") from None


def _advice(refusal: Refusal) -> str:
    if refusal.cause is Cause.CAP:
        return "That is its sending cap. It lifts by itself; MAIL_DAILY_BUDGET keeps you under it."
    if refusal.stage is Stage.CONNECTING:
        return "Check the host and the port: 587 goes with smtp+tls://, and 465 with smtp+ssl://."
    if refusal.stage is Stage.SIGNING_IN:
        return f"Check the user and the password. {PASSWORD_ADVICE}"
    if refusal.cause is Cause.ADDRESS:
        return "That is about the address you gave; try another."
    if refusal.stage is Stage.BOUNCE:
        return "Check the SPF, DKIM and DMARC records of MAIL_ADDRESS's domain."
    return "Check that EMAIL_URL has a user and a password, and that it may send as MAIL_ADDRESS."
