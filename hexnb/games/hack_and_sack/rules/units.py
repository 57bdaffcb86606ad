"""Units (III to V): the sides, the types, the kinds with rules of their own, and their records."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexnb.engine import state as engine
from hexnb.engine.records import quickly_made

KRYLON, JERSEY = SIDES = ("krylon", "jersey")
SIDE_TITLES = {KRYLON: "the Krylons", JERSEY: "New Jersey"}
LAND, WATER, SPACE = TYPES = ("land", "water", "space")

ACCOUNTANT = "accountant"
BATTLESHIP = "uss-new-jersey"
BRUCE = "bruce-springsteen"
CENTURION = "centurion"
COW = "jersey-cow"
FRIGATE = "star-frigate"
GUARD = "guard-infantry"
HOPAT_CONG = "hopat-cong"
LAWYER = "lawyer"
LONGSHIP = "longship"
SENATOR = "senator"
SPECIALISTS = (
    *(ACCOUNTANT, BATTLESHIP, BRUCE, CENTURION, COW, FRIGATE),
    *(GUARD, HOPAT_CONG, LAWYER, LONGSHIP, SENATOR),
)


@dataclass(frozen=True, slots=True)
class Counter:
    """What is printed on a kind of counter (III.B), and how many there are."""

    name: str
    side: str
    type: str
    attack: int
    defend: int
    move: int
    range: int
    capacity: int
    count: int
    about: str
    marks: Mapping[str, str]
    like: str
    """The shipped kind whose rules it follows: itself, unless an override has added it."""


@quickly_made
@dataclass(frozen=True, slots=True)
class Unit(engine.Unit):
    """A counter in play. `spent` and `stopped` last for one movement phase."""

    confused: bool = False
    carrier: str | None = None
    spent: float = 0
    stopped: bool = False

    def moved(self, to: str, spent: float, *, stopped: bool) -> "Unit":
        """Give this unit's record once it has gone to a hex, with so many MP spent in all."""
        return Unit(self.id, self.kind, self.side, to, self.confused, self.carrier, spent, stopped)


def enemy_of(side: str) -> str:
    """Name the other side."""
    return JERSEY if side == KRYLON else KRYLON
