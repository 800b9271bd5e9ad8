"""A reader, a moderator and a player, each on a phone."""

from tests.browser.test_in_a_browser import PHONE

# Ruth gets the sample's first seat, and is the one player who keeps it private.
TAKE_THE_SAMPLE_BACK = """
Player.objects.filter(seats__number=1).update(email="ruth@example.com")
Seat.objects.filter(number=1).update(agrees=False)
Game.objects.update(agreed_at=None)
"""


def test_a_film_is_found_applauded_commented_on_moderated_and_shared(cinema, guest):
    site = cinema[0]
    site.manage("demo", check=True)
    site.manage("moderator", "mod@example.com", check=True)
    ann = guest("ann@example.com", **PHONE).sign_in("/accounts/settings/")
    page = ann.page
    ann.press("Save my settings")
    ann.sees("Your settings are saved.")

    page.goto("/stories/")
    page.get_by_text("Narrow the shelf").click()
    page.get_by_label("Language", exact=True).select_option("en")
    page.get_by_label("Drugs").check()
    page.get_by_role("searchbox").fill("the log of the Guillemot")
    ann.press("Search")
    ann.audit()
    page.locator(".posters h2 a").click()
    assert page.url.endswith("#post-45")

    page.get_by_role("link", name="The story").click()
    ann.press("Applaud")
    page.get_by_label("Signed").fill("Annabel-Featherstonehaugh-Cholmondeley-of-the-Isles")
    ann.press("Post the comment", "The *kettle* got me.\n\nSequel, please!")
    ann.audit()
    page.get_by_role("link", name="Answer").click()
    ann.audit()
    ann.press("Post the comment", "Buy pills")
    ann.sees("1 reader has applauded.")

    moderator = guest("mod@example.com", **PHONE).sign_in("/stories/")
    page = moderator.page
    moderator.audit()
    page.get_by_role("link", name="Moderation").click()
    for listing in ("Reports", "Films", "Posts", "Players", "Mail out", "Log", "Comments"):
        page.locator(".sections").get_by_role("link", name=listing).click()
        page.wait_for_load_state()
        assert page.evaluate(
            "[...document.querySelectorAll('html, .results')]"
            ".every(box => box.scrollWidth <= box.clientWidth)"
        ), listing
    page.locator("tr", has_text="Buy pills").get_by_role("checkbox").check()
    page.locator("[name=action]").select_option("hide")
    moderator.press("Go")
    ann.page.reload()
    ann.sees("A moderator hid this comment.")

    site.manage("shell", "-c", TAKE_THE_SAMPLE_BACK, check=True)
    ruth = guest("ruth@example.com", **PHONE).sign_in("/films/")
    ruth.page.goto(ruth.page.locator(".listings h3 a").get_attribute("href") + "public/")
    ruth.page.get_by_role("link", name="Secret link and comments").click()
    ruth.press("Ask the table for a secret link")
    ruth.audit()
    ann.page.goto(ruth.page.get_by_label("The link to pass on").input_value())
    ann.sees("Forty-One Booked")
