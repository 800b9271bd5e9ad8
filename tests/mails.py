"""Writing and reading mail as a player's client would."""

from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr


def text_of(mail, subtype="plain"):
    return mail.get_body((subtype,)).get_content().replace("\r\n", "\n")


def owes(mail):
    return set(mail["X-Zombie-Cinema-Owes"].split(",")) - {"nothing"}


def reply_address(mail):
    return parseaddr(mail["Reply-To"])[1]


def reply_to(mail, text, sender=None, **headers):
    """A top-posted reply that quotes the whole mail."""
    reply = EmailMessage()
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
