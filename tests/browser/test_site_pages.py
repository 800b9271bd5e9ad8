"""axe, the Content-Security-Policy and a phone's width, on every page outside the films."""

import re

import pytest

from tests.browser.test_in_a_browser import DESKTOP, PHONE, open_scene
from tests.e2e.site import Site, until
from tests.mails import text_of

PUBLISH = """
from django.utils import timezone
from games.models import Game
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
Game.objects.update(agreed_at=timezone.now())
OutgoingMail.objects.filter(status="sent").update(status="refused", error="554 Relay denied")
IncomingMail.objects.filter(status="done").update(status="parked", note="KeyError('x')")
"""
RENDER = "from django.template.loader import render_to_string as r; print(r('{}'))"

screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])


def audit(visitor, *paths):
    for path in paths:
        visitor.page.goto(path)
        visitor.audit()


def send(visitor, label):
    with visitor.page.expect_navigation():
        visitor.button(label).click()
    visitor.audit()


def forgive_error_statuses(visitor):
    visitor.errors[:] = [line for line in visitor.errors if "status of 4" not in str(line)]


@screens
def test_the_account_pages_are_accessible_from_signing_in_to_deletion(cinema, guest, screen):
    site, relay = cinema
    ann = guest(f"ann-{screen['color_scheme']}@example.com", **screen)
    audit(ann, "/accounts/login/password/", "/accounts/inactive/", "/accounts/login/")
    ann.page.fill("[name=email]", ann.address)
    send(ann, "Mail me a code")
    ann.page.fill("[name=code]", "wrong")
    send(ann, "Sign in")
    mail = until(lambda: relay.to(ann.address), "a code")[0]
    ann.page.fill("[name=code]", mail["Subject"].split()[0])
    send(ann, "Sign in")

    audit(ann, *(f"/accounts/{page}/" for page in ("settings", "password", "logout", "email")))
    ann.page.fill("[name=email]", f"second-{ann.address}")
    send(ann, "Mail me a code")

    site.newgame(ann.address, "ben@example.com", "cleo@example.com")
    invitation = until(lambda: relay.to(ann.address)[1:], "an invitation")[0]
    audit(ann, re.search(r"/unsubscribe/\S+", text_of(invitation))[0])
    send(ann, "Stop all game mail")

    audit(ann, "/accounts/delete/")
    ann.page.fill("[name=email]", "ben@example.com")
    send(ann, "Delete my account for good")
    ann.page.fill("[name=email]", ann.address)
    send(ann, "Delete my account for good")
    ann.sees("Your account is deleted.")


@screens
def test_a_report_is_sent_and_dealt_with_on_accessible_pages(cinema, guest, screen):
    site, _ = cinema
    ruth, *_ = open_scene(cinema, guest, screen["color_scheme"], **screen)
    slug = ruth.page.url.split("/")[-2]
    site.manage("shell", "-c", PUBLISH, check=True)
    site.manage("moderator", ruth.address, check=True)

    reader = guest("reader@example.com", **screen)
    audit(reader, f"/stories/{slug}/report/?post=99")
    reader.page.fill("[name=text]", "This scene gives away where a real person lives.")
    send(reader, "Send the report")
    reader.page.fill("[name=post]", "4")
    send(reader, "Send the report")

    lists = ("films", "players", "mail-out", "mail-in", "posts", "reports")
    audit(ruth, "/admin/", *(f"/admin/{name}/" for name in lists))
    for path, action in (("/admin/reports/", "hide"), ("/admin/posts/", "read")):
        ruth.page.goto(path)
        ruth.page.locator(".action-select").first.check()
        ruth.page.select_option("[name=action]", action)
        send(ruth, "Go")
    ruth.sees("Dusk at the diner.")
    audit(ruth, "/admin/log/")
    ruth.sees(f"on post 4 of {slug}")


@screens
def test_the_error_pages_are_accessible(cinema, guest, screen):
    site, _ = cinema
    bob = guest(f"bob-{screen['color_scheme']}@example.com", **screen).sign_in("/films/")
    audit(bob, "/no/such/page/", "/admin/")
    bob.page.goto("/accounts/password/")
    bob.page.fill("[name=password]", "short")
    bob.page.context.clear_cookies(name="csrftoken")
    send(bob, "Set the password")
    bob.sees("That was not sent")
    # No healthy site can be made to show these.
    for name in ("400.html", "500.html", "account/too_many.html"):
        html = site.manage("shell", "-v", "0", "-c", RENDER.format(name), check=True).stdout
        bob.page.route("**/error", lambda route, _, html=html: route.fulfill(body=html), times=1)
        audit(bob, "/error")
    forgive_error_statuses(bob)


@screens
def test_the_local_mailbox_is_accessible(guest, screen, tmp_path):
    cleo = guest("cleo@example.com", **screen)
    with Site(tmp_path) as site:
        audit(cleo, until(lambda: re.search(r"http\S+/mailbox/\S+", site.output), "its link")[0])
        send(cleo, "Start a trial film")
        cleo.page.wait_for_selector("#mail")
        cleo.audit()
        cleo.page.goto("about:blank")
