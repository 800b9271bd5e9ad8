"""Splits a message into its commands and the text that belongs to each."""

import re
from dataclasses import dataclass

from games.language.asides import split_off
from games.lexicon import either
from games.lexicon.text import join, normalise
from games.lexicon.verbs import Trait, Verb, find_verb, has

INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff"
PADDING = " \t\xa0\u202f\u3000" + INVISIBLE
EMPHASIS = "*_`"
WORD = r"(?>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*)"
# The second word is for "/back down". A second slash makes it a path, or /emphasis/.
COMMAND = re.compile(rf"/(?P<gap> ?)(?P<first>{WORD})(?!/)(?P<second>[ \xa0-]{WORD})?")
NEXT_COMMAND = re.compile(rf"\s[{EMPHASIS}]{{0,3}}/({WORD})(?!/)")
ESCAPED_SLASH = re.compile(r"^([ \t]*)\\/")
ASIDE = re.compile(rf"[*_]{{0,2}}{either('aside')}[*_]{{0,2}} ?:[*_]{{0,2}}[ \t]*", re.I)
# More than anyone means; it bounds the work that one line can cause.
MOST_COMMANDS_IN_A_LINE = 8


@dataclass(frozen=True)
class Part:
    """A command with the rest of its line and the text under it; or, with no verb, bare text."""

    verb: Verb | None
    argument: str = ""
    text: str = ""
    # What followed the slash, if that was no command of ours.
    unknown: str = ""

    @property
    def prose(self) -> str:
        return join(self.argument, self.text, between="\n")


def parse(message: str) -> list[Part]:
    """Returns a message's parts: bare text first, and asides as `/ooc` after their part."""
    heads, bodies = [Part(None)], [list[str]()]
    for line in normalise(message).split("\n"):
        if commands := commands_in(line):
            heads += commands
            bodies += [[] for _ in commands]
        else:
            bodies[-1].append(ESCAPED_SLASH.sub(r"\1/", line))
    parts = []
    for head, lines in zip(heads, bodies, strict=True):
        text, asides = (_trim(lines), "") if head.verb is Verb.OOC else _split_asides(lines)
        argument, beside = (
            (head.argument, []) if head.verb is Verb.OOC else split_off(head.argument)
        )
        if head.verb or head.unknown or text:
            parts.append(Part(head.verb, argument, text, head.unknown))
        if asides := join(*beside, asides):
            parts.append(Part(Verb.OOC, text=asides))
    return parts


def has_aside(text: str) -> bool:
    return bool(asides_in(text))


def asides_in(text: str) -> list[str]:
    """Returns each paragraph of the table talk in a text, on one line."""
    talk = _split_asides(normalise(text).strip().split("\n"))[1]
    return [" ".join(each.split()) for each in talk.split("\n\n") if each.strip()]


def commands_in(line: str) -> list[Part]:
    commands: list[Part] = []
    while command := _command(line):
        # A title may hold any slash word but those that qualify its framing.
        frames = command.verb in (Verb.FRAME, Verb.NEXT)
        wanted = (Verb.WITH, Verb.PERIL) if frames else tuple(Verb)
        following = (
            m for m in NEXT_COMMAND.finditer(command.argument) if find_verb(m[1]) in wanted
        )
        cut = next(following, None)
        # After a command that takes prose, a slash word is more likely talk about that command.
        chatty = has(command.verb, Trait.CHATTY) or command.unknown
        if cut is None or chatty or len(commands) == MOST_COMMANDS_IN_A_LINE:
            return [*commands, Part(command.verb, _tidy(command.argument), "", command.unknown)]
        commands.append(Part(command.verb, _tidy(command.argument[: cut.start()])))
        line = command.argument[cut.start() :]
    return commands


def _command(line: str) -> Part | None:
    padded = line.strip(PADDING)
    bare = padded.lstrip(EMPHASIS)
    if not (match := COMMAND.match(bare)):
        return None
    verb, end = find_verb(match["first"] + (match["second"] or "")), match.end()
    if verb is None:
        verb, end = find_verb(match["first"]), match.end("first")
    rest = bare[end:].replace("\xa0", " ")
    if marks := padded[: len(padded) - len(bare)]:
        rest = rest.replace(marks[::-1], "", 1)
    if match["gap"] and (verb is None or _tidy(rest)):
        return None
    return Part(verb, rest, unknown="" if verb else match["first"])


def _tidy(argument: str) -> str:
    argument = argument.lstrip(PADDING + ".,:;!").rstrip(PADDING)
    return argument if argument.strip(".,:;!?" + EMPHASIS + PADDING) else ""


def _split_asides(lines: list[str]) -> tuple[str, str]:
    story: list[str] = []
    asides: list[str] = []
    for paragraph in re.split(r"\n[ \t]*\n", "\n".join(lines)):
        kept, aside = _split_paragraph(paragraph.strip("\n").split("\n"))
        if kept:
            story.append("\n".join(kept))
        if aside:
            asides.append(aside)
    text, within = split_off(join(*story))
    return _trim([text]), join(*within, *asides)


def _split_paragraph(lines: list[str]) -> tuple[list[str], str]:
    closed = lines[-1].rstrip(PADDING).endswith("))")
    for index, line in enumerate(lines):
        line = line.lstrip(PADDING)
        if label := ASIDE.match(line):
            return lines[:index], _trim([line[label.end() :], *lines[index + 1 :]])
        if closed and line.startswith("(("):
            inside = _trim(lines[index:]).strip(PADDING)[2:-2]
            if "))" in inside and "((" in inside:
                break  # Two asides, with story between them.
            return lines[:index], inside.strip()
    return lines, ""


def _trim(lines: list[str]) -> str:
    return "\n".join(lines).strip(PADDING + "\n")


def as_message(text: str) -> str:
    """Returns a post's text, escaped so that reading it again finds no command in it."""
    lines = (
        line.replace("/", "\\/", 1) if commands_in(line) else line for line in text.split("\n")
    )
    return "\n".join(lines)
