"""Linear models that were fitted to labelled replies: a table of weights for each feature."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from sys import intern

# Weights are stored as whole numbers of this unit.
UNIT = 0.02


@dataclass
class Odds:
    # For each feature, how much it speaks for each label.
    weights: dict[str, dict[str, float]] = field(default_factory=dict)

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


@cache
def odds(name: str) -> Odds:
    """Returns a model from games/lexicon/odds. A line is a feature, then labels and weights."""
    text = resources.files("games.lexicon").joinpath("odds", f"{name}.tsv").read_text("utf-8")
    rows = (line.partition("\t") for line in text.splitlines())
    # Features with the same weights share them, which saves most of the memory.
    parsed = cache(_parsed)
    return Odds({feature: parsed(rest) for feature, _tab, rest in rows})


def _parsed(stored: str) -> dict[str, float]:
    fields = stored.split("\t")
    return {intern(x): int(y) * UNIT for x, y in zip(fields[::2], fields[1::2], strict=True)}
