from datetime import timedelta
from itertools import product

import pytest
from django.db import transaction
from django.utils import timezone

from games.door import options
from games.models import Game
from games.models.posts import LONGEST_POST
from tests.api.program import program, refusal
from tests.site.test_limits import use_up
from tests.table import PROSE, sweep
from tests.views.visitor import visit
from zombiecinema.accounts import leftovers, limits
from zombiecinema.accounts.models import ApiAnswer, Player

COMMANDS = "She runs.\n/quit yes\n((not an aside))\nOOC: nor this\n\\/pass\nX-card 4"


@pytest.mark.slow
def test_verbs_and_text_are_enough_for_a_whole_film(invite):
    table = invite(board="short")
    Game.objects.update(seed="07" * 32)
    liked = ["narrate", "frame", "accept", "challenge", "pass", "done", "close"]
    programs = [program(table, seat) for seat in (1, 2, 3)]
    for each in programs:
        each.move("character", "A regular at the diner.")
    while table.state.status != "finished":
        each = programs[min(table.waits)[0] - 1]
        film = each.film
        offered = (option for option in film["options"] if option["verb"] in liked)
        option = min(offered, key=lambda option: liked.index(option["verb"]))
        each.move(option["id"], PROSE, moment=film["moment"])
    film = programs[0].film
    assert (film["status"], film["questions"], film["dice_seed"]) == ("finished", [], "07" * 32)
    assert table.export["rolls"]
    assert all(seat["fate"] for seat in film["seats"])


@pytest.mark.slow
def test_no_rescue_comes_before_a_rescue_or_first_answers_would_never_end(invite):
    table = invite(board="short").cast().frame().win().play_to_the_credits(stop_at="rescue")
    film = program(table, min(table.waits)[0]).film
    assert [each["id"] for each in film["options"][:2]] == ["norescue:2", "sacrifice:2:1"]
    assert film["questions"][0]["options"][0] == "norescue:2"


@pytest.mark.parametrize(
    ("text", "fields", "name"),
    [
        ("A vet.", {"name": " Ruth\nOkafor "}, "Ruth Okafor"),
        ("Ruth Okafor\nA vet.", {}, "Ruth Okafor"),
        ("A vet on night duty.", {"name": None}, ""),
    ],
)
def test_a_character_has_the_name_that_is_given_or_heads_its_text(invite, text, fields, name):
    table = invite()
    program(table, 2).move("character", text, **fields)
    assert (table.seat(2).character, table.seat(2).sheet.text) == (name, text)


def test_text_is_never_read_for_commands_or_asides(scene):
    program(scene, 2).move("story", COMMANDS)
    assert scene.posts[1:] == [(2, "story", COMMANDS)]
    assert not scene.seat(2).has_left


def test_the_others_hear_of_a_move_by_mail(table):
    program(table, 1).move("frame", PROSE, title="The Diner", present=[1, 2], peril=[2])
    sweep()
    assert table.waits == {(2, "consent")}
    assert table.state.scene.present == {1, 2}
    assert "The Diner" in table.read(2)


def test_a_stale_move_is_refused_and_its_words_are_held_until_they_are_posted(scene):
    bob = program(scene, 2)
    moment = bob.film["moment"]
    scene.win().now(1, f"/narrate\n{PROSE}")
    scene.frame(2)
    response = bob.send("story", COMMANDS.replace("\\", ""), moment=moment)
    assert (refusal(response), response.json()["held"]) == ((409, "stale"), True)
    [held] = bob.film["held"]
    assert (held["text"], held["option"]) == (COMMANDS.replace("\\", ""), "story")
    assert "She runs." in visit(scene, 2).open()
    bob.move("story", held["text"])
    assert bob.film["held"] == []


def test_a_command_in_held_words_is_not_run_when_the_page_sends_them(scene):
    program(scene, 2).send("story", "She runs.\n/quit yes", moment="forged")
    visit(scene, 2).press("Send it now")
    assert scene.posts[-1] == (2, "story", "She runs.\n/quit yes")


def test_what_others_did_meanwhile_does_not_make_a_post_stale(scene):
    bob = program(scene, 2)
    moment = bob.film["moment"]
    program(scene, 3).move("story", PROSE)
    assert bob.move("story", "Late, but in time.", moment=moment)["understood"]


def test_a_moment_is_only_good_for_its_own_seat(scene):
    response = program(scene, 2).send("story", PROSE, moment=program(scene, 3).film["moment"])
    assert refusal(response) == (409, "stale")


