"""What a host can mend by mail, and what the others hear of it."""

import pytest

from games.archive.exports import FORMATS, export
from games.models import Subject
from tests.cast import ADDRESSES, PROSE
from tests.mails import owes, text_of
from tests.relays import Provider
from tests.table import sweep
from tests.views.visitor import visit
from zombiecinema import environment
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def seated(table):
    return [s.player and s.player.email for s in table.game.seated() if not s.has_left]


def test_the_host_changes_the_premise_and_the_starter_and_everyone_hears(invite):
    table = invite(opening="A bell rings.")
    assert "Only the host" in table.reply(2, "/title Mine")
    assert "up to 120" in table.reply(1, f"/title {'x' * 121}")
    table.reply(1, "/title “Night Bus”\n/setting\nA ferry,\nin 1987.\n/opening none\n/starter 3")
    film = table.export
    assert (film["title"], film["setting"], film["opening"]) == (
        "Night Bus",
        "A ferry,\nin 1987.",
        "",
    )
    assert "It is now: A ferry, in 1987." in table.read(3)
    assert table.last(3)["Subject"].endswith("Night Bus")
    assert table.cast().waits == {(3, "frame")}
    assert "already begun" in table.now(1, "/starter 2")
    assert "can't be called off" in table.now(1, "/cancel")
    table.now(1, "/titel Nachtbus")
    assert "Nachtbus" in visit(table, 2).open("/films/search/?q=nachtbus")


def test_any_player_proposes_a_setting_and_the_host_adopts_it(invite):
    table = invite(setting="A diner.")
    assert "You proposed a setting" in table.reply(2, "/setting A lighthouse.")
    table.reply(3, "Ein Sanatorium.\n/schauplatz")
    assert table.game.setting == "A diner."
    assert "Adopt the setting of post 2" in table.read(1)
    assert "add the number of its post: 1, 2" in table.reply(1, "/adopt")
    assert "Only the host" in table.reply(2, "/adopt 1")
    table.now(1, "Adopt the setting of post 1")
    assert table.game.setting == "A lighthouse."


def test_a_withdrawn_invitation_holds_nothing_up_and_its_invitee_is_told(invite):
    table = invite(4).cast(1, 2, 3)
    invitation = table.last(4)
    assert "Only the host" in table.reply(2, "/remove 4")
    assert "has no seat" in table.reply(1, "/remove nobody@example.com")
    assert "just one player" in table.reply(1, "/remove 4, 3")
    assert "so the film begins" in table.reply(1, f"/remove {ADDRESSES[3].upper()}")
    assert table.waits == {(1, "frame")}
    assert "has been withdrawn" in table.read(4)
    assert "Kit" in table.reply(4, "/character Kit\nLate.", to=invitation)
    assert len(table.state.seats) == 3
    assert "1 of the 2 needed" in table.now(1, "/remove Bob")
    assert not table.state.seat(2).quit


@pytest.mark.parametrize(
    "correction",
    ["/invite {new} for {old}", "/remove {old}\n/invite {new}", "/einladen {new} für 4"],
)
def test_correcting_an_address_does_not_let_the_film_begin_meanwhile(invite, correction):
    table = invite(4).cast(1, 2, 3)
    table.reply(1, correction.format(old=ADDRESSES[3], new=ADDRESSES[4]))
    assert seated(table) == [*ADDRESSES[:3], ADDRESSES[4]]
    assert (table.waits, owes(table.last(5))) == ({(4, "cast")}, {"cast"})
    assert "has been withdrawn" in table.read(4)


def test_a_removed_player_takes_their_character_along_and_the_link_does_not_readmit_them(invite):
    table = invite(4).cast(2)
    assert "free only once" in table.reply(1, "/invite new@example.com for Bob")
    table.reply(1, "/remove Bob")
    assert "has removed you" in table.read(2)
    assert [post["status"] for post in table.export["posts"]] == ["withdrawn"]
    bob, link = visit(table, 2), f"/join/{table.game.join_token}/"
    assert "has removed you" in bob.open().post(link)
    assert ADDRESSES[1] not in seated(table)
    table.reply(1, f"/invite {ADDRESSES[1]}")
    assert seated(table) == ADDRESSES[:4]


