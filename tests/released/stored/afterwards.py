"""A finished film's final cut, and its sequel with a survivor to bring back."""

from tests.cast import CAST
from tests.released.films import Film
from tests.sequels.conftest import play_out, sequel_of
from tests.views.visitor import visit

CHATTER = "Sorry all, the dentist kept me."
KEPT, TRIMMED = "Bob bolts the back door.", "Cheers from Robert"
RESTORED = "Zoë counts the candles twice."
TITLE, BLURB = "Closing Time", "Three regulars and one set of keys."


def store(clock):
    film = Film.start(clock, "cut").cast().frame()
    framing = film.state.posts
    for seat, text in ((2, CHATTER), (2, f"{KEPT} {TRIMMED}"), (3, RESTORED)):
        film.now(seat, f"/story\n{text}")
    for seat in (2, 3, 1):
        film.now(seat, "/done")
    play_out(film, hero=1)
    film.reply(1, "/editor Zoë")
    film.reply(1, f'/drop {framing + 1}\n/trim {framing + 2} "{TRIMMED}"\n/drop {framing + 3}')
    film.reply(1, f"/retitle {framing} {TITLE}\n/blurb {BLURB}")
    film.reply(3, f"/restore {framing + 3}")
    film.reply(3, "/sequel")
    return {"trimmed": framing + 2}


def check(clock, kept):
    film = Film.find(clock, "cut")
    story = visit(film, 1).open("story/")
    assert [words for words in (KEPT, RESTORED, TITLE, BLURB) if words not in story] == []
    assert [words for words in (CHATTER, TRIMMED) if words in story] == []
    assert film.seat(3).is_editor
    film.wait(1)
    assert TRIMMED in film.read(2)
    film.reply(2, f"/restore {kept['trimmed']}")
    assert TRIMMED in visit(film, 1).open("story/")

    sequel = sequel_of(film)
    sequel.reply(1, "/survivor")
    assert sequel.seat(1).character == CAST[0]