def test_bad_moves_name_their_cause_change_nothing_and_lose_no_words(scene):
    bob, before = program(scene, 2), scene.game.last_event
    for option, text, fields, expected in [
        ("frame", "Not my turn.", {}, (409, "not_your_turn")),
        ("dance", "No such thing.", {}, (422, "no_such_option")),
        ("ally:x", "No number.", {}, (422, "no_such_option")),
        ("challenge:9", "No such seat.", {}, (409, "no_such_seat")),
        ("challenge:-1", "Nor this.", {}, (409, "no_such_seat")),
        ("object:99", "No such post.", {}, (409, "no_such_post")),
        ("story", "a" * (LONGEST_POST + 1), {}, (422, "too_long")),
        ("story", "Too high.", {"cites": 8}, (409, "cites_too_high")),
        ("away", "Back yesterday.", {"until": "2020-01-01T00:00"}, (422, "invalid")),
    ]:
        assert refusal(bob.send(option, text, **fields)) == expected
        assert bob.film["held"][-1]["text"] == text
    bob.send("frame", "Still not my turn.", title="The Roof")
    assert bob.film["held"][-1]["title"] == "The Roof"
    assert refusal(bob.send("story", " \n")) == (422, "needs_text")
    assert refusal(bob.send("story", "b" * 1_000_000)) == (422, "too_long")
    assert scene.game.last_event == before
    assert visit(scene, 2).open().response.status_code == 200


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"option=story", "must be JSON"),
        (b"\xff\xfe{", "must be JSON"),
        (b"[" * 100_000, "must be JSON"),
        (b"", "body: Field required"),
        (b"[]", "body: Input should be"),
        (b'{"moment": "m", "option": "story", "txet": "Hello"}', "txet: Extra inputs"),
        (b'{"moment": "m", "option": 5}', "option: Input should be a valid string"),
        (b'{"moment": "m", "option": "frame", "peril": ["Bob"]}', "peril.0: Input"),
    ],
    ids=range(8),
)
def test_a_malformed_request_is_told_what_is_wrong(scene, body, cause):
    bob = program(scene, 2)
    response = bob.client.generic("POST", f"/api/v1{bob.home}/moves", body)
    assert refusal(response) == (400, "malformed")
    assert cause in response.json()["message"]


def test_a_malformed_move_loses_no_words_either(scene):
    bob = program(scene, 2)
    response = bob.post(f"{bob.home}/moves", {"option": "story", "text": PROSE})
    assert (refusal(response), response.json()["held"]) == ((400, "malformed"), True)
    assert [each["text"] for each in bob.film["held"]] == [PROSE]


def test_a_verb_or_label_in_place_of_an_id_is_told_the_ids(scene):
    for option in ("challenge", "Challenge Zoë", "ally"):
        response = program(scene, 2).send(option, "Who drives?")
        assert refusal(response) == (422, "no_such_option")
        assert "challenge:1, challenge:3" in response.json()["message"]


def test_an_option_says_which_fields_it_takes_and_other_words_are_held(table):
    ruth = program(table, 1)
    assert ruth.film["options"][0]["also_takes"] == ["title", "present", "peril", "cites"]
    assert not ruth.move("frame", PROSE, title="The Diner")["held"]
    assert ruth.move("ooc", "Hello", title="A greeting")["held"]
    assert table.posts[-1] == (1, "ooc", "Hello")
    assert [each["text"] for each in ruth.film["held"]] == ["A greeting"]


def test_a_fault_of_ours_is_logged_and_answered_in_json(scene, caplog):
    bob = program(scene, 2)
    Game.objects.update(captions=[])
    assert refusal(bob.get(bob.home)) == (500, "server_error")
    assert "IndexError" in caplog.text


