"""Replies from an unknown address are held until the player says whether they were theirs."""

from django.utils.translation import gettext as _

from games.actions import play
from games.actions.notices import Receipt
from games.actions.record import locked
from games.language.chatter import first_word, is_courtesy
from games.language.moment import Moment
from games.language.words import Verb, one_line
from games.language.xcard import split_xcards
from games.letters import receipts
from games.models import Seat
from zombiecinema.accounts.models import ReplyAddress
from zombiecinema.mailroom import inbox, keys
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import Reading

Status = IncomingMail.Status


def ask_if_it_was_them(mail: IncomingMail, seat: Seat, reading: Reading) -> None:
    """People forward mail, key and all. So the question goes to the address that we know."""
    with locked(seat.game_id):
        if not inbox.hold(mail, reading.sender) or not reading.sender:
            return
        problem = _(
            "A reply to your mail came from {address}, which we don't know as yours. If that was "
            "you, reply yes: it is then played, and that address may reply from now on."
        ).format(address=one_line(reading.sender)[:254])
        opening = _("It began: “{words}”").format(words=one_line(keys.scrub(reading.text))[:200])
        receipts.answer(
            seat, Receipt(problem=problem, notes=(opening,), stranger=mail.pk, rebuff=True)
        )


def settles_who_it_was(mail: IncomingMail, seat: Seat, moment: Moment, reading: Reading) -> bool:
    verb = first_word(reading.text)
    if not moment.stranger or verb not in (Verb.YES, Verb.NO, Verb.POST):
        return False
    with locked(seat.game_id):
        if not inbox.claim(mail, Status.DONE):
            return True
        address = IncomingMail.objects.get(pk=moment.stranger).stranger
        held = IncomingMail.objects.filter(
            status=Status.HELD, stranger=address, key__in=seat.letters.values("key")
        )
        if verb is Verb.NO:
            # Someone else has that key.
            seat.letters.filter(key__in=held.values("key")).update(revoked=True)
            held.update(status=Status.IGNORED, reason=IncomingMail.Reason.DISOWNED)
            said = _("That reply is discarded, and the mail that it answered no longer counts.")
        elif held.exclude(raw=b"").update(status=Status.UNREAD):
            ReplyAddress.objects.get_or_create(player=seat.player, address=address[:254])
            said = ""  # The receipt for that message says so.
        else:
            said = _("No message of yours is being held.")
        rest = keys.scrub(reading.text).strip().partition("\n")[2].strip()
        draft = None if is_courtesy(rest) else play.hold(seat, split_xcards(rest)[1], play.WITHHELD)
        if said or draft:
            receipt = Receipt(reading.message_id, notes=(said,), draft=draft.pk if draft else None)
            receipts.answer(seat, receipt)
    return True
