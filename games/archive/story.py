"""A film as a story: chapters of what was told, without table talk or struck posts."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.audience.captions import outcome
from games.audience.film import Film, Member
from games.audience.thread import Entry, Shown, events_of, thread
from games.models import Game, Post
from games.rules import events as e
from games.rules.state import Kind, Status


@dataclass(frozen=True)
class Passage:
    """A post, or a caption for what the dice and the board decided."""

    post: Shown | None = None
    caption: str = ""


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
    def billing(self) -> str:
        named = get_text_list([name for name in self.players if name != self.member.name], _("and"))
        played = _("played by {player}").format(player=named) if named else ""
        return ", ".join(filter(None, [played, self.member.fate_name]))


@dataclass(frozen=True)
class Story:
    film: Film
    cast: list[Role]
    chapters: list[Chapter]
    # The thread that it was made from.
    entries: list[Entry]

    @property
    def colophon(self) -> str:
        credit = _("Told with Zombie Cinema, a game by Eero Tuovinen, on an unofficial server.")
        ending = (
            _("The End.") if self.film.status is Status.FINISHED else _("This film is unfinished.")
        )
        return f"{ending} {credit}"


def story_of(game: Game, public: bool = False) -> Story:
    film = Film(game, public=public)
    # The game was read first, and the film may have gone on since.
    entries = thread(film, events_of(game).filter(number__lte=game.last_event))
    posts = [entry.post for entry in entries if entry.post and entry.post.stands]
    sheets = {post.seat: post for post in posts if post.kind is Kind.CHARACTER}
    cast = [Role(m, sheets.get(m.seat), _players(m, posts)) for m in film.members if m.cast]
    return Story(film, cast, _chapters(film, entries), entries)


def _players(member: Member, posts: list[Shown]) -> list[str]:
    wrote = (p.player for p in posts if p.seat == member.seat and not (p.is_talk or p.is_gap))
    return [name for name in dict.fromkeys([*wrote, member.player]) if name]


def _chapters(film: Film, entries: list[Entry]) -> list[Chapter]:
    chapters: list[Chapter] = []
    current: Chapter | None = None
    # The zombies' advance between two scenes opens the next chapter.
    pending: list[Passage] = []
    for entry in entries:
        post = entry.post
        if post and post.kind in (Kind.TALK, Kind.CHARACTER):
            continue
        if post and (opened := _opens(entry, post, current)):
            current = opened
            chapters.append(current)
        if isinstance(entry.event, e.SceneClosed | e.FramingRefused):
            current = None
        elif post and post.stands and current:
            current.add(entry, *pending, Passage(post))
            pending = []
        elif isinstance(entry.event, e.Exited) and current:
            current.add(entry)
        elif caption := _caption(film, entry.event):
            line = Passage(caption=caption)
            if current and current.is_scene:
                current.add(entry, *([] if line in current.passages[-1:] else [line]))
            elif line not in pending[-1:]:
                pending.append(line)
    told = [chapter for chapter in chapters if chapter.passages]
    for number, chapter in enumerate((c for c in told if c.is_scene), 1):
        chapter.label = _("Scene {number}").format(number=number)
    return told


def _opens(entry: Entry, post: Shown, current: Chapter | None) -> Chapter | None:
    if post.status == Post.Status.WITHDRAWN:
        return None
    if post.kind is Kind.FRAME:
        return Chapter("", post.title if post.stands else "", True, entry.number)
    labels = {Kind.FINALE: _("Finale"), Kind.CREDITS: _("Credits")}
    label = labels.get(post.kind, _("Interlude"))
    goes_on = current and (current.label == label or (current.is_scene and post.kind not in labels))
    return None if goes_on else Chapter(label, first_event=entry.number)


def _caption(film: Film, event: e.Event) -> str:
    match event:
        case e.Rolled() | e.WonWithoutDice():
            return outcome(film, event)
        case e.BackedDown(seat):
            return _("{who} backs down.").format(who=film.names[seat])
        case e.Sacrificed(seat, taker=taker):
            line = _("{who} makes a sacrifice for {other}.")
            return line.format(who=film.names[seat], other=film.names[taker.seat])
        case e.ZombiesAdvanced(tie=False):
            return _("The zombies draw closer.")
    return ""
