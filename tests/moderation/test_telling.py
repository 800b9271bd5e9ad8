"""Authors hear of what a moderator does to their words."""

from tests.mails import text_of
from tests.table import ADDRESSES, PROSE
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def notes():
    rows = OutgoingMail.objects.filter(letter=None).order_by("pk")
    return [(row.to, row.subject) for row in rows]


def test_an_author_hears_that_their_post_is_hidden_and_back(scene, moderator):
    post = scene.game.posts.get(number=4)
    moderator.do("posts", "hide", post)
    mail = OutgoingMail.objects.get(letter=None).message()
    assert (PROSE[:20] in text_of(mail), "/unsubscribe/" in mail["List-Unsubscribe"]) == (
        False,
        True,
    )
    moderator.do("posts", "restore", post)
    assert notes() == [
        (ADDRESSES[0], "[Last Orders] A moderator has hidden your post 4"),
        (ADDRESSES[0], "[Last Orders] Your post 4 is back"),
    ]


def test_the_table_hears_that_its_film_is_barred_unless_mail_is_refused(public, moderator):
    Player.objects.filter(email=ADDRESSES[1]).update(mail="off")
    moderator.do("films", "bar", public.game)
    subject = "[Last Orders] A moderator has taken this film off the public shelf."
    assert notes() == [(ADDRESSES[0], subject), (ADDRESSES[2], subject)]
