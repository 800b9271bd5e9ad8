"""Reads plain words about the chat channel. In doubt, story text stops: it can't be called back."""

import re
from functools import cache

from django.utils.translation import gettext as _

from games import lexicon
from games.door.chat import AllowStory, Mention
from games.door.intents import Intent, Note, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.chat import usage
from games.language.parse import Part, as_message
from games.language.readers import plain_answer
from games.lexicon.text import join
from games.models import Chat, ChatSeat

# Anything longer is more likely story.
LONGEST = 300
CHAT_ID = re.compile(r"(?<![\w/])(?:[0-9]{17,20}|[UW](?=[A-Z]*[0-9])[A-Z0-9]{8,14})\b")


def settles(message: Proposal, parts: list[Part]) -> bool:
    """Proposes what a reply says about the chat. Says whether that was all of it."""
    bare = not any(part.verb or part.unknown for part in parts)
    text = join(*(part.text for part in parts)) if bare else ""
    intents = _unasked(message, text) if 0 < len(text) <= LONGEST else []
    if not intents and message.moment.chat:
        intents = _answer(message, parts, text)
    for intent in intents:
        propose(message, intent)
    if not intents and len(text) <= LONGEST and _says(text, "service"):
        propose(message, Note(_hint(message)))
    return bool(intents)


def _unasked(message: Proposal, text: str) -> list[Intent]:
    """Returns what a reply to any mail asks of the channel."""
    if (found := CHAT_ID.search(text)) and _has_chat(message):
        is_only_that = _says(text, "service", "channel", "mention") or len(text) < LONGEST / 4
        return [Mention(found[0])] if is_only_that and not _says(text, "against") else []
    if not (_says(text, "against") and _says(text, "service", "channel")):
        return []
    own = ChatSeat.objects.filter(seat=message.seat).first()
    # Without the service's name it may be fiction, so their words are kept.
    kept: list[Intent] = [] if _says(text, "service") else [Withhold(as_message(text))]
    if own and own.agrees and _says(text, "story"):
        return [AllowStory(False), *kept]
    return [Mention(""), *kept] if own and own.chat_id and _says(text, "mention") else []


def _answer(message: Proposal, parts: list[Part], text: str) -> list[Intent]:
    """Reads a reply to the mail that asked about story text."""
    try:
        agrees = plain_answer(parts, message.names, Problem(usage()))
    except Problem:
        if not _says(text, "against"):
            raise
        agrees = False
    return [] if agrees is None else [AllowStory(agrees)]


def _hint(message: Proposal) -> str:
    if _has_chat(message):
        return _("About the chat channel: {how}").format(how=usage())
    return _(
        "Your Discord or Slack channel can follow this film. The host replies /chat and the "
        "address of one of its webhooks."
    )


def _has_chat(message: Proposal) -> bool:
    return Chat.objects.filter(game=message.game).exists()


def _says(text: str, *keys: str) -> bool:
    return bool(_phrases(keys).search(" ".join(text.split())))


@cache
def _phrases(keys: tuple[str, ...]) -> re.Pattern[str]:
    listed = (each for book in lexicon.read("chat").values() for key in keys for each in book[key])
    return re.compile(rf"\b(?:{'|'.join(listed)})\b", re.I)
