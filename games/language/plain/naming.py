"""Picks a character's name among the runs of words in a description, by a fitted model."""

import re
from collections.abc import Iterator

from games.language.plain import words as w
from games.language.plain.character import NOBODY, is_joined, name_by_the_rules
from games.language.plain.odds import odds
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.words import Word
from zombiecinema.accounts.models import LONGEST_NAME

LABELS = ("name", "other")
WORDS_READ, LONGEST_RUN = 60, 4
# The log-odds from which a run is taken for the name, and from which the rules' name stands.
LIKELY, POSSIBLE = -0.5, -3.0


def find_name(text: str, player: str = "") -> str:
    """Returns the name in a character's description, or "". The player's own does not count."""
    model, ruled = odds("names"), name_by_the_rules(text, player)
    scores = {ruled: POSSIBLE} if ruled else {}
    found: dict[str, float] = {}
    for name, features in runs(text, player, ruled):
        score = model.scores(features, LABELS)["name"]
        found[name] = max(score, found.get(name, score))
    scores |= found
    best = max(scores, key=scores.__getitem__, default="")
    if best and scores[best] >= LIKELY:
        return best
    return ruled if ruled and scores[ruled] >= POSSIBLE else ""


def runs(text: str, player: str, ruled: str) -> Iterator[tuple[str, set[str]]]:
    """Yields each run of words that could be a name, with what the model sees of it."""
    words = Roster(NOBODY).words(text, 0, min(len(text), 20 * WORDS_READ))[:WORDS_READ]
    own = {w.spelling(word) for word in w.WORD.findall(player)}
    shapes = [_shape(text, word) for word in words]
    careless = text[: 20 * WORDS_READ].islower() or text[: 20 * WORDS_READ].isupper()
    # Between two words stands their punctuation, if they have any.
    marks = [_mark(text, words, n) for n in range(len(words) + 1)]
    spelled = [w.NUMBER if w.NUMBER in word.symbols else word.symbols[0] for word in words]
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_RUN, len(words)) + 1):
            run = words[start:end]
            if not text[run[-1].start].isalpha() or (run[1:] and not is_joined(text, *run[-2:])):
                break
            name = text[run[0].start : run[-1].end]
            common = "common" in shapes[end - 1] and text[run[-1].start].islower()
            is_own = set(spelled[start:end]) <= own
            halved = "-" in (text[run[0].start - 1 : run[0].start], text[run[-1].end :][:1])
            if name != ruled and (common or is_own or halved or len(name) > LONGEST_NAME):
                continue
            before, after = ["^", "^", *spelled[:start]], [*spelled[end:], "$"]
            left, right = ["^", *shapes][start], [*shapes, "$"][end]
            shape = " ".join(shapes[start:end])
            yield (
                name,
                {
                    f"rules:{name == ruled}:{bool(ruled)}:{name in ruled}",
                    f"shape:{shape}:{careless}",
                    f"place:{start.bit_length()}:{careless}",
                    f"marks:{marks[start]}:{marks[end]}:{shapes[start]}",
                    f"left:{left}{marks[start]}{shapes[start]}",
                    f"right:{shapes[end - 1]}{marks[end]}{right}",
                    f"before:{before[-1]}{marks[start]}",
                    f"before:{before[-2]} {before[-1]}",
                    f"after:{marks[end]}{after[0]}",
                    f"first:{spelled[start]}",
                    f"last:{spelled[end - 1]}",
                    f"ends:{spelled[end - 1][-2:]}",
                    f"ends:{spelled[end - 1][-4:]}",
                    f"long:{min(len(spelled[end - 1]), 12) // 2}",
                    *(f"has:{each}" for each in shapes[start:end]),
                    *(f"near:{each}" for each in before[-4:]),
                },
            )


def _shape(text: str, word: Word) -> str:
    """Returns whether a word has a capital, and what kind of word the lexicon knows it as."""
    book, spelled = phrasebook(), word.symbols[0]
    kinds = [kind for kind in ("titles", "particles", "first_names") if spelled in book.lists[kind]]
    kinds += sorted({x.tag for x in book.casting.find([word])} & {"person", "trait"})
    kinds += ["common"] * (spelled in book.vocabulary)
    return ("A" if text[word.start].isupper() else "a") + "".join(kinds[:1])


def _mark(text: str, words: list[Word], n: int) -> str:
    if not 0 < n < len(words):
        return "|"
    return re.sub(r"[^\S\n]", "", text[words[n - 1].end : words[n].start]).replace("\n", "/")[:1]
