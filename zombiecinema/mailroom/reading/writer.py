"""What we know of a mail's sender, which tells their signature from their story."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from zombiecinema.mailroom.reading.endings import Ending

_TITLE = re.compile(
    r"\b(?:dr|prof|dipl|ing|mr|mrs|ms|mx|herr|frau|phd|mba|[mb]\.?(?:sc|a)|jr|i\.\s?[av])\b\.?"
    r"|\((?:s?he|they|sie|er)/[\w/]+\)",
    re.I,
)
_NAME = re.compile(r"[^\W\d_]+\.?(?:(?:[ '’-]|(?<=\.))[^\W\d_]+\.?){0,4}")
_PARTICLES = {"von", "van", "de", "der", "den", "zu", "la", "di", "da", "bin", "al"}
# What stands in From where nobody has put a name.
_NO_NAME = {"info", "mail", "email", "post", "office", "contact", "kontakt", "hello", "hallo"}
_NO_NAME |= {"admin", "user", "player", "me", "my", "the", "and", "und", "no", "yes", "ja"}
_SHORTEST_PET_NAME = 3


def name_words(text: str) -> list[str]:
    """The words of a name, alike however it is spelled: "Jörg", "Joerg" and "jorg"."""
    bare = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(character for character in bare if not unicodedata.combining(character))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[aou])e", "", bare))


def as_name(text: str) -> str:
    """The text without titles and degrees, if it has the shape of a name; otherwise ""."""
    name = " ".join(_TITLE.sub("", text).split()).strip(" ,-") if len(text) < 80 else ""
    if not _NAME.fullmatch(name) or re.search(r"\w\w\.", name):
        return ""
    return name


def is_capitalised(name: str) -> bool:
    return all(word[0].isupper() or word in _PARTICLES for word in name.split())


@dataclass(frozen=True)
class Writer:
    names: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()
    # Everyone in the film, whose names are story even where a player has the same one.
    characters: tuple[str, ...] = ()
    endings: tuple[Ending, ...] = ()

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of their names, and of their addresses before the @."""
        named = (re.split(r"[@+]", name)[0] for name in (*self.names, *self.addresses))
        return frozenset(word for name in named for word in name_words(name[:200])) - _NO_NAME

    @cached_property
    def cast_words(self) -> frozenset[str]:
        words = name_words(" ".join(self.characters))
        return frozenset(word for word in words if len(word) > 1) - _PARTICLES - {"the", "die"}

    def is_called(self, text: str) -> bool:
        """Whether this is their name, a part of it, or their initials."""
        words = [word for word in name_words(as_name(text)) if word not in _PARTICLES]
        initials = {word[0] for word in self.words}
        if len(words) == 1 and len(words[0]) in (2, 3) and text.isupper():
            words = words if words[0] in self.words else list(words[0])
            if len(set(words)) < len(words) or text in ("OK", "NO", "JA"):
                return False
        return bool(words) and (
            "".join(words) in self.words
            or all(word in self.words or word in initials for word in words)
        )

    def may_be_called(self, text: str) -> bool:
        """Also true of "Alex" for Alexandra, "Jens" for jensm@, and a surname that is new to us."""
        if self.is_called(text):
            return True
        name = as_name(text)
        if not (words := name_words(name)) or not (is_capitalised(name) or " " not in name):
            return False
        first, last = words[0], words[-1]
        return any(
            (len(first) >= _SHORTEST_PET_NAME and known.startswith(first))
            or known in (first, first[0] + last, first + last[0])
            for known in self.words
        )
