"""Reads a side, and keeps a sealed one from the table."""

from dataclasses import replace

from games.language.plain import words as w
from games.language.plain.choices import choose
from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.fiction import is_vivid
from games.language.plain.phrasebook import phrasebook
from games.language.plain.questions import SIDE
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import Sentence
from games.language.plain.sorting import EDGE
from games.lexicon.text import join

TAKING = frozenset({"ally", "support", "favour"})
# A "him" stands for a name within so many characters before it.
NEARBY = 400


def read_side(reply: Reply) -> Sense | None:
    """Returns the side that the reply takes, or the question that would settle it."""
    situation = reply.situation
    meaning = choose(reply, SIDE)
    if meaning is Meaning.PASS:
        return None if _favoured(reply, TAKING) or _leans(reply) else reply.sense(meaning)
    hinted = {seat for hint in reply.hinted(*TAKING) for seat in hint.seats} - {situation.me}
    seats = _favoured(reply, TAKING) | hinted
    if not seats and (referred := _referred_to(reply)) is not None:
        seats = referred
    elif not seats:
        seats = _favoured(reply, {"name"}) or _not_opposed(reply)
    if not seats and meaning:
        seats = _cheered(reply)
    if not seats and situation.asking and situation.about:
        seats = {situation.about}
    who = min(seats) if len(seats) == 1 else None
    if not meaning and (helped := _helped_in_the_story(reply)) and seats <= {helped}:
        return reply.sense(Meaning.ALLY, who=helped)
    if not meaning and who and situation.asking is Doubt.WHOM and not reply.tags & TAKING:
        plain = not any(each.unknown or reply.is_hedged(each) for each in reply.clauses)
        meaning = situation.move if plain else None
    if not meaning and who and _acts_for(reply):
        meaning = Meaning.ALLY
    if meaning and who:
        return reply.sense(meaning, who=who)
    if meaning:
        return reply.unsure(Doubt.WHOM, move=meaning)
    if who and (hinted or _favoured(reply, TAKING | {"name"}) or _not_opposed(reply)):
        return reply.unsure(Doubt.ALLY_OR_SUPPORT, who=who)
    return None


def _acts_for(reply: Reply) -> bool:
    """Whether the character does something beside "I'm with Bo", and nothing says "only watch"."""
    hints = {each.tag for each in reply.hints + reply.story_hints}
    watches = (hints | reply.tags) & {"support", "stay_out"} or any(
        "idle" in x.cues for x in reply.story
    )
    stated = [each for each in reply.stated("favour") if not each.unknown]
    acts = any(is_vivid(x) and x.words and w.ME in x.words[0].symbols for x in reply.story)
    return bool(stated and acts and reply.is_clear and not watches)


def _helped_in_the_story(reply: Reply) -> int | None:
    """Returns the rival of "Cyd finds her spine. She stands with Ada and bars the door"."""
    others = {"support", "stay_out", "against", *DOUBTS}
    if reply.tags & others or any(hint.tag in others for hint in reply.hints + reply.story_hints):
        return None
    helped: set[int] = set()
    # Whether a "she" is still the sender's character.
    own = False
    for sentence in reply.story[:EDGE]:
        clauses = reply.clauses_of(sentence)
        for clause in clauses:
            own = own or w.ME in clause.words[0].symbols
            sure = not (clause.unknown or clause.negations or clause.is_question)
            if own and sure and not any(each.tags & DOUBTS for each in clauses):
                # "She steps in and takes Ada's side" does more than root.
                acts = clauses[1:] and is_vivid(sentence) and "idle" not in sentence.cues
                helped.update(clause.seats({"ally", "favour"} if acts else {"ally"}))
            own = own and all(x.seat in (None, reply.situation.me) for x in clause.words)
        helped.update(_helped_outright(reply, sentence))
    helped -= {reply.situation.me}
    return helped.pop() if len(helped) == 1 and helped <= set(reply.situation.rivals) else None


def _helped_outright(reply: Reply, sentence: Sentence) -> set[int]:
    """Returns the rival of "Cyd rolls up her sleeves and goes to help Bo carry the tins"."""
    clauses = reply.clauses_of(sentence)
    if sentence.has_question_mark or any(x.negations or x.tags & DOUBTS for x in clauses):
        return set()
    if not (sentence.words and w.ME in sentence.words[0].symbols):
        return set()
    hints = [each for each in reply.hints_of(sentence) if each.tag == "ally" and each.firm]
    return {seat for each in hints for seat in each.seats}


