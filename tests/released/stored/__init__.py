"""What a site stores besides a film's phases, with a module for each area.

`store(clock)` makes it as users would, and returns what they keep outside the database, such as a
token or a link. `check(clock, kept)` gets that back in a later version, and uses what was stored.

A check runs on every release that was frozen with its module. So give a new kind of thing a new
module, and assert on rows and on players' own words, since our sentences may change.
"""
