"""Events as one-line captions, in the reader's language. An event not named here is not shown."""

import sys
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from games import box
from games.audience.film import Film
from games.audience.hosting_captions import of_hosting
from games.door.names import Name, Names
from games.lexicon.text import join, one_stop
from games.lexicon.times import show_duration
from games.rules import events as e
from games.rules.state import By, Choice, Fate, Kind, Owed, Side, Stance


def caption(film: Film, event: e.Event, number: int = sys.maxsize) -> str:
    """`number` is the event's own, by which it names whoever held a seat at the time."""
    line = _of_the_scene(film, event, number) or _of_the_board(film, event)
    if not line and not film.public:
        line = of_hosting(film, event, number) or _of_the_table(film, event, number)
    line = one_stop(line)
    return _labelled(film, line, event.by) if line and isinstance(event, e.Answer) else line


def gap_caption(film: Film, seat: int, kind: Kind, roll: e.Event | None = None) -> str:
    """T2: the bare outcome, where nobody told it."""
    who = film.names[seat]
    if kind is Kind.EXIT:
        dead = film.member(seat).fate is Fate.DEAD
        return (_("{who} dies.") if dead else _("{who} escapes.")).format(who=who)
    if kind is Kind.FINALE:
        return _("The screen fades to black.")
    if kind is Kind.FRAME:
        return _("A new scene begins.")
    return outcome(film, roll) if roll else _("The conflict is decided.")


def outcome(film: Film, event: e.Event) -> str:
    return one_stop(_outcome(film, event))


def _outcome(film: Film, event: e.Event) -> str:
    match event:
        case e.WonWithoutDice(seat, loser):
            return _("{who} prevails over {loser}.").format(
                who=film.names[seat], loser=film.names[loser]
            )
        case e.Rolled(winner=None):
            return _("A tie: the zombies break in, and nothing is settled.")
        case e.Rolled(winner=winner, zombies=zombies):
            rivals = [film.rival(event.challenger, zombies is Side.CHALLENGER)]
            rivals.append(film.rival(event.challenged, zombies is Side.CHALLENGED))
            won, lost = rivals if winner is Side.CHALLENGER else reversed(rivals)
            if zombies is winner:
                return _("The zombies prevail over {loser}.").format(loser=lost)
            return _("{who} prevails over {loser}.").format(who=won, loser=lost)
    return ""


def _labelled(film: Film, line: str, by: By) -> str:
    """T3: what the server did in a player's name says so. Who was away is the table's business."""
    if film.public:
        return line
    match by:
        case By.CLOCK:
            return _("Time ran out: {what}").format(what=line)
        case By.ABSENCE:
            return _("Away: {what}").format(what=line)
        case By.ORDER:
            return _("Standing order: {what}").format(what=line)
        case By.AHEAD:
            return _("Answered ahead: {what}").format(what=line)
    return line


def _of_the_scene(film: Film, event: e.Event, number: int) -> str:
    names = film.names
    who = names[event.seat] if isinstance(event, e.SeatEvent) else ""
    match event:
        case e.TurnPassed():
            return _("{who} passes the turn.").format(who=who)
        case e.SceneFramed(present=present, peril=peril):
            cast = _("In the scene: {who}.").format(who=names.listed(present) or _("no character"))
            danger = _("In peril: {who}.").format(who=names.listed(peril)) if peril else ""
            return join(cast, danger, between=" ")
        case e.Consented():
            return _("{who} consents to the peril.").format(who=who)
        case e.FramingRefused():
            return _("{who} refuses the framing, and it goes back to its author.").format(who=who)
        case e.Entered():
            return _("{who} enters the scene.").format(who=who)
        case e.Played(posted=False):
            return _("{who} is done with the scene.").format(who=who)
        case e.CloseAsked():
            return _("{who} asks to close the scene.").format(who=who)
        case e.SceneClosed(conflict_lapsed=lapsed):
            return (
                _("The scene closes, and its conflict lapses.")
                if lapsed
                else _("The scene closes.")
            )
        case e.Challenged(target=target, zombies=Side.CHALLENGER):
            return _("The zombies challenge {target}.").format(target=names[target])
        case e.Challenged(target=target, zombies=zombies):
            rival = film.rival(target, zombies is Side.CHALLENGED)
            return _("{who} challenges {target}.").format(who=who, target=rival)
        case e.Accepted(as_zombies=False):
            sides = (_choice(film, choice, number) for choice in event.revealed)
            return join(_("{who} accepts the challenge.").format(who=who), *sides, between=" ")
        case e.BackedDown(challenger=challenger):
            return _("{who} backs down, and {rival} has their way.").format(
                who=who, rival=names[challenger]
            )
        case e.SideChosen(choice, sealed=False):
            return _choice(film, choice, number)
        case e.Narrated(written=False):
            return _("{who} does not narrate.").format(who=who)
    return ""


