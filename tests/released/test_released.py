"""What a release stored opens whole in this version, and its films play on."""

import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from games.rules.state import Owed, Status
from tests.e2e.services import Postgres
from tests.e2e.site import ROOT
from tests.released.freeze import HERE, SETTINGS, read

RELEASES = sorted(
    (dump.parent for dump in HERE.glob("*/database.sql.xz")),
    key=lambda folder: [int(number) for number in folder.name.split(".")],
)


def run(module, argument, **environment):
    ran = subprocess.run(
        [sys.executable, "-m", f"tests.released.{module}", argument],
        cwd=ROOT,
        env=os.environ | SETTINGS | environment,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_latest_frozen_database_has_a_film_in_every_phase():
    films = read(RELEASES[-1], "exports")
    assert {film["status"] for film in films} >= set(Status)
    assert {wait["kind"] for film in films for wait in film["waits"]} == set(Owed)


@pytest.fixture(params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.slow)])
def database_url(request):
    if request.param == "SQLite":
        yield ""
    else:
        with Postgres() as server:
            yield server.url


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole_and_its_films_play_on(release, database_url, tmp_path):
    site = {"DATA_DIR": str(tmp_path), "DATABASE_URL": database_url}
    frozen = tmp_path / "zombiecinema.sqlite3"
    with closing(sqlite3.connect(frozen)) as database:
        database.executescript(lzma.decompress((release / "database.sql.xz").read_bytes()).decode())
    if database_url:
        run("to_postgresql", frozen, **site)
    over = ("finished", "cancelled")
    running = [film["title"] for film in read(release, "exports") if film["status"] not in over]
    assert sorted(run("thaw", release, **site).splitlines()) == sorted(running)
