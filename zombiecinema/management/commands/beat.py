from typing import Any

from django.core.management.base import BaseCommand

from zombiecinema.management import server
from zombiecinema.management.starting import check_shared_site


class Command(BaseCommand):
    help = "Run Celery beat, which has the workers sweep for whatever is due."
    requires_system_checks = ()

    def handle(self, *args: str, **options: Any) -> None:
        check_shared_site()
        server.Server(server.beat()).run("Asking for a sweep every second.")
