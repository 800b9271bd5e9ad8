import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from zombiecinema.mailroom import sorting
from zombiecinema.mailroom.reading import MAX_BYTES


class Command(BaseCommand):
    help = "Take one raw message from standard input, for a mail server's pipe."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--recipient", help="the envelope's; by default read from the headers")
        parser.add_argument("--sender", help="the envelope's; by default the Return-Path")

    def handle(self, *args: str, **options: Any) -> None:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise CommandError("The message is over 10 MB.", returncode=os.EX_DATAERR)
        if raw.startswith(b"From "):
            raw = raw.partition(b"\n")[2]  # The separator line of an mbox.
        recipients = [options["recipient"]] if options["recipient"] else []
        if not sorting.admit(raw, recipients, options["sender"]):
            raise CommandError("This answers no mail of a film here.", returncode=os.EX_NOUSER)
