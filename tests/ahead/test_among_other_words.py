import pytest

from games.models import WordsAhead
from games.rules.state import Orders
from tests.ahead.test_by_mail import SCENE, WIN, given
from tests.ahead.test_in_own_words import talk
from tests.table import PROSE

ACCEPT, BACK_DOWN, STAY_OUT = (
    ("answer", True, None),
    ("answer", False, None),
    ("side", "pass", None),
)
FOR_RUTH = ("side", "support", 1)
HOPE = "Hope that's ok, not as good as Ruth's!"


@pytest.mark.parametrize(
    "words",
    [
        "Ruth you menace. Yes, go on then, and just always accept for me from now on as I keep "
        "holding everyone up.",
        "The cheek of him! Bring it on. And just say yes to these for me from now on, I'm always "
        "the one holding everyone up.",
        "I accept and please accept for me in future because I'm rarely at my desk",
        "Yes. Could you just always accept for me?",
        "The cheek of her! Feel free to accept these automatically so nobody has to wait :)",
        "Ja, ich nehme an, und nehmt künftig einfach immer für mich an, weil ich so selten da bin.",
        "Na gut, angenommen. Sagt ab jetzt einfach immer ja für mich, ich halte sonst alle auf.",
    ],
)
@pytest.mark.parametrize("story", ["", PROSE])
def test_an_order_within_an_answer(scene, words, story):
    scene.challenge().reply(2, f"{words}\n\n{story}")
    assert (scene.state.conflict.accepted, scene.state.seat(2).orders.accepts) == (True, True)
    assert [text for _seat, kind, text in scene.posts[2:] if kind != "ooc"] == [story][: len(story)]
    assert "for me" not in talk(scene)


def test_the_answer_for_now_may_differ_from_the_order(scene):
    scene.challenge().reply(2, "I back down, but always accept for me from now on.")
    assert (scene.state.conflict, scene.state.seat(2).orders.accepts) == (None, True)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("If anyone wants to stop him, I accept.", [ACCEPT]),
        ("if anyone tries to stop bob i accept", [ACCEPT]),
        ("If Ruth has a problem with that, I back down.", [("answer", False, 1)]),
        ("If challenged I accept, no need to ask me x", [ACCEPT]),
        ("Oh, and sorry, if anyone challenges me I accept.", [ACCEPT]),
        ("If challenged I back down because Bob is a coward.", [BACK_DOWN]),
        ("If challenged, I accept, otherwise I'll stay out of it.", [ACCEPT, STAY_OUT]),
        ("If challenged, I accept. Otherwise count me out.", [ACCEPT, STAY_OUT]),
        ("I'm on Ruth's side if it comes to a fight, poor woman.", [FOR_RUTH]),
        ("I'm on Ruth's side if it kicks off (she needs all the help she can get).", [FOR_RUTH]),
        ("I'm with Ruth, she saved me once.", [FOR_RUTH]),
        ("I'm with Ruth. She saved me once, poor thing.", [FOR_RUTH]),
        ("I'll stay out of any fights.", [STAY_OUT]),
        (
            "Wenn ich herausgefordert werde, nehme ich an. Sonst halte ich mich raus.",
            [ACCEPT, STAY_OUT],
        ),
        ("Falls ihn jemand aufhalten will, nehme ich an.", [ACCEPT]),
        ("Wenn es zum Streit kommt, bin ich für Ruth, die Arme.", [FOR_RUTH]),
        ("Ich bin für Ruth, sie hat mich immerhin einmal gerettet.", [FOR_RUTH]),
        ("If challenged I accept, but only if it's Ruth.", []),
    ],
)
def test_an_answer_ahead_and_the_remarks_on_it_stay_private(scene, words, expected):
    scene.reply(2, f"{PROSE}\n\n{words}")
    assert (given(scene, 2), scene.posts[1:]) == (expected, [(2, "story", PROSE)])


def test_an_answer_with_a_further_condition_is_held(scene):
    assert "further condition" in scene.reply(2, "If challenged I accept, unless it's Ruth.")
    assert (given(scene, 2), len(scene.posts)) == ([], 1)


def test_a_move_in_the_same_sentence_is_made(scene):
    scene.reply(2, "Nothing from me, but if challenged I accept.")
    assert (given(scene, 2), (2, "play") in scene.waits) == ([ACCEPT], False)


@pytest.mark.parametrize(
    "story",
    [
        "If anyone tries to stop me, I'll fight.",
        "If anyone offers me a drink, I accept.",
        "If anyone wants to stop her, I accept, Bob says.",
        "I'm with Ruth, crouched behind the counter.",
        "I load the shotgun, and if it comes to a fight, I'll help Ruth.",
        "The dogs circle the van and always back down.",
        "I always accept as she hands me the bottle.",
        "Bob verriegelt die Tür. Sonst halte ich mich raus, denkt er.",
    ],
)
def test_fiction_gives_nothing_ahead(scene, story):
    receipt = scene.reply(2, f"{PROSE} {story}")
    assert (scene.state.ahead, scene.state.seat(2).orders) == ((), Orders())
    assert story in " ".join([receipt, *(text for *_rest, text in scene.posts)])


@pytest.mark.parametrize(
    ("heading", "chat"),
    [
        ("And I'll do my scene now too before I forget:", HOPE),
        ("Meine nächste Szene:", "Ich hoffe, das passt so. Schönes Wochenende euch allen!"),
    ],
)
def test_chat_under_a_scene_written_ahead_goes_to_the_table(scene, heading, chat):
    scene.reply(2, f"{PROSE}\n\n{heading}\n\n{SCENE}\n\n{chat}")
    assert WordsAhead.objects.get().text == SCENE
    assert scene.posts[1:] == [(2, "story", PROSE), (2, "ooc", chat)]


def test_chat_under_a_scene_that_follows_a_narration(scene):
    scene.load_dice(1, 6).challenge()
    scene.reply(3, "/pass")
    scene.reply(2, "/accept")
    scene.reply(2, f"{WIN}\n\nAnd I'll do my scene now too:\n\n{SCENE}\n\n{HOPE}")
    assert scene.posts[2:] == [(2, "narration", WIN), (2, "frame", SCENE), (2, "ooc", HOPE)]


def test_chat_under_a_narration_waits_while_its_authors_side_is_sealed(scene):
    scene.challenge().reply(3, f"/ally Bob\nIf I win:\n{WIN}\n\n{HOPE}")
    assert (WordsAhead.objects.get().text, talk(scene)) == (WIN, "")


def test_a_limit_under_a_heading_is_in_no_scene(scene):
    scene.reply(2, f"My next scene:\n{SCENE}\n\nPlease nothing with kids getting hurt, by the way.")
    assert (WordsAhead.objects.get().text, len(scene.posts)) == (SCENE, 1)


def test_a_winner_is_told_whose_die_took_the_narration(scene):
    scene.load_dice(2, 1, 6).challenge()
    scene.reply(2, f"/accept\n/ifwin\n{WIN}")
    scene.reply(3, "/ally Bob")
    scene.reply(3, PROSE)
    assert f"{scene.seat(3).character} threw the best die and narrates" in scene.read(2)
