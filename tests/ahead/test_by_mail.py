import json

import pytest

from games.actions.erasure import delete_account
from games.audience.own_data import own_data
from games.models import WordsAhead
from tests.mails import buttons, text_of
from tests.table import PROSE
from tests.views.visitor import visit

SCENE = "Dawn on the roof. The ladder is gone, and something climbs the drainpipe."
WIN = "Bob wrenches the keys from her hand and backs toward the van."


def close(table):
    for seat in (2, 3, 1):
        table.now(seat, "/done")


def given(table, seat):
    own = (each for each in table.state.ahead if each.seat == seat)
    return [
        (each.kind, each.stance if each.kind == "side" else each.accepts, each.target)
        for each in own
    ]


def all_that_others_see(table, *seats):
    mails = (text_of(mail) for seat in seats for mail in table.mails(seat))
    pages = (visit(table, seat).open().html for seat in seats)
    return "\n".join([*mails, *pages, json.dumps(table.export)])


def test_a_framing_is_private_until_its_turn_and_then_plays_with_no_question(scene):
    receipt = scene.reply(2, f"/next The Roof\n/with me Zoë\n{SCENE}")
    assert "Your next scene is kept" in receipt
    for seat in (1, 3):
        scene.reply(seat, "/status")
    seen = all_that_others_see(scene, 1, 3)
    assert [words for words in ("drainpipe", "The Roof", "given_ahead") if words in seen] == []

    close(scene)
    post = scene.game.posts.latest("number")
    assert (post.seat.number, post.kind, post.title, post.text) == (2, "frame", "The Roof", SCENE)
    assert post.html == f"<p>{SCENE}</p>"
    assert scene.state.scene.present == {2, 3}
    assert scene.waits == {(1, "play"), (2, "close"), (3, "play")}
    assert "Bob wrote this framing ahead." in scene.read(2)
    assert not any("what is the next scene?" in text_of(mail) for mail in scene.mails(2))
    assert not WordsAhead.objects.exists()


def test_the_rest_of_a_closing_message_does_not_land_in_the_next_scene(scene):
    scene.reply(2, f"/done\n/next\n{SCENE}")
    scene.reply(1, "/close")
    scene.reply(3, PROSE)
    assert scene.state.turn == 2
    assert (3, "play") in scene.waits


@pytest.mark.parametrize(
    "reply",
    [
        f"{PROSE}\n\nMy next scene:\n{SCENE}",
        f"{PROSE}\n\n**My next scene:** {SCENE}",
        f"{PROSE}\nfor my next turn - {SCENE}",
        f"{PROSE}\n\nMeine nächste Szene: {SCENE}",
        f"{PROSE}\n\n/nächste\n{SCENE}",
        f"{PROSE}\n/next {SCENE}",
        f"/next\n{SCENE}\n/story\n{PROSE}",
    ],
)
def test_a_framing_goes_along_with_a_post(scene, reply):
    scene.reply(2, reply)
    assert scene.posts[-1] == (2, "story", PROSE)
    assert WordsAhead.objects.get().text == SCENE


def test_words_above_the_buttons_command_are_the_framing(scene):
    scene.reply(2, f"{SCENE}\n\n{buttons(scene.last(2))['My next scene']}")
    assert (len(scene.posts), WordsAhead.objects.get().text) == (1, SCENE)


def test_only_the_next_framer_is_invited_and_by_no_mail_of_its_own(table):
    before = [len(table.mails(seat)) for seat in (2, 3)]
    table.frame()
    assert [len(table.mails(seat)) - 1 for seat in (2, 3)] == before
    assert ["You frame the next scene." in table.read(seat) for seat in (2, 3)] == [True, False]


def test_on_ones_own_turn_it_is_simply_the_framing(table):
    table.reply(1, f"/next\n{SCENE}")
    assert (table.posts, table.state.ahead) == ([(1, "frame", SCENE)], ())


def test_it_can_be_changed_and_taken_back(scene):
    scene.reply(2, f"/next\n{PROSE}")
    scene.reply(2, f"/next\n{SCENE}")
    assert WordsAhead.objects.get().text == SCENE
    assert "will not be played" in scene.reply(2, "Take back my next scene")
    close(scene)
    assert scene.waits == {(2, "frame")}
    assert scene.seat(2).drafts.get().text == SCENE