def test_calling_off_asks_first_tells_everyone_and_leaves_no_wait(invite):
    table = invite().cast(2)
    assert "Only the host" in table.reply(2, "/cancel yes")
    assert "Call this film off for good?" in table.reply(1, "/cancel")
    table.reply(1, "No")
    assert table.waits
    table.reply(1, "/cancel")
    table.reply(1, "yes")
    assert (table.export["status"], table.export["waits"]) == ("cancelled", [])
    assert all("has been called off" in table.read(seat) for seat in (1, 2, 3))
    assert all(export(table.pk, name) for name in FORMATS)
    assert "was called off" in table.reply(3, "/character Zoë\nToo late.")
    for path in ("", "/films/"):
        assert "The film was called off." in visit(table, 2).open(path)
    assert "The End" not in visit(table, 2).open("story/")
    mails = OutgoingMail.objects.count()
    table.wait(100)
    assert OutgoingMail.objects.count() == mails
    assert not table.publish().game.public


def test_the_link_is_renewed(invite):
    table = invite()
    old = table.game.join_url
    assert old in table.read(1)
    assert old not in table.read(2) + table.reply(2, "/link")
    assert "Only the host" in table.reply(2, "/newlink")
    assert "no longer works" in table.reply(1, "/newlink")
    assert table.game.join_url != old
    assert table.game.join_url in table.read(1)


def test_hosting_goes_only_to_someone_who_has_joined(invite):
    table = invite(4)
    assert "has not joined" in table.reply(1, "/host 2")
    table.reply(3, "/ooc Count me in.")
    table.reply(1, "/quit yes")
    assert table.state.acting_host == 3
    assert "Only the host" in table.reply(2, "/title Mine")
    seen = (
        visit(table, 3).open().html + visit(table, 3).open("host/").html + table.now(3, "/status")
    )
    assert not [address for address in (ADDRESSES[1], ADDRESSES[3]) if address in seen]
    # The first host's seat does not carry the hosting to whoever is invited to it.
    table.reply(3, "/invite new@example.com")
    assert (seated(table)[0], table.state.acting_host) == ("new@example.com", 3)
    table.cast(4).reply(3, "/gastgeber Dunne")
    assert table.state.acting_host == 4
    assert "You host this film" in table.read(4)


def test_a_film_whose_host_leaves_before_anyone_answers_waits_for_the_first_who_does(invite):
    table = invite(4)
    table.reply(1, "/quit yes")
    assert visit(table, 2).open("host/").response.redirect_chain
    table.cast(4)
    assert table.state.host == 4


def test_an_invitation_by_mail_leaves_the_links_seat_alone_unless_the_table_is_full(invite):
    table = invite(4, open_seats=1)
    assert "1 seat is still kept for the link" in table.reply(1, "/invite five@example.com")
    assert seated(table)[4:] == [None, "five@example.com"]
    assert "a seat that was kept for the link" in table.reply(1, "/invite six@example.com")


def test_the_host_hears_at_once_of_an_invitation_that_did_not_arrive(invite, settings):
    with Provider() as relay:
        settings.MAIL_RELAY = environment.relay(relay.url)
        relay.refuse("RCPT", "550 5.1.1 No such user", only=[ADDRESSES[2]])
        table = invite()
        sweep()
        letter = table.read(1)
        assert f"The invitation to {ADDRESSES[2]} was not delivered." in letter
        assert "1 player short" in letter
        assert f"{ADDRESSES[2]} not delivered" in visit(table, 1).open()
        assert ADDRESSES[2] not in visit(table, 2).open().html
        table.reply(1, f"/invite {ADDRESSES[3]} for 3")
        assert f"{ADDRESSES[3]} invited" in visit(table, 1).open()
        assert table.outgoing(3).count() == 1


def test_the_host_hears_at_once_that_the_film_is_short(invite):
    table = invite()
    table.reply(3, "/quit yes")
    assert "1 player short" in table.read(1)
    assert f"{ADDRESSES[2]} (declined)" in table.read(1)
    Player.objects.filter(pk=Player.objects.at("quiet@example.com").pk).update(mail="off")
    assert "takes no mail from us" in table.reply(1, "/invite quiet@example.com")
    assert "quiet@example.com not delivered" in visit(table, 1).open()


