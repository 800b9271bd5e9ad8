"""A story post beside release 0.1.0's, on PostgreSQL or with --sqlite. Needs the git history.

Each has a process and a database of its own, and they post by turns, so noise hits them alike.
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psycopg

from tests.bench.tools import SMALL
from tests.e2e.services import Postgres
from tests.e2e.site import ROOT, Site

RELEASE = "ae5df2d"
POSTS, ROUNDS = (100, 12) if SMALL else (500, 80)
# Each player's first post also makes their desk.
WARMING_UP = 4


def poster(folder, checkout, button, server):
    folder.mkdir()
    site = Site(folder, PYTHONPATH=str(checkout), DJANGO_SETTINGS_MODULE="zombiecinema.settings")
    if server:
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {folder.name}")
        site.env["DATABASE_URL"] = f"{server.url.rpartition('/')[0]}/{folder.name}"
    command = [sys.executable, "-P", Path(__file__).with_name("poster.py"), str(POSTS), button]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, env=site.env, text=True, bufsize=1, **pipes)


def post(process):
    process.stdin.write("\n")
    return tuple(map(float, process.stdout.readline().split()))


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = None if "--sqlite" in sys.argv else stack.enter_context(Postgres())
        release = folder / "release"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, release], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=release, check=True)
        sides = {
            "0.1.0": stack.enter_context(poster(folder / "old", release, "do=/story", server)),
            "Now": stack.enter_context(poster(folder / "new", ROOT, "option=story", server)),
        }
        assert all(side.stdout.readline() == "ready\n" for side in sides.values())
        rounds = [list(map(post, sides.values())) for _ in range(WARMING_UP + ROUNDS)][WARMING_UP:]
    times = []
    for name, posts in zip(sides, zip(*rounds, strict=True), strict=True):
        seconds, queries = zip(*posts, strict=True)
        times.append(median(seconds))
        print(f"{name}: {times[-1] * 1000:.1f} ms", end="; ")
        print(f"{median(queries):.0f} queries, and at most {max(queries):.0f}")
    print(f"Share of the release's time: {times[1] / times[0]:.2f}")


if __name__ == "__main__":
    main()
