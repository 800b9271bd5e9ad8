"""The EPUB and the single HTML file."""

import io
import re
import subprocess
import zipfile
from html import unescape

from games.archive.exports import export
from games.letters import keepsakes
from tests.e2e.services import program
from tests.table import PROSE
from tests.views.visitor import visit
from zombiecinema.accounts.models import Player

AWKWARD = """<script>alert(1)</script> & &nbsp; \xa0 ]]> \x07 \ufffe 🧟
a line break

---

٣. odd digits

7. seventh

> [spaces](<https://example.com/a b>) [none](https://) [umlaut](https://bücher.example/ü?a=1&b=%#x#y)
> [odd](http://exa_mple/[x]) [mail](mailto:a@example.com?subject=a b) [bad](mailto:)
> [q](http://a.de "<\\">")
> [file](file:///etc/passwd) [near](chapter-1.xhtml) ![image](https://example.com/x.png)
"""


def attached(message):
    return {part.get_filename(): part.get_content() for part in message.iter_attachments()}


def test_the_cast_list_leaves_out_the_cards_which_players_may_have_ignored(table):
    cards = [card for seat in table.export["seats"] for card in seat["cards"]]
    books = unescape(export(table.pk, "html").decode() + export(table.pk, "md").decode())
    assert len(cards) == 9
    assert books.count("A regular at the diner.") == 6
    assert not [card for card in cards if card in books]


def test_the_epub_passes_epubcheck_whatever_players_wrote(invite, tmp_path):
    checker = [program("java"), "-XX:TieredStopAtLevel=1", "-jar", program("epubcheck")]
    table = invite(title='<A> & "B" \uffff', setting="x\x0cy")
    table.reply(1, "/name <Ann>")
    table.cast().reply(1, f"/frame </title> & co\n{AWKWARD}")
    book = tmp_path / "film.epub"
    book.write_bytes(export(table.win().pk, "epub"))
    ran = subprocess.run([*checker, book], capture_output=True, text=True)
    assert "0 fatals / 0 errors / 0 warnings" in ran.stdout, ran.stderr
    pages = zipfile.ZipFile(book)
    chapter = next(pages.read(name).decode() for name in pages.namelist() if "chapter" in name)
    assert "&lt;script&gt;alert(1)" in chapter
    assert "https://xn--bcher-kva.example/%C3%BC?a=1&amp;b=%25#x%23y" in chapter


def test_the_html_file_needs_nothing_else_and_keeps_text_as_text(table):
    table.reply(1, f"/frame </title><img src=x>\n{AWKWARD}")
    html = export(table.pk, "html").decode()
    assert re.findall(r"<(?:script|img|link|iframe)\b|url\((?!data:)", html) == []
    assert "&lt;script&gt;alert(1)" in html
    assert all(f'id="{anchor}"' in html for anchor in re.findall('href="#(.*?)"', html))


def test_every_player_is_mailed_both_books_once_and_in_their_language(credits_roll, monkeypatch):
    built, build = [], keepsakes.story_of
    monkeypatch.setattr(keepsakes, "story_of", lambda game: built.append(game) or build(game))
    table, slug = credits_roll, credits_roll.game.slug
    table.reply(2, "/sprache de")
    table.reply(3, "/away")
    table.play_to_the_credits()
    table.reply(1, "/status")
    assert len(built) == 2, "once for each language"
    for seat, cast in ((1, "Cast"), (2, "Besetzung"), (3, "Cast")):
        [files] = filter(None, map(attached, table.mails(seat)))
        assert list(files) == [f"{slug}.epub", f"{slug}.html"]
        assert zipfile.ZipFile(io.BytesIO(files[f"{slug}.epub"])).testzip() is None
        assert f"<h2>{cast}</h2>" in files[f"{slug}.html"]
        assert PROSE in files[f"{slug}.html"]
        assert "Zoë" in files[f"{slug}.html"]


def test_a_book_too_large_for_a_relay_is_left_out(credits_roll, monkeypatch):
    monkeypatch.setattr(keepsakes, "MOST_BYTES", len(export(credits_roll.pk, "epub")) + 5000)
    credits_roll.play_to_the_credits()
    assert [name[-4:] for name in attached(credits_roll.last(1))] == ["epub"]


def test_the_story_page_offers_every_format(scene):
    player = visit(scene, 1)
    links = re.findall(r'href="([^"]*download[^"]*)"', player.open("story/").html)
    types = [player.client.get(link)["Content-Type"].partition(";")[0] for link in links]
    assert types == ["application/epub+zip", "text/html", "text/markdown", "application/json"]


def test_a_book_is_sent_again_only_once_the_film_or_a_name_in_it_has_changed(scene):
    player = visit(scene, 1)

    def fetch(tag=""):
        return player.client.get(f"{player.home}download.md", headers={"If-None-Match": tag})

    tag = fetch()["ETag"]
    assert fetch(tag).status_code == 304
    scene.reply(2, "/story\nThe jukebox starts by itself.")
    assert b"jukebox" in (changed := fetch(tag)).content
    Player.objects.filter(pk=scene.player(2).pk).update(name="Roberta")
    assert b"Roberta" in fetch(changed["ETag"]).content
