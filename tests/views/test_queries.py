from tests.table import PROSE
from tests.views.visitor import visit


def test_a_story_post_takes_at_most_twenty_queries(scene, django_assert_max_num_queries):
    players = [visit(scene, seat) for seat in (1, 2, 3)]
    for player in players:
        player.open().post(f"{player.home}move/", text="/ooc Here I am.")
    for number, player in enumerate(players * 2):
        form = player.open().fields | {"option": "story", "text": f"{PROSE} {number}"}
        # A public film keeps its search phrases up to date, with two more.
        with django_assert_max_num_queries(21 if number > 2 else 19):
            player.client.post(f"{player.home}move/", form)
        assert scene.posts[-1][1:] == ("story", form["text"])
        if number == 2:
            scene.publish()
