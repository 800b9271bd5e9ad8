"""Replies in plain words, through the mailroom: their moves, our questions back, held words."""

import pytest

from games.models import Game
from games.rules import storage
from tests.mails import text_of
from tests.table import PROSE


def held(table, seat):
    return [draft.text for draft in table.seat(seat).drafts.order_by("pk")]


def place(table, **spaces):
    """Moves pawns, given as s1=…, without an event."""
    state = storage.dump(table.state)
    for seat, space in spaces.items():
        state["seats"][int(seat[1]) - 1]["space"] = space
    Game.objects.update(stored_state=state)
    return table


@pytest.mark.parametrize("words", ["I accept", "👍", "Klar, nehme ich an!", "I won't back down"])
def test_an_acceptance_is_no_post_and_its_sender_is_told_how_it_was_read(scene, words):
    receipt = scene.challenge().reply(2, words)
    assert (scene.posts[-1][1], scene.waits) == ("challenge", {(3, "side")})
    assert "reply “undo”" in receipt
    scene.reply(2, "undo")
    assert (2, "answer") in scene.waits


def test_an_answer_may_have_story_after_it(scene):
    scene.challenge().reply(2, "Yes. Bob plants his feet.")
    assert (scene.posts[-1], scene.waits) == ((2, "story", "Bob plants his feet."), {(3, "side")})


@pytest.mark.parametrize("answer", ["accept", "I accept", "/accept", "Accept!"])
def test_story_under_a_closed_question_waits_for_the_answer_and_is_then_used(scene, answer):
    receipt = scene.challenge().reply(2, "Bob plants his feet.")
    assert (scene.posts[-1][1], "Back down" in receipt) == ("challenge", True)
    scene.reply(2, answer)
    assert (scene.posts[-1], scene.waits) == ((2, "story", "Bob plants his feet."), {(3, "side")})
    assert held(scene, 2) == []


@pytest.mark.parametrize(
    ("answer", "stance"),
    [("ally", "ally"), ("support", "support"), ("Root for Bob", "support"), ("/ally 2", "ally")],
)
def test_one_word_settles_how_to_side_and_nothing_shows_meanwhile(scene, answer, stance):
    assert "Stand with Bob" in scene.challenge().reply(3, "I'm with Bob")
    scene.reply(3, answer)
    assert (scene.state.conflict.choice(3).stance, len(scene.posts)) == (stance, 2)
    assert held(scene, 3) == []


def test_a_sealed_side_is_not_given_away_by_what_is_said_with_it(scene):
    scene.challenge().reply(3, "I support Ruth. She deserves those keys, don't you all think?")
    assert (scene.state.conflict.choice(3).behind, len(scene.posts)) == (1, 2)


def test_an_answer_to_an_older_mail_is_not_story(scene):
    older = scene.last(2)
    scene.challenge().reply(2, "I accept", to=older)
    assert scene.posts[-1][1] == "challenge"
    scene.reply(2, "Post it")
    assert (scene.posts[-1][1], scene.waits) == ("challenge", {(3, "side")})


def test_a_greeting_goes_to_the_table_and_the_story_into_the_book(table):
    table.reply(1, f"Hi all, sorry for the delay, work was mad this week!\n\n{PROSE}")
    assert [post[1:] for post in table.posts if post[1] != "ooc"] == [("frame", PROSE)]


def test_a_question_to_the_table_is_posted_and_answered(scene):
    receipt = scene.challenge().reply(3, "What's the difference between ally and support?")
    assert (scene.posts[-1][1], (3, "side") in scene.waits) == ("ooc", True)
    assert "audience" in receipt.partition("Stand with")[0]


def test_a_challenge_in_plain_words_gives_the_events_of_its_command(scene):
    before = scene.game.last_event
    scene.reply(2, "I challenge Ruth for the keys")
    kinds = scene.game.events.filter(number__gt=before).order_by("number").values_list("kind")
    assert list(kinds) == [("posted",), ("challenged",), ("played",)]
    assert "the keys" in scene.posts[-1][2].lower()


