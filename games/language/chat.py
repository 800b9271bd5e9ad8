"""Reads what a table says about its chat channel."""

import re
from functools import cache

from django.utils.translation import gettext as _

from games.door.chat import AllowStory, AskState, Connect, Disconnect, Mention, SendTest
from games.door.intents import AboutChat, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.chatter import is_courtesy
from games.language.intending import talk
from games.language.parse import Part, as_message, parse
from games.language.xcard import split_xcards
from games.lexicon import either, words
from games.lexicon.text import fold
from games.lexicon.verbs import SPELLINGS, Verb, spell
from zombiecinema.http import destinations

# Such as "Here is the new one", and a greeting.
LONGEST_REMARK = 120
# What stands for a webhook in the text.
TAKEN = "…"
# It may stand twice, as a label and its link, and a mail app may have broken its line.
LINK = (
    r"(?=[^\s/]{0,300}[.:])[^\s/]{1,300}+/\S*(?:[ \t]*\n?[<(]https?://\S+)?"
    r"(?:(?<=\S{40})[ \t]*\n(?=\S*(?-i:\d|\w[A-Z]))[\w\\-][\w\\/>-]*(?=[ \t]*(?:\n|$)))*"
)


def take_webhook(text: str) -> tuple[str, str]:
    """Returns a message without the webhook that it gives, and that webhook.

    It comes before all else that reads or keeps a message. Beside a mere remark, a webhook
    needs no command.
    """
    if found := _command().search(text):
        return f"{text[: found.start()]}{found[1]} {TAKEN}{text[found.end() :]}", found[2]
    if len(text) > destinations.LONGEST_ADDRESS or not destinations.has_webhook(text):
        return text, ""
    links = re.finditer(rf"(?<!\S){LINK}", text, re.I)
    link = next((each for each in links if destinations.has_webhook(each[0])), None)
    rest = f"{text[: link.start()]}{text[link.end() :]}".strip() if link else text
    return (spell(Verb.CHAT, TAKEN), link[0]) if link and _is_a_remark(rest) else (text, "")


def _is_a_remark(text: str) -> bool:
    has_command = any(part.verb or part.unknown for part in parse(text))
    return len(text) <= LONGEST_REMARK and not has_command and split_xcards(text)[0] is None


def chat(message: Proposal, part: Part) -> None:
    # A button's own words come as they were typed.
    typed, webhook = take_webhook(f"{spell(Verb.CHAT, part.argument)}\n{part.text}")
    if not (webhook or part.argument.startswith(TAKEN)):
        propose(message, _read(part.argument))
        talk(message, part.text)
        return
    propose(message, Connect(webhook or message.webhook))
    # It may be the rest of the address, so it is not posted.
    if (rest := typed.partition(TAKEN)[2].strip()) and not is_courtesy(rest):
        propose(message, Withhold(as_message(rest)))


def _read(argument: str) -> AboutChat:
    if found := re.match(
        rf"(?:\w+ )?{either('chat_id')}\b[ :=]*(?:{either('is')} )?", argument, re.I
    ):
        return _mention(argument[found.end() :])
    if re.fullmatch(r"<?@\S+|\d{15,}\.?|[UW](?=\w*\d)[A-Z0-9]{8,}\.?", argument):
        return Mention(argument)
    said = {fold(word) for word in re.findall(r"\w+", argument[:200])} - words("please")
    if said & words("story_text"):
        answer = said - words("story_text")
        if answer and (answer <= words("yes", "on") or answer <= words("no", "off")):
            return AllowStory(answer <= words("yes", "on"))
        raise _unclear_on_story()
    if not said:
        return AskState()
    if said <= words("off", "disconnect"):
        return Disconnect()
    if said <= words("on", "test"):
        return SendTest()
    raise Problem(usage())


def usage() -> str:
    return _(
        "Write /chat story yes or /chat story no, or /chat id and your chat id. The host can "
        "write /chat and a webhook address, /chat test, or /chat off."
    )


def _mention(typed: str) -> Mention:
    if not typed.strip():
        raise Problem(_("Write your chat id after /chat id, or /chat id off."))
    return Mention("" if fold(typed.strip(" .!")) in words("off", "no", "none", "clear") else typed)


def _unclear_on_story() -> Problem:
    return Problem(
        _("To allow story text in the chat write /chat story yes, and else /chat story no.")
    )


@cache
def _command() -> re.Pattern[str]:
    spellings = "|".join(word for word, verb in SPELLINGS.items() if verb is Verb.CHAT)
    # A word or two may lead up to the address, unless they make it another command.
    leading = rf"(?:[ \xa0]+(?!{either('chat_id', 'story_text')}\b)\w{{1,20}}){{0,3}}?"
    return re.compile(
        rf"(?<![\w/])(/(?:{spellings}))\b{leading}[*_`:=]{{0,4}}\s{{0,9}}({LINK})", re.I
    )
