"""What moved when hosting got a module of its own."""

MOVED = {
    "games.language.casting:invite": "games.language.hosting:invite",
}
