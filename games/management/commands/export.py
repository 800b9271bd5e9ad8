import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.archive.exports import FORMATS, export
from games.models import Game
from zombiecinema.database import migrate


class Command(BaseCommand):
    help = "Write a film, at any stage."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", choices=list(FORMATS), default="json")
        parser.add_argument("--output", type=Path, help="a file; standard output by default")

    def handle(self, *args: str, **options: Any) -> None:
        migrate()
        game = Game.objects.filter(slug=options["slug"]).first()
        if game is None:
            raise CommandError(f"There is no film with the slug {options['slug']}.")
        content = export(game.pk, options["format"])
        if options["output"] is None:
            sys.stdout.buffer.write(content)
            return
        try:
            options["output"].write_bytes(content)
        except OSError as problem:
            raise CommandError(
                f"{options['output']} can't be written: {problem.strerror}."
            ) from None
