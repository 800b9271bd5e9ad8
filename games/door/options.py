"""Options by id, such as "ally:2", and the intent that an option and a form's fields make."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.door import intents as i
from games.door.moves import Words, words_of
from games.door.problem import Code, Problem
from games.lexicon.verbs import Verb
from games.models import Draft
from games.rules import commands as c
from games.rules import storage
from games.rules.ahead import KINDS
from games.rules.state import Ahead, Kind, Orders, Owed, Stance, State


@dataclass(frozen=True)
class Fields:
    """What goes with an option. Each option takes those that it needs, and none is parsed."""

    text: str = ""
    # A character's name, and a scene's title.
    name: str = ""
    title: str = ""
    # None is everyone who can be there.
    present: tuple[int, ...] | None = None
    peril: tuple[int, ...] = ()
    cites: int | None = None
    overrules: int | None = None


def _told(post: int) -> c.Told:
    """Returns a post by its number alone. The door looks up its facts."""
    return c.Told(post, None, Kind.STORY)


# An id is one of these names, and the numbers that its move takes after the seat.
MOVES: dict[str, Callable[..., c.Move]] = {
    "character": c.Cast,
    "draw": c.Draw,
    "discard": c.Discard,
    "trade": c.Trade,
    "keep": c.RefuseOffer,
    "begin": c.Begin,
    "frame": lambda seat: c.Frame(seat),
    "pass": c.PassTurn,
    "consent": c.Consent,
    "refuse": c.Refuse,
    "story": lambda seat: c.Tell(seat),
    "enter": c.Enter,
    "done": c.Done,
    "close": c.Close,
    "challenge": lambda seat, target=None: c.Challenge(seat, target),
    "accept": c.Accept,
    "backdown": c.BackDown,
    "ally": lambda seat, target: c.ChooseSide(seat, Stance.ALLY, target),
    "support": lambda seat, target: c.ChooseSide(seat, Stance.SUPPORT, target),
    "stayout": lambda seat: c.ChooseSide(seat, Stance.PASS),
    "narrate": c.Narrate,
    "nothing": c.AddNothing,
    "gap": c.FillGap,
    "sacrifice": lambda seat, target, steps: c.Sacrifice(seat, target, steps),
    "norescue": c.DeclineRescue,
    "ooc": c.Talk,
    "takeback": lambda seat, post: c.TakeBack(seat, _told(post)),
    "object": lambda seat, post: c.Object(seat, _told(post)),
    "veto": lambda seat, post, space: c.Veto(seat, _told(post), space),
    "overrule": lambda seat, post: c.Tell(seat, overrules=_told(post)),
    "rewrite": c.Rewrite,
    "extend": c.Extend,
    "pause": c.Pause,
    "resume": c.Resume,
    "away": lambda seat: c.GoAway(seat),
    "quit": c.Quit,
}
AHEAD: dict[str, Callable[..., Ahead]] = {
    "next": lambda seat: Ahead(seat, Owed.FRAME),
    "ifwin": lambda seat: Ahead(seat, Owed.NARRATE),
    "ahead-accept": lambda seat: Ahead(seat, Owed.ANSWER),
    "ahead-backdown": lambda seat: Ahead(seat, Owed.ANSWER, accepts=False),
    "ahead-ally": lambda seat, who: Ahead(seat, Owed.SIDE, stance=Stance.ALLY, target=who),
    "ahead-support": lambda seat, who: Ahead(seat, Owed.SIDE, stance=Stance.SUPPORT, target=who),
    "ahead-stayout": lambda seat: Ahead(seat, Owed.SIDE),
}
WITHDRAWALS = {f"withdraw-{kind}": kind for kind in KINDS}
ORDERS: dict[str, Callable[..., Orders]] = {
    "order-accept": lambda orders: replace(orders, accepts=True),
    "order-backdown": lambda orders: replace(orders, accepts=False),
    "order-pass": lambda orders: replace(orders, passes=True),
    "order-support": lambda orders, seat: replace(orders, supports=seat),
    "order-norescue": lambda orders: replace(orders, never_rescues=True),
    "order-consent": lambda orders: replace(orders, consents=True),
    "order-clear": lambda orders: Orders(),
}
OTHERS: dict[str, Callable[..., i.Intent]] = {
    "xcard": i.XCard,
    "undo": i.Undo,
    "survivor": lambda: i.BringBackSurvivor(),
    "sequel": lambda: i.AskForSequel(),
}


def id_of(move: c.Move) -> str:
    """Returns the id of a move on offer, in every language the same."""
    parts: tuple[object, ...]
    match move:
        case c.ChooseSide(stance=stance, target=target):
            parts = (stance, target) if target else ("stayout",)
        case c.Tell(overrules=overrules):
            parts = ("overrule", overrules.post) if overrules else ("story",)
        case c.Challenge(target=target):
            parts = "challenge", target
        case c.Sacrifice(target=target, steps=steps):
            parts = "sacrifice", target, steps
        case c.DeclineRescue(doomed=doomed):
            parts = "norescue", doomed
        case c.TakeBack(told=told) | c.Object(told=told):
            parts = type(move).__name__.lower(), told.post
        case c.Veto(told=told, space=space):
            parts = "veto", told.post, space
        case c.GiveAhead(ahead=given):
            who = (given.target,) if given.kind is Owed.SIDE and given.target else ()
            parts = _name_of(given), *who
        case c.WithdrawAhead(kind=kind):
            parts = (f"withdraw-{kind}",)
        case c.Frame() | c.GoAway():
            parts = ("frame" if isinstance(move, c.Frame) else "away",)
        case _:
            name = next(name for name, make in MOVES.items() if make is type(move))
            parts = name, *list(vars(move).values())[1:]
    return ":".join(str(part) for part in parts if part is not None)


def _name_of(given: Ahead) -> str:
    if given.kind is Owed.ANSWER:
        return "ahead-accept" if given.accepts else "ahead-backdown"
    if given.kind is Owed.SIDE:
        return f"ahead-{given.stance}" if given.target else "ahead-stayout"
    return "next" if given.kind is Owed.FRAME else "ifwin"


def intent_of(
    option: str, fields: Fields, state: State, seat: int, until: datetime | None = None
) -> i.Intent:
    """Returns what choosing an option means, whether or not the rules will allow it."""
    name, *typed = option[:60].split(":")
    try:
        numbers = [int(number[:9]) for number in typed]
        if name in OTHERS:
            return OTHERS[name](*numbers)
        if name in ORDERS:
            return i.Play(c.GiveOrders(seat, ORDERS[name](state.seat(seat).orders, *numbers)))
        if name in WITHDRAWALS and not numbers:
            return i.Play(c.WithdrawAhead(seat, WITHDRAWALS[name]))
        if name in AHEAD:
            return _given_ahead(AHEAD[name](seat, *numbers), fields, state)
        move = MOVES[name](seat, *numbers)
    except (KeyError, TypeError, ValueError):
        raise Problem(_("There is no such move."), code=Code.NO_SUCH_OPTION) from None
    text = fields.text.strip() if takes_text(move) else ""
    match move:
        case c.Cast() if not text:
            return i.NameCharacter(fields.name)
        case c.Cast():
            return i.Play(move, text, fields.name)
        case c.Frame():
            present = _present(fields, state.frameable)
            framing = c.Frame(seat, present, frozenset(fields.peril), fields.cites)
            return i.Play(framing, text, fields.title)
        case c.Tell(overrules=overrules):
            overrules = overrules or (_told(fields.overrules) if fields.overrules else None)
            return i.Play(c.Tell(seat, fields.cites, overrules), text)
        case c.GoAway() | c.Pause():
            dated = c.GoAway(seat, until is not None) if isinstance(move, c.GoAway) else move
            return i.Play(dated, until=until)
    return i.Play(move, text)


def _given_ahead(given: Ahead, fields: Fields, state: State) -> i.Play:
    if given.kind is Owed.FRAME:
        present, peril = _present(fields, state.on_board), frozenset(fields.peril)
        move = c.GiveAhead(given.seat, replace(given, present=present, peril=peril))
        return i.Play(move, fields.text.strip(), fields.title)
    move = c.GiveAhead(given.seat, given)
    return i.Play(move, fields.text.strip() if takes_text(move) else "")


def _present(fields: Fields, everyone: frozenset[int]) -> frozenset[int] | None:
    chosen = everyone if fields.present is None else frozenset(fields.present)
    return None if chosen == everyone else chosen


def fields_of(draft: Draft) -> Fields:
    return storage.load(Fields, draft.fields | {"text": draft.text})


def verb_of(move: c.Move) -> Verb:
    """Returns the verb of a move that takes text."""
    name = id_of(move).partition(":")[0]
    return {"gap": Verb.NARRATE, "overrule": Verb.STORY}.get(name) or Verb(name)


def needs_text(move: c.Move) -> bool:
    return words_of(move) is Words.POST


def takes_text(move: c.Move) -> bool:
    """Whether its button takes the words in the composer along. Others leave them there."""
    stays_out = isinstance(move, c.ChooseSide) and move.stance is Stance.PASS
    return not stays_out and words_of(move) not in (Words.TALK_FIRST, Words.TALK_AFTER)


def new_pace(seat: int, pace: timedelta) -> i.Intent:
    return i.Play(c.ChangePace(seat, round(pace.total_seconds())))
