"""What people write about the chat channel when they know no command."""

import pytest

from games.models import Chat, ChatSeat
from tests.channels.test_chat import BOB, agree, notes
from tests.mails import reply_to, text_of
from tests.table import deliver, sweep

pytestmark = pytest.mark.slow


def said_by(table, seat):
    return ChatSeat.objects.get(seat=table.seat(seat))


def answer_the_note(seat, words):
    deliver(reply_to(notes(seat)[-1], words))
    sweep()


@pytest.mark.parametrize(
    "words",
    [
        "Ich möchte doch nicht mehr, dass die Geschichte im Discord landet.",
        "I've changed my mind, please keep my posts out of the chat.",
    ],
)
def test_a_change_of_mind_counts_in_reply_to_any_mail(chatting, words):
    agree(chatting, 3)
    assert "No more story text" in chatting.reply(3, words)
    assert (said_by(chatting, 3).agrees, len(chatting.posts)) == (False, 1)


@pytest.mark.parametrize(
    ("words", "agrees"),
    [
        ("Nein, doch lieber nicht. Ich habe es mir anders überlegt.", False),
        ("Hm, not while my colleagues are in there", False),
        ("No problem!", True),
        ("Who is in that channel?", None),
    ],
)
def test_an_answer_with_doubts_is_no_yes(chatting, words, agrees):
    agree(chatting, 1)
    answer_the_note(3, words)
    assert said_by(chatting, 3).agrees is agrees


def test_asking_to_be_pinged_and_then_no_longer(chatting):
    assert "We ask those who have not answered" in chatting.reply(1, "/chat story yes")
    answer_the_note(2, f"Please ping me on Discord when it's my move. My id is {BOB}")
    assert (said_by(chatting, 2).chat_id, said_by(chatting, 2).agrees) == (BOB, None)
    assert "from 22:00 to 08:00, a mention waits" in chatting.read(2)
    chatting.reply(2, "Stop pinging me on Discord, please.")
    assert (said_by(chatting, 2).chat_id, len(chatting.posts)) == ("", 1)


def test_fiction_stays_fiction(chatting):
    agree(chatting, 2)
    story = "Bob's jaw goes slack. “No,” he says, and turns to channel 5, where the story is not."
    chatting.reply(2, story)
    assert (chatting.posts[-1], said_by(chatting, 2).agrees) == ((2, "story", story), True)


def test_asking_about_discord_gets_a_hint(scene):
    assert "The host replies /chat" in scene.reply(2, "Can we get this film into our Discord?")


def test_a_new_address_in_answer_to_the_bad_news_connects(chatting, receiver, send):
    receiver.answers.append((404, {}))
    chatting.reply(1, "/chat test")
    send()
    assert "does not know this address" in text_of(notes(1)[-1])
    answer_the_note(1, f"Here's the new one: {receiver.like_slack}")
    assert (Chat.objects.get().stopped, len(chatting.posts)) == (False, 1)


def test_an_address_that_is_cut_short_replaces_nothing(chatting, receiver):
    cut = receiver.discord.rpartition("/")[0]
    assert "no webhook address" in chatting.reply(1, f"/chat {cut}")
    assert Chat.objects.get().service == "discord"
