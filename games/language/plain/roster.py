"""Finds the words of a text, and marks those that name someone at the table."""

import re
from collections import Counter, defaultdict
from contextlib import suppress

from games import lexicon
from games.door.problem import Problem
from games.language.plain import words as w
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sense import Situation
from games.language.plain.words import Word, spelling, symbols_of

# So many characters around a sentence tell its language, if its own words don't.
NEARBY = 150
SHORTEST_NICKNAME, LONG_NAME = 3, 6
NEXT_WORD = re.compile(r"[ \xa0](\w+)")


class Roster:
    """The names in one situation."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.known: dict[str, tuple[int, tuple[str, ...]]] = {}
        if situation.zombies_side:
            for word in phrasebook().lists["zombies"]:
                self.known[word] = situation.zombies_side, (w.NAME, w.OTHER)
        everyone = situation.names.all
        self.titles = _titles_of({each.seat: each.character for each in everyone})
        # A character's name goes before a player's.
        self._learn({each.seat: each.player for each in everyone}, w.PLAYER)
        self._learn({each.seat: each.character for each in everyone}, w.CHARACTER)

    def _learn(self, names: dict[int, str], kind: str) -> None:
        seats = defaultdict(set)
        for seat, name in names.items():
            for word in _telling_words(name):
                seats[word].add(seat)
        for word, (seat, *others) in seats.items():
            whose = w.OTHER if others else self._whose(seat)
            for ending in phrasebook().lists["possessive_endings"]:
                if word + ending not in phrasebook().vocabulary:
                    self.known.setdefault(word + ending, (0 if others else seat, (w.WHOSE,)))
            self.known[word] = 0 if others else seat, (w.NAME, kind, whose)

    def _whose(self, seat: int) -> str:
        return w.ME if seat == self.situation.me else w.OTHER

    def words(self, text: str, start: int, end: int) -> list[Word]:
        """Returns the words of a stretch of text. A name of several words counts as one."""
        found: list[Word] = []
        for match in w.WORD.finditer(text, start, end):
            symbols = symbols_of(match[0])
            called = self._titled(symbols[0], match) or self.situation.trades.get(symbols[0])
            if called and _follows_the(found):
                symbols += w.NAME, w.CHARACTER, self._whose(called)
                found[-1] = Word(found[-1].start, match.end(), symbols, called)
                continue
            if symbols[0] not in self.known or self._is_only_a_word(symbols[0], match):
                found.append(Word(match.start(), match.end(), symbols))
                continue
            seat, kinds = self.known[symbols[0]]
            last = found[-1] if found else None
            if last and self._goes_on(last, seat, text[last.end : match.start()]):
                seat = seat or found[-1].seat or 0
                found[-1] = Word(last.start, match.end(), symbols + kinds, seat)
            else:
                found.append(Word(match.start(), match.end(), symbols + kinds, seat))
        return _in_their_language(found, text[max(0, start - NEARBY) : end + NEARBY])

    def _titled(self, spelled: str, match: re.Match[str]) -> int | None:
        """Returns the seat of "the Major"; none for "the Major Smith" or "the major problem"."""
        if spelled not in self.titles:
            return None
        after = NEXT_WORD.match(match.string, match.end())
        if after and after[1][0].isupper():
            return None
        book, following = phrasebook(), spelling(after[1]) if after else ""
        # Whoever does without capitals writes "the major grabs it", or "the major for the keys".
        goes_on = not after or following.endswith("s") or following in book.stakes
        return self.titles[spelled] if goes_on or not match[0].islower() else None

    def _is_only_a_word(self, spelled: str, match: re.Match[str]) -> bool:
        """Whether "will" or "Hope" is the common word here, although someone is called that."""
        book, text = phrasebook(), match.string
        if spelled not in book.vocabulary or spelled in book.lists["zombies"]:
            return False
        following = (
            w.WORD.match(text, match.end() + 1)
            if text.startswith((" ", "\xa0"), match.end())
            else None
        )
        after = spelling(following[0]) if following else ""
        asks, opens = (
            after in book.lists["never_after_a_name"],
            _opens_sentence(text, match.start()),
        )
        if match[0].islower():
            # Whoever does without capitals writes "will grabs the axe".
            acts = opens and not asks and book.languages.get(after) and after.endswith("s")
            nearby = text[max(0, match.start() - NEARBY) : match.end() + NEARBY]
            return not (acts or is_out_of_place(spelled, nearby))
        return asks and opens

    def _goes_on(self, last: Word, seat: int, between: str) -> bool:
        if last.symbols[0] in phrasebook().lists["titles"]:
            return between.replace("\xa0", " ") in (" ", ". ")
        same = last.seat is not None and (last.seat == seat or not last.seat or not seat)
        return same and between in (" ", "\xa0", "-")

    def loosely(self, word: Word, text: str) -> Word:
        """Returns the word with what it may be a slip for: a word of an answer, or a name."""
        book, typed = phrasebook(), word.symbols[0]
        if word.seat is not None:
            return word
        if typed in self.known:
            named, kinds = self.known[typed]
            return word._replace(symbols=word.symbols + kinds, seat=named)
        if (seat := self._nearly(typed, text[word.start : word.end])) is not None:
            word = word._replace(symbols=(*word.symbols, w.NAME, self._whose(seat)), seat=seat)
        return word._replace(symbols=(*word.symbols, *sorted(book.meant_by(typed))))

    def _nearly(self, typed: str, written: str) -> int | None:
        """Returns the seat meant by a number, a colour, a nickname or a mistyped name."""
        book = phrasebook()
        if typed in self.titles:
            return self.titles[typed]
        by_number = typed.isdecimal() and bool(self.situation.rivals) and not self.situation.doomed
        unknown = len(typed) >= SHORTEST_NICKNAME and typed not in book.vocabulary
        if by_number or unknown or typed in book.lists["colours"]:
            with suppress(Problem):
                return self.situation.names.find(written)[0]
        if unknown:
            near = {seat for name, (seat, _kinds) in self.known.items() if _is_slip(typed, name)}
            return near.pop() if len(near) == 1 else None
        return None


def _follows_the(found: list[Word]) -> bool:
    return bool(found) and found[-1].symbols[0] in phrasebook().lists["definite"]


def is_out_of_place(spelled: str, nearby: str) -> bool:
    """Whether it is a common word only in another language than this text's: "des" in English."""
    languages = phrasebook().languages
    votes = Counter(languages.get(symbols_of(each)[0]) for each in w.WORD.findall(nearby))
    own = languages.get(spelled)
    others = sum(count for language, count in votes.items() if language not in (own, None))
    return bool(own) and others > 2 * (votes[own] - 1)


