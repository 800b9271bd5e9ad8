"""A PostgreSQL, a Redis and a Dovecot of the tests' own, on free loopback ports.

`python -m tests.e2e.services COMMAND...` runs a command with TEST_DATABASE_URL set to the first.
"""

import glob
import grp
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import pytest
from imapclient import IMAPClient

from tests.e2e.site import PATIENCE, free_port, until

DOVECOT_CONF = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
{tls}
disable_plaintext_auth = no
auth_failure_delay = 0
first_valid_uid = 1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
mail_location = maildir:{folder}/mail
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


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
        if listens(self.port):
            self.stop()
        shutil.rmtree(self.folder)

    def stop(self):
        """As a crash would."""
        self.control("stop", "-m", "immediate")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.control("start", "-o", options, "-l", f"{self.folder}/log")
        return self

    @property
    def pid(self):
        return int(Path(self.folder, "data", "postmaster.pid").read_text().split()[0])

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


class Dovecot:
    """One mailbox, whose password needs percent-encoding."""

    USER, PASSWORD = "play@example.com", "brains/4 all"

    def __init__(self, certificate=None):
        self.server = program("dovecot", "/usr/sbin")
        self.certificate = certificate
        self.tls_port = free_port() if certificate else 0
        self.port = free_port()
        login = f"{quote(self.USER, safe='')}:{quote(self.PASSWORD, safe='')}"
        self.url = f"imap://{login}@127.0.0.1:{self.port}"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="zombiecinema-dovecot-"))
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.folder.chmod(0o755)
        os.chown(self.folder, owner.pw_uid, owner.pw_gid)
        (self.folder / "users").write_text(f"{self.USER}:{{PLAIN}}{self.PASSWORD}\n")
        tls = "ssl = no"
        if self.certificate:
            pem = self.folder / "server.pem"
            self.certificate.private_key_and_cert_chain_pem.write_to_path(pem)
            tls = f"ssl = yes\nssl_cert = <{pem}\nssl_key = <{pem}"
        (self.folder / "dovecot.conf").write_text(
            DOVECOT_CONF.format(
                folder=self.folder,
                port=self.port,
                tls=tls,
                tls_port=self.tls_port,
                user=owner.pw_name,
                group=grp.getgrgid(owner.pw_gid).gr_name,
            )
        )
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        command = [self.server, "-F", "-c", self.folder / "dovecot.conf"]
        self.process = subprocess.Popen(command, start_new_session=True)
        until(lambda: listens(self.port), "Dovecot to start")
        return self

    def stop(self):
        """With its children, which would otherwise keep serving open connections."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait(PATIENCE)

    def client(self):
        client = IMAPClient("127.0.0.1", self.port, ssl=False, timeout=PATIENCE)
        client.login(self.USER, self.PASSWORD)
        return client

    def deliver(self, raw, arrived=None):
        with self.client() as client:
            client.append("INBOX", raw, msg_time=arrived)


if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgres.url})
    sys.exit(status)
