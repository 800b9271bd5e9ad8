import pytest

from games.models import WordsAhead
from games.rules.state import Orders
from tests.ahead.test_by_mail import SCENE, WIN, given
from tests.ahead.test_in_own_words import talk
from tests.letters.test_what_letters_say import place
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
        "ya always accept",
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


@pytest.mark.parametrize(
    "heading", ["next scene: ", "*Next scene*\n", "New scene - ", "Nächste Szene: "]
)
def test_next_scene_is_a_heading_for_whoever_frames_next(scene, heading):
    scene.reply(2, f"{PROSE}\n{heading}{SCENE}")
    assert (WordsAhead.objects.get().text, scene.posts[1:]) == (SCENE, [(2, "story", PROSE)])


def test_next_scene_under_a_death(scene):
    place(scene, 5, 1, 5, zombies=0).win().now(1, f"/narrate\n{PROSE}")
    for helper in (1, 3):
        scene.now(helper, "/pass")
    death = "bob gets dragged thru the door grinning. best shift ever"
    framing = "the car park, dawn. van wont start. 30 of them coming over the wall, bob in front"
    scene.reply(2, f"{death}\n\nnext scene: {framing}")
    assert [text for *_rest, text in scene.posts[-2:]] == [death, framing]
    assert scene.posts[-1][1] == "frame"


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        (3, f"Next scene: {SCENE}"),
        (2, "Next scene: can we go up to the roof?"),
        (2, "Bob dreads the next scene: the cellar."),
    ],
)
def test_next_scene_is_otherwise_no_heading(scene, seat, words):
    scene.reply(seat, f"{PROSE}\n{words}")
    assert not WordsAhead.objects.exists()


@pytest.mark.parametrize(
    "words",
    [
        "if theres a fight im with the captain",
        "If it comes to a fight, I'll help the old man.",
        "I'm on the captain's side if it kicks off, poor man.",
        "If there's a fight I stand with him.",
        "I'm with the captain.",
        "If the captain challenges me, I back down.",
        "Wenn es zum Streit kommt, halte ich zum Hauptmann.",
        "Wenn es kracht, bin ich auf der Seite des Hauptmanns.",
        "Ich bin für den Hauptmann.",
    ],
)
def test_a_side_for_somebody_unknown_stays_private(scene, words):
    receipt = scene.reply(2, f"{PROSE} {words}")
    assert (given(scene, 2), scene.posts[1:]) == ([], [(2, "story", PROSE)])
    assert "one of these names: Ruth Okafor or Zoë" in receipt
    assert scene.seat(2).drafts.get().text == words


def test_a_side_for_somebody_unknown_may_stand_alone_or_beside_an_answer(scene):
    assert "one of these names" in scene.reply(2, "if theres a fight im with the captain")
    scene.reply(2, "If challenged I accept, otherwise I'm with the captain.")
    assert (given(scene, 2), len(scene.posts)) == ([ACCEPT], 1)


@pytest.mark.parametrize(
    "words",
    [
        "If it comes to a fight, I'll help myself to the shotgun.",
        "I'm with the kids.",
        "I'm with you all the way.",
        "Ich bin für heute raus.",
    ],
)
def test_not_everything_that_one_is_with_is_a_side(scene, words):
    assert "one of these names" not in scene.reply(2, f"{PROSE}\n\n{words}")


@pytest.mark.parametrize(
    ("answer", "remark"),
    [
        ("If anyone challenges me, I accept. ", "She'd never back down."),
        ("If challenged, I accept.\n", "Bob never backs down."),
        ("If challenged, I back down. ", "He's a coward. Always was."),
        ("If challenged, I accept. ", "Bob is too proud for anything else."),
        ("If challenged, I accept. ", "No need to ask me."),
        ("If it comes to a fight, I'm with Ruth. ", "Bob owes her."),
        ("Wenn mich jemand herausfordert, nehme ich an. ", "Sie würde nie nachgeben."),
        ("Wenn mich jemand herausfordert, nehme ich an. ", "Bob gibt nie klein bei."),
        ("Wenn mich jemand herausfordert, gebe ich nach. ", "Er ist ein Feigling."),
    ],
)
def test_a_remark_after_an_answer_ahead_belongs_with_it(scene, answer, remark):
    receipt = scene.reply(2, f"{PROSE}\n\n{answer}{remark}")
    assert (len(given(scene, 2)), scene.posts[1:]) == (1, [(2, "story", PROSE)])
    assert remark in receipt


@pytest.mark.parametrize(
    "words",
    [
        "Bob waits by the door.",
        "He loads the shotgun.",
        "The door won't open.",
        "She is gone.",
        "His hands are cold.",
        "Sie ist weg.",
        "He backs down the stairs, one step at a time.",
        "Er verriegelt die Tür.",
        "Have a good weekend, everyone!",
    ],
)
def test_story_or_chat_after_an_answer_ahead_is_posted(scene, words):
    scene.reply(2, f"{PROSE}\n\nIf challenged, I accept. {words}")
    assert given(scene, 2) == [ACCEPT]
    assert words in " ".join(text for *_rest, text in scene.posts)


@pytest.mark.parametrize(
    "words", ["There is no way out.", "Bob never takes his eyes off the door."]
)
def test_what_may_be_story_is_not_taken_for_a_reason(scene, words):
    receipt = scene.reply(2, f"{PROSE}\n\nIf challenged, I accept. {words}")
    assert "belongs with" not in receipt
    assert words in " ".join([receipt, *(text for *_rest, text in scene.posts)])
