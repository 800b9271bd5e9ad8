"""Reads whether anyone may read the film, and under which name."""

from games.language.plain.choices import Choices, choose, is_touched
from games.language.plain.questions import PUBLISHING, PUBLISHING_TOO
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense, Situation


def publishing_choices(situation: Situation) -> Choices:
    alone = not situation.asked or situation.asking is Doubt.PUBLISHING
    return PUBLISHING if alone else PUBLISHING_TOO


def read_publishing(reply: Reply) -> Sense | None:
    """Returns the sender's word on publishing, or a question if they may have given one."""
    choices = publishing_choices(reply.situation)
    meaning = choose(reply, choices)
    if meaning is Meaning.PUBLIC_YES:
        return reply.sense(meaning, name=_credit(reply))
    if meaning:
        return reply.sense(meaning)
    if is_touched(reply, choices) or _mentions_it(reply):
        return reply.unsure(Doubt.PUBLISHING)
    return None


def _mentions_it(reply: Reply) -> bool:
    statements = [each for each in reply.clauses if not each.is_question]
    if any("publicity" in each.sentence.cues for each in statements):
        return True
    nods = any(each.said.intersection(PUBLISHING.nods) for each in statements)
    passed = reply.stated("done", "pass", "nothing", "no_idea")
    return nods and not (passed and not reply.stated("yes", "permit"))


def _credit(reply: Reply) -> str:
    for clause in reply.stated("credit"):
        for phrase in clause.phrases:
            if "credit" in phrase.tags and phrase.gap:
                return reply.text[phrase.gap[0].start : phrase.gap[-1].end]
    return ""
