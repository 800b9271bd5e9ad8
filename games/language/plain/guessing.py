"""What the fitted model takes a reply for, having seen what the rules made of it."""

from games.language.plain import words as w
from games.language.plain.features import wording
from games.language.plain.naming import find_name
from games.language.plain.odds import odds
from games.language.plain.reply import Reply
from games.language.plain.sense import Meaning, Sense, Situation
from games.language.plain.sorting import EDGE
from games.rules.state import Owed

M = Meaning
# The rivals, in the order in which the reply names them. A side is labelled with one: "ally@1".
ROLES = ("@1", "@2")
ANY_TIME = (M.TALK, M.UNSURE, M.EXTEND, M.AWAY, M.PAUSE)
SIDES = [f"{how}{role}" for how in (M.ALLY, M.SUPPORT) for role in ROLES]
ANSWERS: dict[tuple[Owed, ...], tuple[str, ...]] = {
    (Owed.CONSENT,): (M.CONSENT, M.REFUSE),
    (Owed.ANSWER,): (M.ACCEPT, M.BACK_DOWN),
    (Owed.SIDE,): (*SIDES, M.PASS),
    (Owed.RESCUE,): (M.SACRIFICE, M.PASS),
    (Owed.CAST,): (M.WRITE, M.DECLINE),
    (Owed.FRAME,): (M.WRITE, M.PASS),
    (Owed.PLAY,): (M.WRITE, M.DONE, M.CHALLENGE),
    (Owed.CLOSE,): (M.WRITE, M.CLOSE, M.CHALLENGE),
    (Owed.CREDITS,): (M.WRITE, M.PASS, M.PUBLIC_YES, M.PUBLIC_NO),
}


def labels(situation: Situation) -> tuple[str, ...]:
    """Returns what a reply could be here; nothing, where the model knows no such question."""
    asked = tuple(each for each in situation.asked if each is not Owed.PLAY) or situation.asked
    answers = ANSWERS.get(asked, ())
    if not asked and situation.publishing:
        answers = (M.PUBLIC_YES, M.PUBLIC_NO)
    return (*answers, *ANY_TIME) if answers else ()


def roles(reply: Reply) -> dict[int, str]:
    """Returns the role of each rival whom the reply names, if it is asked for a side."""
    rivals = reply.situation.rivals if Owed.SIDE in reply.situation.asked else ()
    named = (x.seat for each in reply.sentences for x in each.words if x.seat and x.seat in rivals)
    return dict(zip(dict.fromkeys(named), ROLES, strict=False))


def label(sense: Sense, reply: Reply) -> str:
    """Returns a sense as one of the model's labels."""
    role = roles(reply).get(sense.who or 0, "") if sense.meaning in (M.ALLY, M.SUPPORT) else ""
    return f"{sense.then if sense.meaning is M.WRITE and sense.then else sense.meaning}{role}"


def features(reply: Reply, sense: Sense) -> set[str]:
    """Returns what the model sees of a reply. Of its story it sees only the ends."""
    named = roles(reply)
    ends = [*reply.story[:1], *reply.story[-1:]]
    said = [*reply.talk[:EDGE], *reply.talk[-EDGE:], *(ends if not reply.talk else ())]
    found = {f"rules:{label(sense, reply)}", f"rules:{sense.doubt}:{sense.move}"}
    found.add(f"asked:{labels(reply.situation)[0]}:{labels(reply.situation)[1]}")
    found.add(f"has:{bool(reply.story)}:{bool(reply.talk)}:{reply.is_clear}:{len(named)}")
    if Owed.CAST in reply.situation.asked:
        found.add(f"name:{bool(find_name(reply.text, reply.situation.players))}")
    for sentence in said:
        found.update(wording(sentence, named), (f"cue:{cue}" for cue in sentence.cues))
    for sentence in ends if reply.talk else ():
        found.update(f"told:{x}" for x in wording(sentence, named) if " " not in x or w.NAME in x)
    for clause in reply.clauses:
        manner = "?" * clause.is_question + "!" * bool(clause.negations)
        found.update(f"{'said' if x in clause.said else 'has'}:{x}{manner}" for x in clause.tags)
    for hint in reply.hints + reply.story_hints:
        whom = "".join(named.get(seat, "") for seat in hint.seats)
        found.add(f"hint:{hint.tag}{whom}:{hint.firm}:{hint.negated}")
    return found


def chances(reply: Reply, sense: Sense) -> dict[str, float]:
    """Returns how likely each label is."""
    return odds("moves").chances(features(reply, sense), labels(reply.situation))
