"""The practice film's seats, and its words in each language."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from django.utils.translation import get_language

# Wilma hosts, so that the visitor has nothing to arrange.
WILMA, THEO, VISITOR = 1, 2, 3
STAND_INS = {WILMA: "wilma", THEO: "theo"}
# The first three turns.
QUARREL, SACRIFICE, OWN_SCENE = 1, 2, 3


def script() -> dict[str, Any]:
    """Returns the premise, the stand-ins' lines and the examples, in the active language."""
    scripts = _scripts()
    return scripts.get(get_language() or "en", scripts["en"])


@cache
def _scripts() -> dict[str, dict[str, Any]]:
    files = (each for each in resources.files(__name__).iterdir() if each.name.endswith(".toml"))
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8")) for file in files
    }
