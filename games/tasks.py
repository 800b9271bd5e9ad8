from games.actions import clock
from games.letters import compose
from zombiecinema.background.backlog import Backlog
from zombiecinema.background.nudges import Nudge, gathering
from zombiecinema.celery import app
from zombiecinema.mailroom import tasks as mailroom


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
