from games.actions import leftovers as of_films
from zombiecinema.accounts import leftovers as of_accounts
from zombiecinema.celery import app


@app.task(name="site.purge")
def purge() -> None:
    """Deletes the rows that have served their purpose."""
    of_films.purge()
    of_accounts.purge()
