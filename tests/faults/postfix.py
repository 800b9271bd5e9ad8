"""A Postfix and an OpenDKIM of the tests' own, set up by the recipe in docs/hosting.md."""

import os
import re
import shutil
import smtplib
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.e2e.services import listens, program
from tests.e2e.site import PATIENCE, ROOT, free_port, until

DOMAIN = "films.example.com"
# Not in `mynetworks`, so Postfix takes it for the internet.
OUTSIDE = "127.0.0.2"
# Debian's defaults, in a cage: no DNS, one relay, and a source address that the kernel routes
# nowhere but to loopback.
MAIN_CF = """
compatibility_level = 3.6
recipient_delimiter = +
smtpd_relay_restrictions = permit_mynetworks permit_sasl_authenticated defer_unauth_destination
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
alias_maps =
alias_database =
inet_protocols = ipv4
inet_interfaces = 127.0.0.1
mynetworks = 127.0.0.1/32
relayhost = [127.0.0.1]:{relay_port}
local_transport = error
smtp_bind_address = 127.0.0.1
smtp_bind_address_enforce = yes
smtp_dns_support_level = disabled
smtp_host_lookup = native
smtpd_peername_lookup = no
address_verify_poll_delay = 1s
address_verify_poll_count = 10
"""
MASTER_CF = """
127.0.0.1:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
verify unix - - n - 1 verify
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
relay unix - - n - - smtp
error unix - - n - - error
retry unix - - n - - error
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""
# It only signs, since verifying would ask the DNS.
OPENDKIM_CONF = """
Mode s
Canonicalization relaxed/simple
OversignHeaders From
UserID opendkim
RequireSafeKeys no
"""


def recipe():
    """Its commands, but those that install and start the machine's own services."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    block = next(block for block in blocks if "postconf" in block)
    return re.sub(r"(?m)^(?:apt|systemctl) .*", "", block)


class Postfix:
    """Takes mail on `port`, and hands it to the site's listener or to the relay."""

    def __init__(self, port, listener_port, relay_port):
        self.postfix = program("postfix", "/usr/sbin")
        self.opendkim = program("opendkim", "/usr/sbin")
        if os.geteuid() != 0:
            pytest.skip("Postfix starts only as root")
        self.port, self.listener_port, self.relay_port = port, listener_port, relay_port
        self.milter_port = free_port()

    def __enter__(self):
        folder = self.folder = Path(tempfile.mkdtemp(prefix="zombiecinema-postfix-"))
        folder.chmod(0o755)
        for name in ("conf", "queue", "data", "keys"):
            (folder / name).mkdir()
        shutil.chown(folder / "data", "postfix")
        (folder / "conf/main.cf").write_text(MAIN_CF.format(**vars(self)))
        (folder / "conf/master.cf").write_text(MASTER_CF.format(**vars(self)))
        (folder / "opendkim.conf").write_text(OPENDKIM_CONF)
        script = recipe()
        for theirs, ours in {
            "/etc/dkimkeys": f"{folder}/keys",
            "/etc/opendkim.conf": f"{folder}/opendkim.conf",
            "postconf ": f"postconf -c {folder}/conf ",
            ":8891": f":{self.milter_port}",
            ":8025": f":{self.listener_port}",
            # The one thing that a test can't wait for.
            "refresh_time=1m": "refresh_time=1s",
        }.items():
            assert theirs in script
            script = script.replace(theirs, ours)
        assert "/etc/" not in script
        path = {"PATH": f"/usr/sbin:{os.environ['PATH']}"}
        subprocess.run(["bash", "-ec", script], env=os.environ | path, check=True, timeout=PATIENCE)
        self.signer = subprocess.Popen([self.opendkim, "-f", "-x", folder / "opendkim.conf"])
        try:
            self.control("start")
            until(lambda: listens(self.port) and listens(self.milter_port), "Postfix to start")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.signer.kill()
        self.signer.wait(PATIENCE)
        self.control("stop")
        print(self.log)
        shutil.rmtree(self.folder)

    def control(self, action):
        subprocess.run([self.postfix, "-c", self.folder / "conf", action], timeout=PATIENCE)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def from_outside(self):
        return smtplib.SMTP("127.0.0.1", self.port, "example.org", PATIENCE, (OUTSIDE, 0))

    def answer_to(self, sender, recipient):
        """The code with which an outsider's RCPT is answered."""
        with self.from_outside() as smtp:
            smtp.ehlo()
            smtp.mail(sender)
            return smtp.docmd(f"RCPT TO:<{recipient}>")[0]
