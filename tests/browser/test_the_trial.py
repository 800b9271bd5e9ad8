"""A newcomer on the mailbox page, who double-clicks everything."""

import re
import subprocess

from tests.browser.test_in_a_browser import PHONE
from tests.e2e.site import PATIENCE, Site, until

WAY_TO_THE_DICE = [
    (1, "ann"),
    (1, "ben"),
    (1, "cleo"),
    (2, "ann"),
    (3, "ben"),
    (4, "cleo"),
    (4, "ann"),
]


def send_twice(visitor, label):
    """Both clicks reach the server, as on a slow line."""
    # In one go, so that no live update takes the button away in between.
    with visitor.page.expect_navigation():
        visitor.button(label).evaluate("""button => {
            const first = new XMLHttpRequest();
            first.open("POST", button.form.action, false);
            first.send(new URLSearchParams(new FormData(button.form, button)));
            button.click();
        }""")
    assert "notice error" not in visitor.page.content()


def test_the_trial_leads_to_the_dice_and_can_be_restarted(guest, tmp_path):
    newcomer = guest("ann@example.com", **PHONE)
    page = newcomer.page
    with Site(tmp_path) as site:
        page.goto(until(lambda: re.search(r"http\S+/mailbox/\S+", site.output), "its link")[0])
        command = page.inner_text(".start code")
        send_twice(newcomer, "Start a trial film")
        for number, name in WAY_TO_THE_DICE:
            newcomer.sees(f"Step {number} of 5 · {name}@example.com")
            newcomer.button("Fill in an example").click()
            send_twice(newcomer, "Send the reply")
        newcomer.sees("The dice have rolled")
        assert page.locator("#guide .die").count() == 3
        assert site.sql("select count(*) from mailroom_incomingmail") == [(len(WAY_TO_THE_DICE),)]
        newcomer.audit()

        send_twice(newcomer, "Restart the trial")
        newcomer.sees("Step 1 of 5 · ann@example.com")
        assert site.sql("select count(*) from games_post") == [(0,)]
        assert site.sql("select count(*) from games_game") == [(1,)]

        subprocess.run(command, shell=True, cwd="/", env={}, timeout=PATIENCE, check=True)
        newcomer.sees("b@example.com")
        page.wait_for_selector("#boxes a:has-text('c@example.com')")
        page.goto("about:blank")
    assert "Traceback" not in site.output
