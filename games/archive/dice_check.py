"""Every roll of a film, worked out afresh from the seed that it shows."""

from dataclasses import dataclass

from games.archive.story import Story
from games.audience.captions import outcome
from games.audience.thread import ShownDie
from games.rules import events as e
from games.rules.dice import SeededDice


@dataclass(frozen=True)
class CheckedDie:
    die: ShownDie
    message: str
    # None while the seed is secret.
    expected: int | None

    @property
    def holds(self) -> bool:
        return self.expected == self.die.value


@dataclass(frozen=True)
class CheckedRoll:
    number: int
    outcome: str
    anchor: str
    dice: list[CheckedDie]


@dataclass(frozen=True)
class DiceCheck:
    rolls: list[CheckedRoll]

    @property
    def dice(self) -> list[CheckedDie]:
        return [die for roll in self.rolls for die in roll.dice]

    @property
    def wrong(self) -> int:
        return sum(not die.holds for die in self.dice)


def check_dice(story: Story) -> DiceCheck:
    film = story.film
    seeded = SeededDice(bytes.fromhex(film.seed)) if film.seed else None
    rolls = []
    for entry in story.entries:
        if isinstance(roll := entry.event, e.Rolled):
            dice = [
                CheckedDie(
                    die,
                    f"{roll.number}:{die.owner.seat}",
                    seeded.die(roll.number, die.owner.seat) if seeded else None,
                )
                for die in entry.dice
            ]
            scenes = (c for c in story.chapters if c.first_event <= entry.number <= c.last_event)
            anchor = next((scene.anchor for scene in scenes), "")
            rolls.append(CheckedRoll(roll.number, outcome(film, roll), anchor, dice))
    return DiceCheck(rolls)
