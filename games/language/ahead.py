"""The commands that give a move ahead: `/next`, `/ifwin` and `/ahead`."""

import re

from django.utils.translation import gettext as _

from games.door import ahead
from games.door.intents import Note, Withhold
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.sentences import orders_sentence
from games.language import scenes
from games.language.intending import play, say
from games.language.parse import Part, as_message
from games.lexicon import either, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, find_verb
from games.rules import commands as c
from games.rules.state import Ahead, Owed, Stance

STANCES = {Verb.ALLY: Stance.ALLY, Verb.SUPPORT: Stance.SUPPORT}
PREPOSITION = re.compile(rf"^{either('with', 'against', 'for')}\s+", re.I)


def next_framing(message: Proposal, part: Part) -> None:
    if _withdraws(message, part, Owed.FRAME):
        return
    title, text = scenes.title_and_text(part)
    move, more_text = scenes.framing(message, part)
    if not (text := join(text, more_text)):
        problem = _("Describe the scene under the /next line: where, when, and what we see.")
        raise Problem(problem, code=Code.NEEDS_TEXT)
    given = Ahead(message.me, Owed.FRAME, present=move.present, peril=move.peril)
    play(message, c.GiveAhead(message.me, given), text, title)


def narration(message: Proposal, part: Part) -> None:
    if _withdraws(message, part, Owed.NARRATE):
        return
    if not part.prose:
        raise Problem(_("Write the narration under the /ifwin line."), code=Code.NEEDS_TEXT)
    if ahead.is_settled(message):
        propose(message, Withhold(as_message(part.prose)))
        line = _("No win was yours to tell, so the narration that you wrote ahead is not used.")
        propose(message, Note(line))
        return
    play(message, c.GiveAhead(message.me, Ahead(message.me, Owed.NARRATE)), part.prose)
    clash = message.state.conflict
    if clash and clash.choice(message.me) and message.me not in clash.rollers:
        propose(message, Note(_("Only a rival or an ally can come to narrate a win.")))


def answer(message: Proposal, part: Part) -> None:
    """Plays `/ahead`, which without a word says what is waiting to be played."""
    me, typed = message.me, part.argument.strip(".! ")
    if not typed:
        _list_what_is_given(message)
    elif _is_withdrawal(typed):
        kinds = [kind for kind in (Owed.ANSWER, Owed.SIDE) if message.state.given_ahead(me, kind)]
        for kind in kinds or [Owed.ANSWER]:
            play(message, c.WithdrawAhead(me, kind))
    else:
        play(message, c.GiveAhead(me, _answer(message, typed)))
    if part.text:
        scenes.tell(message, part.text)


def _list_what_is_given(message: Proposal) -> None:
    state, names = message.state, message.names
    texts = dict(message.seat.words_ahead.values_list("kind", "text"))
    given = [each for each in state.ahead if each.seat == message.me]
    for each in given:
        say(message, ahead.describe(each, state, names, texts.get(each.kind, ""), whole=True))
    if not given:
        say(message, _("You have given nothing ahead."))
    say(message, orders_sentence(state.seat(message.me).orders, names), urgent=True)


def _answer(message: Proposal, typed: str) -> Ahead:
    first, _space, rest = typed.partition(" ")
    verb, rest = (find_verb(typed), "") if find_verb(typed) else (find_verb(first), rest)
    if verb not in (Verb.ACCEPT, Verb.BACKDOWN, Verb.PASS, *STANCES):
        raise Problem(
            _("An answer ahead is one of: accept, backdown, ally WHO, support WHO, pass, clear.")
        )
    if verb is Verb.PASS:
        return Ahead(message.me, Owed.SIDE)
    who = message.names.find(PREPOSITION.sub("", rest))[0] if rest or verb in STANCES else None
    if verb in STANCES:
        return Ahead(message.me, Owed.SIDE, stance=STANCES[verb], target=who)
    return Ahead(message.me, Owed.ANSWER, accepts=verb is Verb.ACCEPT, target=who)


def _withdraws(message: Proposal, part: Part, kind: Owed) -> bool:
    if withdraws := _is_withdrawal(part.prose):
        play(message, c.WithdrawAhead(message.me, kind))
    return withdraws


def _is_withdrawal(typed: str) -> bool:
    return fold(typed[:40].strip(".! ")) in words("clear", "none", "off", "withdraw")
