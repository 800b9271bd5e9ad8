"""Reads what people ask for at any time: more time, a break, an end to the mail."""

from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense, Topic
from games.language.plain.sentences import verbatim
from games.language.plain.topics import find_topics

# These count also as a polite question: "Could I have another day?"
ASKED_FOR = {
    "pause": Meaning.PAUSE,
    "extend": Meaning.EXTEND,
    "resume": Meaning.RESUME,
    "was_story": Meaning.WAS_STORY,
    "undo": Meaning.UNDO,
}
STATED = {"back": Meaning.BACK, "enter": Meaning.ENTER}
BREAKS = {"pause": Meaning.PAUSE, "away": Meaning.AWAY, "extend": Meaning.EXTEND}
REQUESTS = frozenset(
    {
        *ASKED_FOR,
        *STATED,
        "recap",
        "away",
        "without_me",
        "stop_mail",
        "leave",
        "challenge",
        "wager",
        "give_steps",
    }
)


def wants_out(reply: Reply) -> bool:
    """Whether the sender may want no more mail, or to leave the film. We then ask which."""
    if _asks_if_dead(reply):
        return False
    said = any(
        each.said & {"stop_mail", "leave"} and not each.negations and not each.only_wonders
        for each in reply.clauses
    )
    return (said or bool(reply.hinted("stop_mail", "leave", asking_too=True))) and not _away(reply)


def _asks_if_dead(reply: Reply) -> bool:
    """Whether "out of the game" is only asked about: "Am I out of the game now?"."""
    out = [each for each in reply.clauses if each.tags & {"stop_mail", "leave"}]
    asks = bool(out) and all(
        each.is_question and "stop_mail" not in each.tags and "requesting" not in each.sentence.cues
        for each in out
    )
    return asks and Topic.DEAD in find_topics(reply.talk)


def read_request(reply: Reply) -> Sense | None:
    """Returns the request that the reply makes, if it makes one."""
    for tag, meaning in ASKED_FOR.items():
        if any(not each.only_wonders for each in reply.stated(tag, asking_too=True)):
            return reply.sense(meaning, when=reply.until)
    if reply.hinted("pause", asking_too=True):
        return reply.sense(Meaning.PAUSE, when=reply.until)
    if away := _away(reply):
        return away
    if reply.hinted("extend", asking_too=True):
        return reply.sense(Meaning.EXTEND, when=reply.until)
    meanings = [meaning for tag, meaning in STATED.items() if reply.stated(tag)][:1]
    meanings += [Meaning.RECAP] if reply.stated("recap", asking_too=True) else []
    if meanings == [Meaning.BACK]:
        # The table likes to hear it, and it is no move at all if they were never away.
        return reply.sense(Meaning.BACK, talk=verbatim(reply.talk))
    if meanings:
        return reply.sense(meanings[0], then=meanings[1] if meanings[1:] else None)
    return None


def half_request(reply: Reply) -> Sense | None:
    """Returns the question to ask if talk only seems to ask for something."""
    if reply.touches("stop_mail", "leave") and not _asks_if_dead(reply):
        return reply.unsure(Doubt.STOP_OR_LEAVE)
    for tag, meaning in BREAKS.items():
        said = any(tag in c.said and not (c.negations or c.only_wonders) for c in reply.clauses)
        if tag == "away":
            said = (said or reply.touches(tag)) and bool(reply.until)
            said = said and "stay_in_touch" not in reply.cues
        if said or (tag != "away" and reply.touches(tag)):
            return reply.unsure(Doubt.CONFIRM, move=meaning, when=reply.until)
    if "requesting" in reply.cues and ("until" in reply.cues or "later" in reply.tags):
        return reply.unsure(Doubt.CONFIRM, move=Meaning.EXTEND)
    asks = any(each.is_question for each in reply.clauses)
    present = asks or "later" in reply.tags or "stay_in_touch" in reply.cues
    if reply.cues & {"dated", "back_on"} and not present:
        return reply.unsure(Doubt.CONFIRM, move=Meaning.AWAY, when=reply.until)
    return None


def _away(reply: Reply) -> Sense | None:
    """Being on holiday is an excuse, unless it has an end or the others are told to play on."""
    when, gone = reply.until, reply.stated("away") or reply.hinted("away")
    go_on = reply.stated("without_me") or reply.hinted("without_me")
    if not gone and not (go_on and when and ("life" in reply.cues or reply.touches("away"))):
        return None
    unread = any(each.unknown for each in reply.clauses)
    if not go_on and ("stay_in_touch" in reply.cues or (unread and not when)):
        return None
    if "from" in reply.tags or "starting" in reply.cues:
        return reply.unsure(Doubt.CONFIRM, move=Meaning.AWAY, when=when)
    return reply.sense(Meaning.AWAY, when=when)
