"""One player's own view: what is asked of them, what they can do, and what only they may know."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.audience.ahead import AheadView
from games.audience.consequences import of_the_conflict
from games.audience.film import Film
from games.audience.moves import Offer, offers
from games.door.moment import Moment
from games.door.sentences import describe_orders
from games.lexicon.text import one_stop
from games.lexicon.verbs import Verb
from games.models import Game, Seat
from games.rules import commands as c
from games.rules.legal import moves_on_post
from games.rules.state import Fate, Owed, Side, Stance, Wait
from games.rules.state import Offer as CardOffer

# Most of a seat's moves are sacrifices, and few letters list any.
GIVING = (c.Sacrifice, c.DeclineRescue)


@dataclass(frozen=True)
class Question:
    wait: Wait
    question: str
    silence: str
    offers: list[Offer]
    # For those who answer by mail.
    tips: list[str]
    # What may come of it, whichever way they answer.
    warning: str = ""


@dataclass(frozen=True)
class OfferedCard:
    question: str
    offers: list[Offer]


class SeatView:
    def __init__(self, game: Game, film: Film, seat: Seat) -> None:
        self._film = film
        self._state = game.state
        self.member = film.member(seat.number)
        self.moment = Moment.of(self._state, seat.number)
        self.ahead = AheadView(film, self._state, seat.number)

    @cached_property
    def offers(self) -> list[Offer]:
        return self._but_for_giving + self.offers_of(*GIVING)

    def offers_of(self, *moves: type[c.Move]) -> list[Offer]:
        """Those of the offers that make these moves, for whoever needs no others."""
        return offers(self._film, self._state, self.member.seat, lambda m: isinstance(m, moves))

    @cached_property
    def _but_for_giving(self) -> list[Offer]:
        seat = self.member.seat
        return offers(self._film, self._state, seat, lambda move: not isinstance(move, GIVING))

    @cached_property
    def questions(self) -> list[Question]:
        return [
            Question(
                wait,
                one_stop(words),
                silence,
                self._answers(wait),
                self._tips(wait.kind),
                of_the_conflict(self._film, self._state, wait.seat)
                if wait.kind is Owed.SIDE
                else "",
            )
            for wait in self.moment.asked
            for words, silence in [self._words(wait)]
        ]

    @property
    def other_offers(self) -> list[Offer]:
        """Those that no question of theirs lists in full."""
        listed = [offer for question in self.questions for offer in question.offers]
        return [offer for offer in self.offers if offer not in listed]

    @property
    def orders(self) -> list[str]:
        return describe_orders(self._state.seat(self.member.seat).orders, self._film.names)

    @property
    def side(self) -> str:
        """Their choice in the open conflict, which may still be sealed to the others."""
        conflict = self._state.conflict
        choice = conflict.choice(self.member.seat) if conflict and not conflict.decided else None
        if conflict is None or choice is None:
            return ""
        if choice.side is None:
            return _("You stay out of this conflict.")
        seat = choice.behind or conflict.principal(choice.side)
        who = self._film.rival(seat, bool(conflict.zombies) and seat == self._state.active)
        sentence = (
            _("You allied with {who}.") if choice.stance is Stance.ALLY else _("You support {who}.")
        )
        return one_stop(sentence.format(who=who))

    @property
    def without_character(self) -> str:
        """What they can still do, once their character has left the film or is leaving it."""
        gone = self.member.fate or self.moment.asks(Owed.EXIT)
        if not gone or not self._state.on_board - {self.member.seat}:
            return ""
        return _(
            "Without a character you play on: you frame scenes, write minor characters and take "
            "sides, and on your own turn you play the zombies."
        )

    @property
    def frameable(self) -> list[int]:
        return sorted(self._state.frameable)

    @property
    def card_offers(self) -> list[OfferedCard]:
        question = _("{who} offers you a card: “{card}”")
        return [
            OfferedCard(
                question.format(who=self._film.names[each.seat], card=self._film.card(each.card)),
                self._answers_to(each),
            )
            for each in self._state.offers
            if each.to == self.member.seat
        ]

    def _answers_to(self, offered: CardOffer) -> list[Offer]:
        """The ways to accept a card that is offered to them, and the way to refuse it."""

        def is_answer(move: c.Move) -> bool:
            return isinstance(move, c.Trade | c.RefuseOffer) and move.partner == offered.seat

        found = (
            replace(offer, options=[each for each in offer.options if is_answer(each.move)])
            for offer in self.offers
        )
        return sorted(
            (offer for offer in found if offer.options), key=lambda o: o.verb is Verb.KEEP
        )

    def moves_on(self, told: c.Told) -> list[c.Move]:
        return moves_on_post(self._state, self.member.seat, told)

    def _answers(self, wait: Wait) -> list[Offer]:
        if wait.kind is not Owed.RESCUE:
            return [offer for offer in self._but_for_giving if wait.kind in offer.answers]
        # Only the moves about this doomed character answer this question.
        return [
            replace(offer, options=[o for o in offer.options if _rescues(o.move, wait.about)])
            for offer in self.offers
            if wait.kind in offer.answers
        ]

    def _words(self, wait: Wait) -> tuple[str, str]:
        """The question, and what silence will do."""
        state, names = self._state, self._film.names
        gap = _("a one-line caption stands in, and you can fill it later")
        match wait.kind:
            case Owed.CAST:
                return _("Who will you play?"), _("the film may begin without you")
            case Owed.FRAME:
                return _("It is your turn: what is the next scene?"), _("your turn passes")
            case Owed.CONSENT:
                question = _("{who} puts your character in peril. Do you consent?")
                return question.format(who=names[state.active]), _("the framing is refused")
            case Owed.PLAY if self.member.in_scene:
                return _("You are in this scene. What do you do?"), _("you count as done")
            case Owed.PLAY:
                return _("A scene is on. Will you add to it?"), _("you count as done")
            case Owed.CLOSE:
                return _("This is your scene. Close it when it has played out."), _("it closes")
            case Owed.ANSWER:
                question = _("You are challenged by {who}. Do you accept?")
                loses = state.house_rules.backing_down_loses
                return question.format(who=self._rivals()[0]), _("you accept") if loses else _(
                    "you back down"
                )
            case Owed.SIDE:
                challenger, challenged = self._rivals()
                question = _("{one} against {other}. Take a side?")
                question = capfirst(question.format(one=challenger, other=challenged))
                return question, _("you stay out")
            case Owed.NARRATE:
                return self._narration(), gap
            case Owed.RESCUE:
                question = _(
                    "The zombies have reached {who}. Will you give up a step to save them?"
                )
                return question.format(who=names[wait.about]), _("you give up nothing")
            case Owed.EXIT if state.brink[wait.seat] is Fate.DEAD:
                return _("Your character dies. Tell us how."), gap
            case Owed.EXIT:
                return _("Your character escapes. Tell us how."), gap
            case Owed.FINALE:
                return _("The final scene is yours. How does the film end?"), gap
            case Owed.REWRITE:
                question = _(
                    "Post {post} is out of the story, and play waits. Will you rewrite it?"
                )
                return question.format(post=wait.about), _("it is withdrawn")
            case Owed.CREDITS:
                return _("The credits roll. Will you add a last image?"), _(
                    "the film ends without it"
                )

    def _tips(self, kind: Owed) -> list[str]:
        if kind is Owed.CAST:
            tip = _(
                "Is there anything this film should leave out? Reply “Please leave out” and the "
                "subject. Nobody learns who asked."
            )
            orders = _(
                "Shall we accept challenges for you, so that nobody has to wait? Then add the "
                "line “Always accept”."
            )
            return [tip, orders]
        if kind is not Owed.FRAME:
            return []
        tips = [_("For a title, or a character who starts in peril, reply “Help”.")]
        if some := self.frameable[:-1][:2]:
            only = ngettext("Only {who} is here.", "Only {who} are here.", len(some))
            line = only.format(who=self._film.names.listed(some))
            tip = _("Everyone is in the scene. To have only some, add a line such as “{line}”")
            tips.insert(0, tip.format(line=line))
        return tips

    def _rivals(self) -> list[str]:
        conflict = self._state.conflict
        assert conflict
        return [self._film.rival(conflict.principal(s), conflict.zombies is s) for s in Side]

    def _narration(self) -> str:
        scene, conflict = self._state.scene, self._state.conflict
        assert scene
        assert conflict
        if conflict.tied:
            return _("It is a tie. Tell us how the zombies break in, leaving the conflict open.")
        others = scene.narrators - {self.member.seat}
        if others and scene.narrated:
            question = _("Your side won, and you narrate with {who}. Will you add to their words?")
            return question.format(who=self._film.names.listed(others))
        if others:
            question = _("Your side won, and you narrate with {who}. How does it prevail?")
            return question.format(who=self._film.names.listed(others))
        return _("Your side won. Tell us how it prevails; you decide everything in the scene.")


def _rescues(move: c.Move, doomed: int) -> bool:
    if isinstance(move, c.DeclineRescue):
        return move.doomed == doomed
    return not isinstance(move, c.Sacrifice) or move.target == doomed
