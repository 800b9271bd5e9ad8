"""What the common mail providers need of us, going by their public pages."""

import re
from dataclasses import dataclass

from django.conf import settings


@dataclass(frozen=True)
class Provider:
    name: str
    # Matches the end of its servers' and addresses' domains.
    domains: str
    password: str
    # None where the sources disagree.
    plus_addresses: bool | None
    # Mails a day, where a figure is published.
    cap: int | None = None
    imap: str = ""
    usable: bool = True

    def needs(self) -> list[str]:
        """Returns what an operator must see to, a sentence each."""
        if not self.usable:
            return [self.password]
        plus = {
            True: "It delivers plus addresses.",
            False: "It has no plus addresses: set MAIL_PLUS_ADDRESSING=off.",
            None: "It may not deliver plus addresses: if no reply comes, "
            "set MAIL_PLUS_ADDRESSING=off.",
        }[self.plus_addresses]
        cap = "We know no figure for its daily cap; set MAIL_DAILY_BUDGET once you do."
        if self.cap:
            budget = self.cap * 9 // 10
            cap = f"Its cap is {self.cap} mails a day: set MAIL_DAILY_BUDGET={budget} or less."
        return [line for line in (self.password, self.imap, plus, cap) if line]


APP_PASSWORD = "It takes an app password, not the account's own."
OWN_PASSWORD = "It takes the account's password, or an app password if two-factor sign-in is on."
IMAP_SWITCH = "Switch on POP3/IMAP access in its web mail's settings first."

PROVIDERS = (
    Provider(
        "Gmail",
        r"gmail\.com|googlemail\.com",
        f"{APP_PASSWORD} Making one needs 2-step verification.",
        plus_addresses=True,
        cap=500,
    ),
    Provider(
        "Outlook.com and Microsoft 365",
        r"(?:outlook|hotmail|live)\.(?:co\.\w\w|\w{2,3})|(?:office365|msn|onmicrosoft)\.com",
        "They can't be used without OAuth, which Zombie Cinema does not have. "
        "Use a mailbox at another provider.",
        plus_addresses=True,
        usable=False,
    ),
    Provider("iCloud", r"(?:icloud|me|mac)\.com", APP_PASSWORD, plus_addresses=None, cap=1000),
    Provider(
        "Yahoo", r"yahoo\.(?:co\.\w\w|\w{2,3})|ymail\.com", APP_PASSWORD, plus_addresses=False
    ),
    Provider("GMX", r"gmx\.\w{2,3}", OWN_PASSWORD, plus_addresses=False, imap=IMAP_SWITCH),
    Provider(
        "web.de",
        r"web\.de",
        OWN_PASSWORD,
        plus_addresses=None,
        imap=f"{IMAP_SWITCH} It files new players' mail under “Unbekannt”.",
    ),
    Provider(
        "Fastmail", r"fastmail\.\w{2,3}|messagingengine\.com", APP_PASSWORD, plus_addresses=True
    ),
    Provider("Posteo", r"posteo\.\w{2,3}", APP_PASSWORD, plus_addresses=True),
)


def in_use() -> list[Provider]:
    """Returns the providers that the settings name, by a server or else by an address."""
    servers = [each for each in (settings.MAIL_RELAY, settings.MAIL_MAILBOX) if each]
    addresses = [settings.MAIL_ADDRESS, *(server.user for server in servers)]
    return _named_in([server.host for server in servers]) or _named_in(addresses)


def _named_in(names: list[str]) -> list[Provider]:
    return [
        provider
        for provider in PROVIDERS
        if any(re.search(rf"(?:^|[.@])(?:{provider.domains})$", name, re.I) for name in names)
    ]
