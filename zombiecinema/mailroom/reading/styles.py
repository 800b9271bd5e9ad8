"""What an HTML element means for the text inside it, mail clients' own containers included."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from zombiecinema.mailroom.reading.lines import Role
from zombiecinema.mailroom.reading.tags import Tag

_DEEPEST = 8
# Matched against id and class. Webmail prefixes both when it shows another client's mail.
_HOLDS_HISTORY = re.compile(r"yahoo_quoted|protonmail_quote|olk_src_body_section")
_ROLES = (
    (re.compile(r"gmail_attr|moz-cite-prefix"), Role.ATTRIBUTION),
    (re.compile(r"divrplyfwdmsg"), Role.HEADER),
    (
        re.compile(r"(gmail_|moz-|protonmail_|applemail|ms-outlook-mobile-|^|\s)signature"),
        Role.SIGNATURE,
    ),
)


@dataclass(eq=False)
class Link:
    target: str
    written: bool = False


@dataclass
class Listing:
    numbered: bool
    level: int
    number: int = 0


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    link: Link | None = None
    depth: int = 0
    role: Role | None = None
    listing: Listing | None = None
    preformatted: bool = False
    keeps_newlines: bool = False
    hidden: bool = False
    in_gmail_quote: bool = False

    @property
    def emphasised(self) -> bool:
        return self.bold or self.italic or self.struck or self.code


def inside(tag: Tag, style: Style) -> Style:
    """The style of an element's content, given the style around it."""
    match tag.name:
        case "b" | "strong":
            style = style._replace(bold=True)
        case "i" | "em" | "cite":
            style = style._replace(italic=True)
        case "s" | "strike" | "del":
            style = style._replace(struck=True)
        case "code" if not style.preformatted:
            style = style._replace(code=True)
        case "pre":
            style = style._replace(preformatted=True, keeps_newlines=True)
        case "a":
            target = tag.attributes.get("href", "").strip()
            if target.lower().startswith(("http://", "https://", "mailto:")):
                style = style._replace(link=Link(target))
        case "ul" | "ol":
            level = min(style.listing.level + 1, _DEEPEST) if style.listing else 0
            start = tag.attributes.get("start", "")
            number = int(start) - 1 if re.fullmatch(r"[0-9]{1,6}", start) else 0
            style = style._replace(listing=Listing(tag.name == "ol", level, number))
        case "blockquote" if not _only_indents(tag):
            # Gmail's quote button makes the same blockquote as its history, minus the div.
            cited = style.in_gmail_quote or tag.attributes.get("type", "").lower() == "cite"
            style = _quoted(style, cited=cited)
    return _with_css(tag, _with_role(tag, style)) if tag.attributes else style


def is_spaced(tag: Tag) -> bool:
    """Whether a blank line sets this element apart. Outlook's paragraphs are mere lines."""
    if tag.name == "p":
        flush = re.search(r"margin(-bottom)?:0(?![.\d]*[1-9])", _css(tag))
        return not flush and "mso" not in tag.attributes.get("class", "").lower()
    return tag.name in ("pre", "h1", "h2", "h3", "h4", "h5", "h6")


def _quoted(style: Style, *, cited: bool) -> Style:
    role = Role.CITATION if cited or style.role is Role.CITATION else None
    return style._replace(depth=min(style.depth + 1, _DEEPEST), role=role)


def _only_indents(tag: Tag) -> bool:
    css = _css(tag)
    return "40px" in css and "border:none" in css and "type" not in tag.attributes


def _css(tag: Tag) -> str:
    return "".join(tag.attributes.get("style", "").lower().split())


def _with_role(tag: Tag, style: Style) -> Style:
    names = f"{tag.attributes.get('id', '')} {tag.attributes.get('class', '')}".lower()
    if _HOLDS_HISTORY.search(names) or tag.attributes.get("name") == "quote":
        return _quoted(style, cited=True)
    if "gmail_quote" in names and tag.name == "div":
        return style._replace(in_gmail_quote=True)
    if not style.depth:
        for pattern, role in _ROLES:
            if pattern.search(names):
                return style._replace(role=role)
    return style


def _with_css(tag: Tag, style: Style) -> Style:
    if not (css := _css(tag)):
        return style
    if weight := re.search(r"(?<![\w-])font-weight:(\w+)", css):
        style = style._replace(bold=weight[1] in ("bold", "bolder", "600", "700", "800", "900"))
    if slant := re.search(r"(?<![\w-])font-style:(\w+)", css):
        style = style._replace(italic=slant[1] in ("italic", "oblique"))
    if "white-space:pre" in css:
        style = style._replace(keeps_newlines=True)
    if "display:none" in css:
        style = style._replace(hidden=True)
    return style
