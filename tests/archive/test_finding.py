"""A remembered phrase leads to its post, and the shelf can be narrowed."""

import re
from collections import defaultdict

import pytest

from games.archive.sample import add_sample
from games.archive.search import Search
from games.audience import searchable
from games.language import phrase_filter
from games.language.keywords import keywords
from games.models import Game, Gist
from tests.table import PROSE
from tests.views.visitor import Visitor, visit

GERMAN = "Die Tür ist zu, und sie wird nicht mehr aufgehen. Er wartet mit der Axt auf dem Dach."


def titles(**query):
    return re.findall(r"<h2><a [^>]*>([^<]+)", Visitor(None).client.get("/stories/", query).text)


def posts(words, client=None, path="/stories/", **query):
    """The posts that a search's links lead to, in order."""
    page = (client or Visitor(None).client).get(path, {"q": words, **query}).text
    return [int(number) for number in dict.fromkeys(re.findall(r'#post-(\d+)"', page))]


def test_every_phrase_that_the_sample_has_once_leads_to_its_post(db):
    game = add_sample()
    assert posts("the log of the Guillemot")[0] == 45
    places = defaultdict(set)
    for number, _kind, text in searchable.posts_of(game, public=True):
        words = keywords(text)
        for phrase in zip(words, words[1:], words[2:], strict=False):
            places[phrase].add(number)
    once = [(phrase, *numbers) for phrase, numbers in places.items() if len(numbers) == 1]
    bits = bytes(game.gist.phrases)
    for phrase, _number in once:
        (probe,) = phrase_filter.probes(phrase)
        assert probe.is_in(bits[probe.offset : probe.offset + phrase_filter.BLOCK])
    tried = once[:: len(once) // 60]
    assert [(phrase, Search(" ".join(phrase), True).hit(game).post) for phrase, _ in tried] == tried
    assert titles(language="en", state="finished") == [game.title]


@pytest.fixture
def told(scene):
    scene.publish()
    scene.now(2, "/story\nA red van stands by the door of the barn.")
    scene.now(3, "/story\nThe barn has a red door, and blue shoes.")
    scene.now(1, f"/story\n{GERMAN} Gruesse aus Koeln.")
    scene.now(2, "/story\nIt is her turn to paint the red doorstep.")
    return scene


def test_words_in_order_come_first_and_quotes_are_kept(told):
    assert posts("red door") == [6, 8, 5]
    assert posts("door of the barn")[0] == 5
    for quoted in ('"red door"', "„Red Door“", "“red, door”", "»red door«", "'red door'"):
        assert posts(quoted) == [6], quoted
    assert posts('"door red"') == posts('"red doo"') == posts('"red door" tank') == []
    assert posts('"red door') == posts("red door")
    assert posts('van "red door"') == posts('"red door" "blue shoes"') == [6]
    assert posts('"red door"', visit(told, 1).client, "/films/search/") == [6]
    assert posts('""') == posts('"' * 300) == []


def test_umlauts_are_found_however_they_are_spelled(told):
    for words in ("Tuer", "TÜR", "Tu\u0308r", '"die Tuer ist"', "Grüße", "köln", "aus Köl"):
        assert posts(words) == [7], words
    assert posts("Tur") == [7, 8]
    assert posts("blue shoes") == [6]
    # Or a shelf of films with "turn" would fill the page with nothing.
    told.now(2, "/story\nA burning fuse.")
    for words in ("buer", "Bür"):
        assert list(Search(words, public=True).among(Game.objects.all())) == []


def test_a_film_shows_its_best_hits_and_leads_to_the_rest(told):
    page = Visitor(None).open("/stories/?q=the")
    assert (len(posts("the")), "All 7 posts" in page) == (3, True)
    assert len(posts("the", film=told.game.slug)) == 7


def test_a_scenes_title_is_found_also_after_an_edit(told):
    visit(told, 1).open("posts/4/edit/").press("Save", title="Midnight Snack")
    assert posts('"midnight snack"') == [4]


def test_the_film_with_the_phrase_comes_before_newer_ones_with_its_words(told, invite, clock):
    clock.shift(60)
    newer = invite(title="Red Barn Door").cast().publish()
    newer.reply(1, "/frame\nThe door is red, and of no use to the barn.")
    assert titles(q="door of the barn") == ["Last Orders", "Red Barn Door"]
    assert titles(q="barn") == ["Red Barn Door", "Last Orders"]
    assert titles(q='"door of the barn"') == ["Last Orders"]
    # A filter that claims every phrase costs time, but no wrong order.
    Gist.objects.update(phrases=b"\xff" * len(phrase_filter.empty()))
    assert titles(q="door of the barn") == ["Last Orders", "Red Barn Door"]
    assert titles(q='"door of the barn"') == ["Last Orders"]


def test_the_shelf_is_narrowed_by_language_length_state_and_notes(scene, invite, clock):
    scene.publish()
    clock.shift(60)
    german = invite(title="Dach").cast().publish()
    for _ in range(2):
        german.now(1, f"{'/story' if german.state.scene else '/frame'}\n{GERMAN * 150}")
    Game.objects.filter(pk=scene.pk).update(finished_at=scene.game.created_at)
    Game.objects.filter(pk=german.pk).update(content_notes=["gore", "language"])
    both, (dach, last) = ["Dach", "Last Orders"], (["Dach"], ["Last Orders"])
    for query, expected in [
        ({"language": "", "length": "", "state": ""}, both),
        ({"language": "de"}, dach),
        ({"language": "en"}, last),
        ({"language": "other"}, []),
        ({"length": "short"}, last),
        ({"length": "medium"}, dach),
        ({"length": "long"}, []),
        ({"state": "running"}, dach),
        ({"state": "finished"}, last),
        ({"without": ["drugs", "gore"]}, last),
        ({"without": ["drugs"]}, both),
        ({"without": ["gore", "\0"], "length": "epic"}, last),
        ({"q": "diner", "language": "de"}, dach),
        ({"q": PROSE[:30], "state": "running"}, []),
    ]:
        assert titles(**query) == expected, query
    assert "Deutsch, Without: Drugs" in Visitor(None).open("/stories/?language=de&without=drugs")
    german.now(2, "/public no")
    assert list(Gist.objects.values_list("game", flat=True)) == [scene.pk]
