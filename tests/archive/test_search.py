import re

import pytest

from tests.views.visitor import Visitor, visit


def found(visitor, path, words):
    html = visitor.client.get(path, {"q": words}).content.decode()
    return re.findall(r"<h2><a [^>]*>([^<]+)", html), re.findall("<mark>(.*?)</mark>", html)


def publicly(words):
    return found(Visitor(None), "/stories/", words)


def privately(table, words, seat=1):
    return found(visit(table, seat), "/films/search/", words)


@pytest.fixture
def told(scene):
    scene.reply(2, "The *Straßenbahn* stops at the café <b>. 有僵尸来了\n\n((my dentist rang))")
    return scene


@pytest.mark.parametrize(
    ("words", "marked"),
    [
        ("CAFE", ["café"]),
        ("strassenb", ["Straßenbahn"]),
        ('"stops" café!', ["stops", "café"]),
        ("僵尸", ["僵尸"]),
        ("zoe", ["Zoë"]),
        ("orders", []),
        ("orders cafe", ["café"]),
        ("STRASSENBAHN stops", ["Straßenbahn", "stops"]),
    ],
)
def test_a_film_is_found_by_any_of_its_words_however_they_are_typed(told, words, marked):
    assert publicly(words) == ([], [])
    assert privately(told, words) == (["Last Orders"], marked)
    told.publish()
    assert publicly(words) == (["Last Orders"], marked)


@pytest.mark.parametrize("words", ["cafe tank", "afe", "ca", "em", "%", "_", "\0x", "' OR 1=1 --"])
def test_nothing_else_finds_it(told, words):
    told.publish()
    assert publicly(words) == ([], [])


def test_a_film_with_the_words_in_its_title_comes_first(invite, clock):
    for title in ("The Diner", "Later"):
        clock.shift(60)
        invite(title=title).cast().publish()
    assert publicly("diner")[0] == ["The Diner", "Later"]


def test_table_talk_is_found_by_the_table_alone(told):
    told.publish()
    assert privately(told, "dentist") == (["Last Orders"], ["dentist"])
    assert publicly("dentist") == ([], [])
    told.now(2, "/ooc 5")
    assert privately(told, "cafe")[0] == ["Last Orders"]
    assert publicly("cafe") == ([], [])


def test_search_follows_edits_and_xcards(told):
    told.publish()
    visit(told, 2).open("posts/5/edit/").press("Save", text="The tram stops.")
    assert (publicly("cafe")[0], publicly("tram")[0]) == ([], ["Last Orders"])
    told.now(3, "/xcard 5")
    assert publicly("tram") == privately(told, "tram") == ([], [])


def test_an_address_in_a_post_is_not_found_publicly(scene):
    scene.reply(2, "I run.\n\nrobert@example.org")
    scene.publish()
    assert publicly("robert") == ([], [])


def test_a_private_film_is_found_by_nobody_who_has_left_it_or_plays_another(invite):
    table = invite(4).cast().frame()
    table.reply(4, "/quit yes")
    assert privately(table, "diner", seat=4) == ([], [])
    other = invite(title="Elsewhere", addresses=["a@example.com", "b@example.com", "c@example.com"])
    stranger = Visitor(other.game.seated()[0].player)
    assert found(stranger, "/films/search/", "diner") == ([], [])


def test_an_excerpt_is_text_and_leads_to_its_post(told):
    told.publish()
    page = Visitor(None).open("/stories/?q=cafe")
    assert "<mark>café</mark> &lt;b&gt;." in page.html
    assert f'{told.game.public_path}thread/?post=5#post-5"' in page.html
