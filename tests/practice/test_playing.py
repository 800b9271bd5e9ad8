"""The practice film on its real pages, for visitors who follow the hints and who don't."""

import random
import re
from datetime import timedelta
from html import unescape
from unittest import mock

import pytest
from django.utils import translation

from games.actions import clock as clocks
from games.actions import stand_ins
from games.box.practice import STAND_INS, VISITOR, script
from games.models import Notice, Post, Wait
from games.rules.state import Status
from tests.practice.learner import Learner
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = pytest.mark.usefixtures("db", "clock")

TYPED = [
    *(
        "/undo",
        "/undo",
        "/pause",
        "/away",
        "/language de",
        "/language en",
        "/extend",
        "/ooc Hello?",
    ),
    *("/order accept", "/order backdown", "/order pass", "/order norescue", "/order clear"),
    *("/xcard {post}", "/xcard {post}", "/object {post}", "/veto {post} 4", "/ooc {post}"),
    *("/edit {post}\nOther words.", "/quit", "/mail all", "/public yes", "/nonsense", ""),
]


def their_posts(learner):
    return learner.game.posts.filter(seat__number__in=STAND_INS).order_by("number")


def stray(learner, chance, clock):
    """Does one thing that no hint asked for."""
    match chance.choice(["button"] * 4 + ["command"] * 3 + ["tab", "later", "language"]):
        case "button":
            option = chance.choice(sorted(learner.page.options - {"quit"}))
            learner.send(option, f"Some words, number {chance.random()}.", name="Kim")
        case "command":
            post = chance.randint(1, learner.game.state.posts)
            learner.send(text=chance.choice(TYPED).format(post=post))
        case "tab":
            first_tab = learner.page
            learner.reload()
            if learner.hinted:
                learner.follow_the_hint()
            option = chance.choice(sorted(first_tab.options - {"quit"}))
            learner.page = first_tab.post(f"{learner.home}move/", option=option, text="Too late.")
        case "later":
            clock.shift(timedelta(minutes=50))
            clocks.run(learner.game.pk)
            learner.reload()
        case "language":
            learner.speak(chance.choice(["en", "de"]))
            learner.reload()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))]
)
def test_whatever_the_visitor_does_a_hint_leads_on_to_the_credits(seed, clock):
    chance = random.Random(seed)
    learner = Learner(language=chance.choice(["en", "de"]), dice=seed)
    for move in range(60):
        if learner.game.finished_at:
            break
        assert learner.page.response.status_code == 200
        assert learner.hinted, learner.game.state
        assert set(learner.hinted) <= learner.page.buttons.keys()
        if move < 20 and chance.random() < 0.6:
            stray(learner, chance, clock)
        else:
            learner.follow_the_hint()
    assert learner.game.status == Status.FINISHED
    assert 'href="/tables/"' in learner.page.html
    assert (OutgoingMail.objects.count(), learner.game.public) == (0, False)


@pytest.mark.slow
def test_the_hints_lead_through_every_step_in_german():
    learner, steps = Learner(language="de", dice=3), []
    while learner.hinted:
        steps.append(int(re.search(r"Schritt (\d) von 8", learner.page.text)[1]))
        learner.follow_the_hint()
    assert (steps, set(steps)) == (sorted(steps), set(range(1, 9)))
    assert "Übung geschafft" in learner.page
    assert "Ich schließe ab" in their_posts(learner).get(kind="frame", title="Die Pause").text
    assert not Notice.objects.exists()


def test_the_stand_ins_are_labelled_and_the_visitor_is_not():
    page = Learner().follow_hints("Step 3").page
    headers = re.findall(r"<article.*?</header>", page.html, re.S)
    labelled = {re.search("<strong>(.*?)<", each)[1]: "scripted" in each for each in headers}
    assert labelled == {"Wilma": True, "Theo": True, "Ruth": False}


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("Ruth Okafor", "Ruth"),
        ("jo", "Jo"),
        ("Mrs Miller", "Mrs Miller"),
        ("Zoë", "Zoë"),
        ("the vicar", "Row F"),
        ("Theo", "Row F"),
        ("{you} <b>*7*</b> [x](//y)", "Row F"),
    ],
)
def test_the_stand_ins_call_the_visitor_something_that_fits(name, called):
    learner = Learner()
    learner.press("Cast your character", name=name, text="Just passing through.")
    assert f"which is you, {called}." in learner.page


def test_an_x_carded_line_is_rewritten_and_never_comes_back():
    learner = Learner().follow_hints("Step 2")
    post, seen = their_posts(learner).get(kind="story"), []
    for _again in range(5):
        seen.append(Post.objects.get(pk=post.pk).text)
        learner.send(f"xcard:{post.number}")
    assert len(set(seen)) == 5
    assert Post.objects.get(pk=post.pk).text == script()["silence"]
    assert learner.hinted == ["Post to the story"]


def test_an_objection_is_seconded_and_the_post_rewritten():
    learner = Learner().follow_hints("Step 2")
    post = their_posts(learner).get(kind="story")
    learner.send(f"object:{post.number}")
    assert Post.objects.get(pk=post.pk).text in script()["both"]["rewrite"]


