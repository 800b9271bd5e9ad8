import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client
from django.views.defaults import server_error

from zombiecinema.accounts.models import Player

pytestmark = pytest.mark.django_db

PAWNS = ["red", "blue", "green", "yellow", "purple", "orange"]


@pytest.mark.parametrize("page", ["settings", "email", "password", "logout", "missing"])
def test_pages_need_nothing_that_the_policy_forbids(client, page):
    client.force_login(Player.objects.at("ruth@example.com"))
    response = client.get(f"/accounts/{page}/")
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
    assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", response.text)
    assert all(map(finders.find, re.findall(r'"/static/([^"]+)"', response.text)))


def test_a_form_that_is_out_of_date_gives_its_text_back_escaped():
    client = Client(enforce_csrf_checks=True)
    response = client.post("/accounts/login/", {"text": "</textarea><b>Run!"})
    assert response.status_code == 403
    assert "&lt;/textarea&gt;&lt;b&gt;Run!" in response.text


def test_error_pages_are_our_own(client, rf):
    assert "Missing reel" in client.get("/no/such/page/").text
    assert "Garbled" in client.get("/accounts/login/", headers={"Host": "example.org"}).text
    assert "The projector jammed" in server_error(rf.get("/")).text


def test_too_many_tries_get_a_page_of_our_own(client):
    client.force_login(Player.objects.at("ruth@example.com"))
    pages = [client.post("/accounts/password/", {"password": "short"}) for _ in range(6)]
    assert pages[-1].status_code == 429
    assert "Not so fast" in pages[-1].text


def luminance(colour):
    digits = colour if len(colour) == 6 else "".join(digit * 2 for digit in colour)
    channels = [value / 255 for value in bytes.fromhex(digits)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_every_text_colour_meets_wcag_aa_on_every_surface(scheme):
    css = Path(settings.PACKAGE_DIR, "static/site.css").read_text()
    tokens = dict(
        re.findall(r"--([\w-]+): #(\w+);", re.findall(r":root {(.*?)}", css, re.S)[scheme])
    )
    inks = ["text", "text-muted", "link", "accent", "zombie", "danger", "warning", *PAWNS]
    papers = [name for name in tokens if re.match(r"bg|surface|.*-soft", name)]
    pairs = [(ink, paper) for ink in inks for paper in papers]
    for pair in [*pairs, ("on-accent", "accent"), *(("on-pawn", pawn) for pawn in PAWNS)]:
        darker, lighter = sorted(luminance(tokens[name]) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
