"""What a letter tells its reader, and how soon."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.actions.notices import Receipt, Reply
from games.audience.attention import addressed
from games.audience.film import Film
from games.audience.seat import SeatView
from games.door.moment import Asking
from games.door.names import Name, Names
from games.language.plain.sense import Doubt
from games.letters.asking import ask_back, without_rare_rescues
from games.letters.buttons import Buttons
from games.models import Game
from games.rules import storage
from games.rules.state import Owed, Stance
from tests.cast import PROSE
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


def test_only_the_help_letter_lists_commands(credits_roll):
    # Plain words can't choose a scene's cast, or do the host's work.
    allowed = r"To rename .*|/with "
    for seat in (1, 2, 3):
        for mail in credits_roll.mails(seat):
            for text in (text_of(mail), strip_tags(text_of(mail, "html"))):
                words = re.sub(r"http\S+", "", re.sub(allowed, "", text))
                assert not re.search(r"(?<![\w/:.])/[a-z]+", words), text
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
    letter = table.read(2)
    assert letter.index("There are 2 questions") < letter.index("1. The") < letter.index("2. The")
    assert "We have asked Bob to give up a step for you." in table.read(1)
    later = table.reply(1, "/status")
    assert later.startswith("No move needed: you still hope for a rescue.")
    assert "reached you" not in later
    offered = buttons(table.last(2))
    table.reply(2, offered["No rescue for Ruth Okafor"])
    assert table.state.rescues == {(2, 3)}
    table.reply(2, offered["Save Zoë"])
    assert 2 in table.state.doomed


def test_a_conflict_says_what_a_roll_would_do(scene):
    place(scene, 8, 2, 2, zombies=1).challenge()
    assert all("If you lose, the zombies reach you." in text for text in everywhere(scene, 2))
    assert all("If you lose, the zombies reach you." in text for text in everywhere(scene, 3))


def test_what_holds_for_every_challenge_is_said_once(scene):
    letter = place(scene, 2, 2, 5, zombies=1).reply(2, "/status")
    assert letter.count("If you lose, the zombies reach you.") == 1
    assert letter.count("On a tie, the zombies reach you and Ruth Okafor.") == 1
    assert "“Challenge Ruth Okafor”: If you win, the zombies reach Ruth Okafor.\n" in letter


def test_the_first_board_is_explained_and_a_framing_says_how_to_leave_someone_out(table):
    assert all("each number is a space" in text for text in everywhere(table, 2)[:2])
    line = re.search("add a line such as “(.+?)”", table.read(1))[1]
    letter = table.reply(1, f"The diner at midnight, and the rain is coming down hard.\n{line}")
    assert table.state.scene.present == {1, 2}
    assert letter.index("Understood:") < letter.index("This is your scene.")
    assert "each number is a space" not in letter


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("players", [3, 6])
def test_the_line_that_leaves_someone_out_is_story_and_no_command(invite, language, players):
    table = invite(players=players).cast()
    letter = table.now(1, f"/language {language}")
    line = re.search("(?:a line such as “|eine Zeile wie „)(.+?)[”“]", letter)[1]
    table.reply(1, f"{PROSE}\n{line}")
    assert "/" not in line
    assert table.state.scene.present == {1, 2}
    assert table.posts == [(1, "frame", f"{PROSE}\n{line}")]


def test_a_question_back_shows_the_held_words_and_then_what_each_choice_does(scene):
    asking = Asking(Doubt.CONFIRM)
    choices = (Reply("Yes", "/challenge Ruth"), Reply("Post it", "/post"))
    receipt = Receipt(question="Sure?", choices=choices, asking=asking)
    game = Game.objects.get(pk=scene.pk)
    view = SeatView(game, Film(game), scene.seat(2))
    ask = ask_back(Buttons("key", "Film"), receipt, view.offers, "Bob wants the keys.")
    assert ask.quote_first
    assert ask.choices[0].effect.startswith("Your words are the stakes.")
    assert ask.choices[1].effect == "The story in your words goes into the film."


def test_a_question_back_offers_only_the_rescue_that_was_asked_for(table):
    place(table, 2, 6, 6, zombies=1)
    for seat in (1, 2, 3):
        table.now(seat, "/pass")
    game = Game.objects.get(pk=table.pk)
    view = SeatView(game, Film(game), table.seat(2))
    moves = (offer for offer in view.offers if Owed.RESCUE in offer.answers)
    choices = tuple(Reply(o.label, o.command) for offer in moves for o in offer.options)
    receipt = Receipt(question="Which?", choices=choices, asking=Asking(Doubt.CHOICE))
    kept = {each.label for each in without_rare_rescues(game.state, view, receipt).choices}
    assert kept == {"Save Ruth Okafor", "No rescue for Ruth Okafor"}


def test_in_german_one_stays_out_by_another_word_than_one_passes_a_turn(scene):
    scene.reply(3, "/language de")
    assert "„Heraushalten“" in scene.challenge().read(3)
    scene.reply(3, "Heraushalten")
    assert scene.state.conflict.choice(3).stance is Stance.PASS


def test_a_side_names_whom_it_is_for_and_the_zombies_as_such(scene):
    scene.win()
    while not (scene.state.seat(2).fate and scene.waits == {(2, "frame")}):
        seat, kind = min(scene.waits)
        scene.now(seat, "/narrate\nSo it goes." if kind in ("narrate", "exit") else "/pass")
    scene.frame(2).now(1, "/challenge zombies\nDo I reach the door?")
    assert "Zoë supports the zombies." in scene.now(3, "/support zombies\n/status")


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
    assert sum("you frame scenes" in text for text in letters) <= 2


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


def doom_bob_in_the_last_turn(table, *spaces):
    """Zoë beats Bob in the round's last scene, and has narrated."""
    table.now(1, "/pass")
    table.now(2, "/pass")
    place(table.frame(3), *spaces, zombies=0).load_dice(1, 1, 6).challenge(3, 2)
    table.now(2, "/accept")
    table.now(1, "/pass")
    table.now(3, f"/narrate\n{PROSE}")
    return table


