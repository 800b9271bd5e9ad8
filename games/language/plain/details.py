"""Reads what a reply settles in passing: the language of our mails, and who is in a scene."""

from games import lexicon
from games.language.plain import words as w
from games.language.plain.phrasebook import phrasebook
from games.language.plain.reply import Reply
from games.language.plain.sorting import EDGE


def language_asked_for(reply: Reply) -> str:
    """Returns the code of the language that the talk asks for our mails in, or ""."""
    codes, negations = lexicon.meanings("languages"), phrasebook().lists["negations"]
    asked = {
        codes[word.symbols[0]]
        for sentence in reply.talk[:EDGE]
        for match, stretch in sentence.found
        if match.tag == "switching" and not any(x.symbols[0] in negations for x in stretch)
        for word in stretch[match.start : match.end]
        if word.symbols[0] in codes
    }
    return asked.pop() if len(asked) == 1 else ""


def present(reply: Reply) -> tuple[int, ...]:
    """Returns the seats of a sentence that only says who is there: "Just Ada and Bo."."""
    for sentence in reply.story:
        names = [word.seat or 0 for word in sentence.words if w.CHARACTER in word.symbols]
        matched = max((m.end for m, _words in sentence.found if m.tag == "only"), default=0)
        rest = [word for word in sentence.words[matched:] if w.CHARACTER not in word.symbols]
        opens = matched and any(
            m.tag == "only" and words is sentence.stretches[0] for m, words in sentence.found
        )
        if (
            opens
            and all(names)
            and all(x.symbols[0] in phrasebook().lists["listing"] for x in rest)
        ):
            return tuple(sorted(set(names)))
    return ()
