"""What the mailroom notes of its servers. These rows are made directly, since none runs here."""

from django.utils import timezone

from zombiecinema.environment import Relay
from zombiecinema.mailroom import backoff, budget
from zombiecinema.mailroom.models import Cursor, Handover
from zombiecinema.models import Lease

RELAY = Relay("smtp", "relay.invalid", 25)
ERROR = "421 Try again later"


def store(clock):
    backoff.failed(RELAY, ERROR)
    Handover.objects.create()
    Cursor.objects.create(folder="INBOX", validity=7, last_uid=42, complete_until=timezone.now())
    Lease.take("games.outage").release()


def check(clock, kept):
    assert backoff.current(RELAY).error == ERROR
    assert budget.spent() == 1
    assert Cursor.objects.get().last_uid == 42
