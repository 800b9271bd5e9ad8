"""A program with a token: it fetches a film, and sends moves."""

from django.test import Client

from zombiecinema.accounts import tokens

ROOT = "/api/v1"


class Program:
    def __init__(self, player=None, slug="", read_only=False):
        self.token = tokens.make(player, "test", read_only) if player else ""
        headers = {"Authorization": f"Bearer {self.token}"} if player else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.home = f"/films/{slug}"

    def get(self, path, **query):
        return self.client.get(ROOT + path, query)

    def post(self, path, body, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(ROOT + path, body, "application/json", headers=headers)

    def read(self, path="", **query):
        response = self.get(self.home + path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    @property
    def film(self):
        return self.read()

    @property
    def options(self):
        return [option["id"] for option in self.film["options"]]

    def send(self, option, text="", key=None, **fields):
        body = {"option": option, "text": text} | fields
        if "moment" not in body:
            body["moment"] = self.film["moment"]
        return self.post(f"{self.home}/moves", body, key)

    def move(self, option, text="", **fields):
        response = self.send(option, text, **fields)
        assert response.status_code == 200, response.json()
        return response.json()


def program(table, seat, read_only=False):
    return Program(table.player(seat), table.game.slug, read_only)


def refusal(response):
    """Returns a refusal's status and code, once sure that it has a sentence."""
    assert len(response.json()["message"].split()) > 2
    return response.status_code, response.json()["code"]
