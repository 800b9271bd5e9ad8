import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from zombiecinema.accounts.addresses import clean_address
from zombiecinema.database import migrate
from zombiecinema.mailroom import imap, keys, outbox
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail, Probe
from zombiecinema.mailroom.reading import read

WORDS = "This tests the mail of a Zombie Cinema server. Please reply to it, with any words."


class Command(BaseCommand):
    help = "Send a probe, wait for its reply, and say which leg of the journey is broken."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")
        parser.add_argument("--wait", type=int, default=600, metavar="SECONDS")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            address = clean_address(options["address"])
        except ValidationError as problem:
            raise CommandError(problem.messages[0]) from None
        if settings.MAIL_RELAY is None:
            raise CommandError("Sending is broken: EMAIL_URL is not set.")
        migrate()
        self.poll()
        probe = Probe.objects.create(key=keys.new_key())
        try:
            mail = self.send(address, probe.key)
            self.stdout.write(
                f"Sending works: the relay took the probe. Now reply to it from {address}."
            )
            self.stdout.flush()
            self.await_reply(mail, probe.key, options["wait"])
        finally:
            probe.delete()
        self.stdout.write("Receiving works: the reply arrived with its key.")

    def send(self, address: str, key: str) -> OutgoingMail:
        message = outbox.new_message(
            address, "[Zombie Cinema] Mail check", f"{WORDS}\n{keys.tag(key)}"
        )
        message["Reply-To"] = keys.reply_address(key)
        mail = outbox.post(message)
        # A running worker may get to it first, so the row has the last word.
        while mail.status == OutgoingMail.Status.WAITING and not mail.error:
            outbox.send_due()
            time.sleep(0.2)
            mail.refresh_from_db()
        if mail.error:
            mail.delete()
            raise CommandError(
                f"Sending is broken: the relay of EMAIL_URL said or did this: {mail.error}"
            )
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
                if bounce and bounce.permanent and mail.message_id in bounce.message_ids:
                    raise CommandError(f"Delivery is broken: the probe bounced ({bounce.reason}).")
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
        )

    def poll(self) -> None:
        try:
            if settings.MAIL_MAILBOX:
                imap.poll(settings.MAIL_MAILBOX)
        except imap.PollFailed as problem:
            raise CommandError(f"Receiving is broken. {problem}") from None
