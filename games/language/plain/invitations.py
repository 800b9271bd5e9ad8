"""Reads the answer to an invitation: a character, a yes without one, or a no."""

from games.language.plain.character import is_card
from games.language.plain.choices import NOES, choose, is_touched
from games.language.plain.naming import find_name
from games.language.plain.phrasebook import phrasebook
from games.language.plain.questions import CAST
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import Sentence, verbatim

LONGEST_BARE_NAME = 6
SENTENCES_READ = 12


def read_invitation(reply: Reply) -> Sense | None:
    """Returns what the reply says to the invitation. None leaves it to be talk or a request."""
    meaning = choose(reply, CAST)
    no_mail = bool(reply.stated("stop_mail", asking_too=True) or reply.hinted("stop_mail"))
    name = find_name(verbatim(reply.sentences), reply.situation.players) if reply.story else ""
    described = any(map(_describes, reply.story[:SENTENCES_READ]))
    if meaning is Meaning.DECLINE and not (name and described):
        return Sense(meaning, talk=verbatim(reply.sentences), no_mail=no_mail)
    if no_mail:
        return reply.unsure(Doubt.STOP_OR_LEAVE)
    refuses = reply.tags & (NOES | {"decline"}) or reply.touches("decline")
    refuses = refuses and not (described or reply.stated("join"))
    if meaning is Meaning.DECLINE or (refuses and not meaning and not name):
        return reply.unsure(Doubt.CHOICE)
    if name or described:
        return as_character(reply, name)
    if bare := _bare_name(reply):
        return bare
    asks = any(each.is_question and each.unknown for each in reply.clauses)
    if reply.stated("join") or (not asks and (meaning or is_touched(reply, CAST))):
        return reply.unsure(Doubt.CHARACTER)
    if reply.story and not asks:
        return reply.unsure(Doubt.CHARACTER)
    if asks and not (any(map(_describes, reply.story)) or any(map(is_card, reply.sentences))):
        return _talk(reply)
    # Other words may well be a character that we missed, or a polite no.
    return reply.unsure(Doubt.CHARACTER if asks or "later" in reply.tags else Doubt.CHOICE)


def as_character(reply: Reply, name: str) -> Sense:
    """Returns the reply as a character. The sentence that names them is in the description."""
    naming = [each for each in reply.sentences if name and name in each.text][:1]
    told = {*reply.story, *naming} if reply.story else set(reply.sentences)
    story = verbatim(each for each in reply.sentences if each in told)
    talk = verbatim(each for each in reply.sentences if each not in told)
    return Sense(Meaning.WRITE, story=story, talk=talk, name=name)


def _talk(reply: Reply) -> Sense | None:
    return Sense(Meaning.TALK, talk=verbatim(reply.sentences)) if reply.story else None


def _describes(sentence: Sentence) -> bool:
    """Whether it describes somebody who is not the sender, or the sender's mother."""
    tags = {match.tag for match in phrasebook().casting.find(sentence.words)}
    own = sentence.cues & {"address", "chat"} and "naming" not in tags
    return bool(tags & {"person", "trait"}) and not (own or "asking" in sentence.cues)


def _bare_name(reply: Reply) -> Sense | None:
    """A name alone weighs nothing as story, so it is looked for in the talk."""
    if len(reply.sentences) > SENTENCES_READ:
        return None
    unread = [each for each in reply.sentences if any(c.unknown for c in reply.clauses_of(each))]
    text = verbatim(unread)
    if len(text.split()) <= LONGEST_BARE_NAME and (
        name := find_name(text, reply.situation.players)
    ):
        talk = verbatim(each for each in reply.sentences if each not in unread)
        if not any(each.cues & {"table", "chat"} or each.has_question_mark for each in unread):
            return Sense(Meaning.WRITE, story=text, talk=talk, name=name)
    return None
