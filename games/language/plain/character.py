"""Finds a character's name in their description, by rules. `naming.py` has the last word."""

import re
from collections.abc import Iterator
from itertools import pairwise

from games.door.names import Name, Names
from games.language.plain import words as w
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import NEARBY, Roster, is_out_of_place
from games.language.plain.sense import Situation
from games.language.plain.sentences import Sentence, split
from games.language.plain.words import Word
from zombiecinema.accounts.models import LONGEST_NAME

# A name follows "I play", or opens the description, or follows "This is".
WAYS = ("naming", "opening", "introducing")
MOST_WORDS = 6
LONGEST_INTRODUCTION = 80
SENTENCES_READ = 12
# What may stand between two words of a name: "Mary-Jo", "J. R. Hart", 'Tom "Tank" Hill'.
INSIDE = re.compile(r"""\.?[ \xa0]?|-| ["“„'‘]|["”“'’] """)
SECOND_HALF = re.compile(r"-[^\W\d_]{1,5}\b(?!-)")
HEADING = re.compile(r":[ \xa0]+[A-ZÄÖÜ]")
NOBODY = Situation(names=Names([Name(1, "red", "", "")]), me=1)


def name_by_the_rules(text: str, player: str = "") -> str:
    """Returns the name that a known phrase or the form of a description shows, or ""."""
    sentences = split(re.sub(rf" ?{w.PICTURE}\ufe0f?", ",", text[:4000]), Roster(NOBODY))[
        :SENTENCES_READ
    ]
    told = (each for each in sentences if not each.cues & {"table", "chat"})
    first = next((each for each in told if not each.has_question_mark), None)
    found = (
        _name_in(sentence, tag, player, is_first=sentence is first or is_card(sentence))
        for tag in WAYS
        for sentence in sentences
    )
    return next(filter(None, found), "")


def name_after(sentence: Sentence, tags: set[str], player: str) -> str:
    """Returns the name that ends a stretch after one of these phrases: "…is called Des"."""
    own = {w.spelling(word) for word in w.WORD.findall(player)}
    for stretch in sentence.stretches[:MOST_WORDS]:
        words = Roster(NOBODY).words(sentence.source, stretch[0].start, stretch[-1].end)
        ends = [each.end for each in phrasebook().casting.find(words) if each.tag in tags]
        name = _run(sentence.source, words[max(ends) :], vouched=True) if ends else []
        capital = name and sentence.source[name[0].start].isupper()
        if name and (capital or name[-1] == words[-1]) and {x.symbols[0] for x in name} - own:
            return _written(sentence.source, name)
    return ""


def without_lead_in(description: str, name: str) -> str:
    """Returns a description as a cast list has it: "Ruth, 58", and not "I'll play Ruth, 58"."""
    before, found, after = description.partition(name) if name else ("", "", "")
    words = Roster(NOBODY).words(before, 0, len(before)) if len(before) < LONGEST_NAME else []
    leads = [x for x in phrasebook().casting.find(words) if x.tag == "naming"]
    leads_in = any((each.start, each.end) == (0, len(words)) for each in leads)
    stands_alone = leads_in and after[:1] in ("", *",.:;!?\n")
    return found + re.sub(r"\A\?", ".", after) if stands_alone else description


def is_card(sentence: Sentence) -> bool:
    """Whether it has the form of a cast list, wherever it stands: "Lola, pickpocket, broke"."""
    return any(
        len(name) <= 2
        and sentence.source[name[0].start].isupper()
        and name[0].symbols[0] not in phrasebook().vocabulary
        and any(m.tag == "person" and m.start < 3 for m in phrasebook().casting.find(role))
        for name, role in pairwise(sentence.stretches[:5])
    )


def is_introduction(sentence: Sentence, players: str) -> bool:
    """Whether the sentence names a character, and is more than a capital letter."""
    if len(sentence.words) > LONGEST_INTRODUCTION:
        return False
    described = any(m.tag in ("person", "trait") for m in phrasebook().casting.find(sentence.words))
    plain = described and "table" not in sentence.cues and not sentence.has_question_mark
    ways = WAYS if plain else ("naming",)
    return any(_name_in(sentence, tag, players, is_first=True) for tag in ways)


