"""A letter as plain text. No line starts with a command, in case a client quotes it unmarked."""

from collections.abc import Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.audience.thread import Entry, Shown
from games.letters.content import Ask, Choice, Content
from games.lexicon.text import join
from games.rules.state import Status


def as_text(content: Content) -> str:
    return join(*_blocks(content)) + "\n"


def _blocks(content: Content) -> Iterator[str]:
    yield join(content.marker, content.tag, between="\n")
    if content.receipt_first:
        yield from _receipt(content)
    for ask in (*content.standing, *content.asks):
        yield from _ask(ask)
    if not content.receipt_first:
        yield from _receipt(content)
    yield from _introduction(content)
    if content.entries:
        yield _heading(_("Since your last mail") if not content.lessons else _("So far"))
        yield from map(_entry, content.entries)
    if content.seated:
        yield from _table(content)
    for topic, commands in content.help:
        yield _heading(topic)
        yield _listed([f"{command}: {meaning}" for command, meaning in commands])
    yield _footer(content)


def _heading(words: str) -> str:
    return f"-- {words.upper()} --"


def _listed(lines: list[str]) -> str:
    return "\n".join(f"* {line}" for line in lines)


def _quoted(text: str) -> str:
    return "\n".join(f"  | {line}".rstrip() for line in text.split("\n"))


def _receipt(content: Content) -> Iterator[str]:
    if receipt := content.receipt:
        if receipt.understood:
            yield join(_("Understood:"), _listed(list(receipt.understood)), between="\n")
        if receipt.problem:
            yield join(_("Nothing was posted."), receipt.problem, between=" ")
        yield from receipt.notes
    if content.held:
        yield f"{content.held_note}\n{_quoted(content.held)}"


def _ask(ask: Ask) -> Iterator[str]:
    yield join(ask.question, ask.deadline, ask.url, between="\n")
    yield "\n".join(map(_choice, ask.choices))
    yield "\n".join(ask.tips)


def _choice(choice: Choice) -> str:
    commands = get_text_list([link.command for link in choice.links], _("or"))
    how = _("Just reply with your text.") if choice.just_write else _("Write {commands}")
    return f"{choice.name.upper()}: {choice.effect} {how.format(commands=commands)}"


def _introduction(content: Content) -> Iterator[str]:
    film = content.film
    if content.lessons:
        yield _heading(_("The game in five lines"))
        yield "\n".join(f"{n}. {line}" for n, line in enumerate(content.lessons, 1))
        yield _heading(_("The setting"))
        yield join(film.setting, film.opening)
        yield " ".join(film.terms)
    if content.cards:
        yield _heading(_("Your cards"))
        yield _("Use them as sparks, or ignore them.")
        yield _listed(content.cards)
    if content.sample:
        yield join(_("A reply could look like this:"), _quoted(content.sample), between="\n")
    if content.show_subjects and film.subjects:
        yield _heading(_("The table asks"))
        yield _listed(film.subjects)


def _entry(entry: Entry) -> str:
    if entry.post:
        return _post(entry.post)
    dice = ", ".join(f"{die.owner.name} {die.value}" for die in entry.dice)
    rolled = _("Dice: {dice}.").format(dice=dice) if dice else ""
    return f"[{join(rolled, entry.caption, between=' ')}]"


def _post(post: Shown) -> str:
    title = f": {post.title}" if post.title and post.title != post.author else ""
    notes = f" ({', '.join(post.notes)})" if post.notes else ""
    return join(
        f"#{post.number} {post.author} · {post.kind_name}{title}{notes}",
        _inert(post.text),
        between="\n",
    )


def _inert(text: str) -> str:
    return "\n".join(f"\\{line}" if line.startswith("/") else line for line in text.split("\n"))


def _table(content: Content) -> Iterator[str]:
    film = content.film
    if film.status is not Status.CASTING:
        yield _heading(_("The board"))
        lines = []
        for space in reversed(film.spaces[film.zombies :]):
            landmarks = [_("Escape").upper()] * space.escape + [
                _("Zombies").upper()
            ] * space.zombies
            here = ", ".join(landmarks + [pawn.name for pawn in space.pawns])
            lines.append(f"{space.number}  {here or '·'}")
        lines += [f"{member.name}: {member.fate_name}" for member in film.members if member.fate]
        yield "\n".join(lines)
        yield content.zombies_note
    if content.waiting:
        yield join(_("The film waits for:"), _listed(content.waiting), between="\n")
    yield "\n".join(content.reminders)
    if content.other_choices:
        yield _heading(_("You can also"))
        yield _listed([f"{c.name}: {_examples(c)}" for c in content.other_choices])


def _examples(choice: Choice) -> str:
    return choice.links[0].command + (" …" if len(choice.links) > 1 else "")


def _footer(content: Content) -> str:
    lines = ["-" * 20]
    if content.seated:
        lines.append(content.help_note)
        lines.append(_("Play in a browser: {url}").format(url=content.film.url))
    lines.append(_("Stop all game mail: {url}").format(url=content.unsubscribe))
    return "\n".join(lines)
