"""Where the words of a plain reply end up, when it holds a move, story and talk at once."""

import pytest

from tests.language.test_plain_replies import held, place


@pytest.mark.parametrize(
    ("words", "name", "description"),
    [
        ("I'll play Margaret Pell, 54, a vet.", "Margaret Pell", "Margaret Pell, 54, a vet."),
        ("Ich spiele Ilse Brandt, 46, Putzfrau.", "Ilse Brandt", "Ilse Brandt, 46, Putzfrau."),
        ("So glad we're doing this! I'll play Moira, 61, a vet.", "Moira", "Moira, 61, a vet."),
        ("Can I be Dawn Pike? She's 39, a nurse.", "Dawn Pike", "Dawn Pike. She's 39, a nurse."),
        ("ill be des. retired engineer, 71", "des", "des. retired engineer, 71"),
        ("My character is named Park Ji-ho. He is a cook.", "Park Ji-ho", None),
    ],
)
def test_the_cast_list_has_the_character_without_the_lead_in(invite, words, name, description):
    table = invite()
    table.reply(1, words)
    seat = table.seat(1)
    assert (seat.character, seat.sheet.text) == (name, description or words)


@pytest.mark.parametrize(
    "words", ["Des", "why am i called blue, my name is Des", "my characters name is Des"]
)
def test_a_nameless_character_is_named_by_a_reply_to_any_mail(invite, words):
    table = invite()
    table.reply(2, "A retired engineer, 71, who only came for compost.")
    table.cast(1, 3).now(2, words)
    assert table.seat(2).character == "Des"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Oh, my character is called Robert Lane, by the way", "Robert Lane"),
        ("Meine Figur heißt jetzt Robert", "Robert"),
        ("Sorry all, the dog? His name is Rex", "Bob"),
    ],
)
def test_a_character_is_renamed_only_in_so_many_words(scene, words, name):
    scene.reply(2, words)
    assert scene.seat(2).character == name


def test_talk_below_the_story_is_posted_after_it_under_the_players_name(scene):
    story, talk = "Bob drags the jukebox against the door.", "Anyone for the pub on Friday?"
    scene.reply(2, f"{story}\n\n{talk}", From="Tom Reilly <player2@example.com>")
    assert scene.posts[1:] == [(2, "story", story), (2, "ooc", talk)]
    assert "Tom Reilly · Table talk" in scene.reply(1, "/status")


def test_story_beside_a_declined_rescue_is_story(scene):
    story = "Zoë watches him go under and keeps hold of the rail."
    place(scene, s2=1).win().reply(3, f"{story} No rescue.")
    assert (scene.posts[-1], (3, "rescue") in scene.waits) == ((3, "story", story), False)


@pytest.mark.parametrize(
    "words",
    [
        "I'm so sorry, I really wish I could, but Zoë's got to look after herself here.",
        "Who bought these dice?\n\nZoë can't save either of them.",
        "Tut mir leid, Zoë ist zu weit weg.",
    ],
)
def test_a_polite_no_declines_a_rescue(scene, words):
    place(scene, s2=1).win().reply(3, words)
    assert ((3, "rescue") in scene.waits, scene.state.doomed) == (False, {2})


@pytest.mark.parametrize(
    ("words", "stakes"),
    [
        ("I challenge Ruth for the van", "The van"),
        ("I want to challenge Ruth on this: Bob gets the key.", "Bob gets the key."),
        ("I'm taking on Ruth: does Bob reach the van?", "does Bob reach the van?"),
        ("Ich fordere Ruth heraus um den Lieferwagen", "Es geht um den Lieferwagen"),
        (
            "Bob gets a spade. He wants the cellar opened. challenge ruth",
            "He wants the cellar opened.",
        ),
    ],
)
def test_stakes_stand_alone(scene, words, stakes):
    scene.reply(2, words)
    assert scene.posts[-1] == (2, "challenge", stakes)


def test_a_character_is_known_by_their_trade(invite):
    table = invite().cast(2, 3)
    table.reply(1, "Ruth Okafor, 58, the diner's chef.")
    table.frame().reply(2, "I challenge the chef for the cleaver")
    assert (table.state.conflict.challenged, table.posts[-1][2]) == (1, "The cleaver")
    table.reply(3, "rooting for the chef")
    assert table.state.conflict.choice(3).behind == 1


@pytest.mark.parametrize(("words", "answers"), [("Ruth", []), ("she", ["Ruth"])])
def test_held_words_can_be_story_and_also_a_challenge(scene, words, answers):
    doubtful = f"no way is {words} getting that door"
    assert "story, or a word to the table" in scene.reply(2, doubtful)
    for answer in ("It's story, and also a challenge", *answers):
        scene.reply(2, answer)
    assert (scene.posts[-1], held(scene, 2)) == ((2, "challenge", doubtful), [])


