"""Posts the words that were sent with a sealed side, once the challenge is being answered."""

from games.actions import markup
from games.actions.record import record
from games.door.proposal import Writing
from games.language.parse import parse
from games.lexicon.verbs import Verb
from games.models import Draft, Game
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import decide
from games.rules.refusals import Refusal


def post(game: Game) -> bool:
    """Says whether there was any. Call it before the answer, whose dice may end free play."""
    waiting = Draft.objects.filter(seat__game=game, code=Draft.Code.SEALED).select_related("seat")
    drafts = list(waiting.order_by("pk"))
    for draft in drafts:
        events = decide(game.state, c.Tell(draft.seat.number), game.dice)
        is_due = draft.moment and draft.moment["challenge"] == game.state.challenges
        if isinstance(events, Refusal) or not is_due or draft.seat.has_left:
            waiting.filter(pk=draft.pk).update(code=Draft.Code.WITHHELD)
            continue
        for part in parse(draft.text):
            move = c.Talk if part.verb is Verb.OOC else c.Tell
            _post(game, move(draft.seat.number), part.prose)
        draft.delete()
    return bool(drafts)


def _post(game: Game, move: c.Move, text: str) -> None:
    events = decide(game.state, move, game.dice)
    if text and not isinstance(events, Refusal):
        writings = {each.post: Writing(text) for each in events if isinstance(each, e.Posted)}
        record(game, events, writings=writings, html=markup.render([text]))
