"""Plays a move of the rules: checks that it is not stale, and puts its words where they belong."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto

from django.utils.translation import gettext as _

from games.door import ahead
from games.door.intents import Play
from games.door.problem import Code, Problem
from games.door.proposal import Proposal, Writing
from games.door.sentences import sentence
from games.lexicon.text import join, one_line, one_stop
from games.rules import commands as c
from games.rules import events as e
from games.rules.ahead import WORDED
from games.rules.narration import TELLINGS, telling_owed
from games.rules.state import Owed, Status
from games.rules.waits import waits
from zombiecinema.accounts.models import LONGEST_NAME


class Words(Enum):
    """What becomes of the text that comes with a move."""

    # It is the move's own post, which the move needs; or which it may have.
    POST = auto()
    OPTIONAL_POST = auto()
    # Before the move, which may roll the dice or close the scene and so end free play.
    STORY_FIRST = auto()
    STORY_AFTER = auto()
    # Before the move, since a post would bring back a player who has just gone.
    TALK_FIRST = auto()
    TALK_AFTER = auto()


Check = Callable[[Proposal], None]
# What must be as its mail or page showed it, and where its words go. Others never go stale.
MOVES: dict[type[c.Move], tuple[Check | None, Words]] = {
    c.Cast: (None, Words.POST),
    c.Begin: (None, Words.TALK_FIRST),
    c.Frame: (Proposal.same_turn, Words.POST),
    c.PassTurn: (Proposal.same_turn, Words.TALK_FIRST),
    c.Consent: (Proposal.same_framing, Words.STORY_AFTER),
    c.Refuse: (Proposal.same_framing, Words.TALK_FIRST),
    c.Tell: (Proposal.same_turn, Words.POST),
    c.Enter: (Proposal.same_turn, Words.STORY_AFTER),
    c.Done: (Proposal.same_turn, Words.STORY_FIRST),
    c.Close: (Proposal.same_turn, Words.STORY_FIRST),
    c.Challenge: (Proposal.same_turn, Words.POST),
    c.Accept: (Proposal.same_challenge, Words.STORY_FIRST),
    c.BackDown: (Proposal.same_challenge, Words.STORY_FIRST),
    c.ChooseSide: (Proposal.same_challenge, Words.STORY_FIRST),
    c.Narrate: (Proposal.same_turn, Words.POST),
    c.AddNothing: (Proposal.same_turn, Words.TALK_FIRST),
    c.FillGap: (None, Words.POST),
    c.Sacrifice: (Proposal.same_board, Words.OPTIONAL_POST),
    c.DeclineRescue: (Proposal.same_turn, Words.TALK_FIRST),
    c.Talk: (None, Words.POST),
    c.Rewrite: (None, Words.POST),
    c.Pause: (None, Words.TALK_FIRST),
    c.GoAway: (None, Words.TALK_FIRST),
    c.Quit: (None, Words.TALK_FIRST),
}


GIVEN_AHEAD: dict[Owed, Check] = {
    Owed.NARRATE: Proposal.same_challenge,
    Owed.ANSWER: Proposal.same_framing,
    Owed.SIDE: Proposal.same_framing,
}


def words_of(move: c.Move) -> Words:
    if isinstance(move, c.GiveAhead) and move.ahead.kind in WORDED:
        return Words.POST
    if isinstance(move, c.DeclineRescue) and move.narrated:
        return Words.POST
    return MOVES.get(type(move), (None, Words.TALK_AFTER))[1]


def play(proposal: Proposal, intent: Play) -> None:
    if isinstance(intent.move, c.GiveAhead):
        if check := GIVEN_AHEAD.get(intent.move.ahead.kind):
            check(proposal)
        intent = replace(intent, move=ahead.if_owed_now(proposal, intent.move))
    move, text, words = _as_things_stand(proposal, intent), intent.text, words_of(intent.move)
    if check := MOVES.get(type(move), (None,))[0]:
        check(proposal)
    _require_sense(proposal, move, text)
    if words is Words.TALK_FIRST:
        proposal.talk(text)
    elif words is Words.STORY_FIRST and text and proposal.can(move):
        ends_play = isinstance(move, c.Done | c.Close)
        play(proposal, Play(c.Tell(move.seat, more=ends_play), text))

    before, was_paused = len(proposal.events), proposal.state.status is Status.PAUSED
    own = words in (Words.POST, Words.OPTIONAL_POST)
    post = proposal.play(move, text if own else "", intent.title if own else "")
    _follow_up(proposal, move, intent, proposal.events[before:])
    said = sentence(
        proposal, replace(intent, move=move), post, proposal.events[before:], was_paused
    )
    proposal.understood.append(one_stop(said))

    if words is Words.STORY_AFTER and text and proposal.can(c.Tell(move.seat)):
        play(proposal, Play(c.Tell(move.seat), text))
    elif words in (Words.STORY_AFTER, Words.TALK_AFTER):
        proposal.talk(text)


def name_character(proposal: Proposal, name: str) -> None:
    if not name or not proposal.state.seat(proposal.me).cast:
        raise Problem(_("Describe your character in a few sentences."), code=Code.NEEDS_TEXT)
    proposal.chores.seat["character"] = _character_name(name)
    proposal.say(_("You play {name}."), name=proposal.chores.seat["character"])


def _character_name(typed: str) -> str:
    if len(name := one_line(typed)) > LONGEST_NAME:
        problem = _("A name can have {most} characters.")
        raise Problem(problem.format(most=LONGEST_NAME), code=Code.TOO_LONG)
    return name


def _as_things_stand(proposal: Proposal, intent: Play) -> c.Move:
    """Returns the move as this seat's own, with the facts of any post that it names."""
    move = replace(intent.move, seat=proposal.me)
    match move:
        case c.TakeBack(told=told):
            return replace(move, told=proposal.own_post(told.post).told)
        case c.Object(told=told) | c.Veto(told=told):
            return replace(move, told=proposal.standing_post(told.post).told)
        case c.Tell(overrules=c.Told(post), cites=cites):
            # Without a citation only the active player could ever overrule (R31).
            cites = proposal.state.zombies if cites is None else cites
            return replace(move, overrules=proposal.standing_post(post).told, cites=cites)
        case c.Sacrifice():
            return replace(move, narrated=bool(intent.text))
        case c.Narrate() if late := proposal.own_gap():
            return c.FillGap(move.seat, late)
    return move


