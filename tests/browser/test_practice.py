"""A visitor without an account learns the game on a phone."""

from tests.browser.practising import practise
from tests.browser.test_in_a_browser import PHONE


def test_a_visitor_gets_from_the_front_page_to_the_credits(guest, cinema):
    site, relay = cinema
    visitor, steps = guest("nobody@example.com", **PHONE), []

    def audit_once(step):
        if step not in steps:
            steps.append(step)
            visitor.audit()

    page = practise(visitor, audit_once).page
    assert {step.partition(": ")[2] for step in steps} >= {
        *("Cast a character", "Play in a scene", "Take a side"),
        *("Face a sacrifice", "Frame a scene", "Make a challenge"),
    }
    assert steps[-2:] == ["Step 8 of 8: Roll the credits", "Practice complete"]
    assert page.get_attribute("#hint a:text-is('Start a film')", "href") == "/films/new/"

    page.get_by_role("link", name="Read the story").click()
    visitor.sees("two of its three parts were scripted")
    page.locator("#poster img").scroll_into_view_if_needed()
    page.wait_for_function("() => document.querySelector('#poster img').naturalWidth > 0")
    visitor.audit()
    page.get_by_role("link", name="Find a table").click()
    page.wait_for_url("**/tables/")
    assert relay.mails == []
    assert f"{site.url}/practice/" in site.output
    assert "Traceback" not in site.output


def test_it_needs_no_javascript(guest):
    visitor = practise(guest("nobody@example.com", java_script_enabled=False, **PHONE))
    visitor.sees("That's a wrap.")


def test_an_example_stays_when_it_is_asked_for_just_after_typing(guest):
    visitor = guest("nobody@example.com", **PHONE)
    visitor.page.goto("/practice/")
    visitor.press("Start the practice film")
    visitor.press("Fill in an example", "A plumber")
    visitor.page.wait_for_function("() => !unsaved.size && !saving")
    assert visitor.words.startswith("A plumber\n\nA night nurse")
