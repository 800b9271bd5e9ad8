"""Intents about a film's book. None is a move: `actions.final_cut` checks and stores them."""

from dataclasses import dataclass

from games.door.intents import FinalCut


@dataclass(frozen=True)
class Drop(FinalCut):
    post: int


@dataclass(frozen=True)
class Trim(FinalCut):
    """Take out the words at these places. `revisions` is how many the post had when they saw it."""

    post: int
    places: tuple[int, ...]
    revisions: int


@dataclass(frozen=True)
class TrimQuoted(FinalCut):
    post: int
    words: str


@dataclass(frozen=True)
class TrimTo(FinalCut):
    """Leave only these words of a post."""

    post: int
    words: str
    revisions: int


@dataclass(frozen=True)
class Restore(FinalCut):
    """Take back one cut to a post, or all of them."""

    post: int
    cut: int | None = None


@dataclass(frozen=True)
class TitleScene(FinalCut):
    post: int
    title: str


@dataclass(frozen=True)
class WriteBlurb(FinalCut):
    text: str


@dataclass(frozen=True)
class NameEditor(FinalCut):
    seat: int | None


@dataclass(frozen=True)
class TellAuthors(FinalCut):
    """The work is done, so the authors' mail need not wait any longer."""


@dataclass(frozen=True)
class ListLitter(FinalCut):
    pass


@dataclass(frozen=True)
class AskWhichCut(FinalCut):
    """An author may want something back, and has not said clearly what."""


@dataclass(frozen=True)
class LeaveCuts(FinalCut):
    """An author is content with the cuts."""
