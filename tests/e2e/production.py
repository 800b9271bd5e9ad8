"""The production shape as real processes, on a PostgreSQL and a Redis of its own.

with Relay() as relay, Production(folder, EMAIL_URL=relay.url) as site: ...
"""

import os
import signal
import subprocess
from contextlib import ExitStack, suppress

from tests.e2e.services import Postgres, Redis, listens
from tests.e2e.site import PATIENCE, Site, until


class Production(Site):
    """A `Site` whose `parts` can be stopped and started by name. Flags are for `web`."""

    def __init__(self, folder, *flags, **settings):
        super().__init__(folder, *flags, **settings)
        self.postgres, self.redis = Postgres(), Redis()
        shared = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "SITE_URL": self.url,
            "SECRET_KEY": "the same on every host, and long enough not to be complained about",
        }
        self.env |= shared | settings
        self.parts = {
            "web": ["web", f"--port={self.port}", "--workers=2", *flags],
            "listen": ["listen", f"--port={self.smtp_port}"],
            "games1": ["worker", "games"],
            "games2": ["worker", "games"],
            "mail": ["worker", "mail"],
            "beat": ["beat"],
        }
        self.processes = {}

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.postgres)
            stack.enter_context(self.redis)
            stack.callback(lambda: print(self.output))
            stack.callback(self.stop, signal.SIGKILL)
            self.log.touch()
            self.manage("migrate", check=True)
            self.start()
            self._exits = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._exits.close()

    def start(self, *names):
        """Without names, starts all that is not running and waits until the site is well."""
        for name in names or self.parts.keys() - self.processes.keys():
            # A folder each, as if on separate hosts.
            home = self.folder / name
            home.mkdir(exist_ok=True)
            with self.log.open("a") as log:
                self.processes[name] = subprocess.Popen(
                    [*self.command, *self.parts[name]],
                    cwd=home,
                    env=self.env | {"DATA_DIR": str(home / "data")},
                    stdout=log,
                    stderr=log,
                    process_group=0,
                )
        if not names:
            until(self.is_ready, "the site to be ready")
        return self

    def stop(self, how=signal.SIGTERM, *names):
        """Returns each part's exit status."""
        stopping = {name: self.processes.pop(name) for name in names or list(self.processes)}
        for process in stopping.values():
            with suppress(ProcessLookupError):
                # Killed alone, gunicorn's master would leave its workers behind.
                (os.killpg if how == signal.SIGKILL else os.kill)(process.pid, how)
        statuses = {name: process.wait(PATIENCE) for name, process in stopping.items()}
        if "web" in stopping:
            until(lambda: not listens(self.port), "gunicorn's workers to end")
        return statuses

    def is_ready(self):
        assert not self.dead(), self.output
        return listens(self.smtp_port) and self.status("/monitor") == 200

    def dead(self):
        return [name for name, process in self.processes.items() if process.poll() is not None]
