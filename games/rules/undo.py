"""Taking back one's last message, until others have built on it."""

from dataclasses import replace

from games.rules import commands as c
from games.rules import events as e
from games.rules.evolve import fold
from games.rules.refusals import Reason, require
from games.rules.state import Kind
from games.rules.table import Table

# These move no pawn, and show nothing that was hidden.
REVERSIBLE = (
    *(e.Posted, e.CharacterCast, e.SceneFramed, e.TurnPassed, e.TurnBegan, e.Consented),
    *(e.Entered, e.Played, e.CloseAsked, e.SceneClosed, e.Challenged, e.BackedDown),
    *(e.SideChosen, e.Narrated, e.RescueDeclined, e.FinaleTold, e.Credited, e.WentAway),
)
# These build on nothing, and stay as they are when a message is undone.
ASIDE = (e.CameBack, e.Extended, e.PaceChanged, e.SettingProposed, *e.PRIVATE)
# Nor does what the others do while casting, or as hosts.
CASTING = (
    *(e.SeatAdded, e.CardDrawn, e.CardDiscarded, e.CardOffered, e.OfferRefused, e.CardsTraded),
    *(e.CharacterCast, e.PremiseChanged, e.StarterChosen, e.HostChanged),
)


def undo(table: Table, move: c.Undo) -> None:
    posts = [event for event in move.made if isinstance(event, e.Posted)]
    numbers = tuple(post.post for post in posts)
    if all(map(_is_aside, move.made)) and all(post.kind is Kind.TALK for post in posts):
        require(posts, Reason.CANNOT_UNDO)
        struck = any(each.post in numbers for each in table.state.struck)
        require(not struck, Reason.BUILT_ON)
        table.record(e.Undone(move.seat, numbers, table.state))
        return
    require(all(_is_aside(x) or isinstance(x, CASTING) for x in move.since), Reason.BUILT_ON)
    require(is_reversible(move.made), Reason.CANNOT_UNDO)
    kept = [event for event in move.made if isinstance(event, ASIDE)]
    # The counters only ever rise, so that nothing said to the undone can pass for the present.
    restored = replace(
        fold([*kept, *move.since, *table.events], move.before),
        posts=table.state.posts,
        challenges=table.state.challenges,
        ahead=table.state.ahead,
    )
    void = tuple(n for n, event in enumerate(move.made, move.first) if event not in kept)
    table.record(e.Undone(move.seat, numbers, restored, void))


def is_reversible(events: tuple[e.Event, ...]) -> bool:
    """Whether a message with these events can be undone, as long as nobody builds on it."""
    return all(
        isinstance(event, REVERSIBLE + ASIDE)
        or (isinstance(event, e.Accepted) and not event.revealed)
        for event in events
    )


def _is_aside(event: e.Event) -> bool:
    beside_the_story = isinstance(event, e.Posted) and event.kind in (Kind.TALK, Kind.CHARACTER)
    return beside_the_story or isinstance(event, ASIDE)
