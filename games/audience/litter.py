"""Points out what probably does not belong in a book. Nothing is cut until someone says so."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from django.db.models import Count
from django.utils.translation import gettext_lazy as _

from games.audience.cutting import Words
from games.audience.film import Film
from games.audience.phones import phones_in
from games.audience.thread import STANDS, shown
from games.language.asides import aside_spans
from games.language.plain import fiction, sentences
from games.language.plain.roster import Roster
from games.language.plain.sense import Situation
from games.lexicon.spans import Span
from games.lexicon.text import fold
from games.models import Cut, Game, Post
from games.rules.state import Kind
from zombiecinema.mailroom.reading import closings
from zombiecinema.mailroom.reading.vocabulary import GATEWAY_NOTICE, TAGLINE

SIGNATURE_LINES = 7
SIGNATURE_WIDTH = 70
# Chatter weighs less than this, in all and for each sentence. A question or a weekday does not.
CHATTER_BELOW, SENTENCE_BELOW = -4.0, -2.5


class Sort(StrEnum):
    CHATTER = "chatter"
    SIGN_OFF = "sign_off"
    PHONE = "phone"
    GAP = "gap"


NAMES = {
    Sort.CHATTER: _("Chatter"),
    Sort.SIGN_OFF: _("Sign-off"),
    Sort.PHONE: _("Phone number"),
    Sort.GAP: _("Gap"),
}


@dataclass(frozen=True)
class Litter:
    sort: Sort
    post: Post
    quote: str
    # The places of its words; none, if it is the whole post.
    places: list[int]
    revisions: int
    # Its author has restored it, so only they can cut it.
    restored: bool = False

    @property
    def name(self) -> str:
        return str(NAMES[self.sort])


def litter_in(game: Game, film: Film, author: int | None = None) -> list[Litter]:
    """Lists it for all posts, or one player's. Of what was restored, only phone numbers count."""
    posts = game.posts.filter(status__in=STANDS).exclude(kind=Kind.TALK)
    posts = posts.filter(seat__player=author) if author else posts
    cuts = defaultdict(list)
    for cut in Cut.objects.filter(post__game=game):
        cuts[cut.post_id].append(cut)
    setting = fiction.setting_words(f"{game.setting} {game.opening}")
    found = []
    rows = posts.select_related("seat__player").annotate(wordings=Count("revisions"))
    for post in rows.order_by("number"):
        drops = [cut for cut in cuts[post.pk] if cut.kind == Cut.Kind.DROP]
        if any(not cut.restored for cut in drops):
            continue
        if post.status == Post.Status.GAP:
            found.append(Litter(Sort.GAP, post, shown(film, post).text, [], post.wordings))
            continue
        words = Words(post.html)
        left = set(words.left_by(cuts[post.pk]))
        restored = set(words.left_by([cut for cut in cuts[post.pk] if not cut.restored])) - left
        text, is_uncut = _blanked(words.text), not cuts[post.pk]
        for sort, span in () if drops else _finds(post, text, film, setting):
            if places := [place for place in words.within(span) if place in left]:
                whole, left = is_uncut and len(places) == len(left), left.difference(places)
                quote, is_uncut = words.quoted(places), False
                found.append(Litter(sort, post, quote, [] if whole else places, post.wordings))
        kept = restored | left if drops else restored
        for span in phones_in(text):
            if places := [place for place in words.within(span) if place in kept]:
                quote, is_restored = words.quoted(places), not restored.isdisjoint(places)
                found.append(Litter(Sort.PHONE, post, quote, places, post.wordings, is_restored))
    return found


def _blanked(text: str) -> str:
    for start, end in aside_spans(text):
        text = text[:start] + " " * (end - start) + text[end:]
    return text.rstrip()


def _finds(
    post: Post, text: str, film: Film, setting: frozenset[str]
) -> Iterator[tuple[Sort, Span]]:
    if (start := _sign_off(text, post)) is not None:
        yield Sort.SIGN_OFF, (start, len(text))
        text = text[:start]
    # The credits are the place for thanks and talk.
    if post.kind != Kind.CREDITS:
        roster = Roster(Situation(names=film.names, me=post.seat.number))
        cues = fiction.DESCRIPTION if post.kind == Kind.CHARACTER else fiction.STORY
        yield from ((Sort.CHATTER, span) for span in _chatter(text, roster, cues, setting))
    yield from ((Sort.PHONE, span) for span in phones_in(text))


def _chatter(
    text: str, roster: Roster, cues: fiction.Weights, setting: frozenset[str]
) -> Iterator[Span]:
    found = sentences.split(text, roster)
    weights = [fiction.weigh(sentence, cues, setting) for sentence in found]
    sorted_out = zip(fiction.sort_out(found, weights), found, weights, strict=True)
    for is_story, group in groupby(sorted_out, key=lambda each: each[0]):
        run = list(group)
        weight = sum(each[2] for each in run)
        if not is_story and weight < min(CHATTER_BELOW, SENTENCE_BELOW * len(run)):
            yield run[0][1].start, run[-1][1].end


def _sign_off(text: str, post: Post) -> int | None:
    """Finds where the closing, name or signature at a post's end begins."""
    player = post.seat.player
    own = set(re.findall(r"\w+", fold(f"{player.name if player else ''} {post.seat.credit}")))
    lines = list(re.finditer(r"\S.*", text))
    for line in lines[-SIGNATURE_LINES:]:
        words, below = line[0].strip(), text[line.end() :].split("\n")
        if GATEWAY_NOTICE.search(words) and line is not lines[0]:
            return line.start()
        if any(len(each) > SIGNATURE_WIDTH and not GATEWAY_NOTICE.search(each) for each in below):
            continue
        if _signs(words, own, is_last=line is lines[-1]) or (
            words == "--" and line is not lines[0]
        ):
            return line.start()
        for _before, after in closings.splits(words):
            if _signs(after, own, is_last=line is lines[-1]):
                return line.start() + len(words) - len(after)
    return None


def _signs(words: str, own: set[str], is_last: bool) -> bool:
    if closing := closings.closing(words):
        is_named = _is_own(closing.name, own) or closings.could_be_a_name(closing.name)
        is_bare = not closing.name and (closing.is_formal or closing.mark == "," or is_last)
        return is_named or is_bare
    return bool(TAGLINE.fullmatch(words.rstrip("."))) or _is_own(closings.signed_name(words), own)


def _is_own(name: str, own: set[str]) -> bool:
    return bool(name) and set(fold(name).split()) <= own
