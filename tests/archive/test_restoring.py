"""An author answers the list of cuts in plain words."""

import pytest

from games.door import final_cut as f
from games.door.intents import FinalCut
from games.door.moment import Moment
from games.door.names import Name, Names
from games.language.restoring import about_cuts
from games.models import Cut

NAMES = Names([Name(1, "red", "Bob", "Jens")])
ASK, LEAVE = [f.AskWhichCut()], [f.LeaveCuts()]


def read(text, cut=(8, 17), listed=True):
    found = about_cuts(text, Moment(publishing=True, cuts=listed), set(cut), NAMES, [])
    return [x.post if isinstance(x, f.Restore) else x for x in found if isinstance(x, FinalCut)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("please put my post 17 back", [17]),
        ("No, I want #17 back.", [17]),
        ("Yes fine, but could you restore 8 and 17?", [8, 17]),
        ("Post 8 can stay out but put 17 back", [17]),
        ("I'd like to keep post 17, thanks", [17]),
        ("Put them all back please", [8, 17]),
        ("17", [17]),
        ("posts 8 and 17 please", [8, 17]),
        ("Put 17 back. Then you can publish it.", [17]),
        ("Bitte stell meinen Beitrag 17 wieder her.", [17]),
        ("Nein, ich hätte gern Nr. 8 zurück", [8]),
        ("Beitrag 17 soll drin bleiben", [17]),
        ("Please put my post back", ASK),
        ("Don't put 17 back", ASK),
        ("Don't cut post 17!", ASK),
        ("put post 9 back", ASK),
        ("How do I restore post 17?", ASK),
        ("Keep the cut to 17", ASK),
        ("No", ASK),
        ("No, I don't agree.", ASK),
        ("Nein, bitte nicht", ASK),
        ("Yes", LEAVE),
        ("Ja, gerne", LEAVE),
        ("Please keep it private", []),
        ("Yes, publish it", []),
        ("I am back on Monday, shall we play another?", []),
        ("/restore 17", []),
    ],
)
def test_a_reply_to_the_list_is_about_the_cuts(text, meant):
    assert read(text) == meant


def test_with_one_cut_post_no_number_is_needed():
    assert read("please put it back", cut=[17]) == [17]
    assert read("No, keep it", cut=[17]) == ASK


def test_a_reply_to_another_mail_has_to_name_a_cut_post():
    assert read("please put my post 17 back", listed=False) == [17]
    assert read("and 17 too", listed=False) == ASK
    assert read("Yes", listed=False) == read("put it back", listed=False) == []


@pytest.mark.parametrize("agrees", [None, True])
def test_it_restores_or_asks_which_and_is_no_answer_about_publishing(littered, agrees):
    table = littered.publish() if agrees else littered
    table.reply(1, "/drop 8\n/drop 17")
    table.wait(2)
    listing = table.last(2)
    assert "May anyone read" not in table.read(2)
    assert "The cuts stand." in table.reply(2, "Yes, fine by me")
    asked = table.reply(2, "No! I want my post back.", to=listing)
    assert ("its number: 8 or 17" in asked, "Restore post 17" in asked) == (True, True)
    assert "may anyone read" not in asked.lower()
    assert "The cut to post 8 is taken back." in table.reply(2, "8")
    assert "post 17 is taken back" in table.reply(2, "please put my post 17 back", to=listing)
    assert not Cut.objects.filter(restored=False).exists()
    assert (table.seat(2).agrees, table.seat(2).drafts.count()) == (agrees, 0)

    mailed = len(table.mails(1))
    table.wait(0.5)
    assert len(table.mails(1)) == mailed + 1
    assert "Post 8 is back in the story." in table.read(1)
    assert "Post 17 is back in the story." in table.read(1)


def test_a_former_player_can_ask_in_plain_words_too(scene):
    scene.reply(3, "/story\nZoë hides in the freezer.")
    scene.now(3, "/quit yes")
    scene.play_to_the_credits()
    scene.now(1, "/drop 5")
    scene.wait(2)
    assert "Which post" in scene.reply(3, "No")
    assert "post 5 is taken back" in scene.reply(3, "please put it back")
    assert scene.seat(3).agrees is None


def test_a_yes_to_a_new_blurb_publishes_nothing(littered):
    littered.reply(1, "/blurb\nSix strangers.")
    littered.wait(2)
    littered.reply(2, "Yes, fine by me")
    assert littered.seat(2).agrees is None
    littered.publish().reply(1, "/blurb\nOne pan.")
    littered.wait(2)
    littered.reply(2, "Please keep the film private.")
    assert littered.seat(2).agrees is False


def test_it_all_works_in_german(littered):
    littered.reply(2, "/sprache de")
    littered.reply(1, '/trim 8 "Cheers, Jens"\n/trim 8 "the crate"\n/drop 17')
    littered.wait(2)
    assert "Welchen Beitrag möchtest du zurück?" in littered.reply(2, "Nein!")
    littered.reply(2, "In Beitrag 8 wiederherstellen: the crate")
    littered.reply(2, "Bitte stell meinen Beitrag 17 wieder her.")
    assert list(Cut.objects.order_by("pk").values_list("restored", flat=True)) == [
        False,
        True,
        True,
    ]
    assert littered.seat(2).agrees is None


@pytest.mark.parametrize("news", ["blurb", "restored"])
@pytest.mark.slow
def test_a_bare_no_to_news_of_the_book_leaves_the_film_public(littered, news):
    littered.publish().reply(1, "/public yes as Ada")
    if news == "blurb":
        littered.reply(1, "/editor 2")
        littered.reply(2, "/blurb\nSix strangers.")
    else:
        littered.reply(1, "/drop 8")
        littered.reply(2, "/restore 8")
    littered.wait(2)
    told = littered.last(1)
    assert ("new blurb" if news == "blurb" else "taken back") in littered.read(1)
    for words in ("No", "Nein!", "No, I don't like that.", "Yes"):
        assert "Who may read the film is unchanged" in littered.reply(1, words, to=told)
        assert littered.posts[-1] == (1, "ooc", words)
    assert (littered.game.public, littered.seat(1).credit) == (True, "Ada")
    littered.reply(1, "No. Keep it private.", to=told)
    assert not littered.game.public
