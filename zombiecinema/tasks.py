from zombiecinema import leftovers
from zombiecinema.celery import app


@app.task(name="site.purge")
def purge() -> None:
    leftovers.purge()
