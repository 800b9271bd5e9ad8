"""Released names of what letters say."""

MOVED: dict[str, str] = {
    "games.letters.content:Content.other_moves": "zombiecinema.retired.code.letters:other_moves",
    "games.letters.writer:DECLINES": "zombiecinema.retired.code.letters:DECLINES",
    "games.letters.writer:JUST_WRITE": "zombiecinema.retired.code.letters:JUST_WRITE",
}
