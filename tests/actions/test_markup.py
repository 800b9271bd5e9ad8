import pytest
from django.utils.html import strip_tags

from games.actions import markup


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


@pytest.mark.parametrize("text", ["[Radio]: static", "#1 rule: run", "<ruth@example.com>"])
def test_fiction_that_looks_like_markup_keeps_its_words(text):
    assert strip_tags(html(text)).replace("&lt;", "<").replace("&gt;", ">") == text


def test_three_dashes_are_a_break_and_not_a_heading():
    assert html("Dusk.\n---\nDawn.") == "<p>Dusk.</p>\n<hr>\n<p>Dawn.</p>"


def test_text_that_stalls_markdown_is_shown_plain_and_the_next_post_renders(monkeypatch):
    stalling = "<b>" + "[a](" * 4990
    with monkeypatch.context() as patch:
        patch.setattr(markup, "SECONDS_PER_MESSAGE", 0.05)
        assert html(stalling) == f"<p>&lt;b&gt;{stalling[3:]}</p>"
    assert html("*fine*") == "<p><em>fine</em></p>"
