"""The words with which people sign off: "Cheers, Jens", "Viele Grüße"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zombiecinema.mailroom.reading.writer import as_name, is_capitalised

# Only a mail ends like this.
_FORMAL = (
    r"(?:(?:with|many|my|very|all) ){0,2}(?:(?:kind|best|warm|kindest|warmest) )?(?:regards|rgds)"
    r"|(?:with )?(?:best|warm|warmest) wishes|all the best|best|cheers|br|kr|atb|greetings|greetz"
    r"|(?:yours )?(?:sincerely|faithfully)(?: yours)?|yours truly|warmly|cordially"
    r"|all best|(?:very )?respectfully(?: yours)?|v/r|(?:bien )?cordialement|(?:un )?saludos?"
    r"|cordiali saluti|(?:met )?vriendelijke groet(?:en)?|groetjes|mvh"
    r"|(?:liebi|liebe|fründlichi|herzlichi) gr[üu]e(?:ss|ß)(?:li)?"
    r"|(?:mit )?(?:ganz )?(?:(?:viel|lieb|best|herzlich|schön|schoen|freundlich|sonnig|kollegial"
    r"|nett|untot|gruselig)(?:st)?e[nmr]? ){0,2}(?:gr(?:ü|ue|u)(?:ß|ss)(?:en?|le)?)"
    r"(?: aus(?: de[mr])? \w+| an alle| in die runde| zurück)?"
    r"|im auftrag"
    r"|[gv]?lg|vg|mfg|bg|hg|sg|herzlich(?:st)?|hochachtungsvoll"
)
# These can also be an answer, or a line of the story.
_WARM = (
    r"(?:many |with )?thanks(?: again| all| a lot| so much| everyone| in advance)?|thank you"
    r"|thx|ta|cheerio|so long|stay (?:safe|well|alive)|happy (?:holidays|new year|writing)|peace"
    r"|merry christmas|good (?:night|luck)|frohe (?:weihnachten|ostern)|viel spaß|mach'?t?'?s gut"
    r"|(?:(?:lots of|much|with|all my) )?love|hugs|xo?x+o?|yours|take care|(?:talk|speak) soon"
    r"|see (?:you|ya)(?: soon| later| all)?|laters?|bye|ciao|have fun|until next time"
    r"|ttyl|ttfn|onwards?|toodles|be well|bis (?:denne|die tage|nachher|gleich)|pfiat (?:di|eich)"
    r"|have a (?:good|nice|great|lovely) (?:one|day|evening|week|weekend)"
    r"|danke(?: dir| euch| schön)?|(?:vielen|besten|lieben) dank|alles (?:liebe|gute)|in liebe"
    r"|bis (?:bald|dann|später|morgen|denn)|tsch(?:ü|ue)(?:ss?|ß)i?|servus|deine?|eure|euer"
    r"|(?:eine?n? )?schöne[ns]? (?:tag|abend|woche|wochenende|feiertage)(?: noch)?"
)
_PHRASE = rf"(?:{_FORMAL}|{_WARM})\b"
_CLOSING = re.compile(
    rf"({_PHRASE}(?:(?:[,!]? (?:and |und |& |[/|] )?|/){_PHRASE}){{0,3}})"
    r"([\s,.!:;)(~/–—-]*)(.{0,80})",
    re.I,
)
_IS_FORMAL = re.compile(rf"\b(?:{_FORMAL})\b", re.I)
# No sentence runs into these, so they need no full stop before them.
_NEVER_MID_SENTENCE = re.compile(
    r"(?:[gv]?lg|vg|mfg|Gru(?:ß|ss)|(?:Viele|Liebe|Beste) Grü(?:ß|ss)e|Cheers|Regards"
    r"|[GV]?LG|VG|M[fF]G|(?:[Kk]ind|[Bb]est) regards)\b"
)
_BEFORE_A_NAME = re.compile(r"^(?:[~/–—-]+ ?)")
_AFTER_A_NAME = re.compile(r"(?: [xo]+| ?[:;]-?[)D]|[\s\u2600-\U0001faff])+$")
# Words that stand alone with a capital, as a scene's heading or as an answer.
_NO_NAME = re.compile(
    r"\b(?:the|end|ende|fin|cut|fade|black|schnitt|scene|szene|day|tag|night|nacht|morning|morgen"
    r"|dawn|evening|abend|later|später|meanwhile|silence|stille|darkness|nothing|nichts|one|two"
    r"|yes|no|ja|nein|ok|okay|done|fertig|pass|accept|back|down|ally|support|friends?|shot"
    r"|im|am|in|at|on|auf|midnight|mitternacht|noon|dusk|epilog(?:ue)?|outside|inside|draußen"
    r"|mum|mom|dad|mother|father|gran|grandma|grandpa|mama|papa|mutti|vati|oma|opa)\b",
    re.I,
)
_LONGEST_SIGN_OFF = 90


class Closing(NamedTuple):
    phrase: str
    mark: str  # The punctuation after it.
    name: str  # Whatever else stands on its line.

    @property
    def is_formal(self) -> bool:
        return bool(_IS_FORMAL.search(self.phrase))


def closing(text: str) -> Closing | None:
    """The closing that a line begins with, if it does."""
    found = _CLOSING.fullmatch(text) if len(text) < 2 * _LONGEST_SIGN_OFF else None
    return found and Closing(found[1], found[2].strip(), signed_name(found[3]))


def signed_name(text: str) -> str:
    """A name without the dash before it and the kisses after it."""
    return _AFTER_A_NAME.sub("", _BEFORE_A_NAME.sub("", text[:200]))


def splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way in which a line could be the writer's words and then a sign-off, longest first."""
    for gap in re.finditer(r" +", text[-_LONGEST_SIGN_OFF:]):
        start = max(0, len(text) - _LONGEST_SIGN_OFF)
        before, after = text[: start + gap.start()], text[start + gap.end() :]
        if not before or _is_inside_speech(before):
            continue
        ends_sentence = before.endswith((*'.!?…)"”“«»',)) or before[-1] >= "\u2600"
        if found := closing(after):
            is_brief = before.count(" ") < 3
            is_set_off = before.endswith((*",;–—-",)) and (
                found.is_formal or (is_brief and "." not in found.mark)
            )
            if (
                ends_sentence
                or is_set_off
                or (is_brief and found.is_formal)
                or _NEVER_MID_SENTENCE.match(after)
            ):
                yield before.rstrip(",;–—- "), after
        elif (ends_sentence and (before[-1] not in '"”“«»')) or (
            before.count(" ") < 3 and re.match(r"[~–—-]+ ?\w", after) and before[0] != "/"
        ):
            yield before, after


def _is_inside_speech(text: str) -> bool:
    return sum(map(text.count, '"“”„«»')) % 2 == 1


def could_be_a_name(text: str) -> bool:
    name = as_name(text)
    return bool(name) and is_capitalised(name) and not _NO_NAME.search(name)