def _require_sense(proposal: Proposal, move: c.Move, text: str) -> None:
    """Raises for a move that the rules would take, but that can't be what its player means."""
    if words_of(move) is Words.POST and not text and proposal.can(move):
        raise Problem(_("That move needs some words."), code=Code.NEEDS_TEXT)
    if isinstance(move, c.Extend) and proposal.can(move):
        _require_time_to_give(proposal)
    if isinstance(move, c.Narrate):
        owed, asked = telling_owed(proposal.state, move.seat), proposal.moment.asks(*TELLINGS)
        if owed and asked and asked[0].kind is not owed:
            problem = _("What that asked for has been told, and something else is owed now.")
            raise Problem(problem, code=Code.STALE)


def _follow_up(proposal: Proposal, move: c.Move, intent: Play, events: list[e.Event]) -> None:
    """Notes what a move changes outside the rules."""
    chores = proposal.chores
    match move:
        case c.Cast():
            chores.seat["character"] = _character_name(intent.title) or proposal.seat.character
        case c.Rewrite(post=post) if intent.title and _is_sheet(proposal, post):
            chores.seat["character"] = _character_name(intent.title)
        case c.TakeBack(told=told):
            for event in events:
                if isinstance(event, e.TakenBack) and event.moved_to:
                    row = proposal.earlier_post(told.post)
                    proposal.writings[event.moved_to] = Writing(join(row.title, row.text))
        case c.ChangePace(seconds=seconds):
            chores.pace = timedelta(seconds=seconds)
        case c.GiveAhead():
            # Nothing else would show them that a message with nothing but this has arrived.
            chores.answer |= all(isinstance(event, e.PRIVATE) for event in proposal.events)
        case c.Pause():
            chores.resume_at = intent.until
        case c.GoAway():
            chores.seat["away_until"] = intent.until
    echoed = c.Draw | c.Discard | c.Trade | c.RefuseOffer | c.GiveOrders | c.WithdrawAhead
    chores.answer |= isinstance(move, echoed | c.Extend | c.Pause | c.Resume | c.GoAway | c.Quit)


def _is_sheet(proposal: Proposal, post: int) -> bool:
    return bool(proposal.seat.sheet and proposal.seat.sheet.number == post)


def _require_time_to_give(proposal: Proposal) -> None:
    rows = proposal.game.waits.select_related("seat")
    if {row.owed for row in rows if row.extended or row.lapsed}.issuperset(waits(proposal.state)):
        problem = _("Each open wait has had its one extension; a pause stops the clocks.")
        raise Problem(problem, code=Code.ALREADY_EXTENDED)
