"""Fits linear models to examples, by AdaGrad."""

import math
import random
from collections import Counter, defaultdict

from games.language.plain.odds import Odds

ROUNDS, RATE = 12, 0.25
# Each feature is hidden this often, so that no single word decides.
DROPOUT = 0.4
RAREST = 2


def fit(examples, fixed=()):
    """Returns the model for (features, labels, right label)s: softmax regression."""
    seen = Counter(feature for features, _labels, _right in examples for feature in features)
    examples = [([x for x in sorted(xs) if seen[x] >= RAREST], *rest) for xs, *rest in examples]
    chance = random.Random(10)
    model, steps = Odds(defaultdict(dict)), defaultdict(lambda: defaultdict(lambda: 1.0))
    for _ in range(ROUNDS):
        chance.shuffle(examples)
        for features, labels, right in examples:
            shown = [each for each in features if chance.random() >= DROPOUT]
            for label, likely in model.chances(shown, labels).items():
                error = (label == right) - likely
                if label in fixed or abs(error) < 0.01:
                    continue
                for feature in shown:
                    steps[feature][label] += error * error
                    step = RATE * error / math.sqrt(steps[feature][label])
                    model.weights[feature][label] = model.weights[feature].get(label, 0) + step
    return model


def fit_chains(examples, label):
    """Returns the model for chains of (features, cost of a switch, has the label)s: a CRF."""
    seen = Counter(x for chain in examples for features, *_rest in chain for x in features)
    examples = [
        [([x for x in sorted(xs) if seen[x] >= RAREST], *rest) for xs, *rest in chain]
        for chain in examples
    ]
    chance = random.Random(10)
    weights, steps = defaultdict(float), defaultdict(lambda: 1.0)
    for _ in range(ROUNDS):
        chance.shuffle(examples)
        for chain in examples:
            shown = [[x for x in link[0] if chance.random() >= DROPOUT] for link in chain]
            scores = [sum(map(weights.__getitem__, each)) for each in shown]
            likely = chances_in_a_chain(scores, [link[1] for link in chain])
            for features, link, each in zip(shown, chain, likely, strict=True):
                error = link[2] - each
                for feature in features if abs(error) >= 0.01 else ():
                    steps[feature] += error * error
                    weights[feature] += RATE * error / math.sqrt(steps[feature])
    return Odds({feature: {label: weight} for feature, weight in weights.items()})


def chances_in_a_chain(scores, costs):
    """Returns each link's chance of the label. A cost is that of differing from the link before."""
    ahead, behind = [0.0], [0.0]
    for score, cost in zip(scores, costs[1:], strict=False):
        ahead.append(_passed_on(ahead[-1] + score, cost))
    for score, cost in zip(scores[:0:-1], costs[:0:-1], strict=True):
        behind.append(_passed_on(behind[-1] + score, cost))
    return [(1 + math.tanh(sum(x) / 2)) / 2 for x in zip(ahead, scores, behind[::-1], strict=True)]


def _passed_on(log_odds, cost):
    return 2 * math.atanh(math.tanh(log_odds / 2) * math.tanh(cost / 2))
