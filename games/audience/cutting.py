"""Who may work on a film's book, and the cuts as they and the authors see them."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.audience import prose
from games.audience.phones import phones_in
from games.language.asides import aside_spans
from games.language.labels import Label
from games.lexicon.spans import Span
from games.lexicon.verbs import Verb, spell
from games.models import Cut, Game, Post, Seat
from games.rules.state import Status

WORDS_IN_A_LABEL = 4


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
        runs = prose.runs_of(self.spans, places)
        return " … ".join(" ".join(self.text[start:end].split()) for start, end in runs)


def words_left(post: Post) -> str:
    """Returns the words that a further trim can take, without what the book tidies around them."""
    words = Words(post.html)
    left = set(words.left_by(list(post.cuts.filter(restored=False))))
    gone = [span for place, span in enumerate(words.spans) if place not in left]
    return prose.text_of(prose.without(post.html, gone)).strip()


def phones_shown(post: Post) -> list[str]:
    """Returns the phone numbers that the book has of this post."""
    words = Words(post.html)
    if not (spans := list(phones_in(words.text))):
        return []
    cuts = list(post.cuts.filter(restored=False))
    left = set() if any(cut.kind == Cut.Kind.DROP for cut in cuts) else set(words.left_by(cuts))
    found = map(words.within, spans)
    return [words.quoted(places) for places in found if left.issuperset(places)]


def phone_warnings(post: Post, known: Collection[str] = ()) -> list[str]:
    """Warns of each phone number that the book has of this post, apart from the known ones."""
    line = _("The book now shows what looks like a phone number in post {post}: “{words}”")
    return [line.format(post=post.number, words=x) for x in phones_shown(post) if x not in known]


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


def editor_of(game: Game, cut: Cut) -> Seat | None:
    """Who hears that a cut was restored: whoever made it or, if they no longer edit, the host."""
    return cut.by if Rights.of(game, cut.by).edits else host_of(game)


def restored_for(game: Game, seat: Seat, told_too: bool = False) -> list[Cut]:
    """The restored cuts that this editor has yet to hear of."""
    cuts = Cut.objects.filter(post__game=game, post__status=Post.Status.STANDING, restored=True)
    cuts = (cuts if told_too else cuts.filter(mailed=False)).exclude(post__seat=seat)
    rows = cuts.select_related("post", "by__game").order_by("post__number", "pk")
    return [cut for cut in rows if editor_of(game, cut) == seat]


def has_news_for(game: Game, seat: Seat) -> bool:
    """Whether a letter has yet to tell this player something of the final cut."""
    is_cut = by_others(game, seat).filter(mailed=False).exists()
    return is_cut or seat.blurb_untold or bool(restored_for(game, seat))


def restore_labels(game: Game, seat: Seat) -> dict[int, Label]:
    """Labels a button for each cut to this player's posts, by its words if the post has several."""
    rows = Cut.objects.filter(post__game=game, post__seat__player=seat.player_id)
    cuts = list(rows.select_related("post").order_by("pk"))
    labels, to_post, used = {}, Counter(cut.post_id for cut in cuts), Counter[str]()
    for cut in cuts:
        number = cut.post.number
        words = _("Restore post {post}").format(post=number)
        if to_post[cut.post_id] > 1 and cut.kind == Cut.Kind.TITLE:
            words = _("Restore the title of post {post}").format(post=number)
        elif to_post[cut.post_id] > 1 and cut.kind == Cut.Kind.TRIM:
            trimmed = Words(cut.post.html).quoted(cut.words)
            opening = " ".join(re.findall(r"\w[\w'’]{0,19}", trimmed)[:WORDS_IN_A_LABEL])
            line = _("Restore in post {post}: {words}")
            words = line.format(post=number, words=opening or "…")
        # Only the same words, trimmed twice from one post, need a number to tell them apart.
        used[words] += 1
        words += f" ({used[words]})" if used[words] > 1 else ""
        labels[cut.pk] = Label(words, spell(Verb.RESTORE, number, cut.pk))
    return labels
