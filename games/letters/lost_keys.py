"""A player's reply whose key was revoked, or lost in a restore. They are told, and keep the words.

Anyone can forge From, so nothing of such a reply is played, and we write only to the address that
we know.
"""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.actions import drafts
from games.actions.notices import Receipt
from games.actions.record import locked
from games.door.problem import Code
from games.language.xcard import split_xcards
from games.letters import receipts
from games.models import Letter, Seat
from zombiecinema.accounts.limits import Limit
from zombiecinema.accounts.models import Player, ReplyAddress
from zombiecinema.mailroom import inbox, keys, outbox
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.mailroom.reading import Reading

# Well below the day's rebuffs, so that a forger can't use those up.
TOLD = Limit("lost keys", 10, timedelta(days=1))
MAILS_A_DAY_WITHOUT_A_FILM = 5


def is_player(address: str) -> bool:
    return _players(address).exists()


def tell_the_player(mail: IncomingMail, reading: Reading) -> None:
    players = _players(reading.sender)
    seat = _likeliest_seat(players, mail, reading)
    player = seat.player if seat else players.first()
    with locked(seat.game_id) if seat else transaction.atomic():
        if not inbox.ignore(mail, IncomingMail.Reason.NO_LETTER):
            return
        # It may hold an X-card, which nobody must trace to them.
        IncomingMail.objects.filter(pk=mail.pk).update(key="", envelope_from="", raw=b"")
        if player and TOLD.allows(player.pk):
            with translation.override(player.language):
                if seat:
                    _send_receipt(seat, reading)
                else:
                    _say_that_the_film_is_gone(player, reading)


def _players(address: str) -> QuerySet[Player]:
    """Those who write from an address. It can be one player's own and another's second."""
    proven = EmailAddress.objects.filter(email=address, verified=True).values("user")
    owned_up = ReplyAddress.objects.filter(address=address).values("player")
    writing = Q(email=address) | Q(pk__in=proven) | Q(pk__in=owned_up)
    return Player.objects.filter(writing, is_active=True).order_by("pk")


def _likeliest_seat(players: QuerySet[Player], mail: IncomingMail, reading: Reading) -> Seat | None:
    """The seat that a revoked key, the thread or the subject points to."""
    theirs = Seat.objects.filter(player__in=players).select_related("player", "game")
    if seat := theirs.filter(letters__in=Letter.objects.filter(key=mail.key)).first():
        return seat
    seats = list(theirs.order_by("-pk"))
    head = inbox.END_OF_HEAD.split(bytes(mail.raw), maxsplit=1)[0]
    threaded = (s for s in seats if s.first_message_id and s.first_message_id.encode() in head)
    titled = [s for s in seats if " ".join(s.game.title.split()) in reading.subject]
    # Of "Dawn" and "Dawn II", the subject "Re: Dawn II" means the second.
    return next(threaded, None) or max(titled, key=lambda s: len(s.game.title), default=None)


def _send_receipt(seat: Seat, reading: Reading) -> None:
    problem = _(
        "A reply from your address answered a mail that no longer counts, so nothing of it was "
        "played. Either that mail was revoked, or this site was restored from a backup. Here is "
        "where the film stands; please answer this mail instead."
    )
    draft = drafts.keep(seat, split_xcards(keys.scrub(reading.text))[1], Code.STALE, problem)
    held = draft.pk if draft else None
    receipts.answer(seat, Receipt(reading.message_id, problem=problem, draft=held, rebuff=True))


def _say_that_the_film_is_gone(player: Player, reading: Reading) -> None:
    day_ago = timezone.now() - timedelta(days=1)
    sent = OutgoingMail.objects.filter(to=player.email, letter=None, created_at__gt=day_ago)
    if not player.gets_mail or sent.count() >= MAILS_A_DAY_WITHOUT_A_FILM:
        return
    text = _(
        "A reply from your address belongs to no film that we know, so nothing of it was played. "
        "If this site was restored from a backup, a film begun since then is gone. To play on in "
        "another, answer one of its mails, or go to {url}"
    ).format(url=settings.SITE_URL + settings.LOGIN_REDIRECT_URL)
    subject = _("Your reply was not played")
    message = outbox.new_message(player.email, f"[Zombie Cinema] {subject}", text)
    message.replace_header("Auto-Submitted", "auto-replied")
    if reading.message_id:
        message["In-Reply-To"] = reading.message_id
    outbox.post(message)
