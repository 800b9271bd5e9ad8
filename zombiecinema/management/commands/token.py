from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from games.lexicon.text import normalise, one_line
from zombiecinema.accounts import tokens
from zombiecinema.accounts.addresses import clean_address
from zombiecinema.accounts.models import LONGEST_NAME, Player
from zombiecinema.database import migrate

DEFAULT_NAME = "manage.py token"


class Command(BaseCommand):
    help = "Make an API token for the player at an address. They get an account if need be."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")
        parser.add_argument("--name", default="", help="what the player's settings call it")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--read-only", action="store_true", help="it can make no moves")
        either.add_argument(
            "--revoke", action="store_true", help="revoke all their tokens, or those of --name"
        )

    def handle(self, *args: str, **options: Any) -> None:
        try:
            address = clean_address(options["address"])
        except ValidationError as problem:
            raise CommandError(problem.messages[0]) from None
        name = one_line(normalise(options["name"]))
        if len(name) > LONGEST_NAME:
            raise CommandError(f"A name can have {LONGEST_NAME} characters.")
        migrate()
        if options["revoke"]:
            self._revoke(address, name)
        else:
            self._make(address, name or DEFAULT_NAME, options["read_only"])

    def _make(self, address: str, name: str, read_only: bool) -> None:
        if Player.objects.find(address) is None:
            self.stdout.write(f"{address} had no account, and now has one.")
        player = Player.objects.at(address)
        if not player.is_active:
            raise CommandError(f"{address} is blocked; a moderator must unblock them first.")
        may = "read the films of" if read_only else "play as"
        self.stdout.write(f"This token can {may} {address}. It is not shown again:")
        self.stdout.write(tokens.make(player, name, read_only))

    def _revoke(self, address: str, name: str) -> None:
        player = Player.objects.find(address)
        if player is None:
            raise CommandError(f"{address} has no account.")
        chosen = player.api_tokens.filter(name=name) if name else player.api_tokens.all()
        if not (count := chosen.delete()[0]):
            raise CommandError(f"{address} has no such token.")
        self.stdout.write(f"Revoked {count} of the tokens of {address}.")
