"""A Bloom filter of the runs of two and three words in a film.

It may claim a run that the film lacks, but never misses one. All of a run's bits lie in one block,
so that the database can look a run up in a thousand films without reading their filters.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from games.lexicon.text import fold

BLOCK = 8
BLOCKS = 4096
BITS_A_RUN = 5
# Words count by their first letters, since a search also finds a word by those.
STEM = 3


@dataclass(frozen=True)
class Probe:
    """Where one run's bits are."""

    offset: int
    mask: int

    @classmethod
    def of(cls, stems: Sequence[str]) -> "Probe":
        digest = blake2b(" ".join(stems).encode(), digest_size=2 + BITS_A_RUN).digest()
        mask = sum({1 << byte % (8 * BLOCK) for byte in digest[2:]})
        return cls(int.from_bytes(digest[:2]) % BLOCKS * BLOCK, mask)

    def is_in(self, block: bytes) -> bool:
        return int.from_bytes(block) & self.mask == self.mask


def empty() -> bytearray:
    return bytearray(BLOCK * BLOCKS)


def add(bits: bytearray, keywords: Sequence[str]) -> None:
    """Notes each run of two and of three of these words."""
    stems = _stems(keywords)
    for probe in map(Probe.of, {*_runs(stems, 2), *_runs(stems, 3)}):
        place = slice(probe.offset, probe.offset + BLOCK)
        bits[place] = (int.from_bytes(bits[place]) | probe.mask).to_bytes(BLOCK)


def probes(keywords: Sequence[str]) -> list[Probe]:
    """Returns the probes for a phrase's first, middle and last run; none for a single word."""
    runs = list(_runs(_stems(keywords), 3 if len(keywords) > 2 else 2))
    chosen = (runs[0], runs[len(runs) // 2], runs[-1]) if runs else ()
    return [Probe.of(run) for run in dict.fromkeys(chosen)]


def _stems(keywords: Sequence[str]) -> list[str]:
    stems = {word: fold(word[: 2 * STEM])[:STEM] for word in set(keywords)}
    return [stems[word] for word in keywords]


def _runs(stems: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(stems[start:] for start in range(length)), strict=False)
