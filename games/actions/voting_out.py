"""The other players together remove someone from a running film. Under the film's lock."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import parting, table_notes
from games.actions.record import apply
from games.audience import people
from games.audience.people import Ballot
from games.door.moment import Matter, MatterKind
from games.door.problem import Problem
from games.models import Game, Seat
from games.models.tables import RemovalVote
from games.rules import commands as c
from zombiecinema.accounts.limits import Limit

PROPOSED = Limit("removals proposed", 3, timedelta(days=1))


def vote(game: Game, voter: Seat, row: int, agrees: bool) -> str:
    """Takes one player's word, and says how the matter stands. A single no ends it."""
    seats = game.seated()
    target = next((seat for seat in seats if seat.pk == row and not seat.has_left), None)
    if game.practice or not people.is_running(game):
        raise Problem(_("The table can remove a player only from a running film."))
    if target is None:
        return _("That player is no longer in the film.")
    if target == voter:
        raise Problem(_("You can't remove yourself, but you can quit."))
    before, who = people.ballot(game, seats, target), people.called(target)
    if voter not in before.others:
        raise Problem(_("Join in first: only those who play have a say in that."))
    if not agrees:
        target.votes_against.all().delete()
        _tell(before.agreed, "tables/stays.txt", who, but=voter)
        return _("{who} stays in the film.").format(who=who)
    if len(before.others) < people.FEWEST_VOTES:
        problem = _("It takes two to remove a player. You can block them, report a post, or quit.")
        raise Problem(problem)
    if not before.agreed and not PROPOSED.allows(voter.pk):
        raise Problem(_("You can propose {most} removals a day.").format(most=PROPOSED.most))
    RemovalVote.objects.update_or_create(
        target=target, voter=voter, defaults={"created_at": timezone.now()}
    )
    after = people.ballot(game, seats, target)
    if after.is_carried:
        _remove(game, after, but=voter)
        return _("You all agree, so {who} has been removed from the film.").format(who=who)
    if not before.agreed:
        context = {"who": who, "path": reverse("people", args=[game.slug])}
        for seat in after.others:
            if seat != voter:
                table_notes.ask(seat, "tables/remove.txt", context, Matter(MatterKind.REMOVE, row))
    line = _(
        "Votes to remove {who}: {agreed} of the {needed} needed. The others are asked, and {who} "
        "is not told of it."
    )
    return line.format(agreed=len(after.agreed), needed=after.needed, who=who)


def count_again(game: Game) -> None:
    """Removes whom all now agree on, since the last one to answer has gone."""
    targets = people.standing_votes().filter(target__game=game).values("target")
    for target in game.seats.filter(pk__in=targets).select_related("player"):
        if target.has_left or not people.is_running(game):
            target.votes_against.all().delete()
        elif (ballot := people.ballot(game, game.seated(), target)).is_carried:
            _remove(game, ballot)


def _remove(game: Game, ballot: Ballot, but: Seat | None = None) -> None:
    target = ballot.target
    apply(game, c.Quit(target.number))
    target.votes_against.all().delete()
    parting.see_off(target, Seat.Parting.REMOVED)
    who, hosts = (
        people.called(target),
        [s for s in ballot.others if s.number == game.state.acting_host],
    )
    _tell([seat for seat in ballot.others if seat not in hosts], "tables/removed.txt", who, but)
    for host in hosts:
        context = {"who": who, "path": reverse("listing", args=[game.slug])}
        table_notes.ask(host, "tables/removed.txt", context, Matter(MatterKind.RELIST))


def _tell(seats: list[Seat], template: str, who: str, but: Seat | None) -> None:
    for seat in seats:
        if seat != but:
            table_notes.write_to(seat, template, {"who": who})
