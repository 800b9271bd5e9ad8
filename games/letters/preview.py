"""A letter's first line, which an inbox shows: whether it is the reader's move, and what.

The mail reader knows this line by how it begins, so that it is never taken for part of a reply.
"""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.audience.attention import addressed
from games.audience.film import Film
from games.audience.thread import Entry, Shown
from games.lexicon.text import one_stop
from games.rules import events as e
from games.rules.state import Fate, Kind, Owed, State, Status, Wait

# So that no client wraps it when it quotes the letter.
LONGEST = 66


def your_move(what: str) -> str:
    return Truncator(_("Your move: {what}").format(what=what)).chars(LONGEST)


def no_move(what: str) -> str:
    return Truncator(_("No move needed: {what}").format(what=what)).chars(LONGEST)


def what_is_asked(film: Film, state: State, wait: Wait) -> str:
    match wait.kind:
        case Owed.RESCUE:
            return _("will you save {who}?").format(who=film.names[wait.about])
        case Owed.EXIT if state.brink[wait.seat] is Fate.DEAD:
            return _("tell how your character dies.")
    return {
        Owed.CAST: _("who will you play?"),
        Owed.FRAME: _("frame the next scene."),
        Owed.CONSENT: _("may your character start in peril?"),
        Owed.PLAY: _("add to the scene."),
        Owed.CLOSE: _("play on, or close your scene."),
        Owed.ANSWER: _("accept the challenge, or back down."),
        Owed.SIDE: _("which side?"),
        Owed.NARRATE: _("narrate how the conflict ends."),
        Owed.EXIT: _("tell how your character escapes."),
        Owed.FINALE: _("tell how the film ends."),
        Owed.REWRITE: _("rewrite your post."),
        Owed.CREDITS: _("add to the credits."),
    }[wait.kind]


def what_is_new(film: Film, state: State, seat: int, news: list[Entry]) -> str:
    """What matters most to this reader, or nothing if there is no news."""
    if state.cancelled:
        return _("the film is called off.")
    if state.status is Status.FINISHED:
        return _("the film is finished.")
    if state.status is Status.PAUSED:
        return _("the film is paused.")
    if seat in state.doomed and befalls(news, e.Doomed, seat):
        return _("the zombies have reached you.")
    if seat in state.doomed:
        return _("you still hope for a rescue.")
    if any(_loses(entry.event, seat) for entry in news):
        return _("you lost the conflict, and fall back.")
    if called := who_calls(film, state, seat, news):
        return called
    if any(isinstance(entry.event, e.FilmBegan) for entry in news):
        return _("the film begins.")
    if posts := _by_others(seat, news):
        authors = film.names.listed({post.seat for post in posts if post.seat})
        return one_stop(_("news from {who}.").format(who=authors))
    return ""


def who_calls(film: Film, state: State, seat: int, news: list[Entry]) -> str:
    """Who last named the reader's character or spoke to it, if anyone did."""
    for post in reversed(_by_others(seat, news)):
        story = post.kind is not Kind.CHARACTER
        if story and seat in addressed(film.names, state, post.seat or 0, post.text):
            return _("{who} writes about you.").format(who=post.author)
    return ""


def befalls(news: list[Entry], kind: type[e.SeatEvent], seat: int) -> bool:
    """Whether the news has such an event about this seat."""
    return any(isinstance(entry.event, kind) and entry.event.seat == seat for entry in news)


def _by_others(seat: int, news: list[Entry]) -> list[Shown]:
    return [entry.post for entry in news if entry.post and entry.post.seat not in (None, seat)]


def _loses(event: e.Event, seat: int) -> bool:
    steps = event.steps if isinstance(event, e.Rolled | e.WonWithoutDice) else ()
    return any(step.seat == seat and step.space < step.origin for step in steps)
