import shutil
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.e2e.services import Postgres
from tests.e2e.site import Relay, Site
from tests.e2e.test_commands import assert_one_sentence
from tests.faults.audit import audit, log_is_consistent
from tests.faults.film import Film
from tests.table import ADDRESSES


def tables(path):
    with closing(sqlite3.connect(path)) as file:
        names = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: file.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in names}


def test_a_backup_taken_in_mid_play_is_whole_and_can_be_restored_under_a_running_site(serve):
    site, relay = serve
    film = Film(site, relay, pace=1200).sign_in()
    film.play_until(lambda: len(film.acknowledged) > 3, "the first moves")
    before = list(film.web_posts)
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(site.manage, "backup", ".", check=True)
        film.play_until(backup.done, "the backup")
    path = site.folder / backup.result().stdout.strip()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    def post(text):
        page = f"/films/{film.slug}/"
        assert film.surfer.move(film.slug, film.surfer.form(page), f"/ooc\n{text}")
        ((last,),) = site.sql("SELECT max(number) FROM games_post")
        return film.surfer.request(f"{page}?post={last}")[1]

    assert "Too late." in post("Too late.")
    kept = site.manage("restore", path, check=True).stdout.split()[-1]
    page = post("Once more.")
    assert ("Once more." in page, "Too late." in page) == (True, False)
    assert set(before) <= {post["text"] for post in site.export(film.slug)["posts"]}
    assert "Too late." in str(tables(kept)["games_post"])
    site.stop()
    log_is_consistent(site, film.pk)
    assert site.start().manage("doctor").returncode == 0


def test_a_film_moves_to_postgresql_and_back_and_plays_on(tmp_path):
    with Relay() as relay, Postgres() as postgres, Site(tmp_path, EMAIL_URL=relay.url) as site:
        film = Film(site, relay, pace=1200).sign_in()
        for number, url in enumerate([postgres.url, ""], 1):
            moves = 8 * number
            film.play_until(lambda n=moves: len(film.acknowledged) > n, "some moves")
            site.stop()
            export = site.export(film.slug)
            site.manage("backup", f"{number}.sqlite3", check=True)
            site.env["DATABASE_URL"] = url
            moved_at = datetime.now(UTC)
            site.manage("restore", f"{number}.sqlite3", check=True)
            assert site.export(film.slug) == export
            query = "SELECT count(*) FROM accounts_player WHERE joined_at < %s"
            assert site.sql(query, moved_at) == [(3,)]
            site.start()
            assert film.post_on_the_web()
        film.play_until(lambda: len(film.acknowledged) > moves + 8, "more moves")
        assert audit(film) == []


def test_pg_dump_and_pg_restore_carry_a_site(production, tmp_path):
    site, relay = production
    film = Film.begun(site, relay, pace=1200)
    programs, dump = Path(site.postgres.pg_ctl).resolve().parent, tmp_path / "site.dump"
    subprocess.run([programs / "pg_dump", "-Fc", "-f", dump, site.postgres.url], check=True)
    with Postgres() as other:
        restore = [programs / "pg_restore", "--clean", "--if-exists", "--single-transaction"]
        subprocess.run([*restore, "--no-owner", "-d", other.url, dump], check=True)
        assert Site(tmp_path, DATABASE_URL=other.url).export(film.slug) == site.export(film.slug)


def test_a_bad_backup_changes_nothing_and_a_good_one_replaces_a_damaged_database(tmp_path):
    site = Site(tmp_path)
    assert_one_sentence(site.manage("backup", "good"), "There is no site")
    slug = site.newgame(*ADDRESSES[:3])
    site.manage("backup", "good", check=True)
    assert_one_sentence(site.manage("backup", "good"), "exists already")
    assert_one_sentence(site.manage("backup", "nowhere/good"), "can't be written")

    good = (tmp_path / "good").read_bytes()
    (tmp_path / "cut").write_bytes(good[: len(good) // 2])
    (tmp_path / "empty").touch()
    with closing(sqlite3.connect(shutil.copy(tmp_path / "good", tmp_path / "newer"))) as newer:
        newer.execute("INSERT INTO django_migrations VALUES (999, 'games', '0999_later', '')")
        newer.commit()
    live = tmp_path / "data" / "zombiecinema.sqlite3"
    before = tables(live)
    refusals = {"missing": "no file", "cut": "damaged", "empty": "no backup", "newer": "upgrade"}
    for name, words in refusals.items():
        assert_one_sentence(site.manage("restore", name), words)
    assert tables(live) == before

    live.write_bytes(b"brains" * 1000)
    kept = site.manage("restore", "good", check=True).stdout.split()[-1]
    assert site.export(slug)["status"] == "casting"
    assert Path(kept).read_bytes() == b"brains" * 1000
