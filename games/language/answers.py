"""Words whose meaning depends on what was asked: narrate, pass, yes, no, and the synonyms."""

import re

from django.utils.translation import gettext as _

from games.door.consent import Consent
from games.door.intents import Publish
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import card_offers, casting, conflicts, preferences, scenes, table
from games.language.intending import play, say, talk
from games.language.parse import Part
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.rules import commands as c
from games.rules.narration import TELLINGS, telling_owed
from games.rules.state import Owed, Stance


def narrate(message: Proposal, part: Part) -> None:
    gaps = [gap for gap in message.state.gaps if message.me in gap.seats]
    numbered = re.fullmatch(r"#?(\d{1,7})\.?", part.argument)
    text = part.text if numbered else part.prose
    if not text:
        raise Problem(_("Write the narration under the /narrate line."))
    expected = telling_owed(message.state, message.me) or message.moment.asks(*TELLINGS)
    if numbered:
        play(message, c.FillGap(message.me, int(numbered[1])), text)
    elif gaps and not expected:
        play(message, c.FillGap(message.me, gaps[0].post), text)
    else:
        play(message, c.Narrate(message.me), text)


def accept(message: Proposal, part: Part) -> None:
    """Accepts a challenge or consents to peril, which are never both legal."""
    if card_offers.partners(message):
        talk(message, part.prose)
        card_offers.ask_what_is_given(message)
    elif message.owes(Owed.CONSENT) or (part.verb is Verb.CONSENT and not message.state.conflict):
        scenes.consent(message, part)
    else:
        conflicts.accept(message, part)


def refuse(message: Proposal, part: Part) -> None:
    """Refuses a framing or a card, or backs down, whichever is meant."""
    if card_offers.partners(message):
        casting.keep(message, Part(Verb.KEEP, text=part.prose))
        return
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
    """Declines whatever was asked."""
    me, moment, conflict = message.me, message.moment, message.state.conflict
    if moment.asks(Owed.ANSWER):
        raise Problem(_("A challenge can't be passed: do you /accept, or /backdown?"))
    if moment.asks(Owed.CONSENT):
        raise Problem(_("Peril can't be passed: do you /consent, or /refuse?"))
    if moment.asks(Owed.CAST):
        raise Problem(_("To decline the invitation, write /quit."))
    if moment.asks(Owed.RESCUE):
        _no_rescue(message, part)
        return
    talk(message, part.prose)
    if moment.asks(Owed.FRAME) and not message.state.scene:
        play(message, c.PassTurn(me))
    elif moment.asks(*TELLINGS):
        if not message.can(c.AddNothing(me)) and telling_owed(message.state, me):
            raise Problem(_("A narration can't be passed; one line is enough."))
        play(message, c.AddNothing(me))
    elif conflict or moment.asks(Owed.SIDE):
        play(message, c.ChooseSide(me, Stance.PASS))
    elif moment.asks(Owed.PLAY, Owed.CLOSE):
        scenes.done(message, Part(Verb.DONE))
    else:
        message.same_turn()
        raise Problem(_("Nothing that you could pass was asked of you."))


def _no_rescue(message: Proposal, part: Part) -> None:
    """Declines the rescue of the one who is named, or else of all."""
    doomed, words = [wait.about for wait in message.moment.asks(Owed.RESCUE)], part.prose
    try:
        named, rest = message.names.find(part.argument)
    except Problem:
        named, rest = 0, ""
    if named in doomed:
        doomed, words = [named], join(rest, part.text, between="\n")
    talk(message, words)
    moves = [c.DeclineRescue(message.me, seat) for seat in doomed]
    for move in list(filter(message.can, moves)) or moves:
        play(message, move)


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
        say(message, _("You stay in the film."))
        talk(message, part.prose)
    elif moment.asks(Owed.ANSWER):
        conflicts.back_down(message, part)
    elif moment.asks(Owed.CONSENT):
        scenes.refuse(message, part)
    elif moment.asks(Owed.RESCUE, Owed.SIDE, Owed.CREDITS):
        pass_on(message, part)
    elif moment.asks_only_consent:
        propose(message, Publish(Consent(agrees=False)))
        talk(message, part.prose)
    elif moment.draft:
        say(message, _("Your message stays held, and unposted."))
        talk(message, part.prose)
    else:
        raise Problem(_("A plain no could mean more than one thing here; please use a command."))
