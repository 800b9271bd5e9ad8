"""The production shape while nothing is wrong, and the units that docs/hosting.md installs."""

import json
import re
import shutil
import signal
import subprocess
import sys

import pytest
import redis
from django.core.management import load_command_class

from tests.cast import ADDRESSES
from tests.e2e.players import Player, play_to_the_end
from tests.e2e.services import program
from tests.e2e.site import ROOT, Site, free_port, until
from tests.e2e.test_commands import assert_one_sentence
from tests.e2e.test_whole_film import assert_no_word_is_lost
from tests.e2e.web import Surfer

INSTALLED = "/opt/zombiecinema/bin/zombiecinema"


def test_a_film_is_played_on_separate_processes_which_then_stop_cleanly(production):
    site, relay = production
    logged = len(site.output)
    players = [Player(seat) for seat in (1, 2, 3)]
    slug = site.newgame(*ADDRESSES[:3], flags=["--board", "short"])
    play_to_the_end(site, relay, players)
    assert_no_word_is_lost(site.export(slug), players)
    assert redis.Redis.from_url(site.redis.url).info("commandstats")["cmdstat_lpush"]["calls"]
    assert site.status("/static/site.css") == 200
    assert site.manage("doctor").returncode == 0

    status, body = Surfer(site).request("/monitor")
    assert (status, "@" in body) == (200, False)
    assert json.loads(body).keys() >= {"database", "broker", "sweep", "web", "listen", "unsent"}
    statuses = site.stop(signal.SIGTERM)
    site.start()
    assert statuses == dict.fromkeys(site.parts, 0)
    assert "Traceback" not in site.output[logged:]
    assert not list(site.folder.glob("**/*.sqlite3"))


def test_beat_stops_filling_a_queue_that_no_worker_empties(production):
    site, _ = production
    site.stop(signal.SIGKILL, "games1", "games2")
    with redis.Redis.from_url(site.redis.url) as client:

        def looks():
            return client.info("commandstats")["cmdstat_llen"]["calls"]

        try:
            sweep = until(lambda: client.lindex("games", 0), "a sweep to be asked for")
            client.lpush("games", *[sweep] * 600)
            seen = looks()
            until(lambda: looks() > seen + 4, "beat to look at the queue")
            length, seen = client.llen("games"), looks()
            until(lambda: looks() > seen + 12, "beat to look again")
            assert client.llen("games") == length
        finally:
            client.delete("games")
            site.start()


@pytest.mark.parametrize(("redis_port", "words"), [(None, "REDIS_URL"), (free_port, "migrate")])
def test_a_part_says_what_it_lacks(tmp_path, redis_port, words):
    url = f"redis://127.0.0.1:{redis_port()}" if redis_port else ""
    assert_one_sentence(Site(tmp_path, REDIS_URL=url).manage("worker", "games"), words)


def test_the_units_are_valid_and_run_commands_that_exist(tmp_path):
    units = shutil.copytree(ROOT / "docs/hosting/systemd", tmp_path / "units")
    for unit in units.glob("*.service"):
        name, *arguments = re.search(f"ExecStart={INSTALLED} (.*)", unit.read_text())[1].split()
        load_command_class("zombiecinema", name).create_parser("", name).parse_args(arguments)
        # It checks that the program is there.
        unit.write_text(unit.read_text().replace(INSTALLED, sys.executable))
    names = sorted(path for path in units.iterdir() if path.is_file())
    verified = subprocess.run(
        [program("systemd-analyze"), "verify", "--man=no", *names], capture_output=True, text=True
    )
    complaints = [line for line in verified.stderr.splitlines() if "zombiecinema" in line]
    assert (verified.returncode, complaints) == (0, [])
