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
from zombiecinema.mailroom import advice, backoff, imap, keys, outbox, providers
from zombiecinema.mailroom.models import Handover, IncomingMail, OutgoingMail, Probe
from zombiecinema.mailroom.reading import read
from zombiecinema.mailroom.refusals import Refusal, Stage
from zombiecinema.mailroom.relay import Session

WORDS = "This tests the mail of a Zombie Cinema server. Please reply to it, with any words."


class Command(BaseCommand):
    help = "Send a probe, wait for its reply, and say which leg of the journey is broken."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", help="one of yours, at another provider")
        parser.add_argument(
            "--providers", action="store_true", help="list what each provider needs"
        )
        parser.add_argument(
            "--wait", type=int, default=600, metavar="SECONDS", help="for the reply"
        )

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
        for doubt in advice.about_the_settings():
            self.stdout.write(doubt)
        self.poll()
        probe, mail = Probe.objects.create(key=keys.new_key()), None
        try:
            mail = self.send(address, probe.key)
            self.stdout.write(
                f"Sending works: the relay took the probe. Now reply to it from {address}; "
                f"this waits up to {options['wait']} s."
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
                f"{advice.about_a_refusal(refusal)}"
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
                    remedy = advice.about_a_refusal(
                        Refusal(Stage.BOUNCE, None, f"{bounce.status} {bounce.reason}")
                    )
                    raise CommandError(
                        f"Delivery is broken: the probe bounced ({bounce.reason}).\n{remedy}"
                    )
                if row.key and not bounce:
                    return
            time.sleep(1)
        door = "the SMTP listener or `receive`; is the site running?"
        if settings.MAIL_MAILBOX:
            door = "the mailbox of IMAP_URL."
        elif settings.MAIL_WEBHOOK_SECRET:
            door = "the webhook; is the site running, and what does the provider's log say?"
        raise CommandError(
            f"No reply came in {seconds} s. If the probe never arrived, delivery is broken: "
            "look in the spam folder, and check SPF and DKIM. If you replied, receiving is "
            f"broken: mail to {keys.reply_address('KEY')} does not reach {door}"
            + " If your provider has no plus addresses, set MAIL_PLUS_ADDRESSING=off."
            * settings.MAIL_PLUS_ADDRESSING
        )

    def poll(self) -> None:
        try:
            if settings.MAIL_MAILBOX:
                imap.poll(settings.MAIL_MAILBOX)
        except imap.PollFailed as problem:
            remedy = advice.about_a_poll(problem)
            raise CommandError(f"Receiving is broken. {problem}\n{remedy}") from None
