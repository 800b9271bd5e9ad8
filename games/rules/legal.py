"""The moves open to a player. They are found by asking the rules, so the two always agree."""

from collections.abc import Callable, Iterable, Iterator

from games.rules import commands as c
from games.rules.decide import attempt
from games.rules.dice import SeededDice
from games.rules.state import Stance, State, Status
from games.rules.table import Table

# Whether a move is legal never depends on what the dice then show.
ANY_DICE = SeededDice(b"")

PLAIN_MOVES = (
    c.Cast,
    c.Begin,
    c.Frame,
    c.PassTurn,
    c.Consent,
    c.Refuse,
    c.Tell,
    c.Accept,
    c.BackDown,
    c.Enter,
    c.Done,
    c.Close,
    c.Narrate,
    c.AddNothing,
    c.Talk,
    c.Extend,
    c.Pause,
    c.Resume,
    c.GoAway,
    c.Quit,
)


def is_legal(state: State, command: c.Command) -> bool:
    return attempt(Table(state, ANY_DICE), command) is None


def legal_moves(
    state: State, seat: int, among: Callable[[c.Move], bool] | None = None
) -> list[c.Move]:
    """Each move in its plainest form: a framing with everyone in it, a post that cites nothing.

    Orders and the host's decisions are not listed; `moves_on_post` has the moves about a post.
    `among` spares the work of judging moves that are not wanted.
    """
    return _legal(state, filter(among, _candidates(state, seat))) if seat in state.numbers else []


def moves_on_post(state: State, seat: int, told: c.Told) -> list[c.Move]:
    vetoes = (c.Veto(seat, told, space) for space in range(told.zombies + 1, state.board.escape))
    overrule = c.Tell(seat, cites=state.zombies, overrules=told)
    return _legal(state, [c.TakeBack(seat, told), c.Object(seat, told), overrule, *vetoes])


def _legal(state: State, moves: Iterable[c.Move]) -> list[c.Move]:
    return [move for move in moves if is_legal(state, move)]


def _candidates(state: State, seat: int) -> Iterator[c.Move]:
    others = [other for other in state.numbers if other != seat]
    yield from (move(seat) for move in PLAIN_MOVES)
    yield from (c.Rewrite(seat, struck.post) for struck in state.struck)
    yield from (c.FillGap(seat, gap.post) for gap in state.gaps)
    if state.status is Status.CASTING:
        yield from (c.Draw(seat, suit) for suit in (None, *sorted(set(state.deck))))
        yield from (c.RefuseOffer(seat, offer.seat) for offer in state.offers if offer.to == seat)
        for card in state.seat(seat).cards:
            yield c.Discard(seat, card)
            yield from (c.Trade(seat, card, other) for other in others)
        return
    if state.conflict:
        for stance in (Stance.ALLY, Stance.SUPPORT):
            yield from (c.ChooseSide(seat, stance, other) for other in others)
        yield c.ChooseSide(seat, Stance.PASS)
    elif state.scene:
        yield from (c.Challenge(seat, target) for target in (*others, None))
    for other in others:
        spare = state.seat(seat).space - state.zombies
        yield from (c.Sacrifice(seat, other, steps) for steps in range(1, spare + 1))
    yield from (c.DeclineRescue(seat, doomed) for doomed in sorted(state.doomed))
