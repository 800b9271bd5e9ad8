"""Replies become moves. A reply counts only with a valid key, from its player, and once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.actions import notices, play, publishing
from games.actions.notices import Receipt
from games.actions.record import locked
from games.language.chatter import first_word, is_courtesy
from games.language.moment import Moment
from games.language.publishing import Consent, says_no
from games.language.words import Verb, one_line
from games.language.xcard import split_xcards
from games.letters import delivery
from games.models import Game, Letter, Notice, Seat
from games.rules import storage
from games.rules.state import Owed
from games.rules.waits import waits
from zombiecinema.accounts.models import LONGEST_NAME, Player, ReplyAddress
from zombiecinema.mailroom import inbox, keys
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import Limit, Reading, Unreadable, read

Status = IncomingMail.Status

RECEIPTS_FOR_A_NEWCOMER = 3
# With these a loop with an autoresponder that we failed to recognise dies out.
REBUFFS_A_DAY = 20
RECEIPTS_A_DAY = 200


def queue_for_key(key: str) -> str | None:
    letters = Letter.objects.filter(key=key, revoked=False)
    game_id = letters.values_list("seat__game", flat=True).first()
    return str(game_id) if game_id else None


def take_reply(mail: IncomingMail) -> None:
    letters = Letter.objects.select_related("seat__player", "mail")
    letter = letters.filter(key=mail.key, revoked=False).first()
    player = letter.seat.player if letter else None
    with translation.override(player.language if player else None):
        try:
            sent = letter.mail.wording() if letter and letter.mail else ""
            reading = read(bytes(mail.raw), sent=sent, envelope_from=mail.envelope_from)
        except Unreadable as over:
            _send_back(mail, letter, over.limit)
            return
        if reading.kind != "reply" or not letter or not player:
            with transaction.atomic():
                if inbox.claim(mail, Status.IGNORED, reading.kind) and reading.bounce:
                    delivery.bounced(reading.bounce)
        elif not player.is_active:
            _hear_the_blocked(mail, letter.seat, player, reading)
        elif not player.writes_from(reading.sender):
            _ask_if_it_was_them(mail, letter.seat, reading)
        else:
            moment = storage.load(Moment, letter.moment)
            if not _settles_who_it_was(mail, letter.seat, moment, reading):
                _play(mail, letter.seat, moment, reading)


def _play(mail: IncomingMail, seat: Seat, moment: Moment, reading: Reading) -> None:
    message = play.Message(seat, reading.text, moment, mail, mail.arrived_at)
    with play.taking(message, lambda: inbox.claim(mail, Status.DONE)) as outcome:
        if outcome is None:
            return
        if outcome.anonymous:
            IncomingMail.objects.filter(pk=mail.pk).update(key="", envelope_from="", raw=b"")
        seat = Seat.objects.select_related("player", "game").get(pk=seat.pk)
        assert seat.player
        # A message that was held for its sender's sake has that address as its note.
        notes = (
            [_("{address} may reply for you now.").format(address=mail.note)] if mail.note else []
        )
        if reading.attachments:
            notes.append(_("Attachments can't be posted, so yours were left out."))
        wanted = False
        if not outcome.anonymous:
            _learn_about(seat.player, reading)
            receipts = seat.player.receipts
            wanted = seat.player.replies < RECEIPTS_FOR_A_NEWCOMER if receipts is None else receipts
            if not outcome.problem and _left_open(seat.game, seat, moment):
                notes.append(_("You still owe an answer."))
        if outcome.problem or outcome.draft or outcome.chores.answer or notes or wanted:
            receipt = Receipt(
                in_reply_to="" if outcome.anonymous else reading.message_id,
                understood=outcome.understood,
                problem=outcome.problem,
                notes=tuple(notes),
                draft=outcome.draft.pk if outcome.draft else None,
                quitting=outcome.chores.confirm_quit,
                help=outcome.chores.show_help,
                rebuff=bool(outcome.problem),
            )
            _answer(seat, receipt)


def _hear_the_blocked(mail: IncomingMail, seat: Seat, player: Player, reading: Reading) -> None:
    """They can do nothing but take their words off the public shelf."""
    with locked(seat.game_id) as game:
        theirs = inbox.claim(mail, Status.IGNORED, "blocked") and player.writes_from(reading.sender)
        if theirs and says_no(reading.text):
            publishing.say(game, seat, Consent(agrees=False))


def _left_open(game: Game, seat: Seat, moment: Moment) -> bool:
    asked = {wait for wait in moment.asked if wait.kind is not Owed.CLOSE}
    return not seat.left and not asked.isdisjoint(waits(game.state))


def _learn_about(player: Player, reading: Reading) -> None:
    """What a reply shows of someone who may never open the site."""
    facts: dict[str, object] = {"replies": F("replies") + 1}
    if reading.sender == player.email:
        facts["bounces"] = 0
    if reading.utc_offset is not None:
        facts["guessed_offset"] = reading.utc_offset // timedelta(minutes=1)
    name = one_line(reading.sender_name)
    # Some clients send the address, or its first half, as the name.
    from_address = "@" in name or name == reading.sender.partition("@")[0]
    if not player.name and not from_address and len(name) <= LONGEST_NAME:
        facts["name"] = name
    Player.objects.filter(pk=player.pk).update(**facts)


def _answer(seat: Seat, receipt: Receipt) -> None:
    day_ago = timezone.now() - timedelta(days=1)
    sent = Letter.objects.filter(seat__player=seat.player, created_at__gt=day_ago)
    unsent = Notice.objects.filter(seat__player=seat.player, kind=Notice.Kind.RECEIPT)
    if receipt.rebuff:
        room = (
            REBUFFS_A_DAY
            - sent.filter(rebuff=True).count()
            - unsent.filter(receipt__rebuff=True).count()
        )
    else:
        room = RECEIPTS_A_DAY - sent.filter(receipt__isnull=False).count() - unsent.count()
    if room > 0:
        notices.send_receipt(seat, receipt)


def _send_back(mail: IncomingMail, letter: Letter | None, limit: Limit) -> None:
    if letter is None:
        inbox.claim(mail, Status.IGNORED, limit)
        return
    problem = {
        Limit.SIZE: _("Your message is over 10 MB; please send its text without attachments."),
        Limit.DEPTH: _("Your message is nested too deeply to read; please send its text afresh."),
        Limit.PARTS: _("Your message has too many parts to read; please send its text afresh."),
    }[limit]
    with locked(letter.seat.game_id):
        if inbox.claim(mail, Status.IGNORED, limit) and mail.envelope_from:
            answered = inbox.message_id(bytes(mail.raw))
            _answer(letter.seat, Receipt(answered, problem=problem, rebuff=True))


def _ask_if_it_was_them(mail: IncomingMail, seat: Seat, reading: Reading) -> None:
    """People forward mail, key and all. So the question goes to the address that we know."""
    with locked(seat.game_id):
        if not inbox.claim(mail, Status.HELD, reading.sender) or not reading.sender:
            return
        problem = _(
            "A reply to your mail came from {address}, which we don't know as yours. If that was "
            "you, reply yes: it is then played, and that address may reply from now on."
        ).format(address=one_line(reading.sender)[:254])
        opening = _("It began: “{words}”").format(words=one_line(keys.scrub(reading.text))[:200])
        _answer(seat, Receipt(problem=problem, notes=(opening,), stranger=mail.pk, rebuff=True))


def _settles_who_it_was(mail: IncomingMail, seat: Seat, moment: Moment, reading: Reading) -> bool:
    verb = first_word(reading.text)
    if not moment.stranger or verb not in (Verb.YES, Verb.NO, Verb.POST):
        return False
    with locked(seat.game_id):
        if not inbox.claim(mail, Status.DONE):
            return True
        address = IncomingMail.objects.get(pk=moment.stranger).note
        held = IncomingMail.objects.filter(
            status=Status.HELD, note=address, key__in=seat.letters.values("key")
        )
        if verb is Verb.NO:
            # Someone else has that key.
            seat.letters.filter(key__in=held.values("key")).update(revoked=True)
            held.update(status=Status.IGNORED)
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
            _answer(seat, receipt)
    return True
