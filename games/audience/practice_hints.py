"""The one hint that a practice film gives at each step, and an example for a move with words."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.audience.seat import SeatView
from games.box.practice import OWN_SCENE, QUARREL, SACRIFICE, STAND_INS, THEO, VISITOR, script
from games.door.options import id_of
from games.door.practice import is_full
from games.models import Game
from games.rules.state import Conflict, Fate, Owed, State, Status, Wait

STEPS = 8
TOPICS = {
    Owed.CAST: gettext_lazy("Cast a character"),
    Owed.PLAY: gettext_lazy("Play in a scene"),
    Owed.SIDE: gettext_lazy("Take a side"),
    Owed.RESCUE: gettext_lazy("Face a sacrifice"),
    Owed.FRAME: gettext_lazy("Frame a scene"),
    Owed.CLOSE: gettext_lazy("Make a challenge"),
    Owed.ANSWER: gettext_lazy("Answer a challenge"),
    Owed.NARRATE: gettext_lazy("Tell the outcome"),
    Owed.EXIT: gettext_lazy("Make your exit"),
    Owed.FINALE: gettext_lazy("Tell the final scene"),
    Owed.CREDITS: gettext_lazy("Roll the credits"),
    Owed.REWRITE: gettext_lazy("Rewrite a post"),
}


@dataclass(frozen=True)
class Example:
    # The option that the words are for.
    option: str
    text: str
    name: str = ""
    title: str = ""


@dataclass(frozen=True)
class Hint:
    step: int
    # Empty while it is the stand-ins' move, and once the film is finished.
    words: str = ""
    example: Example | None = None
    # It can take no more moves.
    full: bool = False
    topic: str = ""
    # How many are still on the board.
    pawns: int = 0

    steps = STEPS


def hint_for(game: Game, view: SeatView) -> Hint:
    state = game.state
    if state.status is Status.FINISHED or is_full(game):
        return Hint(_step(state), full=state.status is not Status.FINISHED)
    return Guide(state, view).hint()


def _step(state: State) -> int:
    if state.to_credit is not None:
        return 8
    if state.turn > OWN_SCENE or VISITOR not in state.on_board:
        return 7
    if state.turn == OWN_SCENE:
        return 6 if state.scene else 5
    if state.turn == QUARREL:
        return 3 if state.conflict else 2
    return 4 if state.turn == SACRIFICE else 1


class Guide:
    """Words each hint with the labels of the buttons that the page really has."""

    def __init__(self, state: State, view: SeatView) -> None:
        self.state, self.view = state, view
        self.labels = {id_of(o.move): o.label for offer in view.offers for o in offer.options}
        self.has_pawn = VISITOR in state.on_board

    def hint(self) -> Hint:
        state = self.state
        if state.status is Status.PAUSED:
            words = _("Anyone can pause a film when life gets in the way. Press “{0}” to go on.")
            return self._say(words, "resume")
        if state.seat(VISITOR).away:
            words = _("A real table would play on without you. The stand-ins wait: press “{0}”.")
            return self._say(words, "resume")
        if not (asked := self.view.moment.asked):
            return Hint(_step(state))
        hint = self._about(asked[0])
        return replace(hint, topic=hint.topic or str(TOPICS[asked[0].kind]))

    def _say(self, words: str, *options: str, example: str = "") -> Hint:
        """Fills in the options' labels. The example is for the first of them."""
        words = words.format(*(self.labels[option] for option in options))
        found = Example(options[0], **script()["examples"][example]) if example else None
        return Hint(_step(self.state), words, found, pawns=len(self.state.on_board))

    def _about(self, wait: Wait) -> Hint:
        conflict = self.state.conflict
        match wait.kind:
            case Owed.CAST:
                words = _(
                    "Who else has come to the late show? Give them a name and a sentence or two. "
                    "An ordinary person is best. Then press “{0}”."
                )
                return self._say(words, "character", example="character")
            case Owed.FRAME:
                return self._frame()
            case Owed.PLAY:
                return self._play()
            case Owed.CLOSE:
                return self._own_scene()
            case Owed.ANSWER:
                words = _(
                    "A player whose character is gone plays the zombies, and they want you. Press "
                    "“{0}” to let the dice decide. “{1}” risks no step, but gains none either."
                )
                return self._say(words, "accept", "backdown")
            case Owed.SIDE if conflict:
                return self._side(conflict)
            case Owed.NARRATE if conflict:
                return self._narration(conflict)
            case Owed.RESCUE:
                return self._rescue(wait.about)
            case Owed.EXIT if self.state.brink[VISITOR] is Fate.DEAD:
                words = _(
                    "The zombies have reached you, and no help comes. That is no defeat: a good "
                    "death is half the film, and this one is yours to tell. Then press “{0}”."
                )
                return self._say(words, "narrate", example="dies")
            case Owed.EXIT:
                words = _("Your pawn has reached Escape. Tell how you get away, and press “{0}”.")
                return self._say(words, "narrate", example="escapes")
            case Owed.FINALE:
                words = _(
                    "The board is empty, and you were the last on it. So the final scene is yours: "
                    "write the closing shot, and press “{0}”."
                )
                return self._say(words, "narrate", example="finale")
            case Owed.CREDITS:
                words = _(
                    "Everyone may add one last image under the credits. Write yours and press "
                    "“{0}”, or leave it at “{1}”."
                )
                return self._say(words, "narrate", "nothing", example="credits")
            case Owed.REWRITE:
                words = _(
                    "An X-card hides a post at once, and nobody asks why. This one was yours, so "
                    "write something else in its place, and press “{0}”."
                )
                return self._say(words, f"rewrite:{wait.about}", example="rewrite")
        return Hint(_step(self.state))

    def _frame(self) -> Hint:
        if not self.has_pawn:
            words = _(
                "Your character is gone, but you play on. Press “{0}” to let the zombies come "
                "closer by themselves, or frame a scene and set them on whoever is left."
            )
            return self._say(words, "pass")
        if self.state.on_board == {VISITOR}:
            words = _(
                "You are alone on the board, with nobody to challenge in a scene of your own. "
                "Press “{0}”, and the others will bring on the zombies."
            )
            return self._say(words, "pass")
        if self.state.turn > OWN_SCENE:
            words = _(
                "The zombies advance every round, so the end is near. Press “{0}” to let it come, "
                "or frame another scene."
            )
            return self._say(words, "pass")
        words = _(
            "Now you direct. Say where we are and what we see, in two or three sentences, and "
            "leave something to argue about. Then press “{0}”."
        )
        return self._say(words, "frame", example="frame")

    def _play(self) -> Hint:
        if self.state.turn == QUARREL and self.has_pawn:
            words = _(
                "Wilma has framed a scene, and now everyone writes what their own character says "
                "or does. One sentence will do. Then press “{0}”."
            )
            return self._say(words, "story", example="quarrel")
        words = _(
            "A scene closes only when everyone has had their say. Press “{0}” if you have nothing "
            "to add, or write a line and press “{1}”."
        )
        return self._say(words, "done", "story")

    def _own_scene(self) -> Hint:
        challenges = [f"challenge:{seat}" for seat in STAND_INS]
        option = next((each for each in challenges if each in self.labels), None)
        if option and self.has_pawn:
            words = _(
                "Scenes live on conflict. Write what your character wants and another won't give: "
                "those are the stakes. Then press “{0}”."
            )
            return self._say(words, option, example="stakes")
        if option:
            words = _("In this scene you play the zombies. Write what they want, and press “{0}”.")
            return self._say(words, option, example="zombies_stakes")
        if "enter" in self.labels and self.state.on_board - {VISITOR}:
            words = _("Your character must be in the scene to challenge anyone. Press “{0}”.")
            return self._say(words, "enter")
        hint = self._say(_("Nobody is left for you to challenge. Press “{0}”."), "close")
        return replace(hint, topic=self.labels["close"])

    def _side(self, conflict: Conflict) -> Hint:
        one, other = conflict.challenger, conflict.challenged
        if not self.has_pawn:
            words = _(
                "Without a character you still have a die, and nothing to lose. Lend it with "
                "“{0}” or “{1}”."
            )
            return self._say(words, f"support:{other}", f"support:{one}")
        words = _(
            "Who is right? “{0}” or “{1}” makes you an ally, whose pawn wins or loses a step along "
            "with theirs. Rooting for someone is mere support: it lends them your die. The highest "
            "single die decides."
        )
        return self._say(words, f"ally:{one}", f"ally:{other}")

    def _narration(self, conflict: Conflict) -> Hint:
        if conflict.tied:
            words = _(
                "A tie settles nothing, and the zombies advance. It is your scene, so tell how "
                "they interrupt, and press “{0}”."
            )
            return self._say(words, "narrate", example="tie")
        if "nothing" in self.labels:
            words = _(
                "You share the highest die, and so the narration. Press “{0}”, or write more and "
                "press “{1}”."
            )
            return self._say(words, "nothing", "narrate")
        winner = conflict.principal(conflict.rollers[VISITOR])
        if conflict.zombies:
            example = "zombies_won" if winner == self.state.active else "zombies_beaten"
        elif winner == VISITOR:
            example = "won"
        else:
            example = "door_open" if winner == THEO else "door_shut"
        words = _(
            "The highest die was yours, or was lent to you. So you tell how it turns out, for "
            "everyone in the scene. Then press “{0}”."
        )
        if self.state.brink.get(VISITOR) is Fate.ESCAPED:
            words += " " + _("Stop short of your escape, which is a post of its own.")
        return self._say(words, "narrate", example=example)

    def _rescue(self, doomed: int) -> Hint:
        state = self.state
        if state.seat(VISITOR).space == state.zombies + 1:
            words = _(
                "Whoever the zombies reach dies, unless another gives up ground for them. But you "
                "have only one step left: after “{0}” the zombies reach you instead, and you must "
                "hope for help yourself. “{1}” keeps you clear of them."
            )
        elif VISITOR in state.brink:
            words = _(
                "You stand on Escape, but you are not out until you have answered this. “{0}” "
                "takes you back into the film. With “{1}” you get away."
            )
        else:
            words = _(
                "Whoever the zombies reach dies, unless another gives up ground for them. “{0}” "
                "costs you a step, and “{1}” costs a life. Either makes a good film."
            )
        return self._say(words, f"sacrifice:{doomed}:1", f"norescue:{doomed}")
