from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.models import Report, Submission
from tests.accounts.visits import sign_in
from tests.table import ADDRESSES
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player, Use
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.tasks import purge


def rows():
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM cache")
        cached = cursor.fetchone()[0]
    return [cached, *(model.objects.count() for model in (Submission, Session, Use, Report))]


def test_what_has_run_out_is_purged_and_nothing_sooner(invite, clock, client):
    table = invite()
    cache.set("count", 1, 60)
    Submission.objects.create(pk="form")
    client.force_login(table.player(1))
    limits.MOVES.allows(1)
    Report.objects.create(game=table.game, text="Closed", closed_at=timezone.now())
    Report.objects.create(game=table.game, text="Open")
    purge()
    assert rows() == [1, 1, 1, 1, 2]
    clock.shift(timedelta(days=181))
    purge()
    assert rows() == [0, 0, 0, 0, 1]


def test_only_accounts_that_were_never_used_are_purged(invite, clock, settings):
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
    invite()
    sign_in(Client(), "member@example.com")
    for address in ("typo@example.com", "slow@example.com"):
        Client().post("/accounts/login/", {"email": address})
    Player.objects.create(email="blocked@example.com", is_active=False)
    Player.objects.create(email="refuser@example.com", mail="off")
    Player.objects.create(email="mod@example.com", is_moderator=True)
    clock.shift(timedelta(days=3))
    Client().post("/accounts/login/", {"email": "slow@example.com"})
    purge()
    kept = {f"{name}@example.com" for name in ("member", "slow", "blocked", "refuser", "mod")}
    assert set(Player.objects.values_list("email", flat=True)) == kept | set(ADDRESSES[:3])
    assert not OutgoingMail.objects.filter(to="typo@example.com").exists()
