"""Finds what a player wrote in their reply to a letter."""

from games.models import Letter
from zombiecinema.mailroom import reading
from zombiecinema.mailroom.models import IncomingMail


def read(mail: IncomingMail, letter: Letter | None) -> reading.Reading:
    """Read a mail beside the letter that it answers. Raises `Unreadable` past a limit."""
    sent = letter.mail.wording() if letter and letter.mail else ""
    return reading.read(bytes(mail.raw), sent=sent, envelope_from=mail.envelope_from)
