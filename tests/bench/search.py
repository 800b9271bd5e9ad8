"""The public shelf's search over 1,000 films of 150 posts, on PostgreSQL or with --sqlite."""

import sys
import time

from tests.bench.bare import database
from tests.bench.tools import spread

FILMS = 1000
REPEATS = 10


def measure():
    from django.test import Client

    from games.models import Game, Vocabulary
    from tests.bench.crowd import multiply
    from tests.bench.long_film import WORDS, long_film, send

    game = long_film(150)
    send(game, 1, "/story\nA xylophone.")
    multiply(game.pk, FILMS - 1)
    known = Vocabulary.objects.values("story", "talk", "latest_story").get()
    copies = Game.objects.exclude(pk=game.pk)
    Vocabulary.objects.bulk_create(Vocabulary(game=each, **known) for each in copies)
    words = known["story"].split()
    client = Client(SERVER_NAME="localhost")
    client.get("/stories/")
    searches = {
        "no film has the word": ("zeppelin", 0),
        "every film has it at once": (WORDS[0], 12),
        "every film has it in its last post": ("xylophone", 12),
        "eight words, no post has all": (" ".join(words[:: -len(words) // 8]), 12),
        "three common words, and one that no film has": (" ".join([*words[:3], "zeppelin"]), 0),
    }
    for name, (typed, expected) in searches.items():
        seconds = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            page = client.get("/stories/", {"q": typed})
            seconds.append(time.perf_counter() - started)
            assert page.content.count(b'<li class="panel">') == expected
        print(f"{name}: {spread(seconds)}")


if __name__ == "__main__":
    with database(sqlite="--sqlite" in sys.argv):
        measure()
