"""Makes a story post for each line that it reads, and prints its seconds and queries.

`post` runs this file in two checkouts, so it uses only what both have.
"""

import random
import sys
import time

import django


def main(posts, button):
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from tests.bench.long_film import long_film, prose
    from tests.views.visitor import Visitor

    call_command("migrate", verbosity=0)
    settings.ALLOWED_HOSTS.append("testserver")
    settings.RATE_LIMITS = False
    game, chance = long_film(posts), random.Random(1)
    settings.RATE_LIMITS = True
    players = [Visitor(seat.player, game.get_absolute_url()) for seat in game.seated()]
    print("ready", flush=True)
    for number, _ in enumerate(sys.stdin):
        player = players[number % len(players)]
        form = player.open(f"?post={2 * posts}").fields | button | {"text": prose(chance)}
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            response = player.client.post(f"{player.home}move/", form)
            seconds = time.perf_counter() - began
        assert response.url.endswith(f"#post-{posts + number + 1}")
        print(seconds, len(queries), flush=True)


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]), dict([sys.argv[2].split("=")]))
