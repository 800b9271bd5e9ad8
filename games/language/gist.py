"""Sums up a story's texts for the shelf: their phrases, their length and their language."""

from dataclasses import dataclass, field

from games.language import phrase_filter, tongue
from games.language.keywords import keywords


@dataclass
class Summary:
    phrases: bytearray = field(default_factory=phrase_filter.empty)
    words: int = 0
    common: dict[str, int] = field(default_factory=dict)

    def add(self, text: str, counts: bool = True) -> None:
        words = keywords(text)
        phrase_filter.add(self.phrases, words)
        if counts:
            self.words += len(words)
            for language, count in tongue.count_common(words).items():
                self.common[language] = self.common.get(language, 0) + count

    @property
    def fields(self) -> dict[str, object]:
        """What a `Gist` row stores."""
        return {
            "phrases": bytes(self.phrases),
            "words": self.words,
            "common": self.common,
            "language": tongue.likeliest(self.common, self.words),
        }
