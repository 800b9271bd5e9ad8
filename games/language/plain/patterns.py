"""Compiles the patterns of a phrase book, and finds them in a run of words.

The notation is explained at the top of games/lexicon/en/phrases/words.toml.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import NamedTuple
from weakref import WeakValueDictionary

from games.language.plain.words import EMOJI, NAME_MARK, Word, spelling

ANY, GAP, START, END, FIRM = "_", "*", "^", "$", "!"
PIECE = re.compile(r"[()\[\]|;\n]|[^\s()\[\]|;]+")
LONGEST_MATCH = 24
# So many steps from one state to the next are remembered. Each takes about 300 bytes.
STEPS_KEPT = 8000
# A few symbols are kept in a tuple, which is a quarter of the size of a set.
FEW_SYMBOLS = 8
Symbols = tuple[str, ...] | frozenset[str]


@dataclass(eq=False, slots=True)
class Node:
    """A place in a pattern: the symbols that may stand there, and the places that may follow."""

    symbols: Symbols
    then: "Places" = ()
    # Set on the node that ends a pattern: its tag, and whether it is firm.
    ends: tuple[str, bool] | None = None


Places = tuple[Node, ...]
# Given the places that follow a part of a pattern, returns the places where that part begins.
Part = Callable[[Places], Places]


class Compiler:
    """Turns the patterns of one language into nodes."""

    def __init__(
        self, classes: Mapping[str, str], endings: Sequence[str], homographs: Mapping[str, str]
    ) -> None:
        self.sources = classes
        # The symbols of the words that mean something else in another language.
        self.homographs = homographs
        self.endings = ["", *endings]
        self.classes: dict[str, Part] = {}
        # Every word of the patterns compiled so far.
        self.vocabulary: set[str] = set()

    def compile(self, tag: str, source: str) -> list[Node]:
        """Returns the first nodes of all the patterns in the source."""
        patterns = [each.strip() for each in re.split("[;\n]", source) if each.strip()]
        first: list[Node] = []
        for firm in (False, True):
            if alike := [each.lstrip(FIRM) for each in patterns if each.startswith(FIRM) == firm]:
                first += self._parse("|".join(alike))((Node((), ends=(tag, firm)),))
        return first

    def _parse(self, source: str) -> Part:
        return self._choice(iter(PIECE.findall(source)), closer=None)

    def _choice(self, pieces: Iterator[str], closer: str | None) -> Part:
        options: list[list[Part | Symbols]] = [[]]
        while (piece := next(pieces, None)) != closer:
            if piece is None or piece in ")]":
                raise ValueError(f"Unbalanced brackets near {options[-1]} in a phrase book")
            if piece in "|;\n":
                options.append([])
            else:
                options[-1].append(self._piece(piece, pieces))
        # Single words share one node, which keeps long word lists small.
        single = [each[0] for each in options if len(each) == 1 and not callable(each[0])]
        longer = [each for each in options if each[1:] or (each and callable(each[0]))]
        longer += [[_symbols(x for each in single for x in each)]] if single else []

        def choice(then: Places) -> Places:
            first = tuple(node for option in longer for node in _sequence(option, then))
            return tuple(dict.fromkeys(first + then)) if closer == "]" else first

        return choice

    def _piece(self, piece: str, pieces: Iterator[str]) -> Part | Symbols:
        if piece in "([":
            return self._choice(pieces, closer=")" if piece == "(" else "]")
        if piece.startswith("<"):
            if piece not in self.classes:
                self.classes[piece] = self._parse(self.sources[piece.strip("<>")])
            return self.classes[piece]
        if piece == GAP:
            return _gap
        endings = self.endings if piece.endswith("~") else [""]
        forms = {intern(spelling(piece.removesuffix("~") + ending)) for ending in endings}
        self.vocabulary |= forms
        return _symbols(self.homographs.get(form, form) for form in forms)


def _symbols(symbols: Iterable[str]) -> Symbols:
    unique = frozenset(symbols)
    return unique if len(unique) > FEW_SYMBOLS else tuple(unique)


def _sequence(parts: list[Part | Symbols], then: Places) -> Places:
    for part in reversed(parts):
        then = part(then) if callable(part) else (Node(part, then),)
    return then


def _gap(then: Places) -> Places:
    loop = Node((ANY,))
    loop.then = (loop, *then)
    return loop.then


class State:
    """All the places that the words so far may have led to. States are made as they are needed."""

    __slots__ = ("__weakref__", "ends", "nodes")

    def __init__(self, nodes: Places) -> None:
        self.nodes = nodes
        self.ends = tuple(sorted({node.ends for node in nodes if node.ends}))


STATES: WeakValueDictionary[Places, State] = WeakValueDictionary()


@lru_cache(STEPS_KEPT)
def _step(state: State, symbol: str) -> State | None:
    """Returns the state after this symbol, if any pattern goes on with it."""
    after = {after for node in state.nodes if symbol in node.symbols for after in node.then}
    nodes = tuple(sorted(after, key=id))
    return STATES.setdefault(nodes, State(nodes)) if nodes else None


class Match(NamedTuple):
    """A phrase, as found in `words[start:end]`."""

    tag: str
    firm: bool
    start: int
    end: int
    # The places of the words that stood for a name, that filled a gap, and that were skipped.
    names: tuple[int, ...]
    gap: tuple[int, ...]
    skipped: tuple[int, ...]


Trail = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


class Patterns:
    """Tagged patterns, of any number of languages."""

    def __init__(self, first: list[Node]) -> None:
        self.root = State(tuple(first))
        begun = _step(self.root, START)
        self.at_start = State(self.root.nodes + (begun.nodes if begun else ()))

    def find(self, words: Sequence[Word], soft: frozenset[str] = frozenset()) -> list[Match]:
        """Returns every match, overlapping or not. Soft words may stand in or around a phrase."""
        hard = [
            n
            for n, word in enumerate(words)
            if EMOJI not in word.symbols and soft.isdisjoint(word.symbols)
        ]
        first, last = (hard[0], hard[-1]) if hard else (len(words), 0)
        found: list[Match] = []
        for start, word in enumerate(words):
            state = self.at_start if start <= first else self.root
            if any(_step(state, symbol) for symbol in word.symbols):
                found += self._from(state, start, words, soft, last)
        return found

    def _from(
        self, first: State, start: int, words: Sequence[Word], soft: frozenset[str], last: int
    ) -> Iterator[Match]:
        trails: dict[State, Trail] = {first: ((), (), ())}
        for place in range(start, min(len(words), start + LONGEST_MATCH)):
            symbols = (*words[place].symbols, ANY)
            moved: dict[State, Trail] = {}
            for state, (names, gap, skipped) in trails.items():
                for symbol in symbols:
                    if after := _step(state, symbol):
                        trail = (
                            (*names, place) if symbol[0] == NAME_MARK else names,
                            (*gap, place) if symbol == ANY else gap,
                            skipped,
                        )
                        moved.setdefault(after, trail)
            for state, trail in moved.items():
                ends = state.ends
                if place >= last and (ended := _step(state, END)):
                    ends += tuple(each for each in ended.ends if each not in ends)
                for tag, firm in ends:
                    yield Match(tag, firm, start, place + 1, *trail)
            if place > start and not soft.isdisjoint(symbols):
                for state, (names, gap, skipped) in trails.items():
                    moved.setdefault(state, (names, gap, (*skipped, place)))
            if not (trails := moved):
                return
