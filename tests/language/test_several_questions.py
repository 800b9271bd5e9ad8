"""Replies to a mail with several questions, and words that a newer question has overtaken."""

import pytest

from games.rules.waits import owed_by
from tests.language.test_plain_replies import held, place

GATE = "The gate comes off its hinges and the whole street pours into the yard in their pyjamas."
TOR = "Das Tor bricht aus den Angeln, und die ganze Straße strömt im Schlafanzug in den Hof."
HOOK = "Ruth hooks him by the belt with the coat hanger and hauls him up the fire escape."


def owed(table, seat=1):
    return {
        wait.about if wait.kind == "rescue" else wait.kind for wait in owed_by(table.state, seat)
    }


def told(table):
    return [text for _seat, kind, text in table.posts if kind != "ooc"]


@pytest.fixture
def three_questions(scene):
    """Ruth is asked to narrate, and whether she saves Bob, and whether Zoë."""
    place(scene, s1=4, s2=1, s3=1).load_dice(6, 1, 1).challenge()
    scene.reply(2, "/accept")
    scene.reply(3, "/ally 2")
    assert owed(scene) == {"narrate", 2, 3}
    return scene


@pytest.fixture
def two_questions(scene):
    place(scene, s2=1).win()
    assert owed(scene) == {"narrate", 2}
    return scene


@pytest.mark.parametrize(
    "words",
    ["She waits. I pass, maybe.", "Mehr mache ich in dieser Szene nicht.", "I pass."],
)
def test_held_words_take_no_side_in_a_later_conflict(scene, words):
    scene.reply(3, f"Zoë schaut zum Kellerfenster und faltet die Hände. {words}\n" + "x" * 20000)
    scene.seat(3).drafts.update(text=f"Zoë schaut zum Kellerfenster und faltet die Hände. {words}")
    receipt = scene.last(3)
    scene.challenge().reply(3, "Post it", to=receipt)
    assert (3, "side") in scene.waits


@pytest.mark.parametrize("words", ["I stay out", "/pass"])
def test_a_held_answer_is_no_answer_to_the_next_conflict(scene, words):
    first = scene.challenge().last(3)
    scene.reply(2, "/backdown")
    scene.now(1, f"/narrate\n{GATE}")
    scene.now(2, f"/frame\n{GATE}")
    scene.reply(3, words, to=first)
    assert held(scene, 3) == [words]
    scene.now(2, "/challenge 1\nWho gets the van?")
    scene.reply(3, "/post")
    assert (3, "side") in scene.waits


@pytest.mark.parametrize(
    ("before", "story", "after"),
    [
        (
            "Sorry, late again, dentist overran!",
            'Zoë wrings out her headscarf into the bin. "I was only walking the dog," she says. '
            "She has no dog. Her boots are black to the knee.",
            "Hope that's the sort of thing?",
        ),
        (
            "Sorry sorry, dentist! Catching up now.",
            'Zoë butters her toast very carefully. "Perhaps two of them popped out for a walk. '
            'Teddy always did hate the food here." Her knife is shaking.',
            "Right, must dash x",
        ),
        ("Sorry, war beim Zahnarzt!", "Zoë wringt ihr Kopftuch über dem Papierkorb aus.", ""),
    ],
)
def test_story_for_the_scene_is_posted_although_a_side_is_owed_by_now(scene, before, story, after):
    call = scene.last(3)
    scene.challenge().reply(3, f"{before}\n\n{story}\n\n{after}", to=call)
    assert (told(scene)[-1], held(scene, 3), (3, "side") in scene.waits) == (story, [], True)


def test_a_side_in_reply_to_the_older_mail_is_not_posted(scene):
    call = scene.last(3)
    scene.challenge().reply(3, "Zoë wrings out her headscarf.\n\nI'm with Ruth.", to=call)
    assert scene.posts[-1][1] == "challenge"


