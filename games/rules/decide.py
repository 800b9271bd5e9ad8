"""Judges one command, and plays on by itself until the film needs somebody again."""

from collections.abc import Callable
from typing import Any

from games.rules import (
    ahead,
    brink,
    casting,
    conflict,
    defaults,
    hosting,
    last_word,
    narration,
    presence,
    turns,
    undo,
)
from games.rules import commands as c
from games.rules import events as e
from games.rules.dice import Dice
from games.rules.refusals import Reason, Refusal, Refused, require
from games.rules.state import By, State, Status
from games.rules.table import Table
from games.rules.waits import waits

RULES: dict[type[c.Command], Callable[[Table, Any], None]] = {
    c.AddSeat: casting.add_seat,
    c.Draw: casting.draw,
    c.Discard: casting.discard,
    c.Trade: casting.trade,
    c.RefuseOffer: casting.refuse_offer,
    c.Cast: casting.cast,
    c.Begin: casting.begin_now,
    c.ChangePremise: hosting.change_premise,
    c.ProposeSetting: hosting.propose_setting,
    c.ChooseStarter: hosting.choose_starter,
    c.Remove: hosting.remove,
    c.HandOverHosting: hosting.hand_over_hosting,
    c.Cancel: hosting.cancel,
    c.Frame: turns.frame,
    c.PassTurn: turns.pass_turn,
    c.Consent: turns.consent,
    c.Refuse: turns.refuse,
    c.Tell: turns.tell,
    c.Enter: turns.enter,
    c.Done: turns.done,
    c.Close: turns.ask_to_close,
    c.Challenge: conflict.challenge,
    c.Accept: conflict.accept,
    c.BackDown: conflict.back_down,
    c.ChooseSide: conflict.choose_side,
    c.Narrate: narration.narrate,
    c.AddNothing: narration.add_nothing,
    c.FillGap: narration.fill_gap,
    c.Sacrifice: brink.sacrifice,
    c.DeclineRescue: brink.decline_rescue,
    c.Talk: last_word.talk,
    c.TakeBack: last_word.take_back,
    c.Undo: undo.undo,
    c.Object: last_word.object_to,
    c.Veto: last_word.veto,
    c.XCard: last_word.xcard,
    c.Rewrite: last_word.rewrite,
    c.Extend: presence.extend,
    c.ChangePace: presence.change_pace,
    c.Pause: presence.pause,
    c.Resume: presence.resume,
    c.EndPause: presence.end_pause,
    c.GoAway: presence.go_away,
    c.EndAbsence: presence.end_absence,
    c.Quit: presence.quit_film,
    c.HandOverSeat: presence.hand_over_seat,
    c.GiveOrders: presence.give_orders,
    c.GiveAhead: ahead.give,
    c.WithdrawAhead: ahead.withdraw,
    c.PlayAhead: ahead.allow_play,
    c.TimeOut: defaults.time_out,
}
AFTER_CANCELLING = (c.Talk, c.XCard, c.Rewrite, c.PlayAhead)


def decide(state: State, command: c.Command, dice: Dice) -> list[e.Event] | Refusal:
    table = Table(state, dice)
    if refusal := attempt(table, command):
        return refusal
    while ahead.lapse_one(table) or _move_on(table) or _answer_for_someone(table):
        pass
    return table.events


def what_follows(state: State, dice: Dice, quiet: bool = False) -> list[e.Event]:
    """Returns what comes of the moves given ahead, once a whole message or default has applied.

    They wait until then, so that the rest of a message can't land in a scene that it never saw.
    """
    events = decide(state, c.PlayAhead(quiet), dice) if state.ahead else []
    assert not isinstance(events, Refusal)
    return events


def attempt(table: Table, command: c.Command) -> Refusal | None:
    """The command's own effect, without what follows from it."""
    try:
        is_open = not table.state.cancelled or isinstance(command, AFTER_CANCELLING)
        require(is_open, Reason.CANCELLED)
        if isinstance(command, c.GoAway | c.Quit | c.GiveOrders | c.GiveAhead | c.WithdrawAhead):
            presence.require_player(table, command.seat)
        elif isinstance(command, c.Move):
            presence.show_up(table, command.seat)
        RULES[type(command)](table, command)
    except Refused as refused:
        return refused.refusal
    return None


def _move_on(table: Table) -> bool:
    """Take the one step that needs nobody's word, if there is one."""
    state = table.state
    if state.status is Status.CASTING and casting.everyone_has_cast(state):
        casting.begin(table)
    elif state.status is not Status.PLAYING:
        return False
    elif objection := last_word.unanimous(state):
        table.record(e.PostStruck(objection.post, objection.author, e.Strike.OBJECTION, True))
    elif doomed := brink.newly_doomed(state):
        brink.call_for_rescue(table, doomed[0])
    elif state.brink or any(struck.rewrite_owed for struck in state.struck):
        return False
    elif state.exited:
        brink.after_the_exits(table)
    elif state.advance_due and state.on_board:
        turns.advance_zombies(table)
    elif waits(state):
        return False
    elif state.conflict and not state.conflict.decided:
        conflict.roll(table, state.conflict)
    elif state.scene:
        turns.close_scene(table)
    else:
        table.record(e.FilmFinished())
    return True


def _answer_for_someone(table: Table) -> bool:
    if table.state.status is not Status.PLAYING:
        return False
    for wait in waits(table.state):
        if given := ahead.answering(table.state, wait):
            if table.plays_ahead:
                ahead.play(table, given)
                return True
            continue
        if defaults.follow_order(table, wait):
            return True
        if table.state.seat(wait.seat).away:
            defaults.take_default(table, wait, By.ABSENCE)
            return True
    return False
