"""A lobby that its host has rearranged, with a proposal to answer; and a film called off."""

from urllib.parse import urlsplit

from tests.released.films import Film
from tests.tables.strangers import Person

PROPOSAL = "A lighthouse in winter."


def store(clock):
    film = Film.start(clock, "hosted", 4, open_seats=1).cast(1, 2)
    film.reply(1, "/setting A motel by the motorway.\n/opening The lights go out.")
    film.reply(1, "/starter 2\n/pace 2d\n/remove 4")
    film.reply(1, "/host 2")
    film.reply(1, f"/setting {PROPOSAL}")

    Film.start(clock, "cancelled").cast(1).reply(1, "/cancel yes")
    return {"join": urlsplit(film.game.join_url).path}


def check(clock, kept):
    film = Film.find(clock, "hosted")
    film.reply(2, "/adopt")
    assert film.game.setting == PROPOSAL
    newcomer = Person.called("Noor")
    newcomer.open(kept["join"]).post(kept["join"])
    assert newcomer.sits_in(film)
    assert Film.find(clock, "cancelled").export["status"] == "cancelled"