def _name_in(sentence: Sentence, tag: str, players: str, is_first: bool) -> str:
    own = {w.spelling(word) for word in w.WORD.findall(players)}
    for name in _candidates(sentence, tag, is_first):
        is_own = {word.symbols[0] for word in name} <= own
        if (written := _written(sentence.source, name)) and (tag == "naming" or not is_own):
            return written
    return ""


def read_name(text: str, player: str = "") -> str:
    """Returns the name in an answer to "What is your character called?", or ""."""
    if name := name_by_the_rules(text, player):
        return name
    book = phrasebook()
    for sentence in split(text[:400], Roster(NOBODY))[:2]:
        for stretch in sentence.stretches:
            leads = [
                each.end
                for each in book.casting.find(stretch)
                if each.tag in ("naming", "introducing")
            ]
            words = [
                each for each in stretch[max(leads, default=0) :] if w.EMOJI not in each.symbols
            ]
            tags = {m.tag for m in book.says.find(words) if m.end - m.start == len(words)}
            said = bool(tags - {"filler"} if len(words) == 1 else tags)
            chatty = sentence.has_question_mark or sentence.cues & {"table", "chat", "life"}
            # Asked outright, "the Captain" and "rose" are names too.
            small = any(word.symbols[0] in book.lists["never_a_name"] for word in words[1:])
            titled = all(text[word.start].isupper() for word in words[1:])
            if 0 < len(words) <= 3 and not (said or chatty or small) and (titled or text.islower()):
                return _written(text, words)
    return ""


def _candidates(sentence: Sentence, tag: str, is_first: bool) -> Iterator[list[Word]]:
    text, casting = sentence.source, phrasebook().casting
    words = Roster(NOBODY).words(text, sentence.start, sentence.end)
    matches = casting.find(words)
    described = [each for each in matches if each.tag in ("person", "trait")]
    if tag != "opening":
        for match in sorted(matches, key=lambda each: (each.start, -each.end)):
            # "How about Tom, a chef?" offers a character, and "Is it Tom?" does not.
            offers = tag == "naming" and described
            if match.tag == tag and (offers or not sentence.has_question_mark):
                name = _run(text, words[match.end :], vouched=match.firm)
                if tag == "naming" or _stands_out(text, words, match.end, name):
                    yield name
                yield _after_role(text, words, [m.end for m in described if m.start >= match.end])
        return
    # In lower case only a description beside it shows that a word is a name: "gaz. lorry driver".
    following = Roster(NOBODY).words(text, sentence.end, sentence.end + 40)
    has_age = bool(following) and w.NUMBER in following[0].symbols
    goes_on = len(words) <= 2 and (
        has_age or any(m.tag == "person" for m in casting.find(following))
    )
    asides = phrasebook().lists["before_a_name"]
    # A heading, however it is spelled, is no name: "Charcter: Dex".
    heading = len(words) > 1 and HEADING.match(text, words[0].end) and not words[2:]
    skipped = int(bool(heading or (words and words[0].symbols[0] in asides)))
    words = words[skipped:]
    starts = [n for n in range(len(words)) if _opens(text, words, n)]
    for start in starts[:4]:
        name = _run(text, words[start:], vouched=False)
        rest = words[start + len(name) :]
        if not name or (sentence.has_question_mark and start):
            continue
        set_off = not rest or _opens(text, words, start + len(name))
        aged = bool(rest) and w.NUMBER in rest[0].symbols
        acts = bool(rest) and rest[0].symbols[0] in phrasebook().lists["after_a_name"]
        capital = text[name[0].start].isupper()
        stands_out = capital and (aged or name[1:] or (set_off and is_first))
        vouched = is_first and (acts or set_off) and (described or goes_on)
        if (aged and set_off) or (capital and acts) or (start == 0 and (stands_out or vouched)):
            yield name
    if is_first and described and described[0].start <= 2 and not skipped:
        yield _after_role(text, words, [each.end for each in described])


