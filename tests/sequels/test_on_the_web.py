"""Asking for a sequel on the web, and the links between the films of a series."""

import pytest
from django.urls import reverse

from games.models import Game
from tests.sequels.conftest import play_out, sequel_of, type_in
from tests.views.visitor import Visitor, visit


def publish(table):
    for seat in range(1, 5):
        type_in(table, seat, "/public yes")
    return table


def in_public(table):
    return Visitor(None).open(table.game.public_path).html


def test_the_story_and_the_table_lead_to_a_sequel(finished):
    ada, link = visit(finished, 1), f'href="{finished.game.get_absolute_url()}sequel/"'
    own_pages = ("", "story/", publish(finished).game.public_path)
    assert [link in ada.open(path).html for path in own_pages] == [True] * 3
    assert link not in in_public(finished)
    form = ada.open("sequel/")
    assert (form.fields["title"], Game.objects.count()) == (["Last Orders 2"], 1)
    lobby = form.press("Send the invitations", title="Closing <Time>\0")
    assert "The sequel “Closing <Time>” is set up" in lobby
    assert "That was sent already." in form.press("Send the invitations", title="Closing <Time>\0")
    assert Game.objects.count() == 2

    assert "Bring back Ruth Okafor" not in lobby.press("Bring back Ruth Okafor").buttons
    assert sequel_of(finished).seat(1).sheet.text == "A regular at the diner."
    assert "Bring back" not in visit(sequel_of(finished), 2).open()


@pytest.mark.slow
def test_a_form_that_was_opened_before_someone_else_asked_leads_to_their_sequel(finished):
    form = visit(finished, 2).open("sequel/")
    finished.reply(3, "/sequel")
    assert "set up already, and you have a seat" in form.press("Send the invitations")
    assert "On to the sequel" in visit(finished, 4).open("sequel/")
    assert Game.objects.count() == 2


@pytest.mark.slow
def test_a_refused_title_stays_in_the_form(finished):
    page = visit(finished, 1).open("sequel/").press("Send the invitations", title="x" * 121)
    assert ("can have 120 characters" in page, page.fields["title"]) == (True, ["x" * 121])


@pytest.mark.slow
def test_someone_who_declined_can_take_a_seat_after_all(finished, sequel):
    visit(sequel, 2).press("Yes, leave for good")
    visit(finished, 2).open("sequel/").press("Take a seat after all")
    assert not sequel.seat(2).has_left


@pytest.mark.slow
def test_a_running_or_a_practice_film_offers_none(finished, sequel):
    assert "once this film is finished" in visit(sequel, 1).open("sequel/")
    Game.objects.update(practice=True)
    assert ["Play again" in visit(finished, 1).open(p) for p in ("", "story/")] == [False, False]


@pytest.mark.slow
def test_players_find_their_own_films_of_the_series(finished, sequel):
    assert "Later: Last Orders 2" in visit(finished, 1).open("story/")
    assert "Earlier: Last Orders" in visit(sequel, 1).open("story/")
    type_in(sequel, 2, "/quit yes")
    assert sequel.game.slug not in visit(finished, 2).open("story/").html


@pytest.mark.parametrize("hide", [{"agreed_at": None}, {"barred": True}])
def test_public_stories_link_to_each_other_and_never_to_a_private_one(finished, sequel, hide):
    publish(finished)
    assert "This series" not in in_public(finished)
    publish(sequel.cast())
    assert f'href="{sequel.game.public_path}"' in in_public(finished)
    assert f'href="{finished.game.public_path}"' in in_public(sequel)
    Game.objects.filter(pk=finished.pk).update(**hide)
    assert ["This series" in in_public(sequel), finished.game.slug in in_public(sequel)] == [0, 0]


@pytest.mark.slow
def test_the_links_pass_over_a_private_film_in_the_middle(finished, sequel):
    type_in(play_out(sequel.cast()), 1, "/sequel Ask player9@example.com")
    third = sequel_of(sequel)
    for seat in range(1, 5):
        type_in(third, seat, f"/character No {seat}\nA stranger.")
    publish(third)
    page = in_public(publish(finished))
    assert (third.game.public_path in page, sequel.game.slug in page) == (True, False)
    assert "player9@" not in page


def test_players_are_warned_while_the_title_or_setting_is_a_private_films(finished):
    warning = "its title or setting from a private film"
    assert warning in visit(finished, 1).open("sequel/").press("Send the invitations")
    sequel = sequel_of(finished)

    def warns():
        return warning in visit(sequel, 2).open(reverse("consent", args=[sequel.game.slug]))

    publish(finished)
    assert not warns()
    type_in(finished, 4, "/public no")
    assert warns()
    type_in(sequel, 1, "/title Closing Time")
    assert warns()
    type_in(sequel, 1, "/setting\nA ferry.")
    assert not warns()
    assert "last-orders" not in sequel.game.public_path


@pytest.mark.slow
def test_a_sequels_title_keeps_no_link_that_seats_people(finished):
    game = finished.game
    visit(finished, 1).open("sequel/").press("Send the invitations", title=game.join_url)
    assert game.join_token not in sequel_of(finished).game.title
