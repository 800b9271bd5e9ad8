"""The reader of plain words on its own. test_plain_replies.py plays it through real mail."""

import random
import re
import tomllib
from collections import Counter
from dataclasses import replace
from importlib import resources
from pathlib import Path

import pytest

from games import lexicon
from games.door.names import Name, Names
from games.language.plain.character import read_name
from games.language.plain.naming import find_name
from games.language.plain.sense import Doubt, Meaning, Topic
from games.language.plain.topics import answer_to
from games.language.plain.understand import understand
from games.rules.state import Owed
from tests.cast import PROSE
from tests.language import fitting, score
from tests.language.score import ADA, BO, CYD, situation

M = Meaning
REPLIES = Path(__file__).parent / "replies"
FILES = sorted(set(REPLIES.glob("*.tsv")) - {REPLIES / "unseen.tsv"})
ROWS = [row for file in FILES for row in score.rows(file)]


def read(question, text, **changes):
    return understand(text, situation(question, **changes))


def outcome(sense):
    posts = bool(sense.story) and not sense.doubt
    return sense.meaning, sense.who, sense.doubt, sense.then, posts, bool(sense.limit)


def cast(*characters):
    seats = zip(score.NAMES.all, characters, strict=True)
    return Names(replace(seat, character=character) for seat, character in seats)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_tuning_replies_keep_their_score_and_none_goes_wrong(file):
    verdicts = {row: score.judge(*row)[0] for row in score.rows(file)}
    assert [row for row, verdict in verdicts.items() if verdict == score.WRONG] == []
    counts = Counter(verdicts.values())
    assert counts[score.RIGHT] >= (0.8 if file.stem == "idioms" else 0.9) * len(verdicts)
    assert counts[score.MISSED] <= 0.015 * len(verdicts)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
        lambda text: f"  {text} \n",
        str.upper,
        str.lower,
    ],
)
def test_a_reply_means_the_same_however_it_is_typed(retyped):
    for question, marked, expected in ROWS[::16]:
        text = score.FICTION.sub(r"\1", marked)
        if not expected.startswith("cast:"):
            assert outcome(read(question, retyped(text))) == outcome(read(question, text)), text


def test_any_jumble_of_replies_is_read_and_no_word_of_story_or_talk_is_lost_or_invented():
    chance = random.Random(10)
    pieces = [score.FICTION.sub(r"\1", row[1]) for row in ROWS] + [*'"“(:?…*', "", "🧟", "²", "٣"]
    for _ in range(400):
        text = chance.choice([" ", "\n", "\n\n", ", ", ""]).join(chance.sample(pieces, 3))
        question = chance.choice(list(score.QUESTIONS))
        sense = read(question, text, asking=chance.choice([None, None, *Doubt]), about=ADA)
        typed, kept = (
            Counter(re.findall(r"\w+", each))
            for each in (text, f"{sense.story} {sense.talk} {sense.private}")
        )
        assert not kept - typed, text
        if sense.meaning in (M.WRITE, M.TALK) and not sense.then:
            assert kept == typed, text


def test_story_stays_story_beside_other_story_and_a_limit_beside_it_stays_private():
    chance = random.Random(10)
    plain = [row for row in ROWS if row[0] in ("play", "narrate", "exit") and "⟦" not in row[1]]
    stories = [text for _question, text, meaning in plain if meaning == "story"]
    limits = [text for _question, text, meaning in plain if meaning == "limit"]
    for limit in limits:
        one, other = chance.sample(stories, 2)
        assert score.judge("play", f"{one}\n\n{other}", "story")[0] != score.WRONG, (one, other)
        sense = read("play", f"{one}\n\n{limit}")
        assert limit not in sense.talk, limit
        assert sense.meaning is M.UNSURE or (sense.limit and limit not in sense.story), limit


def test_prose_is_story_wherever_story_is_asked_for():
    for question in ("frame", "play", "close", "narrate", "exit", "credits"):
        sense = read(question, PROSE)
        assert (sense.meaning, sense.story, sense.talk) == (M.WRITE, PROSE, "")


@pytest.mark.parametrize("text", ["Bo runs.", "I fall.", "Ich falle.", "All is quiet."])
def test_short_fiction_is_fiction(text):
    assert read("play", text).story == text
    assert read("play", text).meaning is M.WRITE
    assert read("answer", text).doubt is Doubt.CHOICE


