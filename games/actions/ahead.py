"""Keeps the words that players write ahead, and gives back those that go unused."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import translation
from django.utils.translation import gettext as _

from games.actions import drafts, notices
from games.actions.notices import Receipt, Reply
from games.door.moment import Asking, Moment
from games.door.names import Names
from games.door.options import Fields
from games.door.proposal import Writing
from games.language.parse import as_message
from games.language.plain.sense import Doubt, Meaning
from games.lexicon.verbs import Verb, spell
from games.models import Draft, Game, Seat, WordsAhead
from games.rules import events as e
from games.rules.decide import what_follows
from games.rules.evolve import fold
from games.rules.state import Ahead, Owed, State
from games.rules.waits import owes


def following(game: Game, events: Sequence[e.Event], quiet: bool) -> list[e.Event]:
    """Returns what the moves that were given ahead add to these events."""
    if not (game.state.ahead or any(isinstance(event, e.GivenAhead) for event in events)):
        return []
    return what_follows(fold(events, game.state), game.dice, quiet)


def keep(seat: Seat, kind: Owed, writing: Writing, html: str) -> None:
    words = {"title": writing.title, "text": writing.text, "html": html}
    WordsAhead.objects.update_or_create(seat=seat, kind=kind, defaults=words)


def take(game: Game, seat: int, kind: Owed) -> WordsAhead:
    """Removes the words, and returns them. Their author may just have lost the seat."""
    words = WordsAhead.objects.filter(seat__game=game, seat__number=seat, kind=kind)
    found = words.select_related("seat__player").get()
    found.delete()
    return found


def give_back(
    game: Game,
    words: WordsAhead,
    given: Ahead,
    why: e.Lapse,
    state: State,
    now: datetime,
    events: Sequence[e.Event] = (),
) -> None:
    """Holds unused words for their author, and tells them. `state` is the film as it now is."""
    seat, player = words.seat, words.seat.player
    assert player
    if given.kind is Owed.FRAME:
        present = given.present and tuple(sorted(given.present & state.on_board))
        peril = tuple(sorted(given.peril & state.on_board))
        option, fields = "frame", Fields(title=words.title, present=present or None, peril=peril)
    else:
        option, fields = "narrate", Fields()
    could_use = why in (e.Lapse.CAST_CHANGED, e.Lapse.SHARED)
    asks = could_use and owes(state, given.seat, given.kind)
    with translation.override(player.language):
        reason, moment = _reason(given.kind, why), Moment.of(state, given.seat) if asks else None
        if why is e.Lapse.NOT_THEIRS:
            reason = _who_narrates(game, events) or reason
        text = as_message(words.text)
        draft = drafts.keep(seat, text, Draft.Code.UNUSED, reason, moment, option, fields)
        if not (draft and player.gets_mail and player.is_active) or why is e.Lapse.WITHDRAWN:
            return
        if asks:
            notices.send_receipt(seat, _asking(reason, draft))
        else:
            # It rides on their next letter, if one goes out before then.
            receipt = Receipt(notes=(reason,), unused=draft.pk)
            notices.send_receipt(seat, receipt, due=now + game.pace / 4)


def _reason(kind: Owed, why: e.Lapse) -> str:
    match why:
        case e.Lapse.WITHDRAWN:
            return _("You took this back before it was played.")
        case e.Lapse.CAST_CHANGED:
            return _("A character has died or escaped since you wrote your framing ahead.")
        case e.Lapse.SIDE_CHANGED:
            return _("You changed sides, so the narration that you wrote ahead is not used.")
        case e.Lapse.SHARED:
            return _(
                "You share the narration, so the one that you wrote ahead has not been posted."
            )
    if kind is Owed.FRAME:
        return _("Your turn will not come again, so the framing that you wrote ahead is not used.")
    return _("No win was yours to tell, so the narration that you wrote ahead is not used.")


def _who_narrates(game: Game, events: Sequence[e.Event]) -> str:
    """Says whose die took the narration, if the dice gave the conflict a winner."""
    rolled = next((event for event in events if isinstance(event, e.Rolled)), None)
    if not (rolled and rolled.winner):
        return ""
    line = _("{who} threw the best dice and narrate, so your own narration is not used.")
    if len(rolled.narrators) == 1:
        line = _("{who} threw the best die and narrates, so your own narration is not used.")
    return line.format(who=Names.of(game.seated()).listed(rolled.narrators))


def _asking(reason: str, draft: Draft) -> Receipt:
    choices = ((_("Yes, post it"), spell(Verb.POST)), (_("No, I will write anew"), ""))
    return Receipt(
        problem=reason,
        draft=draft.pk,
        question=_("Do your words still fit?"),
        choices=tuple(Reply(label, sent or label) for label, sent in choices),
        asking=Asking(Doubt.STORY_OR_TALK, move=Meaning.POST_HELD, choices=choices),
    )
