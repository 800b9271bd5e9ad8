"""Renders Markdown in a process of its own: one JSON string a line in, one out."""

import json
import re
import sys

import markdown
import nh3

TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "strong", "ul"}


def converter() -> markdown.Markdown:
    """Builds a Markdown converter without whatever would swallow or reinterpret fiction."""
    md = markdown.Markdown(extensions=["nl2br", "sane_lists"], output_format="html")
    md.preprocessors.deregister("html_block")
    for block in ("code", "reference", "setextheader"):
        md.parser.blockprocessors.deregister(block)
    for inline in (
        "html",
        "entity",
        "automail",
        "image_link",
        "image_reference",
        "short_image_ref",
    ):
        md.inlinePatterns.deregister(inline)
    # "#1 rule: run" is not a heading.
    heading = md.parser.blockprocessors["hashheader"]
    heading.RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>.*)(?:\n|$)")  # type: ignore[attr-defined]
    # With images off, ![alt](url) is a link, so nothing remote is ever loaded.
    md.inlinePatterns["link"].compiled_re = re.compile(r"!?\[")
    return md


def to_html(md: markdown.Markdown, text: str) -> str:
    html = md.reset().convert(text)
    # The page and the mail have the headings; a post's own become bold lines.
    html = re.sub(r"</h\d>", "</strong></p>", re.sub(r"<h\d>", "<p><strong>", html))
    return nh3.clean(
        html,
        tags=TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        url_relative="deny",
        link_rel="nofollow noopener noreferrer ugc",
    )


def main() -> None:
    md = converter()
    print(json.dumps("ready"), flush=True)
    for line in sys.stdin:
        try:
            html = to_html(md, json.loads(line))
        except Exception:
            html, md = None, converter()
        print(json.dumps(html), flush=True)


if __name__ == "__main__":
    main()
