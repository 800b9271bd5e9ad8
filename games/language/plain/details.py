"""Reads what a reply settles in passing: our language, a new name, a scene's cast and title."""

from dataclasses import replace
from itertools import takewhile

from games import lexicon
from games.language.plain import words as w
from games.language.plain.character import name_after, read_name
from games.language.plain.phrasebook import phrasebook
from games.language.plain.reply import Reply
from games.language.plain.sense import Meaning, Sense, Topic
from games.language.plain.sentences import Sentence
from games.language.plain.sorting import EDGE

LONGEST_BARE_NAME = 2
LONGEST_SCENE_TITLE = 60
QUOTES = frozenset('"“”„«»')
AROUND_A_TITLE = " :.!*_" + "".join(QUOTES)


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


def with_new_name(sense: Sense, reply: Reply) -> Sense:
    """Returns the sense with the name that the talk gives the sender's character, if it does."""
    situation = reply.situation
    own = situation.names.all[situation.me - 1]
    if not own.cast or sense.meaning is Meaning.NAME:
        return sense
    tags = {"renaming"} if own.character else {"renaming", "christening"}
    names = (name_after(each, tags, situation.players) for each in reply.talk[:EDGE])
    name = next(filter(None, names), "")
    only_talks = sense.meaning in (Meaning.TALK, Meaning.UNSURE) and not (name and reply.story)
    if only_talks and not (name or own.character) and len(reply.text.split()) <= LONGEST_BARE_NAME:
        unknown = reply.text.istitle() or any(each.unknown for each in reply.clauses)
        named = any(word.seat is not None for each in reply.sentences for word in each.words)
        name = read_name(reply.text, situation.players) if unknown and not named else ""
    if name and only_talks and len(reply.sentences) == 1:
        return Sense(Meaning.NAME, name=name)
    return replace(sense, new_name=name)


def with_those_present(sense: Sense, reply: Reply) -> Sense:
    """Returns a framing with the seats of a sentence that says who alone is there."""
    for sentence in reply.sentences:
        if seats := _only(sentence):
            # "Just her and Bo" counts the framer's own character.
            before = list(takewhile(lambda word: word.seat is None, sentence.words))
            joined = before and before[-1].symbols[0] in phrasebook().lists["listing"]
            own = {reply.situation.me} if joined else set()
            return replace(sense, present=tuple(sorted({*seats, *own})))
    # "Just Ada and the cleaner in this one" is meant as one, so they are told how it is done.
    if sense.story and any("only" in each.cues for each in reply.talk):
        return replace(sense, topics=(Topic.IN_SCENE, *sense.topics))
    return sense


def with_title(sense: Sense, reply: Reply) -> Sense:
    """Returns a framing with the title of a remark such as: Let's call this one "Last Orders"."""
    for sentence in reply.talk[:EDGE] if sense.meaning is Meaning.WRITE else ():
        for match, words in sentence.found:
            after = sentence.source[words[match.end - 1].end : sentence.end]
            title = after.strip(AROUND_A_TITLE) if match.tag == "titling" else ""
            if 0 < len(title) <= LONGEST_SCENE_TITLE and not QUOTES.intersection(title):
                return replace(
                    sense, title=title, talk=sense.talk.replace(sentence.text, "").strip()
                )
    return sense


def _only(sentence: Sentence) -> tuple[int, ...]:
    """Returns the seats of a sentence such as "Just Ada and Bo"."""
    found = [(match, words) for match, words in sentence.found if match.tag == "only"]
    if not any(words is sentence.stretches[0] for _match, words in found):
        return ()
    names = [word.seat or 0 for word in sentence.words if w.CHARACTER in word.symbols]
    # A remark may follow the last name's stretch.
    last = [each for each in sentence.stretches if any(w.CHARACTER in x.symbols for x in each)][-1]
    after = sentence.words[
        max(match.end for match, _words in found) : sentence.words.index(last[-1]) + 1
    ]
    rest = {word.symbols[0] for word in after if w.CHARACTER not in word.symbols}
    return tuple(sorted(set(names))) if all(names) and rest <= phrasebook().lists["listing"] else ()
