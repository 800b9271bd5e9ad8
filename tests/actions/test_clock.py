from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import clock as clocks
from tests.mails import owes, reply_to, text_of
from tests.table import PROSE, deliver, sweep
from zombiecinema.accounts.models import Player

HOUR = timedelta(hours=1)


def left(table, seat, kind):
    return (table.deadline(seat, kind) - timezone.now()) / HOUR


def test_a_silent_framers_turn_passes(table):
    table.wait(23.9)
    assert table.waits == {(1, "frame")}
    table.wait(0.1)
    assert table.waits == {(2, "frame")}
    assert "Time ran out: Ruth Okafor passes the turn." in table.read(2)


def test_t3_a_default_is_mailed_to_everyone(table):
    table.wait(24)
    table.wait(6)
    assert all("Time ran out: Ruth Okafor passes" in table.read(seat) for seat in (1, 2, 3))


def test_t1_a_silent_challenged_player_backs_down_and_free_play_reopens(scene):
    scene.challenge().wait(24)
    assert scene.waits == {(1, "close"), (2, "play"), (3, "play")}
    assert [seat.misses for seat in scene.state.seats] == [0, 1, 0]
    assert left(scene, 3, "play") == 24


def test_silent_bystanders_pass(scene):
    scene.load_dice(6, 1).challenge().reply(2, "/accept")
    scene.wait(24)
    assert [die["seat"] for die in scene.export["rolls"][0]["dice"]] == [1, 2]


def test_running_a_clock_twice_applies_one_default(table, clock):
    table.wait(24)
    clocks.run(table.pk)
    assert table.state.turn == 2


def test_one_reminder_goes_out_before_a_wait_that_can_be_missed(scene):
    for _ in range(23):
        scene.wait(1)
    reminded = [
        sum("Reminder:" in text_of(mail) for mail in scene.mails(seat)) for seat in (1, 2, 3)
    ]
    assert reminded == [0, 1, 1]


def test_each_story_post_restarts_the_close(scene):
    scene.wait(10)
    scene.reply(2, "I run.")
    assert (left(scene, 1, "close"), left(scene, 3, "play")) == (24, 14)


def test_a_sacrifice_leaves_the_clocks_running(scene):
    scene.wait(10)
    scene.reply(2, "/sacrifice for Ruth")
    assert left(scene, 3, "play") == 14


def test_r24_waits_reopen_with_fresh_clocks_after_the_brink(scene):
    scene.wait(10)
    scene.reply(2, "/sacrifice 4 for Ruth")
    assert scene.waits == {(1, "exit")}
    scene.reply(1, "/sacrifice 1 for Bob")
    assert left(scene, 3, "play") == 24


def test_a_clock_starts_when_its_mail_is_out(table, clock):
    deliver(reply_to(table.last(1), "/pass"))
    sweep(send=False)
    clock.shift(100 * HOUR)
    sweep(send=False)
    assert table.export["waits"] == [{"seat": 2, "kind": "frame", "deadline": None}]
    sweep()
    assert left(table, 2, "frame") == 24


def test_someone_who_gets_no_mail_is_still_on_the_clock(table):
    table.reply(2, "/mail off")
    mails = len(table.mails(2))
    table.reply(1, "/pass")
    assert (left(table, 2, "frame"), len(table.mails(2))) == (24, mails)


def test_a_reply_that_arrived_in_time_beats_the_deadline(table, clock):
    table.wait(23.99)
    deliver(reply_to(table.last(1), PROSE))
    clock.shift(HOUR / 50)
    clocks.run(table.pk)
    sweep()
    assert table.posts == [(1, "frame", PROSE)]


@pytest.mark.parametrize("first", [clocks.run, lambda game: None])
def test_nobody_is_timed_out_by_an_outage(table, clock, first):
    clock.shift(72 * HOUR)
    first(table.pk)
    sweep()
    assert left(table, 1, "frame") == 12


def test_r6_the_film_begins_without_those_who_let_the_invitation_run_out(invite):
    table = invite(4).cast(2, 3, 4)
    table.wait(24)
    assert (table.state.status, table.waits) == ("playing", {(1, "frame")})
    assert owes(table.last(2)) == {"frame"}
    assert "has begun without you" in table.read(1)
    assert PROSE in table.reply(1, PROSE)
    assert "A regular" not in table.read(1)


def test_r6_with_fewer_than_three_the_invitation_stays_open(invite):
    table = invite(4).cast(1, 2)
    table.wait(500)
    assert {wait["deadline"] for wait in table.export["waits"]} == {None}
    table.cast(3)
    assert left(table, 4, "cast") == 12
    table.wait(12)
    assert table.state.status == "playing"


