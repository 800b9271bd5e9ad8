"""Keeps words that were not posted, for their author alone."""

from games.door.moment import Moment
from games.door.options import Fields
from games.door.proposal import Proposal
from games.language.held import is_worth_holding, prose_of
from games.language.interpret import has_game_move
from games.lexicon.text import join
from games.models import Draft, Seat
from games.rules import events as e
from games.rules import storage


def keep(
    seat: Seat,
    text: str,
    code: str,
    reason: str = "",
    moment: Moment | None = None,
    option: str = "",
    fields: Fields | None = None,
) -> Draft | None:
    """Stores text as it could be typed again; with `option`, for that button and its fields."""
    if not is_worth_holding(text):
        return None
    seat.drafts.filter(text=text).delete()
    others = storage.dump(fields or Fields())
    del others["text"]
    return seat.drafts.create(
        text=text,
        code=code,
        reason=reason,
        moment=storage.dump(moment),
        option=option,
        fields=others if option else {},
    )


def left_by(proposal: Proposal) -> Draft | None:
    """Stores the words that a message held back. Returns the draft that its receipt is about."""
    chores, seat = proposal.chores, proposal.seat
    draft = keep(seat, join(*chores.withheld), Draft.Code.WITHHELD)
    if chores.held:
        reason = chores.question.words if chores.question else ""
        draft = keep(seat, chores.held, Draft.Code.UNCLEAR, reason, proposal.moment) or draft
    if not draft and any(isinstance(event, e.Undone) and event.posts for event in proposal.events):
        return seat.drafts.filter(code=Draft.Code.UNDONE).order_by("pk").last()
    return draft or (
        seat.drafts.filter(pk=chores.still_held).first() if chores.still_held else None
    )


def forget_those_sent(seat: Seat, text: str, but: Draft | None) -> None:
    """Deletes each draft whose words have been sent again; a bare command, at any move."""
    for draft in seat.drafts.exclude(pk=but.pk if but else 0):
        prose = prose_of(draft.text)
        if all(words in text for words in prose) if prose else has_game_move(text):
            draft.delete()
