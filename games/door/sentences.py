"""Tells a player, in one sentence, what move they have made."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import box
from games.door import ahead
from games.door.intents import Play
from games.door.names import Names
from games.door.proposal import Proposal
from games.lexicon.times import show_duration, show_time
from games.rules import commands as c
from games.rules import events as e
from games.rules.state import Orders, Stance


def sentence(
    proposal: Proposal, made: Play, post: int, events: list[e.Event], was_paused: bool
) -> str:
    """`post` is the number of the post that has the move's words."""
    return (
        _in_the_scene(made.move).format(post=post)
        or _in_the_conflict(proposal, made.move)
        or _about_a_post(made.move)
        or _while_casting(proposal, made.move, events)
        or _at_the_table(proposal, made, was_paused)
    )


def describe_orders(orders: Orders, names: Names) -> list[str]:
    supported = names[orders.supports] if orders.supports else ""
    descriptions = [
        (orders.accepts, _("always accept")),
        (orders.accepts is False, _("always back down")),
        (supported, _("support {who} in their conflicts").format(who=supported)),
        (orders.passes, _("otherwise stay out") if supported else _("always stay out")),
        (orders.never_rescues, _("never rescue")),
        (orders.consents, _("always consent to peril")),
    ]
    return [description for given, description in descriptions if given]


def orders_sentence(orders: Orders, names: Names) -> str:
    given = "; ".join(describe_orders(orders, names))
    return _("Your standing orders: {orders}.").format(orders=given or _("none"))


def _in_the_scene(move: c.Move) -> str:
    match move:
        case c.Frame():
            return _("You framed a scene, as post {post}.")
        case c.PassTurn():
            return _("You passed your turn.")
        case c.Consent():
            return _("You consented to the peril.")
        case c.Refuse():
            return _("You refused the framing.")
        case c.Tell():
            return _("Story, as post {post}.")
        case c.Talk():
            return _("Table talk, as post {post}.")
        case c.Enter():
            return _("Your character entered the scene.")
        case c.Done():
            return _("You are done with this scene.")
        case c.Close():
            return _("You asked to close the scene.")
        case c.Narrate():
            return _("You narrated, as post {post}.")
        case c.AddNothing():
            return _("You have nothing to add.")
        case c.FillGap():
            return _("Your text fills the gap at post {post}.")
        case c.Rewrite():
            return _("You rewrote post {post}.")
    return ""


def _in_the_conflict(proposal: Proposal, move: c.Move) -> str:
    names, state = proposal.names, proposal.state
    match move:
        case c.Challenge(target=target):
            return _("You challenged {who}.").format(
                who=names[target] if target else _("the zombies")
            )
        case c.Accept():
            return _("You accepted the challenge.")
        case c.BackDown():
            return _("You backed down.")
        case c.ChooseSide(stance=stance, target=int(target)):
            line = _("You allied with {who}.") if stance is Stance.ALLY else _("You support {who}.")
            zombies = state.conflict and state.conflict.zombies and target == state.active
            return line.format(who=_("the zombies") if zombies else names[target])
        case c.ChooseSide():
            return _("You stay out of this conflict.")
        case c.Sacrifice(target=target, steps=steps):
            line = ngettext(
                "You gave up {steps} step for {who}.", "You gave up {steps} steps for {who}.", steps
            )
            return line.format(steps=steps, who=names[target])
        case c.DeclineRescue(doomed=doomed):
            return _("You will not rescue {who}.").format(who=names[doomed])
    return ""


def _about_a_post(move: c.Move) -> str:
    match move:
        case c.TakeBack(told=told):
            return _("Post {post} is table talk now.").format(post=told.post)
        case c.Object(told=told):
            return _("You objected to post {post}.").format(post=told.post)
        case c.Veto(told=told):
            return _("You vetoed post {post}.").format(post=told.post)
    return ""


def _while_casting(proposal: Proposal, move: c.Move, events: list[e.Event]) -> str:
    def named(card: int) -> str:
        return box.card_name(box.in_language(proposal.game.cards[card]["words"]))

    match move:
        case c.Cast() if name := proposal.chores.seat["character"]:
            return _("You play {name}.").format(name=name)
        case c.Cast():
            return _("Your character is cast, and still needs a name.")
        case c.Begin():
            return _("The film begins.")
        case c.Draw():
            drawn = proposal.state.seat(move.seat).cards[-1]
            return _("You drew “{card}”.").format(card=named(drawn))
        case c.Discard(card=card):
            return _("You put “{card}” back.").format(card=named(card))
        case c.Trade(card=card) if isinstance(traded := events[-1], e.CardsTraded):
            line = _("You traded “{card}” away, and got “{other}”.")
            return line.format(card=named(card), other=named(traded.partners_card))
        case c.RefuseOffer(partner=partner):
            return _("You refused the card of {who}.").format(who=proposal.names[partner])
        case c.Trade(card=card):
            return _("You offered “{card}” in trade.").format(card=named(card))
    return ""


def _at_the_table(proposal: Proposal, made: Play, was_paused: bool) -> str:
    date = show_time(made.until, proposal.player.zone) if made.until else ""
    match made.move:
        case c.Extend():
            pace = show_duration(proposal.game.pace)
            return _("The open waits got {pace} more.").format(pace=pace)
        case c.ChangePace(seconds=seconds):
            pace = show_duration(timedelta(seconds=seconds))
            return _("New waits now last {pace}.").format(pace=pace)
        case c.Pause() if date:
            return _("The film is paused until {date}.").format(date=date)
        case c.Pause():
            return _("The film is paused.")
        case c.Resume() if was_paused:
            return _("The film goes on.")
        case c.Resume():
            return _("You are at the table, and the film is on.")
        case c.GoAway() if date:
            return _("You are away until {date}; the others play on.").format(date=date)
        case c.GoAway():
            return _("You are away; the others play on. Any reply brings you back.")
        case c.Quit():
            return _("You have left the film.")
        case c.GiveAhead(ahead=given):
            own = replace(given, seat=proposal.me)
            return ahead.describe(own, proposal.state, proposal.names, made.text)
        case c.WithdrawAhead(kind=kind):
            return ahead.withdrawn(kind)
        case c.GiveOrders(orders=orders):
            return orders_sentence(orders, proposal.names)
    raise TypeError(f"{made.move!r} has no sentence")
