from datetime import time, timedelta

import pytest

from games import box
from tests.mails import owes
from tests.table import ADDRESSES, PROSE


def card_name(table, card):
    return box.card_name(table.game.cards[card]["words"]["en"])


def test_r3_the_deck_has_nine_cards_of_each_suit_in_both_languages():
    deck = box.deck()
    assert [card["suit"] for card in deck] == [0] * 9 + [1] * 9 + [2] * 9
    for language in ("en", "de"):
        assert len({box.card_name(card["words"][language]) for card in deck}) == 27


def test_r3_cards_are_drawn_put_back_and_traded_by_name(invite):
    table = invite()
    mine, theirs = table.state.seat(1).cards, table.state.seat(2).cards
    assert all(card_name(table, card) in table.read(1) for card in mine)
    table.reply(1, f"/discard {card_name(table, mine[0])}\n/draw stake")
    table.reply(1, f"/trade {card_name(table, mine[1])} with blue")
    assert "offers" in table.read(2)
    table.reply(2, f"/tauschen {theirs[0] + 1} mit rot")
    hand = table.state.seat(1).cards
    assert (len(hand), hand[0], hand[-1]) == (3, mine[2], theirs[0])


def test_r9_a_refused_framing_goes_back_to_its_author(table):
    table.frame(1, "/with Bob\n/peril Bob").wait(20)
    table.reply(2, "no")
    assert table.deadline(1, "frame") - table.game.last_move_at == timedelta(hours=24)
    assert f"| {PROSE}" in table.read(1)
    table.reply(1, "/post")
    assert (table.state.scene.present, table.state.scene.to_consent) == ({2}, set())
    assert [post["status"] for post in table.export["posts"][3:]] == ["withdrawn", "standing"]


def test_r29_a_post_that_all_object_to_is_rewritten_in_its_place(scene):
    scene.reply(2, "Bob has a tank.")
    scene.reply(1, "/object 5 too much")
    scene.reply(3, "/einspruch #5")
    assert (scene.waits, owes(scene.last(2))) == ({(2, "rewrite")}, {"rewrite"})
    scene.reply(2, "/rewrite 5\nI have a bicycle.")
    assert scene.posts[1] == (2, "story", "I have a bicycle.")
    assert "I have a bicycle." in scene.read(3)


def test_r30_a_veto_strikes_a_post_and_play_goes_on(scene):
    scene.reply(2, "The horde breaks in.")
    scene.reply(3, "/veto 5 5")
    assert (scene.export["posts"][4]["status"], (3, "play") in scene.waits) == ("struck", True)


def test_r31_a_post_that_cites_the_board_overrules_one_that_does_not(scene):
    scene.reply(2, "All is quiet.")
    scene.reply(3, "The dogs howl.\n/zombies 0\n/overrule 5")
    assert (scene.posts[-1], scene.export["posts"][4]["overruled_by"]) == (
        (3, "story", "The dogs howl."),
        6,
    )


def test_a_conflict_in_which_all_have_orders_is_rolled_with_the_challenge(scene):
    scene.reply(2, "/order accept")
    scene.reply(3, "/dauerauftrag unterstützen Ruth")
    assert "orders_given" not in str(scene.export)
    scene.load_dice(6, 1).challenge()
    assert scene.waits == {(1, "narrate")}
    assert "Standing order: Bob accepts" in scene.read(1)
    assert "Standing order: Zoë supports Ruth" in scene.read(1)


def test_orders_add_up_and_can_be_cleared(scene):
    receipt = scene.reply(2, "/order back down\n/order no rescue\n/order consent\n/order pass")
    assert "always back down; always stay out; never rescue; always consent to peril" in receipt
    assert "orders: none" in scene.reply(2, "/order clear")


def test_quitting_asks_for_confirmation(scene):
    assert "really" in scene.reply(3, "/quit")
    assert not scene.state.seat(3).quit
    assert "You have left" in scene.reply(3, "Yes.")
    assert "no longer have a seat" in scene.reply(3, "I return.")
    assert "THE BOARD" not in scene.read(3)


def test_the_film_begins_without_someone_who_declined(invite):
    table = invite(4).cast(1, 3, 4)
    table.reply(2, "/quit yes")
    assert [seat["character"] for seat in table.export["seats"]] == [
        "Ruth Okafor",
        "Zoë",
        "Father Dunne",
    ]
    assert [post["seat"] for post in table.export["posts"]] == [1, 2, 3]