@pytest.mark.parametrize(
    ("answer", "framed"),
    [
        ("Yes", SCENE),
        ("Yes, post it", SCENE),
        ("No", None),
        (f"{PROSE} {PROSE}", f"{PROSE} {PROSE}"),
    ],
)
def test_after_an_escape_its_author_is_asked_first(scene, answer, framed):
    scene.reply(2, f"/next The Roof\n{SCENE}")
    scene.reply(1, "/sacrifice 4 for Zoë")
    scene.now(3, f"/narrate\n{PROSE}")
    assert scene.waits == {(2, "frame")}
    letter = scene.read(2)
    assert "A character has died or escaped" in letter
    assert "drainpipe" in letter
    scene.reply(2, answer)
    assert (scene.state.scene and scene.posts[-1][2]) == framed


@pytest.mark.parametrize(
    "reply",
    [
        f"/accept\n/ifwin\n{WIN}",
        f"/ifwin {WIN}\n/accept",
        f"I accept.\n\n/ifwin\n{WIN}",
        f"Bring it on.\n\nIf I win: {WIN}",
        f"I accept. If I win, {WIN}",
        f"Ich nehme an.\n\nWenn ich gewinne:\n{WIN}",
    ],
)
def test_a_narration_plays_in_the_same_message_as_the_roll(scene, reply):
    scene.load_dice(1, 6).challenge()
    scene.reply(3, "/pass")
    scene.reply(2, reply)
    assert scene.posts[2:] == [(2, "narration", WIN)]
    assert scene.waits == {(2, "frame")}
    assert scene.game.posts.get(kind="narration").conflict().winner == "challenged"


def test_a_narration_goes_with_a_challenge_whose_stakes_keep_their_own_if(scene):
    scene.load_dice(6, 1).reply(1, f"/challenge Bob\nIf I win, I drive.\n\nIf I win:\n{WIN}")
    assert scene.posts[-1] == (1, "challenge", "If I win, I drive.")
    assert WordsAhead.objects.get().text == WIN


def test_an_unused_narration_comes_back_in_the_next_letter_and_to_nobody_else(scene):
    scene.load_dice(6, 1).challenge()
    scene.reply(2, f"/accept\n/ifwin\n{WIN}")
    before = len(scene.mails(2))
    scene.reply(3, "/pass")
    assert len(scene.mails(2)) == before + 1
    assert "is not used" in scene.read(2)
    assert WIN in scene.read(2)
    assert scene.seat(2).drafts.get().text == WIN
    assert "wrenches" not in all_that_others_see(scene, 1, 3)


def test_a_narration_beside_a_back_down_is_held_and_the_answer_counts(scene):
    scene.challenge()
    assert WIN in scene.reply(2, f"/backdown\n/ifwin\n{WIN}")
    assert not scene.state.conflict


def test_a_co_narrator_is_asked_whether_their_words_still_fit(scene):
    scene.load_dice(1, 6, 6).challenge()
    scene.reply(3, f"/ally Bob\n/ifwin\n{WIN}")
    scene.reply(2, "/accept")
    assert "You share the narration" in scene.read(3)
    scene.reply(3, "yes")
    assert scene.posts[-1] == (3, "narration", WIN)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("If challenged, I accept.", [("answer", True, None)]),
        ("(if anyone challenges me i back down)", [("answer", False, None)]),
        ("Oh, and if Ruth challenges me, I won't back down!", [("answer", True, 1)]),
        ("I accept if challenged", [("answer", True, None)]),
        ("Falls mich jemand herausfordert, nehme ich an.", [("answer", True, None)]),
        ("I'm with Zoë.", [("side", "support", 3)]),
        ("I’m on Ruth’s side", [("side", "support", 1)]),
        ("If it comes to a fight, I'll help Ruth.", [("side", "ally", 1)]),
        ("Wenn es zum Streit kommt, halte ich mich raus.", [("side", "pass", None)]),
        (
            "If challenged, I accept, and I'm with Ruth.",
            [("answer", True, None), ("side", "support", 1)],
        ),
        ("\n/ahead ally Ruth", [("side", "ally", 1)]),
        ("\n/vorab nachgeben", [("answer", False, None)]),
    ],
)
def test_an_answer_ahead_goes_with_a_post_and_stays_out_of_it(scene, words, expected):
    scene.reply(2, f"{PROSE} {words}")
    assert scene.posts[1:] == [(2, "story", PROSE)]
    assert given(scene, 2) == expected


