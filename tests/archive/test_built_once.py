"""The recap and the follow button read a film's whole story once for each version of it."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player


def stories_built(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    whole = ('FROM "games_event"', '"games_event"."number" <=', 'JOIN "games_post"')
    bounded = '"games_event"."number" >'
    return sum(all(s in q["sql"] for s in whole) and bounded not in q["sql"] for q in queries)


def test_the_recap_is_built_once_for_mail_and_page(scene):
    assert stories_built(lambda: scene.reply(2, "/recap")) == 1
    assert stories_built(lambda: scene.reply(3, "/recap")) == 0
    assert "The lights go out" in scene.read(3)
    assert stories_built(lambda: visit(scene, 1).open("recap/")) == 0


def test_a_kept_recap_follows_edits_x_cards_names_and_language(scene):
    scene.reply(2, "/recap")
    scene.reply(1, "/edit 4\nThe fryer catches fire.")
    assert "The fryer catches fire." in visit(scene, 2).open("recap/")
    Player.objects.filter(pk=scene.player(1).pk).update(name="Ada")
    assert "played by Ada" in scene.reply(2, "/recap")
    assert "gespielt von Ada" in scene.reply(3, "/sprache de\n/recap")
    scene.reply(3, "/xcard 4")
    assert "fryer" not in scene.reply(2, "/recap")


def test_followers_share_one_look_at_the_story(scene):
    path = scene.publish().game.public_path
    readers = [Visitor(Player.objects.create(email=f"{name}@example.org")) for name in "ab"]
    counts = [
        stories_built(lambda reader=reader: reader.client.post(f"{path}react/", {"do": "follow"}))
        for reader in readers
    ]
    assert (counts, scene.game.followings.count()) == ([1, 0], 2)
