"""Every route, walked by everyone who has no business in the film."""

import re

import pytest
from django.apps import apps

from games.actions import lobby
from games.actions.record import locked
from games.models import Draft
from games.views import urls
from tests.table import PROSE
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player
from zombiecinema.moderation.site import site


def routes(patterns=urls.urlpatterns, prefix="/"):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern}"


def everything():
    return [list(model.objects.values()) for model in apps.get_app_config("games").get_models()]


def outsider(table, who):
    if who == "signed out":
        return None
    if who in ("stranger", "other film"):
        player = Player.objects.at("stranger@example.com", "en")
        if who == "other film":
            lobby.create_film(lobby.Plan("Another", [player.email], open_seats=2))
        return player
    if who == "dropped":
        return table.player(5)
    table.reply(4, "/quit yes")
    if who == "replaced":
        with locked(table.pk) as game:
            lobby.invite(game, table.seat(1), "heir@example.com", 4)
    return table.player(4)


@pytest.mark.parametrize(
    "who", ["signed out", "stranger", "other film", "quit", "replaced", "dropped"]
)
def test_an_outsider_finds_nothing_private_and_no_way_to_act(invite, who):
    table = invite(5, setting="A secret place").cast(1, 2, 3, 4)
    table.now(1, "/begin")
    table.frame()
    # The form that a former player may still have open.
    form = visit(table, 4).open().fields | {"do": "/ooc", "text": "Boo", "address": "a@example.com"}
    form["agrees"] = "yes"
    draft = Draft.objects.create(seat=table.seat(4), text="A held secret")
    client = Visitor(outsider(table, who)).client
    # Anyone may start a practice film, and having one must open no other.
    client.post("/practice/")
    game, before = table.game, everything()
    values = {"slug": game.slug, "token": game.join_token, "draft": draft.pk}
    values |= {"number": 4, "format_name": "md", "code": "0123456789ab", "seat": table.seat(4).pk}
    secrets = [game.title, game.setting, PROSE, "A regular", "held secret"]
    for route in routes():
        url = re.sub(r"<\w+:(\w+)>", lambda name: str(values[name[1]]), route)
        # Someone who has left still has the film's title, and their own posts.
        own = who in ("quit", "replaced") and url.startswith("/films/") and game.slug not in url
        hidden = [each for each in secrets if not (own and each in (game.title, "A regular"))]
        posted = [] if url == "/practice/" else [client.post(url, form)]
        for response in (client.get(url), *posted):
            assert not [secret for secret in hidden if secret in response.content.decode()], url
            if "/play/" in url:
                # A letter's link with a wrong token only leads on, whether or not there is a film.
                assert response.url == f"/films/{game.slug}/"
            elif url.startswith(game.public_path):
                assert response.status_code == 404, url
            elif (
                game.slug in url
                and who == "signed out"
                and response.request["REQUEST_METHOD"] == "POST"
            ):
                assert (response.status_code, "Boo" in response.content.decode()) == (403, True), (
                    url
                )
            elif game.slug in url and who == "signed out":
                assert response.url.startswith("/accounts/login/"), url
            elif game.slug in url:
                assert response.status_code == 404, url
    assert everything() == before


def test_no_get_changes_anything(scene):
    draft = Draft.objects.create(seat=scene.seat(1), text="Held")
    client, game, before = visit(scene, 1).client, scene.game, everything()
    values = {"slug": game.slug, "token": game.join_token, "draft": draft.pk}
    values |= {"number": 4, "format_name": "md", "code": "0123456789ab", "seat": scene.seat(1).pk}
    for route in routes():
        url = re.sub(r"<\w+:(\w+)>", lambda name: str(values[name[1]]), route)
        query = {"do": "/pause", "seen": 4, "agrees": "yes"}
        assert client.get(url, query).status_code in (200, 302, 404), url
    assert everything() == before


@pytest.mark.parametrize("who", ["signed out", "player", "blocked moderator"])
def test_only_a_moderator_gets_into_the_admin(scene, who):
    if who == "blocked moderator":
        Player.objects.update(is_moderator=True, is_active=False)
    client = Visitor(None if who == "signed out" else scene.player(1)).client
    form = {"action": "hide", "index": 0, "_selected_action": scene.game.posts.get(number=4).pk}
    before, walked = everything(), list(routes(site.get_urls(), "/admin/"))
    assert "/admin/posts/" in walked
    for url in walked:
        for response in (client.get(url), client.post(url, form)):
            if who == "player":
                assert response.status_code == 403, url
            else:
                assert response.url == f"/accounts/login/?next={url}"
    assert everything() == before


def test_a_private_film_has_no_report_form_even_for_its_players(scene):
    url = f"/stories/{scene.game.slug}/report/"
    for client in (Visitor(None).client, visit(scene, 1).client):
        assert client.get(url).status_code == client.post(url, {"text": "Boo"}).status_code == 404


def test_no_get_moderates_reports_or_deletes(scene):
    scene.publish()
    Player.objects.update(is_moderator=True)
    client, before = visit(scene, 1).client, everything()
    query = {"action": "hide", "_selected_action": 4, "text": "Boo", "email": scene.addresses[0]}
    for url in ("/accounts/data/", "/accounts/delete/", f"/stories/{scene.game.slug}/report/"):
        assert client.get(url, query).status_code == 200
    for url in routes(site.get_urls(), "/admin/"):
        client.get(url, query)
    assert everything() == before


def test_ones_data_and_its_deletion_need_a_sign_in(scene, client):
    for url in ("/accounts/data/", "/accounts/delete/"):
        for response in (client.get(url), client.post(url, {"email": scene.addresses[0]})):
            assert response.url.startswith("/accounts/login/")
