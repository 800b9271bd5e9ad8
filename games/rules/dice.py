"""Dice that anyone can check once the seed is revealed."""

import hashlib
import hmac
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol

SEED_BYTES = 32
FACES = 6
# The largest multiple of six in a byte; higher bytes would favour low faces.
FAIR_BYTES = 252


class Dice(Protocol):
    def die(self, roll: int, seat: int) -> int: ...

    def pick(self, draw: int, among: int) -> int: ...


@dataclass(frozen=True)
class SeededDice:
    seed: bytes = field(repr=False)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed).hexdigest()

    def die(self, roll: int, seat: int) -> int:
        # All 32 bytes being too high has a chance of 2 ** -192.
        return next(b for b in self._digest(f"{roll}:{seat}") if b < FAIR_BYTES) % FACES + 1

    def pick(self, draw: int, among: int) -> int:
        return int.from_bytes(self._digest(f"card:{draw}")) % among

    def _digest(self, message: str) -> bytes:
        return hmac.digest(self.seed, message.encode("ascii"), "sha256")


def odds(ours: int, theirs: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chances to win, tie and lose with so many dice on each side."""
    win = tie = Fraction(0)
    for face in range(1, FACES + 1):
        our_best = Fraction(face**ours - (face - 1) ** ours, FACES**ours)
        theirs_lower = Fraction(face - 1, FACES) ** theirs
        win += our_best * theirs_lower
        tie += our_best * (Fraction(face, FACES) ** theirs - theirs_lower)
    return win, tie, 1 - win - tie
