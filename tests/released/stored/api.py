"""Tokens, and what a program keeps: a moment, a cursor and an Idempotency-Key."""

from django.test import Client

from tests.api.program import Program, program
from tests.released.films import Film

FIRST, SECOND = "Bob bolts the back door.", "Bob puts out the lamp."


def with_token(token, slug):
    found = Program(slug=slug)
    found.client = Client(headers={"Authorization": f"Bearer {token}"})
    return found


def store(clock):
    film = Film.start(clock, "programmed").cast().frame()
    bot = program(film, 2)
    moment = bot.film["moment"]
    return {
        "token": bot.token,
        "read_only": program(film, 2, read_only=True).token,
        "moment": moment,
        "answer": bot.move("story", FIRST, key="frozen", moment=moment),
        "cursor": bot.read("/events")["cursor"],
    }


def check(clock, kept):
    film = Film.find(clock, "programmed")
    bot, onlooker = (with_token(kept[name], film.game.slug) for name in ("token", "read_only"))
    assert bot.move("story", FIRST, key="frozen", moment=kept["moment"]) == kept["answer"]
    bot.move("story", SECOND, moment=kept["moment"])
    assert onlooker.send("story", SECOND).status_code == 403
    assert film.posts[1:] == [(2, "story", FIRST), (2, "story", SECOND)]
    news = str(onlooker.read("/events", after=kept["cursor"]))
    assert (FIRST in news, SECOND in news) == (False, True)
