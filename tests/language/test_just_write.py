"""The principles of the language: what bare text is, and what is held."""

import pytest

from games.door.refusals import SENTENCES
from games.rules.refusals import Reason
from tests.table import PROSE

DOUBTFUL = "Monday morning"


def held(table, seat):
    return [draft.text for draft in table.seat(seat).drafts.order_by("pk")]


def test_every_refusal_has_words():
    assert set(SENTENCES) == set(Reason)


def test_bare_text_is_whatever_the_mail_asked_for(invite):
    table = invite()
    for seat in (1, 2, 3):
        table.reply(seat, PROSE)
    table.reply(1, PROSE)
    table.reply(3, "I hide.")
    table.win().reply(1, PROSE)
    kinds = [post["kind"] for post in table.export["posts"]]
    assert kinds == ["character"] * 3 + ["frame", "story", "challenge", "narration"]


@pytest.mark.parametrize(
    ("typed", "name", "text"),
    [
        ("/character Ruth Okafor\nA vet.", "Ruth Okafor", "A vet."),
        ("/character Dr. Ruth.\nA vet.", "Dr. Ruth", "A vet."),
        ("/character Ruth, 58, a vet", "Ruth", "Ruth, 58, a vet"),
        ("/character\nName: Ruth\nAge: 58", "Ruth", "Name: Ruth\nAge: 58"),
        ("/character\nA vet with no name.", "", "A vet with no name."),
        (
            "/character a tired vet with a van and a shotgun",
            "",
            "a tired vet with a van and a shotgun",
        ),
        ("/character\nRuth Okafor\nA vet.", "Ruth Okafor", "Ruth Okafor\nA vet."),
        ("/character\nHi All\nA vet.", "", "Hi All\nA vet."),
        ("A vet.\n/character Ruth", "Ruth", "A vet."),
    ],
)
def test_a_character_has_a_description_and_a_name_if_they_like(invite, typed, name, text):
    table = invite()
    table.reply(1, typed)
    assert (table.export["seats"][0]["character"], table.export["posts"][0]["text"]) == (name, text)


def test_a_greeting_above_the_command_is_table_talk(table):
    table.reply(1, f"Hi all\n/frame Dusk\n{PROSE}")
    assert table.posts == [(1, "ooc", "Hi all"), (1, "frame", PROSE)]


def test_an_excuse_above_a_pass_is_table_talk(table):
    table.reply(1, "No ideas, sorry\n/pass")
    assert (table.posts, table.waits) == ([(1, "ooc", "No ideas, sorry")], {(2, "frame")})


def test_an_excuse_above_a_call_for_time_is_not_a_framing(table):
    table.reply(1, f"{PROSE}\n/extend")
    assert (table.posts, table.waits) == ([(1, "ooc", PROSE)], {(1, "frame")})


@pytest.mark.parametrize(("answer", "kind"), [("/post", "frame"), ("/ooc", "ooc")])
def test_doubtful_words_are_held_until_their_author_says_what_they_are(table, answer, kind):
    receipt = table.reply(1, DOUBTFUL)
    assert table.posts == []
    assert all(words in receipt for words in ("Post it", "It was table talk", DOUBTFUL))
    table.reply(1, answer)
    assert (table.posts, held(table, 1)) == ([(1, kind, DOUBTFUL)], [])


def test_a_short_framing_with_its_command_is_meant(table):
    table.reply(1, "/frame\nNight.")
    assert table.posts == [(1, "frame", "Night.")]


def test_qualifiers_may_stand_anywhere_around_the_framing(table):
    table.reply(1, "/with me and bob\n/frame Dusk\nOne.\n/peril Bob\nTwo.")
    assert table.posts == [(1, "frame", "One.\n\nTwo.")]
    assert (table.state.scene.present, table.waits) == ({1, 2}, {(2, "consent")})


def test_a_scene_may_have_nobody_in_it(table):
    table.reply(1, "An empty street.\n/with nobody")
    assert (table.posts, table.state.scene.present) == ([(1, "frame", "An empty street.")], set())


