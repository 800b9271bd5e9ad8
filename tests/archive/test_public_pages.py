import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from django.core.management import call_command

from games.archive.sample import add_sample
from games.archive.shelf import NO_FILTERS
from games.models import Game
from games.views.urls import one_story
from tests.table import PROSE
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

ATOM = {"": "http://www.w3.org/2005/Atom"}


def all_that_is_public(client, game):
    forms = ("react", "new_comment", "edit_comment", "remove_comment")
    routes = [str(each.pattern) for each in one_story if each.name not in forms] + ["report/"]
    paths = {re.sub("<.*>", name, route) for route in routes for name in ("epub", "html", "md")}
    shelf = ["/", "/stories/", "/stories/feed.atom", "/stories/?q=diner"]
    for url in [*(game.public_path + path for path in paths), *shelf]:
        response = client.get(url)
        assert response.status_code == 200, url
        if url.endswith("epub"):
            book = zipfile.ZipFile(io.BytesIO(response.content))
            yield (
                url,
                "".join(book.read(name).decode() for name in book.namelist() if "jpg" not in name),
            )
        elif not url.endswith("jpg"):
            yield url, response.content.decode()


def test_the_public_never_sees_talk_names_addresses_absences_or_what_was_taken_out(invite, client):
    table = invite(
        title="Last Orders, by host@example.org", setting="A diner; ask host@example.org"
    )
    table.reply(1, "/name Ann Private\n/avoid\nspiders")
    table.cast().frame()
    addressed = "I run. [Write](mailto:bob@example.org)\n\nbob.x@example.org"
    table.reply(2, f"/story\n{addressed}\n\n((my dentist))")
    table.reply(3, "A tank rolls in.")
    table.now(1, "/veto 7 4")
    table.now(3, "/story\nA gory detail.")
    table.now(1, "/xcard 8")
    table.now(3, "/rewrite 8\nA milder detail.")
    # This leaves Ruth's seat with no character's name.
    table.now(2, "/xcard 1")
    table.now(3, "/away")
    table.publish()
    secrets = ["Private", "example.org", "example.com", "player1", "dentist", "tank", "gory"]
    secrets += ["spiders", "is away", "vetoes", "Okafor", table.game.seed, table.game.join_token]
    secrets += ["hostexample"]  # as a slug would spell the address
    seen = dict(all_that_is_public(client, table.game))
    assert {(url, s) for url, text in seen.items() for s in secrets if s in text} == set()
    for path in ("", "thread/", "download.epub", "download.html", "download.md", "feed.atom"):
        assert "A milder detail." in seen[table.game.public_path + path]
    assert client.get(f"{table.game.public_path}download.json").status_code == 404


def test_a_public_film_gives_strangers_no_way_into_the_table(scene):
    stranger = Visitor(Player.objects.at("stranger@example.com"), scene.publish().game.url)
    for path in ("", "story/", "public/", "dice/", "download.json", "posts/4/"):
        assert stranger.client.get(stranger.home + path).status_code == 404


def test_the_public_story_follows_edits_and_xcards_at_once(scene):
    anyone = Visitor(None, scene.publish().game.public_path)
    assert PROSE in anyone.open()
    visit(scene, 1).open("posts/4/edit/").press("Save", text="The neon sign hums.")
    assert "The neon sign hums." in anyone.open()
    scene.now(2, "/xcard 4")
    assert "neon" not in anyone.open()
    assert "no-cache" in anyone.open().response["Cache-Control"]


def test_a_link_to_a_story_has_a_preview(invite, client):
    table = invite(title='"Last" <Orders>', setting="A diner.").cast().publish()
    page = client.get(table.game.public_path).content.decode()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "&quot;Last&quot; &lt;Orders&gt;"
    assert (tags["description"], tags["url"]) == ("A diner.", table.game.public_url)
    assert client.get(tags["image"])["Content-Type"] == "image/jpeg"