def _opens_sentence(text: str, place: int) -> bool:
    return not text[max(0, place - 3) : place].strip()[-1:].isalnum() or text[place - 1] == "\n"


def _in_their_language(words: list[Word], nearby: str) -> list[Word]:
    """Gives each homograph the language of the words around it, or all if they don't tell."""
    book = phrasebook()
    homographs = book.lists["homographs"]
    if not any(word.symbols[0] in homographs for word in words):
        return words
    votes = Counter(book.languages.get(word.symbols[0]) for word in words if word.seat is None)
    if not any(votes[language] for language in lexicon.read("words")):
        votes = Counter(book.languages.get(symbols_of(each)[0]) for each in w.WORD.findall(nearby))
    most = max(votes[language] for language in lexicon.read("words"))
    likely = [language for language in lexicon.read("words") if 2 * votes[language] >= most]
    return [
        word._replace(symbols=(*word.symbols, *(w.in_language(word.symbols[0], x) for x in likely)))
        if word.symbols[0] in homographs
        else word
        for word in words
    ]


def _telling_words(name: str) -> list[str]:
    """Returns the words by which a name is known: not "Dr." or "the"."""
    lists = phrasebook().lists
    words = [spelling(word) for word in w.WORD.findall(name)]
    plain = lists["titles"] | lists["particles"] | lists["articles"]
    return [word for word in words if word not in plain and len(word) > 1] or words


def _titles_of(characters: dict[int, str]) -> dict[str, int]:
    """Returns the titles that just one of the characters has."""
    seats = defaultdict(set)
    for seat, name in characters.items():
        for title in phrasebook().lists["titles"].intersection(map(spelling, w.WORD.findall(name))):
            seats[title].add(seat)
    return {title: seat for title, (seat, *more) in seats.items() if not more}


def _is_slip(typed: str, name: str) -> bool:
    """Whether two words differ in the order or doubling of letters, or long ones in one letter."""

    def letters(word: str) -> list[str]:
        return sorted(re.sub(r"(.)\1+", r"\1", word))

    shortened = (name[:n] + name[n + 1 :] for n in range(1, len(name) - 1))
    lacks_one = len(name) >= LONG_NAME and typed in shortened
    same_length = len(typed) == len(name) > LONG_NAME + 1
    has_one_wrong = same_length and sum(a != b for a, b in zip(typed, name, strict=True)) == 1
    return lacks_one or has_one_wrong or (typed[0] == name[0] and letters(typed) == letters(name))
