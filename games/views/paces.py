from games.language.times import read_pace
from games.lexicon.times import show_duration

PACES = ("10m", "1h", "4h", "12h", "24h", "2d", "3d", "7d")


def pace_choices() -> list[tuple[str, str]]:
    return [(pace, show_duration(read_pace(pace))) for pace in PACES]
