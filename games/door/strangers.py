"""Intents about playing with strangers. None is a move: `actions.strangers` carries them out."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.door.intents import Arrangement
from games.door.problem import Code, Problem
from games.lexicon.text import normalise, one_line
from games.models.tables import LONGEST_LINE
from zombiecinema.mailroom import keys


@dataclass(frozen=True)
class AboutStrangers(Arrangement):
    pass


@dataclass(frozen=True)
class ListFilm(AboutStrangers):
    """List the film among the open tables, or change its listing. None keeps a part as it is."""

    seats: int | None = None
    language: str | None = None
    admits_anyone: bool | None = None
    note: str | None = None
    content_notes: tuple[str, ...] | None = None


@dataclass(frozen=True)
class AgreeToList(AboutStrangers):
    """A player's word on listing a seat of their running film."""

    agrees: bool


@dataclass(frozen=True)
class Unlist(AboutStrangers):
    pass


@dataclass(frozen=True)
class AnswerRequest(AboutStrangers):
    request: int
    admits: bool


@dataclass(frozen=True)
class VoteToRemove(AboutStrangers):
    """A word on removing the player of a seat, which goes by its row."""

    row: int
    agrees: bool = True


@dataclass(frozen=True)
class Block(AboutStrangers):
    row: int


@dataclass(frozen=True)
class Unblock(AboutStrangers):
    block: int


@dataclass(frozen=True)
class ReportPost(AboutStrangers):
    post: int
    text: str


@dataclass(frozen=True)
class FindTables(AboutStrangers):
    """Be told the open tables, or turn the mail about new ones on or off."""

    alert: bool | None = None


def checked_line(typed: str) -> str:
    """Returns a few words for strangers on one line, or raises if they are too many."""
    line = one_line(normalise(typed))
    if len(line) > LONGEST_LINE:
        problem = _("That can have {most} characters, and yours has {length}.")
        raise Problem(problem.format(most=LONGEST_LINE, length=len(line)), code=Code.TOO_LONG)
    return keys.scrub(line)
