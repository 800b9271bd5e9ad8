import re

import pytest
from django.test import Client

from tests.accounts.visits import RUTH, sign_in, who
from tests.table import ADDRESSES
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

LOGIN, CODE = "/accounts/login/", "/accounts/login/code/"


@pytest.fixture(autouse=True)
def _by_invitation(settings, db):
    settings.SIGN_UP = "invitation"


def gets_a_code(address, **form):
    Client().post(LOGIN, {"email": address} | form)
    return OutgoingMail.objects.filter(to=address, letter=None).exists()


def test_an_uninvited_address_gets_no_account_no_mail_and_no_way_in(client):
    client.post(LOGIN, {"email": RUTH})
    for code in ("", " ", "-", "BCDF-GHJK"):
        assert client.post(CODE, {"code": code}).status_code == 200
    assert who(client) is None
    assert not Player.objects.exists()
    assert not OutgoingMail.objects.exists()


def test_the_pages_do_not_tell_who_has_an_account(invite):
    def pages(address):
        client = Client()
        asked = client.post(LOGIN, {"email": address}, follow=True)
        wrong = client.post(CODE, {"code": "BCDF-GHJK"})
        return re.sub(r'value="\w{64}"', "", asked.text + wrong.text).replace(address, "")

    invite()
    assert pages(ADDRESSES[1]) == pages(RUTH)


def test_whoever_was_invited_by_address_signs_in(client, invite):
    invite()
    sign_in(client, ADDRESSES[1])
    assert who(client) == ADDRESSES[1]


def test_an_invitation_link_lets_people_in_while_its_film_has_room(client, invite):
    table = invite()
    link = f"/join/{table.game.join_token}/"
    assert sign_in(client, RUTH, next=link).url == link
    for heading_for in ("/join/made-up/", "/films/", "http://[", "/nowhere"):
        assert not gets_a_code("bob@example.com", next=heading_for)
    table.cast()
    assert not gets_a_code("bob@example.com", next=link)


def test_members_and_moderators_stay_in_but_a_code_once_asked_for_is_no_invitation(settings):
    settings.SIGN_UP = "open"
    sign_in(Client(), RUTH)
    OutgoingMail.objects.all().delete()
    Player.objects.at("typo@example.com")
    Player.objects.create(email="mod@example.com", is_moderator=True)
    settings.SIGN_UP = "invitation"
    assert gets_a_code(RUTH)
    assert gets_a_code("mod@example.com")
    assert not gets_a_code("typo@example.com")