def _referred_to(reply: Reply) -> set[int] | None:
    """Returns the rivals whom the "him" of "I help him" can be, or None if it has no "him"."""
    taken = (word for each in reply.stated("ally", "support") for word in each.words)
    him = next((x for x in taken if x.symbols[0] in phrasebook().lists["objects"]), None)
    if not him:
        return None
    before = reply.sorter.roster.words(reply.text, max(0, him.start - NEARBY), him.start)
    named = {x.seat for x in before if w.PLAYER not in x.symbols or w.CHARACTER in x.symbols}
    return {seat for seat in reply.situation.rivals if seat in named}


def _cheered(reply: Reply) -> set[int]:
    """Returns the rival of "cheering for poor Bo", where a word stands before the name."""
    return {
        word.seat
        for each in reply.stated("ally", "support") or map(reply.clause_at, reply.hints)
        if not (each.negations or each.is_question) and each.tags & {"ally", "support"}
        for word in each.words
        if word.seat in reply.situation.rivals and word.seat
    }


def _favoured(reply: Reply, tags: frozenset[str] | set[str]) -> set[int]:
    clauses = [each for each in reply.clauses if not each.negations and not each.is_question]
    if not tags & TAKING:
        clauses = [each for each in clauses if not (each.unknown or _only_addresses(each, reply))]
    return {seat for each in clauses for seat in each.seats(tags)} - {reply.situation.me}


def _only_addresses(clause: Clause, reply: Reply) -> bool:
    """Whether it is the player's name in "Nothing personal, Alice"."""
    player = not any(w.CHARACTER in word.symbols for word in clause.words)
    said = any(each.unknown for each in reply.clauses_of(clause.sentence))
    return player and (said or reply.speaks_to_a_player(clause.sentence))


def _leans(reply: Reply) -> bool:
    """Whether it brings in one of the rivals: "Just watching, but Bo deserves it"."""
    named = {
        word.seat
        for each in reply.clauses
        for word in each.words
        if "but" in each.tags
        or (each.unknown and not each.negations and w.CHARACTER in word.symbols)
    }
    return len(named.intersection(reply.situation.rivals)) == 1


def _not_opposed(reply: Reply) -> set[int]:
    opposed = {seat for each in reply.stated("against") for seat in each.seats({"against"})}
    return set(reply.situation.rivals) - opposed if opposed else set()


def is_plainly_for(reply: Reply, who: int | None) -> bool:
    """Whether its story or its talk takes this one side in so many words, and has no doubt."""
    clauses = [x for each in reply.sentences[:EDGE] for x in reply.clauses_of(each)]
    stated = [x for x in clauses if not (x.negations or x.is_question) and x.said & TAKING]
    seats = {seat for each in stated for seat in each.seats(TAKING)} - {reply.situation.me}
    if not seats and any("beside" in each.cues for each in reply.story):
        words = reply.sorter.roster.words(reply.text, 0, len(reply.text))
        seats = {x.seat for x in words if x.seat is not None and x.seat in reply.situation.rivals}
    return seats == {who} and not any(each.tags & DOUBTS for each in clauses)


def names_only(reply: Reply, side: Sense) -> bool:
    """Whether the talk names this rival's character, and no other. In story they may be the foe."""
    words = (word for each in reply.talk for word in each.words if w.CHARACTER in word.symbols)
    named = {word.seat for word in words if word.seat in reply.situation.rivals}
    return named == {side.who} and "against" not in reply.tags and "losing" not in reply.cues


def could_show_side(reply: Reply) -> bool:
    """Whether the table could guess the sender's side from these words."""
    named = any(
        word.seat is not None and w.ME not in word.symbols
        for sentence in reply.sentences
        for word in sentence.words
    )
    if named or reply.story_hints:
        return True
    # To ask how sides work shows none.
    wonders = {each for each in reply.talk if each.has_question_mark and "wondering" in each.cues}
    hinted = any(h.tag in reply.answers and h.sentence not in wonders for h in reply.hints)
    return hinted or any(
        each.tags & (TAKING | {"stay_out", "against"}) or "partial" in each.sentence.cues
        for each in reply.clauses
        if not each.only_wonders
    )


def sealed(sense: Sense) -> Sense:
    """Returns the same sense with no talk. Its story must wait until the sides are shown."""
    return replace(sense, talk="", private=join(sense.talk, sense.private))
