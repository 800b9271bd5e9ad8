import re

from tests.browser.test_in_a_browser import PHONE, open_scene
from tests.e2e.site import until
from tests.mails import text_of


def test_a_letter_leads_a_signed_out_phone_to_its_question(cinema, guest):
    _site, relay = cinema
    ruth, bob, _zoe = open_scene(cinema, guest, "letter", **PHONE)
    ruth.move("Post to the story", "The rain goes on.\n\n" * 40)
    letter = next(mail for mail in relay.to(bob.address)[::-1] if mail["X-Zombie-Cinema-Game"])
    code = relay.next_code(bob.address)
    bob.page.context.clear_cookies()
    bob.page.goto(re.search(r"Play in a browser: (\S+)", text_of(letter))[1])
    bob.audit()
    bob.press("Mail me a code")
    bob.page.fill("[name=code]", code())
    bob.press("Sign in")
    question = bob.page.get_by_text("You are in this scene.")
    until(lambda: 0 <= question.bounding_box()["y"] < 740, "the question to be in sight")
    bob.page.get_by_role("link", name="Recap").click()
    bob.sees("The present scene")
    bob.audit()
