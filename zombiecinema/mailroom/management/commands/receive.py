import os
import sys
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from zombiecinema.mailroom import sorting
from zombiecinema.mailroom.reading import Limit
from zombiecinema.mailroom.slimming import slim


class Command(BaseCommand):
    help = "Take one raw message from standard input, for a mail server's pipe."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--recipient", help="the envelope's; by default read from the headers")
        parser.add_argument("--sender", help="the envelope's; by default the Return-Path")

    def handle(self, *args: str, **options: Any) -> None:
        message = slim(sys.stdin.buffer)
        if message.over is Limit.SIZE:
            problem = "The message is over 40 MB, or its text is over 10 MB."
            raise CommandError(problem, returncode=os.EX_DATAERR)
        if message.raw.startswith(b"From "):  # The separator line of an mbox.
            message = replace(message, raw=message.raw.partition(b"\n")[2])
        recipients = [options["recipient"]] if options["recipient"] else []
        if not sorting.admit(message, recipients, options["sender"]):
            raise CommandError("This answers no mail of a film here.", returncode=os.EX_NOUSER)