def _of_the_board(film: Film, event: e.Event) -> str:
    names = film.names
    who = names[event.seat] if isinstance(event, e.SeatEvent) else ""
    match event:
        case e.Rolled(steps=steps, narrators=narrators):
            teller = _("Narrated by {who}.").format(who=names.listed(narrators))
            return join(outcome(film, event), _steps(film, steps), teller, between=" ")
        case e.WonWithoutDice(loser=loser, steps=steps, by=by):
            yields = _labelled(film, _("{who} backs down.").format(who=names[loser]), by)
            return join(yields, outcome(film, event), _steps(film, steps), between=" ")
        case e.ZombiesAdvanced(space=space, tie=tie):
            line = _("The zombies advance to {space}.").format(space=space)
            then = _("Their next regular advance is now a full round away.") if tie else ""
            return join(line, film.caption(space), then, between=" ")
        case e.Sacrificed(giver=giver, taker=taker):
            line = _("{who} makes a sacrifice for {other}.").format(
                who=who, other=names[taker.seat]
            )
            return join(line, _steps(film, (giver, taker)), between=" ")
        case e.Doomed():
            return _("The zombies have reached {who}.").format(who=who)
        case e.RescueDeclined(doomed=doomed):
            return _("{who} does not rescue {other}.").format(who=who, other=names[doomed])
        case e.Exited(fate=fate):
            return (_("{who} dies.") if fate is Fate.DEAD else _("{who} escapes.")).format(who=who)
        case e.BrinkEmptied(finale=int(seat)):
            return _("The board is empty. The final scene belongs to {who}.").format(
                who=names[seat]
            )
        case e.FinaleTold(by=by) if by is not By.PLAYER:
            return _("{who} does not narrate.").format(who=who)
        case e.Credited(by=by) if by is not By.PLAYER:
            return _("{who} adds nothing to the credits.").format(who=who)
        case e.FilmBegan(starter=starter):
            return _("The film begins. {who} has the first turn.").format(who=names[starter])
        case e.FilmFinished():
            return _("The End.")
    return ""


