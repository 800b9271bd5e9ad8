"""What a letter tells its reader, and how soon."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.audience.attention import addressed
from games.door.names import Name, Names
from games.models import Game
from games.rules import storage
from tests.mails import buttons, text_of
from tests.views.visitor import visit
from zombiecinema.accounts.models import Player

STAKES = "Who gets the keys?"
DOOMS_ME = "The zombies then reach you, and you die unless someone saves you."


def place(table, *spaces, zombies):
    """Puts the pawns and the zombies on these spaces."""
    state = table.state
    seats = tuple(replace(seat, space=at) for seat, at in zip(state.seats, spaces, strict=True))
    state = replace(state, seats=seats, zombies=zombies)
    Game.objects.filter(pk=table.pk).update(stored_state=storage.dump(state))
    return table


def everywhere(table, seat):
    """Their latest letter in both layouts, and their page."""
    html = unescape(strip_tags(text_of(table.last(seat), "html")))
    return table.read(seat), html, visit(table, seat).open().text


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_letter_that_asks_for_a_side_has_at_most_110_words_and_12_links(invite, language):
    table = invite(6, language=language)
    for seat, name in enumerate(("Ada Quinn", "Bo Larsen", "Cy", "Dev", "Eve", "Flo"), 1):
        table.reply(seat, f"/character {name}\nA regular.")
    mail = place(table.frame(), 5, 5, 4, 4, 6, 6, zombies=1).challenge().last(3)
    html = text_of(mail, "html")
    for text in (text_of(mail), unescape(strip_tags(html))):
        assert len(text.replace(STAKES, "").split()) <= 110
    assert html.count("<a ") <= 12


def test_the_first_line_says_whose_move_it_is_and_the_board_when_the_zombies_come(scene):
    assert scene.read(2).startswith("Your move: add to the scene.\n")
    assert "Zombies 0; everyone 5; Escape 9. Zombies advance after Zoë’s turn." in scene.read(2)
    scene.win()
    assert scene.read(1).startswith("Your move: narrate how the conflict ends.\n")
    assert scene.read(2).startswith("No move needed: you lost the conflict, and fall back.\n")
    assert "Zombies 0; you 4; Zoë 5; Ruth 6; Escape 9." in scene.read(2)


def test_only_the_help_letter_shows_commands(credits_roll):
    for seat in (1, 2, 3):
        for mail in credits_roll.mails(seat):
            for text in (text_of(mail), strip_tags(text_of(mail, "html"))):
                assert not re.search(r"(?<![\w/:.])/[a-z]+", re.sub(r"http\S+", "", text)), text
    assert all(f"* /{verb}" in credits_roll.reply(1, "/help") for verb in ("undo", "edit", "recap"))


def test_a_pass_and_a_rescue_say_whom_they_would_kill_and_then_do(table):
    place(table, 2, 3, 2, zombies=1)
    table.now(1, "/pass")
    table.now(2, "/pass")
    for text in everywhere(table, 3):
        assert f"{DOOMS_ME} The zombies then advance and reach Ruth Okafor." in text
    table.reply(3, "/pass")
    assert table.state.doomed == {1, 3}
    assert table.read(1).startswith("No move needed: the zombies have reached you.")
    for text in everywhere(table, 2):
        assert f"Zoë then lives, for now. {DOOMS_ME}" in text
        assert "You are the last who can help, so Ruth Okafor dies." in text
        assert "No rescue for Ruth Okafor" in text
    offered = buttons(table.last(2))
    table.reply(2, offered["No rescue for Ruth Okafor"])
    assert table.state.rescues == {(2, 3)}
    table.reply(2, offered["Save Zoë"])
    assert 2 in table.state.doomed


def test_a_conflict_says_what_a_roll_would_do(scene):
    place(scene, 8, 2, 2, zombies=1).challenge()
    assert all("If you lose, the zombies reach you." in text for text in everywhere(scene, 2))
    assert all("If you lose, the zombies reach you." in text for text in everywhere(scene, 3))


def test_co_narrators_know_of_each_other_and_the_second_reads_the_first_at_once(scene):
    scene.load_dice(6, 1, 6).challenge().reply(3, "/ally Ruth")
    scene.reply(2, "/accept")
    assert "you narrate with Zoë" in scene.read(1)
    assert "you narrate with Ruth Okafor" in scene.read(3)
    scene.reply(1, "/narrate\nRuth pockets the keys.")
    assert scene.read(3).index("Ruth pockets") < scene.read(3).index("Will you add to their words?")


def test_players_without_a_character_are_told_what_they_can_still_do(credits_roll):
    letters = [text_of(mail) for mail in credits_roll.mails(2)]
    assert "you frame scenes" in next(text for text in letters if "Your character dies." in text)


def test_i_hear_at_once_when_i_am_named_unless_i_asked_for_less_mail(scene):
    before = len(scene.mails(1))
    scene.reply(2, "/story\nBob waves at Zoe.")
    assert scene.read(3).startswith("Your move: Bob writes about you.")
    assert len(scene.mails(1)) == before
    scene.reply(3, "/mail daily")
    scene.reply(2, "/story\nBob hands Zoë the torch.")
    assert "the torch" not in scene.read(3)


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("Ruth grabs Will’s arm.", {2}),
        ("She will not go, Ruth says.", set()),
        ("ruth looks at will", {2}),
        ("“Dr. O'Brien!”", {3}),
        ("Sie nimmt Wills Hand.", {2}),
        ("The Dr. is out.", set()),
    ],
)
def test_a_name_is_known_as_people_write_it(scene, text, seats):
    cast = ("Ruth Okafor", "Will Hart", "Dr. O’Brien")
    names = Names(Name(seat, "red", name, "") for seat, name in enumerate(cast, 1))
    assert addressed(names, scene.state, 1, text) == seats


def test_the_invitation_says_who_invites_and_who_else_is_asked_but_no_address(invite):
    for number, name in ((1, "Maya Lind"), (3, "Jens")):
        Player.objects.create(email=f"player{number}@example.com", name=name)
    letter = invite(4).read(2)
    assert letter.startswith("Your move: Maya Lind invites you to a zombie film.")
    assert "Also asked: Jens and player4@…" in letter
    assert "@example.com" not in letter


def test_leaving_is_asked_about_with_two_buttons_and_nothing_else(table):
    letter = table.reply(1, "Quit")
    assert "Do you really want to leave" in letter
    assert "what is the next scene?" not in letter
    table.reply(1, buttons(table.last(1))["Yes"])
    assert table.seat(1).has_left


def test_the_x_card_typed_as_it_is_printed_names_nobody(scene):
    scene.reply(2, "X-card")
    assert [kind for _seat, kind, _text in scene.posts] == ["frame"]
    assert not scene.seat(2).drafts.exists()
