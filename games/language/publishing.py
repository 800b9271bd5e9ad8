"""A player's word on whether anyone may read the film."""

import re
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.moment import Moment
from games.language.parse import join, parse
from games.language.problem import Problem
from games.language.words import Verb, find_verb, one_line
from zombiecinema.accounts.models import LONGEST_NAME

ANSWER = re.compile(
    r"[\W_]*+(\w++)(?:\W++(?:please|bitte|gerne?))?[^\w?]*+(?:(?:as|als)\b[: ]*(.*))?", re.I
)
# "As long as…" is a condition, and no name.
CONDITION = re.compile(r"(?:long|soon|far|if|always|before|usual|well|ob|wenn)\b|(?:\S+ +){5}")
IN_PLAIN_WORDS = re.compile(
    r"^\W*(?:yes|no|ja|nein)\b *(?:[^\w\s]|$|thanks|please|danke|bitte)"
    r"|\b(?:publi[cs]|privat|(?:ver)?(?:ö|oe)ffentlich)",
    re.I,
)
SWITCHED = {"on": Verb.YES, "an": Verb.YES, "off": Verb.NO, "aus": Verb.NO}


@dataclass(frozen=True)
class Consent:
    agrees: bool
    # The only name of theirs that the public sees. They type it; it is never guessed.
    credit: str = ""

    @classmethod
    def checked(cls, agrees: bool, typed: str) -> "Consent":
        credit = one_line(typed).strip('*_ "“”„') if agrees else ""
        if len(credit) > LONGEST_NAME or "@" in credit:
            problem = _("Give a name of up to {most} characters, and no address.")
            raise Problem(problem.format(most=LONGEST_NAME))
        return cls(agrees, credit)

    @property
    def sentence(self) -> str:
        if not self.agrees:
            return _("You keep the film private.")
        if self.credit:
            line = _("You agree that anyone may read the film. The cast list names you as {name}.")
            return line.format(name=self.credit)
        return _("You agree that anyone may read the film. Only your character is named.")


def read_consent(typed: str) -> Consent:
    answer = ANSWER.fullmatch(typed)
    verb = SWITCHED.get(answer[1].lower(), find_verb(answer[1])) if answer else None
    if answer and verb in (Verb.YES, Verb.NO) and not CONDITION.match(answer[2] or ""):
        # A full stop ends the sentence, unless it follows an initial.
        return Consent.checked(verb is Verb.YES, re.sub(r"(?<=\w{3})\.$", "", answer[2] or ""))
    # "No way" is a no, but "yes, if…" is not a yes.
    if any(find_verb(word) is Verb.NO for word in re.findall(r"\w+", typed)[:1]):
        return Consent(agrees=False)
    raise Problem(_("Write /public yes, /public yes as YOUR NAME, or /public no."))


def says_no(text: str) -> bool:
    """A no counts whatever becomes of the rest of its message."""
    answers = [part.argument for part in parse(text) if part.verb is Verb.PUBLIC]
    with suppress(Problem):
        return bool(answers) and not read_consent(answers[-1]).agrees
    return False


def doubt_consent(text: str, moment: Moment) -> None:
    """An answer in plain words must not pass for a post, and can't be taken for consent."""
    if moment.publishing and IN_PLAIN_WORDS.search(text):
        raise Problem(
            _("If that was about who may read the film, please write /public yes or /public no.")
        )


def consent_in(text: str, moment: Moment) -> tuple[Consent, str] | None:
    """For a former player, who can say nothing else. Also returns the rest of their words."""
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
