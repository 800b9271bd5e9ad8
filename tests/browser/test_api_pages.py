"""From Settings to a token that works, and on to the API's guide, on a phone."""

from tests.browser.test_in_a_browser import PHONE
from tests.browser.test_site_pages import send


def test_a_token_is_made_used_and_revoked(guest):
    ann = guest("ann@example.com", **PHONE)
    ann.sign_in("/accounts/settings/")
    ann.page.get_by_role("link", name="API tokens").click()
    ann.page.get_by_label("What it is for").fill("my bot")
    send(ann, "Make a token")
    bearer = {"Authorization": f"Bearer {ann.page.inner_text('#secret')}"}
    assert ann.context.request.get("/api/v1/films", headers=bearer).json() == {"films": []}
    send(ann, "Revoke")
    assert ann.context.request.get("/api/v1/films", headers=bearer).status == 401
    with ann.page.expect_navigation():
        ann.page.get_by_role("link", name="How to use the API").click()
    ann.audit()
