"""The story as one HTML file that needs nothing else, on a screen or on paper."""

from base64 import b64encode
from functools import cache
from importlib import resources

from django.template.loader import render_to_string

from games import box
from games.archive.paths import chart_of
from games.archive.story import Story


def as_html(story: Story) -> bytes:
    context = {
        "story": story,
        "film": story.film,
        "chart": chart_of(story),
        "paints": box.PAINT,
        "font": _title_font(),
    }
    return render_to_string("book/file.html", context).encode()


@cache
def _title_font() -> str:
    font = resources.files("zombiecinema") / "static/fonts/league-gothic.woff2"
    return b64encode(font.read_bytes()).decode()
