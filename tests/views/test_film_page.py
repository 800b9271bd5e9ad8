import pytest

from games.actions.submit import submit
from games.audience.paging import PAGE
from games.door.intents import Play
from games.door.moment import Moment
from games.models import Desk, Game
from games.rules.commands import Talk
from tests.table import ADDRESSES, PROSE
from tests.views.visitor import visit


def chatter(table, posts):
    remarks = [Play(Talk(1), f"Remark {number}.") for number in range(posts)]
    assert not submit(table.seat(1), Moment.of(table.state, 1), remarks).problem


def shown(page):
    return [int(key[5:]) for key in page.by_id if key and key.startswith("post-")]


def test_the_page_asks_my_question_with_its_deadline_in_my_zone(table):
    ruth = table.player(1)
    ruth.time_zone = "Asia/Tokyo"
    ruth.save()
    page = visit(table, 1).open()
    assert "It is your turn: what is the next scene?" in page
    assert "If you say nothing by Tue 5 Jan, 21:00 JST, your turn passes." in page
    assert "Owes the next scene by Tue 5 Jan, 12:00" in visit(table, 2).open()


def test_a_sealed_side_shows_only_to_its_player_until_the_challenge_is_accepted(invite):
    table = invite(4).cast().frame().challenge()
    assert "You support Bob." in visit(table, 3).press("Root for Bob")
    assert "supports" not in visit(table, 1).open()
    page = visit(table, 2).press("Accept")
    assert "Bob 58% to win ? Bob ? Zoë supports" in page


def test_the_seed_is_shown_only_at_the_end(invite):
    table = invite(board="short").cast()
    page = visit(table, 1).open()
    assert table.game.dice.commitment in page
    assert table.game.seed not in page.html
    table.play_to_the_credits()
    assert table.game.seed in visit(table, 1).open()
    assert "The End." in visit(table, 1).open("story/")


def test_only_the_host_sees_addresses_and_only_of_those_yet_to_cast(invite):
    table = invite(4).cast(2)
    hosts = visit(table, 1).open().html
    assert [address in hosts for address in ADDRESSES[1:4]] == [False, True, True]
    assert table.game.join_token in hosts
    guests = visit(table, 2).open().html
    assert "@example.com" not in guests
    assert table.game.join_token not in guests


def test_the_page_opens_at_my_first_unread_post_and_only_a_post_records_reading(table):
    chatter(table, 40)
    bob = visit(table, 2)
    page = bob.open()
    assert shown(page) == list(range(1, PAGE + 1))
    assert not Desk.objects.filter(seat=table.seat(2)).exists()
    page = page.press("Mark as read")
    assert shown(page)[0] == PAGE + 1
    assert "autofocus" in page.by_id["unread"]
    assert shown(bob.open("?post=7"))[0] == 7
    assert shown(bob.open("?post=999")) == list(range(44 - PAGE, 44))


def test_with_nothing_unread_the_page_opens_at_the_latest_post(scene):
    assert "autofocus" in visit(scene, 2).press("Mark as read").by_id["latest"]


def test_a_remembered_page_shows_each_change_that_no_event_records(scene):
    ruth = visit(scene, 1)
    ruth.open()
    scene.reply(2, "/name Robert")
    assert "Robert" in ruth.open()
    visit(scene, 2).open("posts/2/edit/").press("Save", text="A trucker.")
    assert ruth.open().text.count("A trucker.") == 2
    scene.reply(1, "/timezone Asia/Tokyo")
    assert "UTC" not in ruth.open()


@pytest.mark.parametrize("query", ["post=x", "post=-1", "post=" + "9" * 30, "first=9&last=0"])
def test_nonsense_in_the_address_does_no_harm(table, query):
    for path in ("", "live/"):
        assert visit(table, 1).open(f"{path}?{query}").response.status_code == 200


def test_the_page_takes_eight_queries_at_any_length(scene, django_assert_max_num_queries):
    chatter(scene.win(), 40)
    ruth = visit(scene, 1)
    for path in ("", "?post=1", "?post=20"):
        with django_assert_max_num_queries(8):
            assert ruth.open(path).response.status_code == 200


def test_polling_is_empty_until_something_changes(scene, django_assert_max_num_queries):
    page = visit(scene, 1).open()
    with django_assert_max_num_queries(5):
        assert page.poll().response.status_code == 204
    scene.reply(2, "I duck behind the counter.")
    update = page.poll()
    assert "I duck behind the counter." in update
    assert "text" not in update.fields
    assert "token" not in update.fields
    assert update.poll().response.status_code == 204


