"""A letter as plain text. No line starts with a command, in case a client quotes it unmarked."""

from collections.abc import Iterable, Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.archive.recap import Recap
from games.audience.thread import Entry, Shown
from games.letters.content import Ask, Choice, Content
from games.letters.invitation import way_to_practise
from games.lexicon.text import join
from games.rules.state import Kind


def as_text(content: Content) -> str:
    return join(*_blocks(content)) + "\n"


def _blocks(content: Content) -> Iterator[str]:
    yield _lines(content.preview, content.marker, content.tag)
    if content.question_back:
        yield from _ask(content.question_back)
    if content.receipt_first:
        yield from _receipt(content)
    yield from _greeting(content)
    if content.recap:
        yield from _recap(content.recap)
    for heading, post in content.at_stake:
        yield _post(post, heading)
    for ask in content.standing:
        yield from _ask(ask)
    yield content.asks_note
    for ask in content.asks:
        yield from _ask(ask)
    if not content.receipt_first:
        yield from _receipt(content)
    yield from _introduction(content)
    yield from _help(content)
    if content.story:
        yield "~~~"
        yield from map(_entry, content.story)
    yield from _table(content)
    yield from _commands(content)
    yield _footer(content)


def _lines(*lines: str) -> str:
    return join(*lines, between="\n")


def _heading(words: str) -> str:
    return f"-- {words.upper()} --"


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"* {line}" for line in lines)


def _quoted(text: str) -> str:
    return "\n".join(f"  | {line}".rstrip() for line in text.split("\n"))


def _in_quotes(label: str) -> str:
    return _("“{label}”").format(label=label)


def _receipt(content: Content) -> Iterator[str]:
    if receipt := content.receipt:
        if receipt.understood:
            yield _lines(_("Understood:"), _listed(receipt.understood))
        if receipt.problem and not receipt.question:
            yield join(_("Nothing was posted."), receipt.problem, between=" ")
        yield from receipt.notes
    if content.held:
        yield _lines(content.held_note, _quoted(content.held))
        yield content.held_tip or _choices(content.held_choices)


def _ask(ask: Ask) -> Iterator[str]:
    yield ask.reason
    yield _lines(ask.question, ask.deadline, ask.url) if ask.url else ask.question
    yield ask.warning
    choices = _choices(ask.choices) if ask.question else _lines(*map(_choice, ask.choices)).strip()
    quote = _lines(ask.quote_note, _quoted(ask.quote)) if ask.quote else ""
    yield from (quote, choices) if ask.quote_first else (choices, quote)
    yield _lines("" if ask.url else ask.deadline, *ask.tips)


def _choices(choices: list[Choice]) -> str:
    if not choices:
        return ""
    first, *others = choices
    if first.just_write:
        heading, lead = _("Reply in your own words:"), _("Or {labels}")
    elif others or len(first.links) > 1:
        heading, lead = _("Pick one, or use your own words:"), "{labels}"
    else:
        heading, lead = _("You can reply:"), "{labels}"
    return _lines(heading, _choice(first), *(_choice(c, lead) for c in others))


def _choice(choice: Choice, lead: str = "{labels}") -> str:
    """Its labels, unless any text will do, and below them what it does."""
    labels = get_text_list([_in_quotes(link.label) for link in choice.links], _("or"))
    own = (f"{_in_quotes(label)}: {consequence}" for label, consequence in choice.singled_out)
    details = [f"  {line}" for line in (choice.effect, choice.consequence, *own) if line]
    return _lines("" if choice.just_write else lead.format(labels=labels), *details)


def _greeting(content: Content) -> Iterator[str]:
    yield from content.greeting
    if content.greeting:
        yield way_to_practise()
        yield from _setting(content)


def _setting(content: Content) -> Iterator[str]:
    yield _heading(_("The setting"))
    yield _inert(join(content.film.setting, content.film.opening))


def _introduction(content: Content) -> Iterator[str]:
    film = content.film
    if content.cards:
        yield _heading(_("Your cards"))
        yield _lines(_("Use them as sparks, or ignore them."), _listed(content.cards))
    if content.lessons:
        yield _heading(_("The game in five lines"))
        yield "\n".join(f"{n}. {line}" for n, line in enumerate(content.lessons, 1))
        if not content.greeting:
            yield content.terms
            yield from _setting(content)
    if content.show_subjects and film.subjects:
        yield _heading(_("The table asks"))
        yield _listed(film.subjects)


def _recap(recap: Recap) -> Iterator[str]:
    if recap.cast:
        yield _heading(_("Cast"))
        yield _listed(
            join(
                part.member.name + (part.billing and f" ({part.billing})"), part.about, between=": "
            )
            for part in recap.cast
        )
    if recap.scenes:
        yield _heading(_("So far"))
        yield _listed(f"{heading} – {line}" for heading, line in recap.scenes)
    if recap.present:
        yield _heading(_("The present scene"))
        yield from map(_entry, recap.present)
    if not (recap.scenes or recap.present):
        yield _("No scene has been played yet.")


def _entry(entry: Entry) -> str:
    if entry.post:
        return _post(entry.post)
    dice = ", ".join(f"{die.owner.name} {die.value}" for die in entry.dice)
    rolled = _("Dice: {dice}.").format(dice=dice) if dice else ""
    return f"[{join(rolled, entry.caption, between=' ')}]"


def _post(post: Shown, heading: str = "") -> str:
    """The post under its byline, or under a heading that says what it is."""
    notes = f" ({', '.join(post.notes)})" if post.notes else ""
    if heading:
        return _lines(f"{heading} (#{post.number}){notes}:", _inert(post.text))
    kind = "" if post.kind is Kind.STORY else f" · {post.kind_name}"
    title = f": {post.title}" if post.title and post.title != post.author else ""
    return _lines(f"#{post.number} {post.byline}{kind}{title}{notes}", _inert(post.text))


def _inert(text: str) -> str:
    return "\n".join(f"\\{line}" if line.startswith("/") else line for line in text.split("\n"))


def _table(content: Content) -> Iterator[str]:
    zombies = content.zombies_note if content.show_zombies else ""
    yield _lines(content.board, content.board_note, zombies)
    if content.waiting:
        yield _lines(_("The film waits for:"), _listed(content.waiting))
    yield _lines(*content.reminders)


def _help(content: Content) -> Iterator[str]:
    if content.phrases:
        yield _heading(_("Say this at any time"))
        yield _listed(f"{_in_quotes(words)}: {meaning}" for words, meaning in content.phrases)
    if content.other_choices:
        yield _heading(_("You can also"))
        yield _lines(*map(_choice, content.other_choices))


def _commands(content: Content) -> Iterator[str]:
    if content.help:
        yield _("Commands are exact, and do more. Put each at the start of a line.")
    for topic, commands in content.help:
        yield _heading(topic)
        yield _listed(f"{command}: {meaning}" for command, meaning in commands)


def _footer(content: Content) -> str:
    lines = []
    if content.seated:
        lines.append(content.help_note)
        lines.append(
            _("Play in a browser: {url}").format(url=content.browser_url or content.film.url)
        )
    lines.append(_("Stop all game mail: {url}").format(url=content.unsubscribe))
    return _lines(*lines)
