"""The public shelf's search over 1,000 films of 150 posts, on PostgreSQL or with --sqlite."""

import sys
import time
from itertools import permutations

from tests.bench.bare import database
from tests.bench.tools import spread

FILMS = 1000
REPEATS = 10


def _orders_it_lacks(game, words):
    """Phrases that the film lacks, even as the beginnings of longer words."""
    from games.archive.search import Search

    for phrase in map(" ".join, permutations(words, 3)):
        excerpt = Search(phrase, public=True).hit(game).excerpt
        if sum(marked for _words, marked in excerpt) != 3:
            yield phrase


def measure():
    from django.test import Client

    from games.models import Game, Gist, Vocabulary
    from tests.bench.crowd import multiply
    from tests.bench.long_film import WORDS, long_film, send

    game = long_film(150)
    send(game, 1, "/story\nA xylophone.")
    multiply(game.pk, FILMS - 1)
    gist = Gist.objects.values("words", "common", "language", "phrases").get(game=game)
    lacking = Game.objects.exclude(pk__in=Gist.objects.values("game"))
    Gist.objects.bulk_create([Gist(game=each, **gist) for each in lacking], batch_size=100)
    # The oldest film alone has these three common words in this order.
    rare_order = next(_orders_it_lacks(game, WORDS[:12]))
    send(game, 1, f"/story\n{rare_order}.")
    everywhere = " ".join(game.posts.get(number=140).text.split()[:6])
    words = Vocabulary.objects.get(game=game).story.split()
    client = Client(SERVER_NAME="localhost")
    client.get("/stories/")
    searches = {
        "no film has the word": ("zeppelin", 0),
        "every film has it at once": (WORDS[0], 12),
        "every film has it in its last post": ("xylophone", 12),
        "eight words, no post has all": (" ".join(words[:: -len(words) // 8]), 12),
        "three common words, and one that no film has": (" ".join([*words[:3], "zeppelin"]), 0),
        "three common words, in order in one film": (rare_order, 12),
        "the same in quotation marks": (f'"{rare_order}"', 1),
        "six words, in order in every film": (everywhere, 12),
    }
    for name, (typed, expected) in searches.items():
        seconds = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            page = client.get("/stories/", {"q": typed})
            seconds.append(time.perf_counter() - started)
            assert page.content.count(b'<li class="panel">') == expected
            if rare_order in typed:
                assert f"/stories/{game.slug}/thread/" in page.text.split('<li class="panel">')[1]
        print(f"{name}: {spread(seconds)}")


if __name__ == "__main__":
    with database(sqlite="--sqlite" in sys.argv):
        measure()
