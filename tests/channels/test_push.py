"""Web push, as a browser's push service would receive it."""

import json
import subprocess
import sys
from datetime import time
from urllib.parse import urlsplit

import pytest

from games.actions import erasure
from games.channels import courier
from games.models import Delivery, Device, Game, PushKey
from tests.channels.receiver import Phone, encoded
from tests.e2e.site import ROOT
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player

PAGE = "/accounts/notifications/"
AGENT = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


@pytest.fixture
def phone(receiver, send):
    """Subscribes a seat's player. What comes at once is not kept."""

    def subscribe(table, seat):
        phone, client = Phone(receiver), visit(table, seat).client
        client.post(PAGE, {"wish": "subscribe"} | phone.subscription, headers={"User-Agent": AGENT})
        send(0)
        assert phone.shown[0]["body"].startswith(("Notifications work", "Benachrichtigungen"))
        receiver.reset()
        return phone

    return subscribe


def test_your_move_arrives_once_and_opens_the_question(scene, phone, send):
    bob = phone(scene, 2)
    scene.challenge()
    send()
    send()
    [shown] = bob.shown
    assert shown["title"] == "Your move: Last Orders"
    assert "Do you accept?\nYou have until Tue 5 Jan, 12:00" in shown["body"]
    opened = visit(scene, 2).client.get(urlsplit(shown["url"]).path)
    assert opened.url == f"{scene.game.get_absolute_url()}#composer"
    assert bob.requests[0].headers["TTL"] == "86400"
    assert "Firefox, Android" in visit(scene, 2).open(PAGE)


def test_the_key_is_made_on_first_use_and_signs_each_push(table, phone, receiver, send):
    visitor = visit(table, 2)
    visitor.open(PAGE)
    assert not PushKey.objects.exists()
    key = visitor.client.post(PAGE, {"wish": "key"}).json()["key"]
    bob = phone(table, 2)
    table.frame()
    send()
    signer, claims = bob.signed()
    assert signer == key
    assert (claims["aud"], claims["sub"]) == (f"https://{receiver.host}", "mailto:play@localhost")


def test_it_reaches_someone_whose_mail_is_off_with_a_reminder_too(table, phone, send):
    bob = phone(table, 2)
    table.reply(2, "/mail off")
    mails = len(table.mails(2))
    table.frame()
    send(0)
    table.wait(19)
    send(0)
    assert bob.titles == ["Your move: Last Orders", "Still your move: Last Orders"]
    assert len(table.mails(2)) == mails


def test_quiet_hours_hold_it_and_no_clock_heeds_that(scene, phone, send):
    bob, zoe = phone(scene, 2), phone(scene, 3)
    Player.objects.update(time_zone="Europe/Berlin", quiet_from=time(12), quiet_until=time(14, 30))
    scene.challenge()
    deadline = scene.deadline(2, "answer")
    send(89)
    assert bob.shown == zoe.shown == []
    assert "wait until Mon 4 Jan, 14:30 CET" in visit(scene, 2).open(PAGE)
    scene.now(3, "/pass")
    send(1)
    assert (len(bob.shown), len(zoe.shown)) == (1, 0)
    assert scene.deadline(2, "answer") == deadline


@pytest.mark.slow
def test_a_pause_is_silent_and_its_end_asks_again(table, phone, send):
    ruth = phone(table, 1)
    table.reply(2, "/pause")
    send()
    assert ruth.shown == []
    table.now(2, "/resume")
    send()
    assert ruth.titles == ["Your move: Last Orders"]


@pytest.mark.slow
def test_whoever_framed_hears_only_when_the_scene_waits_for_them_alone(table, phone, send):
    ruth = phone(table, 1)
    table.frame()
    send()
    assert ruth.shown == []
    table.reply(2, "/story\nBob bars the door.")
    table.reply(3, "/story\nZoë hides.")
    send()
    assert "Close it" in ruth.shown[0]["body"]


