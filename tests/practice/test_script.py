"""The stand-ins' script on the rules alone, over many dice and many kinds of visitor."""

import random
from collections import Counter

import pytest
from django.utils import translation

from games import box
from games.actions.practice_script import cues
from games.box.practice import STAND_INS, THEO, VISITOR, WILMA, script
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide
from games.rules.dice import SeededDice
from games.rules.evolve import fold
from games.rules.legal import legal_moves, moves_on_post
from games.rules.refusals import Refusal
from games.rules.state import HouseRules, Owed, Stance, Status
from games.rules.waits import owed_by, waits


class Rehearsal:
    def __init__(self, seed):
        self.random, self.dice = random.Random(seed), SeededDice(str(seed).encode())
        self.log = [e.FilmCreated(box.board("practice")[0], HouseRules(), (), WILMA)]
        self.log += map(e.SeatAdded, (1, 2, 3))
        self.state, self.lines, self.made = fold(self.log), set(), []
        self.let_them_play()

    def play(self, command):
        events = decide(self.state, command, self.dice)
        assert not isinstance(events, Refusal), (command, events)
        self.log += events
        self.state = fold(events, self.state)

    def let_them_play(self):
        while cue := next(cues(self.state, self.log), None):
            self.play(cue.move)
            if cue.line:
                self.lines.add((STAND_INS[cue.move.seat], cue.line))

    def move(self, command):
        self.play(command)
        self.made.append(command)
        self.let_them_play()

    def sensible(self):
        """A move that answers the question, as a hint would suggest it."""
        state, legal = self.state, legal_moves(self.state, VISITOR)
        if state.status is Status.PAUSED or state.seat(VISITOR).away:
            return c.Resume(VISITOR)
        wait = owed_by(state, VISITOR)[0]
        kinds = {
            Owed.CAST: [c.Cast],
            Owed.FRAME: [c.Frame if state.turn == 3 else c.PassTurn],
            Owed.PLAY: [c.Tell],
            Owed.CLOSE: [c.Challenge, c.Close],
            Owed.ANSWER: [c.Accept],
            Owed.SIDE: [c.ChooseSide],
            Owed.RESCUE: [c.DeclineRescue],
            Owed.REWRITE: [c.Rewrite],
        }.get(wait.kind, [c.Narrate])
        if wait.kind is Owed.RESCUE and state.turn == 2 and self.random.random() < 0.5:
            return c.Sacrifice(VISITOR, wait.about)
        fitting = ([move for move in legal if isinstance(move, kind)] for kind in kinds)
        return self.random.choice(next(filter(None, fitting)))

    def wilful(self):
        """Any move but quitting."""
        state, pick = self.state, self.random.choice
        moves = [move for move in legal_moves(state, VISITOR) if not isinstance(move, c.Quit)]
        post = pick([event for event in self.log if isinstance(event, e.Posted)])
        told = c.Told(post.post, post.seat, post.kind, post.zombies)
        moves += [*moves_on_post(state, VISITOR, told)[:3]]
        if all(gap.post != post.post for gap in state.gaps):
            moves.append(c.XCard(told))
        if c.Frame(VISITOR) in moves:
            some = frozenset(seat for seat in state.frameable if self.random.random() < 0.5)
            moves += [c.Frame(VISITOR, some), c.Frame(VISITOR, peril=state.frameable)] * 2
        return pick(moves + [move for move in moves if isinstance(move, c.BackDown)] * 10)

    def finish(self):
        for _move in range(40):
            if self.state.status is Status.FINISHED:
                return self
            self.move(self.sensible())
        raise AssertionError(f"no end in sight: {self.state}")


@pytest.fixture(scope="module", params=[30, pytest.param(300, marks=pytest.mark.slow)])
def seeds(request):
    return range(request.param)


@pytest.fixture(scope="module")
def obedient(seeds):
    return [Rehearsal(seed).finish() for seed in seeds]


@pytest.fixture(scope="module")
def wilful(seeds):
    films = []
    for seed in seeds:
        films.append(film := Rehearsal(seed))
        # Some go their own way from the start, and some only near the end.
        obeys = film.random.randrange(10)
        for move in range(obeys + film.random.randrange(30)):
            if film.state.status is not Status.FINISHED:
                strays = move >= obeys and film.random.random() < 0.7
                film.move(film.wilful() if strays else film.sensible())
        film.finish()
    return films


def test_whatever_the_dice_do_the_visitor_meets_every_lesson(obedient):
    for film in obedient:
        made = {type(move) for move in film.made}
        assert made >= {c.Cast, c.Tell, c.ChooseSide, c.Frame, c.Challenge}
        asked = [event for event in film.log if isinstance(event, e.Doomed)]
        assert (asked[0].seat, VISITOR in asked[0].helpers) == (THEO, True)
        assert any(isinstance(x, e.Credited) and x.seat == VISITOR for x in film.log)


def test_it_is_short_and_can_end_either_way(obedient):
    lengths = sorted(len(film.made) for film in obedient)
    assert lengths[len(lengths) // 2] <= 13
    assert lengths[-1] <= 24
    fates = Counter(film.state.seat(VISITOR).fate for film in obedient)
    assert min(fates["dead"], fates["escaped"]) > len(obedient) / 5


def test_whatever_the_visitor_does_the_film_can_be_finished(wilful):
    assert [film for film in wilful if waits(film.state)] == []
    made = {type(move) for film in wilful for move in film.made}
    assert made >= {c.BackDown, c.Pause, c.GoAway, c.XCard, c.Refuse, c.Object, c.Veto, c.TakeBack}


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_cue_has_its_line(obedient, wilful, language):
    with translation.override(language):
        words = script()
    for name, line in set().union(*(film.lines for film in obedient + wilful)):
        assert (words["both"] | words[name])[line]


def test_both_languages_and_both_stand_ins_have_the_same_lines():
    def shape(part):
        if isinstance(part, dict):
            return {key: shape(value) for key, value in part.items()}
        return [line.count("{you}") for line in part] if isinstance(part, list) else str

    with translation.override("de"):
        german = script()
    english = script()
    assert german != english
    assert shape(german) == shape(english)
    only_one_has = english["wilma"].keys() ^ english["theo"].keys()
    assert all(key.startswith(("quarrel", "sacrifice")) for key in only_one_has)


def test_a_stand_in_never_stakes_their_pawn_on_a_side(wilful):
    choices = (x.choice for film in wilful for x in film.log if isinstance(x, e.SideChosen))
    assert {choice.stance for choice in choices if choice.seat != VISITOR} == {Stance.SUPPORT}
