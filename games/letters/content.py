"""What one letter says. The plain text and the HTML are two layouts of this."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.actions.notices import Receipt
from games.archive.recap import Recap
from games.audience.film import Film
from games.audience.labels import labels
from games.audience.thread import Entry, Shown
from games.language.parse import parse
from games.letters.invitation import terms
from games.letters.keepsakes import Keepsake


@dataclass(frozen=True)
class Link:
    """A button that opens a reply. Its label, typed as a reply, does the same."""

    label: str
    command: str
    mailto: str
    # The kind of move that it is, and its label where there is little room.
    row: str
    short: str
    consequences: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    """One kind of move, with a button for each way to make it."""

    name: str
    effect: str
    just_write: bool
    # Its buttons are drawn in outline, since it is not what the question first hopes for.
    declines: bool
    links: list[Link]

    @property
    def consequence(self) -> str:
        """What holds for all its buttons, and so is said only once."""
        return " ".join(self._shared)

    @property
    def singled_out(self) -> list[tuple[str, str]]:
        """The label of each button that does more than that, and what."""
        shared = self._shared
        more = ([s for s in link.consequences if s not in shared] for link in self.links)
        pairs = zip(self.links, more, strict=True)
        return [(link.label, " ".join(own)) for link, own in pairs if own]

    @property
    def _shared(self) -> list[str]:
        first = self.links[0].consequences if self.links else ()
        return [each for each in first if all(each in link.consequences for link in self.links)]


@dataclass(frozen=True)
class Ask:
    question: str
    deadline: str = ""
    choices: list[Choice] = field(default_factory=list)
    tips: list[str] = field(default_factory=list)
    url: str = ""
    # Words to show under the question: held ones, or a sample answer.
    quote: str = ""
    quote_note: str = ""
    # The question is about those words, so they stand before its choices.
    quote_first: bool = False
    # Why we ask back.
    reason: str = ""
    # What may come of it, whichever way they answer.
    warning: str = ""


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
    # All that has happened since their last letter.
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
    # The first line, which an inbox shows.
    preview: str = ""
    # An invitation's heading, and the lines under it.
    greeting: list[str] = field(default_factory=list)
    # Our question about their last message, which comes before all else.
    question_back: Ask | None = None
    held_choices: list[Choice] = field(default_factory=list)
    # The posts that the question is about, each with its heading. They stand above it.
    at_stake: list[tuple[str, Shown]] = field(default_factory=list)
    # The entries that are shown below the question.
    story: list[Entry] = field(default_factory=list)
    board: str = ""
    # For those who see the board, or an X-card, and may not know it.
    board_note: str = ""
    xcard_note: str = ""
    show_zombies: bool = False
    phrases: list[tuple[str, str]] = field(default_factory=list)
    recap: Recap | None = None
    footer_links: list[Link] = field(default_factory=list)
    browser_url: str = ""
    # Above several questions: how to go about them.
    asks_note: str = ""
    # It lists cuts to the reader's posts.
    cuts: bool = False
    # It has other news of a public film, and does not ask who may read it.
    other_news: bool = False
    # It offers standing orders, and asks nothing else.
    orders: bool = False
    # What to do with held words, where `held_choices` would compete with a question's own.
    held_tip: str = ""

    @property
    def linked_entries(self) -> list[tuple[Entry, list[Link]]]:
        links = self.post_links
        return [(each, links.get(each.post.number if each.post else 0, [])) for each in self.story]

    @property
    def linked_stakes(self) -> list[tuple[str, Shown, list[Link]]]:
        links = self.post_links
        return [(heading, post, links.get(post.number, [])) for heading, post in self.at_stake]

    @property
    def has_typo(self) -> bool:
        """Whether the held words have a command that we don't know, so that posting is no use."""
        return any(part.unknown for part in parse(self.held))

    @property
    def held_note(self) -> str:
        if not self.seated:
            return _("These words of yours were not posted:")
        if self.receipt and self.receipt.unused and not self.receipt.draft:
            return _("Here are your unused words back:")
        if self.has_typo:
            return _("Your words are held. Please send them again with that line corrected.")
        return _("Your words are held:")

    @property
    def terms(self) -> str:
        return terms(self.film)

    @property
    def zombies_note(self) -> str:
        return _("What the zombies may do: {caption}").format(caption=self.film.zombies_may)

    @property
    def help_note(self) -> str:
        return _("More moves: “{help}”.").format(help=labels().help.words)
