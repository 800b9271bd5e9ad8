import subprocess
import sys
from contextlib import ExitStack

import pytest

from games.rules import events as e
from tests.e2e.services import Postgres
from tests.e2e.site import MANAGE, PATIENCE, ROOT, Site
from tests.faults.audit import log_is_consistent

ROUNDS = 5


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if request.param == "postgresql" else ""
        yield Site(tmp_path, DATABASE_URL=url)


def test_six_players_and_two_sweeps_on_one_conflict_give_one_roll(site, chance):
    site.manage("migrate", check=True)
    raced = subprocess.run(
        [sys.executable, "-m", "tests.faults.race", str(ROUNDS), str(chance.random())],
        cwd=site.folder,
        env=site.env | {"DJANGO_SETTINGS_MODULE": "zombiecinema.settings", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE,
    )
    assert (raced.returncode, "Traceback" in raced.stderr) == (0, False), raced.stderr
    films = [int(pk) for pk in raced.stdout.split()]
    assert len(films) == ROUNDS
    for film in films:
        events = log_is_consistent(site, film)
        sides = [event.choice.seat for event in events if isinstance(event, e.SideChosen)]
        assert sorted(sides) == [3, 4, 5, 6]
        for kind in (e.Accepted, e.Rolled):
            assert sum(isinstance(event, kind) for event in events) == 1
    assert site.sql("SELECT DISTINCT status FROM mailroom_incomingmail") == [("done",)]
    assert site.sql("SELECT count(*) FROM games_post WHERE text = 'Good luck!'") == [(ROUNDS,)]


def test_commands_that_start_together_migrate_once(site):
    starts = [
        subprocess.Popen([*MANAGE, "migrate", "-v0"], cwd=site.folder, env=site.env)
        for _ in range(2)
    ]
    assert [start.wait(PATIENCE) for start in starts] == [0, 0]
    assert site.sql("SELECT count(*) FROM cache") == [(0,)]
    applied = site.sql("SELECT app, name FROM django_migrations")
    assert applied.count(("mailroom", "0001_initial")) == 1
    assert len(applied) == len(set(applied))
