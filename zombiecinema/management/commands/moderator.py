from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from zombiecinema.accounts.addresses import clean_address
from zombiecinema.accounts.models import Player
from zombiecinema.database import migrate


class Command(BaseCommand):
    help = "Let the player at an address moderate at /admin/. They get an account if need be."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")
        parser.add_argument("--remove", action="store_true", help="take that right away again")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            address = clean_address(options["address"])
        except ValidationError as problem:
            raise CommandError(problem.messages[0]) from None
        migrate()
        if options["remove"]:
            player = Player.objects.find(address)
            if player is None or not player.is_moderator:
                raise CommandError(f"{address} is not a moderator.")
            said = f"{address} is no longer a moderator."
        else:
            player = Player.objects.at(address)
            if not player.is_active:
                raise CommandError(f"{address} is blocked; a moderator must unblock them first.")
            said = f"{address} is a moderator, and can sign in at /admin/"
        player.is_moderator = not options["remove"]
        player.save(update_fields=["is_moderator"])
        self.stdout.write(said)
