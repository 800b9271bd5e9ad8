"""What fails in silence when a library is too old. `make test-lowest` runs these too."""

import re

from tests.views.visitor import visit


def test_markdown_reaches_the_page_as_markup(scene):
    scene.reply(2, "/story\nBob runs *fast* to [the van](https://example.com/van).")
    page = visit(scene, 1).open().html
    assert "<em>fast</em>" in page
    assert re.search(r'<a href="https://example.com/van"[^>]*>the van</a>', page)


def test_every_file_that_the_film_page_names_is_served(scene, client):
    files = set(re.findall(r'"(/static/[^"]+)"', visit(scene, 1).open().html))
    assert any("htmx" in name for name in files)
    assert {name: client.get(name).status_code for name in files} == dict.fromkeys(files, 200)
