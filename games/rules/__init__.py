"""Zombie Cinema as pure functions. Numbers such as R7 and T4 refer to docs/rules.md.

`decide` judges a command, `evolve` applies an event, and `waits` and `legal_moves` say what
comes next. The other modules hold one topic of the rules each.
"""
