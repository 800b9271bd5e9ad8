"""What a message would do to a film. It is worked out in full before any of it is stored."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.language.moment import Moment
from games.language.names import Names
from games.language.problem import Problem
from games.language.publishing import Consent
from games.language.refusals import explain
from games.language.words import one_line
from games.models import Game, Post, Seat
from games.models.film import LONGEST_TITLE
from games.models.posts import LONGEST_POST
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide
from games.rules.evolve import fold
from games.rules.legal import is_legal
from games.rules.refusals import Refusal
from games.rules.state import Owed, State
from games.rules.waits import owes


@dataclass(frozen=True)
class Writing:
    text: str
    title: str = ""

    def check(self) -> None:
        if len(self.text) > LONGEST_POST:
            problem = _("A post can have {most} characters, and this one has {length}.")
            raise Problem(problem.format(most=LONGEST_POST, length=len(self.text)))
        if len(self.title) > LONGEST_TITLE:
            raise Problem(_("A title can have {most} characters.").format(most=LONGEST_TITLE))


@dataclass
class Chores:
    """What a message asks for besides moves. None of it is the rules' business."""

    player: dict[str, Any] = field(default_factory=dict)
    seat: dict[str, Any] = field(default_factory=dict)
    consent: Consent | None = None
    resume_at: datetime | None = None
    pace: timedelta | None = None
    # Text, and whether it may happen off screen.
    subjects: list[tuple[str, bool]] = field(default_factory=list)
    # Address, and the seat to take over.
    invitations: list[tuple[str, int | None]] = field(default_factory=list)
    # Words that would show who asked for something anonymous. They are held, not posted.
    withheld: list[str] = field(default_factory=list)
    used_drafts: list[int] = field(default_factory=list)
    revoke_keys: bool = False
    confirm_quit: bool = False
    show_help: bool = False
    # The player asked something, or set something that should be echoed.
    answer: bool = False


class Proposal:
    def __init__(self, game: Game, seats: list[Seat], seat: Seat, moment: Moment, at: datetime):
        assert seat.player
        self.game = game
        self.seat = seat
        self.player = seat.player
        self.me = seat.number
        self.names = Names.of(seats)
        self.moment = moment
        self.at = at
        self.state: State = game.state
        self.events: list[e.Event] = []
        self.writings: dict[int, Writing] = {}
        self.understood: list[str] = []
        self.chores = Chores()
        self._now = Moment.of(self.state, self.me)

    def play(self, command: c.Command, text: str = "", title: str = "") -> int:
        """Apply a command, or raise why not. Returns the number of the post that has the text."""
        Writing(text, title).check()
        events = decide(self.state, command, self.game.dice)
        if isinstance(events, Refusal):
            raise Problem(explain(events, self.names))
        self.events += events
        self.state = fold(events, self.state)
        self._follow(events)
        worded = (ev.post for ev in events if isinstance(ev, e.Posted | e.GapFilled | e.Rewritten))
        post = next(worded, 0)
        if text:
            self.writings[post] = Writing(text, one_line(title))
        return post

    def say(self, sentence: str, **values: object) -> None:
        self.understood.append(sentence.format(**values))

    def can(self, command: c.Command) -> bool:
        return is_legal(self.state, command)

    def owes(self, kind: Owed) -> bool:
        return owes(self.state, self.me, kind)

    def talk(self, text: str) -> None:
        if text:
            self.say(_("Table talk, as post {post}."), post=self.play(c.Talk(self.me), text))

    def earlier_post(self, number: int) -> Post:
        post = self.game.posts.select_related("seat").filter(number=number).first()
        if post is None:
            raise Problem(_("There is no post {number}.").format(number=number))
        return post

    def catch_up(self) -> None:
        self.moment = self._now

    def is_same_turn(self) -> bool:
        return self.moment.turn == self._now.turn

    def same_turn(self) -> None:
        if not self.is_same_turn():
            raise Problem(_("The film has moved on to another turn since what you answered."))

    def same_framing(self) -> None:
        self.same_turn()
        if self.moment.framing != self._now.framing:
            raise Problem(_("The framing has changed since what you answered."))

    def same_challenge(self) -> None:
        self.same_turn()
        if self.moment.challenge != self._now.challenge:
            raise Problem(_("A new challenge has been made since what you answered."))

    def same_board(self) -> None:
        if self.moment.board != self._now.board or self.moment.turn == 0 < self._now.turn:
            raise Problem(_("The board has changed since what you answered."))

    def _follow(self, events: list[e.Event]) -> None:
        for event in events:
            if isinstance(event, e.FilmBegan):
                self.me = event.kept.index(self.me) + 1 if self.me in event.kept else 0
                self.names = self.names.renumbered(event.kept)
        if self.me:
            before, self._now = self._now, Moment.of(self.state, self.me)
            self.moment = self.moment.after(before, self._now)
