"""Who may work on a film's book, and the cuts as they and the authors see them."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.audience import prose
from games.language.asides import aside_spans
from games.language.labels import Label
from games.lexicon.spans import Span
from games.lexicon.verbs import Verb, spell
from games.models import Cut, Game, Post, Seat
from games.rules.state import Status


@dataclass(frozen=True)
class Rights:
    """What a player may do to the book, besides restoring their own words."""

    names_editor: bool
    edits: bool
    cuts_own: bool

    @classmethod
    def of(cls, game: Game, seat: Seat) -> "Rights":
        finished = game.status == Status.FINISHED
        if seat.has_left or not finished:
            return cls(False, False, cuts_own=seat.has_left)
        hosts = seat == host_of(game)
        return cls(hosts, hosts or seat.is_editor, True)


def present(game: Game) -> list[Seat]:
    return [s for s in game.seated() if s.player and s.player.is_active and not s.has_left]


def host_of(game: Game) -> Seat | None:
    """The film's host or, if they are gone for good, the next player."""
    order = list(game.state.clockwise(game.state.host))
    return min(present(game), key=lambda seat: order.index(seat.number), default=None)


class Words:
    """A post's words, counted as a trim counts them."""

    def __init__(self, html: str) -> None:
        self.text = prose.text_of(html)
        self.spans = prose.words_in(self.text)
        self.all = [self.text[start:end] for start, end in self.spans]

    def within(self, *spans: Span) -> list[int]:
        return [
            place
            for place, (start, end) in enumerate(self.spans)
            if any(left < end and start < right for left, right in spans)
        ]

    def left_by(self, cuts: list[Cut]) -> list[int]:
        """The places of the words that these cuts leave in the book."""
        gone = {word for cut in cuts for word in cut.words}
        gone.update(self.within(*aside_spans(self.text)))
        return [place for place in range(len(self.all)) if place not in gone]

    def quoted(self, places: list[int]) -> str:
        """These words on one line, with an ellipsis wherever others stand between them."""
        runs: list[Span] = []
        # A trim may outlive its words, as when a gap takes the post's place.
        for previous, place in pairwise([-2, *(p for p in places if p < len(self.spans))]):
            start, end = self.spans[place]
            runs.append((runs.pop()[0] if place == previous + 1 else start, end))
        return " … ".join(" ".join(self.text[start:end].split()) for start, end in runs)


@dataclass(frozen=True)
class ShownCut:
    cut: Cut
    sentence: str


def described(cut: Cut) -> ShownCut:
    if cut.kind == Cut.Kind.DROP:
        return ShownCut(cut, _("Dropped from the story."))
    if cut.kind == Cut.Kind.TITLE:
        return ShownCut(cut, _("The scene is titled “{title}”.").format(title=cut.title))
    return ShownCut(
        cut, _("Trimmed: “{words}”").format(words=Words(cut.post.html).quoted(cut.words))
    )


def in_force(game: Game) -> QuerySet[Cut]:
    standing = (Post.Status.STANDING, Post.Status.GAP)
    cuts = Cut.objects.filter(post__game=game, post__status__in=standing, restored=False)
    return cuts.select_related("post__seat", "by").order_by("post__number", "pk")


def by_others(game: Game, seat: Seat) -> QuerySet[Cut]:
    """The cuts that an editor has made to this player's words."""
    cuts = in_force(game).filter(post__seat__player=seat.player_id).exclude(post__html="")
    return cuts.exclude(by__player=seat.player_id)


def restore_labels(game: Game, seat: Seat) -> dict[int, Label]:
    """Labels a button for each cut to this player's posts. A post's later cuts are numbered."""
    labels, counted = {}, Counter[int]()
    cuts = Cut.objects.filter(post__game=game, post__seat__player=seat.player_id)
    for pk, post in cuts.order_by("pk").values_list("pk", "post__number"):
        counted[post] += 1
        words = _("Restore post {post}").format(post=post)
        words += f" ({counted[post]})" if counted[post] > 1 else ""
        labels[pk] = Label(words, spell(Verb.RESTORE, post, pk))
    return labels
