"""Every route of the API, walked by outsiders; and what a seat must not learn of another."""

import pytest

from games.models import Draft, Game
from tests.api.program import ROOT, Program, program, refusal
from tests.table import PROSE
from tests.views.test_privacy import everything, outsider
from zombiecinema.accounts.models import ApiAnswer, Player


def routes(slug, draft=0):
    """Yields the method and URL of each route that the OpenAPI document has."""
    for path, methods in Program().get("/openapi.json").json()["paths"].items():
        for method in methods:
            yield method.upper(), path.format(slug=slug, number=4, id=draft)


def call(reader, method, url, body):
    if method == "POST":
        return reader.post(url.removeprefix(ROOT), body)
    return reader.client.generic(method, url)


def all_seen_by(reader, slug):
    """Returns the bytes of every answer to a GET, with the events one to a page."""
    urls = [url for method, url in routes(slug) if method == "GET"]
    seen, after = [reader.client.get(url).content for url in urls], ""
    while (page := reader.read("/events", after=after, limit=1))["events"]:
        seen.append(repr(page).encode())
        after = page["cursor"]
    return b"\n".join([*seen, repr(page).encode()]).decode()


OUTSIDERS = ["signed out", "stranger", "other film", "replaced", "dropped"]


@pytest.mark.parametrize(
    "who", ["quit", *(pytest.param(who, marks=pytest.mark.slow) for who in OUTSIDERS)]
)
def test_an_outsider_finds_nothing_private_and_no_way_to_act(invite, who):
    table = invite(5, setting="A secret place").cast(1, 2, 3, 4)
    table.now(1, "/begin")
    table.frame()
    body = {"moment": program(table, 4).film["moment"], "option": "ooc", "text": "Boo"}
    draft = Draft.objects.create(seat=table.seat(4), text="A held secret")
    reader = Program(outsider(table, who))
    game, before = table.game, everything()
    secrets = [game.title, game.slug, game.setting, PROSE, "A regular", "held secret"]
    for method, url in routes(game.slug, draft.pk):
        response = call(reader, method, url, body)
        assert not [secret for secret in secrets if secret in response.content.decode()], url
        if game.slug in url:
            no_film = call(reader, method, url.replace(game.slug, "no-such-film"), body)
            assert response.content == no_film.content
            assert response.status_code == (404 if reader.token or "/stories" in url else 401)
    assert everything() == before


def test_a_signed_in_browser_is_no_token(scene):
    browser = Program()
    browser.client.force_login(scene.player(1))
    assert refusal(browser.get(f"/films/{scene.game.slug}")) == (401, "unauthorized")


def test_a_read_only_token_reads_everything_and_changes_nothing(scene):
    draft = Draft.objects.create(seat=scene.publish().seat(1), text="Held")
    reader = program(scene, 1, read_only=True)
    body, before = {"moment": reader.film["moment"], "option": "ooc", "text": "Boo"}, everything()
    for method, url in routes(scene.game.slug, draft.pk):
        response = call(reader, method, url, body)
        assert response.status_code == (200 if method == "GET" else 403), url
        assert "no-store" in response["Cache-Control"]
    assert everything() == before


def test_a_read_only_token_gets_no_link_that_seats_people(invite):
    table = invite()
    assert program(table, 1).film["join_url"] == table.game.join_url
    assert program(table, 1, read_only=True).film["join_url"] is None


def test_a_practice_film_is_not_there(scene):
    ruth = program(scene, 1)
    body = {"moment": ruth.film["moment"], "option": "ooc", "text": "Boo"}
    Game.objects.update(practice=True)
    assert ruth.get("/films").json() == {"films": []}
    for method, url in routes(scene.game.slug):
        if scene.game.slug in url:
            assert call(ruth, method, url, body).status_code == 404, url


@pytest.mark.parametrize(
    ("option", "text"),
    [
        ("order-support:1", ""),
        ("next", "A framing for later."),
        ("ahead-backdown", ""),
        ("ahead-ally:1", ""),
        ("dance", "Words that are held."),
    ],
)
def test_what_a_seat_does_in_private_changes_no_byte_for_the_others(scene, option, text):
    ruth, zoe, slug = program(scene, 1), program(scene, 3), scene.game.slug
    before, her_own = all_seen_by(ruth, slug), zoe.film
    zoe.send(option, text)
    assert all_seen_by(ruth, slug) == before
    assert zoe.film != her_own


def test_a_sealed_side_shows_only_as_a_wait_that_is_over(scene):
    bob, zoe, slug = program(scene.challenge(), 2), program(scene, 3), scene.game.slug
    events = bob.read("/events")
    zoe.move("stayout")
    before = all_seen_by(bob, slug)
    for option in ("ally:1", "support:2"):
        zoe.move(option)
        assert all_seen_by(bob, slug) == before
    assert bob.read("/events") == events
    assert zoe.film["you"]["side"] == "You support Bob."
    bob.move("accept")
    assert "Zoë supports Bob." in all_seen_by(bob, slug)


def test_a_narration_written_ahead_is_its_authors_alone(scene):
    ruth, bob, slug = program(scene.challenge(), 1), program(scene, 2), scene.game.slug
    before = all_seen_by(bob, slug)
    ruth.move("ifwin", "She pockets the keys.")
    assert all_seen_by(bob, slug) == before
    assert "She pockets the keys." in all_seen_by(ruth, slug)


def test_a_seat_gets_no_address_seed_link_or_cards_of_another(invite):
    table = invite(4).cast(1, 2)
    game, seen = table.game, all_seen_by(program(table, 2), table.game.slug)
    cards = program(table, 3).film["you"]["cards"]
    assert len(cards) == 3
    assert [each for each in ("@", game.seed, game.join_token, *cards) if each in seen] == []


def test_an_x_card_takes_the_words_everywhere_and_names_nobody(scene):
    scene.publish()
    readers, slug = [program(scene, seat) for seat in (1, 2, 3)], scene.game.slug
    assert PROSE in Program().get(f"/stories/{slug}").content.decode()
    readers[2].move("xcard:4", key="k")
    for reader in readers:
        seen = all_seen_by(reader, slug)
        assert PROSE not in seen
        assert "The Diner" not in seen
    assert ApiAnswer.objects.get().player is None
    assert "undo" not in readers[2].options


def test_the_public_gets_the_story_alone_and_only_while_all_agree(scene):
    Player.objects.update(name="Realname")
    scene.now(2, "/ooc Among ourselves")
    program(scene, 2).move("story", "Write to bob@example.org. ((An aside))")
    anyone, slug = Program(), scene.publish().game.slug
    seen = b"".join(anyone.get(path).content for path in ("/stories", f"/stories/{slug}")).decode()
    assert "Write to" in seen
    hidden = ("Realname", "ourselves", "bob@example.org", "An aside", scene.game.seed)
    assert [each for each in hidden if each in seen] == []
    assert anyone.get("/stories", q="ourselves").json()["stories"] == []
    scene.now(3, "/public no")
    assert refusal(anyone.get(f"/stories/{slug}")) == (404, "not_found")
    assert anyone.get("/stories").json()["stories"] == []


def test_a_secret_link_opens_the_story_without_naming_the_film(scene):
    for seat in (1, 2, 3):
        scene.now(seat, "/share yes")
    response = Program().get(f"/stories/{scene.game.secret_token}")
    assert (response.json()["title"], response["X-Robots-Tag"]) == ("Last Orders", "noindex")
    assert scene.game.slug not in response.content.decode()
    assert Program().get(f"/stories/{scene.game.slug}").status_code == 404
