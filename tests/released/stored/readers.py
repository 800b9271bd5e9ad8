"""Applause, comments, a follower, a digest that has yet to leave, and a secret link."""

from games.actions import comments
from games.models import Comment
from tests.cast import PROSE
from tests.readers.conftest import comment, texts_to
from tests.released.films import Film
from tests.views.visitor import Visitor
from zombiecinema.accounts.models import Player

READER = "reader@example.org"
PRAISE, ANSWER, RUDE = "I held my breath.", "So did we!", "Buy cheap crowbars"


def store(clock):
    film = Film.start(clock, "applauded").cast().frame().publish()
    reader = Visitor(Player.objects.at(READER), film.game.public_path)
    reader.press("Applaud")
    reader.press("Follow this film")
    comment(reader, PRAISE, name="A Reader")
    comments.add(film.pk, film.player(2), "Bob", ANSWER, answers=1)
    comment(reader, RUDE)
    film.reply(1, "/comments remove 3")

    film = Film.start(clock, "shared").cast().frame()
    for seat in (1, 2, 3):
        film.reply(seat, "/share yes")
    return {"link": f"/stories/{film.game.secret_token}/"}


def check(clock, kept):
    film = Film.find(clock, "applauded")
    story = Visitor(None).open(film.game.public_path)
    assert [words in story for words in (PRAISE, ANSWER, RUDE)] == [True, True, False]
    assert Comment.objects.get(game=film.pk, text=ANSWER).answers == 1
    assert film.game.applause.get(stands=True).player.email == READER
    film.wait(0.25)
    assert [PRAISE in text for text in texts_to(film.addresses[0])] == [True]
    for seat in (2, 3, 1):
        film.now(seat, "/done")
    film.now(2, f"/frame The Roof\n{PROSE}")
    assert [PROSE[:40] in text for text in texts_to(READER)] == [True]

    assert PROSE in Visitor(None).open(kept["link"])
    Film.find(clock, "shared").reply(2, "/share no")
    assert Visitor(None).open(kept["link"]).response.status_code == 404