@pytest.mark.parametrize("typed", ["I challenge Ruth", "/challenge Ruth", "Challenge Ruth Okafor"])
def test_missing_stakes_are_mended_by_one_line(scene, typed):
    assert "at stake" in scene.reply(2, typed)
    scene.reply(2, "Who gets to drive the van")
    assert scene.posts[1:] == [(2, "challenge", "Who gets to drive the van")]
    assert held(scene, 2) == []


@pytest.mark.parametrize(
    "typed", ["/challenge Xavier\nfor the keys", "I challenge Xavier for the keys"]
)
@pytest.mark.parametrize("answer", ["Ruth", "Sorry, I meant Ruth"])
def test_a_wrong_name_is_mended_by_the_right_one(scene, typed, answer):
    scene.reply(2, typed)
    scene.reply(2, answer)
    assert (scene.posts[-1][1], (1, "answer") in scene.waits) == ("challenge", True)
    assert "the keys" in scene.posts[-1][2].lower()


@pytest.mark.parametrize("answer", ["I accept", "I back down", None])
def test_fiction_that_takes_a_sealed_side_is_posted_when_the_challenge_is_answered(scene, answer):
    story = "Zoë helps Ruth and looks around for a heavy stone."
    scene.challenge().reply(3, story)
    assert ((3, "side") in scene.waits, len(scene.posts)) == (False, 2)
    scene.reply(2, answer) if answer else scene.wait(25)
    assert (scene.posts[2], held(scene, 3)) == ((3, "story", story), [])


def test_fiction_for_a_side_that_was_changed_stays_held(scene):
    story = "Zoë helps Ruth and looks around for a heavy stone."
    scene.challenge().reply(3, story)
    scene.reply(3, "Root for Bob")
    scene.reply(2, "I accept")
    assert (len(scene.posts), held(scene, 3)) == (2, [story])


def test_a_framing_can_say_who_is_in_it_and_a_reply_can_ask_for_a_language(table):
    table.reply(1, "The signal box at midnight. Just Ruth and Bob. The phone keeps ringing.")
    assert table.state.scene.present == {1, 2}
    table.reply(3, "Kann ich die Mails bitte auf Deutsch bekommen?")
    assert table.player(3).language == "de"


def test_a_nod_does_not_displace_held_words(scene):
    scene.challenge().reply(2, "Bob plants his feet.")
    scene.reply(2, "hmm")
    scene.reply(2, "I accept")
    assert (2, "story", "Bob plants his feet.") in scene.posts


def test_away_until_monday(scene):
    scene.reply(2, "On holiday till Monday, carry on without me")
    assert f"{scene.seat(2).away_until:%a %d %b}" == "Mon 11 Jan"


def test_more_time_that_cannot_be_had_still_reaches_the_table(table):
    table.reply(1, "/extend")
    assert "one extension" in table.reply(1, "I need another day, my kid has the flu")
    assert held(table, 1) == []


@pytest.mark.parametrize(
    ("answer", "mail", "gone"),
    [("just the mails", "off", False), ("Leave this film", "bundled", True)],
)
def test_unsubscribe_asks_what_is_meant(scene, answer, mail, gone):
    scene.reply(2, "unsubscribe")
    assert (len(scene.posts), scene.seat(2).has_left) == (1, False)
    scene.reply(2, answer)
    assert (scene.player(2).mail, scene.seat(2).has_left) == (mail, gone)


@pytest.mark.parametrize(("answer", "space"), [("yes", 0), ("no", 1), ("/no", 1)])
def test_a_rescue_that_dooms_the_giver_is_asked_about_once_more(scene, answer, space):
    place(scene, s2=1, s3=1).win()
    assert "your own character" in scene.reply(3, "Yes, I save him")
    assert scene.state.seat(3).space == 1
    scene.reply(3, answer)
    assert scene.state.seat(3).space == space


@pytest.mark.parametrize("ending", ["Take two.", "Take 31.", "Yes.", "No.", "One. Two. Three."])
def test_the_last_words_of_a_narration_settle_no_rescue(scene, ending):
    text = f"Ruth wrenches the door open and holds out the pills. {ending}"
    receipt = place(scene, s2=1).win().reply(1, text)
    assert "“Post it”" in receipt
    scene.reply(1, "Post it")
    assert scene.posts[-1] == (1, "narration", text)
    assert (1, "rescue") in scene.waits


