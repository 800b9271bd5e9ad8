"""The API of a real `serve`: the manual's bot, requests in a race, and Schemathesis."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Barrier

import pytest
import requests

from tests.cast import ADDRESSES, PROSE
from tests.e2e.services import Postgres
from tests.e2e.site import PATIENCE, ROOT, Site

RACERS = 6
LONGEST_BOT = 30
ENDING_PLAY = ("quit", "pause", "sacrifice")


class Program:
    def __init__(self, site, address):
        self.root = f"{site.url}/api/v1"
        self.token = site.manage("token", address, check=True).stdout.splitlines()[-1]

    def call(self, path, body=None, key=None):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key}
            method = "POST" if body else "GET"
            return session.request(
                method, self.root + path, json=body, headers=headers, timeout=PATIENCE
            )

    def start(self):
        plan = {"title": "Last Orders", "addresses": ADDRESSES[:3], "board": "short"}
        return self.call("/films", plan).json()["slug"]

    def chosen(self, slug, option, text):
        moment = self.call(f"/films/{slug}").json()["moment"]
        return {"moment": moment, "option": option, "text": text}

    def move(self, slug, option, text):
        self.call(f"/films/{slug}/moves", self.chosen(slug, option, text)).raise_for_status()


def without_proxies(site):
    return site.env | {"no_proxy": "*", "NO_PROXY": "*"}


def test_the_manuals_bot_plays_a_whole_film(tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.S)
    assert len(code.splitlines()) <= LONGEST_BOT
    (bot := tmp_path / "bot.py").write_text(code)
    with Site(tmp_path) as site, ExitStack() as stack:
        programs = [Program(site, address) for address in ADDRESSES[:3]]
        slug = programs[0].start()
        site.sql("UPDATE games_game SET seed = %s", "07" * 32)
        bots = []
        for each in programs:
            command = [sys.executable, "-I", bot, site.url, each.token, slug]
            bots.append(stack.enter_context(subprocess.Popen(command, env=without_proxies(site))))
            stack.callback(bots[-1].kill)
        assert [each.wait(3 * PATIENCE) for each in bots] == [0, 0, 0]
        film = site.export(slug)
    assert film["status"] == "finished"
    assert film["rolls"]
    assert all(seat["fate"] and seat["character"] == "Sam Reyes" for seat in film["seats"])
    assert "Traceback" not in site.output


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_requests_in_a_race_count_once_and_all_get_one_answer(tmp_path, database):
    with ExitStack() as stack:
        on = {} if database == "SQLite" else {"DATABASE_URL": stack.enter_context(Postgres()).url}
        site = stack.enter_context(Site(tmp_path, **on))
        host, start = Program(site, ADDRESSES[0]), Barrier(RACERS)

        def race(path, body):
            def run(_racer):
                start.wait(PATIENCE)
                response = host.call(path, body, key=json.dumps(body)[-60:])
                return response.status_code, response.text

            with ThreadPoolExecutor(RACERS) as racers:
                [(status, answer)] = set(racers.map(run, range(RACERS)))
            return status, json.loads(answer)

        status, made = race("/films", {"title": "Dawn", "open_seats": 2})
        slug = made["slug"]
        assert (status, site.sql("SELECT slug FROM games_game")) == (201, [(slug,)])
        for option, text, expected in [
            ("ooc", "Hello", 200),
            ("frame", "Too early", 409),
            ("quit", "", 200),
        ]:
            assert race(f"/films/{slug}/moves", host.chosen(slug, option, text))[0] == expected
        assert site.sql("SELECT text FROM games_post") == [("Hello",)]


def test_schemathesis_finds_no_error_and_no_breach_of_the_description(tmp_path):
    pytest.importorskip("schemathesis")
    with Site(tmp_path, RATE_LIMITS="off") as site:
        programs = [Program(site, address) for address in ADDRESSES[:3]]
        slug, ruth = programs[0].start(), programs[0]
        for each in programs:
            each.move(slug, "character", "A regular at the diner.")
        ruth.move(slug, "frame", PROSE)
        site.sql("UPDATE games_game SET agreed_at = created_at")
        # With the film's real name and moment, its requests get past the first checks.
        film = ruth.call(f"/films/{slug}").json()
        options = [each["id"] for each in film["options"] if each["verb"] not in ENDING_PLAY]
        last_event = "SELECT last_event FROM games_game WHERE slug = %s", slug
        before = site.sql(*last_event)
        (tmp_path / "schemathesis.toml").write_text(
            f"""
            [dictionaries]
            slugs.values = ["{slug}"]
            moments.values = ["{film["moment"]}"]
            options.values = {json.dumps(options)}
            [parameters]
            "path.slug" = {{ dictionary = "slugs", probability = 0.9 }}
            "body.moment" = {{ dictionary = "moments", probability = 0.9 }}
            "body.option" = {{ dictionary = "options", probability = 0.8 }}
            # The rules refuse much that fits the description.
            [checks.positive_data_acceptance]
            expected-statuses = ["2xx", "404", "409", "422"]
            """
        )
        run = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                *(f"{ruth.root}/openapi.json", "--url", site.url, "--max-redirects", "0"),
                *("--header", f"Authorization: Bearer {ruth.token}", "--checks", "all"),
                *("--phases", "examples,coverage,fuzzing", "--max-examples", "40"),
                *("--seed", "1", "--generation-database", "none", "--no-color"),
            ],
            cwd=tmp_path,
            env=without_proxies(site),
            capture_output=True,
            text=True,
            timeout=10 * PATIENCE,
        )
        print(run.stdout, run.stderr)
        assert run.returncode == 0
        assert site.sql(*last_event) > before
    assert "Traceback" not in site.output
