import logging
from collections.abc import Callable, Iterable

from games.actions import clock, listing_upkeep
from games.channels import planning, senders
from games.letters import compose, digests, followers
from zombiecinema.background.backlog import Backlog
from zombiecinema.background.nudges import Nudge, gathering
from zombiecinema.celery import DATABASE_DOWN, app
from zombiecinema.mailroom import tasks as mailroom

log = logging.getLogger(__name__)


def catch_up(game_id: int) -> None:
    with gathering() as nudges:
        clock.run(game_id)
        nudges.discard(Nudge("games.write", (game_id,)))
    compose.write_due(game_id)


films = Backlog("games.catch_up", catch_up)


@app.task(name="games.sweep")
def sweep() -> None:
    mailroom.sweep()
    clock.beat()
    films.hand_out(lambda: clock.films_due() | compose.films_due())


@app.task(name="games.write")
def write(game_id: int) -> None:
    compose.write_due(game_id)


@app.task(name="channels.send")
def send_to_channels() -> None:
    """Finds what push and chat should hear, and has it sent without waiting for any service."""
    if planning.plan():
        senders.start()


@app.task(name="games.readers")
def write_about_readers() -> None:
    """Mails followers their chapters, and tables their digests."""
    for mails in (followers, digests):
        failure = "The mail about film %s's readers could not be written."
        _for_each(mails.films_due(), mails.write_due, failure)


@app.task(name="games.tables")
def keep_up_tables() -> None:
    """Expires listings, announces new ones, and counts the votes to remove a player."""
    failure = "The listing of film %s could not be brought up to date."
    _for_each(listing_upkeep.films_due(), listing_upkeep.keep_up, failure)


def _for_each(game_ids: Iterable[int], work: Callable[[int], object], failure: str) -> None:
    """Does the work for each film. One that fails is logged, and holds up no other."""
    for game_id in game_ids:
        try:
            work(game_id)
        except DATABASE_DOWN:
            raise
        except Exception:
            log.exception(failure, game_id)
