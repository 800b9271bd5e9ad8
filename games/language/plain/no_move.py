"""Reads a reply that makes no sure move: it is story, or talk, or we ask."""

from games.language.plain.choices import Choices, is_touched
from games.language.plain.clauses import DOUBTS
from games.language.plain.questions import open_questions
from games.language.plain.reply import Reply
from games.language.plain.requests import half_request
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import verbatim
from games.language.plain.sides import could_show_side
from games.language.plain.topics import find_topics
from games.rules.state import Owed

M = Meaning
# Under a closed question, fiction shorter than this may be meant as the answer.
SHORTEST_STORY_BESIDE_A_QUESTION = 40
LONGEST_NOD = 5


def read_no_move(reply: Reply) -> Sense:
    """Returns story, talk, or the question which of them it is."""
    situation = reply.situation
    asked = open_questions(situation)
    if not (reply.story or situation.is_closed) and _only_asks_how(reply):
        return reply.sense(M.TALK)
    if not reply.story and (request := half_request(reply)):
        return request
    if situation.is_closed:
        touched = any(is_touched(reply, choices) for choices in asked.values())
        touched = touched or (Owed.SIDE in asked and could_show_side(reply))
        if not reply.story:
            return reply.sense(M.TALK) if _is_aside(reply, touched) else reply.unsure(Doubt.CHOICE)
        words = sum(len(each.text.split()) for each in reply.story)
        long = situation.can_tell and words >= SHORTEST_STORY_BESIDE_A_QUESTION
        if touched or not (situation.wants_writing or long) or not reply.is_clear:
            return reply.unsure(Doubt.CHOICE)
    elif not reply.story and (_half_answers(reply, asked) or _only_nods(reply) or _intends(reply)):
        return reply.unsure(Doubt.CHOICE)
    elif not (situation.asked or situation.can_tell) and situation.publishing:
        return _after_the_film(reply)
    elif not reply.story and not (situation.asked or situation.can_tell):
        return reply.sense(M.TALK)
    if not reply.is_clear or _frames_nothing(reply) or may_frame(reply):
        sure_talk = reply.story and "table" in reply.cues
        return reply.unsure(Doubt.STORY_OR_TALK) if sure_talk else reply.story_or_talk()
    return reply.sense(M.WRITE if reply.story else M.TALK)


def _only_asks_how(reply: Reply) -> bool:
    """Whether it asks one of the common questions, and any telling word is in that question."""
    asks = all(each.has_question_mark for each in reply.talk)
    return asks and "requesting" not in reply.cues and bool(find_topics(reply.talk))


def may_frame(reply: Reply) -> bool:
    """Whether talk in answer to a call for writing names things, and has no sign of the table."""
    signs = reply.cues & {"table", "praise", "asking", "address"}
    asks = any(each.has_question_mark for each in reply.talk)
    shows = "world" in reply.cues and not (reply.story or signs or asks)
    return shows and reply.situation.wants_writing


def _frames_nothing(reply: Reply) -> bool:
    """Whether a would-be framing is just an "I", with no place, thing or character."""
    if Owed.FRAME not in reply.situation.asked or len(reply.story) != 1:
        return False
    told = reply.story[0]
    return "first_person" in told.cues and not (told.is_dialogue or told.cues & {"world", "named"})


def _after_the_film(reply: Reply) -> Sense:
    """Reads what is no clear answer to a mail that only asked about publishing."""
    asks = any(each.is_question for each in reply.clauses)
    if asks or ("table" in reply.cues and not reply.tags & DOUBTS and not reply.story):
        return Sense(M.TALK, talk=verbatim(reply.sentences))
    return reply.unsure(Doubt.PUBLISHING)


def _is_aside(reply: Reply, may_answer: bool) -> bool:
    """Whether talk under a closed question is plainly a question or an excuse, and no answer."""
    questions = [each for each in reply.clauses if each.is_question]
    if _intends(reply) or (questions and reply.stated("never", "no")):
        return False
    if any(each.sentence.cues & {"asking", "wondering"} for each in questions):
        stated = [each for each in reply.clauses if not each.is_question]
        telling = reply.answers - {"yes", "okay", "own_name"}
        hinted = any(h.firm and not reply.clause_at(h).is_question for h in reply.hints)
        return not (hinted or any((each.said | each.nearly_said) & telling for each in stated))
    if may_answer:
        stated = [each for each in reply.clauses if not each.is_question]
        return not stated and sum(len(each.unknown) for each in questions) > 2
    cues = reply.cues
    if "later" in reply.tags or "life" in cues or find_topics(reply.talk):
        return True
    unread = sum(len(each.unknown) for each in reply.clauses)
    asks = any(each.unknown for each in questions)
    refuses = "requesting" in cues or any(each.negations for each in reply.clauses)
    chats = "table" in cues and bool(cues & {"aloud", "praise", "game"}) and unread > 2
    return asks or (chats and not (refuses or reply.tags & DOUBTS))


def _half_answers(reply: Reply, asked: dict[Owed, Choices]) -> bool:
    """Whether talk seems to pass or close, though not surely: "maybe I'll pass"."""
    tags = {tag for choices in asked.values() for tag in (*choices.explicit, *choices.nods)}
    said = any(
        phrase.tags & tags and (not clause.unknown or phrase.words[1:])
        for clause in reply.clauses
        if not (clause.negations or clause.is_question)
        for phrase in clause.phrases
    )
    return "later" not in reply.tags and (said or reply.touches(*tags))


def _intends(reply: Reply) -> bool:
    """Whether talk says that something is to be done, in words that we don't know."""
    if not reply.situation.asked or "later" in reply.tags or find_topics(reply.talk):
        return False
    return any(
        "intent" in each.cues and not each.cues & {"life", "wondering"} for each in reply.talk
    ) and any(each.unknown for each in reply.clauses)


def _only_nods(reply: Reply) -> bool:
    """Whether the whole reply is a "yes" or an "as you like", where neither says what to do."""
    short = sum(len(each.words) for each in reply.sentences) <= LONGEST_NOD
    asks = any(each.has_question_mark for each in reply.sentences)
    if not short or asks or not reply.situation.asked or reply.cues & {"life", "aloud"}:
        return False
    nods = all("nod" in each.cues and len(each.stretches) == 1 for each in reply.sentences)
    return nods or bool(reply.tags & DOUBTS)
