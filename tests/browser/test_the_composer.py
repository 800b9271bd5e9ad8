"""Offline typing, two devices, Back, and live updates in mid-sentence."""

from tests.browser.test_in_a_browser import PHONE, open_scene
from tests.e2e.site import until

COPIES = "Object.keys(localStorage).length"


def test_words_typed_offline_outlive_their_tab_and_leave_at_sign_out(cinema, guest):
    _, bob, _ = open_scene(cinema, guest, "offline", **PHONE)
    network, home = bob.page.context, bob.page.url
    bob.write("Straight away")
    bob.page.reload()
    assert bob.words == "Straight away"
    until(lambda: not bob.page.evaluate(COPIES), "the copy to be saved")

    network.set_offline(True)
    bob.write("In the tunnel")
    bob.sees("Only on this device so far")
    bob.button("Post to the story").click()
    bob.sees("You are offline, so nothing was sent.")
    network.set_offline(False)
    bob.sees("Saved")
    assert "In the tunnel" in bob.page.request.get(home).text()

    network.set_offline(True)
    bob.write("In the tunnel, and out again")
    with bob.page.expect_event("dialog") as warning:
        bob.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    with bob.page.expect_event("close"):
        warning.value.accept()
    network.set_offline(False)
    bob.new_tab(home)
    assert bob.words == "In the tunnel, and out again"
    until(lambda: "out again" in bob.page.request.get(home).text(), "the words to be saved")

    bob.page.route("**/autosave/", lambda route: route.abort())
    bob.write("For nobody else's eyes")
    assert bob.page.evaluate(COPIES) == 1
    bob.press("Sign out")
    assert bob.page.evaluate(COPIES) == 0
    bob.errors[:] = [line for line in bob.errors if "net::ERR" not in str(line)]


def test_sent_words_leave_every_device_and_back_does_not_send_them_again(cinema, guest):
    ruth, phone, _ = open_scene(cinema, guest, "twice", **PHONE)
    home = phone.page.url
    laptop = guest(phone.address)
    laptop.page.context.add_cookies(phone.page.context.cookies())

    phone.write("I reach slowly for teh shotgun")
    phone.sees("Saved")
    laptop.page.goto(home)
    assert laptop.words == "I reach slowly for teh shotgun"
    laptop.press("Post to the story", "I reach slowly for the shotgun")
    phone.look()
    until(lambda: phone.words == "", "the phone's box to empty")
    phone.sees("The words that were here have been posted")

    laptop.page.goto(f"{home}posts/5/edit/")
    laptop.write("I reach for the axe")
    laptop.page.reload()
    assert laptop.words == "I reach for the axe"
    with laptop.page.expect_navigation():
        laptop.page.click("#cancel")
    laptop.write("On the laptop")
    laptop.sees("Saved")
    phone.write("On the phone")
    phone.sees("are kept below.")
    phone.press("Discard it")

    # Other words are nobody's to clear.
    phone.write("And then")
    phone.sees("Saved")
    laptop.press("Table talk", "Back in five.")
    phone.look()
    assert phone.words == "And then"

    phone.press("Table talk", "Me too.")
    phone.go_back()
    assert phone.words == ""
    phone.press("Table talk", "Me too.")
    assert phone.page.locator(".post", has_text="Me too.").count() == 2

    for _ in range(2):
        phone.look()
        phone.page.locator("#breaks").evaluate("fold => fold.open = true")
        phone.press("Pause")
        phone.sees("The film is paused.")
        ruth.page.reload()
        ruth.page.click("#breaks summary")
        ruth.press("Resume")
        phone.go_back()

    phone.write("Too soon.")
    phone.sees("Saved")
    ruth.page.click("#breaks summary")
    ruth.press("Pause")
    with phone.page.expect_navigation():
        phone.button("Post to the story").click()
    assert phone.words == "Too soon."
    laptop.page.reload()
    laptop.sees("A held message")
    ruth.page.click("#breaks summary")
    ruth.press("Resume")
    phone.press("Send it now")
    assert phone.words == ""
    laptop.look()
    until(lambda: laptop.words == "", "the laptop's box to empty")
    for device in (phone, laptop):
        assert device.page.locator(".post", has_text="Too soon.").count() == 1
        assert device.page.locator(".held").count() == 0


def test_a_live_update_never_changes_the_move_in_preparation(cinema, guest):
    ruth, bob, zoe = open_scene(cinema, guest, "steady", **PHONE)
    bob.press("Post to the story", "A zombie sprints by.")
    zoe.look()
    zoe.page.click("#more-5")
    zoe.press("Overrule post 5")
    ruth.move("Table talk", "Hm.")
    zoe.look()
    assert zoe.page.input_value("#overrules") == "5"

    zoe.page.click("#text")
    zoe.page.keyboard.type("It is only")
    place = zoe.page.locator("#text").bounding_box()["y"]
    ruth.move("Table talk", "A long remark. " * 30)
    zoe.look()
    zoe.page.keyboard.type(" a dog.")
    assert (zoe.words, zoe.page.input_value("#overrules")) == ("It is only a dog.", "5")
    assert abs(zoe.page.locator("#text").bounding_box()["y"] - place) < 2

    ruth.page.click("#more-5")
    ruth.button("X-card").click()
    ruth.audit()
    ruth.button("No, leave it").click()
    ruth.button("X-card").click()
    bob.move("Table talk", "Still here?")
    ruth.look()
    assert "A zombie sprints by." in ruth.page.inner_text("#post-5")
    ruth.press("Yes, hide it for good")

    bob.look()
    bob.write("All is calm.")
    assert bob.page.inner_text("#moves .primary") == "Rewrite post 5"
    ruth.page.click("#breaks summary")
    ruth.press("Pause")
    bob.look()
    assert bob.page.inner_text("#moves .primary") == "Rewrite post 5"

    # With the box emptied, the buttons catch up.
    zoe.page.goto(zoe.page.url.partition("#")[0])
    zoe.write("")
    zoe.sees("Saved")
    zoe.page.reload()
    zoe.write("Just a thought")
    ruth.page.click("#breaks summary")
    ruth.press("Resume")
    bob.press("Rewrite post 5")
    zoe.look()
    zoe.sees("The film has moved on while you were writing.")
    assert zoe.button("Post to the story").count() == 0
    zoe.write("")
    zoe.button("Post to the story").wait_for()
