"""The story as an EPUB 3: a zip of XHTML pages, made from the same templates as the site's."""

import io
import uuid
import zipfile
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from games import box
from games.archive.paths import chart_of
from games.archive.poster import as_jpeg, motif_of
from games.archive.story import Story
from games.archive.strict_xml import as_xml, without_forbidden


@dataclass(frozen=True)
class Page:
    name: str
    heading: str
    template: str
    context: dict[str, object] = field(default_factory=dict)


def as_epub(story: Story) -> bytes:
    film, chart = story.film, chart_of(story)
    pages = [
        Page("cover", _("Poster"), "cover"),
        Page("title", film.title, "title"),
        Page("cast", _("Cast"), "cast"),
        *(Page(c.anchor, c.heading, "chapter", {"chapter": c}) for c in story.chapters),
        Page("end", _("The End") if film.finished_at else _("Unfinished"), "end"),
    ]
    context = {
        "story": story,
        "film": film,
        "chart": chart,
        "pages": pages,
        "paints": box.PAINT,
        "epub": True,
        # The slug is random, and unlike the film's address it survives a move to another host.
        "identifier": uuid.uuid5(uuid.NAMESPACE_URL, f"zombiecinema:{film.slug}").urn,
        "now": f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}",
    }
    files: dict[str, str] = {
        "META-INF/container.xml": render_to_string("book/epub/container.xml"),
        "book/package.opf": render_to_string("book/epub/package.opf", context),
        "book/contents.xhtml": render_to_string("book/epub/contents.xhtml", context),
        "book/style.css": render_to_string("book/style.css", context),
    }
    for page in pages:
        body = render_to_string(f"book/{page.template}.html", context | page.context)
        frame = {"heading": page.heading, "body": as_xml(body)}
        files[f"book/{page.name}.xhtml"] = render_to_string("book/epub/page.xhtml", frame)
    motif = motif_of(film, (entry.event for entry in story.entries))
    return _zipped(files, as_jpeg(motif, "cover"))


def _zipped(files: dict[str, str], cover: bytes) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as book:
        # It must come first, and not be compressed.
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        for name, content in files.items():
            book.writestr(name, without_forbidden(content))
        book.writestr("book/cover.jpg", cover, zipfile.ZIP_STORED)
    return zipped.getvalue()
