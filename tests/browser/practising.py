"""Takes a guest from the front page through the practice film, by its hints alone."""

import re

# The dice are real. A visitor who follows the hints needs about a dozen moves.
MOST_MOVES = 40


def practise(guest, each_step=lambda step: None):
    """Ends on the finished film's page, with its links "Start a film" and "Find a table".

    `each_step` is called with the heading of each hint, before the move that it suggests.
    """
    page = guest.page
    page.goto("/")
    page.get_by_role("link", name="Try it alone, in ten minutes").click()
    each_step("The way in")
    guest.press("Start the practice film")
    for _move in range(MOST_MOVES):
        step = page.inner_text(".hint-step")
        each_step(step)
        if step == "Practice complete":
            return guest
        label = re.search(r"“(.+?)”", page.inner_text("#hint-words"))[1]
        if guest.button("Fill in an example").count():
            guest.press("Fill in an example")
        # A rescue is offered a second time, under "Other moves".
        with page.expect_navigation():
            guest.button(label).first.click()
        assert not page.locator(".notice.error").count()
    raise AssertionError("The hints never led to the credits.")
