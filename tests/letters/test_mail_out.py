import re
from email import message_from_bytes, policy

import pytest

from games.audience.film import Film
from games.audience.seat import SeatView
from tests.mails import mailtos, owes, reply_address, reply_to, text_of
from tests.table import PROSE, deliver, sweep
from zombiecinema.mailroom.reading import is_marker


def test_the_invitation_teaches_the_game_and_shows_a_sample(invite):
    mail = invite(setting="A motorway diner, 1987.").last(2)
    assert owes(mail) == {"cast"}
    assert len(re.findall(r"^\d\. ", text_of(mail), re.M)) == 5
    for subtype in ("plain", "html"):
        assert "Ruth Okafor. The town" in text_of(mail, subtype)
        assert "A motorway diner, 1987." in text_of(mail, subtype)


def test_the_stakes_come_first_then_the_question_its_choices_and_its_deadline(scene):
    preview, marker, *lines = [line for line in scene.challenge().read(3).splitlines() if line]
    assert (preview, is_marker(marker)) == ("Your move: which side?", True)
    assert lines[:3] == [
        "Ruth’s stakes (#5):",
        "Who gets the keys?",
        "Ruth Okafor against Bob. Take a side?",
    ]
    assert re.findall("“(.+?)”", " ".join(lines[3:10])) == [
        *("Stand with Ruth Okafor", "Stand with Bob"),
        *("Root for Ruth Okafor", "Root for Bob", "Stay out"),
    ]
    assert lines[10] == "By Tue 5 Jan, 12:00 UTC. Otherwise you stay out."


def test_headers_name_the_film_and_what_the_reader_owes(scene):
    mails = [scene.challenge().last(2), scene.last(3)]
    assert [mail["X-Zombie-Cinema-Owes"] for mail in mails] == ["answer", "side"]
    assert {mail["X-Zombie-Cinema-Game"] for mail in mails} == {scene.game.slug}
    scene.reply(1, "/status")
    assert scene.last(1)["X-Zombie-Cinema-Owes"] == "nothing"


def test_a_film_is_one_thread_and_each_mail_has_its_own_key(scene):
    first, *later = scene.challenge().mails(2)
    assert {mail["Subject"] for mail in later} == {first["Subject"]}
    assert {mail["References"].split()[0] for mail in later} == {first["Message-ID"]}
    assert {mail["List-Id"] for mail in later} == {first["List-Id"]}
    addresses = [reply_address(mail) for mail in (first, *later)]
    assert len(set(addresses)) == len(addresses)
    assert all(re.fullmatch(r"play\+[a-z2-7]{24}@localhost", address) for address in addresses)


def test_one_click_unsubscribes_and_a_link_scanner_does_not(table, client):
    raw = bytes(table.outgoing(1).last().raw).decode()
    path = re.search(r"^List-Unsubscribe: <http://[^/]+(\S+)>\r$", raw, re.M)[1]
    assert client.get(path).status_code == 200
    assert table.player(1).gets_mail
    client.post(path, {"List-Unsubscribe": "One-Click"})
    assert not table.player(1).gets_mail


def test_every_legal_move_is_a_mailto_link_in_the_help(scene):
    scene.challenge().reply(3, "/help")
    mail = scene.last(3)
    game = scene.game
    offers = SeatView(game, Film(game), scene.seat(3)).offers
    commands = [option.command for offer in offers for option in offer.options]
    commands += ["/object 5", "/veto 5 1", "/overrule 5", "/xcard 5"]
    assert {address for address, _ in mailtos(mail)} == {reply_address(mail).replace("+", "%2B")}
    several_steps = {each for each in commands if re.match("/sacrifice [2-9]", each)}
    assert {body for _, body in mailtos(mail)} >= set(commands) - several_steps
    scene.reply(3, next(body for _, body in mailtos(mail) if body.startswith("/support")))
    assert scene.waits == {(2, "answer")}


