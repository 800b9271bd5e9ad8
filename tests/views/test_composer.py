import pytest

from games.audience.film import Film
from games.audience.seat import SeatView
from games.door.options import id_of
from games.models import Desk, Draft, Submission
from tests.table import PROSE
from tests.views.visitor import visit


def test_a_character_is_cast_from_the_page(invite):
    table = invite()
    page = visit(table, 2).press("Cast your character", name="Bob", text="A trucker.")
    assert table.seat(2).character == "Bob"
    assert "You play Bob." in page
    assert page.typed == ""


def test_the_framing_form_names_the_scene_its_cast_and_who_is_in_peril(table):
    visit(table, 1).press("Frame the scene", text="Dusk.", title="Diner", present=[1, 2], peril=2)
    assert table.game.posts.get(kind="frame").title == "Diner"
    assert table.state.scene.present == {1, 2}
    assert table.waits == {(2, "consent")}


def test_a_scene_can_be_framed_with_nobody_in_it(table):
    visit(table, 1).press("Frame the scene", text="An empty road.", present=[])
    assert table.state.scene.present == set()


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_the_page_has_a_button_for_each_legal_move_and_no_other(scene, seat):
    game = scene.challenge().game
    view = SeatView(game, Film(game), scene.seat(seat))
    legal = {id_of(option.move) for offer in view.offers for option in offer.options}
    settings = ("order", "pace", "avoid", "offscreen")
    shown = {c for c in visit(scene, seat).open().options if c and not c.startswith(settings)}
    assert shown == legal


def test_a_double_click_posts_once(scene):
    page = visit(scene, 2).open()
    page.press("Post to the story", text="I duck.")
    assert "That was sent already." in page.press("Post to the story", text="I duck.")
    assert scene.posts[1:] == [(2, "story", "I duck.")]


def test_other_words_in_the_same_form_are_a_new_post(scene):
    page = visit(scene, 2).open()
    page.press("Table talk", text="One.")
    page.press("Table talk", text="Two.")
    assert len(scene.posts) == 3


def test_a_stale_move_is_refused_with_its_text_intact_however_often_it_is_clicked(scene):
    page = visit(scene, 2).open()
    scene.wait(49)
    for _ in range(2):
        refused = page.press("Post to the story", text="I duck.")
        assert "The film has moved on to another turn" in refused
        assert refused.typed == "I duck."
    refused.press("Table talk")
    assert scene.posts[-1] == (2, "ooc", "I duck.")
    assert not Draft.objects.exists()


def test_another_players_moment_is_refused(scene):
    theirs = visit(scene, 1).open().fields["moment"]
    page = visit(scene, 2).press("Post to the story", text="I duck.", moment=theirs)
    assert "That page was out of date." in page
    assert page.typed == "I duck."


@pytest.mark.parametrize("label", ["Pass the turn", "More time", "Always accept", "Pause"])
def test_a_button_that_takes_no_text_leaves_it_in_the_composer(table, label):
    assert visit(table, 1).press(label, text="Half a thought").typed == "Half a thought"
    assert table.posts == []


@pytest.mark.parametrize("text", ["/challenge Bob\nThe keys.", "/challenge\nThe keys."])
def test_text_may_start_with_the_command_of_its_button(scene, text):
    visit(scene, 1).press("Challenge Bob", text=text)
    assert scene.posts[-1] == (1, "challenge", "The keys.")


@pytest.mark.parametrize("label", ["Challenge Bob", "Table talk"])
def test_text_that_starts_with_another_move_is_not_guessed_at(scene, label):
    page = visit(scene, 1).press(label, text="/challenge Zoë\nThe keys.")
    assert "which is not the move that you chose" in page
    assert len(scene.posts) == 1


def test_an_aside_alone_is_table_talk_whichever_button_posts_it(scene):
    visit(scene, 2).press("Post to the story", text="((Back in five.))")
    assert scene.posts[-1] == (2, "ooc", "Back in five.")


def test_empty_table_talk_does_not_post_a_held_message(table):
    table.reply(1, "Monday morning")
    assert "needs some words" in visit(table, 1).press("Table talk")
    assert table.posts == []


def test_a_refused_button_is_not_held(scene):
    ruth = visit(scene, 1)
    ruth.press("More time")
    assert "has had its one extension" in ruth.press("More time")
    assert not Draft.objects.exists()


def test_a_message_held_from_mail_can_be_sent_from_the_page(table):
    table.reply(1, "Monday morning")
    page = visit(table, 1).open()
    assert "A held message" in page
    assert "Monday morning" not in visit(table, 2).open()
    page.press("Send it now")
    assert table.posts == [(1, "frame", "Monday morning")]
    assert not Draft.objects.exists()


def test_editing_a_held_message_puts_other_typing_aside(table):
    table.reply(1, "Monday morning")
    page = visit(table, 1).press("Edit it", text="Another idea")
    assert page.typed == "Monday morning"
    page = page.press("Frame the scene", text="Dawn, rather.")
    assert [draft.text for draft in Draft.objects.all()] == ["Another idea"]
    page.press("Discard it")
    assert not Draft.objects.exists()


def test_a_held_message_is_its_authors_alone(table):
    table.reply(1, "Monday morning")
    page = visit(table, 2).open()
    for action in ("send", "edit", "discard"):
        url = f"{table.game.get_absolute_url()}held/{Draft.objects.get().pk}/{action}/"
        assert "morning" not in page.post(url)
    assert Draft.objects.exists()


