from datetime import timedelta

import pytest

from zombiecinema.background import backlog
from zombiecinema.models import LEASE, Lease

pytestmark = pytest.mark.django_db


@pytest.fixture
def queue(monkeypatch, clock):
    messages = []
    monkeypatch.setattr(backlog, "nudge", lambda task, *args: messages.append(args))
    monkeypatch.setattr(backlog, "TURN_SECONDS", -1)
    return messages


def work_off(chores, queue):
    while queue:
        items, *lease = queue.pop(0)
        chores.take_turn(items, Lease(*lease))


def test_many_sweeps_hand_a_backlog_out_once(queue):
    done = []
    chores = backlog.Backlog("tests.chores", done.append)
    for _ in range(3):
        chores.hand_out(lambda: range(30))
    assert len(queue) <= backlog.LANES
    work_off(chores, queue)
    assert sorted(done) == list(range(30))
    chores.hand_out(lambda: [7])
    assert len(queue) == 1


def test_work_that_the_broker_lost_is_handed_out_again(queue, clock):
    chores = backlog.Backlog("tests.chores", print)
    chores.hand_out(lambda: [1])
    queue.clear()
    clock.shift(LEASE + timedelta(seconds=1))
    chores.hand_out(lambda: [1])
    assert [items for items, *_ in queue] == [[1]]


def test_one_item_that_fails_holds_up_no_other(queue):
    done = []
    chores = backlog.Backlog("tests.chores", lambda item: done.append(12 // item))
    chores.hand_out(lambda: range(5))
    work_off(chores, queue)
    assert sorted(done) == [3, 4, 6, 12]
