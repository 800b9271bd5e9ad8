import io
import re
import zipfile

import pytest
from PIL import Image

from games.actions import erasure, final_cut
from games.archive.sample import add_sample
from games.audience.film import Film
from games.audience.litter import litter_in
from games.audience.phones import NO_PHONE, PHONE
from games.door import final_cut as f
from games.door.problem import Problem
from games.models import Cut
from tests.archive.test_public_pages import all_that_is_public
from tests.mails import text_of
from tests.views.visitor import Visitor, visit


def public(table):
    return Visitor(None, table.game.public_path).open()


def test_litter_goes_by_one_tap_each_and_only_the_table_still_sees_it(littered, client):
    table, host = littered.publish(), visit(littered, 1)
    found = {(each.sort, each.quote) for each in litter_in(table.game, Film(table.game))}
    assert {each for each in found if each[0] != "gap"} == {
        ("sign_off", "Cheers, Jens"),
        ("sign_off", "Tom Tel. 0171 2345678"),
        ("sign_off", "Sent from my iPhone"),
        ("sign_off", "Viele Grüße Marie"),
        ("chatter", "Sorry I'm late everyone, work has been crazy this week."),
        ("chatter", "Is it my turn? Sorry guys, I'm not sure how the rules work here."),
    }
    assert "(automatic)" in public(table)
    page, mailed = host.open("cut/"), len(table.mails(2))
    for value in re.findall(r'value="([^"]*)" aria-describedby="litter', page.html):
        host.client.post(f"{host.home}cut/", {"do": value})
    page = host.open("cut/").press("Save the blurb", blurb="Six strangers. One pan.")
    assert "We found no litter." in page
    page.post(f"{host.home}cut/", do="title 7", **{"title-7": "Spoons"})

    litter = ["Jens", "2345678", "iPhone", "Marie", "crazy", "my turn", "dentist", "(automatic)"]
    seen = dict(all_that_is_public(client, table.game))
    assert {(url, word) for url, text in seen.items() for word in litter if word in text} == set()
    for path in ("", "download.epub", "download.html", "download.md"):
        for words in ("Spoons", "Six strangers. One pan.", "Zoë climbs onto the counter"):
            assert words in seen[table.game.public_path + path]
    assert "Last Orders" not in Visitor(None).open("/stories/?q=crazy")
    assert "work has been crazy" in host.open("?post=9")
    assert "crazy" in table.export["posts"][8]["text"]
    assert {"post": 8, "kind": "trim", "by": 1, "words": "Cheers, Jens", "title": ""} in (
        table.export["cuts"]
    )

    table.wait(0.5)
    assert len(table.mails(2)) == mailed
    table.wait(1)
    [letter] = table.mails(2)[mailed:]
    assert text_of(letter).count("Trimmed: “Cheers, Jens”") >= 2
    table.reply(2, "Restore post 8")
    assert public(table).text.count("Cheers, Jens") == 1
    assert "has restored that" in table.reply(1, '/trim 8 "Cheers, Jens"')
    assert "in quotation marks" in table.reply(1, "/trim 9\n\nCheers,\nAnn")
    assert "has restored that" in table.reply(1, "/drop 8")
    assert "one whole post" in table.reply(1, "/drop 9 the blinds")


def test_an_editor_can_only_take_words_away(littered):
    table, zoe = littered, visit(littered, 3)
    assert "Only the host" in table.reply(3, "/drop 12")
    assert zoe.open("cut/12/").response.status_code == 404
    table.reply(1, "/editor Zoë")
    assert "The final cut is yours." in table.read(3)
    assert "Only the host can name" in table.reply(3, "/editor Bob")
    assert '/trim 12 "Sent from my iPhone"' in table.reply(3, "/litter")

    page = zoe.open("cut/12/")
    for typed, word in [
        (page.typed.replace("small", "large"), "large"),
        (page.typed.replace("salesman", "man"), "man"),
        ("his case opens", "opens"),
    ]:
        refused = page.press("Trim", text=typed)
        assert (f"“{word}” is new or has moved" in refused, refused.typed) == (True, typed)
    page.press("Trim", text="The salesman opens his case.\r\nIt is full of very knives.")
    book = visit(table, 2).open("story/").html
    assert "It is full of <em>very</em> knives.</p></div>" in book

    # The author's own edit keeps the trim on its words, and spoils the editor's open form.
    table.reply(
        6, "/edit 12\nAt last he opens it: small knives, small forks.\n\nSent from my iPhone"
    )
    book = visit(table, 2).open("story/")
    assert ("small forks." in book, "iPhone" in book) == (True, False)
    assert "has changed since" in page.press("Trim", text="At last")

    table.reply(6, "/drop 12")
    assert "only they can take it back" in table.reply(3, "/restore 12")
    for intent in (
        f.Drop(999),
        f.TitleScene(8, "x"),
        f.WriteBlurb("x" * 601),
        f.TrimQuoted(8, "?!"),
    ):
        with pytest.raises(Problem):
            final_cut.change(table.seat(1), intent)
    for junk in ("", "drop", "drop x", "trim 8 0 99999", "restore 8 ²", "drop 99999999999"):
        assert zoe.open("cut/").post(f"{zoe.home}cut/", do=junk).response.status_code == 200
    assert not Cut.objects.filter(post__number=8).exists()


