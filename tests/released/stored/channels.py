"""A chat channel and a push device, each with deliveries that have yet to leave."""

from email.message import Message
from unittest import mock
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.channels import courier, planning
from games.models import Delivery
from tests.channels.receiver import Phone, Request, encoded
from tests.released.films import Film
from tests.table import sweep
from tests.views.visitor import visit
from zombiecinema.http import outgoing

WEBHOOK = f"https://chat.invalid/api/webhooks/123456789012345678/{'made-up-' * 8}"
CHAT_ID = "100000000000000002"
STAKES = "Who gets the keys?"
PAGE = "/accounts/notifications/"


class Services:
    """Takes what would be posted, so that no connection is opened."""

    def __init__(self):
        self.taken = []

    def post(self, address, hosts, body, headers):
        self.taken.append(Request(urlsplit(address).path, headers, body))
        return outgoing.Answer(200, Message())

    def take_what_is_due(self):
        with mock.patch.object(outgoing, "post", self.post):
            planning.plan()
            while destination := courier.next_due():
                courier.deliver(destination)
        sweep()


class SamePhone(Phone):
    """It has the same made-up keys in every process."""

    def __init__(self, services):
        self.receiver, self.path = services, "/push/frozen"
        self.key, self.secret = ec.derive_private_key(7, ec.SECP256R1()), bytes(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "address": f"https://push.invalid{self.path}",
            "p256dh": encoded(self.public),
            "auth": encoded(self.secret),
        }


def store(clock):
    film, services = Film.start(clock, "chatting").cast().frame(), Services()
    browser = visit(film, 2).client
    key = browser.post(PAGE, {"wish": "key"}).json()["key"]
    browser.post(PAGE, {"wish": "subscribe"} | SamePhone(services).subscription)
    film.reply(1, f"/chat {WEBHOOK}")
    services.take_what_is_due()
    film.reply(2, f"/chat id {CHAT_ID}")
    for seat in (1, 2, 3):
        film.reply(seat, "/chat story yes")
    film.now(1, f"/challenge 2\n{STAKES}")
    planning.plan()
    return {"key": key}


def check(clock, kept):
    film, services = Film.find(clock, "chatting"), Services()
    pending = Delivery.objects.exclude(due_at=None)
    assert pending.exclude(chat=None).exists()
    assert pending.exclude(device=None).exists()
    film.wait(0.25)
    services.take_what_is_due()
    phone = SamePhone(services)
    assert [film.game.title in title for title in phone.titles] == [True]
    assert phone.signed()[0] == kept["key"]
    [said] = [each.json["content"] for each in services.taken if each.path in WEBHOOK]
    assert STAKES in said
    assert CHAT_ID in said
    assert not pending.exists()
