"""Reads a reply in plain words to a film's last mail, or to the invitation to its sequel."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import AskForSequel, Intent, Note
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.sequels import obstacle, survivor_of
from games.language.labels import Label, find_label
from games.language.parse import parse
from games.language.replies import interpret_reply
from games.language.restoring import not_about_publishing
from games.language.sequel_words import find_return, find_wish, has_yes_or_no, mentions_sequel
from games.language.sequels import sequel_label, survivor_label
from games.lexicon import either
from games.lexicon.text import join
from games.rules.state import Status

# A longer reply is about more than this, and its wish may be a character's.
LONGEST_REPLY = 1500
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
        return []
    label = survivor_label(returning)
    if not find_label(text, [label]):
        if not (found := find_return(text, returning.name)):
            return []
        text = join(label.words, found.rest, between="\n")
    return interpret_reply(message, text, [label, *labels])
