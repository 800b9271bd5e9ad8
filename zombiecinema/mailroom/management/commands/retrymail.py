from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from zombiecinema.mailroom.models import IncomingMail


class Command(BaseCommand):
    help = "List the incoming messages that crashed the reader, or have them read again."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("numbers", nargs="*", type=int, metavar="NUMBER")
        parser.add_argument("--all", action="store_true")

    def handle(self, *args: str, **options: Any) -> None:
        parked = IncomingMail.objects.filter(status=IncomingMail.Status.PARKED).order_by("pk")
        if options["numbers"]:
            parked = parked.filter(pk__in=options["numbers"])
            if unknown := set(options["numbers"]) - set(parked.values_list("pk", flat=True)):
                raise CommandError(f"Message {min(unknown)} is not parked.")
        elif not options["all"]:
            rows = parked.values_list("pk", "arrived_at", "note")
            lines = [f"{pk}  {at:%Y-%m-%d %H:%M} UTC  {note[:200]}" for pk, at, note in rows]
            self.stdout.write("\n".join(lines) or "No message is parked.")
            return
        retried = parked.update(status=IncomingMail.Status.UNREAD, note="")
        self.stdout.write(f"Messages that the worker will read again: {retried}.")
