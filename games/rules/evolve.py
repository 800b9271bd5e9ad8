"""Applies events to a state. Nothing is judged here, so old films fold the same for good."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from games.rules import events as e
from games.rules.state import (
    Ahead,
    By,
    Choice,
    Conflict,
    Gap,
    Kind,
    Objection,
    Offer,
    Orders,
    Owed,
    Scene,
    Seat,
    Stance,
    State,
    Status,
    Struck,
)


def fold(events: Iterable[e.Event], state: State | None = None) -> State:
    return reduce(evolve, events, state or State())


def evolve(state: State, event: e.Event) -> State:
    for topic in (_in_the_scene, _on_the_board, _of_the_posts, _of_presence, _setting_up, _ahead):
        if (evolved := topic(state, event)) is not None:
            return evolved
    raise TypeError(f"{event!r} is not an event of this game")


def _setting_up(state: State, event: e.Event) -> State | None:
    match event:
        case e.FilmCreated(board, house_rules, deck, starter):
            return State(board=board, house_rules=house_rules, deck=deck, marker=starter)
        case e.SeatAdded(seat):
            return replace(state, seats=(*state.seats, Seat(seat, state.board.start)))
        case e.CardDrawn(seat, card):
            state = _seat(state, seat, cards=(*state.seat(seat).cards, card))
            return replace(state, draws=state.draws + 1)
        case e.CardDiscarded(seat, card):
            return _swap(state, seat, card, ())
        case e.CardOffered(seat, card, to):
            others = (o for o in state.offers if (o.seat, o.to) != (seat, to))
            return replace(state, offers=(*others, Offer(seat, card, to)))
        case e.OfferRefused(seat, partner):
            others = (o for o in state.offers if (o.seat, o.to) != (partner, seat))
            return replace(state, offers=tuple(others))
        case e.CardsTraded(seat, card, partner, partners_card):
            return _swap(
                _swap(state, seat, card, (partners_card,)), partner, partners_card, (card,)
            )
        case e.CharacterCast(seat):
            return _without_offers(_seat(state, seat, cast=True), seat)
        case e.HostChanged(seat):
            return replace(state, host=seat)
        case e.StarterChosen(_, starter):
            return replace(state, marker=starter)
        case e.PremiseChanged() | e.SettingProposed():
            return state
        case e.Cancelled():
            return replace(state, status=Status.FINISHED, cancelled=True, offers=())
        case e.FilmBegan(kept, host, starter):
            return replace(
                _renumbered(state, {old: new for new, old in enumerate(kept, 1)}),
                status=Status.PLAYING,
                host=host,
                marker=starter,
                active=starter,
                reach=state.posts + 1,
            )
    return None


def _in_the_scene(state: State, event: e.Event) -> State | None:
    if isinstance(event, e.SceneFramed):
        others = frozenset(state.numbers) - {event.seat}
        framed = Scene(event.post, event.present, event.present, event.peril & others, others)
        idle = 0 if event.by is By.PLAYER else state.turns_passed_by_default
        return replace(state, scene=framed, turns_passed_by_default=idle)
    if (scene := state.scene) is None:
        return None
    match event:
        case e.Consented(seat):
            return _scene(state, to_consent=scene.to_consent - {seat})
        case e.FramingRefused(seat, _, posts):
            objections = tuple(o for o in state.objections if o.post not in posts)
            struck = tuple(s for s in state.struck if s.post not in posts)
            gaps = tuple(gap for gap in state.gaps if gap.post not in posts)
            state = replace(state, objections=objections, struck=struck, gaps=gaps)
            return replace(state, scene=None, refusals=(*state.refusals, seat))
        case e.Entered(seat):
            return _scene(state, present=scene.present | {seat})
        case e.Played(seat):
            return _scene(state, to_play=scene.to_play - {seat})
        case e.CloseAsked():
            return _scene(state, closing=True)
        case e.Challenged(seat, number, target, stakes, zombies):
            conflict = Conflict(number, seat, target, stakes, zombies)
            return replace(_scene(state, conflict=conflict, closing=False), challenges=number)
        case e.Accepted():
            return _scene(_conflict(state, accepted=True), refusable=False)
        case e.BackedDown(seat, _, challenger):
            return _scene(
                state,
                refusable=False,
                backed_down=scene.backed_down | {(challenger, seat)},
                conflict=None,
            )
        case e.SideChosen(choice) if scene.conflict:
            return _conflict(state, choices=_choices(scene.conflict, choice))
        case e.Rolled(number=number, winner=winner, steps=steps, narrators=narrators):
            state = _conflict(state, tied=winner is None)
            return replace(_decided(state, steps, narrators), rolls=number)
        case e.WonWithoutDice(seat, _, steps):
            return _decided(state, steps, frozenset({seat}))
        case e.Narrated(seat, _, written):
            narrated = scene.narrated or written
            return _scene(state, to_narrate=scene.to_narrate - {seat}, narrated=narrated)
        case e.SceneClosed():
            reach = state.first_post_of_turn
            objections = tuple(o for o in state.objections if o.post >= reach)
            state = replace(state, reach=reach, objections=objections)
            return replace(state, scene=None, turns_played=state.turns_played + 1)
    return None


def _on_the_board(state: State, event: e.Event) -> State | None:
    match event:
        case e.TurnBegan(seat, turn, advance_due):
            state = replace(state, refusals=(), first_post_of_turn=state.posts + 1)
            return replace(state, active=seat, turn=turn, advance_due=advance_due)
        case e.TurnPassed(_, by):
            idle = 0 if by is By.PLAYER else state.turns_passed_by_default + 1
            return replace(state, turns_passed_by_default=idle, turns_played=state.turns_played + 1)
        case e.ZombiesAdvanced(space, marker):
            return _board_changed(replace(state, zombies=space, marker=marker, advance_due=False))
        case e.Sacrificed(_, giver, taker):
            return _stepped(state, (giver, taker))
        case e.Doomed(seat, helpers):
            rescues = state.rescues | {(helper, seat) for helper in helpers}
            return replace(state, doomed=state.doomed | {seat}, rescues=rescues)
        case e.RescueDeclined(seat, _, doomed):
            return replace(state, rescues=state.rescues - {(seat, doomed)})
        case e.Exited(seat, _, fate):
            state = replace(_seat(state, seat, fate=fate), exited=state.exited | {seat})
            return _board_changed(state)
        case e.BrinkEmptied(finale):
            return replace(state, exited=frozenset(), finale=finale)
        case e.FinaleTold():
            return replace(state, finale=None, to_credit=frozenset(state.numbers))
        case e.Credited(seat) if state.to_credit:
            return replace(state, to_credit=state.to_credit - {seat})
        case e.FilmFinished():
            return replace(state, status=Status.FINISHED)
    return None


def _of_the_posts(state: State, event: e.Event) -> State | None:
    match event:
        case e.Posted(_, post, kind):
            if state.scene and kind in (Kind.STORY, Kind.SACRIFICE):
                state = _scene(state, refusable=False)
            return replace(state, posts=post)
        case e.GapLeft(post, seats, kind):
            gaps = (*state.gaps, Gap(post, seats, kind, state.turn))
            return replace(state, gaps=gaps, posts=max(state.posts, post))
        case e.GapFilled(_, post):
            return replace(state, gaps=tuple(gap for gap in state.gaps if gap.post != post))
        case e.Objected(seat, post, author):
            return replace(state, objections=(*state.objections, Objection(post, author, seat)))
        case e.PostStruck(post, author, _, rewrite_owed):
            return _struck(state, post, Struck(post, author, rewrite_owed) if author else None)
        case e.PostWithdrawn(seat, _, post):
            return _struck(state, post, Struck(post, seat, rewrite_owed=False))
        case e.Rewritten(_, post) | e.TakenBack(_, post):
            return _struck(state, post, None)
        case e.Undone(restored=restored):
            return restored
        case e.Vetoed():
            return state
    return None


def _of_presence(state: State, event: e.Event) -> State | None:
    match event:
        case e.Missed(seat):
            return _seat(state, seat, misses=state.seat(seat).misses + 1)
        case e.WentAway(seat, _, until_date):
            since = state.seat(seat).away_since_turn if state.seat(seat).away else state.turn
            return _seat(state, seat, away=True, away_since_turn=since, away_until_date=until_date)
        case e.CameBack(seat):
            return _seat(_back(state, seat), seat, offered=False)
        case e.Quitted(seat) | e.Removed(seat):
            state = _without_offers(state, seat)
            if state.status is Status.CASTING:
                state = _seat(state, seat, cast=False, cards=())
            return _seat(state, seat, away=True, quit=True, offered=False, orders=Orders())
        case e.SeatHandedOver(seat, offered=offered):
            return _seat(_back(state, seat), seat, quit=False, offered=offered, orders=Orders())
        case e.OrdersGiven(seat, orders):
            return _seat(state, seat, orders=orders)
        case e.Paused():
            return replace(state, status=Status.PAUSED)
        case e.Resumed(_, present):
            state = reduce(_back, present, state)
            return replace(state, status=Status.PLAYING, turns_passed_by_default=0)
        case e.Extended() | e.PaceChanged():
            return state
    return None


def _ahead(state: State, event: e.Event) -> State | None:
    match event:
        case e.GivenAhead(seat, ahead):
            return replace(state, ahead=(*_others_ahead(state, seat, ahead.kind), ahead))
        case e.AheadLapsed(seat, kind) | e.PlayedAhead(seat, kind):
            return replace(state, ahead=_others_ahead(state, seat, kind))
    return None


def _others_ahead(state: State, seat: int, kind: Owed) -> tuple[Ahead, ...]:
    return tuple(each for each in state.ahead if (each.seat, each.kind) != (seat, kind))


def _seat(state: State, number: int, **changes: Any) -> State:
    seats = (replace(seat, **changes) if seat.number == number else seat for seat in state.seats)
    return replace(state, seats=tuple(seats))


def _scene(state: State, **changes: Any) -> State:
    assert state.scene
    return replace(state, scene=replace(state.scene, **changes))


def _conflict(state: State, **changes: Any) -> State:
    assert state.conflict
    return _scene(state, conflict=replace(state.conflict, **changes))


def _back(state: State, seat: int) -> State:
    return _seat(state, seat, away=False, away_until_date=False, misses=0)


def _swap(state: State, seat: int, card: int, gained: tuple[int, ...]) -> State:
    kept = (held for held in state.seat(seat).cards if held != card)
    offers = tuple(offer for offer in state.offers if offer.card != card)
    return replace(_seat(state, seat, cards=(*kept, *gained)), offers=offers)


def _without_offers(state: State, seat: int) -> State:
    return replace(state, offers=tuple(o for o in state.offers if seat not in (o.seat, o.to)))


def _renumbered(state: State, new: dict[int, int]) -> State:
    seats = []
    for seat in (state.seat(old) for old in new):
        orders = replace(seat.orders, supports=new.get(seat.orders.supports or 0))
        seats.append(replace(seat, number=new[seat.number], orders=orders))
    struck = (replace(s, seat=new[s.seat]) for s in state.struck if s.seat in new)
    ahead = (
        replace(
            each,
            seat=new[each.seat],
            present=each.present and _staying(each.present, new),
            peril=_staying(each.peril, new),
        )
        for each in state.ahead
        if each.seat in new
    )
    return replace(state, seats=tuple(seats), struck=tuple(struck), offers=(), ahead=tuple(ahead))


def _staying(seats: frozenset[int], new: dict[int, int]) -> frozenset[int]:
    return frozenset(new[seat] for seat in seats if seat in new)


def _choices(conflict: Conflict, choice: Choice) -> tuple[Choice, ...]:
    """R15: an ally who leaves a side leaves their supporters on it, behind its principal."""
    choices = [choice]
    for other in conflict.choices:
        stays = choice.stance is Stance.ALLY and choice.side is other.side
        if other.behind == choice.seat and other.side and not stays:
            choices.append(replace(other, behind=conflict.principal(other.side)))
        elif other.seat != choice.seat:
            choices.append(other)
    return tuple(sorted(choices, key=lambda each: each.seat))


def _decided(state: State, steps: tuple[e.Step, ...], narrators: frozenset[int]) -> State:
    state = _conflict(_stepped(state, steps), decided=True)
    return _scene(state, narrators=narrators, to_narrate=narrators, refusable=False)


def _stepped(state: State, steps: tuple[e.Step, ...]) -> State:
    for step in steps:
        state = _seat(state, step.seat, space=step.space)
    return _board_changed(state) if steps else state


def _board_changed(state: State) -> State:
    """R25: a rescue lapses when its pawn is safe, or its helper has nothing left to give."""
    doomed = frozenset(seat for seat in state.doomed & state.on_board if not state.can_give(seat))
    rescues = frozenset((h, d) for h, d in state.rescues if d in doomed and state.can_give(h))
    return replace(state, doomed=doomed, rescues=rescues, board_changes=state.board_changes + 1)


def _struck(state: State, post: int, now: Struck | None) -> State:
    others = tuple(struck for struck in state.struck if struck.post != post)
    objections = tuple(objection for objection in state.objections if objection.post != post)
    return replace(state, struck=(*others, now) if now else others, objections=objections)