@pytest.mark.parametrize("ending", ["\n\nYes", " I save Bob.", " Save Bob."])
def test_a_rescue_that_stands_apart_from_the_narration_is_made(scene, ending):
    text = "Ruth wrenches the door open and holds out the pills."
    place(scene, s2=1).win().reply(1, text + ending)
    assert (1, "narration", text) in scene.posts
    assert not scene.state.doomed


def test_a_polite_refusal_declines_the_invitation_and_offers_to_stop_all_mail(invite):
    table = invite().cast(1, 2)
    table.reply(3, "No thank you. Please take me off this list and do not write to me again.")
    assert (table.state.status, table.seat(3).has_left) == ("casting", True)
    table.reply(3, "Yes please")
    assert table.player(3).mail == "off"


def test_a_limit_mentioned_in_passing_is_never_posted_and_can_be_listed(invite):
    table = invite()
    table.reply(2, "I'm in, but please nothing with kids getting hurt. Character tomorrow.")
    assert (table.export["posts"], table.game.subjects.count()) == ([], 0)
    table.reply(2, "yes")
    assert "kids" in table.game.subjects.get().text
    assert table.export["posts"] == []


def test_a_nameless_character_is_asked_for_and_never_has_the_players_name(invite):
    table = invite()
    text = "A tired night nurse, fifty or so, who has seen worse than this."
    receipt = table.reply(2, text, sender="Jens Berg <player2@example.com>")
    assert "What is your character called?" in receipt
    table.cast(1, 3)
    assert "Jens Berg ·" not in "".join(map(text_of, table.mails(1)))
    table.reply(2, "Marta", to=table.mails(2)[1])
    assert table.seat(2).character == "Marta"


def test_the_credits_and_publishing_take_plain_answers(credits_roll):
    credits_roll.reply(1, "Nothing to add. Fine to publish")
    assert (credits_roll.seat(1).agrees, (1, "credits") in credits_roll.waits) == (True, False)
    credits_roll.reply(2, "Please keep it private")
    assert credits_roll.seat(2).agrees is False


def test_the_xcards_label_is_as_anonymous_as_its_command(scene):
    scene.reply(2, "X-card post 4")
    assert [(post["status"], post["text"]) for post in scene.export["posts"][3:]] == [
        ("hidden", "")
    ]


def test_the_name_of_a_language_switches_to_it(scene):
    assert "auf Deutsch" in scene.reply(2, "Deutsch")


def test_a_trimmed_signature_that_might_be_story_is_mentioned(scene):
    receipt = scene.reply(2, "Bob runs.\n\n--\nThe Night Shift\nHarbour Road 4")
    kept = "Harbour Road" in str([scene.posts, held(scene, 2)])
    assert kept != ("We left out" in (receipt or ""))


def test_a_refused_label_or_bare_word_leaves_nothing_held(scene):
    for words in ("Undo", "Table talk"):
        assert "Post it" not in scene.reply(2, words)
    assert held(scene, 2) == []


def test_the_invitations_phrase_lists_a_subject_at_once(invite):
    table = invite()
    table.reply(2, "Please leave out harm to dogs.")
    assert (table.game.subjects.get().text, table.export["posts"]) == ("harm to dogs", [])


def test_an_absence_that_is_only_half_asked_for_takes_a_yes(scene):
    assert "play on without you" in scene.reply(2, "I'm away from Friday until Monday")
    assert not scene.state.seat(2).away
    scene.reply(2, "yes")
    assert (scene.state.seat(2).away, scene.posts[-1][1], held(scene, 2)) == (True, "ooc", [])


def test_a_framing_may_end_in_a_challenge_whose_stakes_are_then_asked_for(table):
    assert "What is at stake" in table.reply(1, f"{PROSE} I challenge Bob.")
    table.reply(1, "Who gets to drive the van")
    assert table.posts == [(1, "frame", PROSE), (1, "challenge", "Who gets to drive the van")]


