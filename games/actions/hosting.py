"""Stores what a message arranged: the premise, the seats, the host and the subjects to avoid.

Call these under the film's lock.
"""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.actions import lobby, parting, strangers
from games.actions.indexing import index_film
from games.door.intents import Invite
from games.door.proposal import Chores, Proposal
from games.door.strangers import AboutStrangers
from games.door.subjects import own_subjects
from games.models import Game, Seat, Subject
from games.rules.state import Status


def before_the_events(game: Game, chores: Chores) -> None:
    """Stores what the mail about this very message must show."""
    if chores.premise:
        game.edited(**chores.premise)
        index_film(game)
    if chores.join_token:
        game.edited(join_token=chores.join_token)


def after_the_events(game: Game, proposal: Proposal) -> None:
    """Sees off who was removed, sends the invitations, and says what came of those."""
    for seat in proposal.chores.removed:
        parting.remove(game, Seat.objects.get(pk=seat.pk))
    for intent in proposal.chores.invitations:
        proposal.understood += _invite(game, Seat.objects.get(pk=proposal.seat.pk), intent)
    if "name" in proposal.chores.player and game.status == Status.CASTING:
        # Whoever tells the table their name has answered the invitation.
        Seat.objects.filter(pk=proposal.seat.pk).update(joined=True)
        game.edited()
    lobby.find_a_host(game)
    for each in proposal.intents:
        if isinstance(each, AboutStrangers):
            sender = game.seats.select_related("player").get(pk=proposal.seat.pk)
            proposal.understood += strangers.carry_out(game, sender, each)


def store_subjects(game: Game, seat: Seat, chores: Chores) -> None:
    for revised in chores.revised_subjects:
        row = game.subjects.filter(pk=revised.subject)
        if revised.text:
            row.update(text=revised.text, off_screen=revised.off_screen)
        else:
            row.delete()
    for text, off_screen in chores.subjects:
        # A row for each player who names it, so that none can take another's wish off the list.
        own = [each.pk for each in own_subjects(seat) if each.text == text]
        if not Subject.objects.filter(pk__in=own).update(off_screen=off_screen):
            subject = Subject.objects.create(game=game, text=text, off_screen=off_screen)
            subject.mark = subject.mark_of(seat.pk)
            subject.save(update_fields=["mark"])


def _invite(game: Game, host: Seat, intent: Invite) -> list[str]:
    before = game.seated()
    seat = lobby.invite(game, host, intent.address, intent.seat, intent.language, intent.replace)
    assert seat.player
    line = _("The invitation to {address} is on its way.")
    if not seat.player.gets_mail:
        line = _("{address} has a seat, but takes no mail from us. Please tell them yourself.")
    lines = [line.format(address=intent.address)]
    kept = [each for each in before if each.player is None and not each.has_left]
    if seat in kept:
        lines.append(_("They have a seat that was kept for the link."))
    elif kept and game.status == Status.CASTING:
        line = ngettext(
            "{count} seat is still kept for the link.",
            "{count} seats are still kept for the link.",
            len(kept),
        )
        lines.append(line.format(count=len(kept)))
    return lines
