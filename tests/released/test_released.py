"""What a release stored opens whole in this version, and its films play on."""

import json
import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from games.rules.state import Owed, Status
from tests.e2e.site import ROOT
from tests.released.freeze import HERE, SETTINGS

RELEASES = sorted(dump.parent for dump in HERE.glob("*/database.sql.xz"))


def films(release):
    return json.loads(lzma.decompress((release / "exports.json.xz").read_bytes()))


def test_the_latest_frozen_database_has_a_film_in_every_phase():
    frozen = films(RELEASES[-1])
    assert {film["status"] for film in frozen} == set(Status)
    assert {wait["kind"] for film in frozen for wait in film["waits"]} == set(Owed)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole_and_its_films_play_on(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "zombiecinema.sqlite3")) as database:
        database.executescript(lzma.decompress((release / "database.sql.xz").read_bytes()).decode())
    thawed = subprocess.run(
        [sys.executable, "-m", "tests.released.thaw", release],
        cwd=ROOT,
        env=os.environ | SETTINGS | {"DATA_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert thawed.returncode == 0, thawed.stderr
    running = [film["title"] for film in films(release) if film["status"] != "finished"]
    assert sorted(thawed.stdout.splitlines()) == sorted(running)
