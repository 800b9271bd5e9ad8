"""What a player has given ahead, and what they could. Only they may see this."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.door.ahead import describe
from games.door.options import id_of
from games.rules import commands as c
from games.rules.ahead import KINDS, WORDED, can_ally
from games.rules.legal import is_legal
from games.rules.state import Ahead, Owed, Stance, State, Status
from games.rules.waits import owes


@dataclass(frozen=True)
class Order:
    """A standing order on offer: its label, the word that `/order` takes, and what it does."""

    label: str
    word: str
    effect: str


class AheadView:
    def __init__(self, film: Film, state: State, seat: int) -> None:
        self._film, self._state, self._seat = film, state, seat

    def given(self, kind: Owed) -> Ahead | None:
        return self._state.given_ahead(self._seat, kind)

    @property
    def sentences(self) -> list[str]:
        """What is waiting to be played in their name."""
        clash = self._state.conflict
        kinds = WORDED if clash and clash.decided else KINDS
        own = filter(None, map(self.given, kinds))
        return [describe(each, self._state, self._film.names) for each in own]

    @property
    def has_framing(self) -> bool:
        return self.given(Owed.FRAME) is not None

    @property
    def has_narration(self) -> bool:
        return self.given(Owed.NARRATE) is not None

    @property
    def can_frame(self) -> bool:
        is_due = self._state.status is Status.PLAYING and owes(self._state, self._seat, Owed.FRAME)
        return not is_due and self._can(Ahead(self._seat, Owed.FRAME))

    @property
    def frames_next(self) -> bool:
        """Whether the next turn is theirs, and has no framing yet."""
        state = self._state
        coming = state.clockwise(state.active)[1] if state.turn else state.marker
        goes_on = not state.turn or any(seat not in state.brink for seat in state.on_board)
        return goes_on and coming == self._seat and self.can_frame and not self.has_framing

    @property
    def can_narrate(self) -> bool:
        """Whether a conflict is open whose win could be theirs to tell."""
        clash = self._state.conflict
        if clash is None or clash.decided:
            return False
        undecided = not clash.choice(self._seat) and can_ally(self._state, self._seat)
        return self._seat in clash.rollers or undecided

    @property
    def answers(self) -> list[tuple[str, str]]:
        """The label and option of each answer that they could give ahead for this scene."""
        me = self._seat
        labelled = [
            (_("If challenged, I accept"), Ahead(me, Owed.ANSWER)),
            (_("If challenged, I back down"), Ahead(me, Owed.ANSWER, accepts=False)),
        ]
        return self._options(labelled if me in self._state.on_board else [])

    @property
    def sides(self) -> list[tuple[str, str]]:
        """The same for each side."""
        state, me = self._state, self._seat
        present = state.scene.present & state.on_board if state.scene else frozenset()
        lines = {Stance.SUPPORT: _("Root for {who}")}
        if can_ally(state, me):
            lines = {Stance.ALLY: _("Stand with {who}")} | lines
        labelled = [
            (line.format(who=self._film.names[who]), Ahead(me, Owed.SIDE, stance=how, target=who))
            for how, line in lines.items()
            for who in sorted(present - {me})
        ]
        return self._options([*labelled, (_("Stay out"), Ahead(me, Owed.SIDE))])

    @property
    def withdrawals(self) -> list[tuple[str, str]]:
        labels = {Owed.ANSWER: _("Take back my answer"), Owed.SIDE: _("Take back my side")}
        kinds = filter(self.given, labels)
        return [(labels[kind], id_of(c.WithdrawAhead(self._seat, kind))) for kind in kinds]

    def _options(self, labelled: list[tuple[str, Ahead]]) -> list[tuple[str, str]]:
        if self._state.conflict:
            return []
        return [
            (label, id_of(c.GiveAhead(self._seat, given)))
            for label, given in labelled
            if self._can(given)
        ]

    def _can(self, given: Ahead) -> bool:
        return is_legal(self._state, c.GiveAhead(self._seat, given))


def orders_question() -> str:
    return _("If you are challenged, shall we always accept for you? Then nobody has to wait.")


def usual_orders() -> list[Order]:
    """The standing orders that name nobody."""
    return [
        Order(_("Always accept"), "accept", _("The dice then decide, and you may lose a step.")),
        Order(_("Always back down"), "backdown", _("Whoever challenges you has their way.")),
        Order(_("Always stay out"), "pass", _("You take no side in the others' conflicts.")),
        Order(_("Always consent to peril"), "consent", _("A scene may open with you in trouble.")),
        Order(_("Never rescue"), "norescue", _("You are not asked to give up a step for others.")),
    ]
