"""Page time and move time at 500 posts and at 5,000, on PostgreSQL or with --sqlite.

Both films are measured by turns, through Django's test client, so that noise hits them alike.
"""

import random
import sys
import time
from collections import defaultdict
from statistics import median

from tests.bench.bare import database
from tests.bench.tools import SMALL

ROUNDS, SIZES = (3, (100, 200)) if SMALL else (50, (500, 5000))


def measure():
    from django.conf import settings
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from tests.bench.long_film import long_film, prose
    from tests.views.visitor import Visitor

    settings.ALLOWED_HOSTS.append("testserver")
    films = {posts: long_film(posts) for posts in SIZES}
    players = {n: Visitor(g.seated()[0].player, g.get_absolute_url()) for n, g in films.items()}
    seconds, queries, chance = defaultdict(list), defaultdict(list), random.Random(1)

    def timed(name, posts, request, *arguments):
        with CaptureQueriesContext(connection) as made:
            started = time.perf_counter()
            response = request(*arguments)
            seconds[name, posts].append(time.perf_counter() - started)
        queries[name].append(len(made))
        return response

    for _ in range(ROUNDS):
        for posts, player in players.items():
            form = player.open(f"?post={2 * posts}").fields | {"option": "story"}
            form["text"] = prose(chance)
            moved = timed("A move", posts, player.client.post, f"{player.home}move/", form)
            assert moved.status_code == 302
            # The first page after a move also takes its receipt out of the cookie.
            for name in ("The page after a move", "The page again"):
                page = timed(name, posts, player.client.get, moved.url)
                assert page.content.count(b'<article id="post-') >= 15
    for name, counts in queries.items():
        small, large = (1000 * median(seconds[name, posts]) for posts in SIZES)
        print(f"{name}: {small:.1f} ms, {large:.1f} ms, {large / small:.2f}×", end="; ")
        print(f"{median(counts):.0f} queries, and at most {max(counts)}")


if __name__ == "__main__":
    with database(sqlite="--sqlite" in sys.argv):
        measure()
