"""A practice film is one browser's own, reaches nobody else, and is soon gone."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.urls import reverse

from games.actions import practice
from games.door import practice as door
from games.models import Game
from games.views import practice_seat, urls
from tests.mails import text_of
from tests.practice.learner import Learner
from tests.views.visitor import Page, Visitor
from zombiecinema import tasks
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = pytest.mark.usefixtures("db", "clock")


def rows():
    counts = {model.__name__: model.objects.count() for model in apps.get_models()}
    return {name: count for name, count in counts.items() if count}


def film_urls(slug):
    values = {"number": 1, "draft": 1, "format_name": "md", "token": "x", "seat": 1}
    for route in urls.one_film + urls.one_story:
        kwargs = {name: values.get(name, 1) for name in route.pattern.converters}
        yield route.name, reverse(route.name, kwargs={"slug": slug, **kwargs})


def test_the_way_in_changes_nothing_until_its_button_is_pressed():
    before = rows()
    for path in ("/", "/how-to-play/"):
        assert 'href="/practice/"' in Visitor(None).open(path).html
    assert "Start the practice film" in Visitor(None).open("/practice/").buttons
    assert rows() == before


def test_the_invitation_points_to_it(invite, settings):
    mail = invite().last(2)
    assert f"{settings.SITE_URL}/practice/" in text_of(mail)
    assert f'href="{settings.SITE_URL}/practice/"' in text_of(mail, "html")


def test_after_a_day_no_row_is_left(clock):
    before = rows()
    learner = Learner().follow_hints("Step 3")
    learner.send("avoid", subject="Spiders")
    learner.send("pause")
    learner.send("xcard:1")
    learner.send(text="/nonsense\nHeld words")
    clock.shift(timedelta(hours=23))
    tasks.purge()
    assert learner.game
    clock.shift(timedelta(hours=1))
    page = learner.send("ooc", "Last words")
    assert (page.response.status_code, "Last words" in page) == (404, True)
    tasks.purge()
    assert rows() == before
    assert "Step 1" in page.press("Start the practice film")


def test_the_purge_spares_real_films_even_one_called_practice(invite, clock):
    table = invite(title="practice_" + "0" * 24)
    assert not practice.SLUG.fullmatch(table.game.slug)
    clock.shift(timedelta(days=2))
    practice.purge()
    practice.delete(table.game.slug)
    assert table.game


def test_quitting_deletes_it_at_once():
    page = Learner().follow_hints("Step 2").press("Yes, leave for good")
    assert "Your practice film is deleted." in page
    assert "Start the practice film" in page.buttons
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_a_browser_has_one_film_at_a_time():
    learner = Learner()
    assert learner.client.post("/practice/").url == learner.home
    fresh = learner.open("/practice/").press("Delete it and start again")
    assert Game.objects.get().get_absolute_url() == fresh.response.request["PATH_INFO"]
    old_tab = learner.send("character", "Written in the old tab")
    assert "Written in the old tab" in old_tab
    assert "Back to my practice film" in old_tab


def test_a_signed_in_player_practises_apart_from_their_account():
    player = Player.objects.at("ann@example.com", "de")
    learner = Learner(player, language="de")
    learner.follow_the_hint()
    learner.send(text="/language en\n/name Somebody")
    assert list(Player.objects.filter(email=player.email).values_list("language", "name")) == [
        ("de", "")
    ]
    for path in ("/films/", "/films/search/?q=Rialto", "/stories/?q=Rialto", "/accounts/data/"):
        response = learner.client.get(path)
        assert response.status_code == 200
        assert "practice_" not in response.content.decode()


def test_signing_in_on_the_way_keeps_the_film():
    learner = Learner()
    learner.client.force_login(Player.objects.at("ann@example.com"))
    assert "Step 1" in learner.open()


@pytest.mark.parametrize(
    "who",
    [
        "moderator",
        *(pytest.param(who, marks=pytest.mark.slow) for who in ("signed out", "practising too")),
    ],
)
def test_nobody_else_can_open_it(who):
    game = Learner().follow_hints("Step 2").game
    player = Player.objects.at("mod@example.com") if who == "moderator" else None
    Player.objects.filter(email="mod@example.com").update(is_moderator=True)
    client = (Learner() if who == "practising too" else Visitor(player)).client
    if who == "signed out":
        client.cookies[practice_seat.COOKIE] = game.slug
    for name, url in film_urls(game.slug):
        for response in (client.get(url), client.post(url, {"option": "pause"})):
            assert response.status_code == (302 if name == "way_in" else 404), url
            assert "Rialto" not in response.content.decode()
    assert Game.objects.get(pk=game.pk).last_event == game.last_event
    for listing in ("films", "posts", "players") if player else ():
        page = Page(client, client.get(f"/admin/{listing}/"))
        assert page.response.status_code == 200
        assert "practice_" not in page


def test_nothing_leads_out_of_it():
    learner = Learner().follow_hints()
    form = {"agrees": "yes", "address": "bo@example.com", "action": "renew", "shares": "yes"}
    before = rows()
    for name, url in film_urls(learner.game.slug):
        if name not in (*practice_seat.ROUTES, "way_in", "poster", "small_poster"):
            response = learner.client.post(url, form)
            assert response.status_code == 404 or response.url == learner.home, url
    assert rows() == before
    for command in ("/public yes", "/share yes", "/sequel", "/mail all", "/receipts on"):
        assert "notice error" in learner.send(text=command).html, command
    game = learner.game
    assert (Game.objects.count(), game.agreed_at, game.secret_token) == (1, None, "")
    assert not OutgoingMail.objects.exists()


def test_nobody_can_be_invited_to_it():
    learner = Learner()
    assert "notice error" in learner.send(text="/invite bo@example.com").html
    assert Player.objects.count() == 3
    assert learner.game.join_token not in learner.open("download.json").html + learner.open().html


@pytest.mark.parametrize(
    ("limit", "who"), [(limits.PRACTICE, "127.0.0.1"), (limits.ALL_PRACTICE, "")]
)
def test_starting_is_limited_and_a_refusal_keeps_the_running_film(limit, who, clock):
    learner = Learner()
    while limit.allows(who):
        pass
    page = learner.open("/practice/").press("Delete it and start again")
    assert (page.response.status_code, "try again in an hour" in page) == (429, True)
    assert "Step 1" in learner.open()
    clock.shift(timedelta(hours=1))
    assert "Step 1" in page.press("Delete it and start again")


def test_it_can_only_grow_so_large():
    learner = Learner()
    Game.objects.update(edits=door.MOST_CHANGES)
    page = learner.send("ooc", "More")
    assert "run out of reel" in page
    assert (page.typed, 'href="/practice/"' in page.html) == ("More", True)
    assert learner.game.state.posts == 2
