"""A film as a story: chapters of what was told, without table talk or struck posts."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import groupby

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.archive import conflicts
from games.audience.captions import gap_caption
from games.audience.film import Film, Member
from games.audience.thread import CUT, Entry, Shown, all_events_of, thread
from games.lexicon.text import one_stop
from games.models import Game, Post
from games.rules import events as e
from games.rules.state import Kind, Status


@dataclass(frozen=True)
class Passage:
    """A post, or a caption for what the dice and the board decided."""

    post: Shown | None = None
    caption: str = ""
    # For a challenge: who stands against whom.
    rivals: str = ""

    @property
    def voice(self) -> str:
        """The line above a post."""
        assert self.post
        who = self.rivals or self.post.author
        return _("{who}: at stake").format(who=who) if self.post.kind is Kind.CHALLENGE else who


@dataclass
class Chapter:
    # "Scene 3", "Interlude", "Finale" or "Credits".
    label: str
    title: str = ""
    is_scene: bool = False
    first_event: int = 0
    last_event: int = 0
    # When its latest passage was added.
    at: datetime | None = None
    passages: list[Passage] = field(default_factory=list)
    # Only scenes are counted, and each has the post that framed it.
    number: int | None = None
    framing: int | None = None

    @property
    def anchor(self) -> str:
        """The chapter's id in links, which stays the same when an earlier chapter drops out."""
        return f"chapter-{self.first_event}"

    def add(self, entry: Entry, *passages: Passage) -> None:
        self.passages += passages
        self.last_event, self.at = entry.number, entry.at

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label


@dataclass(frozen=True)
class Role:
    member: Member
    sheet: Shown | None
    # A seat can change hands.
    players: list[str]

    @property
    def played_by(self) -> str:
        named = get_text_list([name for name in self.players if name != self.member.name], _("and"))
        return _("played by {player}").format(player=named) if named else ""

    @property
    def billing(self) -> str:
        """With the character's fate, so not for a book's opening pages."""
        return ", ".join(filter(None, [self.played_by, self.member.fate_name]))


@dataclass(frozen=True)
class Story:
    film: Film
    cast: list[Role]
    chapters: list[Chapter]
    # The thread that it was made from.
    entries: list[Entry]

    @property
    def fates(self) -> list[Member]:
        return [role.member for role in self.cast if role.member.fate]

    @property
    def spreads(self) -> list[tuple[Chapter | None, Chapter, Chapter | None]]:
        """Each chapter, between the previous one and the next."""
        before, after = [None, *self.chapters], [*self.chapters[1:], None]
        return list(zip(before, self.chapters, after, strict=False))

    @property
    def colophon(self) -> str:
        credit = _("Told with Zombie Cinema, a game by Eero Tuovinen, on an unofficial server.")
        ending = (
            _("The End.")
            if self.film.status is Status.FINISHED and not self.film.cancelled
            else _("This film is unfinished.")
        )
        return f"{ending} {credit}"


def story_of(game: Game, public: bool = False) -> Story:
    film = Film(game, public=public, as_book=True)
    entries = thread(film, all_events_of(game))
    posts = [entry.post for entry in entries if entry.post and entry.post.stands]
    sheets = {post.seat: post for post in posts if post.kind is Kind.CHARACTER}
    cast = [Role(m, sheets.get(m.seat), _players(m, posts)) for m in film.members if m.cast]
    return Story(film, cast, _chapters(film, entries), entries)


def _players(member: Member, posts: list[Shown]) -> list[str]:
    wrote = (p.player for p in posts if p.seat == member.seat and not (p.is_talk or p.is_gap))
    return [name for name in dict.fromkeys([*wrote, member.player]) if name]


def _chapters(film: Film, entries: list[Entry]) -> list[Chapter]:
    binder = _Binder(film)
    for are_dooms, run in groupby(entries, lambda entry: isinstance(entry.event, e.Doomed)):
        if are_dooms:
            binder.add_reached(list(run))
            continue
        for entry in run:
            if entry.post is None:
                binder.add_event(entry)
            elif entry.post.kind not in (Kind.TALK, Kind.CHARACTER):
                binder.add_post(entry, entry.post)
    told = [chapter for chapter in binder.chapters if chapter.passages]
    for number, chapter in enumerate((c for c in told if c.is_scene), 1):
        chapter.number, chapter.label = number, _("Scene {number}").format(number=number)
    return told


