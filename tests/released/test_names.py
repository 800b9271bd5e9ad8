"""Every public name of a release imports from its old path, and takes its old arguments."""

import inspect
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.released import surface
from zombiecinema.retired.finder import OldPaths
from zombiecinema.retired.tables import AREAS, MOVED

HERE = Path(__file__).parent


def look_up(path):
    """Like `resolve_name`, but the fields of forms and dataclasses count too."""
    module, _, names = path.partition(":")
    thing = import_module(module)
    for name in filter(None, names.split(".")):
        fields = {*getattr(thing, "base_fields", ())}
        fields.update(*map(inspect.get_annotations, getattr(thing, "__mro__", ())))
        thing = getattr(thing, name, None) if name in fields else getattr(thing, name)
    return thing


def try_old_calls(thing, spelled):
    """Raises TypeError unless the longest and shortest old calls fit, by place and by name."""
    words = [word for word in spelled.split(", ") if word]
    star = next((n for n, word in enumerate(words) if word.startswith("*")), len(words))
    placed, named = words[:star], [word for word in words[star:] if not word.startswith("*")]
    signature = inspect.signature(thing)
    for keep in (lambda word: True, lambda word: not word.endswith("=")):
        first = [word.rstrip("=") for word in placed if keep(word)]
        rest = {word.rstrip("="): None for word in named if keep(word)}
        signature.bind(*first, **rest)
        if not any(each.kind is each.POSITIONAL_ONLY for each in signature.parameters.values()):
            signature.bind(**dict.fromkeys(first), **rest)
        for name, value in signature.bind(*first, **rest).arguments.items():
            if isinstance(value, str) and name != value:
                raise TypeError(f"{name} stands where {value} stood")


def broken_among(lines):
    broken = sorted({line for line in lines if line[0] == "@"} - set(surface.names()))
    for line in (line for line in lines if line[0] != "@"):
        path, bracket, spelled = line.removesuffix(")").partition("(")
        try:
            thing = look_up(path)
            if bracket:
                try_old_calls(thing, spelled)
        except (ImportError, AttributeError, TypeError) as problem:
            broken.append(f"{line}: {problem}")
    return broken


@pytest.mark.parametrize("release", sorted(HERE.glob("names-*.txt")), ids=lambda file: file.stem)
def test_released_names_import_and_take_their_arguments(release):
    broken = broken_among(release.read_text("utf-8").splitlines())
    assert not broken, "\n".join(broken)


def test_each_kind_of_name_outside_python_is_listed_and_missed_when_it_goes():
    samples = [
        "@api POST /api/v1/films/{slug}/moves",
        "@command token --read-only",
        "@field text",
        "@header X-Zombie-Cinema-Owes",
        "@mail-command /nächste next",
        "@route /films/<slug:slug>/move/ move",
        "@setting MAIL_ADDRESS",
        "@task games.sweep",
    ]
    assert broken_among([*samples, "@task games.gone"]) == ["@task games.gone"]


def test_each_table_entry_stands_once_and_leads_where_it_says():
    assert max(Counter(old for area in AREAS for old in area.MOVED).values(), default=1) == 1
    for old, new in MOVED.items():
        if "." not in old.partition(":")[2]:
            assert look_up(old) is resolve_name(new), old


def test_the_rules_alone_bring_the_hook_and_need_no_library():
    program = "import sys, games.rules.decide; print(type(sys.meta_path[0]).__name__)"
    without_libraries = [sys.executable, "-S", "-c", program]
    assert subprocess.check_output(without_libraries, cwd=HERE.parent.parent) == b"OldPaths\n"


def test_modules_names_and_members_can_all_move(tmp_path, monkeypatch):
    (tmp_path / "props").mkdir()
    (tmp_path / "props/new.py").write_text("AXE = 1\ndef swing(self, times): return self, times")
    (tmp_path / "props/kept.py").write_text("class Bat: pass")
    moved = {
        "props.old": "props.kept",
        "props.old:AXE": "props.new:AXE",
        "props.kept:Bat.swing": "props.new:swing",
        "props.split:HATCHET": "props.new:AXE",
    }
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [OldPaths(moved), *sys.meta_path])
    from props import kept, old
    from props.split import HATCHET

    bat = old.Bat()
    assert old is kept
    assert (old.AXE, HATCHET, bat.swing(2)) == (1, 1, (bat, 2))
    assert not hasattr(old, "SAW")
