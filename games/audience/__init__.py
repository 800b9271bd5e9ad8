"""A film as people may see it. Pages, mail and exports use these views and never the raw state.

`film` and `thread` hold what the whole table may see; `moves` and `seat` add what is one
player's alone. Nothing here has an address, a key, another's sealed choice, orders or draft.
A `Film` made for the public also leaves out table talk, players' own names and their absences.
"""
