"""A long public film, played through the engine. Import it once Django is set up."""

import random
from itertools import accumulate

from django.utils.html import linebreaks

from games.actions import lobby, play
from games.door.moment import Moment
from games.models import Event, Game, Post
from tests.table import CAST
from zombiecinema.accounts.models import Player

PLAYERS = 4
SCENES = 10
SYLLABLES = [a + b for a in "bdfghklmnprstvw" for b in ("a", "e", "i", "o", "u", "an", "er")]
WORDS = [
    "".join(random.Random(rank).choices(SYLLABLES, k=1 + (rank > 60) + (rank > 1500)))
    for rank in range(30_000)
]
# Zipf's law, so that a film's vocabulary grows as it would in a real language.
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def prose(chance):
    """Two paragraphs, 80 words in all."""
    one, two = (" ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=40)) for _ in range(2))
    return f"{one}.\n\n“{two}”, *she* said."


def send(game, seat, text):
    game.refresh_from_db()
    message = play.Message(game.seated()[seat - 1], text, Moment.of(game.state, seat))
    with play.taking(message, lambda: True) as outcome:
        assert not outcome.problem, outcome.problem
    game.refresh_from_db()


def long_film(posts):
    """Its last scene is still open."""
    chance, seats = random.Random(posts), range(1, PLAYERS + 1)
    addresses = [f"film{Game.objects.count()}seat{seat}@example.com" for seat in seats]
    game = lobby.create_film(lobby.Plan(f"A film of {posts} posts", addresses))
    Player.objects.filter(email__in=addresses).update(time_zone="Europe/Berlin")
    for seat in seats:
        send(game, seat, f"/character {CAST[seat - 1]}\n{prose(chance)}\n/public yes")
    for scene in range(1, SCENES + 1):
        framer = game.state.active
        send(game, framer, f"/frame Take {scene}\n{prose(chance)}")
        while (left := posts * scene // SCENES - game.state.posts) > 0:
            texts = (f"/story\n{prose(chance)}" for _ in range(min(left, posts // 500 or 1)))
            send(game, seats[game.state.posts // (posts // 500 or 1) % PLAYERS], "\n".join(texts))
        if scene < SCENES:
            send(game, framer, "/close")
    return game


def copied_out(posts):
    """As long as `long_film`'s and quicker to make, for reading only: its posts are copied rows."""
    game = long_film(100)
    model = game.events.filter(post__kind="frame").select_related("post").latest("number")
    chance, rows = random.Random(posts), []
    for number in range(game.state.posts + 1, posts + 1):
        text = prose(chance)
        html = linebreaks(text, autoescape=True)
        post = Post(
            game=game, number=number, seat=model.post.seat, kind="story", text=text, html=html
        )
        game.last_event += 1
        data = model.data | {"post": number, "kind": "story"}
        rows.append(
            Event(
                game=game,
                number=game.last_event,
                kind=model.kind,
                data=data,
                post=post,
                at=model.at,
            )
        )
    Post.objects.bulk_create(row.post for row in rows)
    Event.objects.bulk_create(rows)
    game.save()
    return game
