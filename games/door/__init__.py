"""The typed door: what a player intends, and what it would do to the film.

Nothing here reads what people type, and nothing here writes. `games.language` makes intents from
text, `options` makes them from buttons, and `games.actions.submit` stores what comes of them.
"""
