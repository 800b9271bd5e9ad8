from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from zombiecinema.celery import QUEUES
from zombiecinema.management import server
from zombiecinema.management.starting import check_shared_site, count


class Command(BaseCommand):
    help = "Run a Celery worker: `games` for clocks, replies and letters, `mail` for SMTP and IMAP."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=QUEUES)
        parser.add_argument("--threads", type=count, default=3)

    def handle(self, *args: str, **options: Any) -> None:
        check_shared_site()
        worker = server.worker([options["queue"]], options["threads"])
        server.Server(worker).run(f"Working on the {options['queue']} queue.")