def test_a_character_asks_for_nothing_and_makes_no_move():
    for story in ("Bo needs more time. The lock is old.", "Bo is done. He lies down on the deck."):
        assert outcome(read("play", story)) == (M.WRITE, None, None, None, True, False)
        sense = read("answer", f"I accept. {story}")
        assert (sense.meaning, sense.then, sense.story) == (M.ACCEPT, None, story)


def test_a_statement_with_no_sign_of_the_table_is_never_taken_for_talk():
    assert read("play", "I have a tank.").doubt is Doubt.STORY_OR_TALK


def test_an_answer_keeps_the_story_after_it_and_a_reason_goes_to_the_table():
    sense = read("answer", "Yes. Bo plants his feet.")
    assert (sense.meaning, sense.story, sense.talk) == (M.ACCEPT, "Bo plants his feet.", "")
    sense = read("answer", "I back down. Bo would never hit her.")
    assert (sense.meaning, sense.story) == (M.BACK_DOWN, "")
    assert "never hit her" in sense.talk


@pytest.mark.parametrize(
    ("question", "text", "meaning"),
    [
        ("answer", "No way I'm backing down", M.ACCEPT),
        ("answer", "Back down? No.", M.ACCEPT),
        ("answer", "I don't want to fight", M.BACK_DOWN),
        ("consent", "no dont", M.REFUSE),
        ("consent", "I don't mind", M.CONSENT),
        ("rescue", "cant sorry let him die", M.PASS),
        ("rescue", "I can't let him die", M.SACRIFICE),
        ("publishing", "I don't want to publish", M.PUBLIC_NO),
        ("credits", "Veröffentlichen nein", M.PUBLIC_NO),
    ],
)
def test_negation_turns_an_answer_only_where_it_belongs_to_it(question, text, meaning):
    assert read(question, text).meaning is meaning


def test_nothing_that_cannot_be_undone_rests_on_a_doubtful_reading():
    sure = {"publishing": "publish it", "rescue": "I save him", "consent": "I consent"}
    doubts = ["maybe {}", "{}?", "{} if the others agree", "{}, but not yet", "{}... no wait"]
    for question, text in sure.items():
        meaning = read(question, text).meaning
        assert meaning in (M.PUBLIC_YES, M.SACRIFICE, M.CONSENT)
        for doubt in [*doubts, "{}, yeah right", '"{}," she says.', "Carol said {}"]:
            assert read(question, doubt.format(text)).meaning is not meaning, doubt
    for text in ("I quit", "unsubscribe", "Ich steige aus"):
        assert read("play", text).doubt is Doubt.STOP_OR_LEAVE


def test_a_limit_and_its_reason_reach_neither_story_nor_table():
    sense = read("play", "Bo locks the door.\n\nMy son nearly drowned. Please no drowning scenes.")
    assert (sense.story, sense.talk) == ("Bo locks the door.", "")
    assert "drowning" in sense.limit
    assert "son" not in sense.limit
    assert sense.private == "My son nearly drowned. Please no drowning scenes."
    story = "Bo opens the door. He grabs the axe. He runs."
    sense = read("play", f"{story} One thing, I can't do stories where kids get hurt.")
    assert (sense.story, sense.talk, bool(sense.limit)) == (story, "", True)


@pytest.mark.parametrize(
    ("question", "talk", "story", "meaning", "who"),
    [
        ("side", "", "Cyd hält zu Bo und leuchtet ihm mit der Taschenlampe.", M.ALLY, BO),
        ("side", "", "Cyd throws her weight behind Ada. She owes her a samosa.", M.ALLY, ADA),
        ("side", "", "Cyd climbs into the cab. She's standing with Bo.", M.ALLY, BO),
        ("rescue", "Oh no, poor Bob!", "Ada grabs Bo and hauls him clear.", M.SACRIFICE, BO),
        ("rescue", "Tut mir leid, Bob.", "Ada rennt zur Tür und dreht sich nicht um.", M.PASS, BO),
    ],
)
def test_fiction_that_is_the_answer_stays_story(question, talk, story, meaning, who):
    sense = read(question, f"{talk} {story}", sealed=True)
    assert (sense.meaning, sense.who, sense.story) == (meaning, who, story)


def test_a_character_who_only_might_act_gives_no_answer():
    for text in ("Cyd refuses to help Bo.", "Cyd pretends to help Bo.", "Cyd can't help Bo."):
        assert read("side", text).meaning is M.UNSURE, text
    assert read("rescue", "Ada could save him. She does not move.").meaning is M.UNSURE