def test_players_words_stay_text_everywhere(invite):
    tag = "<i x>"
    table = invite(title=tag, setting=tag, opening=tag, captions=[tag] * 9, cards=[[tag] * 6] * 3)
    table.reply(1, f"/name {tag}\n/avoid {tag}\n/character {tag}\n{tag}")
    ruth = visit(table, 1)
    pages = [ruth.open(), visit(table, 2).open(), visit(table, 2).open("/films/")]
    table.cast(2, 3).reply(1, f"/frame {tag}\n{tag}")
    pages += [visit(table, 2).open(), visit(table, 2).open("/films/")]
    table.win().reply(1, f"/unknown {tag}")
    pages += map(ruth.open, ["", "live/", "story/", "posts/4/", "posts/4/edit/", "/films/"])
    pages.append(ruth.press("Preview", text=f"</textarea>{tag}"))
    for page in pages:
        assert tag in page
        assert tag not in page.html


def test_the_story_leaves_out_table_talk_and_can_be_downloaded(scene):
    scene.reply(2, "/ooc Back in five.")
    page = visit(scene, 3).open("story/")
    assert PROSE in page
    assert "Back in five." not in page
    download = visit(scene, 3).open("download.md")
    assert download.response["Content-Disposition"].startswith("attachment")
    assert PROSE in download
    assert visit(scene, 3).open("download.exe").response.status_code == 404


def test_my_films_puts_those_waiting_on_me_first(invite, django_assert_max_num_queries):
    waiting = invite(title="Mine to frame").cast()
    ruth = visit(waiting, 1)
    with django_assert_max_num_queries(11) as for_one_film:
        ruth.open("/films/")
    queries = len(for_one_film)
    invite(title="Theirs to frame", starter=2).cast()
    shelved = invite(title="Dusty").cast()
    shelved.reply(1, "/pause")
    Game.objects.filter(pk=shelved.pk).update(paused_at="2026-01-01T00:00Z")
    with django_assert_max_num_queries(queries):
        page = ruth.open("/films/")
    assert "Waiting for you Mine to frame 2 new posts The next scene · by Tue 5 Jan" in page
    assert "Now showing Theirs to frame 2 new posts Waiting for Bob." in page
    assert "On the shelf Dusty" in page
    ruth.press("Mark as read")
    assert "Mine to frame The next scene" in ruth.open("/films/")


def test_replying_marks_only_the_page_that_was_shown(table):
    chatter(table, 40)
    bob = visit(table, 2)
    landed = bob.press("Table talk", text="Back again.")
    assert f"Unread posts: {43 - PAGE}" in landed
    landed.press("Table talk", text="Reading now.")
    assert f"{43 - PAGE} new posts" in bob.open("/films/")
    assert "hidden" in bob.press("Skip them").by_id["to-read"]


def test_the_new_line_stands_above_the_first_event_that_i_did_not_make_or_see(scene):
    ruth = visit(scene, 1)
    assert "unread" not in ruth.press("Challenge Bob", text="The keys.").by_id
    visit(scene, 2).press("Accept")
    assert "challenges Bob. New Bob accepts" in ruth.open()
    assert "unread" not in ruth.press("Mark as read").by_id


def test_an_open_page_reads_on_and_drops_its_earliest_posts_at_its_longest(table, monkeypatch):
    monkeypatch.setattr("games.views.film.LONGEST_PAGE", 2 * PAGE)
    chatter(table, 40)
    bob = visit(table, 2)
    page = bob.open()
    for first, last in [(1, 2 * PAGE), (44 - 2 * PAGE, 43)]:
        page = bob.open(page.by_id["poll"]["hx-get"] + "&on=1")
        assert shown(page) == list(range(first, last + 1))


def test_the_zombies_die_bears_their_name_and_not_that_of_a_dead_character(scene):
    scene.win()
    while not (scene.state.seat(2).fate and scene.waits == {(2, "frame")}):
        seat, kind = min(scene.waits)
        scene.now(seat, f"/narrate\n{PROSE}" if kind in ("narrate", "exit") else "/pass")
    scene.frame(2).now(1, "/challenge zombies\nDo I reach the door?")
    assert "? the zombies" in visit(scene, 3).open()
    dice = visit(scene, 3).press("Stay out").html.partition('id="roll-2"')[2].partition("</p>")[0]
    assert ("the zombies" in dice, "Bob" in dice) == (True, False)