@pytest.mark.parametrize(
    "title", ["A\r\nBcc: x@example.com", "=?utf-8?q?A=0D=0ABcc:_x@example.com?=", "Ü" * 120]
)
def test_a_title_cannot_inject_a_header(invite, title):
    mail = message_from_bytes(
        bytes(invite(title=title).outgoing(1).get().raw), policy=policy.default
    )
    assert (mail["Bcc"], mail.defects, owes(mail)) == (None, [], {"cast"})
    assert "\n" not in mail["Subject"]


def test_players_text_stays_text_in_html_mail(invite):
    table = invite(title="<i>T</i>", setting="<i>S</i>")
    table.reply(1, "/character <i>N</i>\n<i>D</i>")
    table.cast(2, 3).reply(1, "/frame <i>F</i>\n<i>P</i>")
    table.reply(2, "/<i>\n/oops <i>held</i>")
    assert not any("<i>" in text_of(mail, "html") for mail in table.mails(2))


def test_r16_a_sealed_side_is_in_no_mail_or_export_until_the_challenge_is_accepted(scene):
    scene.challenge().reply(3, "/ally Ruth")
    assert "allie" not in scene.reply(2, "/status")
    assert "ally" not in str(scene.export["events"])
    assert "Zoë allies with Ruth Okafor" in scene.reply(2, "/accept\n/status")


def test_one_move_never_sends_one_player_two_mails(scene):
    scene.load_dice(1, 6).challenge().reply(3, "/pass")
    before = len(scene.mails(2))
    receipt = scene.reply(2, "/accept")
    assert len(scene.mails(2)) == before + 1
    assert receipt.index("You accepted the challenge.") < receipt.index("Your side won")


def test_news_is_bundled(scene):
    before = len(scene.mails(3))
    for line in ("Bob runs.", "Bob trips.", "Bob swears."):
        scene.reply(2, line)
        scene.wait(1)
    assert len(scene.mails(3)) == before
    scene.wait(3)
    assert len(scene.mails(3)) == before + 1
    assert all(line in scene.read(3) for line in ("Bob runs.", "Bob trips.", "Bob swears."))


@pytest.mark.parametrize(
    ("wish", "after_hours"), [("all", 0), ("bundled", 6), ("daily", 24), ("owed", 30)]
)
def test_a_player_chooses_how_soon_news_comes(invite, wish, after_hours):
    table = invite(4).cast()
    table.reply(3, f"/mail {wish}")
    table.reply(1, "/extend\nOne moment.")
    hours = 0
    while hours < 30 and "One moment." not in table.read(3):
        table.wait(1)
        hours += 1
    assert hours == after_hours


def test_a_bystander_gets_at_most_five_mails_in_a_day_long_conflict_turn(invite):
    table = invite(4).cast()
    table.reply(4, "/status")
    table.reply(4, "/status")
    before = len(table.mails(4))
    table.frame().reply(4, "/done")
    for seat in (2, 3, 1, 2):
        for _ in range(5):
            table.wait(1)
        table.reply(seat, "Something happens.")
    table.wait(2)
    table.win().wait(1)
    table.reply(1, PROSE)
    table.wait(6)
    assert table.state.turn == 2
    assert len(table.mails(4)) - before <= 5


def test_the_active_player_hears_at_once_when_all_wait_for_them(scene):
    scene.reply(2, "I run.")
    scene.reply(3, "I hide.")
    assert ("I hide." in scene.read(1), owes(scene.last(1))) == (True, {"close"})


def test_the_first_three_replies_get_receipts_and_later_ones_only_on_request(scene):
    assert [bool(scene.reply(2, f"Bob opens door {n}.")) for n in range(3)] == [True, True, False]
    scene.reply(2, "/receipts on")
    assert "Story, as post 8." in scene.reply(2, "Bob opens door 3.")


def test_a_reply_that_leaves_its_question_open_always_gets_a_receipt(scene):
    scene.reply(2, "/receipts off")
    reply = reply_to(scene.challenge().last(2), "/ooc Let me think.")
    deliver(reply)
    sweep()
    receipt = scene.last(2)
    assert (receipt["In-Reply-To"], owes(receipt)) == (reply["Message-ID"], {"answer"})
    assert "You still owe an answer." in text_of(receipt)
