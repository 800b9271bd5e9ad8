from games.actions import clock
from games.letters import compose
from zombiecinema.celery import app, nudge


@app.task(name="games.sweep")
def sweep() -> None:
    clock.beat()
    for game_id in clock.films_due():
        nudge("games.run_clock", game_id)
    for game_id in compose.films_due():
        nudge("games.write", game_id)


@app.task(name="games.run_clock")
def run_clock(game_id: int) -> None:
    clock.run(game_id)


@app.task(name="games.write")
def write(game_id: int) -> None:
    compose.write_due(game_id)
