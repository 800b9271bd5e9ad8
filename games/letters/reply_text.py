"""Finds what a player wrote in their reply to a letter."""

from games.models import Letter, Seat
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import reading
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import endings


def read(mail: IncomingMail, letter: Letter | None) -> reading.Reading:
    """Read a mail beside the letter that it answers. Raises `Unreadable` past a limit."""
    return reading.read(
        bytes(mail.raw),
        sent=letter.mail.wording() if letter and letter.mail else "",
        envelope_from=mail.envelope_from,
        writer=_writer(letter.seat) if letter else None,
    )


def remember_ending(player: Player, reply: reading.Reading) -> None:
    """Note how a reply ended, so that the same signature is known in the next."""
    if reply.ending:
        latest = endings.with_newest(map(tuple, player.mail_endings), reply.ending)
        Player.objects.filter(pk=player.pk, deleted=False).update(mail_endings=latest)


def _writer(seat: Seat) -> reading.Writer | None:
    if seat.player is None:
        return None
    cast = Seat.objects.filter(game=seat.game_id).values_list("character", flat=True)
    return reading.Writer(
        names=(seat.player.name,),
        addresses=(seat.player.email,),
        characters=tuple(cast),
        endings=tuple(map(tuple, seat.player.mail_endings)),
    )
