"""Replies from an unknown address are held until the player says whether they were theirs."""

from django.utils.translation import gettext as _

from games.actions import drafts
from games.actions.notices import Receipt, Reply
from games.actions.record import locked
from games.door.moment import Moment
from games.language.chatter import first_word, is_courtesy
from games.language.xcard import split_xcards
from games.letters import receipts
from games.lexicon.text import one_line
from games.lexicon.verbs import Verb, spell
from games.models import Draft, Seat
from zombiecinema.accounts.models import ReplyAddress
from zombiecinema.mailroom import inbox, keys
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import Reading
from zombiecinema.mailroom.sorting import UNKNOWN_SENDER

Status = IncomingMail.Status


def ask_if_it_was_them(mail: IncomingMail, seat: Seat, reading: Reading) -> None:
    """Hold a reply, and ask at the address that we know: people forward mail, key and all."""
    with locked(seat.game_id):
        if not inbox.hold(mail, reading.sender or UNKNOWN_SENDER):
            return
        if reading.sender:
            problem = _(
                "A reply to your mail came from {address}, which we don't know as yours. If that "
                "was you, reply yes: it is then played, and that address may reply from now on."
            ).format(address=one_line(reading.sender)[:254])
        else:
            problem = _(
                "A reply to your mail came without a sender that we can read. If that was you, "
                "reply yes, and it is played."
            )
        opening = _("It began: “{words}”").format(words=one_line(keys.scrub(reading.text))[:200])
        receipt = Receipt(
            problem=problem,
            notes=(opening,),
            stranger=mail.pk,
            rebuff=True,
            question=_("Was that you?"),
            choices=(
                Reply(_("Yes, that was me"), spell(Verb.YES)),
                Reply(_("No, that wasn't me"), spell(Verb.NO)),
            ),
        )
        receipts.answer(seat, receipt)


def settles_who_it_was(mail: IncomingMail, seat: Seat, moment: Moment, reading: Reading) -> bool:
    """Take a reply as the answer to that question, if it is one."""
    if not moment.stranger:
        return False
    first_line, _newline, rest = keys.scrub(reading.text).strip().partition("\n")
    was_them = _yes_or_no(first_line)
    if was_them is None:
        return False
    with locked(seat.game_id):
        if not inbox.claim(mail, Status.DONE):
            return True
        said = _settle(seat, moment.stranger, was_them)
        rest = rest.strip()
        draft = (
            None
            if is_courtesy(rest)
            else drafts.keep(seat, split_xcards(rest)[1], Draft.Code.WITHHELD)
        )
        if said or draft:
            receipt = Receipt(reading.message_id, notes=(said,), draft=draft.pk if draft else None)
            receipts.answer(seat, receipt)
    return True


def _yes_or_no(line: str) -> bool | None:
    verb = first_word(line)
    return verb is not Verb.NO if verb in (Verb.YES, Verb.NO, Verb.POST) else None


def _settle(seat: Seat, asked_about: int, was_them: bool) -> str:
    """Release or discard all that is held from that mail's address. Returns what to tell them."""
    asked = IncomingMail.objects.filter(pk=asked_about)
    address = asked.values_list("stranger", flat=True).first() or ""
    # Mails without a sender have nothing in common, so an answer is about one of them.
    alike = IncomingMail.objects.filter(stranger=address) if "@" in address else asked
    held = alike.filter(status=Status.HELD, key__in=seat.letters.values("key"))
    if not was_them and held.exists():
        # Someone else has that key.
        seat.letters.filter(key__in=held.values("key")).update(revoked=True)
        held.update(status=Status.IGNORED, reason=IncomingMail.Reason.DISOWNED)
        return _("That reply is discarded, and the mail that it answered no longer counts.")
    if not was_them or not held.exclude(raw=b"").update(status=Status.UNREAD):
        return _("No message of yours is being held.")
    if "@" in address:
        ReplyAddress.objects.get_or_create(player=seat.player, address=address[:254])
    return ""  # The receipt for that message says the rest.
