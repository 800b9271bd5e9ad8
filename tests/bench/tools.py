"""What the benchmarks of the background work share."""

import io
import math
import os
import sys
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import django

from tests.e2e.site import Relay

# Only to see that a benchmark runs: its figures then mean nothing.
SMALL = "--small" in sys.argv


@contextmanager
def running(kind):
    """A `Site` or a `Production` with a relay. Its log is not printed."""
    with tempfile.TemporaryDirectory() as folder, Relay() as relay:
        site = kind(folder, EMAIL_URL=relay.url).__enter__()
        try:
            yield site, relay
        finally:
            with redirect_stdout(io.StringIO()):
                site.__exit__()


def join(site):
    """Sets Django up in this process, on the site's database but with no relay or broker."""
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="zombiecinema.settings")
    os.environ.update(EMAIL_URL="", REDIS_URL="", IMAP_URL="")
    django.setup()


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(seconds):
    parts = {"median": 50, "p95": 95, "worst": 100}
    figures = ", ".join(f"{name} {percentile(seconds, p):.3f} s" for name, p in parts.items())
    return f"{figures} (n = {len(seconds)})"


def family(pid):
    """A process and its descendants. Linux only, as are the two below."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in lists for child in file.read_text().split()]
    return [pid, *(each for child in children for each in family(child))]


def cpu_seconds(pid):
    stats = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2] for each in family(pid))
    return sum(sum(map(int, stat.split()[11:13])) for stat in stats) / os.sysconf("SC_CLK_TCK")


@contextmanager
def cpu_by_part(site):
    """Gives a dict that, after the block, has the processor time of each part of a `Production`."""
    pids = {name: process.pid for name, process in site.processes.items()}
    pids |= {"PostgreSQL": site.postgres.pid, "Redis": site.redis.process.pid}
    before, own = {name: cpu_seconds(pid) for name, pid in pids.items()}, time.process_time()
    used = {}
    yield used
    used |= {name: cpu_seconds(pid) - before[name] for name, pid in sorted(pids.items())}
    used["the benchmark"] = time.process_time() - own


def listed(seconds):
    return ", ".join(f"{name} {each:.1f} s" for name, each in seconds.items())


def megabytes(pid):
    pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in family(pid))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
