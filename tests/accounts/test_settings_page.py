from datetime import time

import pytest
from django.http import HttpResponse
from django.utils import timezone, translation

from zombiecinema.accounts.middleware import language_and_zone
from zombiecinema.accounts.models import Player
from zombiecinema.accounts.unsubscribe import unsubscribe_url

SETTINGS = "/accounts/settings/"
FORM = {
    "name": " Ruth\nOkafor ",
    "language": "en",
    "time_zone": "Europe/Berlin",
    "quiet_from": "23:30",
    "quiet_until": "07:00",
    "days_off": ["6", "5"],
    "mail": "daily",
    "receipts": "False",
}


def test_settings_are_for_the_signed_in(client):
    assert client.get(SETTINGS).url == f"/accounts/login/?next={SETTINGS}"


def test_every_setting_is_saved_and_shown_again(client, ruth):
    page = client.post(SETTINGS, FORM, follow=True).text
    ruth.refresh_from_db()
    assert (ruth.name, ruth.time_zone) == ("Ruth Okafor", "Europe/Berlin")
    assert (ruth.quiet_from, ruth.days_off) == (time(23, 30), [5, 6])
    assert (ruth.mail, ruth.receipts) == ("daily", False)
    assert '<option value="False" selected>' in page
    assert page.count(" checked") == 3


def test_days_off_and_receipts_can_be_unset(client, ruth):
    client.post(SETTINGS, FORM)
    client.post(SETTINGS, FORM | {"days_off": [], "receipts": ""})
    ruth.refresh_from_db()
    assert (ruth.days_off, ruth.receipts) == ([], None)


@pytest.mark.parametrize(
    "bad",
    [
        {"name": "ruth@example.com"},
        {"name": "R" * 61},
        {"days_off": list(range(7))},
        {"days_off": [7]},
        {"time_zone": "Mars/Olympus"},
        {"quiet_from": "25:00"},
        {"language": "xx"},
    ],
)
def test_a_bad_setting_saves_nothing(client, ruth, bad):
    assert "Nothing was saved" in client.post(SETTINGS, FORM | bad).text
    assert Player.objects.get().mail == "bundled"


def test_only_ones_own_reply_addresses_can_be_removed(client, ruth):
    own = ruth.reply_addresses.create(address="work@example.com")
    other = Player.objects.at("bob@example.com").reply_addresses.create(address="b@example.com")
    assert own.address in client.get(SETTINGS).text
    assert client.post(f"{SETTINGS}reply-addresses/{other.pk}/remove/").status_code == 404
    client.post(f"{SETTINGS}reply-addresses/{own.pk}/remove/")
    assert not ruth.reply_addresses.exists()


def test_the_browsers_zone_is_taken_only_while_there_is_none(client, ruth):
    assert "time-zone.js" in client.get(SETTINGS).text
    for zone in ("Nowhere", "Asia/Tokyo", "Europe/Berlin"):
        client.post("/accounts/time-zone/", {"zone": zone})
    assert Player.objects.get().time_zone == "Asia/Tokyo"
    assert "time-zone.js" not in client.get(SETTINGS).text


def test_a_page_is_in_its_players_language_and_zone_without_a_query(rf):
    request = rf.get("/", headers={"Accept-Language": "en"})
    request.user = Player(language="de", time_zone="Asia/Tokyo")
    view = language_and_zone(
        lambda _: HttpResponse(f"{translation.get_language()} {timezone.get_current_timezone()}")
    )
    assert view(request).text == "de Asia/Tokyo"
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_stranger_reads_their_browsers_language(client, db):
    page = client.get("/accounts/login/", headers={"Accept-Language": "de-AT,de;q=0.9"})
    assert '<html lang="de">' in page.text


@pytest.mark.parametrize(
    ("trouble", "button"), [({"bounces": 3}, "Try mail again"), ({"mail": "off"}, "Turn mail on")]
)
def test_a_banner_offers_to_restart_mail(client, ruth, trouble, button):
    Player.objects.update(**trouble)
    assert client.get("/accounts/resume-mail/").status_code == 405
    assert button in client.get(SETTINGS).text
    assert client.post("/accounts/resume-mail/", {"next": "//example.org/"}).url == "/films/"
    assert button not in client.get(SETTINGS).text


def test_unsubscribing_takes_a_post_and_can_be_undone(client, db):
    url = unsubscribe_url(Player.objects.at("bob@example.com"))
    assert "Stop all game mail?" in client.get(url).text
    assert Player.objects.get().gets_mail
    assert 'name="undo"' in client.post(url).text
    assert not Player.objects.get().gets_mail
    client.post(url, {"undo": "1"})
    assert Player.objects.get().gets_mail
