import pytest

from games.models import WordsAhead
from games.rules.state import Orders
from tests.ahead.test_by_mail import SCENE, WIN, given
from tests.table import PROSE

LOSS = "Bob sits down on the kerb and weeps."


def talk(table):
    return " ".join(text for _seat, kind, text in table.posts if kind == "ooc")


@pytest.mark.parametrize(
    "reply",
    [
        f"Annehmen.\nWenn ich gewinne: {WIN}\nWenn ich verliere: {LOSS}",
        f"I accept.\n\nIf I lose, {LOSS}\nIf I win, {WIN}",
        f"I accept. And in case I win: {WIN} But if I lose: {LOSS}",
    ],
)
def test_words_for_a_defeat_are_held_and_those_for_a_win_kept(scene, reply):
    receipt = scene.challenge().reply(2, reply)
    assert (len(scene.posts), scene.state.conflict.accepted) == (2, True)
    assert WordsAhead.objects.get().text == WIN
    assert "words for a defeat" in receipt
    assert LOSS in scene.seat(2).drafts.get().text


def test_both_outcomes_under_a_bare_challenge_are_its_stakes(scene):
    scene.reply(1, "/challenge Bob\nIf I win: I drive.\nIf I lose: you do.")
    assert scene.posts[-1] == (1, "challenge", "If I win: I drive.\nIf I lose: you do.")


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        (
            "Oh and yes, accept any challenges for me, I don't want to hold people up.",
            {"accepts": True},
        ),
        ("Herausforderungen bitte immer annehmen.", {"accepts": True}),
        ("always acept", {"accepts": True}),
        ("I'd rather keep out of other people's fights.", {"passes": True}),
        ("Ich halte mich ab jetzt immer raus.", {"passes": True}),
        ("From now on just back down for me", {"accepts": False}),
        ("He will always give in.", {}),
        ("Bob can never rescue anyone.", {}),
        ("I will always accept what the night brings.", {}),
    ],
)
def test_standing_orders_beside_a_character(invite, words, orders):
    table = invite()
    table.reply(2, f"Bob Finch. The night cook, who has never left this town.\n\n{words}")
    assert table.state.seat(2).orders == Orders(**orders)
    assert table.state.seat(2).cast
    assert not orders or table.seat(2).sheet.text.endswith("this town.")


def test_a_yes_to_the_offer_can_bring_a_second_order(invite):
    table = invite(4).cast(2)
    table.reply(2, "Yes do that. And I'd rather keep out of other people's fights.")
    assert (table.state.seat(2).orders, table.posts) == (Orders(accepts=True, passes=True), [])


def test_always_makes_an_answer_an_order(scene):
    scene.challenge().reply(3, "Stay out, and do that always from now on")
    assert scene.state.seat(3).orders.passes
    assert scene.state.conflict.choice(3)


def test_an_order_from_a_holiday_does_not_end_it(scene):
    assert "leave us a scene for your turn" in scene.reply(3, "/away")
    scene.reply(3, "Kurz aus dem Urlaub: Immer nachgeben")
    assert (scene.state.seat(3).orders.accepts, scene.state.seat(3).away) == (False, True)


@pytest.mark.parametrize(
    "words",
    [
        "By the way I've changed my mind, don't accept challenges for me any more, ask me first.",
        "I told you to stop accepting for me! Please cancel that standing order.",
        "Bitte nicht mehr für mich annehmen.",
    ],
)
def test_an_order_is_ended_in_ones_own_words(scene, words):
    scene.reply(2, "/order accept")
    scene.reply(2, words)
    assert (scene.state.seat(2).orders, talk(scene)) == (Orders(), "")


def test_a_change_of_side_replaces_the_first_and_stays_secret(scene):
    scene.reply(2, "I'm on Zoë's side.")
    scene.reply(2, "Sorry, changed my mind, I'm on Ruth's side, not Zoë's.")
    assert (given(scene, 2), talk(scene)) == ([("side", "support", 1)], "")


def test_a_change_of_mind_that_we_cant_read_is_not_posted(scene):
    scene.reply(2, "I'm on Zoë's side.")
    receipt = scene.reply(2, "Changed my mind, the vet has the better claim")
    assert "could not tell what you want to change" in receipt
    assert (given(scene, 2), len(scene.posts)) == ([("side", "support", 3)], 1)


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("Forget the scene I just sent, I'll write it when I get there.", None),
        ("Vergiss die Szene, die ich eben geschickt habe.", None),
        (
            f"Actually scrap that roof scene I sent. When it's my turn use this instead: {PROSE}",
            PROSE,
        ),
        (f"Hier schon mal meine Szene, falls ich dran bin: {PROSE}", PROSE),
    ],
)
def test_a_scene_is_taken_back_or_replaced_in_ones_own_words(scene, words, kept):
    scene.reply(2, f"/next\n{SCENE}")
    scene.reply(2, words)
    assert WordsAhead.objects.values_list("text", flat=True).first() == kept
    assert len(scene.posts) == 1


def test_a_post_for_the_present_can_follow_the_next_scene(scene):
    receipt = scene.reply(2, f"My next scene: {SCENE}\n\nAnd for the current scene: {PROSE}")
    assert (WordsAhead.objects.get().text, scene.posts[-1]) == (SCENE, (2, "story", PROSE))
    assert SCENE in receipt


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("If anyone picks a fight with me this time I'll just give in.", [("answer", False, None)]),
        (
            "Falls mich jemand herausfordert, bin ich dabei. Ansonsten halte ich zu Ruth.",
            [("answer", True, None), ("side", "support", 1)],
        ),
    ],
)
def test_answers_in_other_words(scene, words, expected):
    scene.reply(2, f"{PROSE} {words}")
    assert (given(scene, 2), scene.posts[1:]) == (expected, [(2, "story", PROSE)])


@pytest.mark.parametrize(
    "words",
    [
        "What have I got set up at the moment?",
        "Was habe ich eigentlich alles vorab eingestellt?",
        "What are my standing orders?",
        "Show me my next scene",
    ],
)
def test_a_player_can_ask_what_is_waiting(scene, words):
    scene.reply(2, f"/order accept\n/next\n{SCENE}")
    receipt = scene.reply(2, words)
    assert (SCENE in receipt, "always accept" in receipt, len(scene.posts)) == (True, True, 1)
