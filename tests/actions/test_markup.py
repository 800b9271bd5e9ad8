import re
from html import unescape

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from games.actions import markdown_child, markup


def html(text):
    return markup.render([text])[text]


def test_markdown_is_rendered_and_line_breaks_are_kept():
    assert html("*Run*,\nshe **said**.") == "<p><em>Run</em>,<br>\nshe <strong>said</strong>.</p>"


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", '<img src=x onerror="alert(1)">', "<!-- hidden -->", "<b>bold"],
)
def test_raw_html_stays_text(text):
    assert html(text) == f"<p>{text.replace('<', '&lt;').replace('>', '&gt;')}</p>"


@pytest.mark.parametrize("target", ["javascript:alert(1)", "data:text/html,x", "/accounts/logout/"])
def test_only_web_and_mail_links_are_links(target):
    assert "href" not in html(f"[here]({target})")


def test_a_remote_image_is_a_link_and_is_not_loaded():
    rendered = html("![the diner](https://example.com/diner.png)")
    assert "<img" not in rendered
    assert 'href="https://example.com/diner.png"' in rendered


FICTION = [
    *("[Radio]: static", "#1 rule: run", "<ruth@example.com>", "<ftp://old.example>"),
    *("3. Ready\n2. Steady\n1. Go", "3.\n2.\n1.", "12. Mai\n19. Mai\n2. Juni", "1984. A bad year."),
    *("1. Mai\n\n1. Juni", "007. Bond\n008. Nobody", "- 20 degrees\n- 25 at night", "+ 5\n+ 6"),
    *("F**k this and f**k that", "Sh*t, sh*t!", "m*therf*cker", "F*** you, f*** them", "2*3*4"),
    *("Lehrer*innen und Schüler*innen", "I don`t know, it`s dark", "`tis rock `n` roll, goin` on"),
    *("[closed](for good)", "[sic](he lied)", "[](https://example.com)", "- Run, she said."),
    *("# of bullets left: 3", "# 9 is empty", "# Patronen: 3", "> 40 of them", ">_<"),
    *("Fish &amp; chips &copy; &#49;", r"\\server\share", r"¯\_(ツ)_/¯", "~5 or ~6", "a_b_c"),
]


@pytest.mark.parametrize("text", FICTION)
def test_fiction_that_looks_like_markup_reads_as_typed(text):
    assert unescape(strip_tags(html(text))).split() == text.split()
    assert set(re.findall(r"<(\w+)", html(text))) <= {"p", "br"}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("~~alive~~ dead", "<s>alive</s>"),
        ("**F**k it**", "<strong>F**k it</strong>"),
        ("***let it go***", "let it go</"),
        ("un**believ**able, **W**ord", "un<strong>believ</strong>able, <strong>W</strong>ord"),
        ("他**说**了", "<strong>说</strong>"),
        ("1. rope\n2. axe", "<ol>\n<li>rope</li>"),
        ("- rope\n- axe", "<ul>\n<li>rope</li>"),
        ("# Day Two", "<strong>Day Two</strong>"),
        ("> Keep out", "<blockquote>"),
        ("It says `NO SIGNAL`.", "<code>NO SIGNAL</code>"),
        ("Run![map](https://example.com)", "Run!<a "),
    ],
)
def test_markup_that_is_meant_is_rendered(text, holds):
    assert holds in html(text)


MARKS = [*"*_`#>[]()<&;\\-+ \n", "**", "~~", "\n\n", "](", "    ", "12. ", "3. ", "- ", "# ", "ab"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(MARKS), max_size=30).map("".join))
def test_no_letter_or_digit_is_ever_lost_or_added(text):
    rendered = markdown_child.to_html(markdown_child.converter(), text)
    assert re.findall(r"[^\W_]", unescape(strip_tags(rendered))) == re.findall(r"[^\W_]", text)


def test_three_dashes_are_a_break_and_not_a_heading():
    assert html("Dusk.\n---\nDawn.") == "<p>Dusk.</p>\n<hr>\n<p>Dawn.</p>"


def test_text_that_stalls_markdown_is_shown_plain_and_the_next_post_renders(monkeypatch):
    stalling = "<b>" + "[a](" * 4990
    with monkeypatch.context() as patch:
        patch.setattr(markup, "SECONDS_PER_MESSAGE", 0.05)
        assert html(stalling) == f"<p>&lt;b&gt;{stalling[3:]}</p>"
    assert html("*fine*") == "<p><em>fine</em></p>"
