"""A reader and a moderator, each on a phone."""

from tests.browser.test_in_a_browser import PHONE


def test_a_reader_finds_applauds_and_comments_and_a_moderator_hides_it(cinema, guest):
    site = cinema[0]
    site.manage("demo", check=True)
    site.manage("moderator", "mod@example.com", check=True)
    ann = guest("ann@example.com", **PHONE).sign_in("/accounts/settings/")
    page = ann.page
    ann.press("Save my settings")
    ann.sees("Your settings are saved.")

    page.goto("/stories/")
    page.get_by_text("Narrow the shelf").click()
    page.get_by_label("Language").select_option("en")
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