def test_t7_a_newcomer_gets_the_seat_and_the_story_so_far(scene):
    scene.reply(3, "I hide.", From="Carla <player3@example.com>")
    scene.reply(3, "/quit yes")
    assert "Only the host" in scene.reply(2, f"/invite {ADDRESSES[3]} for Zoë")
    scene.reply(1, f"/invite {ADDRESSES[3]} for Zoë")
    assert all(
        words in scene.read(4) for words in ("the part of Zoë", "FIVE LINES", PROSE, "I hide.")
    )
    scene.reply(4, "/story I come out.", From="Dana <player4@example.com>")
    posts = scene.export["posts"][-2:]
    assert [(post["seat"], post["player"]) for post in posts] == [(3, "Carla"), (3, "Dana")]


def test_the_next_present_player_hosts_while_the_host_is_away(scene):
    assert "Only the host" in scene.reply(2, "/pace 12h")
    scene.reply(1, "/away")
    scene.reply(2, "/pace 12h")
    assert scene.game.pace == timedelta(hours=12)


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("/name Anna B.", "name", "Anna B."),
        ("/language Deutsch", "language", "de"),
        ("/timezone europe/berlin", "time_zone", "Europe/Berlin"),
        ("/time zone New York.", "time_zone", "America/New_York"),
        ("/zeitzone UTC+2", "time_zone", "Etc/GMT-2"),
        ("/quiet 11pm to 7:30", "quiet_from", time(23)),
        ("/quiet off", "quiet_until", time(0)),
        ("/daysoff Saturdays and Sonntag", "days_off", [5, 6]),
        ("/mail Daily", "mail", "daily"),
        ("/receipts on", "receipts", True),
    ],
)
def test_every_setting_works_by_mail(table, typed, field, value):
    assert table.reply(2, typed)
    assert getattr(table.player(2), field) == value


@pytest.mark.parametrize(
    "typed",
    [
        "/name a@example.com",
        "/language fr",
        "/timezone Mars",
        "/quiet 25-8",
        "/daysoff never",
        "/mail lots",
        "/away until whenever",
    ],
)
def test_a_bad_setting_is_refused(table, typed):
    assert "Nothing was posted." in table.reply(2, typed)


def test_subjects_to_avoid_reach_the_framer_without_a_name(invite):
    table = invite()
    table.reply(2, "/avoid harm to children\n/offscreen torture")
    assert table.posts == []
    mail = table.cast().read(1)
    assert "* Leave out: harm to children\n* Keep off screen: torture" in mail


def test_help_lists_the_commands(table):
    assert "/sacrifice 1 for WHO" in table.reply(2, "/help")


@pytest.mark.parametrize(
    "typed",
    [
        "/avoid spiders\n\nThanks,\nAnna",
        "/avoid\nspiders\nThanks, Anna",
        "It is personal. Anna\n/avoid spiders",
    ],
)
def test_words_around_a_subject_do_not_put_a_name_to_it(scene, typed):
    assert "Anna" in scene.reply(2, typed)
    assert ([subject.text for subject in scene.game.subjects.all()], scene.posts[1:]) == (
        ["spiders"],
        [],
    )


def test_a_sentence_confirms_quitting(scene):
    scene.reply(3, "/quit")
    scene.reply(3, "Yes, I'm sure.")
    assert (scene.state.seat(3).quit, len(scene.posts)) == (True, 1)


def test_a_newcomers_hello_is_not_story(scene):
    scene.reply(3, "/quit yes")
    scene.reply(1, f"/invite {ADDRESSES[3]} for Zoë")
    scene.reply(4, "Sure, I'm in!")
    assert scene.posts[-1] == (3, "ooc", "Sure, I'm in!")


@pytest.mark.parametrize("words", ["don't wait for me", "die Kinder sind krank"])
def test_ordinary_words_after_away_are_no_date(scene, words):
    scene.reply(3, f"/away {words}")
    assert (scene.seat(3).away_until, scene.posts[-1]) == (None, (3, "ooc", words))


def test_leaving_orders_does_not_end_an_absence(scene):
    scene.reply(3, "/away until 3d")
    scene.reply(3, "/order norescue")
    assert (scene.state.seat(3).away, scene.state.seat(3).orders.never_rescues) == (True, True)


def test_two_characters_of_one_name_are_told_apart_by_colour(invite):
    table = invite().cast(1, 3)
    table.reply(2, "/character Ruth Okafor\nHer cousin.")
    assert "Ruth Okafor (Red) against Ruth Okafor (Blue)." in table.frame().challenge().read(3)
