"""What the book has of each post: no asides, and only what the final cut left."""

import re
from collections import defaultdict
from functools import cached_property

from games.audience import prose
from games.audience.seams import seams
from games.language.asides import aside_spans, may_have_aside, split_off
from games.lexicon.spans import Span
from games.models import Cut, Game, Post

LINE = re.compile(r"\S(?:.*\S)?")


class Cuts:
    def __init__(self, game: Game, public: bool) -> None:
        self._game, self._public = game, public

    def to(self, post: Post) -> list[Cut]:
        """The cuts to this post that are in force, oldest first."""
        return self._by_post.get(post.pk, [])

    def drops(self, post: Post) -> bool:
        dropped = any(cut.kind == Cut.Kind.DROP for cut in self.to(post))
        return dropped or (post.status != Post.Status.GAP and post.seat_id in self._unasked)

    def html(self, post: Post) -> str:
        """What is left of the post, which is nothing if it was dropped."""
        if self.drops(post):
            return ""
        trimmed = {word for cut in self.to(post) for word in cut.words}
        if not (trimmed or may_have_aside(post.html)):
            return post.html
        text = prose.text_of(post.html)
        runs = [
            line
            for run in prose.runs_of(prose.words_in(text), sorted(trimmed))
            for line in _by_line(text, run)
        ]
        closed = list(seams(text, runs))
        gone = [span for span, mask in closed if not mask] + aside_spans(text)
        return prose.without(post.html, gone, [(*span, mask) for span, mask in closed if mask])

    def title(self, post: Post) -> str:
        given = [cut.title for cut in self.to(post) if cut.kind == Cut.Kind.TITLE]
        if given:
            return given[-1]
        return "" if self.drops(post) else split_off(post.title)[0]

    @cached_property
    def _by_post(self) -> dict[int, list[Cut]]:
        found = defaultdict(list)
        for cut in Cut.objects.filter(post__game=self._game, restored=False).order_by("pk"):
            found[cut.post_id].append(cut)
        return found

    @cached_property
    def _unasked(self) -> set[int]:
        """The seats whose words the public never sees, since nobody is left to agree."""
        seats = self._game.seats.select_related("player").filter(agrees=None)
        return {seat.pk for seat in seats if seat.is_unanswerable} if self._public else set()


def _by_line(text: str, run: Span) -> list[Span]:
    """Divides a run at line breaks, which stay unless their lines go whole."""
    return [line.span() for line in LINE.finditer(text, *run)]
