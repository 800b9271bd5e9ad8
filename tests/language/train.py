"""Fits the models in games/lexicon/odds to the labelled replies: python -m tests.language.train."""

import math
import random
from collections import Counter, defaultdict
from pathlib import Path

from tests.language import score  # sets Django up

# isort: split
from games.language.plain import edges, fiction, guessing, naming
from games.language.plain.character import name_by_the_rules
from games.language.plain.odds import UNIT, Odds, odds
from games.language.plain.requests import REQUESTS
from games.language.plain.roster import Roster
from games.language.plain.sense import Meaning
from games.language.plain.sentences import split
from games.language.plain.sorting import Sorter
from games.language.plain.understand import answers_to, by_the_rules, take_apart

REPLIES = Path(__file__).parent / "replies"
MODELS = Path(__file__).parents[2] / "games/lexicon/odds"
MEANINGS = {word: meaning for meaning, word in score.LABELS.items()}
ROUNDS, RATE = 12, 0.25
# Each feature is hidden this often, so that no single word decides.
DROPOUT = 0.4
RAREST, LIGHTEST = 2, 0.04


def fit(examples, fixed=()):
    """Returns the model for (features, labels, right label)s: softmax regression, by AdaGrad."""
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


def save(model, name):
    lines = []
    for feature, weights in sorted(model.weights.items()):
        scaled = {label: weight * (1 - DROPOUT) for label, weight in sorted(weights.items())}
        kept = [f"{x}\t{round(y / UNIT)}" for x, y in scaled.items() if abs(y) >= LIGHTEST]
        lines += ["\t".join([feature, *kept]) + "\n"] * bool(kept)
    (MODELS / f"{name}.tsv").write_text("".join(lines), "utf-8")
    odds.cache_clear()


def sentences(rows):
    """Yields each sentence as story or talk, and how each sentence of story begins."""
    for question, marked, meaning in rows:
        pieces = score.FICTION.split(marked)
        if question == "cast" and meaning.startswith("cast:"):
            continue
        roster = Roster(score.situation(question))
        for n, piece in enumerate(pieces):
            is_story = n % 2 or (meaning == "story" and not pieces[1:])
            for sentence in split(piece, roster):
                # An answer or a challenge may be told as fiction, though it is not marked so.
                acted = meaning not in ("story", "talk") and "acting" in sentence.cues
                if is_story or not acted:
                    heads = range(1, min(3, len(sentence.stretches))) if is_story else ()
                    for each in (sentence, *(sentence.cut(head)[0] for head in heads)):
                        yield fiction.features(each), fiction.KINDS, fiction.KINDS[not is_story]


def ends(rows):
    """Yields the first and last sentence of each reply with story in it, as story or talk."""
    for question, marked, meaning in rows:
        told = score.FICTION.findall(marked) or [marked] * (meaning == "story")
        if told and question != "cast":
            situation = score.situation(question)
            sorter = Sorter(situation, answers_to(situation), REQUESTS)
            parts = sorter.sentences(score.FICTION.sub(r"\1", marked))
            for outer, inner in edges.edges(sorter.weights(parts)):
                is_story = any(parts[outer].text in each for each in told)
                kind = fiction.KINDS[not is_story]
                yield edges.features(parts, outer, inner), fiction.KINDS, kind


def replies(rows):
    """Yields each reply with its meaning, if the model of moves has a label for that."""
    for question, marked, meaning in rows:
        reply = take_apart(score.FICTION.sub(r"\1", marked), score.situation(question))
        word, _colon, whom = meaning.partition(":")
        right = Meaning.WRITE if word == "cast" else MEANINGS.get(meaning, word)
        if word in ("ally", "support"):
            right += guessing.roles(reply).get(score.NAMES.find(whom)[0], "")
        if right in (labels := guessing.labels(reply.situation)) and not reply.limit:
            yield guessing.features(reply, by_the_rules(reply)), labels, right


def names(rows):
    """Yields each run of words in a reply to an invitation as its character's name, or not."""
    players = score.situation("cast").players
    for question, marked, meaning in rows:
        text = score.FICTION.sub(r"\1", marked)
        if question == "cast":
            for run, features in naming.runs(text, players, name_by_the_rules(text, players)):
                yield features, naming.LABELS, "name" if meaning == f"cast:{run}" else "other"


def main():
    files = [file for file in sorted(REPLIES.rglob("*.tsv")) if file.stem != "unseen"]
    rows = [row for file in files for row in score.rows(file)]
    save(fit(list(sentences(rows)), fixed={"talk"}), "story")
    save(fit(list(ends(rows)), fixed={"talk"}), "edges")
    save(fit(list(names(rows)), fixed={"other"}), "names")
    save(fit(list(replies(rows))), "moves")


if __name__ == "__main__":
    main()
