"""Plays films on the real rules with modelled players, to see how long they take.

`python -m tests.bench.simulation` prints the figures of docs/pacing.md, where the model is
described, and with `--write` renews games/box/lengths.toml.
"""

import math
import random
import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from statistics import median
from zoneinfo import ZoneInfo

from games import box
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide, what_follows
from games.rules.dice import SeededDice
from games.rules.evolve import evolve, fold
from games.rules.legal import is_legal
from games.rules.refusals import Refusal
from games.rules.state import Ahead, By, HouseRules, Orders, Owed, Stance, State, Status
from games.rules.waits import waits
from zombiecinema.accounts.hours import Hours

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
START = datetime(2027, 1, 4, 18, tzinfo=UTC)
ZONES = [ZoneInfo(name) for name in ("Europe/Berlin",) * 3 + ("Europe/London", "America/New_York")]
BEDTIME, RISING = time(22), time(8)
PACES_IN_HOURS = (0.25, 2, 8, 24, 72)
# The share of all turns that players pass.
PASSED = 0.1
GIVABLE = (e.SceneFramed, e.Narrated, e.Accepted, e.BackedDown, e.SideChosen)
# A bound that only a film which is stuck could reach.
MOST_STEPS = 20_000


@dataclass
class Clock:
    deadline: datetime
    # None if the player will never answer.
    answer_at: datetime | None


@dataclass
class Film:
    seed: int
    players: int = 5
    board: str = "standard"
    pace: timedelta = DAY
    orders: bool = False
    vanishing: bool = True
    # The share of framings, narrations, answers and sides that players give ahead.
    ahead: float = 0
    # Only along with another move, and so often too late, or for the wrong side.
    only_with_posts: bool = False

    now: datetime = START
    last_move: datetime = START
    considered: set = field(default_factory=set)
    clocks: dict = field(default_factory=dict)
    challenged_at: datetime = START
    hours_to_roll: list = field(default_factory=list)
    pauses: int = 0
    # How many of those were played ahead, and how many in all.
    played_ahead: int = 0
    played: int = 0

    def __post_init__(self):
        self.rng = rng = random.Random(self.seed)
        self.dice = SeededDice(rng.randbytes(32))
        self.state = evolve(State(), e.FilmCreated(box.board(self.board)[0], HouseRules(), (), 1))
        seats = range(1, self.players + 1)
        self.hours = {seat: Hours(rng.choice(ZONES), BEDTIME, RISING) for seat in seats}
        self.vanisher = rng.choice(seats) if self.vanishing else None
        self.vanishes_in_turn = rng.randint(1, 2 * self.players)

    def play(self):
        for command in [c.AddSeat()] * self.players + [c.Cast(seat) for seat in self.hours]:
            self.do(command)
        for seat in self.hours if self.orders else ():
            friend = seat % self.players + 1
            self.do(c.GiveOrders(seat, Orders(accepts=True, passes=True, supports=friend)))
        for _ in range(MOST_STEPS):
            if self.state.status is Status.FINISHED:
                return self
            self.step()
        raise AssertionError(f"film {self.seed} is stuck")

    @property
    def days(self):
        return (self.now - START) / DAY

    def step(self):
        if self.state.status is Status.PAUSED:
            self.pauses += 1
            times = {seat: at for seat in self.hours if (at := self.answer_time(seat))}
            seat = min(times, key=times.get)
            self.now = times[seat]
            self.do(c.Resume(seat))
            return
        due = {wait: self.deadline(wait) for wait in self.clocks}
        answers = {w: clock.answer_at for w, clock in self.clocks.items() if clock.answer_at}
        first_due, first_answer = min(due, key=due.get), min(answers, key=answers.get, default=None)
        if first_answer and answers[first_answer] < due[first_due]:
            self.now = answers[first_answer]
            self.do(self.move(first_answer))
        else:
            self.now = max(self.now, due[first_due])
            self.do(c.TimeOut(first_due, quiet=self.now - self.last_move >= self.pace))

    def deadline(self, wait):
        answers = [k.deadline for w, k in self.clocks.items() if w.kind is Owed.ANSWER]
        if wait.kind is Owed.SIDE and answers:
            return max(self.clocks[wait].deadline, answers[0] + timedelta(seconds=1))
        return self.clocks[wait].deadline

    def do(self, command):
        events = decide(self.state, command, self.dice)
        assert not isinstance(events, Refusal), (self.seed, command, events)
        if isinstance(command, c.Move):
            self.last_move = self.now
            events += self.given_ahead(command, fold(events, self.state))
        events += what_follows(
            fold(events, self.state), self.dice, getattr(command, "quiet", False)
        )
        for event in events:
            self.state = evolve(self.state, event)
            still_open = [] if isinstance(event, e.Resumed) else waits(self.state)
            self.clocks = {w: clock for w, clock in self.clocks.items() if w in still_open}
            if isinstance(event, GIVABLE):
                self.played += 1
                self.played_ahead += getattr(event, "choice", event).by is By.AHEAD
            match event:
                case e.Challenged():
                    self.challenged_at = self.now
                case e.Rolled():
                    self.hours_to_roll.append((self.now - self.challenged_at) / HOUR)
                case e.Posted(kind="story"):
                    self.clocks = {w: k for w, k in self.clocks.items() if w.kind is not Owed.CLOSE}
        for wait in waits(self.state):
            if wait not in self.clocks:
                deadline = self.now + self.pace
                if self.pace >= HOUR:
                    deadline = self.hours[wait.seat].fair(deadline)
                self.clocks[wait] = Clock(deadline, self.answer_time(wait.seat))
        for wait, clock in self.clocks.items():
            if self.has_vanished(wait.seat):
                clock.answer_at = None

    def given_ahead(self, move, state):
        """The events of what is given ahead at this point. Each chance to do so is taken once."""
        events = []
        could_give = self.with_own_move if self.only_with_posts else self.in_time
        for given in could_give(move, state) if self.ahead else ():
            command = c.GiveAhead(given.seat, given)
            occasion = state.turn if given.kind is Owed.FRAME else (state.turn, state.challenges)
            chance = given.seat, given.kind, occasion
            if chance not in self.considered and is_legal(state, command):
                self.considered.add(chance)
                # Nobody writes a framing for a turn that they will pass.
                wanted = 1 - PASSED if given.kind is Owed.FRAME else 1
                if self.rng.random() < self.ahead * wanted:
                    events += decide(state, command, self.dice)
        return events

    def in_time(self, move, state):
        """Each move of the four kinds, just before it is asked for."""
        if state.turn:
            yield Ahead(state.clockwise(state.active)[1], Owed.FRAME)
        if isinstance(move, c.Challenge) and (conflict := state.conflict):
            yield Ahead(conflict.challenged, Owed.ANSWER, accepts=self.rng.random() < 0.8)
            for seat in state.numbers:
                if seat not in conflict.rollers:
                    rival = self.rng.choice([conflict.challenger, conflict.challenged])
                    yield Ahead(seat, Owed.SIDE, stance=self.rng.choice(list(Stance)), target=rival)
                yield Ahead(seat, Owed.NARRATE)

    def with_own_move(self, move, state):
        seat = move.seat
        if state.turn and state.clockwise(state.active)[1] == seat:
            yield Ahead(seat, Owed.FRAME)
        if state.conflict and seat in state.conflict.rollers:
            yield Ahead(seat, Owed.NARRATE)
        if state.scene and not state.conflict:
            yield Ahead(seat, Owed.ANSWER, accepts=self.rng.random() < 0.8)
            friend = self.rng.choice([other for other in state.numbers if other != seat])
            yield Ahead(seat, Owed.SIDE, stance=self.rng.choice(list(Stance)), target=friend)

    def has_vanished(self, seat):
        return seat == self.vanisher and self.state.turn >= self.vanishes_in_turn

    def answer_time(self, seat):
        if self.has_vanished(seat):
            return None
        at = self.now + self.pace / 8 * self.rng.lognormvariate(0, 1.2)
        if self.pace >= HOUR and (late := self.hours[seat].fair(at)) != at:
            # Asleep: they answer within two hours of getting up.
            return late - 2 * HOUR * self.rng.random()
        return at

    def move(self, wait):
        seat, chance, state = wait.seat, self.rng.random(), self.state
        match wait.kind:
            case Owed.FRAME:
                passed = PASSED / (1 - self.ahead * (1 - PASSED))
                return c.Frame(seat) if chance < 1 - passed else c.PassTurn(seat)
            case Owed.PLAY | Owed.CLOSE:
                challenges = [c.Challenge(seat, target) for target in (*state.numbers, None)]
                legal = [move for move in challenges if is_legal(state, move)]
                if legal and chance < 1.2 / self.players:
                    return self.rng.choice(legal)
                return c.Tell(seat) if wait.kind is Owed.PLAY else c.Close(seat)
            case Owed.ANSWER:
                return c.Accept(seat) if chance < 0.8 else c.BackDown(seat)
            case Owed.SIDE:
                stance = self.rng.choice(list(Stance))
                rivals = (state.conflict.challenger, state.conflict.challenged)
                return c.ChooseSide(
                    seat, stance, None if stance is Stance.PASS else self.rng.choice(rivals)
                )
            case Owed.RESCUE:
                return (
                    c.Sacrifice(seat, wait.about)
                    if chance < 0.15
                    else c.DeclineRescue(seat, wait.about)
                )
        return c.Narrate(seat)


