"""Released names of the site's own modules."""

MOVED: dict[str, str] = {
    "zombiecinema.backlog": "zombiecinema.background.backlog",
    "zombiecinema.beat": "zombiecinema.background.beat",
    "zombiecinema.pulse": "zombiecinema.background.pulse",
    "zombiecinema.vitals": "zombiecinema.monitoring.vitals",
    "zombiecinema.health": "zombiecinema.monitoring.health",
    "zombiecinema.errors": "zombiecinema.http.errors",
    "zombiecinema.proxies": "zombiecinema.http.proxies",
    "zombiecinema.security": "zombiecinema.http.security",
    "zombiecinema.server": "zombiecinema.management.server",
    "zombiecinema.seats": "games.actions.seats",
    "zombiecinema.celery:BROKER_REST_SECONDS": "zombiecinema.background.nudges:BROKER_REST_SECONDS",
    "zombiecinema.celery:Nudge": "zombiecinema.background.nudges:Nudge",
    "zombiecinema.celery:gathering": "zombiecinema.background.nudges:gathering",
    "zombiecinema.celery:nudge": "zombiecinema.background.nudges:nudge",
    "zombiecinema.leftovers:purge": "zombiecinema.tasks:purge",
    "zombiecinema.leftovers:KEEP_UNUSED_ACCOUNTS": "zombiecinema.accounts.leftovers:KEEP_UNUSED_ACCOUNTS",
    "zombiecinema.leftovers:KEEP_SUBMISSIONS": "games.actions.leftovers:KEEP_SUBMISSIONS",
    "zombiecinema.leftovers:KEEP_CLOSED_REPORTS": "games.actions.leftovers:KEEP_CLOSED_REPORTS",
}
