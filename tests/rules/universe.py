"""Everything that could be asked of the rules, sensible or not, built without their help."""

from dataclasses import replace
from itertools import product

from games.rules import commands as c
from games.rules.state import Ahead, Orders, Owed, Stance, Wait

BARE = (
    *(c.Cast, c.Begin, c.Frame, c.PassTurn, c.Consent, c.Refuse, c.Tell, c.Enter, c.Done, c.Close),
    *(c.Accept, c.BackDown, c.Narrate, c.AddNothing, c.Talk),
    *(c.Extend, c.Pause, c.Resume, c.GoAway, c.Quit),
)


def seats_and_beyond(state):
    return range(-1, len(state.seats) + 2)


def plain_moves(state, seat):
    """The forms that `legal_moves` promises to list."""
    targets = seats_and_beyond(state)
    marked = {each.post for each in (*state.gaps, *state.struck)}
    posts = sorted({0, 1, state.posts, state.posts + 1} | marked)
    held = [card for each in state.seats if each.number == seat for card in each.cards]
    cards = sorted({-1, 0, len(state.deck), *held})
    steps = range(-1, state.board.escape + 1)
    return [
        *(move(seat) for move in BARE),
        *(c.Draw(seat, suit) for suit in (None, -1, 0, 1, 2, 3)),
        *(c.Discard(seat, card) for card in cards),
        *(c.Trade(seat, *deal) for deal in product(cards, targets)),
        *(c.RefuseOffer(seat, target) for target in targets),
        *(c.Challenge(seat, target) for target in (None, *targets)),
        c.ChooseSide(seat, Stance.PASS),
        *(c.ChooseSide(seat, *s) for s in product((Stance.ALLY, Stance.SUPPORT), (None, *targets))),
        *(c.Sacrifice(seat, *gift) for gift in product(targets, steps)),
        *(c.DeclineRescue(seat, target) for target in targets),
        *(move(seat, post) for move, post in product((c.FillGap, c.Rewrite), posts)),
    ]


def plain_moves_on_post(state, seat, told):
    return [
        c.TakeBack(seat, told),
        c.Object(seat, told),
        c.Tell(seat, cites=state.zombies, overrules=told),
        *(c.Veto(seat, told, space) for space in range(-1, state.board.escape + 2)),
    ]


def embellished(move, state, rng):
    """The same move with its options set at random, some of them out of range."""
    cites = rng.choice([None, None, None, -1, 0, state.zombies, state.zombies + 1])
    match move:
        case c.Frame():
            present = {seat for seat in state.on_board if rng.random() < 0.8}
            peril = {seat for seat in present if rng.random() < 0.2}
            if rng.random() < 0.1:
                rng.choice([present, peril]).add(rng.choice(seats_and_beyond(state)))
            return c.Frame(move.seat, frozenset(present), frozenset(peril), cites)
        case c.Tell():
            return replace(move, cites=cites, more=rng.random() < 0.2)
        case c.Sacrifice():
            return replace(move, narrated=True)
        case c.GoAway():
            return replace(move, until_date=True)
    return move


def any_orders(state, rng):
    return Orders(
        accepts=rng.choice([None, True, True, False, False]),
        passes=rng.random() < 0.5,
        supports=rng.choice([None, rng.choice(seats_and_beyond(state))]),
        never_rescues=rng.random() < 0.5,
        consents=rng.random() < 0.5,
    )


def any_wait(state, rng):
    about = rng.choice([0, state.turn, state.challenges, state.posts])
    return Wait(rng.choice(seats_and_beyond(state)), rng.choice(list(Owed)), about)


def any_ahead(state, seat, rng):
    framing = embellished(c.Frame(seat), state, rng) if rng.random() < 0.3 else c.Frame(seat)
    return Ahead(
        seat,
        rng.choice([Owed.FRAME, Owed.NARRATE, Owed.NARRATE, Owed.ANSWER, Owed.SIDE, Owed.EXIT]),
        accepts=rng.random() < 0.7,
        stance=rng.choice(list(Stance)),
        target=rng.choice([None, rng.choice(seats_and_beyond(state))]),
        present=framing.present,
        peril=framing.peril,
    )