@pytest.mark.parametrize(
    ("words", "story"),
    [
        (
            "{} Dice, please.",
            "Bob has no idea, and won't admit it. He seizes the cover and heaves.",
        ),
        ("yes {}", "bob snatches the keys and runs for the door"),
    ],
)
def test_story_beside_an_acceptance_is_story(scene, words, story):
    scene.challenge().reply(2, words.format(story))
    assert (scene.posts[-1], scene.waits) == ((2, "story", story), {(3, "side")})


def test_a_she_keeps_the_sentence_that_says_who(scene):
    story = "Zoë stands with Ruth though, after all that. She grabs the other handle."
    scene.challenge().reply(2, "I accept")
    scene.reply(3, f"Oh that's SO good. {story}")
    assert scene.posts[2:4] == [(3, "ooc", "Oh that's SO good."), (3, "story", story)]


@pytest.mark.parametrize(
    "words",
    [
        "1. three bags of compost still in the boot\n2. yes",
        "Loved this!! For the credits: Club Tropicana plays. Happy for anyone to read it.",
        "Ich habe nichts mehr hinzuzufügen. Veröffentlichen könnt ihr ihn gern.",
    ],
)
def test_the_credits_and_publishing_are_answered_at_once(credits_roll, words):
    credits_roll.reply(2, words)
    assert (credits_roll.seat(2).agrees, (2, "credits") in credits_roll.waits) == (True, False)


def test_a_refused_that_was_story_is_not_held_for_posting(scene):
    place(scene, s2=1).win().reply(3, "What a scene, everyone!")
    assert "Nothing was posted" in scene.reply(3, "That was story")
    assert held(scene, 3) == []


def test_a_supporter_next_to_the_zombies_is_warned_of_a_tie(scene):
    assert "On a tie, the zombies reach you" in place(scene, s3=1).challenge().read(3)


@pytest.mark.parametrize("words", ["Please call it off", "Bitte den Film absagen"])
def test_the_host_calls_the_film_off_in_plain_words_and_is_asked_once_more(invite, words):
    table = invite()
    assert "Call this film off for good?" in table.reply(1, words)
    table.reply(1, "yes")
    assert table.export["status"] == "cancelled"


def test_a_wish_for_another_language_is_not_asked_back(invite):
    table = invite()
    assert "Rückfrage" not in table.reply(2, "Bitte auf Deutsch")
    assert (table.player(2).language, held(table, 2)) == ("de", [])


def test_what_leads_up_to_a_challenge_in_its_sentence_is_story(scene):
    story = "Bob blows his whistle. He wants to shut the place, but Ruth won't have it"
    scene.reply(2, f"{story}, so I'm challenging Ruth: the diner closes now.")
    assert scene.posts[1:] == [(2, "story", story), (2, "challenge", "the diner closes now.")]


def test_announced_stakes_are_the_stakes(scene):
    story = "Bob has seen the bite. Ruth won't let go."
    scene.reply(2, f"{story} This is a conflict with Ruth, and what's at stake is who keeps Tim.")
    assert scene.posts[1:] == [(2, "story", story), (2, "challenge", "who keeps Tim.")]


def test_a_man_with_no_fingernails_is_no_limit(table):
    story = "A man in a lab coat climbs out of the deep end, very slowly, with no fingernails."
    table.reply(1, story)
    assert table.posts == [(1, "frame", story)]


def test_a_challenge_that_we_asked_about_can_be_aimed_elsewhere(scene):
    assert "do you challenge Ruth" in scene.reply(2, "I might have it out with Ruth")
    scene.reply(2, "No, not Ruth. I challenge Zoë for the van")
    assert (scene.state.conflict.challenged, held(scene, 2)) == (3, [])


def test_a_label_for_one_rescue_can_go_on_to_decline_the_other(invite):
    table = place(invite(4).cast().frame(), s2=1, s3=1).load_dice(6, 6, 1, 1).challenge()
    for seat, words in ((2, "I accept"), (3, "Stay out"), (4, "Stay out")):
        table.reply(seat, words)
    table.reply(4, "save bob. not zoe")
    assert (table.state.doomed, (4, "rescue") in table.waits) == ({3}, False)


def test_with_and_a_name_is_short_for_stand_with(scene):
    scene.challenge().reply(3, "with bob")
    assert scene.state.conflict.choice(3).stance == "ally"


def test_held_story_is_posted_with_the_tap_that_declines_a_rescue(scene):
    story = "Zoë counts the tins on the shelf and lights a candle."
    assert "Which is it?" in place(scene, s2=1).win().reply(3, story)
    scene.reply(3, "/pass")
    assert (scene.posts[-1], (3, "rescue") in scene.waits) == ((3, "story", story), False)


def test_the_start_of_an_absence_is_not_its_end(scene):
    scene.reply(2, "Ich bin ab morgen bis zum 10. Januar im Urlaub.")
    assert scene.seat(2).away_until.day >= 10
    assert "without you for now?" in scene.reply(3, "I'm off on holiday from Friday until the 15th")
