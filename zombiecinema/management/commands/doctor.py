from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from zombiecinema import database
from zombiecinema.mailroom import advice
from zombiecinema.models import Pulse
from zombiecinema.monitoring import vitals


class Command(BaseCommand):
    help = "Report on the database, the broker, the sweep and the mail. Exits with 1 if one fails."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--retire",
            choices=Pulse.Part.values,
            help="stop holding deadlines for a part that you no longer run",
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["retire"]:
            Pulse.objects.filter(part=options["retire"]).delete()
            self.stdout.write(f"Deadlines no longer wait for `{options['retire']}`.")
            return
        found = vitals.take()
        if found[0].ok and not database.is_current():
            found[0] = vitals.Vital("database", False, "not up to date; run `migrate`")
        for vital in found:
            self.stdout.write(f"{'ok  ' if vital.ok else 'FAIL'}  {vital.name:9}  {vital.words}")
        if settings.MAIL_RELAY is None:
            self.stdout.write("EMAIL_URL is not set, so no mail leaves this machine.")
        elif found[0].ok:
            for doubt in advice.about_the_settings():
                self.stdout.write(doubt)
        if failed := [vital.name for vital in found if not vital.ok]:
            raise CommandError(f"Look into: {', '.join(failed)}.")
