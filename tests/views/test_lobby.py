import pytest

from games.models import Game
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player


@pytest.fixture
def newcomer(db):
    return Visitor(Player.objects.at("new@example.com", "en"))


@pytest.mark.parametrize("path", ["/", "/how-to-play/"])
def test_the_game_is_explained_to_anyone(db, path):
    assert "We tell a zombie film together." in Visitor(None).open(path)


def test_a_film_is_set_up_once_with_all_that_was_chosen(newcomer):
    form = newcomer.open("/films/new/")
    chosen = {
        "title": "Night Bus",
        "addresses": "Ann <ann@example.com>, new@example.com",
        "open_seats": 1,
        "pace": "2d",
        "starter": 2,
        "board": "short",
        "house_rules": "backing_down_loses",
        "language": "de",
        "captions": "a\nb\nc\n\nd\ne\nf\n",
    }
    assert "Who will you play?" in form.press("Set up the film", **chosen)
    form.press("Set up the film", **chosen)
    game = Game.objects.get()
    state = game.state
    assert (len(state.seats), state.marker, state.board.escape, game.pace.days) == (3, 2, 6, 2)
    assert state.house_rules.backing_down_loses
    assert game.captions[3] == {"own": "d"}
    assert Player.objects.get(email="ann@example.com").language == "de"


@pytest.mark.parametrize(
    ("addresses", "sentence"),
    [("ann@example.com", "this makes 2"), ("ann@example.com bob", "is not an email address")],
)
def test_a_mistake_keeps_the_form_filled_in(newcomer, addresses, sentence):
    page = newcomer.open("/films/new/").press("Set up the film", title="Bus", addresses=addresses)
    assert sentence in page
    assert (page.fields["title"], page.fields["addresses"]) == (["Bus"], [addresses])
    page.press("Set up the film", addresses="ann@example.com bob@example.com")
    assert Game.objects.count() == 1


def test_the_link_seats_a_player_by_post_and_keeps_their_address_from_the_host(invite, newcomer):
    table = invite(2, open_seats=1)
    page = newcomer.open(f"/join/{table.game.join_token}/")
    assert not table.game.seats.filter(player__email="new@example.com").exists()
    assert "Who will you play?" in page.press("Take a seat")
    assert "new@example.com" not in visit(table, 1).open().html


def test_the_link_asks_a_stranger_to_sign_in(invite):
    link = f"/join/{invite().game.join_token}/"
    page = Visitor(None).open(link).press("Sign in to take a seat")
    assert page.response.redirect_chain[0][0] == f"/accounts/login/?next={link}"


def test_the_link_is_kind_when_the_film_is_full_or_has_begun(invite, newcomer):
    assert "Every seat is taken" in newcomer.open(f"/join/{invite(6).game.join_token}/")
    table = invite()
    page = newcomer.open(f"/join/{table.game.join_token}/")
    table.cast()
    assert "This film has begun" in page.press("Take a seat")


def test_the_host_invites_in_a_language_of_their_choice(invite):
    table = invite()
    page = visit(table, 1).press("Send the invitation", address="nobody", text="Ruth is")
    assert "is not an email address" in page
    page = page.press("Send the invitation", address="kai@example.com", language="de")
    assert table.game.seated()[3].player.language == "de"
    assert page.typed == "Ruth is"


def test_nobody_else_invites(invite):
    table = invite()
    bob = visit(table, 2)
    assert "Only the host" in bob.open().post(f"{bob.home}invite/", address="kai@example.com")


def test_the_host_begins_changes_the_pace_and_offers_a_free_seat(invite):
    table = invite(4).cast(1, 2, 3)
    ruth = visit(table, 1)
    ruth.press("Yes, begin without them")
    assert "The pace is now 3 days." in ruth.press("Change the pace", pace="3d")
    visit(table, 3).press("Yes, leave for good")
    ruth.press("Send the invitation", address="kai@example.com")
    assert table.game.seated()[2].player.email == "kai@example.com"
