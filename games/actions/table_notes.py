"""Notes to a seat about readers and strangers. A reply is read like a reply to a letter."""

from collections.abc import Mapping

from games.door.moment import Asking, Matter, Moment
from games.language.plain.sense import Doubt
from games.models import Letter, Seat
from games.rules import storage
from zombiecinema.accounts import notes
from zombiecinema.mailroom.models import OutgoingMail


def write_to(
    seat: Seat,
    template: str,
    context: Mapping[str, object],
    priority: OutgoingMail.Priority = OutgoingMail.Priority.NOTE,
    unsubscribe: str = "",
    about_sharing: bool = False,
    about_chat: bool = False,
    asking: Asking | None = None,
) -> bool:
    """Mails the seat's player, unless they get no mail. Says whether it did."""
    if not (seat.player and seat.player.gets_mail):
        return False
    # It asks for no move, so words in reply are not story.
    moment = storage.dump(Moment(away=True, sharing=about_sharing, chat=about_chat, asking=asking))
    # Without its mail, or a later letter would take that mail's place.
    letter = Letter.objects.create(seat=seat, moment=moment, after_event=seat.mailed_up_to)
    facts = {"title": seat.game.title, **context}
    return notes.write_to(seat.player, template, facts, priority, unsubscribe, letter.key)


def ask(seat: Seat, template: str, context: Mapping[str, object], matter: Matter) -> None:
    """Mails a question that a plain yes or no answers."""
    write_to(seat, template, context, asking=Asking(Doubt.CONFIRM, matter=matter))
