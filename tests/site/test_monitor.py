from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.models import Heartbeat
from tests.mails import reply_to
from tests.table import deliver, sweep
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.models import Pulse
from zombiecinema.monitoring import vitals


def test_the_monitor_reports_old_mail_and_only_the_doctor_says_why(table, clock, client, capsys):
    assert client.get("/monitor").status_code == 200
    deliver(reply_to(table.last(1), "/pass"))
    sweep(send=False)
    OutgoingMail.objects.filter(status="waiting").update(error="452 player2@example.com is full")
    deliver(reply_to(table.last(3), "/status"))
    clock.shift(timedelta(hours=1))

    response = client.get("/monitor")
    report = response.json()
    assert (response.status_code, report.pop("ok")) == (503, False)
    failed = {name: check["seconds"] for name, check in report.items() if not check["ok"]}
    assert failed == dict.fromkeys(["sweep", "unsent", "unread"], 3600)
    assert b"example.com" not in response.content
    with pytest.raises(CommandError, match="sweep, unsent, unread"):
        call_command("doctor")
    assert "player2@example.com is full" in capsys.readouterr().out


def test_a_part_that_is_gone_for_good_can_be_retired(table, client):
    Pulse.objects.create(part="listen", at=timezone.now() - timedelta(hours=1))
    assert not client.get("/monitor").json()["listen"]["ok"]
    call_command("doctor", "--retire", "listen")
    assert client.get("/monitor").status_code == 200


def test_the_doctor_names_a_deadline_that_nothing_holds_and_a_full_disk(
    table, clock, capsys, monkeypatch
):
    clock.move_to(table.deadline(1, "frame") + timedelta(minutes=3))
    Heartbeat.objects.update(at=timezone.now())
    monkeypatch.setattr(vitals, "LEAST_FREE_BYTES", 2**62)
    with pytest.raises(CommandError, match="disk, overdue"):
        call_command("doctor")
    assert "the disk is full" in capsys.readouterr().out

    deliver(reply_to(table.last(1), "/pass"))
    assert {vital.name for vital in vitals.take() if not vital.ok} == {"disk"}
