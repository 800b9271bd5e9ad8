import ast
import gettext
import io
import re
import shutil
import subprocess
import sys
from string import Formatter

import pytest

from games import lexicon
from games.lexicon.verbs import find_verb
from tests.e2e.services import program
from tests.e2e.site import ROOT
from tests.mails import buttons, text_of
from tests.table import PROSE
from tests.views.visitor import visit

CATALOGUE = ROOT / "games/locale/de/LC_MESSAGES"
COMMAND = re.compile(r"(?<![\w<\"/])/([^\W\d_]+)")


def entries(compiled):
    """Each translation by its original; the forms of a plural by (singular, index)."""
    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))._catalog
    return {original: words for original, words in catalogue.items() if original}


def run(name, *arguments, given=None):
    command = [program(name), *arguments]
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def placeholders(text):
    braces = {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    return braces, set(re.findall(r"%(?:\(\w+\)\w|.?)", text)), re.findall(r"<[^>]+>", text)


def marked_inside_f_strings(folder):
    """Older versions of xgettext do not see these."""
    trees = (ast.parse(path.read_bytes()) for path in folder.rglob("*.py"))
    strings = (n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.JoinedStr))
    calls = (n for string in strings for n in ast.walk(string) if isinstance(n, ast.Call))
    return {call.args[0].value for call in calls if ast.unparse(call.func) == "_"}


def offered(table, seat, label):
    """The command behind a button of their latest mail."""
    return buttons(table.last(seat))[label]


@pytest.fixture(scope="module")
def german():
    return entries((CATALOGUE / "django.mo").read_bytes())


@pytest.fixture(scope="module")
def pairs(german):
    return [(key if isinstance(key, str) else key[0], words) for key, words in german.items()]


@pytest.fixture
def mixed(table):
    """Ruth and Zoë read English, and Bob German."""
    table.reply(2, "/sprache Deutsch")
    return table


def test_every_string_in_the_source_is_translated(german, tmp_path):
    program("xgettext")
    leave_out = shutil.ignore_patterns("__pycache__", "*.po", "*.mo", "static")
    for folder in ("games", "templates", "zombiecinema"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=leave_out)
    shutil.copy(ROOT / "tests/settings.py", tmp_path / "isolated.py")
    extract = [sys.executable, "-m", "django", "makemessages", "-l", "de", "--settings", "isolated"]
    subprocess.run(extract, cwd=tmp_path, check=True)
    english = run("msgen", tmp_path / CATALOGUE.relative_to(ROOT) / "django.po")
    source = set(entries(run("msgfmt", "--use-fuzzy", "-o", "-", "-", given=english)))
    assert len(source) > 900
    # Fuzzy and empty translations are never compiled, so they count as missing.
    assert (source | marked_inside_f_strings(tmp_path)) - set(german) == set()


def test_the_compiled_catalogue_matches_its_source(german):
    assert entries(run("msgfmt", "--check", "-o", "-", CATALOGUE / "django.po")) == german


def test_every_translation_has_the_placeholders_and_markup_of_its_original(pairs):
    assert [pair for pair in pairs if placeholders(pair[0]) != placeholders(pair[1])] == []


def test_every_command_in_a_translation_is_the_german_word_for_the_original_one(pairs):
    german = lexicon.read("words")["de"]["commands"]
    named = 0
    for original, words in pairs:
        verbs = [find_verb(word) for word in COMMAND.findall(original)]
        found = COMMAND.findall(words)
        assert all(map(find_verb, found)), words
        assert not verbs or found == [german[verb.value] for verb in verbs], words
        named += len(found)
    assert named > 30


@pytest.mark.parametrize(
    ("command", "original"),
    [
        ("/mail", "Mail is one of: all, bundled, daily, owed, off."),
        (
            "/dauerauftrag",
            "An order is one of: accept, backdown, pass, support WHO, norescue, consent, clear.",
        ),
        (
            "/dauerauftrag",
            "standing orders: accept, backdown, pass, support WHO, norescue, consent, clear",
        ),
    ],
)
def test_every_argument_in_a_german_list_is_accepted(mixed, german, command, original):
    arguments = german[original].partition(": ")[2].rstrip(".").replace("NAME", "Ruth").split(", ")
    lines = [f"{command} {argument}" for argument in arguments]
    receipt = mixed.reply(2, "\n".join([*lines, "/mail alle"]))
    assert "Verstanden:" in receipt


def test_the_german_examples_of_paces_and_dates_are_accepted(mixed):
    mixed.reply(1, "/sprache de")
    for command, mistake in (("/tempo", "flott"), ("/abwesend bis", "irgendwann")):
        refusal = mixed.now(1, f"{command} {mistake}").partition(f"{mistake}“")[2]
        examples = re.findall(r"„(.+?)“", refusal.partition("\n")[0])
        assert len(examples) >= 3
        for example in examples:
            assert "Verstanden:" in mixed.reply(1, f"{command} {example}")


def test_each_player_at_a_table_gets_mail_in_their_own_language(mixed):
    mixed.frame()
    for subtype in ("plain", "html"):
        bob, zoe = (text_of(mixed.last(seat), subtype) for seat in (2, 3))
        assert "== Zombie Cinema: über dieser Zeile antworten ==" in bob
        assert "Du bist in dieser Szene. Was tust du?" in bob
        assert "Nur Vorzeichen." in bob
        assert "== Zombie Cinema: reply above this line ==" in zoe
        assert "You are in this scene. What do you do?" in zoe
        assert "Only signs." in zoe


def test_deadlines_are_written_the_german_way(mixed):
    mixed.frame()
    assert "Bis Di., 5. Jan., 12:00 UTC." in mixed.read(2)
    assert "By Tue 5 Jan, 12:00 UTC." in mixed.read(3)


def test_each_player_sees_the_page_in_their_own_language(mixed):
    mixed.frame()
    assert "Du bist dran" in visit(mixed, 2).open()
    assert "Your move" in visit(mixed, 3).open()


def test_a_german_plays_a_conflict_and_a_sacrifice_with_the_commands_that_mail_offers(mixed):
    mixed.frame().load_dice(1, 6).challenge()
    assert offered(mixed, 2, "Annehmen") == "/annehmen"
    mixed.reply(2, offered(mixed, 2, "Annehmen"))
    mixed.reply(3, "/pass")
    assert "Bob setzt sich gegen Ruth Okafor durch." in mixed.read(2)

    mixed.reply(2, PROSE)
    assert mixed.posts[-1] == (2, "narration", PROSE)
    mixed.reply(2, "/hilfe")
    sacrifice = offered(mixed, 2, "Ein Feld für Ruth Okafor opfern")
    assert sacrifice == "/opfern 1 für Ruth"
    assert [seat["space"] for seat in mixed.export["seats"]] == [4, 6, 5]
    mixed.reply(2, f"{sacrifice}\nIch werfe ihr die Schlüssel zu.")
    assert [seat["space"] for seat in mixed.export["seats"]] == [5, 5, 5]
    mixed.reply(3, "/status")
    assert any("Bob makes a sacrifice for Ruth Okafor." in text_of(m) for m in mixed.mails(3))


def test_a_german_takes_a_side_with_the_command_that_mail_offers(mixed):
    mixed.frame().load_dice(6, 1, 1).challenge(1, 3)
    mixed.reply(3, "/accept")
    assert offered(mixed, 2, "Ruth Okafor anfeuern") == "/unterstützen Ruth"
    mixed.reply(2, offered(mixed, 2, "Partei für Ruth Okafor"))
    assert [seat["space"] for seat in mixed.export["seats"]] == [6, 6, 4]
