"""Released names of the search."""

MOVED: dict[str, str] = {
    "games.archive.search:MOST_TERMS": "games.language.query:MOST_TERMS",
    "games.archive.search:SHORTEST_BEGINNING": "games.language.query:SHORTEST_BEGINNING",
    "games.archive.search:EXCERPT": "games.archive.matching:EXCERPT",
    "games.archive.search:WORD_OR_NOT": "zombiecinema.retired.code.search:WORD_OR_NOT",
    "games.language.keywords:finder": "zombiecinema.retired.code.search:finder",
}
