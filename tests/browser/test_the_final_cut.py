"""The host tidies a finished film on a phone."""

from tests.browser.test_in_a_browser import PHONE

# Ruth gets the host's seat. One of her posts came by mail, and has a phone number in it.
LITTER_THE_SAMPLE = """
Player.objects.filter(seats__number=1).update(email="ruth@example.com")
post = Post.objects.filter(seat__number=1, kind="story").latest("number")
post.text = "She dials 0171 2345678 and waits."
post.html = f"<p>{post.text}</p>"
raw = f"From: ruth@example.com\\n\\n{post.text}\\n> https://example.com/{'x' * 90}"
post.mail = IncomingMail.objects.create(raw=raw.encode(), status="done")
post.save()
print(post.game.get_absolute_url(), post.number)
"""


def is_on_screen(locator):
    box = locator.bounding_box()
    return 0 <= box["y"] <= PHONE["viewport"]["height"] - box["height"]


def test_a_post_is_trimmed_and_edited_and_nothing_typed_is_lost(cinema, guest):
    site = cinema[0]
    site.manage("demo", check=True)
    home, number = site.manage("shell", "-c", LITTER_THE_SAMPLE, check=True).stdout.split()[-2:]
    ruth = guest("ruth@example.com", **PHONE).sign_in(f"{home}cut/")
    page, post = ruth.page, ruth.page.locator(f"#post-{number}")
    page.fill("#blurb", "There is *no* way off.")
    with page.expect_navigation():
        page.locator(".scene-title input").nth(2).fill("Deep Water")
        page.keyboard.press("Enter")
    assert is_on_screen(page.get_by_text("The scene is titled “Deep Water”.").first)

    post.get_by_role("button", name="Trim").click()
    ruth.press("Trim", "She dials and waits.")
    assert is_on_screen(page.get_by_text(f"Trimmed from post {number}"))
    assert is_on_screen(post.get_by_text("She dials […] and waits."))
    assert page.input_value("#blurb") == "There is *no* way off."
    ruth.audit()

    post.get_by_role("button", name="Edit").click()
    ruth.sees("Your original mail")
    assert page.locator("#text").bounding_box()["width"] > 250
    ruth.audit()
    page.goto(f"{home}posts/{number}/")
    ruth.audit()