def test_a_plea_to_post_that_fails_leaves_the_held_words_where_they_were(table):
    table.reply(2, PROSE)
    assert PROSE in table.reply(2, "Yes, post it please!")
    assert held(table, 2) == [PROSE]


def test_a_label_works_with_a_part_of_the_name(scene):
    scene.challenge().reply(3, "Stand with Okafor")
    assert (scene.state.conflict.choice(3).stance, len(scene.posts)) == ("ally", 2)


def test_an_answer_takes_only_sure_story_along_into_the_book(scene):
    scene.challenge().reply(2, "Had to put that through the blender twice over")
    scene.reply(2, "Accept")
    assert ([post[1] for post in scene.posts[2:]], scene.waits) == (["ooc"], {(3, "side")})


def test_a_rescue_is_asked_back_with_its_two_choices_only(scene):
    receipt = place(scene, s2=1).win().reply(3, "hmm")
    assert ("Save Bob" in receipt, "No rescue" in receipt, "Give" in receipt) == (True, True, False)


def test_held_words_can_become_the_stakes_of_a_challenge(scene):
    scene.reply(2, "One last try")
    scene.reply(2, "I challenge Ruth")
    assert (scene.posts[-1], held(scene, 2)) == ((2, "challenge", "One last try"), [])


@pytest.mark.parametrize("plea", ["That was story", "undo - that last line was story!"])
def test_words_that_were_taken_for_talk_rejoin_their_post_in_order(scene, plea):
    text = "Sorry, everyone! Bob bars the door and counts his shells. Whose turn is it now?"
    assert "“That was story”" in scene.reply(2, text)
    scene.reply(3, "Zoë lights a match.")
    scene.reply(2, plea)
    assert (2, "story", text) in scene.posts


def test_a_whole_message_that_was_taken_for_talk_becomes_a_post(scene):
    scene.reply(2, "Sorry, I am so late today.")
    assert scene.posts[-1][1] == "ooc"
    scene.reply(2, "Das war Geschichte")
    assert scene.posts[-1] == (2, "story", "Sorry, I am so late today.")


def test_with_no_talk_to_move_the_player_is_told_so(scene):
    scene.reply(2, "Bob bars the door.")
    assert "Nothing in your last message went to the table" in scene.reply(2, "That was story")


def test_an_undo_may_come_with_a_word_to_the_table(scene):
    scene.reply(2, "Bob bars the door.")
    assert "is undone" in scene.now(2, "Undo, sorry everyone, I mixed up the rooms")
    assert not scene.game.posts.filter(kind="story", status="standing").exists()


def test_remarks_with_a_side_are_held_only_while_sides_are_sealed(invite):
    table = invite(players=4).cast().frame().challenge()
    table.reply(2, "I accept")
    remarks = "I'm with Bob. Sorry for the delay everyone, work has been mad all week long here."
    table.reply(3, remarks)
    assert "secret" not in (table.reply(3, "support") or "")
    assert (table.posts[-1][1], held(table, 3)) == ("ooc", [])


def test_remarks_with_a_sealed_side_reach_the_table_with_the_answer(scene):
    remarks = "I support Ruth. Sorry for the delay everyone, work has been mad all week long here."
    scene.challenge().reply(3, remarks)
    assert scene.posts[-1][1] == "challenge"
    scene.reply(2, "I accept")
    assert ((3, "ooc", remarks) in scene.posts, held(scene, 3)) == (True, [])


def test_a_character_beside_a_limit_is_cast_once_the_limit_is_settled(invite):
    table = invite()
    table.reply(
        1,
        "Hi all!! So sorry, only just seen this, year end is mad here. Count me in!\n\n"
        "I'll be Tasha Reid, 27, works the coffee counter, nine days out of prison and really "
        "can't afford trouble. A customer scratched her arm and she's keeping her sleeve down.\n\n"
        "Also could we please leave out anything with dogs getting hurt? Can't cope with that.",
    )
    table.reply(1, "Yes please, thank you!")
    assert (table.seat(1).character, table.game.subjects.count()) == ("Tasha Reid", 1)
    assert "dogs" not in table.seat(1).sheet.text


