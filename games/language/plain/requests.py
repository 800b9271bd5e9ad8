"""Reads what people ask for at any time: more time, a break, an end to the mail."""

from games.language.plain.clauses import Clause
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense

# These count also as a polite question: "Could I have another day?"
ASKED_FOR = {
    "pause": Meaning.PAUSE,
    "extend": Meaning.EXTEND,
    "resume": Meaning.RESUME,
    "undo": Meaning.UNDO,
    "recap": Meaning.RECAP,
}
STATED = {"back": Meaning.BACK, "enter": Meaning.ENTER}
REQUESTS = frozenset(
    {*ASKED_FOR, *STATED, "away", "without_me", "stop_mail", "leave", "challenge", "give_steps"}
)


def wants_out(reply: Reply) -> bool:
    """Whether the sender may want no more mail, or to leave the film. We then ask which."""
    return any(
        each.said & {"stop_mail", "leave"} and not each.negations and not _asks_how(each)
        for each in reply.clauses
    )


def read_request(reply: Reply) -> Sense | None:
    """Returns the request that the reply makes, if it makes one."""
    for tag, meaning in ASKED_FOR.items():
        if any(not _asks_how(each) for each in reply.stated(tag, asking_too=True)):
            return reply.sense(meaning, when=_when(reply))
    if away := _away(reply):
        return away
    return next((reply.sense(STATED[tag]) for tag in STATED if reply.stated(tag)), None)


def _asks_how(clause: Clause) -> bool:
    """Whether it only wants to know: "How do I pause?", "What if I need more time?"."""
    return clause.is_question and "wondering" in clause.sentence.cues


def _away(reply: Reply) -> Sense | None:
    """Being on holiday is an excuse, unless it has an end or the others are told to play on."""
    gone, go_on, when = reply.stated("away"), reply.stated("without_me"), _when(reply)
    excused = any("life" in each.cues for each in reply.talk)
    if not gone and not (go_on and when and excused):
        return None
    unread = any(each.unknown for each in reply.clauses)
    if not go_on and ("stay_in_touch" in _cues(reply) or (unread and not when)):
        return None
    if "from" in reply.tags:
        return reply.unsure(Doubt.CONFIRM, move=Meaning.AWAY, when=when)
    return reply.sense(Meaning.AWAY, when=when)


def _cues(reply: Reply) -> frozenset[str]:
    return frozenset().union(*(each.cues for each in reply.talk))


def _when(reply: Reply) -> str:
    """Returns the words that say until when."""
    spans = [
        (stretch[match.start].start, stretch[match.end - 1].end)
        for sentence in reply.talk
        for match, stretch in sentence.found
        if match.tag == "until"
    ]
    spans = spans or [
        (stretch[match.start + 1].start, stretch[match.end - 1].end)
        for sentence in reply.talk
        for match, stretch in sentence.found
        if match.tag == "back_on"
    ]
    start, end = min(spans, key=lambda span: (span[0], -span[1]), default=(0, 0))
    return reply.text[start:end]
