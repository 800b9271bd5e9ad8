"""Checks a message's parts, and puts them in the order in which they are played."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.language import scenes
from games.language.parse import Part
from games.language.scenes import Qualified
from games.lexicon.verbs import Trait, Verb, has, nearest_spelling
from games.rules.state import Owed

MOST_PARTS = 40
QUALIFIED = (Verb.FRAME, Verb.NEXT, Verb.STORY)


def checked(parts: list[Part]) -> list[Part]:
    """Returns the parts, or raises if there are none, too many, or an unknown command."""
    if not parts:
        raise Problem(_("There were no new words in your message."), code=Code.NEEDS_TEXT)
    if len(parts) > MOST_PARTS:
        problem = _("A message can hold {most} commands.").format(most=MOST_PARTS)
        raise Problem(problem, code=Code.TOO_LONG)
    for part in parts:
        if part.unknown:
            raise Problem(_unknown(part.unknown), code=Code.UNKNOWN_COMMAND)
    return parts


def _unknown(word: str) -> str:
    if nearest := nearest_spelling(word[:40]):
        return _("/{word} is not a command; did you mean /{nearest}?").format(
            word=word[:40], nearest=nearest
        )
    return _("/{word} is not a command; write \\/ to start a line with a plain slash.").format(
        word=word[:40]
    )


def arranged_parts(message: Proposal, parts: list[Part]) -> list[Part]:
    """Joins each qualifier to its framing or story post, and puts `/ifwin` and a farewell last."""
    arranged: list[Part] = []
    early: list[Part] = []
    for index, part in enumerate(parts):
        if part.verb in QUALIFIED:
            post = Qualified(part.verb, part.argument, part.text)
            while early:
                post = scenes.with_qualifier(post, early.pop(0))
            arranged.append(post)
        elif not has(part.verb, Trait.QUALIFIER):
            arranged.append(part)
        elif (found := _latest_post(arranged)) is not None:
            place, post = found
            arranged[place] = scenes.with_qualifier(post, part)
        elif any(later.verb in QUALIFIED for later in parts[index:]):
            early.append(part)
        else:
            frames = part.verb in (Verb.WITH, Verb.PERIL) or message.moment.asks(Owed.FRAME)
            arranged.append(
                scenes.with_qualifier(Qualified(Verb.FRAME if frames else Verb.STORY), part)
            )
    arranged.sort(key=lambda part: (has(part.verb, Trait.FAREWELL), part.verb is Verb.IFWIN))
    return [_marked(part, arranged[index + 1 :]) for index, part in enumerate(arranged)]


def _latest_post(arranged: list[Part]) -> tuple[int, Qualified] | None:
    for place, part in reversed(list(enumerate(arranged))):
        if isinstance(part, Qualified):
            return place, part
    return None


def _marked(part: Part, later: list[Part]) -> Part:
    """Marks a post that must not close the scene under the rest of its own message."""
    goes_on = any(has(each.verb, Trait.IN_SCENE) for each in later)
    if part.verb not in (Verb.STORY, Verb.ENTER) or not goes_on:
        return part
    post = part if isinstance(part, Qualified) else Qualified(part.verb, part.argument, part.text)
    return replace(post, more=True)
