"""The door itself, and the buttons that post to it."""

import pytest

from games.actions.submit import submit
from games.door import intents as i
from games.door.moment import Moment
from games.door.options import Fields, intent_of
from games.door.problem import Problem
from games.models import Draft
from games.rules import commands as c
from tests.views.visitor import visit


def now(table, seat):
    return Moment.of(table.state, seat)


def test_an_intents_text_is_never_read_for_commands(scene):
    text = "/pause\n\n((Thanks, Bob))"
    assert not submit(scene.seat(2), now(scene, 2), [i.Play(c.Tell(2), text)]).problem
    assert (scene.posts[1:], scene.state.status) == ([(2, "story", text)], "playing")


def test_a_move_is_made_for_the_seat_that_submits_it_and_no_other(scene):
    submit(scene.seat(2), now(scene, 2), [i.Play(c.Done(3))])
    assert scene.waits == {(1, "close"), (3, "play")}


@pytest.mark.parametrize(
    ("intent", "code"),
    [
        (i.Play(c.Accept(2)), "no_conflict"),
        (i.Play(c.Tell(2)), "needs_text"),
        (i.Play(c.Tell(2), "word " * 5000), "too_long"),
        (i.Edit(4, "Mine now."), "not_your_post"),
        (i.Edit(99, "Mine now."), "no_such_post"),
        (i.UseDraft(99), "nothing_held"),
    ],
)
def test_one_refusal_undoes_the_whole_message_and_has_a_code(scene, intent, code):
    others = [i.Prefer({"name": "Robert"}), i.Play(c.Talk(2), "Hello")]
    outcome = submit(scene.seat(2), now(scene, 2), [*others, intent])
    assert (outcome.code, len(scene.posts), scene.player(2).name) == (code, 1, "")


def test_a_move_for_an_earlier_moment_is_stale(scene):
    then = now(scene, 2)
    scene.wait(49)
    assert submit(scene.seat(2), then, [i.Play(c.Tell(2), "I duck.")]).code == "stale"


@pytest.mark.parametrize("option", ["", "dance", "ally", "ally:x", "accept:1", "sacrifice:1:1:1"])
def test_an_unknown_option_is_refused(scene, option):
    with pytest.raises(Problem) as refused:
        intent_of(option, Fields(), scene.state, 2)
    assert refused.value.code == "no_such_option"


@pytest.mark.parametrize(
    "option", ["ally:9", "challenge:-1", "draw:7", "order-support:9", "veto:0:0"]
)
def test_an_option_with_a_wild_number_is_refused(scene, option):
    page = visit(scene.challenge(), 3).open()
    before = scene.game.last_event
    assert (
        page.post(page.buttons["Pause"]["formaction"], option=option, text="x").response.status_code
        == 200
    )
    assert scene.game.last_event == before


@pytest.mark.parametrize(
    "name", ["Maria de los Angeles Garcia Lopez", "Robert (Bob) Miller", "ash, the dog", "/pass"]
)
def test_the_name_field_is_the_name(invite, name):
    table = invite()
    visit(table, 2).press("Cast your character", name=name, text="A trucker.")
    assert (table.seat(2).character, table.seat(2).sheet.text) == (name, "A trucker.")


def test_a_long_title_stays_the_title(table):
    title = "In which the three of us find out what was in the walk-in freezer"
    visit(table, 1).press("Frame the scene", title=title, text="Dusk.")
    assert table.game.posts.values_list("title", "text").get(kind="frame") == (title, "Dusk.")


def test_a_polite_line_beside_a_button_is_story(scene):
    visit(scene.challenge(), 2).press("Accept", text="Please, don't open it.")
    assert scene.posts[-1] == (2, "story", "Please, don't open it.")


def test_words_beside_consent_are_story(table):
    visit(table.frame(extra="/peril Bob"), 2).press("Consent", text="Sorry, Bob whispers.")
    assert table.posts[-1] == (2, "story", "Sorry, Bob whispers.")


def test_done_takes_the_words_out_of_the_box_and_into_the_story(scene):
    assert visit(scene, 2).press("Done", text="Bob nods.").typed == ""
    assert (scene.posts[-1], (2, "play") in scene.waits) == ((2, "story", "Bob nods."), False)


def test_commands_typed_beside_a_button_still_work(table):
    visit(table, 1).press(
        "Frame the scene", title="Dusk", text="The diner.\n/with Bob\n((Hi))\n/close"
    )
    assert table.posts == [(1, "frame", "The diner."), (1, "ooc", "Hi")]
    assert (table.state.scene.present, table.state.scene.closing) == ({2}, True)


def test_a_refusal_on_the_web_names_no_slash_command(scene):
    page = visit(scene, 2).open()
    scene.reply(1, "/pause")
    alert = page.press("Post to the story", text="I duck.").html.split('role="alert">')[1]
    assert "anyone can resume it" in alert.partition("</p>")[0]


def test_a_refused_framing_is_kept_as_fields(table):
    visit(table, 1).press("Frame the scene", text="Dusk.", title="Diner", present=[1, 2], peril=2)
    visit(table, 2).press("Refuse the framing")
    draft = Draft.objects.get()
    assert (draft.text, draft.code, draft.fields["title"]) == ("Dusk.", "sent_back", "Diner")
    table.reply(1, "/post")
    assert table.game.posts.get(kind="frame", status="standing").title == "Diner"
    assert table.state.scene.present == {1, 2}


@pytest.mark.parametrize(
    ("do", "text", "post", "waits"),
    [
        ("/accept", "Please, don't.", (2, "story", "Please, don't."), {(3, "side")}),
        ("/annehmen", "", (1, "challenge", "Who gets the keys?"), {(3, "side")}),
        ("/ooc", "Hm.", (2, "ooc", "Hm."), {(2, "answer"), (3, "side")}),
        (
            "/opfern 1 für Ruth",
            "Take it.",
            (2, "sacrifice", "Take it."),
            {(2, "answer"), (3, "side")},
        ),
    ],
)
def test_a_form_of_the_first_release_still_posts(scene, do, text, post, waits):
    bob = visit(scene.challenge(), 2)
    bob.open().post(f"{bob.home}move/", do=do, text=text)
    assert (scene.posts[-1], scene.waits) == (post, waits)
