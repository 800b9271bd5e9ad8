"""The blurb, the fields of the final cut's page, and names in our sentences."""

import re
from html import unescape

import pytest

from games.archive.story import story_of
from games.audience import blurb
from games.door.names import Name, Names
from games.models import Seat
from tests.archive.test_public_pages import all_that_is_public
from tests.views.visitor import Visitor, visit


@pytest.mark.parametrize("contact", ["0171 2345678", "ann@example.org"])
def test_a_blurb_or_title_takes_no_phone_number_or_address(littered, contact):
    page = visit(littered, 1).open("cut/").press("Save the blurb", blurb=f"Ask {contact} today")
    assert f"“{contact}” looks like" in page
    assert (page.fields["blurb"], littered.game.blurb) == ([f"Ask {contact} today"], "")
    assert f"“{contact}” looks like" in littered.reply(1, f"/retitle 7 Ask {contact}")


def test_a_blurb_has_its_emphasis_everywhere(littered, client):
    game = littered.publish().game
    littered.reply(1, "/blurb\nThere is *no* way out.")
    seen = dict(all_that_is_public(client, game))
    assert [url for url, text in seen.items() if "*no*" in text] == [
        f"{game.public_path}download.md"
    ]
    for path in (game.public_path, "/stories/"):
        assert "There is <em>no</em> way out." in Visitor(None).open(path).html
    assert 'content="There is no way out."' in Visitor(None).open(game.public_path).html
    assert blurb.html_of("F**k <b> **it**, f**k") == "F**k &lt;b&gt; <strong>it</strong>, f**k"


def test_the_table_hears_of_a_new_blurb_once(littered):
    mailed = [len(littered.mails(seat)) for seat in (1, 2)]
    for words in ("Six strangers.", "Six strangers. One pan."):
        visit(littered, 1).open("cut/").press("Save the blurb", blurb=words)
    littered.wait(2)
    visit(littered, 1).open("cut/").press("Save the blurb")
    littered.wait(2)
    assert [len(littered.mails(seat)) for seat in (1, 2)] == [mailed[0], mailed[1] + 1]
    assert "The book has a new blurb." in littered.read(2)
    assert "Six strangers. One pan." in littered.read(2)


def test_no_button_discards_what_is_typed_in_other_fields(littered):
    typed = {"blurb": "One pan.", "title-15": "Rain", "editor": "3"}
    page = visit(littered, 1).open("cut/").press("Save the title", **typed, **{"title-7": "Spoons"})
    page = page.press("Drop").press("Trim")
    page = page.press("Trim…").press("Trim")
    assert {name: page.fields[name][0] for name in typed} == typed
    assert (page.text.count("Not saved yet."), littered.game.blurb) == (3, "")
    # As Enter does in a title.
    page = page.press("").press("Save the blurb")
    assert (page.text.count("Not saved yet."), littered.game.blurb) == (1, "One pan.")
    assert [each.title for each in story_of(littered.game).chapters[:2]] == ["Spoons", "Rain"]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Sir Reginald Fortescue", "Sir Reginald"),
        ("Frau Doktor Lena Marx", "Frau Doktor Lena"),
        ("Ruth Okafor", "Ruth"),
        ("Major", "Major"),
    ],
)
def test_a_title_alone_is_no_short_name(name, short):
    names = Names([Name(1, "red", name, ""), Name(2, "blue", "Bob", "")])
    assert (names.handle(1), names.find(short)[0]) == (short, 1)


def test_a_name_that_ends_in_a_full_stop_gets_no_second_one(littered, client):
    for seat in littered.game.seats.all():
        Seat.objects.filter(pk=seat.pk).update(character=f"{seat.character} W.")
    texts = [littered.publish().reply(1, "/public yes as Ann W.")]
    assert "names you as Ann W." in texts[0]
    texts += [text for _url, text in all_that_is_public(client, littered.game)]
    assert [found for text in texts for found in re.findall(r".{30}W\.\.", unescape(text))] == []
