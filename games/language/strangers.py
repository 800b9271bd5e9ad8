"""Reads what a player says about strangers: listing, admitting, removing, blocking, reporting."""

import re
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from games import box, lexicon
from games.door import strangers as s
from games.door.hosting import require_host, row_of
from games.door.intents import AskBack, Intent, Question, Remark, Withhold
from games.door.moment import Asking, Matter, MatterKind
from games.door.names import Names
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.chatter import is_courtesy, is_short
from games.language.last_word import NUMBER
from games.language.parse import Part, as_message, parse
from games.language.plain.sense import Doubt
from games.language.yes_or_no import says, yes_or_no
from games.lexicon import meanings, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, find_verb, spell
from games.models import Game
from games.models.tables import SeatRequest
from games.rules.state import Status

# Whatever else a message with one of these says is about a person, and so not for the table.
PERSONAL = (Verb.ADMIT, Verb.TURNAWAY, Verb.BLOCK, Verb.UNBLOCK, Verb.REPORT)
PHRASES = {
    MatterKind.ADMIT: "admit",
    MatterKind.AGREE: "list",
    MatterKind.RELIST: "list",
    MatterKind.REMOVE: "remove",
}
LONGEST_NOD = 3
# Alone in a reply these are commands, whatever was asked.
LOOKING_IN = (Verb.HELP, Verb.STATUS, Verb.RECAP)


def answers(message: Proposal, parts: list[Part]) -> bool:
    """Proposes a reply to our question about strangers, unless it is a command. Says if it did."""
    matter = _matter(message)
    verbs = {part.verb for part in parts} - {None, Verb.OOC}
    text = join(*(part.prose for part in parts))
    if not matter or verbs - {Verb.YES, Verb.NO} or find_verb(text[:40].strip(" .!")) in LOOKING_IN:
        return False
    said = Verb.YES in verbs if len(verbs) == 1 else yes_or_no(text, PHRASES[matter.kind])
    if said is None:
        _ask(message, matter, _("We could not tell whether that was a yes or a no."))
    else:
        propose(message, _answer(matter, said))
    # It may have been meant for the film, and gone to the wrong mail.
    if not is_short(text) or (said is None and len(text.split()) > LONGEST_NOD):
        propose(message, Withhold(as_message(text)))
    return True


def kept_private(message: Proposal, parts: list[Part]) -> list[Part]:
    """Returns the parts without the words around a personal command, which are held instead."""
    if not any(part.verb in PERSONAL or is_vote(message, part) for part in parts):
        return parts
    around = join(*(part.prose for part in parts if part.verb in (None, Verb.OOC)))
    commands = [part for part in parts if part.verb not in (None, Verb.OOC)]
    if not any(part.verb is Verb.REPORT for part in commands):
        _withhold(message, around)
        return commands
    return [replace(p, text=join(around, p.text)) if p.verb is Verb.REPORT else p for p in commands]


def list_film(message: Proposal, part: Part) -> None:
    typed = [word for word in _words(part.argument) if word not in words("please")]
    is_host = message.me == message.state.acting_host
    if typed and set(typed) <= words("no", "off"):
        propose(message, s.AgreeToList(False))
    elif typed and set(typed) <= words("yes", "on") and not is_host:
        propose(message, s.AgreeToList(True))
    elif part.prose or not is_host:
        require_host(message)
        note = None if not part.text or is_courtesy(part.text) else part.text
        propose(message, replace(_read_listing(typed), note=note))
        return
    else:
        _ask(message, Matter(MatterKind.RELIST))
    _withhold(message, part.text)


def unlist(message: Proposal, part: Part) -> None:
    propose(message, s.Unlist())
    _withhold(message, part.text)


def answer_request(message: Proposal, part: Part) -> None:
    require_host(message)
    propose(message, s.AnswerRequest(_request(message, part.argument), part.verb is Verb.ADMIT))
    _withhold(message, part.text)


def is_vote(message: Proposal, part: Part) -> bool:
    """Whether it is a `/remove` for the table to decide, and no offer that the host takes back."""
    state = message.state
    if part.verb is not Verb.REMOVE or state.status not in (Status.PLAYING, Status.PAUSED):
        return False
    if message.me != state.acting_host:
        return True
    try:
        return "@" not in part.argument and not state.seat(_named(message, part)[0]).offered
    except Problem:
        return True


def vote(message: Proposal, part: Part) -> None:
    number, rest = _named(message, part)
    against = bool(rest) and yes_or_no(rest, "remove") is False
    propose(message, s.VoteToRemove(row_of(message, number).pk, agrees=not against))
    _withhold(message, join("" if against else rest, part.text))


def block(message: Proposal, part: Part) -> None:
    number, rest = message.names.find(part.argument)
    propose(message, s.Block(row_of(message, number).pk))
    _withhold(message, join(rest, part.text))


def unblock(message: Proposal, part: Part) -> None:
    rows = {row.pk: row.name for row in message.player.blocks.order_by("pk")}
    if not rows:
        raise Problem(_("You have blocked nobody."))
    propose(message, s.Unblock(_one_of(rows, part.argument)))
    _withhold(message, part.text)


def report(message: Proposal, part: Part) -> None:
    propose(message, _read_report(part))


def tables(message: Proposal, part: Part) -> None:
    typed = set(_words(part.argument)) - words("please")
    if not (typed <= words("yes", "on") or typed <= words("no", "off")):
        problem = _("Write {list} for the open tables, or {on} or {off} for mail about new ones.")
        on, off = spell(Verb.TABLES, _("on")), spell(Verb.TABLES, _("off"))
        raise Problem(problem.format(list=spell(Verb.TABLES), on=on, off=off))
    propose(message, s.FindTables(typed <= words("yes", "on") if typed else None))
    _withhold(message, part.text)


