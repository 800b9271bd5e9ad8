import re
from datetime import timedelta

from django.core.cache import cache
from django.test import Client

from games.actions import invitations
from games.models import Game
from tests.table import ADDRESSES, PROSE, sweep
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player, Use
from zombiecinema.accounts.unsubscribe import unsubscribe_url
from zombiecinema.mailroom.models import OutgoingMail

STRANGER = "stranger@example.com"


def use_up(limit, who, leaving=0):
    while limit.allows(who):
        pass
    Use.objects.filter(
        pk__in=list(Use.objects.order_by("-pk").values_list("pk", flat=True)[:leaving])
    ).delete()


def new_film(player, addresses):
    page = Visitor(player).open("/films/new/")
    return page.post("/films/new/", title="Dawn", addresses=addresses, setting="A long night")


def test_a_player_has_at_least_120_moves_a_minute_and_they_come_back(db, clock):
    assert all(limits.MOVES.allows(1) for _ in range(120))
    use_up(limits.MOVES, 1)
    assert limits.MOVES.allows(2)
    clock.shift(timedelta(minutes=1))
    assert limits.MOVES.allows(1)


def test_the_operator_can_lift_the_limits(db, clock, settings):
    use_up(limits.FILMS, 1)
    settings.RATE_LIMITS = False
    assert limits.FILMS.allows(1)


def test_a_web_post_over_the_limit_stays_in_the_composer(scene):
    use_up(limits.MOVES, scene.player(2).pk, leaving=1)
    bob = visit(scene, 2)
    bob.open().post(f"{bob.home}move/", do="/ooc", text="Just in time")
    page = bob.open().post(f"{bob.home}move/", do="/ooc", text="One too many")
    assert "too much for one minute" in page
    assert page.typed == bob.open().typed == "One too many"
    assert scene.posts[-1] == (2, "ooc", "Just in time")


def test_a_mail_over_the_limit_is_held_and_can_be_posted_a_minute_later(scene, clock):
    use_up(limits.MOVES, scene.player(2).pk)
    assert "too much for one minute" in scene.reply(2, PROSE)
    clock.shift(timedelta(minutes=1))
    scene.reply(2, "/post")
    assert scene.posts[-1] == (2, "story", PROSE)


def test_an_edit_over_the_limit_keeps_its_words(scene):
    use_up(limits.MOVES, scene.player(1).pk)
    page = visit(scene, 1).open("posts/4/edit/").press("Save", text="Better words")
    assert "too much for one minute" in page
    assert (page.typed, scene.posts[0][2]) == ("Better words", PROSE)


def test_an_x_card_is_neither_limited_nor_counted(scene):
    use_up(limits.MOVES, scene.player(2).pk)
    uses = Use.objects.count()
    scene.reply(2, "/xcard 4")
    scene.reply(3, "/xcard 1")
    assert scene.game.posts.filter(status="hidden").count() == 2
    assert Use.objects.count() == uses


def test_a_preview_over_the_limit_keeps_the_text(scene):
    use_up(limits.PREVIEWS, scene.player(2).pk, leaving=1)
    bob = visit(scene, 2)
    assert "<em>Run</em>" in bob.open().post(f"{bob.home}preview/", text="*Run*").html
    page = bob.open().post(f"{bob.home}preview/", text="*Run*")
    assert "too many previews" in page
    assert page.typed == "*Run*"


def test_invitations_by_mail_and_on_the_web_share_one_limit(invite):
    table = invite()
    use_up(limits.INVITATIONS_SENT, table.player(1).pk, leaving=1)
    assert "50 invitations a day" in table.reply(1, "/invite a@example.com, b@example.com")
    # The refused message cost nothing.
    table.reply(1, "/invite c@example.com")
    page = visit(table, 1).press("Send the invitation", address="d@example.com")
    assert "50 invitations a day" in page
    assert page.by_id["address"]["value"] == "d@example.com"
    assert "50 invitations a day" in new_film(table.player(1), "e@example.com f@example.com")
    sweep()
    mailed = set(OutgoingMail.objects.values_list("to", flat=True))
    assert mailed == {*ADDRESSES[:3], "c@example.com"}
    assert Player.objects.count() == 4


def test_many_hosts_cannot_flood_one_address(db, clock):
    use_up(limits.INVITATIONS_RECEIVED, Player.objects.at(STRANGER).pk)
    page = new_film(Player.objects.at(ADDRESSES[0]), f"{STRANGER} b@example.com")
    assert "enough invitations for one day" in page
    assert page.fields["setting"] == ["A long night"]
    assert not Game.objects.exists()


def test_a_player_can_start_only_so_many_films_a_day(db, clock):
    host = Player.objects.at(ADDRESSES[0])
    use_up(limits.FILMS, host.pk, leaving=1)
    new_film(host, "a@example.com b@example.com")
    assert "30 films a day" in new_film(host, "a@example.com b@example.com")
    assert Game.objects.count() == 1


def test_chatter_stops_reaching_a_stranger_who_never_answers(invite):
    table = invite()
    Player.objects.update(mail="all")
    table.cast(2)
    for number in range(12):
        table.reply(1, f"/ooc Cheap watches, part {number}")
    assert len(table.mails(3)) == invitations.LETTERS_TO_A_STRANGER
    assert "part 11" in table.read(2)
    table.cast(3)
    assert "part 11" in table.read(3)


def test_an_invited_stranger_can_refuse_all_further_mail(invite):
    table = invite()
    assert table.read(3).strip().splitlines()[-1].startswith("Stop all game mail: ")
    link = re.search(r"/unsubscribe/\S+", table.read(3).strip().splitlines()[-1])[0]
    Client().post(link)
    table.cast(1, 2)
    invite(title="Another")
    for _ in range(3):
        table.wait(10)
    assert "Another" in OutgoingMail.objects.filter(to=ADDRESSES[1]).latest("pk").body()
    assert OutgoingMail.objects.filter(to=ADDRESSES[2]).count() == 1


def test_whoever_refused_mail_gets_no_reminder_either(scene):
    Client().post(unsubscribe_url(scene.player(3)))
    mails = len(scene.mails(3))
    scene.wait(19)
    assert "Reminder" in scene.read(2)
    assert len(scene.mails(3)) == mails


def test_a_crowd_does_not_make_the_cache_forget_its_counts(db):
    cache.set_many({f"count{number}": 1 for number in range(400)})
    assert cache.get("count0") == 1
