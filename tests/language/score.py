"""Scores the reader of plain words on labelled replies: python -m tests.language.score FILE.

The format of the file is described in tests/language/replies/README.md.
"""

import argparse
import csv
import os
import re
from collections import Counter
from pathlib import Path

import django
from django.apps import apps

if not apps.ready:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()

from games.door.names import Name, Names
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.rules.state import Owed

ADA, BO, CYD = 1, 2, 3
NAMES = Names(
    [
        Name(ADA, "red", "Ada", "Alice"),
        Name(BO, "blue", "Bo", "Bob"),
        Name(CYD, "green", "Cyd", "Carol"),
    ]
)
UNCAST = Names(Name(each.seat, each.colour, "", each.player) for each in NAMES.all)
QUESTIONS = {
    "cast": {"me": BO, "asked": (Owed.CAST,), "names": UNCAST, "can_tell": False},
    "frame": {"me": ADA, "asked": (Owed.FRAME,), "can_tell": False},
    "consent": {"me": BO, "asked": (Owed.CONSENT,), "can_tell": False},
    "play": {"me": BO, "asked": (Owed.PLAY,)},
    "close": {"me": ADA, "asked": (Owed.CLOSE,)},
    "answer": {"me": BO, "asked": (Owed.ANSWER,), "rivals": (ADA, BO)},
    "side": {"me": CYD, "asked": (Owed.SIDE,), "rivals": (ADA, BO), "sealed": False},
    "narrate": {"me": ADA, "asked": (Owed.NARRATE,), "can_tell": False},
    "rescue": {"me": ADA, "asked": (Owed.RESCUE,), "doomed": (BO,), "can_tell": False},
    "exit": {"me": BO, "asked": (Owed.EXIT,), "can_tell": False},
    "credits": {"me": BO, "asked": (Owed.CREDITS,), "publishing": True, "can_tell": False},
    "publishing": {"me": BO, "publishing": True, "can_tell": False},
    "held": {"me": BO, "asked": (Owed.PLAY,), "asking": Doubt.STORY_OR_TALK},
}
LABELS = {
    Meaning.UNSURE: "ask",
    Meaning.WRITE: "story",
    Meaning.BACK_DOWN: "backdown",
    Meaning.PUBLIC_YES: "public:yes",
    Meaning.PUBLIC_NO: "public:no",
    Meaning.POST_HELD: "post",
    Meaning.HELD_IS_TALK: "held-talk",
    Meaning.HELD_IS_BOTH: "held-both",
}
RIGHT, ASKED, MISSED, WRONG = "right", "asked back", "taken for talk", "wrong"
CLOSED = ("consent", "answer", "side", "rescue")
FICTION = re.compile("⟦(.*?)⟧", re.S)


def situation(question, **changes):
    return Situation(
        **{"names": NAMES, "setting": "A night ferry", **QUESTIONS[question], **changes}
    )


def label(sense, question):
    """Returns a sense in the terms of the file."""
    if sense.limit:
        return "limit"
    if sense.meaning is Meaning.WRITE and question == "cast":
        return f"cast:{sense.name}"
    if sense.meaning in (Meaning.CHALLENGE, Meaning.ALLY, Meaning.SUPPORT):
        return f"{sense.meaning}:{NAMES[sense.who]}"
    if sense.meaning is Meaning.SACRIFICE:
        return f"sacrifice:{sense.steps}"
    return LABELS.get(sense.meaning, str(sense.meaning))


def judge(question, marked, expected):
    """Returns the verdict on one reply, and the sense that was made of it."""
    text = FICTION.sub(r"\1", marked)
    sense = understand(text, situation(question))
    got = {label(sense, question), LABELS.get(sense.then, str(sense.then))}
    if sense.meaning is Meaning.UNSURE:
        return RIGHT if expected in (*got, "ask") else ASKED, sense
    fiction = " ".join(FICTION.findall(marked))
    if not fiction and expected.startswith(("story", "cast:")):
        fiction = text
    if expected == "limit" and sense.limit:
        return RIGHT, sense
    if expected in got and (sense.then is None or "story" in got or expected != "story"):
        told = f"{sense.story} {sense.stakes}" if fiction else sense.story
        # Stakes and a character's description may keep the words that lead in to them.
        loose = expected.startswith(("cast:", "challenge:"))
        if _words(told) == _words(fiction) and not (sense.then and expected == "story"):
            return RIGHT, sense
        # Fiction in which the sender's character does the deed is answer and story at once.
        own = NAMES[QUESTIONS[question]["me"]].lower()
        enacted = question in CLOSED and sense.story.lower().startswith(own)
        if enacted and _words(fiction) in _words(sense.story):
            return RIGHT, sense
        if loose and (not FICTION.search(marked) or _words(fiction) in _words(told)):
            return RIGHT, sense
        return WRONG, sense
    if expected.startswith("cast:") and got & {"cast:"}:
        return ASKED, sense  # for the name
    return MISSED if sense.meaning is Meaning.TALK and expected != "limit" else WRONG, sense


def _words(text):
    return " ".join(re.findall(r"\w+", text))


def rows(path, columns=("question", "reply", "meaning")):
    """Yields these columns of each row, if the file has them."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row.keys() >= set(columns):
                yield tuple((row[each] or "").replace("\\n", "\n") for each in columns)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--rows", action="store_true", help="also print those that are not right")
    arguments = parser.parse_args()
    verdicts = Counter()
    for question, reply, expected in rows(arguments.file):
        verdict, sense = judge(question, reply, expected)
        verdicts[verdict] += 1
        if arguments.rows and verdict != RIGHT:
            got = [label(sense, question), sense.doubt, sense.then, sense.story[:300]]
            got = [str(each) for each in got if each]
            print(f"{verdict}: {question} {reply!r}: {expected}, not {got}")
    for verdict in (RIGHT, ASKED, MISSED, WRONG):
        print(f"{verdict}: {verdicts[verdict]} ({verdicts[verdict] / verdicts.total():.1%})")


if __name__ == "__main__":
    main()
