"""What a trim leaves, and what becomes of it through edits and restoring."""

import pytest

from games.actions import editing, final_cut, markup, posts
from games.audience.cuts import Cuts
from games.audience.cutting import restore_labels
from games.audience.film import Film
from games.audience.litter import litter_in
from games.audience.prose import text_of
from games.door import final_cut as f
from games.door.problem import Problem
from tests.views.visitor import visit

NUMBER = "0171 2345678"


def store(table, text, number=10):
    post = table.game.posts.get(number=number)
    posts.reword(post, text, post.title, markup.render([text])[text])


def in_the_book(table, number=10):
    return text_of(Cuts(table.game, public=True).html(table.game.posts.get(number=number))).strip()


def edit(table, text, number=10):
    post = table.game.posts.get(number=number)
    return editing.edit_words(post.seat, number, text, post.revisions.count())


def trim(table, words, number=10):
    final_cut.change(table.seat(1), f.TrimQuoted(number, words))


def phones(table):
    return [each for each in litter_in(table.game, Film(table.game)) if each.sort == "phone"]


def test_a_stored_aside_is_no_obstacle_to_an_edit_but_a_new_one_is_named(littered):
    page = visit(littered, 1).open("posts/7/edit/")
    assert "Your changes are saved." in page.press("Save")
    for text in ("Dark. ((my dentist moved me))", "((my dentist moved me))\r\n\r\nDark."):
        assert edit(littered, text, 7) == []
    with pytest.raises(Problem, match="“back at six”"):
        edit(littered, "((my dentist moved me)) Dark. ((back at six))", 7)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"He dials {NUMBER} and waits.", "He dials […] and waits."),
        (f"He dials **{NUMBER}**.", "He dials […]."),
        (f"He grabs the phone {NUMBER} and waits.", "He grabs the phone […] and waits."),
        (f"“Dial {NUMBER}” is on the wall.", "“Dial […]” is on the wall."),
        (f"The wall says “{NUMBER}” in red.", "The wall says “[…]” in red."),
        (f"He rings the diner ({NUMBER}) twice.", "He rings the diner twice."),
        (f"He rings the diner, Tel. {NUMBER}.", "He rings the diner."),
        (f"He bolts the door. Tel. {NUMBER}. It holds.", "He bolts the door. It holds."),
        (f"He bolts the door. {NUMBER}", "He bolts the door."),
        (f"He bolts the door.\n{NUMBER}\nIt holds.", "He bolts the door.\nIt holds."),
    ],
)
def test_a_sentence_still_reads_without_its_phone_number(littered, text, left):
    store(littered, text)
    [found] = phones(littered)
    final_cut.change(littered.seat(1), f.Trim(10, tuple(found.places), found.revisions))
    assert in_the_book(littered) == left
    assert "stays as it is" in visit(littered, 1).open("cut/10/").press("Trim")


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        ('"Run for it now" he says.', "now", '"Run for it" he says.'),
        ("He runs, lol, and falls.", "lol", "He runs, and falls."),
        ("He runs.\nCheers,\nTom\nHe falls.", "Cheers, Tom", "He runs.\nHe falls."),
    ],
)
def test_a_trim_leaves_no_stray_space_or_comma(littered, text, words, left):
    store(littered, text)
    trim(littered, words)
    assert in_the_book(littered) == left


@pytest.mark.parametrize(
    "text",
    [
        f"Tel. {NUMBER}\n\nDunne counts down, and then he bolts the door for the night.",
        "Dunne counts down, and then he bolts the door.\n\nTel. 0171-2345678",
        "Dunne counts down, and then he bolts the door.\n\nTel. +49 171 234 56 78",
        f"Dunne counts down.\n\nTel. {NUMBER}\n\nAnd then he bolts the door for the night.",
    ],
)
def test_a_trim_stays_on_a_number_that_is_moved_or_respelled(littered, text):
    store(
        littered, f"Dunne counts down, and then he bolts the door for the night.\n\nTel. {NUMBER}"
    )
    trim(littered, f"Tel. {NUMBER}")
    assert edit(littered, text) == []
    assert [x for x in ("Tel", "1", "8") if x in in_the_book(littered)] == []


def test_a_trim_stays_on_words_that_are_moved(littered):
    store(littered, "Sorry, late again! Dunne counts down, and then he bolts the door.")
    trim(littered, "Sorry, late again!")
    assert edit(littered, "Dunne counts down, and then he bolts the door. sorry, late again!") == []
    assert in_the_book(littered) == "Dunne counts down, and then he bolts the door."


def test_an_author_is_told_when_an_edit_undoes_a_trim(littered):
    trim(littered, f"Tel. {NUMBER}")
    page = visit(littered, 4).open("posts/10/edit/")
    assert f"Trimmed: “Tel. {NUMBER}”" in page
    page = page.press("Save", text="Dunne counts down.\n\n030 7654321")
    assert f"words that were trimmed from post 10: “Tel. {NUMBER}”" in page
    assert "looks like a phone number in post 10: “030 7654321”" in page
    trim(littered, "030 7654321")
    assert "“040 1112223”" in littered.reply(4, "/edit 10\nDunne dials 040 1112223 and waits.")


@pytest.mark.parametrize("cut", [f'/trim 10 "Tom Tel. {NUMBER}"', "/drop 10"])
def test_a_restored_phone_number_is_pointed_out_to_author_and_editor(littered, cut):
    littered.reply(1, cut)
    warning = f"looks like a phone number in post 10: “Tel. {NUMBER}”"
    assert warning in visit(littered, 4).open("cut/").press("Restore")
    [found] = phones(littered)
    assert (found.post.number, found.quote) == (10, f"Tel. {NUMBER}")
    littered.wait(0.5)
    assert "taken back by their posts' authors" in littered.read(1)
    assert warning in littered.read(1)
    if found.restored:
        assert "only they can trim it" in visit(littered, 1).open("cut/")
        assert "only they can trim it" in littered.reply(1, "/litter")
    visit(littered, 4).open("cut/").press("Trim")
    assert NUMBER not in in_the_book(littered)


def test_each_cut_to_a_post_has_a_label_of_its_own(littered):
    littered.reply(1, '/trim 8 "Cheers, Jens"\n/trim 8 "the crate"\n/drop 15')
    assert [label.words for label in restore_labels(littered.game, littered.seat(2)).values()] == [
        "Restore in post 8: Cheers Jens",
        "Restore in post 8: the crate",
        "Restore post 15",
    ]
    littered.wait(2)
    littered.reply(2, "Restore in post 8: the crate")
    assert ("crate" in in_the_book(littered, 8), "Jens" in in_the_book(littered, 8)) == (1, 0)


def test_the_trim_page_of_a_dropped_post_leads_to_its_restore_button(littered):
    littered.reply(1, "/drop 10")
    page = visit(littered, 1).open("cut/10/")
    assert ("Restore it first" in page, "Restore" in page.buttons) == (True, True)
