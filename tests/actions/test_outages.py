"""Clocks while a part of the site is down. tests/faults has the same with real processes."""

from django.utils import timezone

from games.actions import clock as clocks
from games.models import Heartbeat
from tests.actions.test_clock import HOUR, left
from tests.mails import reply_to
from tests.table import PROSE, deliver, sweep
from zombiecinema.models import Lease, Pulse


def hours_without_a_relay(hours, clock):
    sweep(send=False)
    clock.shift(hours * HOUR)
    Heartbeat.objects.update(at=timezone.now())
    sweep(send=False)


def test_deadlines_wait_for_a_door_that_is_shut_while_the_sweep_runs(table, clock):
    Pulse.objects.create(part="listen", at=timezone.now())
    for _ in range(3):
        clock.shift(10 * HOUR)
        sweep()
    assert table.waits == {(1, "frame")}
    Pulse.objects.update(at=timezone.now())
    sweep()
    assert left(table, 1, "frame") == 12


def test_nothing_runs_out_while_another_sweep_gives_the_time_back(table, clock):
    clock.shift(72 * HOUR)
    other = Lease.take("games.outage")
    sweep()
    assert left(table, 1, "frame") == -48
    other.release()
    sweep()
    assert left(table, 1, "frame") == 12


def test_nobody_is_timed_out_before_they_hear_that_their_reply_did_not_count(table, clock):
    deliver(reply_to(table.last(1), f"/frmae\n{PROSE}"))
    hours_without_a_relay(30, clock)
    assert (table.waits, clocks.films_due()) == ({(1, "frame")}, set())
    sweep()
    assert left(table, 1, "frame") == 12


def test_a_scene_is_not_closed_before_its_players_are_told_of_it(table, clock):
    deliver(reply_to(table.last(1), f"/receipts off\n/frame\n{PROSE}"))
    sweep(send=False)
    table.outgoing(1).update(status="sent")
    hours_without_a_relay(30, clock)
    sweep()
    assert left(table, 1, "close") == left(table, 2, "play") == 24