def _of_the_table(film: Film, event: e.Event, number: int) -> str:
    # Until the film begins, it is players who act, whatever characters they cast later.
    names = film.names if film.began_at_event else _players(film, number)
    who = names[event.seat] if isinstance(event, e.SeatEvent) else ""
    match event:
        case e.CardOffered(card=card, to=to):
            return _("{who} offers {other} the card “{card}” in trade.").format(
                who=who, other=names[to], card=box.card_name(film.card(card))
            )
        case e.OfferRefused(partner=partner):
            return _("{who} refuses the card of {other}.").format(who=who, other=names[partner])
        case e.CardsTraded(_seat, card, partner, partners_card):
            line = _(
                "{who} and {other} trade cards: {who} gets “{got}”, and {other} gets “{given}”."
            )
            got, given = (box.card_name(film.card(each)) for each in (partners_card, card))
            return line.format(who=who, other=names[partner], got=got, given=given)
        case e.PlayedAhead(kind=Owed.FRAME):
            return _("{who} wrote this framing ahead.").format(who=who)
        case e.PlayedAhead():
            return _("{who} wrote this narration ahead.").format(who=who)
        case e.GapFilled(post=post):
            return _("{who} fills the gap at post {post}.").format(who=who, post=post)
        case e.Objected(post=post):
            return _("{who} objects to post {post}.").format(who=who, post=post)
        case e.Vetoed(post=post, space=space):
            return _("{who} vetoes post {post}: its zombies would need space {space}.").format(
                who=who, post=post, space=space
            )
        case e.PostStruck(post, strike=e.Strike.OBJECTION):
            return _("Everyone objects, so post {post} is struck. Talk it over.").format(post=post)
        case e.PostStruck(post, strike=e.Strike.XCARD):
            return _("Post {post} has been hidden. Nobody needs to say why.").format(post=post)
        case e.Rewritten(post=post):
            return _("{who} rewrites post {post}.").format(who=who, post=post)
        case e.PostWithdrawn(post=post):
            return _("Post {post} is withdrawn.").format(post=post)
        case e.TakenBack(post=post):
            return _("{who} takes post {post} out of the story.").format(who=who, post=post)
        case e.Undone():
            return _("{who} undoes their last message.").format(who=who)
        case e.WentAway(by=By.CLOCK):
            return _("{who} has missed twice and counts as away; nobody waits for them.").format(
                who=who
            )
        case e.WentAway():
            return _("{who} is away; nobody waits for them.").format(who=who)
        case e.CameBack(was_away=True) | e.SeatHandedOver(returning=True):
            return _("{who} is back.").format(who=who)
        case e.Quitted():
            return _("The player of {who} has left the film.").format(who=who)
        case e.SeatHandedOver():
            return _("A newcomer is offered the seat of {who}.").format(who=who)
        case e.Extended():
            return _("{who} gives the open waits more time.").format(who=who)
        case e.PaceChanged(seconds=seconds):
            return _("The pace is now {pace}.").format(
                pace=show_duration(timedelta(seconds=seconds))
            )
        case e.Paused(why, seat):
            return _paused(why, names[seat] if seat else "")
        case e.Resumed(int(seat)):
            return _("{who} resumes the film.").format(who=names[seat])
        case e.Resumed():
            return _("The pause is over.")
    return ""


def _players(film: Film, number: int) -> Names:
    rows = (film.past.holder(member.seat, number) for member in film.members)
    return Names(replace(Name.of(row), character="", cast=False) for row in rows)


def _paused(why: e.Why, who: str) -> str:
    return {
        e.Why.ASKED: _("{who} pauses the film."),
        e.Why.TOO_FEW: _("The film is paused, because fewer than two players are present."),
        e.Why.IDLE_ROUND: _("The film is paused, because a whole round went by in silence."),
        e.Why.SILENCE: _("The film is paused, so that silence does not let the zombies kill."),
    }[why].format(who=who)


def _choice(film: Film, choice: Choice, number: int) -> str:
    who = film.names[choice.seat]
    if choice.side is None:
        return _labelled(film, _("{who} stays out of it.").format(who=who), choice.by)
    challenge = film.past.challenge(number)
    principal = challenge.seat if choice.side is Side.CHALLENGER else challenge.target
    seat = choice.behind or principal
    other = film.rival(seat, seat == principal and challenge.zombies is choice.side)
    allies = choice.stance is Stance.ALLY
    line = _("{who} allies with {other}.") if allies else _("{who} supports {other}.")
    return _labelled(film, line.format(who=who, other=other), choice.by)


def _steps(film: Film, steps: tuple[e.Step, ...]) -> str:
    lines = (
        _("{who} moves up to {space}.")
        if step.space > step.origin
        else _("{who} falls back to {space}.")
        for step in steps
    )
    return " ".join(
        line.format(who=film.names[step.seat], space=step.space)
        for line, step in zip(lines, steps, strict=True)
    )
