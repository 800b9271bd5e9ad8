"""Requests a second beside django-machina's, on PostgreSQL or with --sqlite. Needs wrk.

The peer is installed from PyPI into a throw-away environment, with our Django and gunicorn.
"""

import os
import re
import subprocess
import sys
import urllib.request
import venv
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from statistics import median

from tests.bench.bare import database
from tests.e2e.services import listens
from tests.e2e.site import ROOT, free_port, until

PEER = "django-machina==1.3.1"
GUNICORN = ["--workers=2", "--threads=4", "--worker-class=gthread", "--log-level=warning"]
RUNS, SECONDS, CONNECTIONS = 7, 3, 8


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


def requests_a_second(url, cookie, mark, at_least):
    headers = {"Cookie": f"sessionid={cookie}"} if cookie else {}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct.open(urllib.request.Request(url, headers=headers)).read().decode()
    assert page.count(mark) >= at_least, url
    assert bool(cookie) == any(words in page for words in ("Sign out", "View my posts")), url
    # Kept alive, the connections may all end up with one of the two workers.
    flags = [f"--header={name}: {value}" for name, value in headers.items()]
    flags.append("--header=Connection: close")
    for seconds in (1, SECONDS):
        load = ["wrk", "--threads=1", f"--connections={CONNECTIONS}", f"--duration={seconds}s"]
        report = subprocess.run([*load, *flags, url], capture_output=True, text=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])


def measure(site):
    from tests.bench.long_film import long_film
    from tests.views.visitor import Visitor

    game = long_film(500)
    cookie = Visitor(game.seated()[0].player).client.cookies["sessionid"].value
    python, env, topic, their_cookie = install_peer(site, game.posts.values_list("text", flat=True))
    with (
        gunicorn(sys.executable, "zombiecinema.wsgi", ROOT, os.environ) as ours,
        gunicorn(python, "urls:application", Path(__file__).with_name("peer"), env) as theirs,
    ):
        film, post = f"{ours}{game.get_absolute_url()}?post=241", 'class="post-content"'
        pairs = {
            "Signed in, 15 posts each": (
                (film, cookie, '<article id="post-', 15),
                (f"{theirs}{topic}?page=17", their_cookie, post, 15),
            ),
            "Signed out, our whole story and 15 of their posts": (
                (ours + game.public_path, "", 'class="prose"', 500),
                (f"{theirs}{topic}?page=17", "", post, 15),
            ),
        }
        for name, pair in pairs.items():
            runs = [[requests_a_second(*page) for page in pair] for _ in range(RUNS)]
            own, peer = map(median, zip(*runs, strict=True))
            ratios = sorted(one / other for one, other in runs)
            print(f"{name}: {own:.0f} and {peer:.0f} a second", end="; ")
            print(f"ratio {median(ratios):.1f}, from {ratios[0]:.1f} to {ratios[-1]:.1f}")


if __name__ == "__main__":
    with database(sqlite="--sqlite" in sys.argv) as site:
        measure(site)
