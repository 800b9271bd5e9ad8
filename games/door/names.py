"""Who is who: how the table names a seat, and which seat a player means."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games import lexicon
from games.box import COLOURS
from games.door.problem import Code, Problem
from games.lexicon.text import fold, one_line
from games.models import Seat
from zombiecinema.accounts.models import LONGEST_NAME

LONGEST_NAME_IN_WORDS = 8
TOKEN = re.compile(r"[\w\u0300-\u036f]+(?:['’‘ʼ´`][^\W\d]+)?")
AFTER_A_NAME = ' \t,.:;!?*_-–—)]"”'
ZOMBIES = re.compile(
    rf"[@*_ ]*(?:{lexicon.either('article')} )?{lexicon.either('zombies')}\b[\s,.:;!*_–—-]*", re.I
)


class UnclearName(Problem):
    """A name that fits nobody, or several; `seats` are those that could be meant."""

    def __init__(self, sentence: str, typed: str, seats: Iterable[int]) -> None:
        super().__init__(sentence, code=Code.UNCLEAR_NAME)
        self.typed, self.seats = typed, tuple(seats)


@dataclass(frozen=True)
class Name:
    seat: int
    colour: str
    character: str
    player: str
    cast: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "Name":
        player = seat.player.name if seat.player else ""
        return cls(seat.number, seat.colour, seat.character, player, seat.sheet_id is not None)

    def __str__(self) -> str:
        """Once there is a character, their player's name never stands in for theirs."""
        return self.character or ("" if self.cast else self.player) or str(COLOURS[self.colour])


class Names:
    def __init__(self, names: Iterable[Name]) -> None:
        self.all = list(names)

    @classmethod
    def of(cls, seats: Iterable[Seat]) -> "Names":
        return cls(map(Name.of, seats))

    def renumbered(self, kept: tuple[int, ...]) -> "Names":
        return Names(replace(self.all[old - 1], seat=new) for new, old in enumerate(kept, 1))

    def __getitem__(self, seat: int) -> str:
        name = self.all[seat - 1]
        twins = sum(str(other) == str(name) for other in self.all) > 1
        return f"{name} ({COLOURS[name.colour]})" if twins else str(name)

    def listed(self, seats: Iterable[int]) -> str:
        return get_text_list([self[seat] for seat in sorted(seats)], _("and"))

    def handle(self, seat: int) -> str:
        """The shortest natural way to name the seat in a command."""
        name = self[seat]
        for short in (_opening(name), name):
            plain = re.fullmatch(r"[^\W\d_]{3,}(?: [^\W\d_]+)*", short) and not is_zombies(short)
            if (
                plain
                and fold(short) not in lexicon.words("filler")
                and self._matches(_words(short), False) == [seat]
            ):
                return short
        return str(seat)

    def find(self, text: str) -> tuple[int, str]:
        """The seat named at the start of the text, and whatever follows the name."""
        tokens = list(TOKEN.finditer(text[:400]))[:LONGEST_NAME_IN_WORDS]
        for length in range(len(tokens), 0, -1):
            rest = text[tokens[length - 1].end() :].lstrip(AFTER_A_NAME)
            matches = self._matches([fold(token[0]) for token in tokens[:length]], bool(rest))
            if len(matches) == 1:
                return matches[0], rest
            if matches:
                problem = _("“{typed}” could be more than one player; use a seat number: {cast}.")
                raise self._unclear(problem, tokens[0][0], matches)
        everyone = [name.seat for name in self.all]
        if not tokens:
            raise self._unclear(_("Say whom you mean, by name or number: {cast}."), "", everyone)
        problem = _("Nobody here is called “{typed}”. At the table are: {cast}.")
        raise self._unclear(problem, tokens[0][0], everyone)

    def _unclear(self, problem: str, typed: str, seats: list[int]) -> UnclearName:
        return UnclearName(problem.format(typed=typed, cast=self._numbered(seats)), typed, seats)

    def _numbered(self, seats: Iterable[int]) -> str:
        return ", ".join(f"{seat} {self[seat]}" for seat in seats)

    def _matches(self, typed: list[str], prose_follows: bool) -> list[int]:
        """The seats that fit best: a whole name, else some words of one, else a beginning."""
        phrase = " ".join(typed)
        tests: list[Callable[[str], bool]] = [lambda alias: alias == phrase]
        # A filler is too common to pass for part of a name when prose follows.
        if not (prose_follows and phrase in lexicon.words("filler")):
            tests.append(lambda alias: f" {phrase} " in f" {alias} ")
            if not prose_follows or (len(typed) == 1 and len(phrase) >= 3):
                tests.append(lambda alias: f" {phrase}" in f" {alias}")
        if phrase.isdecimal() and (seats := [n.seat for n in self.all if str(n.seat) == phrase]):
            return seats
        for test in tests:
            for aliases in (_given_names, _colour_names):
                if seats := [name.seat for name in self.all if any(map(test, aliases(name)))]:
                    return seats
        return []


def is_zombies(text: str) -> re.Match[str] | None:
    return ZOMBIES.match(text)


def own_name(typed: str, required: bool = True) -> str:
    """Returns a player's own name on one line, or raises why it can't be shown to others."""
    name = one_line(typed).strip("*_ ")
    if (required and not name) or len(name) > LONGEST_NAME or "@" in name:
        problem = _("Give a name of up to {most} characters, and no address.")
        raise Problem(problem.format(most=LONGEST_NAME))
    return name


def _opening(name: str) -> str:
    """Returns a name's first word, with any titles before it: "Sir Reginald", never "Sir"."""
    words = name.split()
    first = next((n for n, word in enumerate(words) if not is_title(word)), len(words))
    return " ".join(words[: first + 1])


def is_title(word: str) -> bool:
    return fold(word).rstrip(".") in _titles()


@cache
def _titles() -> frozenset[str]:
    lists = [book["lists"] for book in lexicon.read("phrases/words").values()]
    listed = (each[key] for each in lists for key in ("titles", "articles"))
    return frozenset(fold(" ".join(listed)).split())


def _words(text: str) -> list[str]:
    return [fold(token) for token in TOKEN.findall(text)]


@lru_cache(1024)
def _given_names(name: Name) -> list[str]:
    return [" ".join(_words(each)) for each in (name.character, name.player) if each]


@lru_cache(1024)
def _colour_names(name: Name) -> list[str]:
    return [word for word, colour in lexicon.meanings("colours").items() if colour == name.colour]
