from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from tests.accounts.visits import RUTH, code_for, last_mail, sign_in, who
from zombiecinema import mailbox
from zombiecinema.accounts.adapter import DefaultAccountAdapter
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = pytest.mark.django_db

LOGIN, CODE, PASSWORD = "/accounts/login/", "/accounts/login/code/", "/accounts/password/"
SECRET = "shambling uphill"


def by_password(password, address=RUTH):
    client = Client()
    client.post("/accounts/login/password/", {"login": address, "password": password})
    return who(client)


def test_a_first_code_makes_the_account_and_verifies_its_address(client):
    assert sign_in(client, RUTH, password=SECRET, password1=SECRET).url == "/films/"
    assert who(client) == RUTH
    assert EmailAddress.objects.get(email=RUTH).verified
    assert not Player.objects.get().has_usable_password()


def test_an_invited_player_signs_in_to_the_account_they_have(client):
    invited = Player.objects.at(RUTH)
    client.post(LOGIN, {"email": "Ruth <RUTH@Example.com>"})
    assert who(client) is None
    client.post(CODE, {"code": code_for(RUTH).lower()})
    assert who(client) == RUTH
    assert Player.objects.get() == invited


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/join/abc/", "/join/abc/"), ("https://example.org/", "/films/")]
)
def test_next_is_honoured_within_the_site(client, wanted, reached):
    assert sign_in(client, RUTH, next=wanted).url == reached


@pytest.mark.parametrize("typed", ["", "ruth", "a@b@example.com", "ruth@example.com\nBcc: x", "\0"])
def test_a_bad_address_makes_no_account_and_no_mail(client, typed):
    assert "errorlist" in client.post(LOGIN, {"email": typed}).text
    assert not Player.objects.exists()
    assert not OutgoingMail.objects.exists()


def test_a_code_works_after_fourteen_minutes(client, clock):
    client.post(LOGIN, {"email": RUTH})
    clock.shift(timedelta(minutes=14))
    client.post(CODE, {"code": code_for(RUTH)})
    assert who(client) == RUTH


def test_a_late_code_is_explained_and_next_is_kept(client, clock):
    client.post(LOGIN, {"email": RUTH})
    clock.shift(timedelta(minutes=16))
    page = client.post(CODE, {"code": code_for(RUTH), "next": "/join/abc/"}, follow=True)
    assert who(client) is None
    assert "no longer works" in page.text
    assert 'value="/join/abc/"' in page.text


def test_five_wrong_tries_spend_a_code(client):
    client.post(LOGIN, {"email": RUTH})
    assert "That is not the code" in client.post(CODE, {"code": "ÄÖÜ"}).text
    for _ in range(4):
        client.post(CODE, {"code": "wrong"})
    client.post(CODE, {"code": code_for(RUTH)})
    assert who(client) is None


def test_a_mistyped_address_can_be_corrected(client):
    client.post(LOGIN, {"email": "rtuh@example.com"})
    assert client.get(LOGIN).status_code == 200
    assert client.get("/accounts/login/password/").status_code == 200
    sign_in(client, RUTH)
    assert who(client) == RUTH


def test_a_code_opens_only_the_address_that_it_went_to(client):
    client.post(LOGIN, {"email": "bob@example.com"})
    client.post(LOGIN, {"email": RUTH})
    client.post(CODE, {"code": code_for("bob@example.com")})
    assert who(client) is None


def test_an_address_cannot_be_flooded_with_codes(client):
    pages = [client.post(LOGIN, {"email": RUTH}) for _ in range(6)]
    assert "too many tries" in pages[-1].text
    assert OutgoingMail.objects.count() == 5


def test_a_reply_address_never_signs_in_to_its_player(client, ruth):
    ruth.reply_addresses.create(address="work@example.com")
    client.post(PASSWORD, {"password": SECRET})
    assert by_password(SECRET, "work@example.com") is None
    other = Client()
    sign_in(other, "work@example.com")
    assert who(other) == "work@example.com"


def test_a_closed_account_stays_out(client):
    Player.objects.create(email=RUTH, is_active=False)
    assert "closed" in client.get(sign_in(client, RUTH).url).text
    assert who(client) is None


def test_a_code_that_arrives_ends_the_bouncing(client):
    Player.objects.create(email=RUTH, bounces=3)
    sign_in(client, RUTH)
    assert not Player.objects.get().bouncing


def test_the_code_is_mailed_in_the_players_language(client, monkeypatch):
    spoken = []
    monkeypatch.setattr(
        DefaultAccountAdapter, "send_mail", lambda *_: spoken.append(translation.get_language())
    )
    Player.objects.at(RUTH, "de")
    client.post(LOGIN, {"email": RUTH}, headers={"Accept-Language": "en"})
    assert spoken == ["de"]


def test_the_code_page_names_the_local_mailbox_but_not_its_link(client, settings):
    assert "mailbox page" not in client.post(LOGIN, {"email": RUTH}, follow=True).text
    settings.LOCAL_MAILBOX = ("127.0.0.1", 8299)
    page = client.get(CODE).text
    assert "mailbox page" in page
    assert mailbox.secret() not in page


def test_there_is_no_sign_up_form(client):
    assert client.get("/accounts/signup/").status_code == 404


def test_only_a_post_signs_out(client, ruth):
    client.get("/accounts/logout/")
    assert who(client) == RUTH
    client.post("/accounts/logout/")
    assert who(client) is None


def test_a_password_can_be_set_used_and_removed(client, ruth):
    assert "errorlist" in client.post(PASSWORD, {"password": "password"}).text
    client.post(PASSWORD, {"password": SECRET})
    assert last_mail(RUTH).subject == "Your password was set"
    assert by_password(SECRET) == who(client) == RUTH
    assert by_password("something else") is None
    client.post(PASSWORD, {"remove": ""})
    assert by_password(SECRET) is None


def test_changing_a_password_takes_the_old_one_or_a_fresh_code(client, ruth, clock):
    client.post(PASSWORD, {"password": SECRET})
    clock.shift(timedelta(hours=1))
    for change in ({"password": "another long one"}, {"remove": ""}):
        assert "not your current" in client.post(PASSWORD, change | {"current": "no"}).text
    client.logout()
    sign_in(client, RUTH)
    client.post(PASSWORD, {"password": "another long one"})
    assert by_password("another long one") == RUTH


def test_a_code_signs_in_once(client):
    sign_in(client, RUTH)
    client.post("/accounts/logout/")
    client.post(CODE, {"code": code_for(RUTH)})
    assert who(client) is None


def test_a_code_dies_with_the_account_that_it_was_for(client):
    client.post(LOGIN, {"email": RUTH})
    code = code_for(RUTH)
    Player.objects.all().delete()
    assert "no longer works" in client.post(CODE, {"code": code}, follow=True).text
    assert who(client) is None
