"""What a message would do to a film. It is worked out in full before any of it is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypedDict

from django.utils.translation import gettext as _

from games.door.consent import Consent
from games.door.intents import (
    AboutChat,
    AboutReaders,
    AskForSequel,
    Edit,
    FinalCut,
    Intent,
    Invite,
    Preferences,
    Question,
    ReviseSubject,
)
from games.door.moment import Moment
from games.door.names import Names
from games.door.problem import Code, Problem
from games.door.refusals import problem_of
from games.lexicon.text import one_line, one_stop
from games.models import Game, Post, Seat
from games.models.film import LONGEST_TITLE
from games.models.posts import LONGEST_POST
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide
from games.rules.evolve import fold
from games.rules.legal import is_legal
from games.rules.refusals import Refusal
from games.rules.state import Kind, Owed, State
from games.rules.waits import owes


@dataclass(frozen=True)
class Writing:
    text: str
    title: str = ""

    def check(self) -> None:
        if len(self.text) > LONGEST_POST:
            problem = _("A post can have {most} characters, and this one has {length}.")
            raise Problem(
                problem.format(most=LONGEST_POST, length=len(self.text)), code=Code.TOO_LONG
            )
        if len(self.title) > LONGEST_TITLE:
            problem = _("A title can have {most} characters.")
            raise Problem(problem.format(most=LONGEST_TITLE), code=Code.TOO_LONG)


class SeatChanges(TypedDict, total=False):
    character: str
    away_until: datetime | None


@dataclass
class Chores:
    """What a message asks for besides moves. None of it is the rules' business."""

    player: Preferences = field(default_factory=Preferences)
    seat: SeatChanges = field(default_factory=SeatChanges)
    consent: Consent | None = None
    resume_at: datetime | None = None
    pace: timedelta | None = None
    # Text, and whether it may happen off screen.
    subjects: list[tuple[str, bool]] = field(default_factory=list)
    invitations: list[Invite] = field(default_factory=list)
    # Words that would show who asked for something anonymous. They are held, not posted.
    withheld: list[str] = field(default_factory=list)
    used_drafts: list[int] = field(default_factory=list)
    revoke_keys: bool = False
    confirm_quit: bool = False
    show_help: bool = False
    # The player asked something, or set something that should be echoed.
    answer: bool = False
    show_recap: bool = False
    notes: list[str] = field(default_factory=list)
    # What we ask back, and the words or the draft that wait for its answer.
    question: Question | None = None
    held: str = ""
    still_held: int | None = None
    edits: list[Edit] = field(default_factory=list)
    cuts: list[FinalCut] = field(default_factory=list)
    # The film's new title, setting or opening, under their field names.
    premise: dict[str, str] = field(default_factory=dict)
    join_token: str = ""
    removed: list[Seat] = field(default_factory=list)
    revised_subjects: list[ReviseSubject] = field(default_factory=list)
    readers: list[AboutReaders] = field(default_factory=list)
    sequel: AskForSequel | None = None
    chat: list[AboutChat] = field(default_factory=list)
    sealed_story: str = ""
    sealed_talk: list[str] = field(default_factory=list)


class Proposal:
    """A scratch copy of the film, on which one seat's intents play out."""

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
        self.state_before = self.state
        self.intents: list[Intent] = []
        self.events: list[e.Event] = []
        self.writings: dict[int, Writing] = {}
        self.written_ahead: list[Writing] = []
        self.understood: list[str] = []
        self.chores = Chores()
        # A chat webhook that was typed. It is a secret, and so no longer in the message's text.
        self.webhook = ""
        self._now = Moment.of(self.state, self.me)

    def play(self, command: c.Command, text: str = "", title: str = "") -> int:
        """Apply a command, or raise why not. Returns the number of the post that has the text."""
        Writing(text, title).check()
        events = decide(self.state, command, self.game.dice)
        if isinstance(events, Refusal):
            raise problem_of(events, self.names)
        self.events += events
        self.state = fold(events, self.state)
        self._follow(events)
        worded = (ev.post for ev in events if isinstance(ev, e.Posted | e.GapFilled | e.Rewritten))
        post = next(worded, 0)
        if text and isinstance(command, c.GiveAhead):
            self.written_ahead.append(Writing(text, one_line(title)))
        elif text:
            self.writings[post] = Writing(text, one_line(title))
        return post

    @contextmanager
    def if_possible(self) -> Iterator[None]:
        """Takes back what the block proposed if any of it is refused, and keeps the rest."""
        before = {
            name: copy(value) if isinstance(value, list | dict) else value
            for name, value in vars(self).items()
        }
        before["chores"] = deepcopy(self.chores)
        try:
            yield
        except Problem:
            vars(self).update(before)

    def say(self, sentence: str, **values: object) -> None:
        self.understood.append(one_stop(sentence.format(**values)))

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
            raise Problem(
                _("There is no post {number}.").format(number=number), code=Code.NO_SUCH_POST
            )
        return post

    def standing_post(self, number: int) -> Post:
        """Returns a post that is still part of the film, or raises why not."""
        post = self.earlier_post(number)
        if post.status in (Post.Status.WITHDRAWN, Post.Status.HIDDEN):
            problem = _("Post {number} is no longer part of the story.")
            raise Problem(problem.format(number=number), code=Code.NOT_IN_STORY)
        return post

    def own_post(self, number: int) -> Post:
        """Returns a standing post that this player wrote, or raises why not."""
        post = self.standing_post(number)
        if post.seat.player_id != self.player.pk:
            problem = _("Post {number} is not yours.")
            raise Problem(problem.format(number=number), code=Code.NOT_YOUR_POST)
        return post

    def own_gap(self) -> int | None:
        """Returns the gap that silence left where this moment asked for a narration."""
        return self.moment.gap_in(self.state, self.me)

    def has_told_story(self) -> bool:
        posts = (event for event in self.events if isinstance(event, e.Posted))
        return any(post.kind in (Kind.STORY, Kind.FRAME) for post in posts)

    def catch_up(self) -> None:
        """Takes what follows as written for the present moment."""
        self.moment = self._now

    def is_same_turn(self) -> bool:
        return self.moment.turn == self._now.turn

    def same_turn(self) -> None:
        if not self.is_same_turn():
            raise Problem(
                _("The film has moved on to another turn in the meantime."), code=Code.STALE
            )

    def same_framing(self) -> None:
        self.same_turn()
        if self.moment.framing != self._now.framing:
            raise Problem(_("The framing has changed in the meantime."), code=Code.STALE)

    def same_challenge(self) -> None:
        self.same_turn()
        if self.moment.challenge != self._now.challenge:
            raise Problem(_("A new challenge has been made in the meantime."), code=Code.STALE)

    def same_board(self) -> None:
        if self.moment.board != self._now.board or self.moment.turn == 0 < self._now.turn:
            raise Problem(_("The board has changed in the meantime."), code=Code.STALE)

    def _follow(self, events: list[e.Event]) -> None:
        for event in events:
            if isinstance(event, e.FilmBegan):
                self.me = event.kept.index(self.me) + 1 if self.me in event.kept else 0
                self.names = self.names.renumbered(event.kept)
        if self.me:
            before, self._now = self._now, Moment.of(self.state, self.me)
            self.moment = self.moment.after(before, self._now)
