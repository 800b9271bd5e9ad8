"""Story that is held beside another matter is played once that is settled, or pointed out."""

import pytest

from tests.language.test_plain_replies import held

STORY = "Bob drags the jukebox against the door and leans on it, breathing hard."
CAST = (
    "Hi all!! So sorry, only just seen this, year end is mad here. Count me in!\n\n"
    "I'll be Tasha Reid, 27, works the coffee counter, nine days out of prison and really "
    "can't afford trouble. A customer scratched her arm and she's keeping her sleeve down.\n\n"
    "Oh and nothing with dogs getting hurt please, I can't cope."
)


@pytest.mark.parametrize(
    "answer",
    [
        "/avoid dogs getting hurt",
        "/offscreen dogs getting hurt",
        "Leave it out",
        "Yes please, no dogs getting hurt at all. Thank you!",
    ],
)
def test_a_character_beside_a_limit_is_cast_however_that_is_answered(invite, answer):
    table = invite()
    assert "“dogs getting hurt”" in table.reply(1, CAST)
    assert not table.seat(1).character
    table.reply(1, answer)
    assert table.seat(1).character == "Tasha Reid"
    assert [each.text for each in table.game.subjects.all()] == ["dogs getting hurt"]
    assert "cope" not in str(table.export)


@pytest.mark.parametrize(
    "answer",
    [
        "Neither",
        "what no neither i was just asking",
        "neither thanks",
        "Weder noch, wollte nur fragen",
        "just the mails",
        "/mail off",
    ],
)
def test_story_beside_a_wish_to_stop_is_posted_if_the_player_stays(scene, answer):
    assert "leave this film for good?" in scene.reply(2, f"{STORY}\n\nCan I leave the game?")
    scene.reply(2, answer)
    assert (scene.posts[1:], scene.seat(2).left) == ([(2, "story", STORY)], False)
    assert not scene.seat(2).has_left


@pytest.mark.parametrize(
    "answer",
    ["Leave this film", "the second one", "leave", "I want to leave the game", "/quit yes"],
)
def test_story_beside_a_wish_to_stop_stays_held_if_the_player_leaves(scene, answer):
    scene.reply(2, f"{STORY}\n\nCan I leave the game?")
    assert "You have left the film." in scene.reply(2, answer)
    assert scene.seat(2).has_left
    assert scene.posts[1:] == []
    assert any(STORY in text for text in held(scene, 2))


@pytest.mark.parametrize("answer", ["just the mails", "/mail off"])
@pytest.mark.parametrize("meanwhile", [[(1, "/pause")], [(n, "/close") for n in (1, 3, 2)]])
def test_the_mail_stops_although_the_story_no_longer_fits(scene, meanwhile, answer):
    scene.reply(2, f"{STORY}\n\nCan I leave the game?")
    question = scene.last(2)
    for seat, command in meanwhile:
        scene.now(seat, command)
    receipt = scene.reply(2, answer, to=question)
    assert scene.player(2).mail == "off"
    assert "are still held" in " ".join(receipt.split())
    assert scene.posts[1:] == []
    assert sum(STORY in text for text in held(scene, 2)) == 1


@pytest.mark.parametrize(
    "question", ["wait am i out of the game now?", "Does that mean I'm out of the game"]
)
def test_asking_whether_one_is_out_is_no_wish_to_leave(scene, question):
    assert "for good" not in scene.reply(2, f"{STORY} {question}")
    assert scene.posts[1:] == [(2, "story", STORY), (2, "ooc", question)]


@pytest.mark.parametrize("answer", ["story, its bob talking", "story, thats just how he talks"])
def test_a_reason_for_story_does_not_take_its_place(scene, answer):
    words = "we need to get out of here now"
    assert "story, or a word to the table" in scene.reply(2, words)
    scene.reply(2, answer)
    assert scene.posts[1:] == [(2, "story", words)]


def test_held_words_that_a_reply_passes_over_are_pointed_out(scene):
    scene.challenge().reply(2, STORY)
    receipt = scene.reply(2, "Please nothing with spiders")
    assert f"“{STORY}” are still held" in " ".join(receipt.split())
    assert STORY in held(scene, 2)


def test_held_words_that_are_used_are_not(scene):
    scene.challenge().reply(2, STORY)
    assert "still held" not in scene.reply(2, "I accept")
