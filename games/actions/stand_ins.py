"""Plays the stand-ins' moves, with their lines, through the same door as anyone's."""

from collections import Counter
from dataclasses import replace

from games import lexicon
from games.actions import submit
from games.actions.practice_script import Cue, cues
from games.actions.record import locked
from games.box.practice import STAND_INS, VISITOR, script
from games.door.intents import Play
from games.door.moment import Moment
from games.door.names import Names
from games.lexicon.text import fold
from games.models import Game, Revision, Seat
from games.rules import commands as c


def play_on(game_id: int) -> None:
    """Plays until the film needs the visitor. It can run twice, or beside itself."""
    while _move(Game.objects.get(pk=game_id)):
        pass


def _move(seen: Game) -> bool:
    """Makes one move. Says whether the film has changed, by that move or by someone else's."""
    rows = seen.events.filter(number__lte=seen.last_event).order_by("number")
    for cue in cues(seen.state, (row.load() for row in rows)):
        seats = seen.seated()
        seat = seats[cue.move.seat - 1]
        intents = [_worded(seen, seats, cue)]
        html = submit.render_ahead(seat, intents)
        with locked(seen.pk) as game:
            if game.last_event != seen.last_event:
                return True
            moment = Moment.of(game.state, seat.number)
            if not submit.submit_locked(game, seat, moment, intents, html).problem:
                return True
    return False


def _worded(game: Game, seats: list[Seat], cue: Cue) -> Play:
    intent = Play(cue.move)
    if not cue.line:
        return intent
    words = script()
    part = words["both"] | words[STAND_INS[cue.move.seat]]
    you = _called(Names.of(seats)) or words["nickname"]
    text = _freshest(game, [line.strip().format(you=you) for line in part[cue.line]])
    if text is None:
        text = words["silence"]
    elif isinstance(cue.move, c.Frame):
        title, _break, text = text.partition("\n")
        return replace(intent, text=text, title=title)
    return replace(intent, text=text, title=part["name"] if cue.line == "character" else "")


def _freshest(game: Game, lines: list[str]) -> str | None:
    """Returns the line that the film has had least often, and never one that was taken out."""
    revised = Revision.objects.filter(post__game=game, post__seat__number__in=STAND_INS)
    gone = list(revised.values_list("text", flat=True))
    said = list(game.posts.filter(seat__number__in=STAND_INS).values_list("text", flat=True))
    # A framing's line begins with its title, which its post keeps apart.
    uses = Counter(line for line in lines for text in said if text and line.endswith(text))
    left = [line for line in lines if not any(map(line.endswith, gone))]
    return min(left, key=uses.__getitem__, default=None)


def _called(names: Names) -> str:
    """Returns what to call the visitor's character aloud, or nothing if no plain name serves."""
    name = names.all[VISITOR - 1].character
    short = name if name.isalpha() else names.handle(VISITOR)
    taken = (fold(names.all[seat - 1].character) for seat in STAND_INS)
    if not name or short.isdecimal() or fold(short) in taken:
        return ""
    if fold(short.split()[0]) in lexicon.words("article"):
        return ""
    return short[0].upper() + short[1:]
