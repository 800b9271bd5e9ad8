import subprocess
import sys

import pytest
from django.conf import settings

from games import box
from games.actions import lobby
from games.api import requests
from games.models import Game
from tests.api.program import Program, program, refusal
from tests.mails import text_of
from tests.site.test_limits import use_up
from tests.table import ADDRESSES, PROSE, sweep
from tests.views.visitor import Visitor
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

PLAN = {"title": "Dawn", "addresses": ADDRESSES[1:3]}


@pytest.fixture
def host(db, clock):
    return Program(Player.objects.at(ADDRESSES[0]))


def pages(reader, limit, after=""):
    while True:
        page = reader.read("/events", after=after, limit=limit)
        yield page
        after = page["cursor"]
        if not page["more"]:
            return


def test_my_films_begin_with_those_that_wait_for_me(table):
    other = lobby.create_film(lobby.Plan("Another", [ADDRESSES[1]], open_seats=2))
    sweep()
    films = program(table, 2).get("/films/").json()["films"]
    assert [(each["slug"], each["seat"], each["your_move"]) for each in films] == [
        (other.slug, 1, True),
        (table.game.slug, 2, False),
    ]
    assert [each["deadline"] for each in films] == ["2027-01-05T12:00:00Z", None]


def test_a_film_says_what_is_asked_and_what_answers_it(scene):
    scene.now(3, "/avoid spiders")
    film = program(scene.challenge(), 2).film
    [question] = film["questions"]
    assert (question["kind"], question["options"]) == ("answer", ["accept", "backdown"])
    assert [each["id"] for each in film["options"] if each["answers"]] == question["options"]
    assert film["options"][0]["label"] == "Accept"
    assert [seat["name"] for seat in film["seats"]] == ["Ruth Okafor", "Bob", "Zoë"]
    assert film["conflict"]["challenger"]["rollers"] == [{"seat": 1, "supporters": []}]
    assert film["subjects"] == ["Leave out: spiders"]


def test_a_paused_film_asks_nothing(scene):
    scene.now(1, "/pause")
    film = program(scene, 2).film
    assert (film["status"], film["questions"], film["waits"]) == ("paused", [], [])


def test_pages_of_any_size_give_the_same_events(scene):
    bob = program(scene, 2)
    bob.move("done")
    for order in ["order-pass", "order-clear"] * 8:
        program(scene, 3).move(order)
    bob.move("undo")
    scene.win()
    [whole] = pages(bob, 200)
    assert [event for page in pages(bob, 1) for event in page["events"]] == whole["events"]
    assert "Bob is done with the scene." not in [event["caption"] for event in whole["events"]]
    [roll] = [event for event in whole["events"] if event["kind"] == "rolled"]
    assert [(die["seat"], die["value"]) for die in roll["dice"]] == [(1, 6), (2, 1)]
    posts = [event["post"]["number"] for event in whole["events"] if event["post"]]
    assert posts == [1, 2, 3, 4, 5]


def test_a_cursor_gets_only_what_is_new(scene):
    bob = program(scene, 2)
    cursor = bob.read("/events")["cursor"]
    assert bob.read("/events", after=cursor) == {"events": [], "cursor": cursor, "more": False}
    scene.reply(3, "X-card 4")
    [event] = bob.read("/events", after=cursor)["events"]
    assert event["about_posts"] == [4]


def test_a_wrong_cursor_or_limit_is_named(scene):
    bob = program(scene, 2)
    for after in ("3", "0" * 20, "\0"):
        assert refusal(bob.get(f"{bob.home}/events", after=after)) == (422, "invalid")
    assert "“after”" in bob.get(f"{bob.home}/events", cursor="3").json()["message"]
    assert "limit" in bob.get(f"{bob.home}/events", limit=201).json()["message"]


def test_a_new_film_sends_its_invitations_once(host):
    plan = PLAN | {"addresses": ["Bob <PLAYER2@example.com>", ADDRESSES[0]], "open_seats": 1}
    plan |= {"pace": "2 days", "board": "short", "house_rules": ["opening_advance"]}
    plan |= {"own_name": "Ann", "language": "de", "setting": "A ferry.\0", "starter": 2}
    first, again = host.post("/films", plan, "k"), host.post("/films", plan, "k")
    assert (first.status_code, again.status_code, again.content) == (201, 201, first.content)
    assert refusal(host.post("/films", PLAN, "k")) == (422, "key_reused")
    sweep()
    film = host.get(f"/films/{first.json()['slug']}").json()
    assert (film["pace_seconds"], film["board"]["escape"]) == (2 * 24 * 3600, 6)
    assert (film["setting"], film["house_rules"]) == ("A ferry.", ["opening_advance"])
    assert film["join_url"] == first.json()["join_url"] == Game.objects.get().join_url
    assert [seat["empty"] for seat in film["seats"]] == [False, False, True]
    assert "Ann" in text_of(OutgoingMail.objects.get(to=ADDRESSES[1]).message())
    assert Player.objects.find(ADDRESSES[1]).language == "de"


