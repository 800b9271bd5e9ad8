"""Lets the fitted model settle a reply in which the rules found no move."""

from dataclasses import replace

from games.language.plain import guessing
from games.language.plain.challenges import challenge_in
from games.language.plain.clauses import DOUBTS
from games.language.plain.fiction import VIVID, is_told
from games.language.plain.invitations import as_character
from games.language.plain.naming import find_name
from games.language.plain.no_move import may_frame
from games.language.plain.reply import Reply
from games.language.plain.rescues import counted_sacrifice
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import verbatim
from games.language.plain.sides import is_plainly_for, names_only
from games.language.plain.sorting import EDGE
from games.rules.state import Owed

M = Meaning
NO_MOVES = (M.WRITE, M.TALK, M.UNSURE)
# The doubts that only say that the words were unknown.
OPEN_DOUBTS = (None, Doubt.CHOICE, Doubt.STORY_OR_TALK, Doubt.CHARACTER, Doubt.ALLY_OR_SUPPORT)
# The model's chance from which we ask about a move, and from which we make it.
LIKELY, SURE = 0.5, 0.9
# A character can be changed at any time; a grave move never, and a break tells on everyone.
SURE_OF_A_CHARACTER, CERTAIN = 0.7, 0.97
GRAVE = (M.SACRIFICE, M.DECLINE)
BREAKS = (M.EXTEND, M.AWAY, M.PAUSE)


def second_opinion(reply: Reply, sense: Sense) -> Sense:
    """Returns the model's sense if it is likely enough, and else the very one that was given."""
    situation, read = reply.situation, guessing.label(sense, reply)
    if situation.asking or reply.limit or read not in NO_MOVES or not guessing.labels(situation):
        return sense
    chances = guessing.chances(reply, sense)
    label = max(chances, key=chances.__getitem__)
    # An absence that begins later is asked about, however plain it is.
    half_read = sense.doubt is Doubt.CONFIRM and sense.move not in GRAVE
    begins_later = "from" in reply.tags or "starting" in reply.cues
    settles = (sense.doubt in OPEN_DOUBTS or half_read) and not begins_later
    if label == read or not settles or chances[label] < LIKELY:
        return sense
    casts = label == M.WRITE and Owed.CAST in situation.asked
    bar = CERTAIN if label in (*GRAVE, M.AWAY, M.PAUSE) else SURE
    # Whoever is for a rival, and has their character act, helps.
    if sense.doubt is Doubt.ALLY_OR_SUPPORT and label.startswith(M.ALLY) and is_told(reply.story):
        bar = LIKELY
    sure = chances[label] >= (SURE_OF_A_CHARACTER if casts else bar)
    if label in NO_MOVES:
        return _no_move(reply, sense, M(label)) if sure else sense
    move = _move(reply, label)
    if sure and _is_a_plain_side(reply, move, chances[label]):
        return move
    if sure and _stands(reply, move) and not _wavers(reply, move):
        return move
    return sense if sense.meaning is M.UNSURE else _asked(reply, move)


def _move(reply: Reply, label: str) -> Sense:
    """Returns a label as a move, with the player, the stakes or the date that the reply gives."""
    how, mark, role = label.partition("@")
    who = next((seat for seat, x in guessing.roles(reply).items() if x == mark + role), None)
    meaning = M(how)
    if meaning is M.CHALLENGE:
        return challenge_in(reply)
    if meaning is M.SACRIFICE:
        return counted_sacrifice(reply)
    if meaning is M.DECLINE:
        return Sense(meaning, talk=verbatim(reply.sentences))
    return reply.sense(meaning, who=who, when=reply.until if meaning in BREAKS else "")


def _is_a_plain_side(reply: Reply, move: Sense, chance: float) -> bool:
    """Whether the phrases say whom it is for, so that the model only has to say how."""
    takes = move.meaning in (M.ALLY, M.SUPPORT) and chance >= CERTAIN
    # "Go Ada!" and "I'm with Bo" don't say how.
    takes = takes and bool(
        reply.story
        or any(each.unknown for each in reply.clauses)
        or reply.touches("ally", "support")
    )
    return takes and is_plainly_for(reply, move.who) and (reply.is_clear or not reply.story)


def _stands(reply: Reply, move: Sense) -> bool:
    """Whether a move may be made on a guess: it is complete, and publishes nothing."""
    lacks = move.meaning in (M.ALLY, M.SUPPORT) and not move.who
    # "Busy till Monday" may only be an excuse.
    gone = move.when and ("away" in reply.tags or reply.touches("away"))
    lacks = lacks or (move.meaning is M.AWAY and not gone)
    lacks = lacks or (move.meaning is M.PASS and len(reply.situation.doomed) > 1)
    # With no talk at all, the story has to be the answer: "Bo drops the keys".
    enacts = reply.situation.is_closed and all(
        each.is_dialogue or not each.cues & {"stating", "reasoning"} for each in reply.story
    )
    sorted_out = not reply.story or (reply.is_clear and (reply.talk or enacts))
    return bool(sorted_out) and not lacks and move.meaning is not M.PUBLIC_YES


def _wavers(reply: Reply, move: Sense) -> bool:
    """Whether it has the small words that turn a sentence, which the model weighs too lightly."""
    clauses = [x for each in reply.talk[:EDGE] or reply.story[:1] for x in reply.clauses_of(each)]
    if move.meaning in (M.ALLY, M.SUPPORT):
        named = [x for x in clauses if any(word.seat == move.who for word in x.words)]
        if any(each.negations for each in named) or not names_only(reply, move):
            return True
    if move.meaning in (M.CLOSE, M.DONE) and all(each.is_question for each in clauses):
        return True
    # Stakes have their "if", and doubt is a reason for more time.
    return move.meaning not in (M.CHALLENGE, M.EXTEND) and any(x.tags & DOUBTS for x in clauses)


def _asked(reply: Reply, move: Sense) -> Sense:
    """Returns the question whether this move was meant."""
    if move.meaning is M.UNSURE:
        return move
    if move.meaning in (*BREAKS, M.CHALLENGE, M.SACRIFICE, M.DECLINE):
        return replace(move, meaning=M.UNSURE, doubt=Doubt.CONFIRM, move=move.meaning, then=None)
    public = move.meaning in (M.PUBLIC_YES, M.PUBLIC_NO)
    return reply.unsure(Doubt.PUBLISHING if public else Doubt.CHOICE)


def _no_move(reply: Reply, sense: Sense, meaning: Meaning) -> Sense:
    """Returns the sense of a reply that the model is sure makes no move."""
    if meaning is M.TALK and sense.meaning is M.WRITE:
        return reply.unsure(Doubt.STORY_OR_TALK)
    tells = reply.story or (not reply.is_clear and max(reply.weights.values(), default=0) >= VIVID)
    if meaning is M.TALK and not tells and not may_frame(reply):
        return reply.sense(M.TALK)
    if meaning is M.WRITE and Owed.CAST in reply.situation.asked:
        name = find_name(reply.text, reply.situation.players)
        return as_character(reply, name) if name else sense
    return sense
