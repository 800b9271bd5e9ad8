"""Linear models that were fitted to labelled replies: a table of weights for each feature."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from itertools import islice

# Weights are stored as whole numbers of this unit.
UNIT = 0.02
LINES_OF_A_PAGE = 32


@dataclass
class Odds:
    # For each feature, how much it speaks for each label.
    weights: Mapping[str, dict[str, float]] = field(default_factory=dict)

    def scores(self, features: Iterable[str], labels: Sequence[str]) -> dict[str, float]:
        """Returns each label's log-odds, up to a constant."""
        scores = dict.fromkeys(labels, 0.0)
        for feature in features:
            for label, weight in self.weights.get(feature, {}).items():
                if label in scores:
                    scores[label] += weight
        return scores

    def chances(self, features: Iterable[str], labels: Sequence[str]) -> dict[str, float]:
        """Returns each label's probability, given that one of them is right."""
        scores = self.scores(features, labels)
        top = max(scores.values())
        powers = {label: math.exp(score - top) for label, score in scores.items()}
        total = sum(powers.values())
        return {label: power / total for label, power in powers.items()}


class StoredWeights(Mapping[str, dict[str, float]]):
    """The sorted lines of a model's file, searched as they are: parsed, they take ten times more.

    A line is a feature, then labels and weights, all between tabs.
    """

    def __init__(self, lines: Iterator[bytes]) -> None:
        pages = iter(lambda: b"".join(islice(lines, LINES_OF_A_PAGE)), b"")
        self.pages = [b"\n" + page for page in pages]

    def __getitem__(self, feature: str) -> dict[str, float]:
        key = f"\n{feature}\t".encode(errors="replace")
        page = self.pages[bisect(self.pages, key + b"\xff") - 1]
        if (start := page.find(key)) < 0:
            raise KeyError(feature)
        fields = page[start + len(key) : page.index(b"\n", start + len(key))].decode().split("\t")
        return {x: int(y) * UNIT for x, y in zip(fields[::2], fields[1::2], strict=True)}

    def __iter__(self) -> Iterator[str]:
        lines = (line for page in self.pages for line in page.split(b"\n") if line)
        return (line.partition(b"\t")[0].decode() for line in lines)

    def __len__(self) -> int:
        return sum(page.count(b"\n") - 1 for page in self.pages)


@cache
def odds(name: str) -> Odds:
    """Returns a model from games/lexicon/odds."""
    with resources.files("games.lexicon").joinpath("odds", f"{name}.tsv").open("rb") as file:
        return Odds(StoredWeights(iter(file)))