def test_a_credits_line_is_posted_with_the_yes_that_it_was_held_for(credits_roll):
    line = '"Winter Wonderland" plays over the tannoy, slightly too slow.'
    asked = credits_roll.reply(1, f"Perfect, then it's a yes from me! For the credits: {line}")
    assert "may anyone read" in asked
    credits_roll.reply(1, "Yes!")
    assert (credits_roll.posts[-1][2], credits_roll.seat(1).agrees) == (line, True)


def test_talk_beside_a_challenge_outlives_the_question_whom_it_is_against(scene):
    remark = "Sorry for the delay everyone, work has been mad this week!"
    assert "Whom do you mean" in scene.reply(2, f"{remark}\n\nI challenge Xavier for the keys")
    scene.reply(2, "Ruth")
    assert ((2, "ooc", remark) in scene.posts, scene.posts[-1][1]) == (True, "challenge")


@pytest.mark.parametrize(("answer", "stance"), [("first one", "ally"), ("Das zweite!", "support")])
def test_a_choice_can_be_named_by_its_place(scene, answer, stance):
    scene.challenge().reply(3, "I'm with Bob")
    scene.reply(3, answer)
    assert scene.state.conflict.choice(3).stance == stance


def test_a_framing_that_went_to_the_table_is_taken_up_as_the_scene(table):
    table.reply(1, "/ooc back of the kitchen, 10 mins later")
    assert "undo" in table.reply(1, "no that was the scene")
    assert table.posts[-1] == (1, "frame", "back of the kitchen, 10 mins later")


def test_the_story_of_a_side_that_came_too_late_can_still_be_posted(scene):
    asked = scene.challenge().last(3)
    scene.reply(2, "I back down")
    scene.reply(3, "I support Ruth. Zoë slams the shutter down and bolts it.", to=asked)
    scene.reply(3, "Post it")
    assert scene.posts[-1] == (3, "story", "Zoë slams the shutter down and bolts it.")


def test_whoever_challenges_unplayed_zombies_hears_why_not_and_can_post_the_story(scene):
    receipt = scene.reply(2, "Bob lifts the axe and kicks the door.\n\nI challenge the zombies")
    assert "only on the turn of a player who has lost" in receipt
    scene.reply(2, "just post the scene without the challenge")
    assert scene.posts[-1] == (2, "story", "Bob lifts the axe and kicks the door.")


@pytest.mark.parametrize("answer", ["Dean", "i said, dean"])
def test_a_name_completes_the_description_that_was_held_for_want_of_one(invite, answer):
    table, description = invite(), "The rain never stops in this town, and the bus is late."
    assert "Who do you play?" in table.reply(1, description)
    table.reply(1, answer)
    assert (table.seat(1).character.lower(), table.seat(1).sheet.text) == ("dean", description)
    assert held(table, 1) == []


ZOE_IS_FOR_BOB = "I'm on Bob's side."


@pytest.mark.parametrize("answer", ["She helps", "Stand with Bob", "/support Bob"])
@pytest.mark.parametrize("remark", ["The shoe is horrible, I love it.", "Sorry, Jens!"])
def test_a_short_remark_in_a_held_side_reaches_the_table(scene, remark, answer):
    scene.now(1, "/name Jens")
    scene.challenge().reply(3, f"{ZOE_IS_FOR_BOB}\n\n{remark}")
    scene.reply(3, answer)
    assert remark not in str(scene.posts)
    scene.reply(2, "I accept")
    assert [
        text for seat, kind, text in scene.posts if (seat, kind) == (3, "ooc") and remark in text
    ]
    assert held(scene, 3) == []


def test_a_try_at_a_side_is_not_posted_when_the_side_is_settled(scene):
    scene.challenge().reply(3, ZOE_IS_FOR_BOB)
    scene.reply(3, "She helps")
    scene.reply(2, "I accept")
    assert [seat for seat, _kind, _text in scene.posts] == [1, 1]