def report(films):
    for orders in (False, True):
        played = [Film(seed, orders=orders).play() for seed in range(films)]
        rolls = [hours for film in played for hours in film.hours_to_roll]
        print(
            f"standing orders {'on' if orders else 'off'}: all {films} films reach their credits;",
            f"{sum(film.pauses > 0 for film in played) / films:.1%} were paused and resumed;",
            f"median {median(film.days for film in played):.1f} days a film,",
            f"{median(rolls):.1f} hours from challenge to roll ({len(rolls)} rolls)",
        )


def report_on_writing_ahead(films):
    for ahead, only_with_posts in ((0, False), (0.5, False), (0.5, True)):
        habits = {"vanishing": False, "ahead": ahead, "only_with_posts": only_with_posts}
        played = [Film(seed, 4, **habits).play() for seed in range(films)]
        share = sum(film.played_ahead for film in played) / sum(film.played for film in played)
        print(
            f"four players, {ahead:.0%} given ahead{' with posts alone' * only_with_posts}:",
            f"median {median(film.days for film in played):.1f} days, {share:.0%} played ahead",
        )


def write_lengths(films):
    lines = [
        "# Median hours from the first turn to the credits, by board and number of players,",
        "# at each of these paces. Written by `python -m tests.bench.simulation --write`.",
        f"paces = {list(PACES_IN_HOURS)}",
    ]
    for board in box.BOARDS:
        lines.append(f"\n[{board}]")
        for players in range(3, 7):
            medians = [
                median(
                    Film(seed, players, board, pace * HOUR, vanishing=False).play().days
                    for seed in range(films)
                )
                for pace in PACES_IN_HOURS
            ]
            lines.append(f"{players} = {[math.ceil(days * 24) for days in medians]}")
    Path(box.__file__).with_name("lengths.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_lengths(films=40)
    else:
        report(films=1000)
        report_on_writing_ahead(films=1000)
