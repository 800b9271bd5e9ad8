import pytest

from games.actions import blocking, erasure, lobby
from games.actions.record import locked
from games.language.publishing import Consent, read_consent
from tests.mails import text_of
from tests.table import PROSE
from tests.views.visitor import Visitor, visit


def anyone(table):
    return Visitor(None, table.game.public_path)


def is_on_show(table):
    opens = anyone(table).open().response.status_code == 200
    assert opens == (table.game.title in anyone(table).open("/stories/")) == table.game.public
    return opens


def test_a_film_is_public_only_while_every_player_agrees(scene):
    assert "Agreed so far: 1 of 3." in scene.reply(1, "/public yes")
    scene.reply(2, "/öffentlich ja")
    assert not is_on_show(scene)
    assert scene.game.public_url in scene.reply(3, "/Public Yes.")
    assert is_on_show(scene)
    assert PROSE in anyone(scene).open()
    scene.reply(2, "/public no way")
    assert not is_on_show(scene)


@pytest.mark.parametrize(
    ("typed", "consent"),
    [
        ("yes please!", Consent(True)),
        ("Ja, gerne 👍", Consent(True)),
        ("on", Consent(True)),
        ("yes, as Ann.", Consent(True, "Ann")),
        ("ja als „Jörg B.“", Consent(True, "Jörg B.")),
        ("off", Consent(False)),
        ("no, not with scene 2", Consent(False)),
    ],
)
def test_consent_is_read_as_people_type_it(typed, consent):
    assert read_consent(typed) == consent


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "yes?",
        "yes as long as I am not named",
        "yes if you cut scene 2",
        "yes as me@example.com",
    ],
)
def test_anything_but_a_clear_yes_is_no_consent(scene, typed):
    assert "Nothing was posted." in scene.reply(1, f"/public {typed}")
    assert scene.seat(1).agrees is None


def test_a_film_is_not_public_before_it_begins(invite):
    table = invite().cast(1, 2).publish()
    assert not is_on_show(table)
    assert is_on_show(table.cast(3))


def test_the_table_is_not_told_who_said_no(scene):
    before = scene.export["events"], len(scene.mails(1))
    scene.reply(2, "/public no")
    assert (scene.export["events"], len(scene.mails(1))) == before
    assert "Agreed so far: 0 of 3." in visit(scene, 1).open("public/")


def test_the_credits_ask_with_a_preview_and_the_players_own_gaps(credits_roll):
    table = credits_roll
    ruth, bob = table.read(1), table.read(2)
    assert ruth.index("The credits roll.") < ruth.index("May anyone read this film?")
    assert f"{table.game.url}public/" in bob
    assert "“Fill the gap at post 6”\n  “Ruth Okafor prevails over Bob.”" in ruth
    assert "Fill the gap" not in bob
    assert "May anyone read this film?" in visit(table, 1).open()
    assert "Post 6: Ruth Okafor prevails over Bob." in visit(table, 1).open("public/")

    preview = visit(table, 1).open(table.game.public_path)
    assert "A preview." in preview
    assert PROSE in preview
    assert not is_on_show(table)


def test_a_plain_yes_is_consent_only_where_nothing_else_was_asked(credits_roll):
    table = credits_roll
    table.reply(1, "Yes")
    assert table.seat(1).agrees is None
    table.play_to_the_credits()
    for seat in (1, 2, 3):
        table.reply(seat, "Yes!")
    assert is_on_show(table)
    assert f"anyone can read it:\n{table.game.public_url}" in table.read(1)
    assert "May anyone" not in table.read(1)


@pytest.mark.parametrize(
    "words", ["No", "Yes, fine by me!", f"I would rather keep this private. {PROSE}"]
)
def test_an_answer_in_plain_words_never_publishes_or_becomes_the_credits(credits_roll, words):
    assert credits_roll.reply(1, words)
    assert {text for _, kind, text in credits_roll.posts if kind == "credits"} <= {PROSE}
    assert not credits_roll.seat(1).agrees


