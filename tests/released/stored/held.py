"""A question back, words that were taken back or never sent, edits, and other addresses."""

from tests.cast import PROSE
from tests.released.films import Film
from tests.views.visitor import Visitor, visit

FIRST, SECOND = "Bob bolts the back door.", "Bob bolts the back door, and then the front."
UNDONE = "Zoë lights the last candle."
TYPED = "Ruth is about to say"
WORK, PHONE = "work@example.org", "phone@example.org"


def store(clock):
    film = Film.start(clock, "held").cast().frame()
    film.reply(2, f"/story\n{FIRST}")
    number = film.game.state.posts
    film.reply(2, f"/edit {number}\n{SECOND}")
    film.reply(3, f"/story\n{UNDONE}")
    film.reply(3, "/undo")
    film.reply(2, "/avoid spiders")
    film.reply(1, "/ooc From my desk", From=WORK)
    film.reply(1, "Yes that was me")
    browser = visit(film, 1)
    browser.open().post(f"{browser.home}move/", option="story", text=PROSE)
    film.now(1, "/challenge 2\nWho gets the keys?")
    browser.open().post(f"{browser.home}autosave/", text=TYPED)
    film.reply(2, "/ooc From my phone", From=PHONE)
    film.reply(3, "I'm with Bob")
    assert film.seat(3).letters.latest("pk").moment["asking"]
    return {"edited": number, "session": browser.client.cookies["sessionid"].value}


def check(clock, kept):
    film = Film.find(clock, "held")
    browser = Visitor(None, film.game.get_absolute_url())
    browser.client.cookies["sessionid"] = kept["session"]
    assert browser.open().typed == TYPED
    edited = browser.open(f"posts/{kept['edited']}/")
    assert FIRST in edited
    assert SECOND in edited
    assert UNDONE in visit(film, 3).open()

    film.reply(3, "ally")
    side = film.state.conflict.choice(3)
    assert (side.stance, side.side) == ("ally", "challenged")
    film.reply(2, "Yes that was me")
    assert film.posts[-1] == (2, "ooc", "From my phone")
    film.reply(1, "/ooc Still at my desk", From=WORK)
    assert film.posts[-1] == (1, "ooc", "Still at my desk")
    assert film.game.subjects.get().text == "spiders"
    film.reply(2, "/unavoid spiders")
    assert not film.game.subjects.exists()
