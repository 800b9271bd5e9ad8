import re

import markdown

from games.archive.exports import FORMATS, export
from games.archive.story import story_of
from games.models import Letter
from games.rules.evolve import fold
from tests.table import PROSE


def test_the_json_export_has_the_promised_fields(scene):
    scene.load_dice(4, 2, 6).challenge().reply(2, "/accept")
    scene.reply(3, "/support Ruth")
    film = scene.export
    assert (film["format"], film["title"], film["status"]) == (1, "Last Orders", "playing")
    assert film["board"].items() >= {"zombies": 0, "start": 5, "escape": 9, "marker": 1}.items()
    assert film["dice"] == {"commitment": scene.game.dice.commitment, "seed": None}
    assert (
        film["seats"][1].items()
        >= {"seat": 2, "character": "Bob", "space": 4, "fate": None, "away": False}.items()
    )
    assert film["waits"] == [
        {"seat": 1, "kind": "narrate", "deadline": "2027-01-05T12:00:00+00:00"}
    ]
    assert film["rolls"] == [
        {
            "number": 1,
            "winner": "challenger",
            "dice": [
                {"seat": 1, "rolled_by": 1, "side": "challenger", "value": 4},
                {"seat": 2, "rolled_by": 2, "side": "challenged", "value": 2},
                {"seat": 3, "rolled_by": 1, "side": "challenger", "value": 6},
            ],
        }
    ]
    assert (
        film["posts"][3].items() >= {"number": 4, "seat": 1, "kind": "frame", "text": PROSE}.items()
    )


def test_no_export_holds_an_address_a_key_a_draft_or_the_seed(scene):
    scene.reply(2, "A secret draft.\n/oops")
    secrets = ["example.com", "secret draft", scene.game.seed, scene.game.join_token]
    secrets += Letter.objects.values_list("key", flat=True)
    for name in FORMATS:
        assert [secret for secret in secrets if secret.encode() in export(scene.pk, name)] == []


def test_a_finished_film_reads_as_a_story_and_its_events_fold_to_its_state(invite):
    table = invite(board="short").cast().frame()
    table.reply(2, "I run.\n\n((brb))")
    table.reply(3, "A tank rolls in.")
    table.now(1, "/veto 7 4")
    table.win().play_to_the_credits()
    story = story_of(table.game)
    assert [chapter.heading for chapter in story.chapters] == [
        "Scene 1: The Diner",
        "Interlude",
        "Finale",
        "Credits",
    ]
    assert [p.caption or p.post.text for p in story.chapters[0].passages] == [
        PROSE,
        "I run.",
        "Who gets the keys?",
        "Ruth Okafor prevails over Bob.",
        PROSE,
    ]
    assert table.export["dice"]["seed"] == table.game.seed
    assert fold(row.load() for row in table.game.events.order_by("number")) == table.state


def test_a_refused_framing_makes_no_chapter(table):
    table.frame(1, "/peril Bob").reply(2, "/refuse")
    table.reply(1, "/frame Second Try\nA quiet street.")
    assert [chapter.heading for chapter in story_of(table.game).chapters] == ["Scene 1: Second Try"]


def test_players_text_stays_text_in_the_markdown_export(invite):
    table = invite(title="<script>a</script>").cast()
    table.reply(1, "/frame <b>[x](y)\n<img src=x> ![x](https://example.com/x.png) *fine*")
    html = markdown.markdown(export(table.pk, "md").decode())
    tags = {"h1", "h2", "h3", "p", "em", "strong", "a", "hr", "ul", "li"}
    assert set(re.findall(r"<(\w+)", html)) <= tags
    assert "<em>fine</em>" in html
