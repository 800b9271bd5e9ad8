from datetime import timedelta

from allauth.account.models import EmailAddress
from django.test import Client

from tests.accounts.visits import RUTH, add_address, code_for, last_mail, sign_in, who
from zombiecinema.accounts.models import Player

WORK = "work@example.com"


def row(address):
    return f"/accounts/email/{EmailAddress.objects.get(email=address).pk}"


def test_an_address_counts_only_once_its_code_is_entered(client, ruth):
    client.post("/accounts/email/", {"email": WORK})
    client.post("/accounts/email/code/", {"code": "wrong"})
    assert not ruth.writes_from(WORK)
    client.post("/accounts/email/code/", {"code": code_for(WORK)})
    assert ruth.writes_from(WORK)
    assert Player.objects.at(WORK) == Player.objects.get() == ruth
    assert WORK in last_mail(RUTH).body()


def test_an_address_code_runs_out_by_time_and_by_tries(client, ruth, clock):
    client.post("/accounts/email/", {"email": WORK})
    clock.shift(timedelta(minutes=16))
    client.post("/accounts/email/code/", {"code": code_for(WORK)})
    client.post("/accounts/email/", {"email": WORK})
    for code in [*["wrong"] * 5, code_for(WORK)]:
        client.post("/accounts/email/code/", {"code": code})
    assert not ruth.writes_from(WORK)


def test_a_second_address_signs_in_without_redirecting_the_mail(client, ruth):
    add_address(client, WORK)
    other = Client()
    sign_in(other, WORK)
    assert who(other) == RUTH


def test_changing_address_moves_the_mail_and_frees_the_old_one(client, ruth):
    add_address(client, WORK)
    Player.objects.update(bounces=3)
    client.post(f"{row(WORK)}/use/")
    ruth.refresh_from_db()
    assert (ruth.email, ruth.bouncing) == (WORK, False)
    assert client.post(f"{row(WORK)}/remove/").status_code == 404
    client.post(f"{row(RUTH)}/remove/")
    assert Player.objects.at(RUTH) != ruth


def test_an_invited_address_brings_its_seat_along(client, ruth, invite):
    table = invite()
    seat = table.seat(2)
    add_address(client, table.addresses[1])
    seat.refresh_from_db()
    assert seat.player == ruth
    table.reply(2, "/character Bob\nA regular at the diner.")
    assert table.export["seats"][1]["character"] == "Bob"


def test_nobody_gets_two_seats_in_one_film(client, invite):
    table = invite()
    sign_in(client, table.addresses[0])
    assert "stays apart" in add_address(client, table.addresses[1]).text
    assert not table.player(1).writes_from(table.addresses[1])


def test_an_account_that_is_in_use_is_not_swallowed(client, ruth):
    sign_in(Client(), WORK)
    assert "an account of its own" in add_address(client, WORK).text
    assert Player.objects.at(WORK) != ruth


def test_another_players_address_cannot_be_used_or_removed(client, ruth):
    sign_in(Client(), WORK)
    for action in ("use", "remove"):
        assert client.post(f"{row(WORK)}/{action}/").status_code == 404