def test_a_no_to_the_news_that_it_is_public_is_heard(credits_roll):
    table = credits_roll.play_to_the_credits().publish()
    assert "You keep the film private." in table.reply(1, "Nein, bitte doch nicht öffentlich.")
    assert not is_on_show(table)
    assert "You keep the film private." in table.reply(2, "No")


@pytest.mark.parametrize("rest", ["/acept", "/xcard 4", "/narrate\nNot owed."])
def test_a_no_counts_whatever_becomes_of_the_rest_of_its_message(scene, rest):
    scene.publish().reply(2, f"/public no\n{rest}")
    assert "You keep the film private." in scene.read(2)
    assert not is_on_show(scene)


def test_a_blocked_player_keeps_their_answer_and_can_take_it_back(scene):
    bob = scene.publish().player(2)
    blocking.block(bob)
    blocking.unblock(bob)
    assert is_on_show(scene)
    blocking.block(bob)
    scene.reply(2, "/public no")
    assert not is_on_show(scene)


def test_the_table_is_told_when_a_deleted_account_settles_it(scene):
    scene.reply(2, "/public no")
    erasure.delete_account(scene.player(3))
    assert "so their posts stay private" in scene.reply(1, "/public yes")
    erasure.delete_account(scene.player(2))
    assert "deleted their account without agreeing" in scene.now(1, "/public yes")


def test_a_name_is_never_suggested_and_is_kept_by_a_second_yes(scene):
    scene.reply(1, "/name Ann Private")
    assert visit(scene, 1).open("public/").fields["credit"] == [""]
    scene.reply(1, "/public yes as Ann")
    assert "names you as Ann." in scene.reply(1, "/public yes")


def test_the_page_takes_consent_a_name_and_content_notes(scene):
    ruth, bob = visit(scene, 1), visit(scene, 2)
    stale = bob.open("public/")
    refused = ruth.open("public/").press("Yes, anyone may read it", credit="a@b.de", notes=["gore"])
    assert (refused.fields["credit"], refused.fields["notes"]) == (["a@b.de"], ["gore"])
    refused.press("Yes, anyone may read it", credit="Ann <3")
    stale.press("Yes, anyone may read it", notes=["animals", "nonsense"])
    scene.reply(3, "/public yes as Cleo")
    story = anyone(scene).open()
    assert "Ruth Okafor played by Ann <3" in story
    assert "Zoë played by Cleo" in story
    assert "Content notes: Gore, Harm to animals." in story
    assert "Content notes: Gore, Harm to animals." in anyone(scene).open("/stories/")


@pytest.fixture
def left(invite):
    """The fourth player wrote a character, and quit. The others would show the film."""
    table = invite(4).cast().frame()
    table.reply(4, "/quit yes")
    for seat in (1, 2, 3):
        table.reply(seat, "/public yes")
    return table


def test_a_former_player_is_asked_once_and_can_answer_by_mail(left):
    assert not is_on_show(left)
    question = left.last(4)
    assert "your words are still part of it" in text_of(question)
    assert PROSE not in text_of(question)
    left.reply(1, "/public yes as Ann")
    assert left.last(4)["Message-ID"] == question["Message-ID"]
    assert "/public no" in left.reply(4, "No, I am not sure")
    left.reply(4, "yes", to=question)
    assert is_on_show(left)
    before = left.posts
    left.reply(4, "/public no\nI would rather not.", to=question)
    assert (is_on_show(left), left.posts) == (False, before)


def test_a_former_player_can_answer_on_the_site(left):
    former = Visitor(left.player(4), "/films/")
    former.press("Yes, anyone may read it")
    assert is_on_show(left)
    former.press("No, keep it private")
    assert not is_on_show(left)


def test_a_newcomer_makes_a_public_film_private_until_they_agree(left):
    left.reply(4, "/public yes as Danny")
    with locked(left.pk) as game:
        heir = lobby.invite(game, left.seat(1), "heir@example.com", 4)
    assert not is_on_show(left)
    newcomer = Visitor(heir.player, left.game.get_absolute_url())
    assert "May anyone read this film?" in newcomer.open()
    newcomer.open("public/").press("Yes, anyone may read it", credit="Eve")
    assert "Father Dunne played by Danny and Eve" in anyone(left).open()
