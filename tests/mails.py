"""Writing and reading mail as a player's client would."""

import re
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from html import unescape
from urllib.parse import parse_qs, urlsplit

from zombiecinema.mailroom.policy import READING


def text_of(mail, subtype="plain"):
    return mail.get_body((subtype,)).get_content().replace("\r\n", "\n")


def owes(mail):
    return set(mail["X-Zombie-Cinema-Owes"].split(",")) - {"nothing"}


def reply_address(mail):
    return parseaddr(mail["Reply-To"])[1]


def mailtos(mail):
    """Each button's address, and the reply that it fills in."""
    links = re.findall(r'href="(mailto:[^"]+)"', text_of(mail, "html"))
    links = map(urlsplit, map(unescape, links))
    return [(link.path, parse_qs(link.query)["body"][0].strip()) for link in links]


def buttons(mail):
    """The reply that each button fills in, by its label."""
    labels = re.findall(r'href="mailto:[^>]+>([^<]+)<', text_of(mail, "html"))
    return {unescape(a): body for a, (_, body) in zip(labels, mailtos(mail), strict=True)}


def reply_to(mail, text, sender=None, **headers):
    """A top-posted reply that quotes the whole mail."""
    reply = EmailMessage(READING)
    fields = {
        "From": sender or mail["To"],
        "To": reply_address(mail),
        "Subject": f"Re: {mail['Subject']}",
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="example.com"),
        "In-Reply-To": mail["Message-ID"],
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    for name, value in fields.items():
        if value:
            reply[name] = value
    quoted = "\n".join(f"> {line}".rstrip() for line in text_of(mail).splitlines())
    attribution = "On Fri, 25 Dec 2026 at 20:15, Zombie Cinema <play@localhost> wrote:"
    reply.set_content(f"{text}\n\n{attribution}\n{quoted}\n")
    return reply
