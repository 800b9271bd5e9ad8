"""A PostgreSQL and a Redis of the tests' own, on free loopback ports.

`python -m tests.e2e.services COMMAND...` runs a command with TEST_DATABASE_URL set to the former.
"""

import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile

import pytest

from tests.e2e.site import PATIENCE, free_port, until


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*folders, os.environ["PATH"]]))
    if not found and not os.environ.get("REQUIRE_SERVICES"):
        pytest.skip(f"{name} is not installed")
    assert found, f"{name} is not installed"
    return found


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        self.pg_ctl = program(
            "pg_ctl", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
        )
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="zombiecinema-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self.control("initdb", "-o", "--auth=trust --username=postgres --encoding=UTF8 --no-sync")
        return self.start()

    def __exit__(self, *error):
        self.control("stop", "-m", "immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.control("start", "-o", options, "-l", f"{self.folder}/log")
        return self

    def control(self, *args):
        command = [self.pg_ctl, "--silent", "-D", f"{self.folder}/data", *args]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, timeout=PATIENCE)


class Redis:
    def __init__(self):
        self.server = program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = [self.server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(lambda: listens(self.port), "Redis to start")
        return self

    def stop(self):
        self.process.kill()
        self.process.wait(PATIENCE)


if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgres.url})
    sys.exit(status)