def test_a_rescue_that_the_advance_undoes_says_so_before_and_after(table):
    doom_bob_in_the_last_turn(table, 5, 1, 5).now(1, "/receipts off")
    for text in everywhere(table, 1):
        assert "But the zombies are about to advance, and would reach Bob again." in text
    table.now(3, "No rescue for Bob")
    letter = table.reply(1, "Save Bob")
    assert letter.startswith("Your move: Bob was saved, but needs help again.")
    assert "still owe" not in letter
    told = "The rescue of Bob worked. But then the zombies advanced, as they do once a round"
    for text in (*everywhere(table, 1), *everywhere(table, 3)):
        assert text.index(told) < text.index("Will you give up a step")
    assert table.read(2).index(told) < table.read(2).index("You can still be saved.")


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_rescue_that_would_last_is_named_and_works_as_a_reply(table, language):
    letter = doom_bob_in_the_last_turn(table, 5, 1, 5).now(1, f"/language {language}")
    table.reply(1, re.search("[“„]([^“„]+)[”“] (?:would prevent|würde das)", letter)[1])
    assert (table.state.zombies, table.state.doomed) == (1, set())


def test_a_rescuer_is_warned_of_the_advance_that_would_reach_them(table):
    letter = doom_bob_in_the_last_turn(table, 2, 1, 5).now(1, "/status")
    assert "The zombies’ coming advance would then reach you." in letter
    assert "would prevent that" not in letter


def test_a_rescue_earlier_in_the_round_warns_of_no_advance(scene):
    assert "about to advance" not in place(scene, 5, 1, 5, zombies=0).win().read(3)


