"""Never the wrong moment."""

from tests.table import PROSE


def end_scene(table):
    for seat in (1, 2, 3):
        table.now(seat, "/done")


def test_story_for_an_earlier_turn_is_held_until_its_author_insists(scene):
    old = scene.last(3)
    end_scene(scene)
    scene.frame(2)
    assert "another turn" in scene.reply(3, "I hide.", to=old)
    assert scene.posts[-1][1] == "frame"
    scene.reply(3, "/post")
    assert scene.posts[-1] == (3, "story", "I hide.")


def test_an_answer_belongs_to_its_own_challenge(scene):
    first = scene.challenge().last(2)
    scene.reply(2, "/backdown")
    scene.challenge(3, 2)
    assert "new challenge" in scene.reply(2, "/accept", to=first)
    assert (2, "answer") in scene.waits


def test_a_late_backdown_does_not_refuse_a_framing(scene):
    first = scene.challenge().last(2)
    scene.reply(3, "/refuse")
    scene.frame()
    scene.reply(2, "/backdown", to=first)
    assert scene.state.scene


def test_a_sacrifice_sent_twice_is_made_once(scene):
    mail = scene.last(2)
    scene.reply(2, "/sacrifice for Ruth", to=mail)
    assert "board has changed" in scene.reply(2, "/sacrifice for Ruth", to=mail)
    assert scene.state.seat(1).space == 6


def test_a_late_pass_does_not_decline_a_later_question(scene):
    old = scene.last(3)
    scene.challenge().reply(3, "/pass", to=old)
    assert (3, "side") in scene.waits


def test_a_late_framing_is_not_story_in_another_players_scene(table):
    call = table.last(1)
    table.wait(24)
    table.frame(2).reply(1, PROSE, to=call)
    assert table.posts == [(2, "frame", PROSE)]


def test_a_late_narration_fills_its_own_gap(scene):
    call = scene.win().last(1)
    scene.wait(24)
    assert scene.export["posts"][-1]["text"] == "Ruth Okafor prevails over Bob."
    assert scene.export["posts"][-1]["automatic"]
    scene.frame(2).reply(1, PROSE, to=call)
    assert scene.posts[-2:] == [(1, "narration", PROSE), (2, "frame", PROSE)]


def test_table_talk_and_the_tables_commands_never_go_stale(scene):
    scene.reply(2, "/ooc still here\n/pause", to=scene.mails(2)[0])
    assert (scene.posts[-1], scene.state.status) == ((2, "ooc", "still here"), "paused")


def test_one_reply_can_narrate_and_frame_the_next_scene(scene):
    scene.load_dice(1, 6).challenge().reply(3, "/pass")
    scene.reply(2, "/accept")
    scene.reply(2, f"{PROSE}\n/frame Dawn\nThe car park.\n/close")
    assert scene.posts[-2:] == [(2, "narration", PROSE), (2, "frame", "The car park.")]
    assert scene.waits == {(1, "play"), (3, "play")}


def test_the_last_to_cast_can_frame_in_the_same_reply(invite):
    table = invite().cast(2, 3)
    table.reply(1, "/character Ruth\nA vet.\n/frame Dusk\nThe diner.")
    assert table.posts == [(1, "frame", "The diner.")]


def test_a_second_reply_to_the_invitation_does_not_recast(invite):
    table = invite()
    invitation = table.last(1)
    table.cast(1).reply(1, PROSE, to=invitation)
    assert table.posts == [(1, "ooc", PROSE)]


def test_a_short_late_narration_still_finds_its_gap_once_confirmed(scene):
    call = scene.win().last(1)
    scene.wait(24)
    scene.frame(2).reply(1, "Ruth drives off.", to=call)
    scene.reply(1, "/post")
    assert scene.posts[-2:] == [(1, "narration", "Ruth drives off."), (2, "frame", PROSE)]
