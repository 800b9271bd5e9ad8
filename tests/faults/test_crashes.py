"""Two films run while things break at random: one is played hard, and one falls silent."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import redis

from tests.faults.audit import audit
from tests.faults.film import Film


def play_through(site, relay, chance, faults):
    played = Film(site, relay, pace=1200).sign_in()
    silent = Film.begun(site, relay, pace=5)

    def break_soon(fault):
        time.sleep(chance.uniform(0, 0.15))
        fault()

    def play_both_until(condition, what):
        played.play_until(lambda: silent.step() or condition(), what)

    with ThreadPoolExecutor(1) as pool:
        for fault in faults:
            # Counted in moves, so that faults fall in mid-play on a machine of any speed.
            moves = len(played.acknowledged) + chance.randint(1, 3)
            play_both_until(
                lambda n=moves: len(played.acknowledged) >= n or played.finished, "moves"
            )
            breaking = pool.submit(break_soon, fault)
            play_both_until(breaking.done, "the fault")
            breaking.result()
    # Long enough for a roll, and to show that the site has recovered from the last fault.
    moves = len(played.acknowledged) + 3
    rolled = "SELECT 1 FROM games_event WHERE game_id = %s AND kind = 'rolled'"
    played.play_until(lambda: len(played.acknowledged) >= moves or played.finished, "more moves")
    played.play_until(lambda: played.web_posts and site.sql(rolled, played.pk), "a roll")
    status = "SELECT status FROM games_game WHERE id = %s"
    silent.play_until(lambda: site.sql(status, silent.pk) == [("paused",)], "the pause")

    assert audit(played) == []
    defaults = audit(silent)
    assert [default[:2] for default in defaults] == [(seat, "turn_passed") for seat in (1, 2, 3)]
    for seat, _, at in defaults:
        assert at >= silent.question(seat, "frame").arrived + timedelta(seconds=silent.pace)


def test_serve_is_killed_again_and_again(serve, chance):
    site, relay = serve

    def kill():
        site.stop(signal.SIGKILL)
        site.start()

    play_through(site, relay, chance, [kill] * 5)


def test_each_process_is_killed(production, chance):
    site, relay = production

    def killer(*names):
        def kill():
            site.stop(signal.SIGKILL, *names)
            site.start(*names)

        return kill

    kills = [*map(killer, site.parts), killer("games1", "games2"), killer("mail")]
    play_through(site, relay, chance, chance.sample(kills, len(kills)))


def test_redis_is_stopped_frozen_and_flushed(production, chance):
    site, relay = production

    def stop():
        site.redis.stop()
        time.sleep(chance.uniform(0, 2))
        site.redis.start()

    def freeze():
        site.redis.process.send_signal(signal.SIGSTOP)
        time.sleep(chance.uniform(1, 3))
        site.redis.process.send_signal(signal.SIGCONT)

    def flush():
        with redis.Redis.from_url(site.redis.url) as client:
            for _ in range(50):
                client.flushall()
                time.sleep(0.01)

    play_through(site, relay, chance, chance.sample([stop, freeze, flush] * 2, 6))


def test_postgresql_is_restarted(production, chance):
    site, relay = production

    def restarter(mode):
        def restart():
            site.postgres.control("stop", "-m", mode)
            site.postgres.start()

        return restart

    play_through(site, relay, chance, map(restarter, ["immediate", "fast", "immediate"]))