def test_a_remark_in_a_reply_that_settles_nothing_reaches_the_table(scene):
    scene.challenge().reply(2, "Bob plants his feet.")
    remark = "hmm, tricky one, my tea has gone cold over this"
    scene.reply(2, remark)
    assert (scene.posts[-1], held(scene, 2)) == ((2, "ooc", remark), ["Bob plants his feet."])


def test_an_apology_to_a_player_beside_a_move_reaches_the_table(scene):
    scene.now(2, "/name Nora")
    place(scene, s2=1).win().reply(3, "Nein, diesmal nicht. Tut mir leid, Nora!")
    assert (3, "rescue") not in scene.waits
    assert scene.posts[-1] == (3, "ooc", "Nein, diesmal nicht. Tut mir leid, Nora!")


def test_declining_a_rescue_that_is_over_is_talk_and_holds_nothing(scene):
    asked = place(scene, s2=1).win().last(3)
    scene.reply(1, "I save Bob")
    words = "Argh, only just seen this. No rescue from me I'm afraid."
    assert "settled in the meantime" in scene.reply(3, words, to=asked)
    assert (scene.posts[-1], held(scene, 3)) == ((3, "ooc", words), [])


def test_never_mind_beside_just_chat_posts_the_held_words_as_talk(scene):
    scene.reply(2, "One last try")
    scene.reply(2, "Never mind, just chat!")
    assert (scene.posts[-1], held(scene, 2)) == ((2, "ooc", "One last try"), [])


def test_a_side_is_changed_in_plain_words(scene):
    asked = scene.challenge().last(3)
    scene.reply(3, "stand with ruth")
    assert "You are for Bob." in scene.reply(3, "wait no sorry meant bob", to=asked)
    scene.reply(3, "she helps")
    choice = scene.state.conflict.choice(3)
    assert (choice.stance, choice.side, len(scene.posts)) == ("ally", "challenged", 2)


@pytest.mark.parametrize(
    "story",
    [
        "Zoë finds her spine at last. She stands with Bob and holds the freezer door open.",
        "To her own surprise, Zoë stands with Bob. She takes hold of the wheel and leans.",
        "Zoë picks up the toolbox. She throws her lot in with Bob and hands him a spanner.",
    ],
)
def test_a_story_in_which_the_character_stands_with_someone_takes_that_side(scene, story):
    scene.challenge().reply(3, story)
    choice = scene.state.conflict.choice(3)
    assert (choice.stance, choice.side) == ("ally", "challenged")
    scene.reply(2, "I accept")
    assert (3, "story", story) in scene.posts


@pytest.mark.parametrize(
    "story",
    [
        "Ruth crosses the kitchen in three strides. She stands with Bob and stares at the door.",
        "Zoë finds the torch. She never stands with Bob and she slams the freezer door.",
    ],
)
def test_a_story_in_which_she_does_not_takes_no_side(scene, story):
    scene.challenge().reply(3, story)
    assert ((3, "side") in scene.waits, held(scene, 3)) == (True, [story])


def test_an_apology_after_the_stakes_stays_out_of_them(scene):
    scene.now(1, "/name Birgit")
    scene.now(2, "I'm challenging Ruth for the dinghy, sorry Birgit, he's a terrible man.")
    assert (2, "challenge", "The dinghy") in scene.posts
    assert (2, "ooc", "sorry Birgit, he's a terrible man.") in scene.posts


@pytest.mark.parametrize(("who", "present"), [("bob", {1, 2}), ("the cleaner", {1, 2, 3})])
def test_a_word_on_who_is_in_this_one_is_no_part_of_the_framing(table, who, present):
    receipt = table.reply(1, f"{PROSE} just ruth and {who} in this one")
    assert (table.state.scene.present, (1, "frame", PROSE) in table.posts) == (present, True)
    assert ("Everyone is in a scene, unless" in receipt) == (len(present) == 3)


def test_whoever_casts_in_another_language_is_offered_mail_in_it(invite):
    table = invite()
    german = table.reply(1, "Ich spiele Ilse Brandt. Sie putzt seit Jahren die Fähre und ist müde.")
    english = table.reply(2, "I play Dev Patel. He is the best man, and he has lost the rings.")
    assert "antworte mit „Deutsch“" in german
    assert "Deutsch" not in (english or "")
    assert table.player(1).language == "en"