def test_the_feeds_list_public_films_and_their_chapters(invite, client):
    invite(title="Unseen").cast()
    table = invite(title="A & <B>\ufffe", setting="Bell\x07").cast().frame(extra="\x0b").publish()

    def entries(url):
        feed = ElementTree.fromstring(client.get(url).content)
        found = feed.findall("entry", ATOM)
        return [(e.find("title", ATOM).text, e.find("link", ATOM).get("href")) for e in found]

    assert entries("/stories/feed.atom") == [("A & <B>", table.game.public_url)]
    [(heading, link)] = entries(f"{table.game.public_path}feed.atom")
    assert heading == "Scene 1: The Diner"
    assert link.partition("#")[2] in Visitor(None).open(table.game.public_path).by_id


def test_the_shelf_pages_with_the_latest_first(invite, clock, monkeypatch):
    monkeypatch.setattr("games.archive.shelf.public_shelf.__defaults__", (1, "", 2, NO_FILTERS))
    for title in ("First", "Second", "Third"):
        clock.shift(60)
        invite(title=title).cast().publish()

    def titles(query):
        return re.findall(r"<h2><a [^>]*>(\w+)", Visitor(None).open(f"/stories/?{query}").html)

    assert titles("") == titles("page=x") == ["Third", "Second"]
    assert titles("page=2") == titles("q=diner&page=2") == ["First"]
    assert titles("page=99") == []
    assert 'href="?q=diner&amp;page=2"' in Visitor(None).open("/stories/?q=diner").html


@pytest.fixture
def sample(db):
    return add_sample()


def test_demo_adds_one_finished_public_sample_and_mails_nobody(sample, capsys):
    call_command("demo")
    assert capsys.readouterr().out.splitlines()[-1] == Game.objects.get().slug
    assert (sample.status, sample.public, sample.state.gaps) == ("finished", True, ())
    assert not OutgoingMail.objects.exists()
    for path in ("", "thread/"):
        assert "A sample: this film was scripted" in Visitor(None, sample.public_path).open(path)
    assert "Sample The Last Ferry from Skarra" in Visitor(None).open("/")


def test_the_chart_follows_every_pawn_and_links_each_point_to_its_scene(sample):
    page = Visitor(None, sample.public_path).open()
    rows = re.findall(r'<a href="#([\w-]+)">\s*<title>(.*?)</title>(.*?)</a>', page.html, re.S)
    assert all(anchor in page.by_id for anchor, _, _ in rows)
    assert [points.count("<g ") for _, _, points in rows] == [3, 3, 3, 3, 3, 3, 3, 1]
    spaces = ["".join(re.findall(r"on (\d)", words)) for _, words, _ in rows]
    assert spaces == ["3330", "4230", "4320", "4321", "3431", "4341", "32", "2"]
    assert rows[6][1].startswith("Scene 6: Crew. Morag Bain dies. Ellis Renwick is on 3. Nessa")


def test_the_dice_page_checks_every_roll_and_its_recipe_works(sample, capsys):
    anyone = Visitor(None, sample.public_path)
    page = anyone.open("dice/")
    assert "All 15 dice follow from the seed." in page
    exec(re.search("<pre><code>(.*)</code>", page.html, re.S)[1].replace("&lt;", "<"), {})
    first = re.search(r'class="die \w+">(\d)', page.html)[1]
    assert capsys.readouterr().out.split() == [sample.dice.commitment, first]

    roll = sample.events.filter(kind="rolled").first()
    roll.data["dice"][0]["value"] = roll.data["dice"][0]["value"] % 6 + 1
    roll.save()
    assert "1 die does not follow from the seed." in anyone.open("dice/")


def test_the_dice_page_keeps_the_seed_until_the_end(scene):
    page = visit(scene.win(), 2).open("dice/")
    assert "Ruth Okafor prevails over Bob." in page
    assert "can't be checked yet" in page
    assert scene.game.seed not in page.html
