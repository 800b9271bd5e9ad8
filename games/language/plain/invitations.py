"""Reads the answer to an invitation: a character, a yes without one, or a no."""

from games.language.plain.character import find_name
from games.language.plain.choices import choose, is_touched
from games.language.plain.phrasebook import phrasebook
from games.language.plain.questions import CAST
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import verbatim

LONGEST_BARE_NAME = 6


def read_invitation(reply: Reply) -> Sense | None:
    """Returns what the reply says to the invitation. None leaves it to be talk or a request."""
    meaning = choose(reply, CAST)
    no_mail = bool(reply.stated("stop_mail", asking_too=True))
    player = reply.situation.names.all[reply.situation.me - 1].player
    story = verbatim(reply.story)
    name = find_name(story, player)
    described = any(
        match.tag in ("person", "trait", "naming")
        for sentence in reply.story[:12]
        for match in phrasebook().casting.find(sentence.words)
    )
    if meaning is Meaning.DECLINE and not (name and described):
        return Sense(meaning, talk=verbatim(reply.sentences), no_mail=no_mail)
    if no_mail:
        return reply.unsure(Doubt.STOP_OR_LEAVE)
    if meaning is Meaning.DECLINE or (not meaning and "decline" in reply.tags and not name):
        return reply.unsure(Doubt.CHOICE)
    if name or described:
        return reply.sense(Meaning.WRITE, name=name)
    if bare := _bare_name(reply, player):
        return bare
    asks = any(each.is_question and each.unknown for each in reply.clauses)
    if reply.stated("join") or (not asks and (meaning or is_touched(reply, CAST))):
        return reply.unsure(Doubt.CHARACTER)
    return reply.unsure(Doubt.CHARACTER) if reply.story or not reply.is_clear else None


def _bare_name(reply: Reply, player: str) -> Sense | None:
    """A name alone weighs nothing as story, so it is looked for in the talk."""
    unread = [each for each in reply.sentences if any(c.unknown for c in reply.clauses_of(each))]
    text = verbatim(unread)
    if len(text.split()) <= LONGEST_BARE_NAME and (name := find_name(text, player)):
        talk = verbatim(each for each in reply.sentences if each not in unread)
        if not any(each.cues & {"table", "chat"} or each.has_question_mark for each in unread):
            return Sense(Meaning.WRITE, story=text, talk=talk, name=name)
    return None
