"""Going through the account pages as a player would."""

import re

from django.contrib.auth import get_user

from zombiecinema.mailroom.models import OutgoingMail

RUTH = "ruth@example.com"


def last_mail(address):
    return OutgoingMail.objects.filter(to=address).latest("pk")


def code_for(address):
    return re.search(r"^ +([A-Z0-9-]+)$", last_mail(address).body(), re.M)[1]


def sign_in(client, address, **form):
    asked = client.post("/accounts/login/", {"email": address} | form)
    return client.post(asked.url, {"code": code_for(address)})


def add_address(client, address):
    asked = client.post("/accounts/email/", {"email": address})
    return client.post(asked.url, {"code": code_for(address)}, follow=True)


def who(client):
    return getattr(get_user(client), "email", None)
