"""Plays a reply whose sender is known, and answers it with a receipt."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.actions import drafts, notices, play
from games.actions.notices import Receipt, Reply
from games.door.moment import Moment
from games.door.propose import REALLY_QUIT
from games.letters import reply_text
from games.lexicon.text import one_line
from games.lexicon.verbs import Verb, spell
from games.models import Game, Letter, Notice, Seat
from games.rules.state import Owed
from games.rules.waits import waits
from zombiecinema.accounts.models import LONGEST_NAME, Player
from zombiecinema.mailroom import inbox, keys
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import Reading

Status = IncomingMail.Status

RECEIPTS_FOR_A_NEWCOMER = 3
# With these a loop with an autoresponder that we failed to recognise dies out.
REBUFFS_A_DAY = 20
RECEIPTS_A_DAY = 200
LONGEST_QUOTE = 200
SEALED = gettext_noop(
    "Your message is signed or encrypted in a way that we can't open. Please send it again as "
    "ordinary mail."
)


def play_reply(
    mail: IncomingMail,
    seat: Seat,
    moment: Moment,
    reading: Reading,
    rebuffs_a_day: int = REBUFFS_A_DAY,
) -> None:
    """Play a reply as its seat's message, and send a receipt if there is anything to say."""
    message = play.Message(seat, reading.text, moment, mail, mail.arrived_at)
    with play.taking(message, lambda: inbox.claim(mail, Status.DONE)) as outcome:
        if outcome is None:
            return
        if outcome.anonymous:
            IncomingMail.objects.filter(pk=mail.pk).update(key="", envelope_from="", raw=b"")
        seat = Seat.objects.select_related("player", "game").get(pk=seat.pk)
        assert seat.player
        notes = (
            [_("{address} may reply for you now.").format(address=mail.stranger)]
            if mail.stranger
            else []
        )
        if reading.attachments:
            notes.append(_("Attachments can't be posted, so yours were left out."))
        notes += outcome.chores.notes
        if reading.trimmed and not outcome.anonymous and outcome.understood:
            notes.append(_trimmed(reading.trimmed))
        if outcome.draft and (crowded := drafts.warning(seat.drafts.count())):
            notes.append(crowded)
        if not outcome.anonymous and (passed := drafts.passed_over(seat, moment, outcome.draft)):
            notes.append(_still_held(passed))
        wanted = False
        if not outcome.anonymous:
            _learn_about(seat.player, reading)
            receipts = seat.player.receipts
            wanted = seat.player.replies < RECEIPTS_FOR_A_NEWCOMER if receipts is None else receipts
            asks_back = outcome.chores.question or outcome.chores.confirm_quit
            if not (outcome.problem or asks_back) and (owed := _left_open(seat.game, seat, moment)):
                wanted = True
                # Once pawns have moved, a call for rescue may be a new one.
                moved = seat.game.state.board_changes != moment.board
                if not (moved and owed == {Owed.RESCUE}):
                    notes.append(_("You still owe an answer."))
        if (
            outcome.problem
            or outcome.draft
            or outcome.chores.answer
            or len(notes) > len(outcome.chores.notes)
            or wanted
        ):
            receipt = Receipt(
                in_reply_to="" if outcome.anonymous else reading.message_id,
                understood=outcome.understood,
                problem=_(SEALED) if reading.sealed else outcome.problem,
                notes=tuple(notes),
                draft=outcome.draft.pk if outcome.draft else None,
                quitting=outcome.chores.confirm_quit,
                help=outcome.chores.show_help,
                rebuff=bool(outcome.problem or outcome.chores.held or outcome.chores.still_held),
                recap=outcome.chores.show_recap,
            )
            if question := outcome.chores.question:
                choices = (Reply(label, sent or label) for label, sent in question.asking.choices)
                receipt = replace(
                    receipt, question=question.words, choices=tuple(choices), asking=question.asking
                )
            elif receipt.quitting:
                receipt = _asking_to_quit(receipt)
            answer(seat, receipt, rebuffs_a_day)


def _asking_to_quit(receipt: Receipt) -> Receipt:
    """Returns the receipt with that question at its head, and a button for each answer."""
    question = _(REALLY_QUIT)
    return replace(
        receipt,
        understood=tuple(line for line in receipt.understood if line != question),
        question=question,
        choices=(Reply(_("Yes"), spell(Verb.YES)), Reply(_("No"), spell(Verb.NO))),
    )


def _trimmed(words: str) -> str:
    """Returns the line that tells a player what was cut from their mail as a signature."""
    line = _(
        "We left out “{words}” as your signature. If it was story, send it again on its own, or "
        "edit your post."
    )
    return line.format(words=_quoted(words))


def _still_held(words: str) -> str:
    line = _(
        "Your earlier words “{words}” are still held, unposted. To use them, answer our mail about "
        "them, or send them from the film's page."
    )
    return line.format(words=_quoted(words))


def _quoted(words: str) -> str:
    return Truncator(one_line(keys.scrub(words))).chars(LONGEST_QUOTE)


def _left_open(game: Game, seat: Seat, moment: Moment) -> set[Owed]:
    asked = {wait for wait in moment.asked if wait.kind is not Owed.CLOSE}
    return set() if seat.left else {wait.kind for wait in asked.intersection(waits(game.state))}


def _learn_about(player: Player, reading: Reading) -> None:
    """What a reply shows of someone who may never open the site."""
    facts: dict[str, object] = {"replies": F("replies") + 1}
    if reading.sender == player.email:
        facts["bounces"] = 0
    if reading.utc_offset is not None:
        facts["guessed_offset"] = reading.utc_offset // timedelta(minutes=1)
    name = one_line(reading.sender_name)
    # Some clients send the address, or its first half, as the name.
    from_address = "@" in name or name == reading.sender.partition("@")[0]
    if not player.name and not from_address and len(name) <= LONGEST_NAME:
        facts["name"] = name
    Player.objects.filter(pk=player.pk).update(**facts)
    reply_text.remember_ending(player, reading)


def answer(seat: Seat, receipt: Receipt, rebuffs_a_day: int = REBUFFS_A_DAY) -> None:
    """Send a receipt, unless the player has had the day's share of them."""
    day_ago = timezone.now() - timedelta(days=1)
    sent = Letter.objects.filter(seat__player=seat.player, created_at__gt=day_ago)
    unsent = Notice.objects.filter(seat__player=seat.player, kind=Notice.Kind.RECEIPT)
    if receipt.rebuff:
        room = (
            rebuffs_a_day
            - sent.filter(rebuff=True).count()
            - unsent.filter(receipt__rebuff=True).count()
        )
    else:
        room = RECEIPTS_A_DAY - sent.filter(receipt__isnull=False).count() - unsent.count()
    if room > 0:
        notices.send_receipt(seat, receipt)
