"""Scripts a film with loaded dice."""

import json
from dataclasses import replace

from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide, what_follows
from games.rules.evolve import fold
from games.rules.refusals import Refusal
from games.rules.state import Ahead, Board, Fate, HouseRules, Orders, Owed, Stance, State
from games.rules.storage import dump, load
from games.rules.waits import waits

STANDARD = Board(start=5, escape=9)
SHORT = Board(start=3, escape=6)
DECK = (0,) * 9 + (1,) * 9 + (2,) * 9
DEAD, ESCAPED = Fate.DEAD, Fate.ESCAPED


def ally(seat, target):
    return c.ChooseSide(seat, Stance.ALLY, target)


def support(seat, target):
    return c.ChooseSide(seat, Stance.SUPPORT, target)


def stay_out(seat):
    return c.ChooseSide(seat, Stance.PASS)


def order(seat, **orders):
    return c.GiveOrders(seat, Orders(**orders))


def ahead(seat, kind, **move):
    return c.GiveAhead(seat, Ahead(seat, Owed(kind), **move))


def told(events, post):
    """The facts about a post, as the server would look them up."""
    for event in reversed(events):
        match event:
            case e.Posted() if event.post == post:
                return c.Told(post, event.seat, event.kind, event.zombies, event.cites)
            case e.GapLeft() if event.post == post:
                return c.Told(post, min(event.seats), event.kind)
    raise LookupError(post)


def through_json(value):
    return load(type(value), json.loads(json.dumps(dump(value))))


class LoadedDice:
    def __init__(self, *faces):
        self.faces = faces

    def die(self, roll, seat):
        return self.faces[seat - 1]

    def pick(self, draw, among):
        return 0


class Film:
    """A film at its first turn, or still casting if not every seat is in `cast`."""

    def __init__(self, players=3, *, cast=None, board=STANDARD, starter=1, **house_rules):
        self.dice = LoadedDice()
        self.events = [e.FilmCreated(board, HouseRules(**house_rules), DECK, starter)]
        self.state = fold(self.events, State())
        self.play(*[c.AddSeat()] * players)
        self.play(*map(c.Cast, self.state.numbers if cast is None else cast))

    def play(self, *commands):
        for command in commands:
            outcome = decide(self.state, command, self.dice)
            assert not isinstance(outcome, Refusal), f"{command} met {outcome}"
            self.events += outcome
            self.state = fold(outcome, self.state)
            following = what_follows(self.state, self.dice, getattr(command, "quiet", False))
            self.events += following
            self.state = fold(following, self.state)
        return self

    def refusal(self, command):
        """Why the command would be refused, or None. The film stays as it is."""
        outcome = decide(self.state, command, self.dice)
        return outcome.reason if isinstance(outcome, Refusal) else None

    def place(self, *pawns, zombies=0):
        """Jump to a position: a space or a fate for each seat."""
        seats = tuple(
            replace(seat, fate=pawn) if isinstance(pawn, Fate) else replace(seat, space=pawn)
            for seat, pawn in zip(self.state.seats, pawns, strict=True)
        )
        self.state = replace(self.state, seats=seats, zombies=zombies)
        return self

    def load(self, *faces):
        """What each seat's die will show."""
        self.dice = LoadedDice(*faces)
        return self

    def frame(self, present=None, peril=()):
        present = None if present is None else frozenset(present)
        return self.play(c.Frame(self.state.active, present, frozenset(peril)))

    def challenge(self):
        """Frame a scene in which seat 1 challenges seat 2."""
        return self.frame().play(c.Challenge(1, 2))

    def fight(self, *faces, sides=()):
        """Seat 2 accepts seat 1's challenge; whoever is not in `sides` passes."""
        self.load(*faces).challenge().play(c.Accept(2), *sides)
        return self.play(*map(stay_out, self.owing("side")))

    def finish_scene(self):
        return self.play(*map(c.Done, self.owing("play")), c.Close(self.state.active))

    def pass_turns(self, count):
        for _ in range(count):
            self.play(c.PassTurn(self.state.active))
        return self

    def wait(self, seat, kind):
        return next(w for w in waits(self.state) if (w.seat, w.kind) == (seat, kind))

    def time_out(self, seat, kind, quiet=False):
        return self.play(c.TimeOut(self.wait(seat, kind), quiet))

    def owing(self, kind):
        return [wait.seat for wait in waits(self.state) if wait.kind == kind]

    @property
    def waits(self):
        """Who owes what, as in {"play": [2, 3], "close": [1]}."""
        return {wait.kind.value: self.owing(wait.kind) for wait in waits(self.state)}

    @property
    def pawns(self):
        return [seat.fate or seat.space for seat in self.state.seats]

    @property
    def misses(self):
        return [seat.misses for seat in self.state.seats]

    @property
    def last_post(self):
        return told(self.events, self.state.posts)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]
