"""The sample film, found and read as a stranger would."""

from tests.browser.test_in_a_browser import DESKTOP, PHONE
from tests.e2e.site import until


def test_a_stranger_finds_reads_and_keeps_a_story_and_every_page_is_accessible(cinema, guest):
    cinema[0].manage("demo", check=True)
    for screen in (PHONE, DESKTOP):
        stranger = guest("nobody@example.com", **screen)
        page = stranger.page
        page.goto("/")
        stranger.audit()
        page.get_by_role("link", name="Stories").first.click()
        page.get_by_role("searchbox").fill("kettle")
        stranger.press("Search")
        stranger.audit()
        page.get_by_role("link", name="Post 43").click()
        stranger.sees("There’s even a kettle.")
        stranger.audit()
        page.get_by_role("link", name="The story").click()
        page.locator(".chart a", has_text="Crew").locator("g").first.click()
        assert page.locator(":target h2").inner_text().endswith("CREW")
        stranger.audit()
        page.get_by_role("link", name="Check the dice").click()
        stranger.sees("All 15 dice follow from the seed.")
        stranger.audit()

    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("link", name="HTML").click()
    kept = cinema[0].folder / download.value.suggested_filename
    download.value.save_as(kept)
    page.goto(kept.as_uri())
    stranger.sees("Forty-One Booked")
    stranger.audit()


def test_a_story_turns_its_pages_and_opens_where_its_reader_stopped(cinema, guest):
    cinema[0].manage("demo", check=True)
    reader = guest("nobody@example.com", **PHONE)
    page = reader.page
    page.goto("/stories/")
    page.get_by_role("link", name="The Last Ferry from Skarra").click()
    page.locator("#contents").get_by_role("link", name="Forty-One Booked").click()
    page.locator(":target").get_by_role("link", name="Next").click()
    assert page.locator(":target h2").inner_text().startswith("SCENE 2")
    page.evaluate("document.getElementById('post-30').scrollIntoView()")
    until(lambda: "post-30" in page.evaluate("JSON.stringify(localStorage)"), "a bookmark")
    page.goto("/stories/")
    page.get_by_role("link", name="The Last Ferry from Skarra").click()
    reader.sees("This is where you stopped reading.")
    assert 0 <= page.locator("#post-30").bounding_box()["y"] < 100
    page.get_by_role("link", name="To the beginning").click()
    assert page.locator("h1").bounding_box()["y"] > 0