def test_the_book_keeps_fates_for_the_end_and_tells_each_conflict(littered, client):
    game = littered.publish().game
    page = public(littered)
    opening, ending = page.text.split("What became of them")
    assert not re.search("dead|escaped", opening.split("The lights go out")[0])
    assert len(re.findall("dead|escaped", ending.split("The paths")[0])) == 6
    stakes = re.findall(r'class="voice"><a[^>]*>(.* against .*): at stake', page.html)
    outcomes = re.findall(r'class="caption">.*(?:prevails|a tie)', page.html)
    assert len(stakes) == len(outcomes) == game.state.rolls
    assert all(anchor in page.by_id for anchor in re.findall('href="#(.*?)"', page.html))
    assert "/edit/" not in page.html
    assert "Night manager" in visit(littered, 1).open(f"{game.public_path}").text
    preview = visit(littered, 2).open(game.public_path).html
    link = re.findall(r'href="([^"]*/edit/[^"]*)"', preview)[1]
    saved = visit(littered, 2).open(link).post(link, text="Bob sighs.")
    assert (saved.response.request["PATH_INFO"], "Bob sighs." in saved) == (game.public_path, True)

    markdown = client.get(f"{game.public_path}download.md").text
    assert "counts down.  \n3\\. The bolt.  \n2\\. The chain." in markdown
    assert "\n#### Day Two\n" in markdown

    sizes = {"poster.jpg": (900, 1350), "poster-wide.jpg": (1200, 630)}
    for name, size in sizes.items():
        picture = client.get(game.public_path + name)
        assert Image.open(io.BytesIO(picture.content)).size == size
    again = client.get(game.public_path + name, headers={"If-None-Match": picture["ETag"]})
    assert again.status_code == 304
    book = zipfile.ZipFile(io.BytesIO(client.get(f"{game.public_path}download.epub").content))
    assert book.read("book/cover.jpg") == client.get(f"{game.public_path}poster.jpg").content
    littered.reply(4, "/public no")
    assert client.get(f"{game.public_path}poster.jpg").status_code == 404


def test_a_former_player_sees_their_words_first_and_can_drop_them(scene):
    scene.reply(3, "/story\nZoë hides in the freezer.")
    scene.now(3, "/story\nZoë eats the peas.")
    assert "after the credits" in scene.now(1, "/drop 5")
    scene.now(3, "/quit yes")
    scene.now(1, "/public yes"), scene.now(2, "/public yes")
    asked = scene.read(3)
    assert asked.index("Zoë hides in the freezer.") < asked.index("Do you agree?")
    assert "lights go out" not in asked
    assert "Post 5 is dropped" in scene.reply(3, "/drop 5")
    assert "counts the spoons" in scene.reply(3, "/edit 3\nShe counts the spoons.")
    url = re.search(r"/films/left/\d+/posts/", asked)[0]
    page = visit(scene, 3).open(url)
    assert "Dropped from the story." in page
    assert "Only the host" not in page.post(url.replace("posts", "cut"), do="drop 6")
    page.post(url.replace("posts", "cut"), do="drop 4")
    page.press("Yes, anyone may read it")
    story = public(scene)
    assert ["lights go out" in story, "freezer" in story, "peas" in story] == [True, False, False]


def test_a_film_can_be_public_without_the_posts_of_a_player_who_is_gone(scene, client):
    scene.reply(3, "/story\nZoë hides in the freezer.")
    scene.now(1, "/public yes")
    erasure.delete_account(scene.player(3))
    assert not scene.game.public
    scene.now(2, "/public yes")
    seen = dict(all_that_is_public(client, scene.game))
    assert [url for url, text in seen.items() if "freezer" in text] == []
    assert "Last Orders" not in Visitor(None).open("/stories/?q=freezer")
    assert "freezer" in visit(scene, 1).open("story/")


def test_hardly_anything_in_the_sample_is_taken_for_litter(db):
    game = add_sample()
    game.refresh_from_db()
    assert len(litter_in(game, Film(game))) <= 1


@pytest.mark.parametrize(
    ("text", "is_phone"),
    [
        *((text, True) for text in ("+44 20 7946 0000", "(555) 867-5309", "030/1234567")),
        *((text, False) for text in ("12.05.1984", "1914-1918", "10 9 8 7 6 5 4 3", "1.000.000")),
    ],
)
def test_a_phone_number_is_told_from_other_numbers(text, is_phone):
    assert bool(NO_PHONE.fullmatch(PHONE.search(f"It says {text}.")["number"])) != is_phone