def test_a_refused_framing_comes_back_to_be_framed_again(table):
    visit(table, 1).press("Frame the scene", text="Dusk.", title="Diner", peril=2)
    visit(table, 2).press("Refuse the framing")
    visit(table, 1).press("Edit it").press("Frame the scene", present=[1, 3])
    assert table.game.posts.get(kind="frame", status="standing").title == "Diner"
    assert table.state.scene.present == {1, 3}


def test_typing_is_saved_and_warns_once_the_film_has_moved_on(scene):
    bob = visit(scene, 2)
    bob.open().post(f"{bob.home}autosave/", text="I du")
    assert bob.open().typed == "I du"
    assert "since you wrote this" not in bob.open()
    scene.challenge()
    assert "The film has moved on since you wrote this." in bob.open()


def test_a_late_autosave_does_not_bring_a_post_back(scene):
    bob = visit(scene, 2)
    page = bob.open()
    page.press("Post to the story", text="I duck.")
    page.post(f"{bob.home}autosave/", text="I du")
    assert bob.open().typed == ""


def test_the_preview_renders_markdown_and_posts_nothing(scene):
    page = visit(scene, 2).press("Preview", text="I *duck*. <b>")
    assert "I <em>duck</em>. &lt;b&gt;" in page.html
    assert page.typed == "I *duck*. <b>"
    assert len(scene.posts) == 1


def test_a_typed_xcard_leaves_no_trace_of_its_player(scene):
    bob = visit(scene, 2)
    page = bob.open()
    page.post(f"{bob.home}autosave/", text="/xcard 4")
    assert "xcard" not in str(list(Desk.objects.values()))
    assert PROSE not in page.press("Table talk", text="/xcard 4")
    assert list(Desk.objects.values_list("typed", "token")) == [({}, "")]
    assert [name for name, value in Submission.objects.values().get().items() if value] == [
        "fingerprint",
        "day",
    ]


def test_a_pause_can_have_a_date(table):
    assert "Paused until Sun 10 Jan" in visit(table, 2).press("Pause", until="2027-01-10")
    visit(table, 3).press("Resume")
    assert table.state.status == "playing"


def test_every_standing_order_can_be_given_and_stays_private(table):
    bob = visit(table, 2)
    for label in [label for label in bob.open().buttons if label.startswith(("Always", "Never"))]:
        assert "Your standing orders:" in bob.press(label)
    assert "never rescue" not in visit(table, 1).open()
    assert "Your standing orders: none." in bob.press("Clear my orders")


def test_a_subject_to_avoid_is_shown_to_everyone(table):
    visit(table, 2).press("Keep it off screen", subject="Harm to dogs")
    assert "Keep off screen: Harm to dogs" in visit(table, 1).open()


def test_quitting_leads_away_from_the_film(table):
    page = visit(table, 3).press("Yes, leave for good")
    assert table.state.seat(3).quit
    assert page.response.request["PATH_INFO"] == "/films/"


@pytest.mark.parametrize(("label", "text"), [("Never rescue", ""), ("Table talk", "Hello")])
def test_a_second_tab_does_not_erase_saved_typing(scene, label, text):
    bob = visit(scene, 2)
    first, second = bob.open(), bob.open()
    first.post(f"{bob.home}autosave/", text="A long speech")
    second.press(label, text=text)
    assert bob.open().typed == "A long speech"


def test_typing_in_a_second_tab_puts_the_first_tabs_aside(scene):
    bob = visit(scene, 2)
    first, second = bob.open(), bob.open()
    first.post(f"{bob.home}autosave/", text="A long speech")
    second.post(f"{bob.home}autosave/", text="Other words")
    bob.open().post(f"{bob.home}autosave/", text="Others, rather")
    assert [draft.text for draft in Draft.objects.all()] == ["A long speech"]
    assert bob.open().typed == "Others, rather"


def test_typing_after_the_back_button_is_saved(scene):
    bob = visit(scene, 2)
    page = bob.open()
    page.press("Post to the story", text="I duck.")
    scene.wait(0.01)
    page.post(f"{bob.home}autosave/", text="And then")
    assert bob.open().typed == "And then"


def test_someone_who_was_signed_out_gets_their_words_back(scene):
    bob = visit(scene, 2)
    page = bob.open()
    bob.client.logout()
    refused = page.press("Table talk", text="A long speech")
    assert (refused.response.status_code, "A long speech" in refused.html) == (403, True)


def test_other_words_do_not_replace_a_refused_message(scene):
    page = visit(scene, 2).open()
    scene.wait(49)
    page.press("Post to the story", text="I duck.").press("Table talk", text="Too late")
    assert "I duck." in Draft.objects.get().text


def test_a_refused_framing_fills_the_framing_form_again(table):
    visit(table, 1).press(
        "Frame the scene", text="Dusk.", title="Fire /pass", present=[1, 2], peril=2
    )
    visit(table, 2).press("Refuse the framing")
    page = visit(table, 1).press("Edit it")
    assert (page.typed, page.fields["title"], page.fields["present"]) == (
        "Dusk.",
        ["Fire /pass"],
        ["1", "2"],
    )


def test_a_refused_date_is_not_held(table):
    assert "must lie ahead" in visit(table, 2).press("Pause", until="2001-01-01")
    assert not Draft.objects.exists()


def test_the_xcard_button_leaves_no_trace_on_the_desk(scene):
    bob = visit(scene, 2)
    bob.open().post(f"{bob.home}move/", do="/xcard 4", text="Half a thought")
    assert list(Desk.objects.values_list("token", "sent_at")) == [("", None)]
    assert bob.open().typed == "Half a thought"