def test_a_new_film_can_have_its_own_captions_and_cards(host):
    cards = {suit: [f"{suit} {n}" for n in range(6)] for suit in box.SUITS}
    made = host.post("/films", PLAN | {"captions": list("abcdefghi"), "cards": cards})
    film = host.get(f"/films/{made.json()['slug']}").json()
    assert film["board"]["captions"] == list("abcdefghi")
    assert [card.split()[0] for card in film["you"]["cards"]] == list(box.SUITS)


def test_every_board_can_be_chosen():
    assert requests.NewFilm.json_schema()["properties"]["board"]["enum"] == list(box.BOARDS)


def test_a_bad_plan_names_its_cause_and_leaves_nothing(host):
    for change, cause in [
        ({"title": " "}, "needs a title"),
        ({"addresses": ["bob"]}, "“bob” is not an email address"),
        ({"addresses": []}, "three to six players"),
        ({"pace": "soon"}, "not a pace"),
        ({"starter": 5}, "no seat 5"),
        ({"language": "fr"}, "en, de"),
        ({"setting": "a" * 2001}, "2000 characters"),
    ]:
        response = host.post("/films", PLAN | change)
        assert refusal(response) == (422, "invalid")
        assert cause in response.json()["message"]
    assert (Game.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize("limit", [limits.FILMS, limits.INVITATIONS_SENT])
def test_the_days_limits_hold(host, limit):
    use_up(limit, Player.objects.get().pk)
    assert refusal(host.post("/films", PLAN)) == (429, "too_fast")
    assert not Game.objects.exists()


def test_the_shelf_and_its_stories_need_no_token(scene):
    scene.now(2, "/story\nBob bars the door with a jukebox.")
    scene.publish()
    anyone, slug = Program(), scene.game.slug
    [poster] = anyone.get("/stories", q="jukebox\0").json()["stories"]
    assert (poster["slug"], poster["hits"][0]["post"]) == (slug, 5)
    assert anyone.get("/stories", page=2).json() == {"stories": [], "page": 2, "more": False}
    story = anyone.get(f"/stories/{slug}").json()
    [chapter] = story["chapters"]
    assert (chapter["label"], chapter["title"]) == ("Scene 1", "The Diner")
    told = [(each["author"], each["text"]) for each in chapter["passages"] if each["post"]]
    assert told == [("Ruth Okafor", PROSE), ("Bob", "Bob bars the door with a jukebox.")]
    assert story["cast"][2]["description"] == "A regular at the diner."


def test_wrong_routes_and_methods_are_refused_in_json(host):
    assert refusal(host.get("/movies")) == (404, "not_found")
    response = host.post("/stories", {})
    assert (refusal(response), response["Allow"]) == ((405, "wrong_method"), "GET")


def test_the_site_leads_to_the_description_which_needs_nothing_from_elsewhere(db):
    assert 'href="/api/"' in Visitor(None).open("/").html
    guide, response = Visitor(None).open("/api/"), Program().get("/openapi.json")
    assert 'href="/api/v1/openapi.json"' in guide.html
    assert Program().get("/").json()["openapi"] == f"{settings.SITE_URL}/api/v1/openapi.json"
    assert "http" not in response.content.decode().replace('"type": "http"', "")
    manual = (settings.PACKAGE_DIR.parent / "docs" / "api.md").read_text()
    for path, methods in response.json()["paths"].items():
        route = path.removeprefix("/api/v1/").format(slug="SLUG", number="N", id="ID")
        for method in methods:
            assert f"{method.upper()} {route}" in guide
            assert f"{method.upper()} {route}" in manual


@pytest.mark.slow
def test_the_site_starts_without_ninja():
    code = (
        "import sys, django, django.urls; django.setup(); django.urls.reverse('api_root');"
        "sys.exit('ninja' in sys.modules or 'pydantic' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=settings.PACKAGE_DIR.parent, check=True)
