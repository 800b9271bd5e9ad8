"""Intents about the table's chat channel. No sentence here ever repeats a webhook."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from django.conf import settings
from django.utils.translation import gettext as _

from games.door.intents import AboutChat
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.refusals import problem_of
from games.models import Chat
from games.rules.refusals import Reason, Refusal
from games.rules.state import Status
from zombiecinema.http import destinations

Service = Chat.Service

DISCORD_PATH = re.compile(r"(/api/(?:v\d+/)?webhooks/\d+/[\w-]+)(?:/slack|/github)?/?")
SLACK_PATH = re.compile(r"/services/\w+/\w+/\w+")
SLACK_ID = r"[UW][A-Z0-9]{8,14}"
CHAT_IDS: dict[str, str] = {
    Service.DISCORD: r"[0-9]{17,20}",
    Service.SLACK: SLACK_ID,
    # A user name, but none of those that call a whole channel.
    Service.LIKE_SLACK: (
        r"(?!(?i:all|channel|everyone|group|here)(?![A-Za-z0-9]))[A-Za-z][A-Za-z0-9._-]{1,63}"
    ),
}


@dataclass(frozen=True)
class Connect(AboutChat):
    address: str = field(repr=False)


@dataclass(frozen=True)
class SendTest(AboutChat):
    """Send a test message, which also starts a channel that was stopped."""


@dataclass(frozen=True)
class Disconnect(AboutChat):
    pass


@dataclass(frozen=True)
class AllowStory(AboutChat):
    agrees: bool


@dataclass(frozen=True)
class Mention(AboutChat):
    """Be mentioned by this id on one's move. With none, no longer."""

    chat_id: str


@dataclass(frozen=True)
class AskState(AboutChat):
    pass


def arrange(proposal: Proposal, intent: AboutChat) -> None:
    """Checks what needs no row. `actions.chat` does the rest, and says what came of it."""
    if proposal.game.practice:
        raise Problem(_("A practice film has no chat channel."))
    if isinstance(intent, Connect | SendTest | Disconnect):
        host = proposal.state.acting_host
        if proposal.me != host:
            raise problem_of(Refusal(Reason.NOT_HOST, host), proposal.names)
    if isinstance(intent, Connect):
        if proposal.state.status is Status.FINISHED:
            raise problem_of(Refusal(Reason.FINISHED), proposal.names)
        webhook_of(intent.address)
    proposal.chores.chat.append(intent)
    proposal.chores.answer = True


def webhook_of(typed: str) -> tuple[Service, str]:
    """Returns a webhook's service and the address to post to, or raises why there is none."""
    address = _tidied(typed)
    if not address or "…" in address:
        raise Problem(_("Please give the whole webhook address. We keep none in a held message."))
    if address.lower().startswith("http:"):
        raise Problem(_("A webhook address must begin with https://."))
    parts = destinations.ADDRESS.fullmatch(address)
    if not (parts and (host := destinations.host_of(address))):
        raise Problem(_("That is no webhook address. Please copy it afresh from your chat."))
    on_slack, on_discord = "slack" in host, "discord" in host
    if not destinations.is_listed(address, settings.CHAT_HOSTS):
        raise Problem(
            _(
                "This site does not post to {host}. It takes webhooks of Discord and Slack, and "
                "whoever runs it can allow others. A link to a channel is no webhook."
            ).format(host=host[:80])
        )
    path, _mark, query = parts["target"].partition("?")
    if found := DISCORD_PATH.fullmatch(path):
        thread = parse_qs(query).get("thread_id", [""])[0]
        # Without `wait`, Discord reports success for a message that it then drops.
        query = "wait=true" + (f"&thread_id={thread}" if re.fullmatch("[0-9]+", thread) else "")
        return Service.DISCORD, f"https://{host}{found[1]}?{query}"
    if SLACK_PATH.fullmatch(path.rstrip("/")):
        return Service.SLACK, f"https://{host}{path.rstrip('/')}"
    cut_short = path == "/" or path.startswith(("/api/", "/services"))
    if cut_short or ((on_slack or on_discord) and host not in settings.OWN_CHAT_HOSTS):
        raise Problem(_("That is no webhook address. Please copy it afresh from your chat."))
    return Service.LIKE_SLACK, f"https://{host}{parts['target']}"


def chat_id_of(typed: str, service: str) -> str:
    """Returns an id as people copy it, such as `<@123…>` or a profile's link, or raises."""
    bare = typed[:200].strip(" \t\xa0\u200b<>@!*`.,\"'“”„/").rpartition("/")[2].partition("|")[0]
    bare = bare.upper() if service == Service.SLACK else bare
    if is_chat_id(bare, service) and (service != Service.SLACK or re.search(r"\d", bare)):
        return bare
    raise Problem(_("That is no chat id. {how}").format(how=how_to_find_id(service)))


def is_chat_id(chat_id: str, service: str) -> bool:
    return bool(re.fullmatch(CHAT_IDS[service], chat_id))


def how_to_find_id(service: str) -> str:
    if service == Service.DISCORD:
        return _(
            "Discord's is a number of 17 to 20 digits, not your name. Turn on Developer Mode in "
            "its Advanced settings, open your profile, and choose “Copy User ID”."
        )
    if service == Service.SLACK:
        return _(
            "Slack's looks like U012AB3CDE, and is not your name. Open your profile, then its "
            "menu, and choose “Copy member ID”."
        )
    return _("Give your own user name in that chat, such as ann.lee.")


def _tidied(typed: str) -> str:
    """Returns an address without what mail apps and clipboards put in and around it."""
    if len(typed) > 3 * destinations.LONGEST_ADDRESS:
        return "?"
    text = re.sub(r"[\u200b-\u200d\u2060\ufeff\xad]|\\(?=[_*-])", "", typed).strip()
    text = re.sub(r"[ \t]*\r?\n[ \t]*", "", text).replace("&amp;", "&")
    # Of `[label](address)` and `address <address>`, the last is the link itself.
    found = re.findall(r"""https?://[^\s<>()\[\]"'“”„`#]+""", text, re.I)
    address: str = found[-1] if found else text.strip("<>\"'“”„`* ")
    return (address if found or not address else f"https://{address}").rstrip(".,;:!*")