class _Binder:
    """Sorts the thread's entries into chapters."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self.chapters: list[Chapter] = []
        self.current: Chapter | None = None
        # The zombies' advance between two scenes opens the next chapter.
        self.pending: list[Passage] = []
        self.withdrawn: set[int] = set()
        self.challenge: e.Challenged | None = None
        # The caption that ended the latest conflict.
        self.outcome: Passage | None = None
        self.gone: set[int] = set()

    def add_post(self, entry: Entry, post: Shown) -> None:
        if post.status == Post.Status.WITHDRAWN:
            self.withdrawn.add(post.number)
            return
        if opened := _opens(entry, post, self.current):
            self.current = opened
            self.chapters.append(opened)
        assert self.current
        passages = self.current.passages
        if post.is_gap and post.kind is Kind.NARRATION and self.outcome in passages:
            # The gap and the outcome would say the same.
            place = max(n for n, each in enumerate(passages) if each == self.outcome)
            caption = passages[place].caption
            passages[place] = Passage(replace(post, text=caption), caption)
        elif post.stands:
            self._add(entry, Passage(post))
            if post.kind is Kind.NARRATION:
                self._put_narration_first(passages)
            elif post.kind is Kind.EXIT and post.seat and not post.is_gap:
                # Its words may leave open what became of the character.
                self._add(entry, Passage(caption=gap_caption(self.film, post.seat, post.kind)))
        elif post.kind is Kind.EXIT and post.seat:
            self._add(entry, Passage(caption=gap_caption(self.film, post.seat, post.kind)))

    def add_event(self, entry: Entry) -> None:
        event, current = entry.event, self.current
        if isinstance(event, e.Exited):
            self.gone.add(event.seat)
        challenge = self.challenge
        if challenge and (ending := conflicts.ending(self.film, challenge, event, self.gone)):
            self.challenge, self.outcome = None, Passage(caption=one_stop(ending))
            self._caption(entry, ending)
        match event:
            case e.SceneClosed() | e.FramingRefused():
                self.current = self.challenge = None
            case e.Exited() if current:
                current.add(entry)
            case e.Challenged(stakes=stakes) if current and stakes not in self.withdrawn:
                self.challenge, rivals = event, conflicts.rivals(self.film, event)
                last = current.passages[-1].post if current.passages else None
                if last and last.number == stakes:
                    current.passages[-1] = Passage(last, rivals=rivals)
                else:
                    self._caption(entry, f"{rivals}.")
            case e.Sacrificed(seat, taker=taker):
                line, names = _("{who} makes a sacrifice for {other}."), self.film.names
                self._caption(entry, line.format(who=names[seat], other=names[taker.seat]))
            case e.ZombiesAdvanced(tie=False):
                self._caption(entry, _("The zombies draw closer."))

    def add_reached(self, entries: list[Entry]) -> None:
        """One caption for all whom the zombies reach at once."""
        seats = [entry.event.seat for entry in entries if isinstance(entry.event, e.Doomed)]
        line = _("The zombies have reached {who}.")
        self._caption(entries[-1], line.format(who=self.film.names.listed(seats)))

    def _put_narration_first(self, passages: list[Passage]) -> None:
        """A rescue may be sent before the attack is narrated, but reads as its sequel."""
        if places := [n for n, each in enumerate(passages) if each == self.outcome]:
            after = slice(places[-1] + 1, None)
            passages[after] = sorted(
                passages[after], key=lambda p: not (p.post and p.post.kind is Kind.NARRATION)
            )

    def _add(self, entry: Entry, passage: Passage) -> None:
        assert self.current
        self.current.add(entry, *self.pending, passage)
        self.pending = []

    def _caption(self, entry: Entry, words: str) -> None:
        line, current = Passage(caption=one_stop(words)), self.current
        if current and current.is_scene:
            current.add(entry, *([] if line in current.passages[-1:] else [line]))
        elif line not in self.pending[-1:]:
            self.pending.append(line)


def _opens(entry: Entry, post: Shown, current: Chapter | None) -> Chapter | None:
    if post.kind is Kind.FRAME:
        title = post.title if post.stands or post.status == CUT else ""
        return Chapter("", title, True, entry.number, framing=post.number)
    labels = {Kind.FINALE: _("Finale"), Kind.CREDITS: _("Credits")}
    label = labels.get(post.kind, _("Interlude"))
    goes_on = current and (current.label == label or (current.is_scene and post.kind not in labels))
    return None if goes_on else Chapter(label, first_event=entry.number)
