"""Ready premises, in the form for a new film and in `newgame`."""

from dataclasses import astuple
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.box.premises import premises
from games.models import Game
from games.models.film import LONGEST_SETTING, LONGEST_TITLE
from tests.cast import ADDRESSES
from tests.views.visitor import Visitor
from zombiecinema.accounts.models import Player

FERRY = premises("en")["ferry"]


def pitch():
    return Game.objects.values_list("title", "setting", "opening").get()


def set_up(language="en", button="Set up the film", **fields):
    host = Player.objects.create(email=ADDRESSES[0], name="Ada", language=language)
    page = Visitor(host).open("/films/new/")
    return page.press(button, **{"addresses": " ".join(ADDRESSES[1:3])} | fields)


def test_each_premise_is_whole_in_both_languages():
    english, german = premises("en"), premises("de")
    assert len(english) == 6
    for name, premise in english.items():
        assert set(astuple(premise)).isdisjoint(astuple(german[name]))
        for each in (premise, german[name]):
            assert 0 < len(each.title) <= LONGEST_TITLE
            assert len(each.place) < len(each.setting) + len(each.opening) <= LONGEST_SETTING


def test_a_premise_and_two_addresses_make_a_film(db):
    set_up(premise="ferry")
    assert pitch() == astuple(FERRY)


def test_it_comes_in_the_hosts_language(db):
    set_up("de", "Film anlegen", premise="ferry")
    assert pitch()[0] == "Die Nachtfähre"


def test_what_the_host_typed_stays(db):
    set_up(premise="ferry", title="Sea Legs", opening="Fog.")
    assert pitch() == ("Sea Legs", FERRY.setting, "Fog.")


def test_a_setting_of_ones_own_gets_no_opening_from_elsewhere(db):
    set_up(button="Set it up now", premise="ferry", setting="A mall in Leeds.")
    assert pitch() == (FERRY.title, "A mall in Leeds.", "")


def test_a_part_that_the_host_saw_and_deleted_stays_empty(db):
    set_up(premise="ferry", premise_shown="True", title=FERRY.title, setting=FERRY.setting)
    assert pitch() == (FERRY.title, FERRY.setting, "")


def test_a_refused_form_keeps_the_choice_and_the_words(db):
    page = set_up(premise="radio", setting="Our street.", addresses="")
    assert (page.fields["premise"], page.fields["setting"]) == (["radio"], ["Our street."])


@pytest.mark.parametrize("fields", [{}, {"premise": "moon"}, {"title": "  "}])
def test_a_film_needs_a_title_or_a_premise(db, fields):
    assert "Give the film a title, or choose a ready premise." in set_up(**fields)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], astuple(FERRY)),
        (["--language", "de"], astuple(premises("de")["ferry"])),
        (["--title", "Sea Legs", "--opening", ""], ("Sea Legs", FERRY.setting, "")),
    ],
)
def test_newgame_takes_a_premise(db, monkeypatch, flags, expected):
    # The test's database is migrated, and inside a transaction.
    monkeypatch.setattr("games.management.commands.newgame.migrate", lambda: None)
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("newgame", "--premise", "ferry", *flags, *ADDRESSES[:3], **quiet)
    assert pitch() == expected


def test_newgame_needs_a_title_or_a_premise():
    with pytest.raises(CommandError, match="--title, or choose a --premise"):
        call_command("newgame", *ADDRESSES[:3])
