"""A report, a hidden post, a blocked player and a deleted account."""

from io import StringIO

from django.core.management import call_command

from games.actions.erasure import delete_account
from tests.moderation.conftest import Moderator
from tests.released.films import Film
from tests.table import sweep
from zombiecinema.accounts.models import Player

ADDRESS = "moderator@example.org"
HIDDEN, REPORT = "Bob says something unforgivable.", "This goes too far."
LAST_WORDS = "Émile walks out into the rain."


def moderator():
    return Moderator(Player.objects.get(email=ADDRESS), "/admin/")


def store(clock):
    film = Film.start(clock, "moderated", 5).cast().frame()
    film.reply(5, f"/story\n{LAST_WORDS}")
    film.reply(2, f"/story\n{HIDDEN}")
    post = film.game.posts.get(text=HIDDEN)
    film.reply(1, f"/report {post.number}\n{REPORT}")
    call_command("moderator", ADDRESS, stdout=StringIO())
    moderator().do("posts", "hide", post)
    moderator().do("players", "block", film.player(4))
    delete_account(film.player(5))
    sweep()
    return {"hidden": post.number}


def check(clock, kept):
    film = Film.find(clock, "moderated")
    assert REPORT in moderator().open("reports/")
    assert (LAST_WORDS in str(film.export), HIDDEN in str(film.export)) == (True, False)
    moderator().do("posts", "restore", film.game.posts.get(number=kept["hidden"]))
    assert HIDDEN in str(film.export)
    assert film.seat(4).has_left
    moderator().do("players", "unblock", film.player(4))
    assert not film.seat(4).has_left