@pytest.mark.parametrize(
    ("words", "story"),
    [
        (
            "Oh no, what have I done! Three questions, ok, doing them all at once as I'm on the "
            f"bus.\n\n1. {GATE}\n\n2. Yes I'll save Bob. {HOOK}\n\n3. Not Zoë, sorry!!",
            [GATE, HOOK],
        ),
        (f"Puh, drei Fragen!\n1) {TOR}\n2) Ja\n3) Zoë nicht, tut mir leid!", [TOR]),
        (f"1. {GATE} 2. yes 3. no", [GATE]),
        (f"{GATE}\n\n2. Yes\n3. No", [GATE]),
        (f"{GATE}\n\nSave Bob. No rescue for Zoë.", [GATE]),
    ],
)
def test_each_item_answers_its_own_question(three_questions, words, story):
    table = three_questions
    table.reply(1, words)
    assert (told(table)[-len(story) :], owed(table), held(table, 1)) == (story, set(), [])
    assert 2 not in table.state.doomed
    assert table.state.seat(1).space == 4


@pytest.mark.parametrize("unclear", ["Hmm, maybe", "No rescue for Bob"])
def test_an_unclear_item_is_asked_about_alone(three_questions, unclear):
    table = three_questions
    receipt = table.reply(1, f"1. {GATE}\n2. Yes\n3. {unclear}")
    assert (told(table)[-1], owed(table), held(table, 1)) == (GATE, {3}, [unclear])
    assert "Save Zoë" in receipt
    table.reply(1, "No")
    assert (owed(table), held(table, 1)) == (set(), [])


@pytest.mark.parametrize(
    "words",
    [
        "Third time lucky! Save Bob. No rescue for Zoë.",
        "Aller guten Dinge sind drei! Bob retten. Zoë nicht retten.",
        "No rescue for Zoë, but save Bob",
    ],
)
def test_two_labels_answer_two_calls(three_questions, words):
    three_questions.reply(1, GATE)
    three_questions.now(1, words)
    assert (owed(three_questions), three_questions.state.doomed) == (set(), {3})


@pytest.mark.parametrize(
    "words",
    [
        "Save Bob? No rescue for Zoë?",
        "If Tom agrees: save Bob, no rescue for Zoë.",
        "Tom says: save Bob, no rescue for Zoë.",
        "Save Bob. No rescue for Bob.",
    ],
)
def test_doubtful_labels_cost_no_step(three_questions, words):
    three_questions.reply(1, words)
    assert three_questions.state.doomed == {2, 3}


@pytest.mark.parametrize(
    "words",
    [
        "Oh dear, sorry! Post it, and save Bob, no rescue for Zoë.",
        "So senden, und Bob retten, Zoë nicht retten.",
    ],
)
def test_held_words_are_posted_along_with_two_answers(three_questions, words):
    table = three_questions
    table.reply(1, f"{GATE}\n\nMaybe I'll save Bob.")
    assert held(table, 1)
    table.reply(1, words)
    assert (told(table)[-1], owed(table), table.state.doomed) == (GATE, set(), {3})


@pytest.mark.parametrize(
    ("remark", "story"),
    [
        (
            "One at a time this time, I've learnt my lesson!",
            "Ruth gets him into the dinghy, all right. But the current turns it round and carries "
            "it back the way they came, and Ruth is left standing on a ledge with the rope.",
        ),
        ("Diesmal eins nach dem anderen, ich habe dazugelernt!", TOR),
    ],
)
def test_a_narration_leaves_the_rescue_open(two_questions, remark, story):
    two_questions.reply(1, f"{remark}\n\n{story}")
    assert (told(two_questions)[-1], owed(two_questions)) == (story, {2})


@pytest.mark.parametrize(
    ("story", "words"),
    [(GATE, "As you wish, Priya: no rescue from me."), (TOR, "Wie du willst: keine Rettung.")],
)
def test_a_narration_and_a_no_do_both(two_questions, story, words):
    two_questions.reply(1, f"{story}\n\n{words}")
    assert (told(two_questions)[-1], owed(two_questions)) == (story, set())
    assert two_questions.state.doomed == {2}


@pytest.mark.parametrize(
    "words",
    [
        "Nothing to add from me, I've said quite enough! Happy for it to be published as long as "
        "my work signature isn't on it.",
        "Nichts hinzuzufügen! Veröffentlichen gern, solange mein Name nicht dabeisteht.",
        "Hello all!\n1. Nothing to add\n2. Only if my name isn't on it",
    ],
)
def test_the_credits_are_passed_while_we_ask_about_publishing(credits_roll, words):
    receipt = credits_roll.reply(1, words)
    assert "may anyone read this film?" in receipt
    assert ((1, "credits") in credits_roll.waits, credits_roll.seat(1).agrees) == (False, None)
