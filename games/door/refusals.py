"""The rules' refusals in players' words."""

from django.utils.translation import gettext_lazy as _

from games.door.names import Names
from games.door.problem import Problem
from games.lexicon.text import one_stop
from games.rules.refusals import Reason, Refusal

SENTENCES = {
    Reason.NO_SUCH_SEAT: _("There is no seat {number}."),
    Reason.HAS_QUIT: _("{who} has left this film."),
    Reason.NOT_BEGUN: _("The film has not begun yet."),
    Reason.HAS_BEGUN: _("The film has already begun."),
    Reason.PAUSED: _("The film is paused; anyone can resume it."),
    Reason.NOT_PAUSED: _("The film is not paused, and you are not away."),
    Reason.FINISHED: _("The film is finished."),
    Reason.REWRITE_OWED: _("Play waits until {who} has rewritten post {number}."),
    Reason.ON_THE_BRINK: _("The story can't go on until we know what becomes of {who}."),
    Reason.BOARD_EMPTY: _("Nobody is left on the board; only the finale and the credits remain."),
    Reason.NOT_OWED: _("That is not being asked of you just now."),
    Reason.TABLE_FULL: _("The table is full: six players is the most."),
    Reason.SEAT_NOT_FREE: _(
        "The seat of {who} is free only once they quit or have been away for a round."
    ),
    Reason.NOT_HOST: _("Only the host, {who}, can do that."),
    Reason.CAST_FIRST: _("Cast your own character first."),
    Reason.TOO_FEW_CAST: _("The film can begin once three players have cast."),
    Reason.HAS_CAST: _("{who} has cast a character, so those cards are settled."),
    Reason.NO_CARDS_LEFT: _("There are no such cards left to draw."),
    Reason.NOT_YOUR_CARD: _("You don't hold that card."),
    Reason.NO_OFFER: _("No such card is on offer to you."),
    Reason.HAS_JOINED: _("The film has begun, and {who} is part of it. Only they can leave."),
    Reason.NOT_JOINED: _("{who} has not joined the film yet."),
    Reason.IS_AWAY: _("{who} is away just now."),
    Reason.TOO_LATE_TO_CANCEL: _(
        "The film has begun, so it can't be called off. Anyone can pause it, or leave."
    ),
    Reason.CANCELLED: _("The film was called off."),
    Reason.NOT_YOUR_TURN: _("It is the turn of {who}."),
    Reason.SCENE_OPEN: _("This turn's scene has already been framed."),
    Reason.NO_SCENE: _("No scene is open: {who} has yet to frame one."),
    Reason.NO_CHARACTER: _("{who} is no longer on the board."),
    Reason.REFUSED_TWICE: _("{who} has refused two framings this turn, and can't be in another."),
    Reason.PERIL_NOT_PRESENT: _("{who} must be in the scene to be in peril."),
    Reason.CONSENT_OWED: _("The scene opens once {who} has consented to the peril."),
    Reason.CANNOT_REFUSE: _(
        "You can refuse only another player's framing that has your character in it, and only "
        "before the scene goes on."
    ),
    Reason.NOT_IN_SCENE: _("{who} is not in this scene; their player can enter the scene."),
    Reason.ALREADY_IN_SCENE: _("Your character is in this scene already."),
    Reason.ALREADY_DONE: _("Nobody is waiting for you in this scene."),
    Reason.ALREADY_CLOSING: _("You have already asked to close this scene."),
    Reason.YOURSELF: _("That has to be another player, not yourself."),
    Reason.CONFLICT_OPEN: _("A challenge is open, and has to be settled first."),
    Reason.CONFLICT_DECIDED: _("The conflict is decided; only its narration is still to come."),
    Reason.NO_CONFLICT: _("No challenge is open."),
    Reason.HAS_BACKED_DOWN: _("{who} has already backed down to you in this scene."),
    Reason.ZOMBIES_UNPLAYED: _(
        "The zombies can be challenged only in the turn of a player whose character is gone."
    ),
    Reason.NOT_CHALLENGED: _("The challenge is for {who} to answer."),
    Reason.ALREADY_ACCEPTED: _("You have already accepted the challenge."),
    Reason.PRINCIPAL: _("This conflict is your own, so you have no side to choose."),
    Reason.SEALED: _("Until the challenge is accepted, you can side only with its two rivals."),
    Reason.DOES_NOT_ROLL: _("{who} rolls no dice in this conflict; name a rival or an ally."),
    Reason.ANSWER_FIRST: _("The challenge has not been answered yet."),
    Reason.NOTHING_TO_NARRATE: _("You owe no narration just now."),
    Reason.EXIT_NOT_YET: _("Your exit comes after the narration, and after every rescue answer."),
    Reason.NO_SUCH_GAP: _("Post {number} is not a gap of yours."),
    Reason.CANNOT_GIVE: _("A sacrifice is at least one step, and you have {number} to give."),
    Reason.CANNOT_TAKE: _("That would take {who} past Escape; steps left: {number}."),
    Reason.NOT_STORY: _("Post {number} is not a story post."),
    Reason.OUT_OF_REACH: _("Post {number} lies further back than the previous scene."),
    Reason.OWN_POST: _("Post {number} is your own."),
    Reason.NOT_YOUR_POST: _("Post {number} is not yours."),
    Reason.ALREADY_STRUCK: _("Post {number} has already been struck."),
    Reason.ALREADY_OBJECTED: _("You have already objected to that post."),
    Reason.NOT_STRUCK: _("Post {number} is not a struck post of yours."),
    Reason.VETO_SPACE: _(
        "Name the space that the post would need: above {number}, and below Escape."
    ),
    Reason.CITES_TOO_HIGH: _(
        "The zombies are on space {number}, and no post can cite a higher one."
    ),
    Reason.NOT_THIS_SCENE: _("Post {number} belongs to an earlier scene."),
    Reason.OUTRANKED: _(
        "To overrule post {number}, cite a higher space than it does; between equals, the "
        "active player decides."
    ),
    Reason.BUILT_ON: _(
        "Others have built on your last message, so it can't be undone. You can still edit your "
        "posts, or take them out of the story."
    ),
    Reason.CANNOT_UNDO: _(
        "What your last message set going can't be undone. You can still edit your posts, or "
        "take them out of the story."
    ),
    Reason.NOTHING_AHEAD: _("Nothing of that kind is waiting to be played for you."),
}


def explain(refusal: Refusal, names: Names) -> str:
    who = names[refusal.seat] if refusal.seat else ""
    return one_stop(str(SENTENCES[refusal.reason]).format(who=who, number=refusal.number))


def problem_of(refusal: Refusal, names: Names) -> Problem:
    return Problem(explain(refusal, names), code=refusal.reason.name.lower())
