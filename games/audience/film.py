"""The table's view of a film: the cast, the board, and who owes what. The public gets less."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import box
from games.audience import blurb
from games.audience.cuts import Cuts
from games.audience.length import about, expected_length
from games.audience.masking import masked
from games.audience.past import Past
from games.box.practice import STAND_INS
from games.door.names import Name, Names
from games.lexicon.times import show_duration
from games.models import Game, Seat, Wait
from games.rules import presence
from games.rules.dice import odds
from games.rules.state import FEWEST_PLAYERS, Fate, Owed, Side, Stance, State, Status

OWED = {
    Owed.CAST: gettext_lazy("a character"),
    Owed.FRAME: gettext_lazy("the next scene"),
    Owed.CONSENT: gettext_lazy("consent to peril"),
    Owed.PLAY: gettext_lazy("a post in this scene"),
    Owed.CLOSE: gettext_lazy("the close of the scene"),
    Owed.ANSWER: gettext_lazy("an answer to the challenge"),
    Owed.SIDE: gettext_lazy("a side in the conflict"),
    Owed.NARRATE: gettext_lazy("the narration"),
    Owed.RESCUE: gettext_lazy("a yes or no to a rescue"),
    Owed.EXIT: gettext_lazy("their exit"),
    Owed.FINALE: gettext_lazy("the final scene"),
    Owed.REWRITE: gettext_lazy("a rewrite"),
    Owed.CREDITS: gettext_lazy("a line for the credits"),
}
FATES = {Fate.DEAD: gettext_lazy("dead"), Fate.ESCAPED: gettext_lazy("escaped")}


@dataclass(frozen=True)
class Member:
    seat: int
    colour: str
    colour_name: str
    # The character's name, or failing that the player's, or the colour.
    name: str
    character: str
    player: str
    cards: list[str]
    space: int
    fate: Fate | None
    cast: bool
    # Kept for whoever follows the invitation link.
    empty: bool
    away: bool
    away_until: datetime | None
    quit: bool
    free: bool
    bouncing: bool
    hosts: bool
    active: bool
    in_scene: bool
    has_marker: bool
    # Offered to a newcomer in mid-film, who has yet to answer.
    offered: bool = False

    @property
    def paint(self) -> str:
        return box.PAINT[self.colour]

    @property
    def fate_name(self) -> str:
        return str(FATES[self.fate]) if self.fate else ""


@dataclass(frozen=True)
class Space:
    number: int
    caption: str
    pawns: list[Member]
    zombies: bool
    escape: bool


@dataclass(frozen=True)
class Debt:
    member: Member
    kind: Owed
    about: int
    # None while no clock runs.
    deadline: datetime | None

    @property
    def what(self) -> str:
        return str(OWED[self.kind])


@dataclass(frozen=True)
class Roller:
    member: Member
    supporters: list[Member]


@dataclass(frozen=True)
class Camp:
    name: str
    rollers: list[Roller]
    # In whole percent, as the dice stand now.
    chance: int


@dataclass(frozen=True)
class Standoff:
    """A conflict that is not decided yet. While sides are sealed it shows only the rivals."""

    camps: list[Camp]
    tie_chance: int
    sealed: bool


class Film:
    def __init__(
        self,
        game: Game,
        seats: list[Seat] | None = None,
        public: bool = False,
        clocks: list[Wait] | None = None,
        as_book: bool = False,
    ) -> None:
        self._game, self._clocks = game, clocks
        self.public = public
        # Only the table's own thread has every post whole.
        self.cuts = Cuts(game, public) if public or as_book else None
        self._seats = game.seated_unlocked() if seats is None else seats
        self._state = state = game.state
        self.names = Names(map(self.name_of, self._seats))
        self.past = Past(game)
        self.slug = game.slug
        self.url = game.url
        self.title = self.shown(game.title)
        self.setting = self.shown(game.setting) or _("Our town, tonight.")
        self.opening = self.shown(game.opening)
        self.blurb = self.shown(game.blurb)
        self.content_notes = [str(box.CONTENT_NOTES[code]) for code in game.content_notes]
        self.sample = game.sample
        self.practice = game.practice
        self.stand_ins = tuple(STAND_INS) if game.practice else ()
        self.pace = show_duration(game.pace)
        self.status = state.status
        self.cancelled = state.cancelled
        self.shelved = game.shelved
        self.resume_at = game.resume_at
        self.finished_at = game.finished_at
        self.board = state.board
        self.house_rules = state.house_rules
        self.began_at_event = game.began_at_event
        self.turn = state.turn
        self.zombies = state.zombies
        self.marker = state.marker
        self.commitment = game.dice.commitment
        self.seed = game.seed if state.status is Status.FINISHED else None
        self.members = [self._member(state, seat) for seat in self._seats]

    @property
    def blurb_html(self) -> SafeString:
        return blurb.html_of(self.blurb)

    @property
    def pitch(self) -> str:
        """What the film is about, without markup."""
        return blurb.plain(self.blurb) or self.setting

    def member(self, seat: int) -> Member:
        return self.members[seat - 1]

    def shown(self, words: str) -> str:
        """What someone typed, as this audience may see it."""
        return masked(words) if self.public else words

    def name_of(self, seat: Seat) -> Name:
        if self.public:
            return Name(seat.number, seat.colour, masked(seat.character), seat.credit)
        return Name.of(seat)

    def caption(self, space: int) -> str:
        return self.shown(box.in_language(self._game.captions[space]))

    def card(self, card: int) -> str:
        return self.shown(box.in_language(self._game.cards[card]["words"]))

    @property
    def all_but_one_agree(self) -> bool:
        """Whether just one present player has not agreed that anyone may read the film."""
        present = (seat for seat in self._seats if not seat.has_left)
        begun = self.status is not Status.CASTING and not self.cancelled
        return begun and sum(not seat.agrees for seat in present) == 1 < len(self._state.present)

    @property
    def forewarnings(self) -> list[str]:
        notes = [_("A sample: this film was scripted, and no people played it.")] * self.sample
        notes += [_("A practice film: two of its three parts were scripted.")] * self.practice
        if subjects := ", ".join(self.content_notes):
            notes.append(_("Content notes: {subjects}.").format(subjects=subjects))
        return notes

    @property
    def zombies_may(self) -> str:
        return self.caption(self.zombies)

    @property
    def spaces(self) -> list[Space]:
        escape = self.board.escape
        pawns = [member for member in self.members if member.cast and not member.fate]
        return [
            Space(
                number,
                _("Escape") if number == escape else self.caption(number),
                [member for member in pawns if member.space == number],
                zombies=number == self.zombies,
                escape=number == escape,
            )
            for number in range(escape + 1)
        ]

    @cached_property
    def debts(self) -> list[Debt]:
        numbers = {seat.pk: seat.number for seat in self._seats}
        debts = [
            Debt(self.member(numbers[wait.seat_id]), Owed(wait.kind), wait.about, wait.deadline)
            for wait in (self._game.waits.all() if self._clocks is None else self._clocks)
            if wait.seat_id in numbers
        ]
        return sorted(debts, key=lambda debt: (debt.member.seat, debt.kind, debt.about))

    @cached_property
    def subjects(self) -> list[str]:
        wishes = {False: _("Leave out: {subject}"), True: _("Keep off screen: {subject}")}
        lines = (wishes[s.off_screen].format(subject=s.text) for s in self._game.subjects.all())
        return list(dict.fromkeys(lines))

    @property
    def terms(self) -> list[str]:
        """Sentences on the film's pace, length and house rules, for someone about to join."""
        if self.practice:
            return [_("In a practice film no clock runs, and the board is smaller than usual.")]
        players = max(FEWEST_PLAYERS, sum(not seat.quit for seat in self._state.seats))
        length = about(expected_length(box.name_of(self.board), players, self._game.pace))
        terms = [
            _("You have {pace} for each move.").format(pace=self.pace),
            _("A film for {players} takes {length}.").format(players=players, length=length),
        ]
        if self.house_rules.opening_advance:
            terms.append(_("House rule: the zombies advance before the very first turn too."))
        if self.house_rules.backing_down_loses:
            terms.append(_("House rule: backing down loses the conflict."))
        return terms

    @property
    def standoff(self) -> Standoff | None:
        conflict = self._state.conflict
        if conflict is None or conflict.decided:
            return None
        choices = conflict.choices if conflict.accepted else ()

        def rollers(side: Side) -> list[Roller]:
            allies = [c.seat for c in choices if c.stance is Stance.ALLY and c.side is side]
            zombies = conflict.principal(side) if conflict.zombies is side else None
            return [
                Roller(
                    self.roller(seat, seat == zombies),
                    [self.member(c.seat) for c in choices if c.behind == seat],
                )
                for seat in (conflict.principal(side), *allies)
            ]

        dice = (1 + sum(choice.side is side for choice in choices) for side in Side)
        win, tie, loss = (round(100 * chance) for chance in odds(*dice))
        camps = [
            Camp(
                self.rival(conflict.principal(side), conflict.zombies is side),
                rollers(side),
                chance,
            )
            for side, chance in zip(Side, (win, loss), strict=True)
        ]
        return Standoff(camps, tie, sealed=not conflict.accepted)

    def rival(self, seat: int, as_zombies: bool) -> str:
        return _("the zombies") if as_zombies else self.names[seat]

    def roller(self, seat: int, as_zombies: bool) -> Member:
        """Returns a die's owner. Whoever rolls for the zombies goes by their name."""
        member = self.member(seat)
        return replace(member, name=self.rival(seat, True)) if as_zombies else member

    def _member(self, state: State, row: Seat) -> Member:
        seat = state.seat(row.number)
        begun = state.status is not Status.CASTING and not state.cancelled
        name = self.name_of(row)
        member = Member(
            seat=seat.number,
            colour=row.colour,
            colour_name=str(box.COLOURS[row.colour]),
            name=self.names[seat.number],
            character=name.character,
            player=name.player,
            cards=[self.card(card) for card in seat.cards],
            space=seat.space,
            fate=seat.fate,
            cast=seat.cast,
            empty=row.player is None,
            away=seat.away,
            away_until=row.away_until,
            quit=seat.quit,
            free=presence.is_free(state, seat.number),
            bouncing=bool(row.player and row.player.bouncing),
            hosts=seat.number == state.acting_host and not seat.quit,
            active=begun and bool(state.on_board) and seat.number == state.active,
            in_scene=bool(state.scene and seat.number in state.scene.present),
            has_marker=begun and seat.number == state.marker,
            offered=seat.offered and not self.public,
        )
        if self.public:
            return replace(
                member, away=False, away_until=None, quit=False, free=False, bouncing=False
            )
        return member