@pytest.mark.slow
def test_the_end_is_told_in_the_players_language_and_leaves_no_rows(credits_roll, phone, send):
    credits_roll.now(2, "/sprache de")
    bob = phone(credits_roll, 2)
    credits_roll.play_to_the_credits()
    send()
    assert [each["lang"] for each in bob.shown] == ["de"]
    assert bob.titles == ["Last Orders"]
    send(3 * 24 * 60)
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(table, phone, receiver, send, status):
    phone(table, 2)
    receiver.usually = (status, {})
    table.frame()
    send()
    assert (len(receiver.attempts), Device.objects.count()) == (1, 0)


@pytest.mark.slow
def test_any_other_failure_keeps_the_subscription(table, phone, receiver, send):
    bob = phone(table, 2)
    receiver.usually = (503, {})
    table.frame()
    for _ in range(9):
        send(300)
    assert len(receiver.attempts) == len(courier.RETRIES) + 1
    receiver.reset()
    table.challenge()
    send()
    assert len(bob.shown) == 1


@pytest.mark.parametrize("change", ["practice", "blocked"])
def test_nothing_goes_out_for_a_practice_film_or_a_blocked_player(table, phone, send, change):
    bob = phone(table, 2)
    table.frame()
    Game.objects.update(practice=change == "practice")
    Player.objects.update(is_active=change != "blocked")
    send()
    assert bob.shown == []


def test_a_browser_belongs_to_its_last_user_and_only_they_turn_it_off(table, phone):
    shared = phone(table, 2)
    visit(table, 3).client.post(PAGE, {"wish": "subscribe"} | shared.subscription)
    device = Device.objects.get()
    assert device.player == table.player(3)
    for visitor in (visit(table, 2), Visitor(None)):
        visitor.client.post(PAGE, {"remove": device.pk})
    assert "no more notifications" in visit(table, 3).open(PAGE).press("Turn off", wish="")
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [{"auth": ""}, {"p256dh": "AAAA"}, {"address": "\0"}, {"address": "https://a/" + "b" * 3000}],
)
def test_a_broken_subscription_is_refused(table, receiver, bad):
    form = Phone(receiver).subscription | bad
    assert "can't use" in visit(table, 2).open(PAGE).post(PAGE, **form)
    assert not Device.objects.exists()


def test_a_key_that_is_off_the_curve_drops_the_device(table, receiver, send):
    form = Phone(receiver).subscription | {"p256dh": encoded(b"\4" + b"\1" * 64)}
    visit(table, 2).open(PAGE).post(PAGE, **form)
    assert Device.objects.exists()
    send()
    assert (receiver.attempts, Device.objects.count()) == ([], 0)


def test_ones_data_lists_devices_without_secrets_and_deletion_takes_all(chatting, phone, receiver):
    ruth = phone(chatting, 1)
    chatting.reply(1, "/chat id 80351110224678912")
    visitor = visit(chatting, 1)
    download = visitor.client.get("/accounts/data/").content.decode()
    data = json.loads(download)
    assert data["devices"][0]["name"] == "Firefox, Android"
    assert data["seats"][0]["chat"]["chat_id"] == "80351110224678912"
    assert data["seats"][0]["chat"]["connected"]["service"] == "discord"
    for text in (download, visitor.open(PAGE).html):
        assert not [each for each in (receiver.host, *ruth.subscription.values()) if each in text]
    player = chatting.player(1)
    erasure.delete_account(player)
    assert (player.devices.count(), player.chats.count()) == (0, 0)
    assert not player.seats.filter(in_chat__isnull=False).exists()


@pytest.mark.slow
def test_the_site_does_not_load_the_push_libraries():
    code = (
        "import sys, django; django.setup(); import zombiecinema.urls, games.tasks;"
        "print({'pywebpush', 'py_vapid', 'aiohttp'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout == "set()\n", ran.stderr