def away_for_a_round(table, until):
    table.now(2, f"/away {until}")
    for seat in (1, 3):
        table.now(seat, "/pass")
    assert table.seat(2).is_free


def test_a_seat_offered_in_mid_film_is_corrected_and_withdrawn_and_hosts_nothing(table):
    table.reply(2, "/quit yes")
    table.now(1, f"/invite {ADDRESSES[3]} for Bob")
    table.now(1, f"/invite {ADDRESSES[4]} for Bob")
    assert "has been withdrawn" in table.read(4)
    assert "You are offered the part of Bob" in table.read(5)
    assert f"{ADDRESSES[4]}: invited" in visit(table, 1).open()
    table.now(1, "/remove Bob")
    assert "has been withdrawn" in table.read(5)
    table.now(1, f"/invite {ADDRESSES[5]}")
    table.now(1, "/away")
    assert table.state.acting_host == 3
    table.reply(6, "/ooc Here I am.")
    assert table.state.acting_host == 2


def test_a_player_who_is_away_until_a_date_loses_their_seat_only_knowingly(table):
    away_for_a_round(table, "until 1 March")
    bob = visit(table, 2)
    form, old_mail = bob.open(), table.last(2)
    refused = visit(table, 1).press("Send the invitation", address=ADDRESSES[3])
    assert refused.text.count("means to come back") == 2
    assert "means to come back" in table.now(1, f"/invite {ADDRESSES[3]} for Bob")
    assert ADDRESSES[1] in seated(table)
    table.reply(1, "Offer the seat")
    assert seated(table)[1] == ADDRESSES[3]
    assert "the host gave your seat" in table.read(2)
    assert "Bob is back at last" in table.reply(2, f"Bob is back at last. {PROSE}", to=old_mail)
    page = form.press("Table talk", text="Did I miss much?")
    assert page.response.status_code == 200
    for shown in (page, bob.open()):
        assert all(w in shown for w in ("gave your seat", "Did I miss much?", "back at last"))


def test_only_its_author_corrects_a_subject_and_the_table_learns_nothing(invite):
    table = invite()
    table.reply(2, "/avoid spidres")
    table.reply(2, "/avoid dogs")
    table.reply(3, "/avoid dogs")
    assert "You have listed no subject" in table.reply(1, "/unavoid dogs")
    assert "Name one of your own subjects: dogs; spidres" in table.reply(2, "/unavoid")
    events, mails = table.game.last_event, len(table.mails(1))
    table.reply(2, "Sorry, a typo.\n/unavoid Spidres\n/avoid spiders\n/streichen dogs")
    assert sorted(Subject.objects.values_list("text", flat=True)) == ["dogs", "spiders"]
    assert (table.game.last_event, len(table.mails(1))) == (events, mails)

    page = visit(table, 2).open("subjects/")
    assert page.fields["subject"] == ["spiders"]
    assert "not one of the subjects" in visit(table, 1).open().post(
        page.response.request["PATH_INFO"], action="unlist", row=page.fields["row"]
    )
    page.press("Save", subject="big spiders", off_screen="on")
    assert "Keep off screen: big spiders" in visit(table, 1).open()
    visit(table, 3).open("subjects/").press("Take it off the list")
    assert Subject.objects.count() == 1


def test_a_card_offer_is_refused_or_accepted_and_says_what_each_got(invite):
    table = invite()
    card = table.state.seat(1).cards[0]
    name = table.export["seats"][0]["cards"][0].partition(":")[0].partition(".")[0]
    table.reply(1, f"/trade {card + 1} with 2")
    for answer in ("I accept", "/accept"):
        assert "which of yours do you give" in table.reply(2, answer)
    assert "or to the whole film?" in table.now(2, "No thanks")
    table.reply(2, "Refuse the card of Red")
    assert (table.state.offers, "refuses the card" in table.read(1)) == ((), True)
    table.reply(1, f"/trade {card + 1} with 2")
    assert "Accept, and give Red" in text_of(table.last(2))
    page = visit(table, 2).open()
    assert "Refuse the card of Red" in page.buttons
    page = page.press(next(label for label in page.buttons if label.startswith("Accept, and")))
    assert f"and got “{name}”" in page
    assert card in table.state.seat(2).cards
    sweep()
    assert "Red gets “" in table.read(1)
