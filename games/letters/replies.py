"""Replies become moves. A reply counts only with a valid key, from its player, and once."""

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from games.actions import publishing, sharing
from games.actions.notices import Receipt
from games.actions.record import locked
from games.door.consent import Consent
from games.door.moment import Moment
from games.language.publishing import says_no
from games.letters import delivery, lost_keys, receipts, strangers, table_replies
from games.letters.receipts import REBUFFS_A_DAY as REBUFFS_A_DAY
from games.letters.receipts import RECEIPTS_A_DAY as RECEIPTS_A_DAY
from games.letters.receipts import RECEIPTS_FOR_A_NEWCOMER as RECEIPTS_FOR_A_NEWCOMER
from games.letters.reply_text import read
from games.models import Letter, Seat
from games.rules import storage
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import inbox
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import Limit, Reading, Unreadable
from zombiecinema.mailroom.sorting import UNKNOWN_SENDER

Status = IncomingMail.Status
Reason = IncomingMail.Reason


def queue_for_key(key: str) -> str | None:
    """The film that a key opens, as the name of its queue."""
    letters = Letter.objects.filter(key=key, revoked=False)
    game_id = letters.values_list("seat__game", flat=True).first()
    game_id = game_id or table_replies.film_for_key(key)
    return str(game_id) if game_id else None


def key_for_mail(message_id: str) -> str | None:
    """The key of the letter that went out under this Message-ID."""
    return Letter.objects.filter(mail__message_id=message_id).values_list("key", flat=True).first()


def take_reply(mail: IncomingMail) -> None:
    """Find out what a stored message is and whose, and hand it on accordingly."""
    letters = Letter.objects.select_related("seat__player", "mail")
    letter = letters.filter(key=mail.key, revoked=False).first()
    if letter is None and table_replies.takes(mail):
        return
    player = letter.seat.player if letter else None
    with translation.override(player.language if player else None):
        try:
            if mail.reason in list(Limit):  # Only its start was stored.
                raise Unreadable(Limit(mail.reason))
            reading = read(mail, letter)
        except Unreadable as over:
            _send_back(mail, letter, over.limit)
            return
        if reading.kind != "reply":
            with transaction.atomic():
                if inbox.ignore(mail, reading.kind) and reading.bounce:
                    delivery.bounced(reading.bounce, mail.key)
        elif not letter or not player:
            lost_keys.tell_the_player(mail, reading)
        elif not player.is_active:
            _hear_the_blocked(mail, letter.seat, player, reading)
        elif not player.writes_from(reading.sender) and mail.stranger != UNKNOWN_SENDER:
            strangers.ask_if_it_was_them(mail, letter.seat, reading)
        else:
            if not reading.sender:
                mail.stranger = ""  # They have owned up to it, but there is no address to welcome.
            moment = storage.load(Moment, letter.moment)
            if not strangers.settles_who_it_was(mail, letter.seat, moment, reading):
                receipts.play_reply(mail, letter.seat, moment, reading, REBUFFS_A_DAY)


def _hear_the_blocked(mail: IncomingMail, seat: Seat, player: Player, reading: Reading) -> None:
    """They can do nothing but take their words off the public shelf and the secret link."""
    with locked(seat.game_id) as game:
        theirs = inbox.ignore(mail, Reason.BLOCKED) and player.writes_from(reading.sender)
        if theirs and says_no(reading.text):
            publishing.say(game, seat, Consent(agrees=False))
            if seat.shares:
                was_open = sharing.is_open(game)
                game.seats.filter(player=player).update(shares=False)
                game.edited(secret_token="")
                sharing.tell_if_shut(game, seat, was_open)


def _send_back(mail: IncomingMail, letter: Letter | None, limit: Limit) -> None:
    if letter is None:
        inbox.ignore(mail, limit)
        return
    problem = {
        Limit.SIZE: _(
            "Your message is too large: we read up to 1 MB of text in 50,000 lines and tags. "
            "Please send your words afresh, without quotes or attachments."
        ),
        Limit.DEPTH: _("Your message is nested too deeply to read; please send its text afresh."),
        Limit.PARTS: _("Your message has too many parts to read; please send its text afresh."),
    }[limit]
    with locked(letter.seat.game_id):
        if inbox.ignore(mail, limit) and mail.envelope_from:
            answered = inbox.message_id(bytes(mail.raw))
            receipts.answer(letter.seat, Receipt(answered, problem=problem, rebuff=True))