def from_a_former_player(game: Game, text: str, names: Names) -> list[Intent]:
    """Returns the blocks and reports of someone who has left the film."""
    parts = parse(text)
    around = join(*(part.prose for part in parts if part.verb in (None, Verb.OOC)))
    intents: list[Intent] = []
    for part in parts:
        if part.verb is Verb.REPORT:
            intents.append(_read_report(replace(part, text=join(around, part.text))))
        elif part.verb is Verb.BLOCK:
            intents.append(s.Block(game.seated()[names.find(part.argument)[0] - 1].pk))
    return intents


def _matter(message: Proposal) -> Matter | None:
    return message.moment.asking.matter if message.moment.asking else None


def _answer(matter: Matter, yes: bool) -> Intent:
    match matter.kind:
        case MatterKind.ADMIT:
            return s.AnswerRequest(matter.row, yes)
        case MatterKind.AGREE:
            return s.AgreeToList(yes)
        case MatterKind.REMOVE:
            return s.VoteToRemove(matter.row, yes)
        case MatterKind.RELIST:
            return s.ListFilm() if yes else Remark(_("All right. Nothing has changed."), True)


def _ask(message: Proposal, matter: Matter, reason: str = "") -> None:
    who = ""
    if matter.kind is MatterKind.ADMIT:
        request = SeatRequest.objects.filter(pk=matter.row).first()
        who = request.player.name if request else ""
    elif matter.kind is MatterKind.REMOVE:
        seat = message.game.seats.get(pk=matter.row)
        who = (seat.player and seat.player.name) or Names.of([seat])[1]
    question = {
        MatterKind.ADMIT: _("Shall {who} have a seat?"),
        MatterKind.AGREE: _("May a stranger take the free seat, and read the film so far?"),
        MatterKind.RELIST: _(
            "List this film among the open tables, where strangers see its title, its setting "
            "and your name?"
        ),
        MatterKind.REMOVE: _("Shall {who} be removed from the film?"),
    }[matter.kind].format(who=who)
    choices = ((_("Yes"), spell(Verb.YES)), (_("No"), spell(Verb.NO)))
    asking = Asking(Doubt.CONFIRM, choices=choices, matter=matter)
    propose(message, AskBack(Question(join(reason, question, between=" "), asking)))


def _read_listing(typed: list[str]) -> s.ListFilm:
    """Reads the words after `/list`: a number, a language, who gets in, and content notes."""
    wish, notes = s.ListFilm(), _content_note_words()
    for word in typed:
        if number := word[:9] if word.isdecimal() else _spelled_number(word):
            wish = replace(wish, seats=int(number))
        elif (language := meanings("languages").get(word)) in dict(settings.LANGUAGES):
            wish = replace(wish, language=language)
        elif says(word, "anyone") or says(word, "ask_me"):
            wish = replace(wish, admits_anyone=says(word, "anyone"))
        elif word in notes:
            wish = replace(wish, content_notes=(*(wish.content_notes or ()), notes[word]))
        elif not (says(word, "padding") or word in words("yes", "on")):
            problem = _(
                "“{word}” means nothing after {command}. Write, for example, “{command} 2 English "
                "anyone gore”, and a note for strangers on the lines below."
            )
            raise Problem(problem.format(word=word[:40], command=spell(Verb.LIST)))
    return wish


def _spelled_number(word: str) -> str | None:
    return meanings("numbers").get(word)


def _content_note_words() -> dict[str, str]:
    books = lexicon.read("tables").values()
    listed = (book["content_notes"] for book in books)
    return {
        fold(word): code for each in listed for code in box.CONTENT_NOTES for word in each[code]
    }


def _request(message: Proposal, typed: str) -> int:
    """Returns the request that is named, or that the answered mail was about, or the only one."""
    matter = _matter(message)
    unnamed = set(_words(typed)) <= words("please")
    if matter and matter.kind is MatterKind.ADMIT and unnamed:
        return matter.row
    waiting = SeatRequest.objects.filter(
        listing__game=message.game, status=SeatRequest.Status.WAITING
    )
    rows = dict(waiting.order_by("pk").values_list("pk", "player__name"))
    if not rows:
        raise Problem(_("Nobody is asking for a seat."))
    return _one_of(rows, "" if unnamed else typed)


def _one_of(rows: dict[int, str], typed: str) -> int:
    """Returns the row whose number is given, or else the only one with these words in its name."""
    given = [word for word in _words(typed) if word not in words("please")]
    found = [pk for pk in rows if given and given[-1] == str(pk)]
    found = found or [pk for pk, name in rows.items() if _words(name) == given]
    found = found or [pk for pk, name in rows.items() if set(given) <= set(_words(name))]
    if len(found) != 1:
        listed = ", ".join(f"{name} {pk}" for pk, name in rows.items())
        problem = _("Say whom you mean, by name or number: {cast}.").format(cast=listed)
        raise Problem(problem, code=Code.UNCLEAR_NAME)
    return found[0]


def _named(message: Proposal, part: Part) -> tuple[int, str]:
    return message.names.find(re.sub(rf"(?i)^{lexicon.either('seat')}\s+", "", part.argument))


def _read_report(part: Part) -> s.ReportPost:
    if not (number := NUMBER.match(part.argument)):
        problem = _("Give the post's number, as in {command}, and say below it what is wrong.")
        raise Problem(problem.format(command=spell(Verb.REPORT, 12)))
    return s.ReportPost(int(number[1]), join(part.argument[number.end() :], part.text))


def _withhold(message: Proposal, text: str) -> None:
    if text and not is_courtesy(text):
        propose(message, Withhold(as_message(text)))


def _words(typed: str) -> list[str]:
    return re.findall(r"\w+", fold(typed[:300]))