def test_a_challenge_is_found_beside_story_and_its_stakes_hold_no_call_for_dice():
    sense = read("play", "Bo wants the gate open, Ada won't let him. im taking her on over it")
    assert (sense.meaning, sense.who) == (M.CHALLENGE, ADA)
    sense = read("play", "no i meant i want to roll against ada. if i win the gate gets opened")
    assert (sense.who, sense.stakes) == (ADA, "if i win the gate gets opened")
    assert read("play", "bo tries every key. roll for it").doubt is Doubt.WHOM
    sense = read("close", "The zombies challenge Bo: they drag him down.", zombies_side=ADA)
    assert (sense.meaning, sense.who) == (M.CHALLENGE, BO)
    sense = read("frame", "Halb eins, der Parkplatz. Ada will fahren. Ich fordere Bo heraus.")
    assert outcome(sense) == (M.WRITE, BO, None, M.CHALLENGE, True, False)


def test_a_language_and_who_is_in_a_scene_are_noted_in_passing():
    assert read("play", "Kann ich die Mails bitte auf Deutsch bekommen?").language == "de"
    assert read("play", "Can I write in German?").language == ""
    assert read("frame", "signal box, midnight. just ada and cyd. it rains").present == (ADA, CYD)
    assert read("frame", "The hut. Only Ada hears the dog.").present == ()


def test_a_sealed_side_shows_in_nothing_that_the_table_reads():
    sense = read("side", "I support Ada, she deserves a break", sealed=True)
    assert (sense.meaning, sense.who, sense.story, sense.talk) == (M.SUPPORT, ADA, "", "")
    assert read("side", "What does ally mean?", sealed=True).talk == "What does ally mean?"


def test_requests_keep_their_date_and_a_challenge_its_stakes():
    assert read("play", "On holiday till Monday, carry on without me").when == "till Monday"
    sense = read("play", "I'm back! What did I miss?")
    assert (sense.meaning, sense.then) == (M.BACK, M.RECAP)
    assert read("frame", "Bin bis 9.10. im Urlaub").when == "bis 9.10"
    sense = read("play", "I challenge Ada for the keys")
    assert (sense.meaning, sense.who, sense.stakes) == (M.CHALLENGE, ADA, "for the keys")
    sense = read("play", "I challenge Xavier for the keys")
    assert (sense.doubt, sense.stakes) == (Doubt.WHOM, "for the keys")
    assert read("play", "I challenge Ada").doubt is Doubt.STAKES


def test_a_name_alone_is_half_a_side_and_one_word_completes_it():
    assert outcome(read("side", "Bo"))[:3] == (M.UNSURE, BO, Doubt.ALLY_OR_SUPPORT)
    how = read("side", "just rooting", asking=Doubt.ALLY_OR_SUPPORT, about=BO)
    whom = read("side", "Bo", asking=Doubt.WHOM, move=M.ALLY)
    assert [outcome(how)[:2], outcome(whom)[:2]] == [(M.SUPPORT, BO), (M.ALLY, BO)]


def test_with_two_doomed_an_answer_is_about_the_one_it_names():
    two = {"doomed": (BO, CYD)}
    assert outcome(read("rescue", "I save Cyd", **two))[:2] == (M.SACRIFICE, CYD)
    assert outcome(read("rescue", "No rescue for Bo", **two))[:2] == (M.PASS, BO)
    assert read("rescue", "Yes", **two).doubt is Doubt.WHOM


def test_names_that_are_ordinary_words_are_names_only_where_they_are_meant():
    names = cast("Hope", "Will", "Max Stone")
    assert read("answer", "I will back down", names=names).meaning is M.BACK_DOWN
    assert read("side", "i support hope", names=names).who == ADA
    assert read("side", "I will ally with Will", names=names).who == BO
    assert read("side", "I will stay out, hope that's ok", names=names).meaning is M.PASS
    assert read("play", "Will hides.", names=names).meaning is M.WRITE
    assert read("play", "Hope you all had a nice weekend", names=names).meaning is M.TALK
    assert read("rescue", "Oh Jo!", names=cast("Ada", "Jo", "Cyd")).meaning is M.UNSURE
    players = Names([Name(ADA, "red", "Ada", "Will"), *score.NAMES.all[1:]])
    assert read("play", "The door will not hold.", names=players).meaning is M.WRITE