def _stands_out(text: str, words: list[Word], start: int, name: list[Word]) -> bool:
    """Whether a capital or a comma shows a name: "it is Rose", but not "it is most kind"."""
    end = start + len(name)
    capital = bool(name) and text[name[0].start].isupper() and not text[:4000].isupper()
    return capital or end == len(words) or _opens(text, words, end)


def _opens(text: str, words: list[Word], n: int) -> bool:
    between = text[words[n - 1].end : words[n].start]
    marked = between != "-" and bool(between.strip())
    marked = marked and not ("." in between and is_joined(text, words[n - 1], words[n]))
    return n == 0 or marked or w.EMOJI in words[n].symbols


def _after_role(text: str, words: list[Word], ends: list[int]) -> list[Word]:
    """Returns the name in "the ship's cook Marta Reyes"."""
    for end in ends[:3]:
        if words[end:] and text[words[end].start].isupper():
            between = text[words[end - 1].end : words[end].start].replace("\xa0", " ")
            name = _run(text, words[end:], vouched=False)
            if name and (between == " " or (between == ", " and (name[1:] or text[0].islower()))):
                return name
    return []


def _run(text: str, words: list[Word], vouched: bool) -> list[Word]:
    """Returns the words at the start that can be a name. Common words need something more."""
    book = phrasebook()
    lists = book.lists
    # A capital says nothing where all letters are alike.
    lower = bool(words) and (text[words[0].start].islower() or text[:4000].isupper())
    if lower and not vouched and not _is_careless(text):
        return []
    name: list[Word] = []
    for word in words[:MOST_WORDS]:
        spelled = word.symbols[0]
        if name and not is_joined(text, name[-1], word):
            break
        joins = bool(name) and spelled in lists["particles"]
        capital = text[word.start].isupper() and not text[word.start : word.end + 1].isupper()
        capital = capital or (text[word.start].isupper() and not lower)
        fits = capital or (lower and not _is_common(text, word, vouched and not name))
        small = spelled in lists["never_a_name"] and not text[word.end :].startswith(". ")
        if not joins and (not (fits or spelled in lists["titles"]) or small or _is_no_word(word)):
            break
        name.append(word)
    while name and name[-1].symbols[0] in lists["particles"] | lists["titles"]:
        name.pop()
    if lower and len(name) > 3:
        return []
    aged = w.NUMBER in words[len(name)].symbols if words[len(name) :] else False
    roles = {
        n
        for match in book.casting.find(name)
        if match.tag in ("person", "trait")
        for n in range(match.start, match.end)
    }
    if all(n in roles or _is_role(word) for n, word in enumerate(name)) and not vouched:
        return []
    return (
        name if vouched or aged or not all(_is_common(text, each, False) for each in name) else []
    )


def _is_careless(text: str) -> bool:
    """Whether its writer does without capitals, or with nothing else, so that a name may too."""
    return text[:4000].isupper() or text.lstrip()[:1].islower()


def _is_no_word(word: Word) -> bool:
    return w.EMOJI in word.symbols or w.NUMBER in word.symbols


def is_joined(text: str, last: Word, word: Word) -> bool:
    """Whether nothing but what may stand inside a name stands between two words."""
    between = text[last.end : word.start]
    short = last.end - last.start == 1 or last.symbols[0] in phrasebook().lists["abbreviations"]
    return bool(INSIDE.fullmatch(between)) and (short or "." not in between)


def _is_common(text: str, word: Word, vouched: bool) -> bool:
    book, spelled = phrasebook(), word.symbols[0]
    common = not vouched and spelled in book.vocabulary and spelled not in book.lists["first_names"]
    return common and not is_out_of_place(spelled, text[:NEARBY])


def _is_role(word: Word) -> bool:
    lists, spelled = phrasebook().lists, word.symbols[0]
    return spelled not in lists["first_names"] and any(
        spelled.endswith(ending) and len(spelled) > len(ending) + 2
        for ending in lists["role_endings"]
    )


def _written(text: str, name: list[Word]) -> str:
    # "Ji-ho" is one name, though its second half has no capital.
    half = name and SECOND_HALF.match(text, name[-1].end)
    written = text[name[0].start : half.end() if half else name[-1].end] if name else ""
    return written if len(written) <= LONGEST_NAME else ""
