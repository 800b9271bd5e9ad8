"""Words whose meaning depends on what was asked: narrate, pass, yes, no, and the synonyms."""

import re

from django.utils.translation import gettext as _

from games.language import conflicts, preferences, scenes, table
from games.language.parse import Part
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb
from games.rules import commands as c
from games.rules.narration import TELLINGS, telling_owed
from games.rules.state import Owed, Stance


def narrate(message: Proposal, part: Part) -> None:
    gaps = [gap for gap in message.state.gaps if message.me in gap.seats]
    numbered = re.fullmatch(r"#?(\d{1,7})\.?", part.argument)
    text = part.text if numbered else part.prose
    if not text:
        raise Problem(_("Write the narration under the /narrate line."))
    owed = telling_owed(message.state, message.me)
    asked = message.moment.asks(*TELLINGS)
    if numbered:
        _fill(message, int(numbered[1]), text)
    elif late := own_gap(message):
        _fill(message, late, text)
    elif gaps and not owed and not asked:
        _fill(message, gaps[0].post, text)
    else:
        message.same_turn()
        if owed and asked and asked[0].kind is not owed:
            raise Problem(_("What that asked for has been told, and something else is owed now."))
        message.say(
            _("You narrated, as post {post}."), post=message.play(c.Narrate(message.me), text)
        )


def own_gap(message: Proposal) -> int | None:
    """The gap that silence left where the answered mail asked for a narration."""
    kinds = {TELLINGS[wait.kind] for wait in message.moment.asks(*TELLINGS)}
    for gap in message.state.gaps:
        if message.me in gap.seats and gap.kind in kinds and gap.turn == message.moment.turn:
            return gap.post
    return None


def _fill(message: Proposal, post: int, text: str) -> None:
    message.play(c.FillGap(message.me, post), text)
    message.say(_("Your text fills the gap at post {post}."), post=post)


def accept(message: Proposal, part: Part) -> None:
    """Accept and consent are never both legal, so they are one word."""
    if message.owes(Owed.CONSENT) or (part.verb is Verb.CONSENT and not message.state.conflict):
        scenes.consent(message, part)
    else:
        conflicts.accept(message, part)


def refuse(message: Proposal, part: Part) -> None:
    can_refuse = message.can(c.Refuse(message.me))
    can_back_down = message.can(c.BackDown(message.me))
    meant_refuse = part.verb is Verb.REFUSE
    if can_refuse != can_back_down:
        # A late "/backdown" must not fell a framing, nor a late "/refuse" lose a conflict.
        crossed = (
            message.moment.asks(Owed.ANSWER) if can_refuse else message.moment.asks(Owed.CONSENT)
        )
        meant_refuse = meant_refuse if crossed else can_refuse
    (scenes.refuse if meant_refuse else conflicts.back_down)(message, part)


def pass_on(message: Proposal, part: Part) -> None:
    me, moment, conflict = message.me, message.moment, message.state.conflict
    if moment.asks(Owed.ANSWER):
        raise Problem(_("A challenge can't be passed: do you /accept, or /backdown?"))
    if moment.asks(Owed.CONSENT):
        raise Problem(_("Peril can't be passed: do you /consent, or /refuse?"))
    if moment.asks(Owed.CAST):
        raise Problem(_("To decline the invitation, write /quit."))
    message.same_turn()
    message.talk(part.prose)
    if rescues := moment.asks(Owed.RESCUE):
        for wait in [w for w in rescues if message.can(c.DeclineRescue(me, w.about))] or rescues:
            message.play(c.DeclineRescue(me, wait.about))
            message.say(_("You will not rescue {who}."), who=message.names[wait.about])
    elif moment.asks(Owed.FRAME) and not message.state.scene:
        message.play(c.PassTurn(me))
        message.say(_("You passed your turn."))
    elif moment.asks(*TELLINGS):
        if not message.can(c.AddNothing(me)) and telling_owed(message.state, me):
            raise Problem(_("A narration can't be passed; one line is enough."))
        message.play(c.AddNothing(me))
        message.say(_("You have nothing to add."))
    elif conflict or moment.asks(Owed.SIDE):
        message.same_challenge()
        message.play(c.ChooseSide(me, Stance.PASS))
        message.say(_("You stay out of this conflict."))
    elif moment.asks(Owed.PLAY, Owed.CLOSE):
        scenes.done(message, Part(Verb.DONE))
    else:
        raise Problem(_("Nothing that you could pass was asked of you."))


def yes(message: Proposal, part: Part) -> None:
    moment = message.moment
    rescues = moment.asks(Owed.RESCUE)
    if moment.quitting:
        table.quit_film(message, Part(Verb.QUIT, "yes", part.prose))
    elif moment.asks(Owed.ANSWER):
        conflicts.accept(message, part)
    elif moment.asks(Owed.CONSENT):
        scenes.consent(message, part)
    elif len(rescues) == 1:
        conflicts.give(message, rescues[0].about, 1, part.prose)
    elif moment.asks(Owed.CLOSE):
        scenes.done(message, part)
    elif moment.asks_only_consent:
        preferences.public(message, Part(Verb.PUBLIC, f"yes {part.argument}", part.text))
    else:
        raise Problem(_("A plain yes could mean more than one thing here; please use a command."))


def no(message: Proposal, part: Part) -> None:
    moment = message.moment
    if moment.quitting:
        message.say(_("You stay in the film."))
        message.talk(part.prose)
    elif moment.asks(Owed.ANSWER):
        conflicts.back_down(message, part)
    elif moment.asks(Owed.CONSENT):
        scenes.refuse(message, part)
    elif moment.asks(Owed.RESCUE, Owed.SIDE, Owed.CREDITS):
        pass_on(message, part)
    elif moment.asks_only_consent:
        preferences.public(message, Part(Verb.PUBLIC, "no", part.prose))
    elif moment.draft:
        message.say(_("Your message stays held, and unposted."))
        message.talk(part.prose)
    else:
        raise Problem(_("A plain no could mean more than one thing here; please use a command."))