def test_a_name_is_found_with_any_apostrophe_title_or_slip():
    names = cast("Seán O’Brien", "Dr. Yıldız", "Cyd")
    for typed, seat in [("O'Brien", ADA), ("sean", ADA), ("Dr. Yildiz", BO), ("Yidliz", BO)]:
        assert read("side", f"I support {typed}", names=names).who == seat, typed


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dev Patel. Best man on a stag do, jokes when scared.", "Dev Patel"),
        ("Ich spiele Klaus Wendt, einen Lkw-Fahrer aus Bremerhaven.", "Klaus Wendt"),
        ("Mary-Jo van der Berg, 44, a vet", "Mary-Jo van der Berg"),
        ("Ruth\xa0Miller is a retired judge.", "Ruth\xa0Miller"),
        ("A retired judge with a bad hip.", ""),
        ("Pensionierte Lehrerin, sehr neugierig.", ""),
        ("A nervous cook who hums.\n\nBob", ""),
    ],
)
def test_casting_finds_the_name_and_never_takes_the_players(text, name):
    assert find_name(text, "Bob") == name


def test_asked_for_a_name_a_word_or_two_are_enough():
    answers = ["rose", "She's called Rose.", "the Captain", "no idea", "Why do you need one?"]
    assert [read_name(each) for each in answers] == ["rose", "Rose", "the Captain", "", ""]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("what is ally?", Topic.SIDES),
        ("What if I lose?", Topic.LOSING),
        ("How do I change the language?", Topic.LANGUAGE),
        ("Wer ist denn jetzt dran?", Topic.TURN),
    ],
)
def test_a_common_question_is_table_talk_with_an_answer(text, topic):
    for asked in (Owed.ANSWER, Owed.PLAY, Owed.FRAME):
        sense = read("answer", text, asked=(asked,))
        assert (sense.meaning, sense.talk, sense.topics) == (M.TALK, text, (topic,))


def test_every_topic_has_an_answer_and_every_language_every_tag():
    assert len(set(map(answer_to, Topic))) == len(Topic)
    assert set(lexicon.read("phrases/topics")["en"]) == set(Topic)
    for name in ("says", "hints", "cues", "topics", "casting"):
        english, german = (lexicon.read(f"phrases/{name}")[code] for code in ("en", "de"))
        assert english.keys() == german.keys(), name


def test_a_bare_number_of_steps_is_a_sacrifice_only_where_a_rescue_was_asked():
    assert (read("rescue", "Take 2.").meaning, read("rescue", "Take 2.").steps) == (M.SACRIFICE, 2)
    assert read("play", f"{PROSE} Take 2.").story == f"{PROSE} Take 2."


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE} ZQX42",
        f"{PROSE}\n\nmarker-7f3a9",
        "La puerta se abre lentamente y nadie se atreve a mirar lo que hay detrás de ella.",
    ],
)
def test_words_that_the_model_never_saw_are_no_sign_of_talk(text):
    assert (read("play", text).meaning, read("play", text).story) == (M.WRITE, text)


@pytest.mark.parametrize(
    ("question", "text", "meaning"),
    [
        ("answer", "I take the challenge on.", M.ACCEPT),
        ("answer", "I'll take the left one", M.UNSURE),
        ("play", "Time for dice. If Bo beats Ada, we head for the bridge.", M.CHALLENGE),
        ("frame", "I should prefer to leave this scene to one of the others, if I may.", M.PASS),
        ("side", "Cyd refuses to help Bo.", M.UNSURE),
        ("credits", "Open it up to everyone, I say.", M.UNSURE),
    ],
)
def test_the_model_settles_unknown_wordings_but_no_negated_side_or_publishing(
    question, text, meaning
):
    assert read(question, text).meaning is meaning


def test_training_finds_the_feature_that_tells_the_labels_apart():
    labels = ("story", "talk")
    examples = [({"the", "axe"}, labels, "story"), ({"the", "sorry"}, labels, "talk")] * 20
    model = fitting.fit(examples)
    assert model.chances({"the", "axe"}, labels)["story"] > 0.9
    assert model.chances({"the", "sorry"}, labels)["story"] < 0.1


def test_no_post_of_the_sample_film_is_cut_and_few_are_asked_about():
    sample = tomllib.loads(resources.files("games.box").joinpath("sample.toml").read_text("utf-8"))
    texts = [each.get("text", "") for each in sample["messages"]]
    texts = [each for each in texts if not re.search("/character|/ooc", each)]
    stories = [re.sub(r"(?m)^(/|\(\().*\n?", "", each).strip() for each in texts]
    senses = {each: read("play", each) for each in stories if len(each.split()) > 12}
    assert [text for text, sense in senses.items() if sense.story != text] == []
    assert sum(sense.meaning is M.WRITE for sense in senses.values()) >= 32
