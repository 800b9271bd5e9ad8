"""The story that a letter carries: what is new, and the posts that its question is about."""

from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from django.utils.translation import gettext as _

from games.audience import event_rows
from games.audience.board_line import short_name
from games.audience.film import Film
from games.audience.thread import Entry, Shown, shown, thread
from games.door.moment import Moment
from games.models import Game
from games.rules import events as e
from games.rules.state import By, Kind, Owed, Side

# Most of a table has heard up to the same event.
_threads: WeakKeyDictionary[Film, dict[int, list[Entry]]] = WeakKeyDictionary()


def since(game: Game, film: Film, last_event: int) -> list[Entry]:
    """The thread after that event. An older post that has got new words is shown again."""
    threads = _threads.setdefault(film, {})
    if last_event not in threads:
        threads[last_event] = thread(film, event_rows.after(game, last_event))
    entries = threads[last_event]
    told = {entry.post.number for entry in entries if entry.post}
    news = []
    for entry in entries:
        news.append(entry)
        event = entry.event
        if isinstance(event, e.GapFilled | e.Rewritten) and event.post not in told:
            news.append(replace(entry, caption="", post=_post(game, film, event.post)))
    return news


def at_stake(game: Game, film: Film, moment: Moment) -> list[tuple[str, Shown]]:
    """The posts that one must have read to answer, each with its heading."""
    scene = game.state.scene
    if scene is None:
        return []
    if moment.asks(Owed.CONSENT):
        return [("", _post(game, film, scene.framing))]
    if not (scene.conflict and moment.asks(Owed.ANSWER, Owed.SIDE, Owed.NARRATE)):
        return []
    # Stakes often say "I", so the heading names who speaks.
    heading = _("{who}’s stakes").format(who=short_name(film, scene.conflict.challenger))
    if scene.conflict.zombies is Side.CHALLENGER:
        heading = _("The zombies’ stakes")
    posts = [(heading, _post(game, film, scene.conflict.stakes))]
    if moment.asks(Owed.NARRATE) and scene.narrated:
        told = game.posts.filter(kind=Kind.NARRATION, number__gt=scene.conflict.stakes)
        posts += [("", shown(film, post)) for post in told.order_by("number")]
    return posts


def framing(game: Game, film: Film, news: list[Entry]) -> list[tuple[str, Shown]]:
    """The scene's opening, for a letter that asks for a post and would not show it otherwise."""
    scene = game.state.scene
    if scene is None or any(entry.post and entry.post.number == scene.framing for entry in news):
        return []
    return [("", _post(game, film, scene.framing))]


def below_the_question(game: Game, news: list[Entry], above: set[int]) -> list[Entry]:
    """The news without the posts shown above, and without captions that would add nothing."""
    eventful = any(entry.post for entry in news)
    rest = (entry for entry in news if not (entry.post and entry.post.number in above))
    return _run_together(
        each for each in rest if not _goes_without_saying(game, each.event, above, eventful)
    )


def _run_together(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with each run of captions as one paragraph. Dice begin a new one."""
    found: list[Entry] = []
    for entry in entries:
        if found and not (found[-1].post or entry.post or entry.dice):
            found[-1] = replace(found[-1], caption=f"{found[-1].caption} {entry.caption}")
        else:
            found.append(entry)
    return found


def _goes_without_saying(game: Game, event: e.Event, above: set[int], eventful: bool) -> bool:
    match event:
        case e.Challenged(stakes=stakes):
            return stakes in above
        case e.SceneFramed(present=present, peril=peril):
            return present == game.state.on_board and not peril
        case e.Played(by=By.PLAYER) | e.CloseAsked(by=By.PLAYER):
            return eventful
    return False


def _post(game: Game, film: Film, number: int) -> Shown:
    return shown(film, game.posts.select_related("seat__player").get(number=number))
