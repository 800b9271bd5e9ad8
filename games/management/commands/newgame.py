from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from games.actions.lobby import Plan, create_film
from games.box import BOARDS
from games.box.premises import ReadyPremise, premises
from games.door.problem import Problem
from games.language.times import read_pace
from games.rules.state import HouseRules
from zombiecinema.accounts.addresses import clean_addresses
from zombiecinema.database import migrate

HOUSE_RULES = list(HouseRules.__dataclass_fields__)


class Command(BaseCommand):
    help = "Create a film and invite its players. Prints the film's slug as the last line."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "addresses", nargs="+", metavar="ADDRESS", help="the first hosts and starts"
        )
        parser.add_argument("--title", help="needed unless --premise gives one")
        ready = "; ".join(f"{name}: {each.place[:-1]}" for name, each in premises("en").items())
        parser.add_argument(
            "--premise",
            choices=list(premises("en")),
            help=f"a ready title, setting and opening, for those that you don't give ({ready})",
        )
        parser.add_argument("--setting", help="where and when; our town, tonight")
        parser.add_argument("--opening", help="a situation to start from")
        parser.add_argument("--pace", default="24h", help="the time for a move, from 2s to 14d")
        parser.add_argument("--board", choices=list(BOARDS), default="standard")
        parser.add_argument("--house-rule", choices=HOUSE_RULES, action="append", default=[])
        parser.add_argument("--language", choices=list(dict(settings.LANGUAGES)), default="en")

    def handle(self, *args: str, **options: Any) -> None:
        if options["title"] is None and not options["premise"]:
            raise CommandError("Give the film a --title, or choose a --premise.")
        ready = premises(options["language"]).get(options["premise"], ReadyPremise("", "", ""))
        pitch = {
            part: words if options[part] is None else options[part]
            for part, words in asdict(ready).items()
        }
        try:
            plan = Plan(
                title=pitch["title"],
                addresses=[a for typed in options["addresses"] for a in clean_addresses(typed)],
                setting=pitch["setting"],
                opening=pitch["opening"],
                pace=read_pace(options["pace"]),
                board=options["board"],
                house_rules=HouseRules(**dict.fromkeys(options["house_rule"], True)),
                language=options["language"],
            )
            migrate()
            game = create_film(plan)
        except ValidationError as problem:
            raise CommandError(problem.messages[0]) from None
        except Problem as problem:
            raise CommandError(problem) from None
        if settings.MAIL_RELAY is None:
            self.stderr.write(
                "EMAIL_URL is not set, so the invitations won't leave this machine; "
                "they appear on the mailbox page whose link `serve` prints.",
                style_func=self.style.WARNING,
            )
        self.stdout.write(f"Invited {len(plan.addresses)} players to {game.title}.")
        self.stdout.write(game.slug)
