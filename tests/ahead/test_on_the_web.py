from games.models import WordsAhead
from games.models.posts import LONGEST_POST
from tests.ahead.test_by_mail import SCENE, WIN, close, given
from tests.views.visitor import visit

KEEP = "Keep my next scene"


def test_a_framing_is_written_changed_and_played(scene):
    bob = visit(scene, 2)
    assert "You frame next: write it ahead" in bob.open()
    page = bob.open("ahead/").press(KEEP, frame_text="/quit ((soon))", title="Roof", peril=["3"])
    assert "Your next scene is kept" in page
    page = bob.open("ahead/")
    assert (page.fields["frame_text"], page.fields["peril"]) == (["/quit ((soon))"], ["3"])
    page.press(KEEP, frame_text=SCENE)
    close(scene)
    assert (scene.posts[-1], scene.waits) == ((2, "frame", SCENE), {(3, "consent")})


def test_either_button_keeps_both_boxes(scene):
    scene.challenge()
    visit(scene, 2).open("ahead/").press(KEEP, frame_text=SCENE, narrate_text=WIN)
    assert dict(WordsAhead.objects.values_list("kind", "text")) == {"frame": SCENE, "narrate": WIN}


def test_a_page_left_open_does_not_give_a_played_framing_again(scene):
    scene.reply(2, f"/next\n{SCENE}")
    page = visit(scene, 2).open("ahead/")
    close(scene)
    page.press(KEEP)
    assert not WordsAhead.objects.exists()


def test_refused_words_stay_in_their_box(scene):
    scene.challenge()
    page = visit(scene, 2).open("ahead/")
    scene.reply(2, "/backdown")
    long = "x" * (LONGEST_POST + 1)
    page = page.press(KEEP, frame_text=long, narrate_text=WIN)
    assert "No challenge is open." in page
    assert (page.fields["frame_text"], page.fields["narrate_text"]) == ([long], [WIN])


def test_taking_back_holds_the_words(scene):
    scene.reply(2, f"/next\n{SCENE}")
    bob = visit(scene, 2)
    assert bob.open("ahead/").press("Take back my next scene").fields["frame_text"] == [""]
    assert SCENE in bob.open()


def test_answers_ahead_leave_the_composers_words_and_can_be_taken_back(scene):
    bob = visit(scene, 2)
    page = bob.press("If challenged, I accept", text="Half a thought")
    page = page.press(
        "Stand with Zoë Adler" if "Stand with Zoë Adler" in page else "Stand with Zoë"
    )
    assert given(scene, 2) == [("answer", True, None), ("side", "ally", 3)]
    assert page.typed == "Half a thought"
    assert "you accept" not in visit(scene, 1).open()
    page.press("Take back my answer")
    assert given(scene, 2) == [("side", "ally", 3)]


def test_casting_offers_standing_orders(invite):
    table = invite().cast(2)
    assert "shall we always accept for you?" in visit(table, 2).open()
    assert "shall we always accept for you?" not in visit(table, 2).press("Always accept")
    assert table.state.seat(2).orders.accepts
