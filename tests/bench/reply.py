"""From a reply's SMTP acknowledgement to the last mail about it at the relay, on an idle `serve`.

Six players take every post at once, and the writer a receipt, so each reply makes six mails.
"""

import random
import time
from datetime import UTC, datetime

from tests.bench.tools import SMALL, running, spread
from tests.cast import ADDRESSES, CAST, PROSE
from tests.e2e.site import Site, until
from tests.mails import owes, reply_to

REPLIES = 8 if SMALL else 60


def main():
    with running(Site) as (site, relay):
        site.newgame(*ADDRESSES)
        until(lambda: len(relay.mails) == len(ADDRESSES), "the invitations")
        for address, name in zip(ADDRESSES, CAST, strict=True):
            text = f"/mail all\n/receipts on\n/character {name}\n{PROSE}"
            site.send(reply_to(relay.to(address)[0], text))
        until(lambda: owes(relay.to(ADDRESSES[0])[-1]) == {"frame"}, "the film to begin")
        time.sleep(2)
        seconds = []
        for number in range(REPLIES):
            sent = len(relay.mails)
            text = f"{PROSE} *Take {number}.*" if number else f"/frame\n{PROSE}"
            site.send(reply_to(relay.to(ADDRESSES[number % 6])[-1], text))
            acknowledged = datetime.now(UTC)
            until(lambda n=sent: len(relay.mails) >= n + len(ADDRESSES), "six mails")
            seconds.append((relay.mails[-1].arrived - acknowledged).total_seconds())
            time.sleep(random.uniform(0.2, 0.6))
    print(f"Acknowledgement to the last of six mails: {spread(seconds)}")


if __name__ == "__main__":
    main()
