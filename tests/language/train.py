"""Fits the models in games/lexicon/odds to the labelled replies: python -m tests.language.train.

Name some models to fit only those. Each is fitted to what the ones before it make of a reply.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.language import score  # sets Django up

# isort: split
from games.language.plain import calls, context, fiction, guessing, naming, stakes
from games.language.plain.character import name_by_the_rules
from games.language.plain.odds import UNIT, odds
from games.language.plain.requests import REQUESTS
from games.language.plain.roster import Roster
from games.language.plain.sense import Meaning
from games.language.plain.sentences import split
from games.language.plain.sorting import BY_MODEL, Sorter
from games.language.plain.understand import answers_to, by_the_rules, take_apart
from tests.language.fitting import DROPOUT, fit, fit_chains

REPLIES = Path(__file__).parent / "replies"
MODELS = Path(__file__).parents[2] / "games/lexicon/odds"
MEANINGS = {word: meaning for meaning, word in score.LABELS.items()}
LIGHTEST = 0.06
# A reply to these may sound like a call for dice without being one, or has a name to find.
UNLIKE_PLAY = ("answer", "cast", "held")


def save(model, name):
    lines = []
    for feature, weights in sorted(model.weights.items()):
        scaled = {label: weight * (1 - DROPOUT) for label, weight in sorted(weights.items())}
        kept = [f"{x}\t{round(y / UNIT)}" for x, y in scaled.items() if abs(y) >= LIGHTEST]
        lines += ["\t".join([feature, *kept]) + "\n"] * bool(kept)
    (MODELS / f"{name}.tsv").write_text("".join(lines), "utf-8")
    odds.cache_clear()


def sentences(question, marked, meaning):
    """Yields each sentence as story or talk, and how each sentence of story begins."""
    pieces = score.FICTION.split(marked)
    if question == "cast" and meaning.startswith("cast:"):
        return
    roster = Roster(score.situation(question))
    for n, piece in enumerate(pieces):
        is_story = n % 2 or (meaning == "story" and not pieces[1:])
        for sentence in split(piece, roster):
            if is_story or not _is_acted(sentence, meaning):
                heads = range(1, min(3, len(sentence.stretches))) if is_story else ()
                for each in (sentence, *(sentence.cut(head)[0] for head in heads)):
                    yield fiction.features(each), fiction.KINDS, fiction.KINDS[not is_story]


def _is_acted(sentence, meaning):
    """Whether it may be an answer or a challenge told as fiction, though it is not marked so."""
    return meaning not in ("story", "talk") and ("acting" in sentence.cues or sentence.is_dialogue)


def _cut(question, marked):
    situation = score.situation(question)
    sorter = Sorter(situation, answers_to(situation), REQUESTS)
    return sorter, sorter.sentences(score.FICTION.sub(r"\1", marked))


def _stories(parts, marked, meaning):
    """Returns whether most of each sentence is marked as story."""
    pieces = score.FICTION.split(marked)
    whole = meaning == "story" and not pieces[1:]
    marks = [bool(n % 2 or whole) for n, piece in enumerate(pieces) for _each in piece]
    return [2 * sum(marks[each.start : each.end]) > each.end - each.start for each in parts]


def chains(question, marked, meaning):
    """Yields a reply as a chain of sentences, each story or talk."""
    if question in ("cast", "held") or meaning in ("limit", "ask"):
        return
    sorter, parts = _cut(question, marked)
    told = _stories(parts, marked, meaning)
    unread = (x for x in parts if any(each.unknown for each in sorter.clauses_of(x)))
    if parts and (any(told) or not any(_is_acted(each, meaning) for each in unread)):
        costs = [fiction.SWITCH[each.gap] / BY_MODEL for each in parts]
        yield list(zip(context.features(sorter, parts), costs, told, strict=True))


def bags(question, marked, meaning):
    """Yields whether a reply challenges, and those of its sentences in which it might."""
    if question not in UNLIKE_PLAY and meaning != "ask":
        sorter, parts = _cut(question, marked)
        challenges = meaning.startswith("challenge:")
        told = dict(zip(parts, _stories(parts, marked, meaning), strict=True))
        seen = {each: calls.features(sorter, each) for each in calls.candidates(parts)}
        yield False, [seen[each] for each in seen if told[each] or not challenges]
        yield True, [seen[each] for each in seen if challenges and not told[each]]


def fit_calls(bags):
    """No label says which sentence calls for dice, so a first model picks it for the second."""
    others = [(each, calls.LABELS, "other") for has, bag in bags if not has for each in bag]
    holding = [bag for has, bag in bags if has and bag]
    alone = [(bag[0], calls.LABELS, "call") for bag in holding if not bag[1:]]
    first = fit(others + alone, fixed={"other"})
    picked = [max(bag, key=lambda x: first.scores(x, calls.LABELS)["call"]) for bag in holding]
    return fit(others + [(each, calls.LABELS, "call") for each in picked], fixed={"other"})


def spans(question, marked, meaning, staked):
    """Yields each run of words in a challenge as its stakes, or not."""
    if not meaning.startswith("challenge:"):
        return
    sorter, parts = _cut(question, marked)
    start = score.FICTION.sub(r"\1", marked).rfind(staked) if staked else -1
    if call := calls.likeliest_call(sorter, parts):
        found = dict(stakes.spans(parts, call.sentence))
        near = [each for each in found if each.start <= start + 1 < each.end]
        end = start + len(staked)
        right = min(near, key=lambda x: abs(x.start - start) + abs(x.end - end), default=None)
        for span, features in found.items():
            if span == right or not start <= span.sentence.start < end:
                yield features, stakes.LABELS, "stakes" if span == right else "other"
            elif right and span.sentence is right.sentence:
                yield features, stakes.LABELS, "other"


def replies(question, marked, meaning):
    """Yields a reply with its meaning, if the model of moves has a label for that."""
    situation = score.situation(question)
    word, _colon, whom = meaning.partition(":")
    if not (labels := guessing.labels(situation)):
        return
    reply = take_apart(score.FICTION.sub(r"\1", marked), situation)
    right = Meaning.WRITE if word == "cast" else MEANINGS.get(meaning, word)
    if word in ("ally", "support"):
        right += guessing.roles(reply).get(score.NAMES.find(whom)[0], "")
    if right in labels and not reply.limit:
        yield guessing.features(reply, by_the_rules(reply)), labels, right


def names(question, marked, meaning):
    """Yields each run of words in a reply to an invitation as its character's name, or not."""
    players, text = score.situation("cast").players, score.FICTION.sub(r"\1", marked)
    if question == "cast":
        for run, features in naming.runs(text, players, name_by_the_rules(text, players)):
            yield features, naming.LABELS, "name" if meaning == f"cast:{run}" else "other"


# For each model, what makes examples of a row, and what fits them.
STEPS = {
    "story": (sentences, partial(fit, fixed={"talk"})),
    "context": (chains, partial(fit_chains, label="story")),
    "calls": (bags, fit_calls),
    "stakes": (spans, partial(fit, fixed={"other"})),
    "names": (names, partial(fit, fixed={"other"})),
    "moves": (replies, fit),
}


def _examples(name, row):
    return list(STEPS[name][0](*row))


def main():
    files = [file for file in sorted(REPLIES.rglob("*.tsv")) if file.stem != "unseen"]
    for name in sys.argv[1:] or STEPS:
        columns = ["question", "reply", "meaning", *["stakes"] * (name == "stakes")]
        rows = [row for file in files for row in score.rows(file, columns)]
        with ProcessPoolExecutor() as pool:
            made = pool.map(partial(_examples, name), rows, chunksize=200)
            examples = [each for some in made for each in some]
        save(STEPS[name][1](examples), name)


if __name__ == "__main__":
    main()
