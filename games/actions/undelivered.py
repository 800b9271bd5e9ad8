"""Takes back letters that have not arrived, so that the next one says what they had to say.

Call these under the film's lock.
"""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from games.actions.notices import Receipt, notify
from games.models import Game, Letter, Notice, Seat
from games.rules import storage
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.selects import values

Status = OutgoingMail.Status

HELD_UP = """
    SELECT letter.id FROM games_letter letter JOIN games_seat seat ON seat.id = letter.seat_id
    JOIN mailroom_outgoingmail mail ON mail.id = letter.mail_id
    WHERE seat.game_id = %s AND mail.status = 'waiting' AND mail.held_up"""


def held_up_in(game: Game) -> QuerySet[Letter]:
    """Returns the film's letters that have had to wait, and have surely not arrived."""
    letters = Letter.objects.filter(pk__in=RawSQL(HELD_UP, [game.pk]))
    return letters.select_related("mail").defer("mail__raw").order_by("pk")


def is_any_held_up(game: Game) -> bool:
    """Whether `held_up_in` has any, which is quicker to ask."""
    return bool(values(f"{HELD_UP} LIMIT 1", game.pk))


def unsent_with(seat: Seat, mail: OutgoingMail) -> QuerySet[Letter]:
    """Returns the mail's letter, and the seat's others that no sender has in hand."""
    return _waiting(seat).filter(Q(mail=mail) | Q(mail__held_up=True) | Q(mail__attempts=0))


def recall(seat: Seat, letters: list[Letter]) -> list[Receipt]:
    """Deletes the letters' mail and leaves their questions unasked. Returns their receipts."""
    receipts = [storage.load(Receipt, letter.receipt) for letter in letters if letter.receipt]
    rewind(seat, letters)
    seat.waits.filter(letter__in=letters).update(letter=None, promised=None)
    # The letters stay, so that a key still works if its mail was on the wire just now.
    seat.letters.filter(pk__in=[each.pk for each in letters]).update(receipt=None, rebuff=False)
    OutgoingMail.objects.filter(pk__in=[letter.mail_id for letter in letters]).delete()
    return receipts


def rewind(seat: Seat, letters: list[Letter]) -> None:
    """Has the seat's next letter tell the story of these again."""
    seat.mailed_up_to = min(seat.mailed_up_to, *(letter.after_event for letter in letters))
    if seat.first_message_id in [letter.mail.message_id for letter in letters if letter.mail]:
        others = seat.letters.exclude(pk__in=[letter.pk for letter in letters])
        if not others.filter(mail__status__in=[Status.SENT, Status.LOCAL]).exists():
            seat.first_message_id = ""
    seat.save(update_fields=["mailed_up_to", "first_message_id"])


def mark_later_ones_outdated(letter: Letter) -> None:
    """Has the seat's letters that are written but untried rewritten before they go."""
    later = letter.seat.letters.filter(pk__gt=letter.pk).values("mail")
    OutgoingMail.objects.filter(pk__in=later, status=Status.WAITING, attempts=0).update(
        held_up=True
    )


def ask_again(letter: Letter) -> None:
    """Has the letter's open questions asked in a new one, with their clocks stopped."""
    if letter.waits.update(letter=None, promised=None, deadline=None, remind_at=None):
        notify(letter.seat, Notice.Kind.ASK, timezone.now())


def merged(receipts: list[Receipt]) -> list[Receipt]:
    """Makes one receipt of several. Only the latest question in them is asked."""
    # A yes to one of these lets a stranger in, so it must not be about anything else.
    apart = [receipt for receipt in receipts if receipt.stranger]
    if not (rest := [receipt for receipt in receipts if not receipt.stranger]):
        return apart
    asking = [each for each in rest if each.draft or each.quitting or each.question]
    one = replace(
        (asking or rest)[-1],
        in_reply_to=" ".join(_distinct(each.in_reply_to for each in rest)),
        understood=tuple(line for each in rest for line in each.understood),
        problem=" ".join(_distinct(each.problem for each in rest)),
        notes=_distinct(note for each in rest for note in each.notes),
        help=any(each.help for each in rest),
        recap=any(each.recap for each in rest),
        rebuff=any(each.rebuff for each in rest),
    )
    return [one, *apart]


def _waiting(seat: Seat) -> QuerySet[Letter]:
    letters = seat.letters.filter(mail__status=Status.WAITING)
    return letters.select_related("mail").defer("mail__raw").order_by("pk")


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
