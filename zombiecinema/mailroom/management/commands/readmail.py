import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from zombiecinema.mailroom.keys import scrub
from zombiecinema.mailroom.reading import Unreadable, read


class Command(BaseCommand):
    help = "Show how a raw message would be read. Changes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a raw message (.eml), or - for standard input")

    def handle(self, *args: str, **options: Any) -> None:
        name = options["file"]
        try:
            reading = read(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
        except OSError as problem:
            raise CommandError(f"{name} can't be read: {problem.strerror}.") from None
        except Unreadable as problem:
            raise CommandError(f"{name} is over the limit on {problem.limit}.") from None
        self.stdout.write(json.dumps({"kind": reading.kind, "text": scrub(reading.text)}))
        if reading.trimmed:
            self.stderr.write(f"Cut, though it might be story: {scrub(reading.trimmed)}")
        if reading.sealed:
            self.stderr.write("The message is signed or encrypted in a way that we can't open.")
