"""Chapters for followers, and digests for the table."""

from urllib.parse import urlsplit

from django.test import Client

from games.models import Following
from tests.readers.conftest import ANN, comment, notes_to, texts_to
from tests.table import ADDRESSES, PROSE
from tests.views.visitor import Visitor
from zombiecinema.accounts.models import Player


def close_and_frame(table, title):
    while (wait := min(table.waits))[1] != "frame":
        table.now(wait[0], "/close" if wait[1] == "close" else "/done")
    table.now(table.state.active, f"/frame {title}\n{PROSE}")


def unsubscribe(mail):
    path, scanner = urlsplit(mail["List-Unsubscribe"].strip("<>")).path, Client(True)
    assert "Stop these mails?" in scanner.get(path).text
    assert "have stopped" in scanner.post(path, {"List-Unsubscribe": "One-Click"}).text


def test_a_follower_gets_each_finished_chapter_once_and_at_most_daily(public, ann):
    ann.press("Follow this film")
    assert "Last Orders" in ann.open("/films/")
    public.reply(2, "/ooc my dentist rang")
    assert notes_to(ANN) == []
    close_and_frame(public, "The Roof")
    assert [mail["Subject"][-9:] for mail in notes_to(ANN)] == ["The Diner"]
    first = texts_to(ANN)[0]
    assert (PROSE[:40] in first, "dentist" in first, "Roof" in first) == (True, False, False)
    assert f"{public.game.public_url}#chapter-" in first
    close_and_frame(public, "The Cellar")
    close_and_frame(public, "The Road")
    public.wait(23)
    assert len(notes_to(ANN)) == 1
    public.clock.shift(3601)
    second = texts_to(ANN)[1]
    assert [name in second for name in ("Diner", "Roof", "Cellar")] == [False, True, True]
    unsubscribe(notes_to(ANN)[1])
    assert (Following.objects.count(), Player.objects.get(email=ANN).gets_mail) == (0, True)


def test_no_chapter_goes_out_of_a_private_film_or_to_someone_who_refuses_mail(public, ann):
    ann.press("Follow this film")
    public.reply(2, "/public no")
    close_and_frame(public, "The Roof")
    assert notes_to(ANN) == []
    Player.objects.filter(email=ANN).update(mail="off")
    public.reply(2, "/public yes")
    assert (notes_to(ANN), "Your mail is off" in ann.open()) == ([], True)


def test_following_ends_with_the_film(credits_roll):
    table = credits_roll.publish()
    ann = Visitor(Player.objects.create(email=ANN), table.game.public_path)
    ann.press("Follow this film")
    Player.objects.filter(email=ANN).update(language="de")
    table.play_to_the_credits()
    assert ["letzte Mail" in text for text in texts_to(ANN)] == [True]
    assert (Following.objects.count(), "folgen" in ann.open()) == (0, False)


def test_the_table_gets_one_digest_a_day_and_can_answer_or_stop_it(public, ann):
    ruth, bob, zoe = ADDRESSES[:3]
    Player.objects.filter(email=zoe).update(mail="off")
    for label in ("Applaud", "Take back my applause", "Applaud", "Follow this film"):
        ann.press(label)
    comment(ann, "First remark\n\n/quit yes")
    comment(Visitor(public.player(2), ann.home), "Bob's own")
    assert notes_to(ruth) == []
    public.wait(1)
    (digest,) = texts_to(ruth)
    told = ("1 reader has applauded", "1 new follower", "Ann Reader", "First remark", "Bob's own")
    assert [words for words in told if words not in digest] == []
    assert ("Bob's own" in texts_to(bob)[0], notes_to(zoe)) == (False, [])
    assert "Comment 1 is removed" in public.reply(1, "/comments remove 1", to=notes_to(ruth)[0])
    story = [post for post in public.posts if post[1] != "ooc"]
    public.reply(1, "How lovely, thanks!", to=notes_to(ruth)[0])
    assert [post for post in public.posts if post[1] != "ooc"] == story
    assert (public.state.seat(1).quit, "remark" in str(public.posts)) == (False, False)
    unsubscribe(notes_to(bob)[0])
    ann.press("Take back my applause")
    ann.press("Applaud")
    comment(ann, "Second remark")
    public.wait(2)
    assert len(notes_to(ruth)) == 1
    public.wait(22)
    second = texts_to(ruth)[1]
    assert [words in second for words in ("Second", "First", "applauded")] == [True, False, False]
    assert len(notes_to(bob)) == 1