@pytest.mark.parametrize("word", ["yes", "Ja!", "Accept.", "/consent", "annehmen", "Yes\n/accept"])
def test_any_word_for_yes_accepts_a_challenge(scene, word):
    scene.challenge().reply(2, word)
    assert scene.waits == {(3, "side")}


@pytest.mark.parametrize("word", ["no", "Nein.", "back down", "/nachgeben"])
def test_any_word_for_no_backs_down(scene, word):
    scene.challenge().reply(2, word)
    assert scene.state.scene.backed_down == {(1, 2)}


def test_refuse_backs_down_once_the_framing_can_no_longer_be_refused(scene):
    scene.reply(3, "I hide.")
    scene.challenge().reply(2, "/refuse")
    assert scene.state.scene.backed_down == {(1, 2)}


def test_no_is_just_story_where_nothing_was_asked(scene):
    scene.reply(2, "No.\nShe says it twice.")
    assert scene.posts[-1] == (2, "story", "No.\nShe says it twice.")


def test_done_and_close_are_one_word(scene):
    scene.reply(1, "/done")
    scene.reply(2, "/close")
    scene.reply(3, "Done.")
    assert scene.waits == {(2, "frame")}


def test_a_pass_to_a_challenge_asks_back(scene):
    assert "/accept, or /backdown?" in scene.challenge().reply(2, "/pass")
    assert (2, "answer") in scene.waits


def test_the_last_post_of_a_closing_scene_can_still_challenge(scene):
    scene.reply(1, "/close")
    scene.reply(2, "/done")
    scene.reply(3, "I grab the keys.\n/challenge Bob\nThey are mine now.")
    assert scene.waits == {(2, "answer"), (1, "side")}


def test_story_above_the_move_that_rolls_the_dice_comes_before_them(scene):
    scene.load_dice(6, 1).challenge().reply(3, "/pass")
    scene.reply(2, "/accept\nOver my dead body.")
    assert (scene.posts[-1], scene.waits) == ((2, "story", "Over my dead body."), {(1, "narrate")})


def test_a_challenge_needs_its_stakes(scene):
    assert "What is at stake" in scene.reply(2, "/challenge Ruth")
    scene.reply(2, "/challenge Ruth I want the keys")
    assert scene.posts[-1] == (2, "challenge", "I want the keys")


def test_signing_off_under_a_narration_does_no_harm(scene):
    scene.win().reply(1, f"{PROSE}\n/close")
    assert scene.waits == {(2, "frame")}


def test_one_refused_part_holds_the_whole_message(scene):
    message = "I run.\n/challenge Nobody\nFor the keys."
    assert "Nobody here is called" in scene.reply(2, message)
    assert (len(scene.posts), held(scene, 2)) == (1, [message])


def test_a_mistyped_command_gets_a_suggestion_and_is_never_story(scene):
    assert "did you mean /accept?" in scene.challenge().reply(2, "Fine.\n/acept")
    assert scene.posts[-1][1] == "challenge"


def test_held_text_is_never_overwritten(table):
    table.reply(2, "First thought.")
    table.reply(2, "Second thought.")
    assert held(table, 2) == ["First thought.", "Second thought."]


def test_answering_a_receipt_twice_does_not_post_an_older_message(table):
    table.reply(2, "First thought.")
    table.reply(2, "Second thought.")
    receipt = table.last(2)
    table.reply(2, "/ooc", to=receipt)
    table.reply(2, "/ooc", to=receipt)
    assert table.posts == [(2, "ooc", "Second thought.")]


def test_a_held_message_goes_once_its_words_are_sent_again(scene):
    scene.reply(2, "I run.\n/dnoe")
    scene.reply(2, "I run.\n/done")
    assert held(scene, 2) == []


def test_an_overlong_post_is_held_whole(scene):
    text = "word " * 4001 + "end"
    assert "20000 characters" in scene.reply(2, text)
    assert [len(draft.split()) for draft in held(scene, 2)] == [4002]


