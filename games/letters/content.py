"""What one letter says. The plain text and the HTML are two layouts of this."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.actions.notices import Receipt
from games.audience.film import Film
from games.audience.thread import Entry
from games.language.parse import parse
from games.letters.keepsakes import Keepsake
from games.lexicon.verbs import Verb, spell


@dataclass(frozen=True)
class Link:
    label: str
    command: str
    mailto: str
    row: str
    short: str


@dataclass(frozen=True)
class Choice:
    name: str
    effect: str
    just_write: bool
    declines: bool
    links: list[Link]


@dataclass(frozen=True)
class Ask:
    question: str
    deadline: str = ""
    choices: list[Choice] = field(default_factory=list)
    tips: list[str] = field(default_factory=list)
    url: str = ""


@dataclass
class Content:
    film: Film
    subject: str
    marker: str
    tag: str
    unsubscribe: str
    receipt: Receipt | None = None
    receipt_first: bool = False
    held: str = ""
    # Sentences about the reader's or the film's standing, with what they can do about it.
    standing: list[Ask] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)
    sample: str = ""
    cards: list[str] = field(default_factory=list)
    show_subjects: bool = False
    entries: list[Entry] = field(default_factory=list)
    # What the reader can do about a post, by its number.
    post_links: dict[int, list[Link]] = field(default_factory=dict)
    # The board and the other moves: only for someone who is still at the table.
    seated: bool = False
    waiting: list[str] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    other_choices: list[Choice] = field(default_factory=list)
    help: list[tuple[str, list[tuple[str, str]]]] = field(default_factory=list)
    # Whether words in a reply may be about who may read the film.
    publishing: bool = False
    keepsakes: list[Keepsake] = field(default_factory=list)

    @property
    def linked_entries(self) -> list[tuple[Entry, list[Link]]]:
        links = self.post_links
        return [
            (each, links.get(each.post.number if each.post else 0, [])) for each in self.entries
        ]

    @property
    def other_moves(self) -> dict[str, list[Link]]:
        rows: dict[str, list[Link]] = {}
        for choice in self.other_choices:
            for link in choice.links:
                rows.setdefault(link.row, []).append(link)
        return dict(sorted(rows.items(), key=lambda row: not row[0]))

    @property
    def held_note(self) -> str:
        if not self.seated:
            return _("These words of yours were not posted:")
        if any(part.unknown for part in parse(self.held)):
            return _("Your words are held. Please send them again with that line corrected.")
        note = _(
            "Your words are held. Reply {post} to try them again, or {ooc} to make them table talk."
        )
        return note.format(post=spell(Verb.POST), ooc=spell(Verb.OOC))

    @property
    def zombies_note(self) -> str:
        return _("What the zombies may do: {caption}").format(caption=self.film.zombies_may)

    @property
    def help_note(self) -> str:
        note = _("Put each command at the start of a line; {help} lists them all.")
        return note.format(help=spell(Verb.HELP))