SPA = (
    "The spa, mid-morning. Five guests in white robes lie in the hot tub, too close to home for "
    "the porter, and the water slops over the tiles. One of them stands."
)


@pytest.mark.parametrize(
    "answer", ["It's all story", "No no, I do want it in the film! That's my scene, all of it."]
)
def test_story_that_was_taken_for_a_limit_is_posted_whole_when_its_author_says_so(table, answer):
    assert "“It's all story”" in table.reply(1, SPA)
    assert table.posts == []
    table.reply(1, answer)
    assert (table.posts, held(table, 1)) == ([(1, "frame", SPA)], [])


@pytest.mark.parametrize("answer", ["Leave it out", "Don't list it", "yes", "no"])
def test_a_limit_that_might_have_been_story_stays_private_after_any_other_answer(table, answer):
    table.reply(1, SPA)
    table.reply(1, answer)
    assert "porter" not in str(table.posts)
    assert any("porter" in text for text in held(table, 1))


def test_guests_who_do_not_come_up_for_air_are_no_limit(table):
    story = "The spa, mid-morning. I can see five guests in the tub who have not come up for air."
    assert "rather not have" not in (table.reply(1, story) or "")


def test_a_change_of_side_stays_sealed_with_all_that_is_said_with_it(scene):
    asked = scene.challenge().last(3)
    scene.reply(3, "Stay out")
    change = "Actually no, sorry, changed my mind. Zoë wants that door shut too, so I'm with Bob."
    assert "“Stand with Bob”" in scene.reply(3, change, to=asked)
    scene.reply(3, "She helps. Zoë puts her back against the door and digs in her heels.")
    assert (scene.state.conflict.choice(3).stance, len(scene.posts)) == ("ally", 2)
    scene.reply(2, "I accept")
    assert "digs in her heels" in str(scene.posts)


@pytest.mark.parametrize("answers", [["No, that's story, please post it."], ["No", "Post it"]])
def test_words_that_seemed_to_ask_for_time_can_still_be_posted(scene, answers):
    words = (
        "I need longer, maybe, I really could not say how long it takes me to get down all of "
        "those stairs on my own."
    )
    assert "more time?" in scene.reply(2, words)
    for answer in answers:
        scene.reply(2, answer)
    assert (scene.posts[-1], held(scene, 2)) == ((2, "story", words), [])


@pytest.mark.parametrize("salutation", ["Dear all,", "Hallo zusammen,", "Dear Ruth,"])
def test_a_salutation_is_no_post_of_its_own(scene, salutation):
    scene.reply(2, f"{salutation}\n\n{PROSE}")
    assert scene.posts[1:] == [(2, "story", PROSE)]


def test_a_question_in_brackets_below_the_story_goes_to_the_table(table):
    aside = "(Do tortoises float? Asking for a friend!)"
    table.reply(1, f"{PROSE}\n\n{aside}")
    assert sorted(table.posts) == [(1, "frame", PROSE), (1, "ooc", aside)]


def test_a_tapped_challenge_is_not_quoted_back_as_a_command(scene):
    receipt = scene.reply(2, "/challenge 1")
    assert ("What is at stake" in receipt, "/challenge" in receipt) == (True, False)


def test_a_long_name_is_known_with_a_letter_missing(invite):
    table = invite()
    table.reply(1, "/character Margaret\nA teacher.")
    table.cast(2, 3).frame().challenge().reply(3, "rooting for margret")
    assert table.state.conflict.choice(3).behind == 1


def test_the_second_narrator_adds_nothing_in_their_own_words(scene):
    scene.load_dice(6, 1, 6).challenge().reply(3, "Stand with Ruth")
    scene.reply(2, "I accept")
    scene.reply(1, PROSE)
    assert (3, "narrate") in scene.waits
    scene.reply(3, "Nothing to add from me, you two nailed it!")
    assert (3, "narrate") not in scene.waits
