"""Reads a player's word on whether anyone may read the film."""

import re
from contextlib import suppress

from django.utils.translation import gettext as _

from games.door.consent import Consent
from games.door.moment import Moment
from games.door.problem import Problem
from games.language.parse import parse
from games.lexicon import either, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, find_verb

ANSWER = re.compile(
    rf"(?>[\W_]*)((?>\w+))(?:(?>\W+){either('please')})?(?>[^\w?]*)(?:{either('as')}\b[: ]*(.*))?",
    re.I,
)
# "As long as…" is a condition, and no name.
CONDITION = re.compile(rf"{either('condition')}\b|(?:\S+ +){{5}}")
IN_PLAIN_WORDS = re.compile(
    rf"^\W*{either('yes', 'no')}\b *(?:[^\w\s]|$|{either('courtesy')})|\b{either('publishing')}",
    re.I,
)


def read_consent(typed: str) -> Consent:
    """Reads the argument of `/public`."""
    answer = ANSWER.fullmatch(typed)
    word = fold(answer[1]) if answer else ""
    if answer and word in words("yes", "on", "no", "off") and not CONDITION.match(answer[2] or ""):
        # A full stop ends the sentence, unless it follows an initial.
        credit = re.sub(r"(?<=\w{3})\.$", "", answer[2] or "")
        return Consent.checked(word in words("yes", "on"), credit)
    # "No way" is a no, but "yes, if…" is not a yes.
    if any(find_verb(word) is Verb.NO for word in re.findall(r"\w+", typed)[:1]):
        return Consent(agrees=False)
    raise Problem(_("Write /public yes, /public yes as YOUR NAME, or /public no."))


def says_no(text: str) -> bool:
    """Whether the message has a `/public no`, which counts whatever becomes of the rest."""
    answers = [part.argument for part in parse(text) if part.verb is Verb.PUBLIC]
    with suppress(Problem):
        return bool(answers) and not read_consent(answers[-1]).agrees
    return False


def doubt_consent(text: str, moment: Moment) -> None:
    """Raises if words that were not understood may be about publishing."""
    if moment.publishing and IN_PLAIN_WORDS.search(text):
        raise Problem(
            _("If that was about who may read the film, please write /public yes or /public no.")
        )


def consent_in(text: str, moment: Moment) -> tuple[Consent, str] | None:
    """Returns a former player's word on publishing, and the rest of their message."""
    parts = parse(text)
    for part in parts:
        if part.verb is Verb.PUBLIC:
            others = (each.text if each is part else each.prose for each in parts)
            return read_consent(part.argument), join(*others)
    first, _newline, rest = text.strip().partition("\n")
    verb = find_verb(first.strip(" /.!,*_")[:40])
    if moment.asks_only_consent and verb in (Verb.YES, Verb.NO):
        return Consent(verb is Verb.YES), rest.strip()
    doubt_consent(text, moment)
    return None
