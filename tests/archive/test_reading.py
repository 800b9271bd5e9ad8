"""How the book tells conflicts, and what the public thread and the Markdown file hold."""

import re

import markdown

from games.archive.exports import export
from games.archive.paths import BELOW_LABEL, chart_of
from games.archive.story import story_of
from games.audience import paging
from tests.views.visitor import Visitor


def captions(table):
    passages = (p for chapter in story_of(table.game).chapters for p in chapter.passages)
    return [p.caption or p.rivals for p in passages if p.caption or p.rivals]


def test_a_conflict_ends_by_backing_down_unless_that_is_undone(scene):
    scene.challenge().reply(2, "/backdown")
    assert captions(scene) == [
        "Ruth Okafor against Bob",
        "Bob backs down, and Ruth Okafor has their way.",
    ]
    scene.reply(2, "/undo")
    scene.load_dice(6, 6, 1).now(2, "/accept")
    scene.now(3, "/pass")
    assert captions(scene) == [
        "Ruth Okafor against Bob",
        "Ruth Okafor against Bob: a tie. The zombies break in, and nothing is settled.",
    ]


def test_a_conflict_that_lapses_says_so(scene):
    scene.challenge().reply(2, "/accept")
    scene.now(1, "/sacrifice 4 for Zoë")
    scene.now(3, "/narrate\nZoë takes the van.")
    assert captions(scene)[-1] == "Ruth Okafor against Bob: it is never settled."


def test_a_rescue_follows_the_narration_even_if_it_was_sent_first(scene):
    scene.load_dice(6, 1).challenge().reply(3, "/pass")
    scene.reply(2, "/accept")
    scene.now(3, "/sacrifice 1 for Bob\nZoë hauls him up.")
    scene.now(1, "/narrate\nBob goes down.")
    (chapter,) = story_of(scene.game).chapters
    told = [each.post.text if each.post else each.caption for each in chapter.passages]
    assert told[-4:-2] == ["Ruth Okafor prevails over Bob.", "Bob goes down."]
    assert set(told[-2:]) == {"Zoë hauls him up.", "Zoë makes a sacrifice for Bob."}


def test_a_gaps_caption_stands_once(credits_roll):
    anyone = Visitor(None, credits_roll.publish().game.public_path)
    for path in ("", "thread/", "download.md"):
        assert anyone.open(path).text.count("Ruth Okafor prevails over Bob.") == 1


def test_the_book_names_no_post_and_the_public_thread_has_no_empty_page(scene, monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 2)
    scene.reply(2, "/story\nThe door holds.")
    scene.now(3, "/ooc\none\n/ooc\ntwo\n/ooc\nthree")
    scene.now(1, "/overrule 5\nThe door falls.\n/ooc\nfour\n/ooc\nfive")
    anyone = Visitor(None, scene.publish().game.public_path)
    for path in ("", "download.md"):
        assert "it turns out otherwise" in anyone.open(path)
        assert not re.search(r"post \d", anyone.open(path).text)
    pages, path = [], "thread/"
    while path:
        page = anyone.open(path).html
        pages.append(re.findall(r'<article id="post-(\d+)', page))
        path = next(iter(re.findall(r'href="([^"#]*)[^"]*" rel="next"', page)), "")
    assert pages == [["1", "2"], ["3", "4"], ["5", "9"]]


def test_the_markdown_file_reads_as_the_site_does(scene):
    typed = "3. a\n2. b\n\n[x](javascript:alert(1)) <javascript:x> F**k f**k &copy;\n\n# Dawn"
    scene.reply(2, f"/story\n{typed}\n\n> *low* [map](https://example.com/a_b)\n\n- one\n- two")
    html = markdown.markdown(export(scene.pk, "md").decode())
    assert "<p>3. a<br />\n2. b</p>" in html
    assert "[x](javascript:alert(1)) &lt;javascript:x&gt; F**k f**k &amp;copy;" in html
    assert re.findall('href="(.*?)"', html) == ["https://example.com/a_b"]
    for piece in ("<h4>Dawn</h4>", "<blockquote>\n<p><em>low</em>", "<li>two</li>"):
        assert piece in html


def test_a_chapter_says_who_dies_or_escapes_in_it(littered):
    littered.reply(1, "/drop 30")
    story = story_of(littered.game)
    captions = [passage.caption for chapter in story.chapters for passage in chapter.passages]
    told = [f"{each.name} {'dies' if each.fate == 'dead' else 'escapes'}." for each in story.fates]
    assert [captions.count(line) for line in told] == [1] * 6


def test_no_path_crosses_a_label(littered):
    chart = chart_of(story_of(littered.game))
    for _member, trail in chart.trails:
        for row in chart.rows:
            for x in re.findall(rf"L(\d+) {row.top + BELOW_LABEL}L", trail):
                assert int(x) > 8 * len(row.label)
