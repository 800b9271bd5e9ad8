"""Requests a second beside django-machina's, on PostgreSQL or with --sqlite. Needs wrk.

The peer is installed from PyPI into a throw-away environment, with our Django and gunicorn.
"""

import os
import random
import re
import subprocess
import sys
import time
import urllib.request
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from importlib.metadata import version
from pathlib import Path
from statistics import median

from tests.bench.bare import database
from tests.bench.tools import SMALL
from tests.e2e.services import listens
from tests.e2e.site import ROOT, free_port, until

PEER = "django-machina==1.3.1"
GUNICORN = ["--workers=2", "--threads=4", "--worker-class=gthread", "--log-level=warning"]
POSTS, RUNS, SECONDS, ROUNDS = (100, 1, 3, 1) if SMALL else (500, 7, 3, 3)
CONNECTIONS = 8
VIEWS_A_MOVE = 5
OUR_POST = '<article id="post-'


@contextmanager
def gunicorn(python, application, folder, env):
    port = free_port()
    command = [python, "-m", "gunicorn", f"--bind=127.0.0.1:{port}", *GUNICORN, application]
    with subprocess.Popen(command, cwd=folder, env=env) as server:
        try:
            until(lambda: listens(port), "gunicorn")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def install_peer(site, texts):
    """Returns its Python, its environment, its topic's path and a signed-in cookie."""
    venv.create(site.folder / "peer", with_pip=True)
    python = site.folder / "peer/bin/python"
    same = [f"{name}=={version(name)}" for name in ("django", "gunicorn", "django-environ")]
    pip = [python, "-m", "pip", "install", "--quiet", PEER, "psycopg[binary]", *same]
    subprocess.run(pip, check=True, capture_output=True)
    url = f"sqlite:///{site.folder}/peer.sqlite3"
    if "DATABASE_URL" in site.env:
        from django.db import connection

        connection.cursor().execute("CREATE DATABASE peer")
        url = f"{site.env['DATABASE_URL'].rpartition('/')[0]}/peer"
    env = site.env | {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "settings"}
    fill = [python, Path(__file__).with_name("peer") / "fill.py"]
    made = subprocess.run(fill, input="\0".join(texts), env=env, text=True, stdout=subprocess.PIPE)
    return python, env, *made.stdout.split()


@cache
def warm_up(*command):
    subprocess.run([*command, "--duration=3s"], capture_output=True, check=True)


def requests_a_second(url, cookie, mark, at_least):
    headers = {"Cookie": f"sessionid={cookie}"} if cookie else {}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct.open(urllib.request.Request(url, headers=headers)).read().decode()
    assert page.count(mark) >= at_least, url
    assert bool(cookie) == any(words in page for words in ("Sign out", "View my posts")), url
    # Kept alive, the connections may all end up with one of the two workers.
    flags = [f"--header={name}: {value}" for name, value in headers.items()]
    flags.append("--header=Connection: close")
    load = ["wrk", "--threads=1", f"--connections={CONNECTIONS}", *flags, url]
    warm_up(*load)
    result = subprocess.run(
        [*load, f"--duration={SECONDS}s"], capture_output=True, text=True
    ).stdout
    assert "Non-2xx" not in result, result
    return float(re.search(r"Requests/sec:\s*(\S+)", result)[1])


def in_bursts(server, readers, mark):
    """Seconds in which each reader, a path and a cookie, gets five pages over one connection."""

    def read(path, cookie):
        with closing(HTTPConnection(server.removeprefix("http://"))) as connection:
            for _ in range(VIEWS_A_MOVE):
                connection.request("GET", path, headers={"Cookie": f"sessionid={cookie}"})
                assert connection.getresponse().read().count(mark.encode()) >= 15

    with ThreadPoolExecutor(CONNECTIONS) as crowd:
        began = time.perf_counter()
        list(crowd.map(read, *zip(*readers, strict=True)))
        return time.perf_counter() - began


def while_changing(game, ours, theirs, their_reader, their_mark):
    """Both sides' requests a second, by turns. Before a burst, each film gets a post."""
    from games.models import Game
    from tests.bench.crowd import multiply
    from tests.bench.long_film import PLAYERS, prose, send

    multiply(game.pk, CONNECTIONS - 1)
    cookies, chance = {film: cookie_of(film) for film in Game.objects.all()}, random.Random(1)

    def one_round():
        for film in cookies:
            send(film, chance.randint(1, PLAYERS), f"/story\n{prose(chance)}")
        readers = [(f"{f.get_absolute_url()}?post={f.state.posts}", c) for f, c in cookies.items()]
        own = in_bursts(ours, readers, OUR_POST)
        return own, in_bursts(theirs, [their_reader] * CONNECTIONS, their_mark)

    one_round()
    runs = ([one_round() for _ in range(ROUNDS)] for _ in range(RUNS))
    requests = ROUNDS * CONNECTIONS * VIEWS_A_MOVE
    return [[requests / sum(side) for side in zip(*run, strict=True)] for run in runs]


def cookie_of(game):
    from tests.views.visitor import Visitor

    return Visitor(game.seated()[0].player).client.cookies["sessionid"].value


def report(name, runs):
    own, peer = map(median, zip(*runs, strict=True))
    ratios = sorted(one / other for one, other in runs)
    print(f"{name}: {own:.0f} and {peer:.0f} a second", end="; ")
    print(f"ratio {median(ratios):.1f}, from {ratios[0]:.1f} to {ratios[-1]:.1f}", flush=True)


def measure(site):
    from tests.bench.long_film import long_film

    game = long_film(POSTS)
    cookie = cookie_of(game)
    python, env, topic, their_cookie = install_peer(site, game.posts.values_list("text", flat=True))
    with (
        gunicorn(sys.executable, "zombiecinema.wsgi", ROOT, os.environ) as ours,
        gunicorn(python, "urls:application", Path(__file__).with_name("peer"), env) as theirs,
    ):
        page, post = POSTS // 30 + 1, 'class="post-content"'
        film, topic = (
            f"{ours}{game.get_absolute_url()}?post={page * 15 - 14}",
            f"{topic}?page={page}",
        )
        pairs = {
            "Signed in, 15 posts each": (
                (film, cookie, OUR_POST, 15),
                (f"{theirs}{topic}", their_cookie, post, 15),
            ),
            "Signed out, our whole story and 15 of their posts": (
                (ours + game.public_path, "", 'class="prose"', POSTS),
                (f"{theirs}{topic}", "", post, 15),
            ),
        }
        for name, pair in pairs.items():
            report(name, [[requests_a_second(*side) for side in pair] for _ in range(RUNS)])
        runs = while_changing(game, ours, theirs, (topic, their_cookie), post)
        report("Signed in, one request in five the first after a move", runs)


if __name__ == "__main__":
    with database(sqlite="--sqlite" in sys.argv) as site:
        measure(site)