def test_table_talk_is_answered_once_and_honestly():
    learner = Learner()
    learner.send("ooc", "Is anyone there?")
    learner.send("ooc", "Hello?")
    assert ["only a script" in post.text for post in their_posts(learner).filter(kind="ooc")] == [
        True
    ]


def test_no_clock_runs_and_the_film_waits_for_its_visitor(clock):
    learner = Learner().follow_hints("Step 3")
    assert "If you say nothing" not in learner.page
    assert not Wait.objects.exclude(deadline=None, remind_at=None).exists()
    before = learner.game.last_event
    clock.shift(timedelta(hours=23))
    clocks.run(learner.game.pk)
    assert learner.game.last_event == before
    assert "Back to my practice film" in learner.open("/practice/")


def test_the_stand_ins_wait_while_the_visitor_is_away():
    learner = Learner().follow_hints("Step 2")
    learner.press("Go away")
    assert (learner.game.state.turn, learner.hinted) == (1, ["I am back"])
    learner.follow_the_hint()
    assert "Step 3" in learner.page


def test_a_button_lets_the_stand_ins_make_up_for_a_crash():
    learner = Learner()
    with mock.patch.object(stand_ins, "play_on"):
        learner.follow_the_hint()
    assert not learner.hinted
    assert "Step 2" in learner.press("Let them play", text="Half a thought")
    assert learner.page.typed == "Half a thought"


def test_a_move_without_words_lands_on_what_the_stand_ins_made_of_it():
    learner = Learner().follow_hints("Step 4")
    posts = learner.game.state.posts
    page = learner.press("No rescue for Theo")
    assert page.response.redirect_chain[-1][0].endswith(f"#post-{posts + 1}")
    assert f"post-{posts + 1}" in page.by_id


def test_another_tab_gets_the_new_hint():
    learner = Learner()
    other_tab = learner.open()
    learner.follow_the_hint()
    assert "Step 2 of 8" in other_tab.poll()


def test_an_example_keeps_the_name_and_the_words_that_were_typed():
    learner, example = Learner(), script()["examples"]["character"]["text"]
    token = learner.page.fields["token"][0]
    page = learner.press("Fill in an example", name="Kim", text="My own attempt")
    # By this the page's script knows that its own copy of the box is out of date.
    assert page.by_id["film"]["data-answers"] == token
    page = learner.press("Fill in an example")
    assert (page.fields["name"], page.typed) == (["Kim"], f"My own attempt\n\n{example}")
    assert learner.game.state.seat(VISITOR).cast is False


@pytest.mark.parametrize("own", ["", "Sorry, lad."])
def test_an_unused_example_does_not_follow_the_visitor(own):
    learner = Learner().follow_hints("Step 5")
    learner.press("Fill in an example", text=own)
    page = learner.press("Pass the turn")
    assert page.typed == own
    assert page.fields["written_for"] != ["frame"]


def test_the_film_does_not_begin_with_a_nameless_character():
    page = Learner().press("Cast your character", text="Just passing through.")
    assert "Your character needs a name" in page
    assert (page.typed, "Step 1" in page) == ("Just passing through.", True)


@pytest.mark.slow
def test_the_hint_says_when_a_rescue_would_take_the_visitors_last_step():
    hints = {}
    for dice in range(6):
        learner = Learner(dice=dice).follow_hints("Step 4")
        state = learner.game.state
        hints[state.seat(VISITOR).space - state.zombies == 1] = learner.hint
        if len(hints) == 2:
            break
    assert "the zombies reach you instead" in hints[True]
    assert "costs you a step" in hints[False]


def test_the_stand_ins_do_not_build_on_an_x_carded_framing():
    learner = Learner().follow_hints("Step 2")
    assert "you are pawn 3" in learner.page
    learner.send("xcard:4")
    learner.follow_the_hint()
    assert "Step 4" in learner.page
    assert not their_posts(learner).filter(text__contains="key").exists()


def test_the_language_command_changes_the_page_and_the_stand_ins_at_once():
    learner = Learner()
    learner.send(text="/language de\n/character Kim\nNur auf der Durchreise.")
    assert "Schritt 2 von 8" in learner.page
    with translation.override("de"):
        assert their_posts(learner).last().text in script()["theo"]["quarrel_post"]


@pytest.mark.parametrize(
    "until", ["Step 2", pytest.param("Practice complete", marks=pytest.mark.slow)]
)
def test_every_link_on_its_pages_leads_somewhere(until):
    learner, seen = Learner().follow_hints(until), set()
    wanted = [learner.home]
    while wanted:
        response = learner.client.get(url := wanted.pop())
        assert response.status_code == 200, url
        html = response.content.decode() if "text/html" in response["Content-Type"] else ""
        for link in re.findall(r'(?:href|src)="(/(?:films|stories)/practice_[^"#?]*)', html):
            if link not in seen and not re.search(r"/posts/(?!3/)", link):
                seen.add(link)
                wanted.append(unescape(link))
    assert {f"{learner.home}{page}/" for page in ("story", "recap", "dice")} <= seen
