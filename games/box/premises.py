"""Ready premises, so that a host need not think one up."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources


@dataclass(frozen=True)
class ReadyPremise:
    title: str
    setting: str
    opening: str

    @property
    def place(self) -> str:
        """The setting's first sentence."""
        return f"{self.setting.partition('. ')[0]}."

    @property
    def rest(self) -> str:
        return f"{self.setting.removeprefix(self.place)} {self.opening}".strip()


@cache
def premises(language: str) -> dict[str, ReadyPremise]:
    """Returns them by name, each in this language or else in English."""
    data = tomllib.loads((resources.files(__package__) / "premises.toml").read_text("utf-8"))
    return {name: ReadyPremise(**each.get(language, each["en"])) for name, each in data.items()}