def test_someone_saved_who_falls_back_by_their_own_sacrifice_is_not_blamed_on_the_advance(scene):
    place(scene, 5, 1, 5, zombies=0).win().reply(3, "Save Bob")
    scene.now(2, "/sacrifice 1 for Zoë")
    assert "The rescue of Bob worked. But then Bob made a sacrifice" in scene.read(1)


def test_story_refused_at_the_brink_gets_plain_words_and_one_menu(scene):
    letter = place(scene, 5, 1, 5, zombies=0).win().reply(3, "/story\nPoor Bob!")
    assert "The story can't go on until we know what becomes of Bob." in letter
    assert letter.count("Pick one") == 1
    assert "Post it" not in letter
    assert not {"Post it", "It was table talk"} & set(buttons(scene.last(3)))
    assert all("reply “It was table talk”" in text for text in everywhere(scene, 3)[:2])
    scene.reply(3, "It was table talk")
    assert scene.posts[-1] == (3, "ooc", "Poor Bob!")


def test_whoever_takes_a_side_is_told_whom_the_roll_may_doom_or_free(scene):
    place(scene, 8, 2, 5, zombies=1).challenge()
    for text in everywhere(scene, 3):
        assert text.count("If Bob loses or ties, the zombies reach Bob.") == 1
        assert "If Ruth Okafor wins, Ruth Okafor escapes." in text


def test_the_warning_gives_no_sealed_ally_away(invite):
    table = place(invite(4).cast().frame(), 5, 5, 2, 5, zombies=1).challenge()
    table.reply(3, "/ally Ruth")
    assert "If Zoë loses" not in table.now(4, "/status")
    table.reply(2, "/accept")
    assert "If Zoë loses" in table.now(4, "/status")


def test_stakes_are_headed_by_whose_words_they_are(scene):
    scene.reply(1, "/challenge Bob\nIf I win, I get the keys.")
    assert all("Ruth’s stakes" in text for text in everywhere(scene, 2)[:2])


def bob_plays_the_zombies(scene):
    place(scene, 5, 1, 5, zombies=0).win().now(1, f"/narrate\n{PROSE}")
    for helper in (1, 3):
        scene.now(helper, "/pass")
    scene.now(2, f"/narrate\n{PROSE}")
    return scene.frame(2)


def test_the_zombies_stakes_do_not_go_by_a_dead_characters_name(scene):
    assert "The zombies’ stakes" in bob_plays_the_zombies(scene).challenge(2, 1).read(1)


def test_a_challenge_to_the_zombies_asks_nothing_of_their_player_and_comes_as_news(scene):
    bob_plays_the_zombies(scene).now(1, "/challenge zombies\nDo I reach the door?")
    assert scene.waits == {(3, "side")}
    scene.wait(7)
    assert scene.read(2).startswith("No move needed")
    assert "Ruth Okafor challenges the zombies." in scene.read(2)


def test_a_tie_is_warned_of_once_for_every_side(scene):
    place(scene, 5, 5, 2, zombies=1).challenge()
    for text in everywhere(scene, 3):
        assert text.count("On a tie, the zombies reach") == 1
        assert "On a tie, the zombies reach you, whatever you choose." in text


def test_the_way_to_end_standing_orders_names_them_and_is_said_once(scene):
    assert scene.reply(2, "Always accept").count("Clear my orders") == 1
    assert "To end your standing orders, reply" in scene.reply(2, "/status")


def test_an_unused_narration_is_returned_and_not_held(scene):
    scene.load_dice(6, 1).challenge()
    scene.reply(2, f"/accept\n/ifwin\n{PROSE}")
    scene.reply(3, "/pass")
    scene.wait(7)
    letter = scene.read(2)
    assert "Here are your unused words back:" in letter
    assert "Your words are held" not in letter


def test_the_question_of_publishing_says_what_is_never_shown(credits_roll):
    promise = "Table talk, mail signatures and email addresses are never shown"
    assert promise in credits_roll.read(2)
    assert promise in credits_roll.reply(2, "Publish it as long as my surname isn't on it, maybe?")
