from typing import Any

from django.core.management.base import BaseCommand

from games.archive.sample import add_sample
from zombiecinema.database import migrate


class Command(BaseCommand):
    help = "Put one finished sample film on the public shelf. Prints its slug as the last line."
    requires_system_checks = ()

    def handle(self, *args: str, **options: Any) -> None:
        migrate()
        game = add_sample()
        self.stdout.write(f"The sample film is on the shelf, at {game.public_path}")
        self.stdout.write(game.slug)
