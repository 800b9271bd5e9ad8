"""What a table's channel hears, and what it never does."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from games.actions import leftovers, lobby
from games.actions.record import locked
from games.audience.chat import state_of
from games.models import Chat, ChatSeat, Game
from tests.cast import ADDRESSES, PROSE
from tests.mails import reply_to, text_of
from tests.table import deliver, sweep
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts import ownership
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

BOB = "80351110224678912"


def notes(seat):
    """Their mails that are no letters."""
    rows = OutgoingMail.objects.filter(to=ADDRESSES[seat - 1], letter=None).order_by("pk")
    return [row.message() for row in rows]


def agree(table, *seats):
    for seat in seats:
        table.reply(seat, "/chat story yes")


def test_the_host_pastes_a_webhook_and_the_channel_gets_a_test(table, receiver, send):
    page = visit(table, 1).open("chat/").press("Connect, and send a test", address=receiver.discord)
    assert "A test message is on its way" in page
    send(0)
    assert "This is a test from Zombie Cinema" in receiver.said[0]
    assert receiver.taken[0].path.endswith("?wait=true")
    assert "our last message arrived" in visit(table, 2).open("chat/")
    send()
    assert "Ruth" in receiver.said[1]
    assert "the next scene, until <t:" in receiver.said[1]
    send()
    assert len(receiver.said) == 2
    assert (len(notes(1)), len(notes(2))) == (0, 1)
    assert "Copy User ID" in text_of(notes(2)[0])


def test_the_page_asks_again_if_the_test_arrives_while_it_is_drawn(
    table, receiver, send, monkeypatch
):
    def state_then_arrival(*facts):
        state = state_of(*facts)
        send(0)
        return state

    monkeypatch.setattr("games.views.chat.state_of", state_then_arrival)
    page = visit(table, 1).open("chat/").press("Connect, and send a test", address=receiver.discord)
    assert "A test message is on its way" in page
    assert "hx-get" in page.by_id["state"]


@pytest.mark.parametrize(("removed", "stays"), [(1, False), (2, True)])
def test_a_removed_player_hears_no_more_by_their_own_webhook(chatting, removed, stays):
    for seat in {1, 2, 3} - {removed}:
        chatting.now(seat, f"/remove {removed}")
    assert chatting.state.seat(removed).quit
    assert Chat.objects.exists() is stays


def test_a_channel_stays_when_its_hosts_address_joins_another_account(chatting):
    owner = Player.objects.at("home@example.net")
    ownership.add_address(owner, ADDRESSES[0])
    assert Chat.objects.get().added_by == owner


def test_only_the_host_connects_tests_and_disconnects(chatting, receiver):
    for command in (f"/chat {receiver.slack}", "/chat test", "/chat off"):
        assert "host" in chatting.reply(2, command)
    for wish in ("connect", "test", "disconnect"):
        page = visit(chatting, 2).open("chat/")
        refused = page.post(
            f"{chatting.game.get_absolute_url()}chat/", wish=wish, address=receiver.slack
        )
        assert "notice error" in refused.html
    assert Chat.objects.get().service == "discord"
    assert "forgotten its address" in chatting.reply(1, "/chat off")
    assert not Chat.objects.exists()


def test_a_conflict_is_one_message_with_its_dice(chatting, receiver, send):
    chatting.win()
    send()
    [message] = receiver.said
    assert "Dice: Ruth" in message
    assert "Ruth Okafor challenges Bob" in message
    assert "prevails over Bob" in message
    assert "the narration" in message
    assert "keys" not in message


@pytest.mark.slow
def test_news_waits_for_the_quiet_time_to_end(chatting, receiver, send):
    chatting.load_dice(6, 1).challenge()
    send()
    chatting.reply(2, "/accept")
    chatting.reply(3, "/pass")
    send(9)
    assert len(receiver.said) == 1
    send(1)
    assert len(receiver.said) == 2


@pytest.mark.slow
def test_the_channel_hears_deaths_and_the_credits(invite, receiver, send):
    table = invite(board="short").cast()
    table.reply(1, f"/chat {receiver.slack}")
    send(0)
    table.frame().win().play_to_the_credits()
    send()
    message = receiver.said[-1]
    assert " dies." in message
    assert "The End. Starring:\n• Ruth" in message
    assert ": dead" in message
    assert PROSE not in message
    assert "Waiting for" not in message


def test_talk_sealed_sides_limits_and_words_ahead_stay_out(chatting, receiver, send):
    agree(chatting, 1, 2, 3)
    chatting.challenge()
    send()
    receiver.reset()
    chatting.now(3, "Ally with Ruth\n\nZoë secretly grabs the wrench and stands by Ruth.")
    chatting.now(2, "/avoid Spiders")
    chatting.now(2, "/ooc\nMy boss is awful.")
    chatting.now(2, "/next The Roof\nRain lashes the roof, where nobody should be by now.")
    chatting.now(1, "/order pass")
    send()
    assert chatting.seat(3).drafts.get().code == "sealed"
    assert receiver.said == []
    chatting.now(2, "/accept")
    send()
    [heard] = receiver.said
    assert "wrench" in heard
    assert [each for each in ("Spiders", "boss", "Roof", "Rain", "order:") if each in heard] == []


def test_story_goes_only_once_all_agree_and_only_from_then_on(chatting, receiver, send):
    agree(chatting, 1, 2)
    chatting.now(2, "/story\nBob bars the door. ((Back at five.))")
    agree(chatting, 3)
    chatting.now(1, "/story\nRuth counts the *shells*. ((I am at work.)) Ask ann@example.com.")
    send()
    [message] = receiver.said
    assert "> Ruth counts the shells." in message
    for words in ("bars the door", "at work", "ann@", "Back at five"):
        assert words not in message


@pytest.mark.parametrize("regret", [(3, "/chat story no"), (3, "/xcard 5"), (1, "/undo")])
@pytest.mark.slow
def test_what_has_not_left_yet_can_be_called_back(chatting, receiver, send, regret):
    agree(chatting, 1, 2, 3)
    chatting.now(1, "/story\nRuth counts the shells.")
    send(0)
    chatting.now(*regret)
    send()
    heard = " ".join(receiver.said)
    assert "shells" not in heard
    assert "rewrite" not in heard
    assert "hidden" not in heard


def test_the_first_yes_asks_the_others_who_can_answer_in_plain_words(chatting):
    assert "not every player has agreed" in chatting.reply(1, "/chat story yes")
    for seat, words in ((2, "Sure, fine by me"), (3, "No, I'd rather not")):
        asked = notes(seat)[-1]
        assert "no X-card or edit can call them back" in text_of(asked)
        deliver(reply_to(asked, words))
    sweep()
    answers = ChatSeat.objects.order_by("seat__number").values_list("agrees", flat=True)
    assert list(answers) == [True, True, False]
    assert len(chatting.posts) == 1


@pytest.mark.slow
def test_a_newcomer_stops_the_story_until_they_agree_too(invite, receiver, send):
    table = invite(4).cast().frame()
    table.reply(1, f"/chat {receiver.discord}")
    send(0)
    agree(table, 1, 2, 3, 4)
    table.reply(4, "/quit yes")
    with locked(table.pk) as game:
        lobby.invite(game, table.seat(1), ADDRESSES[4], 4)
    sweep()
    table.now(1, "/story\nRuth counts the shells.")
    table.reply(5, "/ooc\nHello, all.")
    send()
    assert "shells" not in " ".join(receiver.said)
    assert "Do you agree?" in text_of(notes(5)[-1])
    visit(table, 5).open("chat/").press("I agree to story text")
    table.now(1, "/story\nRuth loads the gun.")
    send()
    assert "loads the gun" in receiver.said[-1]


@pytest.mark.slow
def test_consent_does_not_carry_over_to_another_channel(chatting, receiver):
    agree(chatting, 1, 2, 3)
    chatting.reply(1, f"/chat {receiver.discord}")
    assert "Everyone agrees" in chatting.reply(2, "/chat")
    chatting.reply(1, f"/chat {receiver.slack}")
    assert "not every player" in chatting.reply(2, "/chat")


@pytest.mark.slow
def test_a_player_is_mentioned_once_for_each_move(chatting, receiver, send):
    assert "will mention you" in chatting.reply(2, f"/chat id <@{BOB}>")
    chatting.challenge()
    send()
    assert f"<@{BOB}> – an answer to the challenge" in receiver.payloads[0]["content"]
    assert receiver.payloads[0]["allowed_mentions"] == {"parse": [], "users": [BOB]}
    chatting.now(3, "/pause")
    send()
    assert BOB not in str(receiver.payloads[1])
    visit(chatting, 2).open("chat/").press("Save my chat id", chat_id=" ")
    chatting.now(3, "/resume")
    send()
    assert "an answer to the challenge" in receiver.said[2]
    assert BOB not in str(receiver.payloads[2])


@pytest.mark.slow
def test_a_mention_waits_for_the_end_of_quiet_hours(chatting, receiver, send):
    chatting.reply(2, f"/chat id {BOB}")
    hours = {"time_zone": "UTC", "quiet_from": time(12), "quiet_until": time(14)}
    Player.objects.filter(pk=chatting.player(2).pk).update(**hours)
    chatting.challenge()
    send()
    send(60)
    assert [BOB in message for message in receiver.said] == [False]
    send(60)
    assert [BOB in message for message in receiver.said] == [False, True]


def test_a_name_is_no_discord_id_and_the_page_keeps_what_was_typed(chatting):
    assert "not your name" in chatting.reply(2, "/chat id @everyone")
    page = visit(chatting, 2).open("chat/").press("Save my chat id", chat_id="bob#1234")
    assert "That is no chat id" in page
    assert page.fields["chat_id"] == ["bob#1234"]


@pytest.mark.slow
def test_it_all_works_in_german(table, receiver, send):
    table.reply(1, "/sprache de")
    assert "Testnachricht" in table.reply(1, f"/kanal {receiver.discord}")
    send(0)
    send()
    assert "Wir warten auf:" in receiver.said[-1]
    assert "Du bist einverstanden" in table.reply(1, "/kanal Geschichte ja bitte")
    assert "erwähnt dich" in table.reply(1, f"/kanal Kennung: {BOB}")
    assert "getrennt" in table.reply(1, "/kanal aus")


def test_a_practice_film_has_no_channel(table, receiver):
    client = visit(table, 1).client
    Game.objects.update(practice=True)
    form = {"wish": "connect", "address": receiver.discord}
    assert client.post(f"{table.game.get_absolute_url()}chat/", form).status_code == 404
    assert not Chat.objects.exists()


def test_an_outsider_can_use_no_button(chatting, receiver):
    client = Visitor(Player.objects.at("stranger@example.com")).client
    before = list(Chat.objects.values()), list(ChatSeat.objects.values())
    for wish in ("connect", "test", "disconnect", "agree", "refuse", "mention"):
        form = {"wish": wish, "address": receiver.slack, "chat_id": BOB}
        assert client.post(f"{chatting.game.get_absolute_url()}chat/", form).status_code == 404
    assert (list(Chat.objects.values()), list(ChatSeat.objects.values())) == before


@pytest.mark.slow
def test_the_address_is_forgotten_a_month_after_the_film(chatting):
    Game.objects.update(finished_at=timezone.now())
    for days, kept in ((29, True), (2, False)):
        chatting.clock.shift(timedelta(days=days))
        leftovers.purge()
        assert Chat.objects.exists() is kept
