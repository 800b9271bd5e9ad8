"""Replies to our mails about an open table, from someone who has no seat there."""

from datetime import timedelta

from django.utils import translation
from django.utils.translation import gettext as _

from games.actions import admitting, seat_requests, table_alerts
from games.actions.record import locked
from games.door.problem import Problem
from games.language.chatter import is_short
from games.language.yes_or_no import says, yes_or_no
from games.letters import delivery
from games.lexicon.text import normalise
from games.models.tables import ListingKey, SeatRequest
from zombiecinema.accounts.limits import Limit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import inbox, keys, reading
from zombiecinema.mailroom.models import IncomingMail

# With this a loop with an autoresponder that we failed to recognise dies out.
ANSWERED = Limit("table replies answered", 20, timedelta(days=1))
# A longer reply is a line about its writer, whatever words it has.
LONGEST_ORDER = 6


def film_for_key(key: str) -> int | None:
    return ListingKey.objects.filter(key=key).values_list("listing__game", flat=True).first()


def takes(mail: IncomingMail) -> bool:
    """Deals with a reply that bears a listing's key. Says whether it was one."""
    row = ListingKey.objects.select_related("player", "listing__game").filter(key=mail.key).first()
    if row is None:
        return False
    with translation.override(row.player.language):
        _take(mail, row)
    return True


def _take(mail: IncomingMail, row: ListingKey) -> None:
    player = row.player
    try:
        if mail.reason in list(reading.Limit):  # Only its start was stored.
            raise reading.Unreadable(reading.Limit(mail.reason))
        reply = _read(mail, player)
    except reading.Unreadable as over:
        inbox.ignore(mail, over.limit)
        return
    with locked(row.listing.game_id):
        if reply.kind != "reply":
            if inbox.ignore(mail, reply.kind) and reply.bounce:
                delivery.bounced(reply.bounce, mail.key)
        elif not player.is_active:
            inbox.ignore(mail, IncomingMail.Reason.BLOCKED)
        elif inbox.claim(mail, IncomingMail.Status.DONE):
            try:
                answer = _carry_out(row, reply)
            except Problem as problem:
                answer = str(problem)
            if answer and ANSWERED.allows(player.pk):
                context = {"answer": answer}
                seat_requests.write_to(row.listing, player, "tables/answer.txt", context)


def _read(mail: IncomingMail, player: Player) -> reading.Reading:
    writer = reading.Writer(
        names=(player.name,),
        addresses=(player.email,),
        endings=tuple(map(tuple, player.mail_endings)),
    )
    return reading.read(bytes(mail.raw), envelope_from=mail.envelope_from, writer=writer)


def _carry_out(row: ListingKey, reply: reading.Reading) -> str:
    """Does what the reply asks for, and returns what to answer."""
    listing, player = row.listing, row.player
    text = keys.scrub(normalise(reply.text)).strip()
    if not player.writes_from(reply.sender):
        return _("A reply came from an address that we don't know as yours, so it did not count.")
    is_order = is_short(text) and len(text.split()) <= LONGEST_ORDER
    declines = is_short(text) and yes_or_no(text, "ask") is False
    if is_order and says(text, "stop") and not says(text, "withdraw"):
        admitting.withdraw(listing, player)
        return table_alerts.stop(player)
    if declines or (is_order and says(text, "withdraw")):
        if admitting.withdraw(listing, player):
            return _("Your request is withdrawn.")
        return _("All right. Nothing has changed.")
    if not text:
        return _("There were no new words in your message.")
    if not player.name and (not reply.sender_name or "@" in reply.sender_name):
        return _("We don't know your name yet, so please ask on the table's page.")
    request = admitting.ask(listing, player, text, reply.sender_name)
    if request.status == SeatRequest.Status.ADMITTED:
        return _("You have a seat. Please play by replying to the film's own mails.")
    line = _("The host has your request: “{line}” To take it back, reply “withdraw”.")
    return line.format(line=request.line)
