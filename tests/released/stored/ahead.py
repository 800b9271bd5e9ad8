"""Moves given ahead, standing orders, and talk that waits with a sealed side."""

from tests.cast import PROSE
from tests.released.films import Film

SCENE = "Dawn on the roof. The ladder is gone, and something climbs the drainpipe."
WIN = "Ruth wrenches the keys from his hand and backs toward the van."
TALK = "She deserves those keys, don't you all think?"


def store(clock):
    film = Film.start(clock, "written").cast().frame().load_dice(6, 1, 1).challenge()
    film.reply(1, f"/ifwin\n{WIN}")
    film.reply(2, f"/next The Roof\n{SCENE}")
    film.reply(2, f"/ifwin\n{PROSE}")
    film.reply(3, f"I support Ruth. {TALK}")
    assert [code for code, _text in film.held(3)] == ["sealed"]

    film = Film.start(clock, "answered", 4).cast()
    film.reply(2, f"/next\n{SCENE}")
    film.reply(3, f"/next\n{SCENE}")
    film.reply(1, "/pass")
    film.reply(3, "/next clear")
    film.reply(2, "/ahead accept")
    film.reply(3, "/ahead support Ruth")
    film.reply(4, "/order pass")
    film.load_dice(6, 1, 1, 1)


def check(clock, kept):
    film = Film.find(clock, "written")
    assert not [words for words in (SCENE, WIN, TALK) if words in str(film.export)]
    film.reply(2, "/accept")
    assert film.posts[-2:] == [(1, "narration", WIN), (2, "frame", SCENE)]
    assert film.game.posts.latest("number").title == "The Roof"
    assert TALK in str(film.posts)
    assert film.held(2) == [("unused", PROSE)]

    film = Film.find(clock, "answered")
    film.challenge()
    assert film.waits == {(1, "narrate")}
    assert len(film.export["rolls"][0]["dice"]) == 3
