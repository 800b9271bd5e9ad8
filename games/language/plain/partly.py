"""Divides earlier words as a later reply says: "It was story, apart from the school run"."""

from typing import NamedTuple

from games.language.plain.phrasebook import phrasebook
from games.language.plain.reply import Reply
from games.language.plain.sentences import Sentence, verbatim

SHORTEST_TELLING_WORD = 4


class Divided(NamedTuple):
    story: str
    talk: str


def divide_held(held: Reply, answer: Reply) -> Divided | None:
    """Returns held words as story and talk, now that they are known to be both."""
    sentences = held.sentences
    if not sentences[1:]:
        return None
    talk = set(held.talk) if held.story else set()
    meant = _quoted(held, answer)
    if not (meant or talk):
        meant = {min(sentences[0], sentences[-1], key=held.weights.__getitem__)}
    # They may have pointed at either part. The one that reads more like story is the story.
    rest = set(sentences) - meant - talk
    if meant and rest:
        talk |= min(meant, rest, key=lambda part: max(held.weights[each] for each in part))
    return _divided(held, talk)


def divide_post(post: Reply, request: Reply) -> Divided | None:
    """Returns a post without the one sentence that its author wants out, if that is plain."""
    meant = _quoted(post, request)
    ends = {"first_part": post.sentences[:1], "last_part": post.sentences[-1:]}
    placed = {each for cue in ends if cue in request.cues for each in ends[cue]}
    meant = meant & placed or meant or placed
    return _divided(post, meant) if len(meant) == 1 else None


def _divided(reply: Reply, talk: set[Sentence]) -> Divided | None:
    story = verbatim(each for each in reply.sentences if each not in talk)
    said = verbatim(each for each in reply.sentences if each in talk)
    return Divided(story, said) if story and said else None


def _quoted(earlier: Reply, later: Reply) -> set[Sentence]:
    """Returns the sentence that has most of the later reply's telling words, unless several do."""
    told = {x for each in later.sentences for x in _telling(each)}
    shares = {each: len(_telling(each) & told) for each in earlier.sentences}
    most = max(shares.values(), default=0)
    best = {each for each in shares if shares[each] == most}
    return best if most and len(best) == 1 else set()


def _telling(sentence: Sentence) -> set[str]:
    spellings = {word.symbols[0] for word in sentence.words if word.seat is None}
    idle = phrasebook().lists["about_a_post"]
    return {each for each in spellings if len(each) >= SHORTEST_TELLING_WORD} - idle
