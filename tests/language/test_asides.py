import pytest

from games.actions import markup
from games.audience import prose
from games.audience.masking import masked_html
from games.language.asides import aside_spans
from games.language.parse import Part, parse
from games.lexicon.verbs import Verb


def html(text):
    return markup.render([text])[text]


@pytest.mark.parametrize(
    ("text", "story", "talk"),
    [
        ("She runs ((brb)) to the door.", "She runs to the door.", "brb"),
        ("((sorry)) She runs.", "She runs.", "sorry"),
        ("She runs ((ok?)).", "She runs.", "ok?"),
        ("She runs((brb))home.", "She runs home.", "brb"),
        ("((one)) She runs. ((two))", "She runs.", "one\n\ntwo"),
        ("She runs.\n((brb))\nShe falls.", "She runs.\nShe falls.", "brb"),
        ("She runs. ((back\nat six)) She falls.", "She runs. She falls.", "back\nat six"),
        ("She runs. ((one\n\ntwo))", "She runs.", "one\n\ntwo"),
        ("She runs. ((late (dentist))) Rain.", "She runs. Rain.", "late (dentist)"),
        ("She runs. ((sorry :))) Rain.", "She runs. Rain.", "sorry :)"),
        ("She runs (fast ((brb))) home.", "She runs (fast) home.", "brb"),
        ("She runs. *((brb))* Rain.", "She runs. Rain.", "brb"),
        ("*She runs ((brb)) home.*", "*She runs home.*", "brb"),
        ("He says:((brb)) run.", "He says: run.", "brb"),
    ],
)
def test_an_aside_is_split_off_wherever_it_stands_in_new_and_in_stored_posts(text, story, talk):
    assert parse(text) == [Part(None, text=story), Part(Verb.OOC, text=talk)]
    stored = html(text)
    assert prose.without(stored, aside_spans(prose.text_of(stored))) == html(story)


def test_an_aside_on_a_commands_line_is_split_off():
    assert parse("/frame The Diner ((sorry))") == [
        Part(Verb.FRAME, "The Diner"),
        Part(Verb.OOC, text="sorry"),
    ]


@pytest.mark.parametrize(
    "text", ["Sad :(( then glad :))", "It is ((2+3)*(4+5)).", "He ((never closes"]
)
def test_other_brackets_are_story(text):
    assert parse(text) == [Part(None, text=text)]


@pytest.mark.parametrize(
    "address",
    [
        *("**ann**@example.org", "ann@**example**.org", "**ann@**example.org", "ann@example.*org*"),
        *("a**nn@exa**mple.org", "[ann](https://x.example)@example.org", "~~ann~~@example.org"),
    ],
)
def test_an_address_is_masked_whatever_marks_are_in_it(address):
    assert (
        prose.text_of(masked_html(html(f"Write to {address} & wait."))) == "Write to […] & wait.\n"
    )
