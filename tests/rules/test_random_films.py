"""Random films, each played to its end. For a soak: FILMS=2000 pytest -s on this file."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from games.rules import commands as c
from games.rules import events as e
from games.rules.ahead import WORDED
from games.rules.decide import decide
from games.rules.dice import SeededDice
from games.rules.evolve import evolve, fold
from games.rules.legal import is_legal, legal_moves, moves_on_post
from games.rules.refusals import Refusal
from games.rules.state import By, HouseRules, Kind, Owed, Premise, Stance, State, Status
from games.rules.waits import owed_by, waits
from tests.rules import universe
from tests.rules.film import DEAD, DECK, ESCAPED, SHORT, STANDARD, through_json, told

FILMS = int(os.environ.get("FILMS", "48"))
# Far more than any film needs, so that one which never ends fails instead of hanging.
MOST_COMMANDS = 5000

ANSWERS = {
    Owed.CAST: (c.Cast,),
    Owed.FRAME: (c.Frame, c.PassTurn),
    Owed.CONSENT: (c.Consent, c.Refuse),
    Owed.PLAY: (c.Tell, c.Done),
    Owed.CLOSE: (c.Close,),
    Owed.ANSWER: (c.Accept, c.BackDown),
    Owed.SIDE: (c.ChooseSide,),
    Owed.NARRATE: (c.Narrate, c.AddNothing),
    Owed.RESCUE: (c.DeclineRescue,),
    Owed.EXIT: (c.Narrate,),
    Owed.FINALE: (c.Narrate,),
    Owed.REWRITE: (c.Rewrite,),
    Owed.CREDITS: (c.Narrate, c.AddNothing),
}
# What a player might do instead of the plainest answer. These keep the films eventful.
TEMPTATIONS = {
    Owed.FRAME: (c.Frame,),
    Owed.PLAY: (c.Challenge, c.Enter),
    Owed.CLOSE: (c.Challenge,),
    Owed.ANSWER: (c.Accept,),
    Owed.SIDE: (c.ChooseSide,),
    Owed.RESCUE: (c.Sacrifice,),
    Owed.EXIT: (c.Sacrifice,),
}
RARE_WAITS = (Owed.CAST, Owed.CONSENT, Owed.FINALE, Owed.REWRITE)

# Hypothesis picks the rule and a seed; its own small numbers would crowd the choices within one.
rngs = st.randoms(use_true_random=True)


def landmarks(event, state):
    """What an event shows that the films have reached, beyond its own kind."""
    match event:
        case e.Rolled():
            yield "win" if event.winner else "tie"
            if event.zombies:
                yield f"zombies as {event.zombies}"
            if len(event.narrators) > 1:
                yield "co-narrators"
        case e.Sacrificed() if state.brink.get(event.taker.seat) is DEAD:
            yield "rescue"
        case e.Sacrificed() if state.brink.get(event.seat) is ESCAPED:
            yield "escape given up"
        case e.FilmBegan():
            yield f"{len(event.kept)} players"
        case e.Exited():
            yield event.fate
        case e.PostStruck():
            yield event.strike
        case e.Paused():
            yield event.why
        case e.PlayedAhead():
            yield f"{event.kind} played ahead"
        case e.AheadLapsed():
            yield event.why
        case e.Answer() if event.by is By.AHEAD:
            yield f"{type(event).__name__} ahead"
        case e.SideChosen() if event.choice.by is By.AHEAD:
            yield f"{event.choice.stance} ahead"
        case e.Answer() if event.by is By.ORDER:
            yield f"{type(event).__name__} by order"
        case e.SideChosen() if event.choice.by is By.ORDER:
            yield f"{event.choice.stance} by order"


LANDMARKS = (
    *("win", "tie", "zombies as challenger", "zombies as challenged", "co-narrators"),
    *("rescue", "escape given up", DEAD, ESCAPED, *e.Strike, *e.Why),
    *(f"{answer} by order" for answer in ("Accepted", "BackedDown", "Consented", "RescueDeclined")),
    *("pass by order", "support by order"),
    *("frame played ahead", "narrate played ahead", "Accepted ahead", "pass ahead"),
    *(e.Lapse.WITHDRAWN, e.Lapse.OVER, e.Lapse.CAST_CHANGED, e.Lapse.NOT_THEIRS),
    *(f"{players} players" for players in range(3, 7)),
    *(f"{kind} ran out" for kind in Owed),
)


def concrete(module, base):
    kinds = (kind for kind in vars(module).values() if isinstance(kind, type))
    return [kind for kind in kinds if issubclass(kind, base) and not kind.__subclasses__()]


class RandomFilm(RuleBasedStateMachine):
    def __init__(self, seen, board, house_rules):
        super().__init__()
        self.board, self.house_rules = board, house_rules
        self.seen = seen
        self.state = State()
        self.events = []
        self.commands = []
        self.words_ahead = set()

    @initialize(rng=rngs)
    def create(self, rng):
        self.dice = SeededDice(rng.randbytes(32))
        players = rng.randint(3, 6)
        self.apply(e.FilmCreated(self.board, self.house_rules, DECK, rng.randint(1, players)))
        for _ in range(players):
            self.play(c.AddSeat())
        for _ in range(rng.choice([0, 25])):
            self.anything(rng, among=(c.Draw, c.Discard, c.Trade, c.Trade, c.RefuseOffer, c.Cast))
        for _ in range(rng.choice([0, 12])):
            self.act_as_the_host(rng)
        for seat in rng.sample(
            self.state.numbers, rng.choice([2, players - 1, players - 1, players])
        ):
            self.play(c.Cast(seat))
        if rng.random() < 0.3:
            self.play(c.Begin(1))
        elif rng.random() < 0.3:
            self.fall_silent(rng, quiet=False)

    @rule(rng=rngs)
    def play_on(self, rng):
        for _ in range(rng.randint(1, 12)):
            self.move_things_along(rng)

    @rule(rng=rngs)
    def anything(self, rng, among=None):
        seat = self.somebody(rng)
        moves = legal_moves(self.state, seat)
        # By kind first, or the many possible sacrifices would drown the rest.
        kinds = among or list(dict.fromkeys(map(type, moves)))
        if kinds and (kind := rng.choice(kinds)):
            self.play_one_of([move for move in moves if type(move) is kind], rng)

    @rule(rng=rngs)
    def sacrifice(self, rng):
        self.anything(rng, among=[c.Sacrifice])

    @rule(rng=rngs, quiet=st.booleans())
    def fall_silent(self, rng, quiet):
        for _ in range(rng.choice([1, 1, 3, 12])):
            self.play(c.TimeOut(rng.choice(waits(self.state) or [self.any_wait(rng)]), quiet))

    @rule(rng=rngs)
    def give_orders(self, rng):
        self.play(c.GiveOrders(self.somebody(rng), universe.any_orders(self.state, rng)))

    @rule(rng=rngs)
    def write_ahead(self, rng):
        for _ in range(rng.randint(1, 8)):
            seat = self.somebody(rng)
            self.play(c.GiveAhead(seat, universe.any_ahead(self.state, seat, rng)))
        self.play(c.WithdrawAhead(self.somebody(rng), rng.choice(list(Owed))))

    @rule(rng=rngs)
    def think_again(self, rng):
        seat, before, known = self.somebody(rng), self.state, len(self.events)
        moves = [m for m in legal_moves(before, seat) if not isinstance(m, c.Talk)]
        self.play_one_of(moves, rng)
        if self.play(c.Undo(seat, before, tuple(self.events[known:]), ())):
            assert set(waits(self.state)) <= set(waits(before))
            assert [each.space for each in self.state.seats] == [x.space for x in before.seats]

    @rule(rng=rngs)
    def change_pace(self, rng):
        self.play(c.ChangePace(self.somebody(rng), 3600))

    @rule(rng=rngs)
    def act_as_the_host(self, rng):
        seat, other = rng.choice([self.state.acting_host, self.somebody(rng)]), self.somebody(rng)
        decisions = [
            c.ChangePremise(seat, Premise.SETTING),
            c.ProposeSetting(seat),
            c.ChooseStarter(seat, other),
            c.Remove(seat, other, refill=rng.random() < 0.5),
            c.HandOverHosting(seat, other),
            c.HandOverSeat(other, offered=True),
        ]
        self.play(rng.choice(decisions))
        # Calling it off would end the film, so it is only tried.
        if events := self.outcome(c.Cancel(seat)):
            self.seen.update([c.Cancel, *map(type, events)])
            assert not waits(fold(events, self.state))

    @rule(rng=rngs)
    def dispute_a_post(self, rng):
        if not self.state.posts:
            return
        post = self.any_post(rng)
        kind = rng.choice([c.Object, c.XCard, c.TakeBack, c.Veto, c.Tell])
        seat = post.seat if kind is c.TakeBack and post.seat else self.somebody(rng)
        universe_of_post = universe.plain_moves_on_post(self.state, seat, post)
        moves = moves_on_post(self.state, seat, post)
        self.check_agreement(moves, universe_of_post, rng)
        if kind is c.Object:
            for objector in self.state.numbers:
                self.play(c.Object(objector, post))
        elif kind is c.XCard:
            self.play(c.XCard(post))
        else:
            self.play_one_of([move for move in moves if type(move) is kind], rng)

    @rule(rng=rngs)
    def act_as_the_server(self, rng):
        seat = rng.choice(universe.seats_and_beyond(self.state))
        no_post = c.Told(self.state.posts + 1, seat, Kind.STORY)
        assert not self.play(c.XCard(no_post))
        wait = self.any_wait(rng)
        assert wait in waits(self.state) or not self.play(c.TimeOut(wait))
        for command in (c.AddSeat(), c.HandOverSeat(seat), c.EndAbsence(seat), c.EndPause()):
            self.play(command)

    @rule(rng=rngs)
    def compare_the_buttons_with_the_rules(self, rng):
        seat = self.somebody(rng)
        moves = legal_moves(self.state, seat)
        self.check_agreement(moves, universe.plain_moves(self.state, seat), rng)
        assert through_json(self.state) == self.state
        for wait in owed_by(self.state, seat) if self.state.status is Status.PLAYING else ():
            assert set(self.answers(wait)) & set(moves)

    def teardown(self):
        if not self.events:
            return
        rng = Random(self.dice.seed + b"%d" % len(self.events))
        mischief = [
            self.anything,
            self.anything,
            self.dispute_a_post,
            lambda rng: self.anything(rng, among=[c.FillGap, c.Enter, c.GoAway]),
            self.sacrifice,
            self.give_orders,
            self.write_ahead,
            self.write_ahead,
            self.dispute_a_post,
            self.act_as_the_server,
            self.compare_the_buttons_with_the_rules,
            lambda rng: self.fall_silent(rng, quiet=rng.random() < 0.7),
        ]
        while self.state.status is not Status.FINISHED:
            assert len(self.commands) < MOST_COMMANDS
            (rng.choice(mischief) if rng.random() < 0.15 else self.move_things_along)(rng)
        assert not waits(self.state)
        assert not self.state.on_board
        assert not self.state.ahead
        assert not self.words_ahead
        assert fold(map(through_json, self.events)) == self.state
        self.seen["films"] += 1

    def move_things_along(self, rng):
        state = self.state
        if quit := [seat.number for seat in state.seats if seat.quit]:
            self.play(c.HandOverSeat(rng.choice(quit)))
        if state.status is Status.PAUSED:
            self.play(c.EndPause() if rng.random() < 0.2 else c.Resume(rng.choice(state.numbers)))
        elif self.state == state and (open_waits := waits(state)):
            wait = rng.choice(open_waits)
            if rng.random() < (0.3 if wait.kind in RARE_WAITS else 0.08):
                self.play(c.TimeOut(wait, quiet=rng.random() < 0.5))
            else:
                self.respond(wait, rng)

    def respond(self, wait, rng):
        choices = []
        if wait.kind in TEMPTATIONS and rng.random() < (0.7 if wait.kind is Owed.SIDE else 0.3):
            moves = legal_moves(self.state, wait.seat)
            choices = [move for move in moves if isinstance(move, TEMPTATIONS[wait.kind])]
        self.play_one_of(choices or list(self.answers(wait)), rng)

    def somebody(self, rng):
        beyond = rng.random() < 0.1
        return rng.choice(universe.seats_and_beyond(self.state) if beyond else self.state.numbers)

    def any_wait(self, rng):
        return universe.any_wait(self.state, rng)

    def any_post(self, rng):
        oldest = rng.choice([1, max(1, self.state.posts - 3)])
        post = told(self.events, rng.randint(oldest, self.state.posts))
        for began in (event for event in self.events if isinstance(event, e.FilmBegan)):
            if post.post <= self.posts_while_casting:
                kept = began.kept
                return replace(post, seat=kept.index(post.seat) + 1 if post.seat in kept else None)
        return post

    def play_one_of(self, legal, rng):
        if legal:
            move = rng.choice(legal)
            fancy = rng.random() < 0.5 and self.play(universe.embellished(move, self.state, rng))
            assert fancy or self.play(move)

    def outcome(self, command):
        events = decide(self.state, command, self.dice)
        return None if isinstance(events, Refusal) else events

    def play(self, command):
        events = self.outcome(command)
        if events is None:
            return False
        self.commands.append(command)
        note(repr(command))
        self.seen[type(command)] += 1
        if isinstance(command, c.TimeOut):
            self.seen[f"{command.wait.kind} ran out"] += 1
        self.check_nothing_is_staked_unasked(command, events)
        for event in events:
            self.apply(event)
        if self.state.ahead and not isinstance(command, c.PlayAhead):
            return self.play(c.PlayAhead(getattr(command, "quiet", False)))
        self.check_the_film_can_go_on()
        return True

    def apply(self, event):
        self.seen.update([type(event), *landmarks(event, self.state)])
        if isinstance(event, e.FilmBegan):
            self.posts_while_casting = self.state.posts
        self.check_no_words_are_lost(event)
        self.events.append(event)
        before, state = self.state, evolve(self.state, event)
        self.state = state
        # The clocks look at the waits after every event, not only after the last.
        open_waits = waits(state)
        assert len(set(open_waits)) == len(open_waits)
        assert all(wait.seat in state.numbers for wait in open_waits)
        assert before.zombies <= state.zombies < state.board.escape
        for seat in state.on_board:
            assert state.zombies <= state.seat(seat).space <= state.board.escape
        assert all(state.seat(seat.number).fate is seat.fate for seat in before.seats if seat.fate)
        assert state.turns_played <= (state.board.escape - 1) * len(state.seats)
        cards = [card for seat in state.seats for card in seat.cards]
        assert len(set(cards)) == len(cards)

    def check_agreement(self, listed, candidates, rng):
        accepted = {move for move in candidates if self.outcome(move) is not None}
        assert len(listed) == len(set(listed))
        assert set(listed) == accepted
        for move in candidates:
            fancy = universe.embellished(move, self.state, rng)
            if fancy != move and move not in accepted:
                assert self.outcome(fancy) is None

    def check_no_words_are_lost(self, event):
        """T8: words that were written ahead are played or given back, once, and to their author."""
        match event:
            case e.GivenAhead(seat, given) if given.kind in WORDED:
                self.words_ahead.add((seat, given.kind))
            case e.PlayedAhead(seat, kind) | e.AheadLapsed(seat, kind) if kind in WORDED:
                self.words_ahead.remove((seat, kind))
            case e.SeatHandedOver(seat):
                assert all(given.seat != seat for given in self.state.ahead)
            case e.FilmBegan(kept):
                self.words_ahead = {(kept.index(seat) + 1, kind) for seat, kind in self.words_ahead}

    def check_nothing_is_staked_unasked(self, command, events):
        """T3, and that what is given ahead is no sign of life (T8)."""
        for event in events:
            match event:
                case e.CameBack():
                    assert not isinstance(command, c.PlayAhead | c.GiveAhead | c.WithdrawAhead)
                case e.SideChosen(choice) if choice.by is By.AHEAD:
                    given = self.state.given_ahead(choice.seat, Owed.SIDE)
                    assert choice.stance is not Stance.ALLY or given.stance is Stance.ALLY
                case e.Sacrificed():
                    assert (type(command), command.seat) == (c.Sacrifice, event.seat)
                case e.SideChosen(choice) if choice.stance is Stance.ALLY:
                    assert (type(command), command.seat) == (c.ChooseSide, choice.seat)
                case e.WonWithoutDice():
                    assert event.by in (By.PLAYER, By.ORDER, By.AHEAD)
                case e.Consented():
                    assert event.by in (By.PLAYER, By.ORDER)
                case e.Accepted(by=By.CLOCK | By.ABSENCE):
                    assert self.state.house_rules.backing_down_loses

    def check_the_film_can_go_on(self):
        state = self.state
        if state.status not in (Status.CASTING, Status.PLAYING):
            return
        open_waits = waits(state)
        if state.status is Status.PLAYING:
            assert open_waits
            assert {wait.seat for wait in open_waits} <= state.present
        for wait in open_waits:
            assert any(self.ends(wait, move) for move in self.answers(wait)), wait

    def answers(self, wait):
        detail = {
            c.ChooseSide: [Stance.PASS],
            c.DeclineRescue: [wait.about],
            c.Rewrite: [wait.about],
        }
        moves = (kind(wait.seat, *detail.get(kind, [])) for kind in ANSWERS[wait.kind])
        return (move for move in moves if is_legal(self.state, move))

    def ends(self, wait, move):
        state = self.state
        for event in self.outcome(move) or ():
            state = evolve(state, event)
            if wait not in waits(state):
                return True
        return False


def test_r28_random_films_keep_the_rules_and_all_reach_their_end():
    seen = Counter()
    tables = list(product((STANDARD, SHORT), (False, True), (False, True)))
    plan = settings(
        max_examples=FILMS // len(tables),
        stateful_step_count=20,
        deadline=None,
        # Seeds do not shrink, and each attempt would play a whole film.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    expected = ["films", *LANDMARKS, *concrete(e, e.Event), *concrete(c, c.Command)]
    # Hypothesis also draws on constants in our source, so any edit can make a rare landmark late.
    for number, (board, *house_rules) in enumerate(tables * 6):
        if number >= len(tables) and all(seen[each] for each in expected):
            break
        machine = partial(RandomFilm, seen, board, HouseRules(*house_rules))
        run_state_machine_as_test(seed(number)(machine), settings=plan)
    print({getattr(each, "__name__", str(each)): seen[each] for each in expected})
    assert [each for each in expected if not seen[each]] == []
