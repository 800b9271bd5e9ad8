"""Connects a table's chat channel, and stores what players say about it. Under the film's lock."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from games.actions import table_notes
from games.audience.chat import StoryConsent, is_being_tested, state_of
from games.door import chat as said
from games.door.intents import AboutChat
from games.door.problem import Code, Problem
from games.models import Chat, ChatSeat, Delivery, Game, Seat
from games.models.channels import Trouble
from zombiecinema.accounts import limits
from zombiecinema.background.nudges import nudge


def carry_out(game: Game, seat: Seat, intents: Iterable[AboutChat]) -> list[str]:
    """Returns the sentences for the player's receipt."""
    return [line for intent in intents for line in _carry_out(game, seat, intent)]


def _carry_out(game: Game, seat: Seat, intent: AboutChat) -> list[str]:
    if isinstance(intent, said.Connect):
        return [_test(_connect(game, seat, intent.address), seat)]
    if (chat := Chat.objects.filter(game=game).first()) is None:
        line = _(
            "This film has no chat channel. The host connects one with /chat and the address of "
            "a Discord or Slack webhook."
        )
        if isinstance(intent, said.SendTest | said.Mention) or intent == said.AllowStory(True):
            raise Problem(line)
        return [line]
    match intent:
        case said.SendTest():
            return [_test(chat, seat)]
        case said.Disconnect():
            _disconnect(game)
            return [_("The chat channel is disconnected, and we have forgotten its address.")]
        case said.AllowStory(agrees):
            return _allow_story(game, chat, seat, agrees)
        case said.Mention(typed):
            chat_id = typed and said.chat_id_of(typed, chat.service)
            ChatSeat.objects.update_or_create(seat=seat, defaults={"chat_id": chat_id})
            if chat_id:
                return [
                    _("The channel will mention you when it is your move."),
                    *_unless_quiet(seat),
                ]
            return [_("The channel no longer mentions you.")]
    return [state_of(chat, is_being_tested(game)), StoryConsent.of(game).sentence]


def _unless_quiet(seat: Seat) -> list[str]:
    player = seat.player
    if player is None or player.quiet_from == player.quiet_until:
        return []
    line = _("In your quiet hours, from {start} to {end}, a mention waits. /quiet changes them.")
    return [line.format(start=f"{player.quiet_from:%H:%M}", end=f"{player.quiet_until:%H:%M}")]


def _connect(game: Game, seat: Seat, typed: str) -> Chat:
    service, address = said.webhook_of(typed)
    if same := Chat.objects.filter(game=game, address=address).first():
        return same
    _disconnect(game)
    assert seat.player
    ChatSeat.objects.update_or_create(seat=seat, defaults={"told": True})
    return Chat.objects.create(
        game=game,
        service=service,
        address=address,
        added_by=seat.player,
        told_up_to=game.last_event,
    )


def _disconnect(game: Game) -> None:
    Chat.objects.filter(game=game).delete()
    # What they agreed to was that channel, and its readers.
    ChatSeat.objects.filter(seat__game=game).update(agrees=None, told=False)


def disconnect_if_theirs(seat: Seat) -> None:
    """Forgets a channel that this seat's player connected, so that they hear no more by it."""
    if Chat.objects.filter(game=seat.game_id, added_by=seat.player_id or 0).exists():
        _disconnect(seat.game)


def _test(chat: Chat, seat: Seat) -> str:
    """Has a test message sent. A channel that was stopped goes on from the present."""
    if not limits.TEST_MESSAGES.allows(seat.player_id):
        raise Problem(_("That is enough test messages for one hour."), code=Code.TOO_FAST)
    fresh = Chat.objects.filter(pk=chat.pk)
    if chat.stopped:
        fresh.update(stopped=False, told_up_to=seat.game.last_event, reached_at=None)
    if chat.trouble and chat.trouble != Trouble.BUSY:
        fresh.update(failures=0, trouble="", rests_until=timezone.now())
    chat.deliveries.update_or_create(kind=Delivery.Kind.TEST, defaults={"due_at": timezone.now()})
    nudge("channels.send")
    return _("A test message is on its way to the channel. We tell you if it does not arrive.")


def _allow_story(game: Game, chat: Chat, seat: Seat, agrees: bool) -> list[str]:
    before = StoryConsent.of(game)
    if before.answer(seat) is not agrees:
        answer = {"agrees": agrees, "agreed_at_event": game.last_event, "told": True}
        ChatSeat.objects.update_or_create(seat=seat, defaults=answer)
    if not agrees:
        return [_("No more story text goes to the channel. What is there already stays there.")]
    after = StoryConsent.of(game)
    if after.is_asked_for and not before.is_asked_for and chat.reached_at:
        for other in after.voters:
            if other.joined and after.answer(other) is None:
                _introduce(chat, other, asks=True)
    return [_("You agree to story text in the chat channel."), after.sentence]


def introduce(game: Game, chat: Chat) -> None:
    """Mails each player who does not know of the channel yet, such as a newcomer."""
    consent = StoryConsent.of(game)
    for seat in consent.voters:
        if seat.joined and not (seat.pk in consent.said and consent.said[seat.pk].told):
            _introduce(chat, seat, asks=consent.is_asked_for and consent.answer(seat) is None)


def _introduce(chat: Chat, seat: Seat, asks: bool) -> None:
    is_new = not ChatSeat.objects.filter(seat=seat, told=True).exists()
    ChatSeat.objects.update_or_create(seat=seat, defaults={"told": True})
    if limits.CHAT_NOTES.allows(seat.pk):
        template = "channels/story_asked.txt" if asks else "channels/connected.txt"
        how = lazy(said.how_to_find_id, str)(chat.service)
        facts = _facts(seat.game, chat) | {"is_new": is_new, "how_to_find_id": how}
        table_notes.write_to(seat, template, facts, about_chat=asks)


def stop(game: Game, chat: Chat) -> None:
    """Gives up on a channel, and tells the host."""
    if Chat.objects.filter(pk=chat.pk, stopped=False).update(stopped=True):
        chat.refresh_from_db()
        chat.deliveries.all().delete()
        host = game.seated()[game.state.acting_host - 1]
        if not host.has_left:
            table_notes.write_to(host, "channels/stopped.txt", _facts(game, chat))


def _facts(game: Game, chat: Chat) -> dict[str, object]:
    return {"chat": chat, "path": reverse("chat", args=[game.slug])}
