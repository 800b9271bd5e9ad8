"""Keeps words that were not posted, for their author alone."""

from django.utils.translation import gettext as _

from games.door.moment import Moment
from games.door.options import Fields
from games.door.proposal import Proposal
from games.language.held import is_worth_holding, prose_of
from games.language.interpret import has_game_move
from games.language.length import clipped
from games.lexicon.text import join
from games.lexicon.verbs import Verb, spell
from games.models import Draft, Seat
from games.rules import events as e
from games.rules import storage

MOST_HELD = 20
WARNED_AHEAD = 5
# Fewer words than these are quicker written again.
WORTH_A_REMINDER = 8
# More than a held message's commands can take up.
ROOM_FOR_COMMANDS = 2000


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
    text = clipped(text)[0]
    if not is_worth_holding(text):
        return None
    staying = seat.drafts.exclude(text=text).order_by("-pk").values("pk")[: MOST_HELD - 1]
    seat.drafts.exclude(pk__in=staying).delete()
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


def warning(held: int) -> str:
    """Returns what to tell a player who has so many held messages, if that is near the most."""
    if held < MOST_HELD - WARNED_AHEAD:
        return ""
    return _(
        "You have {count} held messages in this film. We keep the latest {most}, and each further "
        "one deletes the oldest, so please send or discard some on the film's page."
    ).format(count=held, most=MOST_HELD)


def left_by(proposal: Proposal) -> Draft | None:
    """Stores the words that a message held back. Returns the draft that its receipt is about."""
    chores, seat = proposal.chores, proposal.seat
    conflict = proposal.state_before.conflict
    had_side = conflict and conflict.choice(proposal.me)
    if had_side and any(isinstance(event, e.SideChosen | e.Undone) for event in proposal.events):
        # It was written for a side that no longer holds.
        seat.drafts.filter(code=Draft.Code.SEALED).update(code=Draft.Code.WITHHELD)
    remarks = (f"{spell(Verb.OOC)}\n{text}" for text in chores.sealed_talk)
    keep(seat, join(chores.sealed_story, *remarks), Draft.Code.SEALED, moment=proposal.moment)
    draft = keep(seat, join(*chores.withheld), Draft.Code.WITHHELD)
    if chores.held:
        reason = chores.question.words if chores.question else ""
        draft = keep(seat, chores.held, Draft.Code.UNCLEAR, reason, proposal.moment) or draft
    if not draft and any(isinstance(event, e.Undone) and event.posts for event in proposal.events):
        return seat.drafts.filter(code=Draft.Code.UNDONE).order_by("pk").last()
    # A question that is asked again is still about the words that it was asked for.
    still_held = seat.drafts.filter(pk=chores.still_held).first() if chores.still_held else None
    return still_held or draft


def passed_over(seat: Seat, moment: Moment, now_held: Draft | None) -> str:
    """Returns the words that we had asked about, if the reply left them lying and they matter."""
    if not moment.draft or (now_held and now_held.pk == moment.draft):
        return ""
    draft = seat.drafts.filter(pk=moment.draft, code=Draft.Code.UNCLEAR).first()
    words = join(*prose_of(draft.text)) if draft else ""
    return words if len(words.split()) >= WORTH_A_REMINDER else ""


def forget_those_sent(seat: Seat, text: str, but: Draft | None) -> None:
    """Deletes each draft whose words have been sent again; a bare command, at any move."""
    for draft in Draft.objects.filter(seat=seat.pk):
        # A far longer one can't have been sent again, and would be slow to read at every move.
        if draft == but or len(draft.text) > len(text) + ROOM_FOR_COMMANDS:
            continue
        prose = prose_of(draft.text)
        if all(words in text for words in prose) if prose else has_game_move(text):
            draft.delete()