def test_a_huge_request_is_refused_unread(scene, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    assert refusal(program(scene, 2).send("story", "a" * 1000)) == (413, "too_large")


def test_characters_that_no_database_takes_are_left_out(scene):
    bob = program(scene, 2)
    bob.move("story", "\ufeffOne\r\ntwo\0 \ud83d <script>x</script>")
    assert scene.posts[-1][2] == "One\ntwo ? <script>x</script>"
    assert "<script>" not in bob.read("/events")["events"][-1]["post"]["html"]
    assert refusal(bob.send("sto\0ry" * 50, "Words", moment="\ud83d\0:x")) == (409, "stale")


def test_words_with_an_option_that_takes_none_are_held_and_can_be_discarded(table):
    ruth = program(table, 1)
    assert ruth.move("pass", "Nothing comes to mind.")["held"]
    [held] = ruth.film["held"]
    assert (held["text"], table.posts, table.state.active) == ("Nothing comes to mind.", [], 2)
    url = f"/api/v1{ruth.home}/held/{held['id']}"
    assert refusal(program(table, 2).client.delete(url)) == (404, "not_found")
    assert ruth.client.delete(url).status_code == 204
    assert ruth.film["held"] == []


def test_a_post_can_be_undone_objected_to_and_hidden(scene):
    bob, zoe = program(scene, 2), program(scene, 3)
    assert "undo" not in bob.options
    bob.move("story", "Too soon.")
    assert "undo" in bob.options
    assert bob.move("undo")["held"]
    offered = {option["id"] for option in zoe.read("/posts/4")["options"]}
    assert {"object:4", "xcard:4"} <= offered
    zoe.move("xcard:4")
    assert (bob.read("/posts/4")["status"], bob.read("/posts/4")["text"]) == ("hidden", "")
    assert program(scene, 1).options[0] == "rewrite:4"
    assert refusal(bob.get(f"{bob.home}/posts/{10**30}")) == (404, "not_found")


def test_every_option_on_offer_is_taken(scene):
    zoe = program(scene, 3)
    zoe.move("next", "Later, on the roof.", title="The Roof")
    film = zoe.film
    assert [(each["title"], each["text"]) for each in film["you"]["ahead"]] == [
        ("The Roof", "Later, on the roof.")
    ]
    assert {"next", "withdraw-frame", "ahead-ally:1"} <= {each["id"] for each in film["options"]}
    for option in film["options"]:
        with transaction.atomic():
            text = PROSE if option["takes_text"] else ""
            zoe.move(option["id"], text, moment=film["moment"])
            transaction.set_rollback(True)


def test_a_time_without_a_zone_is_in_the_players_own(scene):
    Player.objects.update(time_zone="Europe/Berlin")
    program(scene, 2).move("away", until="2027-01-06T13:00")
    assert scene.seat(2).away_until == timezone.now() + timedelta(days=2)


def test_sentences_are_in_the_players_language_and_ids_are_not(table):
    Player.objects.update(language="de")
    ruth = program(table, 1)
    first = ruth.film["options"][0]
    assert (first["id"], first["verb"]) == ("frame", "frame")
    assert "Szene" in first["label"]
    assert "Zug" in ruth.send("dance").json()["message"]


def test_the_limit_is_the_webs_and_a_retry_gets_through_later(scene, clock):
    bob = program(scene, 2)
    use_up(limits.MOVES, scene.player(2).pk)
    response = bob.send("story", PROSE, key="k")
    assert (refusal(response), response["Retry-After"]) == ((429, "too_fast"), "60")
    assert bob.film["held"][0]["text"] == PROSE
    clock.shift(timedelta(seconds=60))
    bob.move("story", PROSE, key="k")


def test_a_repeat_gets_the_first_answer_whatever_has_happened_since(scene):
    bob = program(scene, 2)
    moment = bob.film["moment"]
    first = bob.send("ooc", "Hello", key="k", moment=moment)
    scene.challenge()
    for again in (bob.send("ooc", "Hello", "k", moment=moment), bob.send("ooc", "Hello", "k")):
        assert (again.status_code, again.content) == (200, first.content)
    assert [text for _seat, _kind, text in scene.posts].count("Hello") == 1


def test_a_key_is_one_players_and_without_one_each_request_counts(scene):
    for seat, key in [(2, "k"), (3, "k"), (2, None), (2, None)]:
        program(scene, seat).move("ooc", "Hello", key=key)
    assert [seat for seat, _kind, _text in scene.posts[1:]] == [2, 3, 2, 2]


def test_other_words_under_a_spent_key_are_refused_and_held(scene):
    bob = program(scene, 2)
    first = bob.move("ooc", "Hello", key="k")
    assert refusal(bob.send("ooc", "Goodbye", key="k")) == (422, "key_reused")
    assert bob.film["held"][0]["text"] == "Goodbye"
    assert bob.move("ooc", "Hello", key="k") == first


def test_a_refusal_is_repeated_too_but_leaves_its_key_free(scene):
    bob = program(scene, 2)
    scene.now(1, "/pause")
    first = bob.send("story", PROSE, key="k")
    scene.now(1, "/resume")
    assert bob.send("story", PROSE, key="k").content == first.content
    assert refusal(first) == (409, "paused")
    bob.move("story", "Corrected.", key="k")


def test_quitting_can_be_repeated_without_a_seat(scene):
    bob = program(scene, 2)
    moment = bob.film["moment"]
    assert bob.options[-1] == "quit"
    assert bob.move("quit", key="k") == bob.move("quit", key="k", moment=moment)
    assert refusal(bob.send("quit", moment=moment)) == (404, "not_found")


def test_answers_are_kept_for_a_week(scene, clock):
    program(scene, 2).move("ooc", "Hello", key="k")
    for days, kept in [(7, 1), (1, 0)]:
        clock.shift(timedelta(days=days))
        leftovers.purge()
        assert ApiAnswer.objects.count() == kept


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["casting", "scene", "conflict"])
def test_no_option_with_any_numbers_breaks_the_film(invite, phase):
    table = invite()
    if phase != "casting":
        table.cast().frame()
    if phase == "conflict":
        table.challenge()
    zoe = program(table, 3)
    moment = zoe.film["moment"]
    names = [*options.MOVES, *options.AHEAD, *options.ORDERS, *options.OTHERS, *options.WITHDRAWALS]
    for name, numbers in product(
        names, ["", ":0", ":-1", ":99", ":1:-1", ":4:999999999", ":1:1:1"]
    ):
        with transaction.atomic():
            response = zoe.send(name + numbers, moment=moment, present=[0, 99], peril=[7])
            assert response.status_code in (200, 409, 422), name + numbers
            if response.status_code == 200 and name != "quit":
                assert zoe.film["moment"]
                zoe.read("/events")
            transaction.set_rollback(True)
