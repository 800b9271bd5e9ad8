from tests.browser.test_in_a_browser import PHONE, open_scene

SCENE = "Dawn on the roof. The ladder is gone."


def test_a_framing_and_an_answer_are_given_ahead_on_a_phone(cinema, guest):
    ruth, bob, zoe = open_scene(cinema, guest, "ahead", **PHONE)
    bob.look()
    bob.page.get_by_role("link", name="You frame next: write it ahead").click()
    bob.page.fill("[name=frame_text]", SCENE)
    bob.audit()
    bob.press("Keep my next scene")
    bob.sees("Your next scene is kept")
    bob.page.get_by_text("Answer ahead, for this scene").click()
    bob.audit()
    bob.press("If challenged, I back down")

    ruth.move("Challenge Bob", "Who drives?")
    ruth.sees("Answered ahead: Bob backs down")
    assert SCENE not in ruth.page.content()
    for player, label in ((bob, "Done"), (zoe, "Done"), (ruth, "Close the scene")):
        player.move(label)
    ruth.sees(SCENE)