def test_a_sacrifice_needs_its_for(scene):
    assert "/sacrifice 1 for WHO" in scene.reply(2, "/sacrifice Ruth")
    scene.reply(2, "/opfern 2 für Ruth\nEr hält die Tür.")
    assert [seat.space for seat in scene.state.seats] == [7, 3, 5]
    assert scene.posts[-1] == (2, "sacrifice", "Er hält die Tür.")


def test_ooc_with_a_number_takes_a_post_out_of_the_story(scene):
    scene.reply(2, "brb, dinner")
    scene.reply(2, "/ooc 5")
    assert scene.posts[-1] == (2, "ooc", "brb, dinner")


def test_a_framing_taken_back_leaves_a_gap_to_fill(scene):
    scene.now(1, "/ooc 4")
    assert scene.posts == [(1, "frame", ""), (1, "ooc", f"The Diner\n\n{PROSE}")]
    scene.reply(1, "/narrate\nA better start.")
    assert scene.posts[0] == (1, "frame", "A better start.")


@pytest.mark.parametrize("command", ["/away until Monday", "/pause", "/quit"])
def test_a_long_apology_above_a_leave_taking_is_not_canon(table, command):
    table.reply(1, f"{PROSE}\n{command}")
    assert table.posts == [(1, "ooc", PROSE)]


def test_post_beside_new_words_means_those_words(table):
    table.reply(1, DOUBTFUL)
    table.reply(1, f"{PROSE}\n/post")
    assert (table.posts, held(table, 1)) == ([(1, "frame", PROSE)], [DOUBTFUL])


@pytest.mark.parametrize(
    ("answer", "posts"), [("Yes, I meant it", [(1, "frame", DOUBTFUL)]), ("Yes", []), ("No.", [])]
)
def test_a_bare_yes_does_not_answer_whether_held_words_were_story_or_talk(table, answer, posts):
    table.reply(1, DOUBTFUL)
    table.reply(1, answer)
    assert table.posts == posts


def test_held_words_become_table_talk_without_their_private_commands(scene):
    scene.challenge().reply(3, "Good luck.\n/support Ruth\n/avoid spiders\n/order backdown\n/oops")
    scene.reply(3, "/ooc")
    assert scene.posts[-1] == (3, "ooc", "Good luck.")
    assert "spiders" in held(scene, 3)[0]


def test_a_few_held_words_outlive_the_next_move(scene):
    scene.reply(2, "/ooc unfair\n/object 99")
    scene.reply(2, "/done")
    assert held(scene, 2) == ["/ooc unfair\n/object 99"]


def test_chatter_does_not_close_a_scene(scene):
    scene.reply(1, "/close")
    scene.reply(2, "/done")
    scene.reply(3, "sorry, busy till Monday")
    assert scene.waits == {(3, "play")}


@pytest.mark.parametrize("typed", ["Bob hides, so /enter", "Sorry, please /xcard 4"])
def test_a_command_that_missed_its_line_is_not_story(scene, typed):
    assert "start of a line" in scene.challenge().reply(3, typed)
    assert scene.posts[-1][1] == "challenge"


@pytest.mark.parametrize(
    "typed", ["Sorry for the delay\n/done", "/done thanks", "/done\n\nCheers,\nBob"]
)
def test_a_courtesy_beside_a_move_is_table_talk(scene, typed):
    scene.reply(2, typed)
    assert (scene.posts[-1][1], (2, "play") in scene.waits) == ("ooc", False)


def test_prose_after_a_name_in_peril_joins_the_framing(table):
    table.reply(1, "/frame Dusk\nThe kitchen.\n/peril Bob is trapped in the freezer")
    assert table.posts == [(1, "frame", "The kitchen.\n\nBob is trapped in the freezer")]
    assert table.waits == {(2, "consent")}


def test_a_misspelt_name_in_a_list_is_refused(table):
    assert "“Zeo”" in table.reply(1, f"/frame\n{PROSE}\n/with Bob and Zeo")


def test_bare_text_is_a_rewrite_only_once_its_author_says_so(scene):
    scene.reply(2, "/xcard 4")
    assert "could be your rewrite" in scene.reply(1, PROSE)
    scene.reply(1, "/post")
    assert scene.export["posts"][3]["status"] == "standing"