@pytest.mark.parametrize(
    "story",
    [
        'Bob folds his arms and looks at the two of them. "I\'m with Ruth."',
        "“Listen. If challenged, I accept. That is my whole creed,” Bob says to the window.",
        "I'm with Ruth. We drag the jukebox across the floor and wedge it against the door.",
        "If it comes to a fight, Bob will swing the skillet until his arm gives out.",
        "Bob counts the shells. If I win, he thinks, I will never come back to this rotten town.",
    ],
)
def test_fiction_that_sounds_like_it_is_posted_whole(scene, story):
    if "story, or a word to the table" in (scene.reply(2, f"{PROSE}\n\n{story}") or ""):
        scene.reply(2, "Post it")
    assert (scene.posts[-1][2], scene.state.ahead) == (f"{PROSE}\n\n{story}", ())


def test_a_conflict_that_everyone_has_answered_ahead_takes_one_message(scene):
    scene.reply(2, f"{PROSE}\n\nIf challenged, I accept.\n\nMy next scene:\n{SCENE}")
    scene.reply(3, "I'm with Ruth")
    scene.load_dice(6, 1, 1).reply(1, f"/challenge Bob\nThe keys.\n/ifwin\n{WIN}")
    assert scene.posts[-2:] == [(1, "narration", WIN), (2, "frame", SCENE)]
    assert "Answered ahead: Bob accepts the challenge." in scene.read(3)


def test_a_post_that_closes_the_scene_counts_though_its_answer_ahead_is_moot(scene):
    scene.reply(1, "/close")
    scene.reply(3, "/done")
    assert "Not kept for later" in scene.reply(2, f"{PROSE}\n\nIf challenged, I accept.")
    assert scene.posts[-1] == (2, "story", PROSE)


def test_a_framing_can_bring_an_answer_for_its_own_scene(table):
    table.reply(1, f"{SCENE} {PROSE}\n\nIf challenged, I back down.")
    assert given(table, 1) == [("answer", False, None)]


@pytest.mark.parametrize("language", ["en", "de"])
def test_casting_offers_the_orders_and_each_label_gives_its_order(invite, language):
    table = invite(4)
    table.reply(2, f"/language {language}")
    table.cast(2)
    letter = table.last(2)
    labels = [x for x, sent in buttons(letter).items() if sent.startswith(("/order", "/dauer"))]
    assert len(labels) == 5
    for label in labels:
        before = table.state.seat(2).orders
        table.reply(2, label, to=letter)
        assert table.state.seat(2).orders != before, label
    assert table.posts == []


@pytest.mark.parametrize(("answer", "accepts"), [("Yes please!", True), ("no thanks", None)])
def test_a_plain_answer_to_the_offer_of_orders(invite, answer, accepts):
    table = invite(4).cast(2)
    table.reply(2, answer)
    assert (table.state.seat(2).orders.accepts, table.posts) == (accepts, [])


def test_an_order_can_come_with_the_character(invite):
    table = invite()
    assert "“Always accept”" in table.read(2)
    table.reply(2, "Bob Finch. The night cook, who has never left this town.\n\nAlways accept")
    assert table.state.seat(2).orders.accepts
    assert "accept" not in table.seat(2).sheet.text


def test_the_words_are_in_ones_data_and_go_with_the_account(scene):
    scene.reply(2, f"/next\n{SCENE}")
    assert own_data(scene.player(2))["seats"][0]["written_ahead"][0]["text"] == SCENE
    seat = scene.seat(2)
    delete_account(seat.player)
    assert not WordsAhead.objects.exists()
    assert not seat.drafts.exists()
    assert not seat.notices.exists()