def test_extend_gives_each_wait_one_more_pace_once(scene):
    scene.reply(3, "/extend")
    assert left(scene, 2, "play") == 48
    assert "one extension" in scene.reply(2, "/extend")
    assert left(scene, 2, "play") == 48


@pytest.mark.parametrize(("used", "hours_left"), [(2, 22), (20, 12)])
def test_t6_resuming_gives_each_wait_at_least_half_a_pace(table, used, hours_left):
    table.wait(used)
    table.reply(2, "/pause")
    assert table.deadline(1, "frame") is None
    table.wait(200)
    assert "paused" in table.reply(1, PROSE)
    table.reply(3, "/resume")
    assert left(table, 1, "frame") == hours_left


def test_a_pause_with_a_date_ends_by_itself(table):
    assert "until Thu 7 Jan, 08:00" in table.reply(2, "/pause until Thursday")
    table.wait(67)
    assert table.state.status == "paused"
    table.wait(1)
    assert (table.state.status, owes(table.last(1))) == ("playing", {"frame"})


def test_a_film_paused_for_thirty_days_is_shelved_and_still_resumes(table):
    table.reply(2, "/pause")
    table.wait(29 * 24)
    assert not table.game.shelved
    table.wait(24)
    assert table.game.shelved
    table.reply(3, "/resume")
    assert (table.game.shelved, table.state.status) == (False, "playing")


def test_t4_someone_who_is_away_gets_one_kind_mail_and_one_reply_brings_them_back(invite):
    table = invite(4).cast().frame()
    for seat in (1, 2, 3):
        table.reply(seat, "/done")
    table.wait(24)
    table.frame(2)
    for seat in (1, 2, 3):
        table.now(seat, "/done")
    table.wait(24)
    mails = len(table.mails(4))
    table.frame(3).wait(7)
    assert (len(table.mails(4)), "reply “Quit”" in table.read(4)) == (mails, True)
    table.reply(4, "Sorry, I'm back!")
    assert (table.state.seat(4).away, table.posts[-1]) == (False, (4, "ooc", "Sorry, I'm back!"))


def test_an_absence_with_a_date_ends_by_itself(invite):
    table = invite(4).cast()
    table.reply(4, "Off to the coast.\n/away until 3d")
    table.reply(1, "/pause")
    table.wait(71)
    assert table.state.seat(4).away
    table.wait(1)
    assert not table.state.seat(4).away


def test_t5_a_silent_table_is_paused_before_anyone_dies(table):
    for _ in range(10):
        table.wait(24)
    assert (table.state.status, table.state.on_board) == ("paused", {1, 2, 3})
    assert all("Anyone can resume it" in table.read(seat) for seat in (1, 2, 3))


def test_a_deadline_in_the_night_moves_to_the_morning(table):
    table.reply(2, "/timezone Asia/Tokyo")
    table.wait(3)
    table.reply(1, "/pass")
    assert "By Wed 6 Jan, 10:00 JST." in table.read(2)
    assert left(table, 2, "frame") == 34


def test_until_a_zone_is_set_it_is_guessed_from_replies(table):
    table.reply(2, "/ooc hello", Date="Mon, 04 Jan 2027 04:00:00 -0800")
    table.reply(1, "/pass")
    assert "By Tue 5 Jan, 10:00 UTC-08:00." in table.read(2)


def test_a_fast_film_ignores_quiet_hours(invite):
    table = invite(pace=HOUR / 2).cast()
    table.reply(2, "/timezone America/Los_Angeles")
    table.reply(1, "/pass")
    assert left(table, 2, "frame") == 0.5


def test_t1_a_side_never_runs_out_before_a_sleepers_answer(scene):
    scene.reply(2, "/timezone America/Los_Angeles")
    scene.challenge()
    assert left(scene, 3, "side") == left(scene, 2, "answer") == 30


def test_extend_covers_the_waits_that_its_own_message_opened(scene):
    scene.reply(1, "/challenge Bob\nThe keys.\n/extend")
    assert left(scene, 2, "answer") == 48


def test_a_new_day_off_moves_the_running_deadline(table):
    assert "By Wed 6 Jan, 10:00 CET." in table.reply(1, "/timezone Europe/Berlin\n/daysoff Tuesday")


def test_hours_changed_on_the_site_count_before_a_wait_runs_out(table):
    Player.objects.filter(pk=table.player(1).pk).update(time_zone="America/Los_Angeles")
    table.wait(24)
    assert left(table, 1, "frame") == 6
    table.wait(6)
    assert table.waits == {(2, "frame")}
