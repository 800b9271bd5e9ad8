import signal
import sys

import pytest

from tests.e2e.site import MANAGE, Relay, Site, until
from tests.faults import ahead
from tests.faults.film import Film

# Well under the hour by which the clock goes back.
PATIENCE = 30


@pytest.mark.parametrize("restart", [False, True])
def test_mail_and_deadlines_go_on(tmp_path, restart):
    with Relay() as relay:
        site = Site(tmp_path, EMAIL_URL=relay.url)
        site.command = [sys.executable, ahead.__file__]
        with site:
            # Its invitations take the sweep's leases.
            Film.begun(site, relay, 86400)
            relay.refusal = lambda address: "451 4.3.0 Try again later"
            site.newgame("ann@example.com", "ben@example.com", "cy@example.com")
            until(lambda: site.sql("SELECT 1 FROM mailroom_backoff"), "the relay to refuse")
            site.command = MANAGE
            if restart:
                site.stop()
                assert "the clock was set back" in site.manage("doctor").stdout
                site.start()
            else:
                site.process.send_signal(signal.SIGUSR1)
            relay.refusal = lambda address: None

            until(lambda: relay.to("cy@example.com"), "the mail that waited", PATIENCE)
            film = Film.begun(site, relay, 8)
            until(lambda: film.question(2, "frame"), "the first turn to run out", PATIENCE)
            assert site.manage("doctor").returncode == 0
