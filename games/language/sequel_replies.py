"""Reads a reply in plain words to a film's last mail, or to the invitation to its sequel."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import AskForSequel, Intent, Note, Remark
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.sequels import Rejoin, casualty_of, obstacle, stays_dead, survivor_of
from games.language.chatter import is_courtesy
from games.language.labels import Label, find_label
from games.language.parse import parse
from games.language.replies import interpret_reply
from games.language.restoring import not_about_publishing
from games.language.sequel_words import (
    find_return,
    find_wish,
    has_yes_or_no,
    mentions_sequel,
    wants_to_rejoin,
)
from games.language.sequels import sequel_label, survivor_label
from games.lexicon import either
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.models import Game
from games.rules.state import Status

# A longer reply is about more than this, and its wish may be a character's.
LONGEST_REPLY = 1500
WAYS_BACK = {Verb.SEQUEL, Verb.SURVIVOR, Verb.RESUME, Verb.UNDO}
PUBLISHING = re.compile(rf"\b{either('publishing')}", re.I)


def about_sequel(message: Proposal, text: str, labels: Sequence[Label]) -> list[Intent]:
    """Returns the intents of a reply in plain words, or nothing if it is about something else."""
    state, game = message.state, message.game
    casting = bool(game.prequel_id) and state.status is Status.CASTING
    if len(text) > LONGEST_REPLY or not (casting or state.status is Status.FINISHED):
        return []
    if any(part.verb or part.unknown for part in parse(text)):
        return []
    if casting:
        return _about_survivor(message, text, labels)
    return [] if obstacle(game, state) else _about_playing_again(message, text, labels)


def _about_playing_again(message: Proposal, text: str, labels: Sequence[Label]) -> list[Intent]:
    wish = find_wish(text)
    if not (wish or mentions_sequel(text)):
        return []
    # The same mail asks who may read the film, and a yes to a sequel is no yes to that.
    if message.moment.publishing and not PUBLISHING.search(text):
        message.moment = replace(message.moment, publishing=False)
        if has_yes_or_no(text):
            propose(message, Note(not_about_publishing()))
    if wish:
        propose(message, AskForSequel())
        if wish.rest:
            interpret_reply(message, wish.rest, labels)
    else:
        interpret_reply(message, text, labels)
        line = _("Your words have started no sequel. For one, reply “{again}”.")
        propose(message, Note(line.format(again=sequel_label().words)))
    return message.intents


def _about_survivor(message: Proposal, text: str, labels: Sequence[Label]) -> list[Intent]:
    if not (returning := survivor_of(message.game, message.player.pk)):
        return _about_casualty(message, text)
    label = survivor_label(returning)
    if not find_label(text, [label]):
        if not (found := find_return(text, returning.name)):
            return []
        text = join(label.words, found.rest, between="\n")
    return interpret_reply(message, text, [label, *labels])


def _about_casualty(message: Proposal, text: str) -> list[Intent]:
    """Answers a wish to play a dead character again, which would pass for a description."""
    # After our question, a name is the name of the character that they have described.
    name = "" if message.moment.asking else casualty_of(message.game, message.player.pk)
    found = find_return(text, name) if name else None
    if found and (not found.rest or is_courtesy(found.rest)):
        propose(message, Remark(stays_dead(name), urgent=True))
    return message.intents


def about_rejoining(game: Game, text: str) -> list[Intent]:
    """Reads a reply from someone who has left a sequel."""
    if not game.prequel_id or game.finished_at or len(text) > LONGEST_REPLY:
        return []
    verbs = {part.verb for part in parse(text)} - {None}
    return [Rejoin()] if (verbs <= WAYS_BACK if verbs else wants_to_rejoin(text)) else []
