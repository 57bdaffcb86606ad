"""The `[assignment]` table, which makes a scenario file or a design into homework."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, NamedTuple

from hexnb.engine import spelling
from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.files.checking import check_count, located, parsed
from hexnb.files.overrides import MOST_CHARACTERS
from hexnb.files.saves import Saved, check_format, terse

FORMAT = 1
TABLE = "assignment"
KINDS = {"reach": "hex", "hold": "hex", "destroy": "unit", "keep": "unit", "win": ""}
"""Each kind of goal, and what it is about."""
MOST_GOALS, MOST_HINTS, MOST_STEPS, MOST_TURNS = 10, 10, 1000, 15
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Goal:
    """What must come true, and how often. With a chance of 0, the dice that fell decide."""

    kind: str
    hex: str | None = None
    unit: str | None = None
    chance: str | int | float = "1"

    @property
    def needed(self) -> Fraction:
        """The chance, as a number."""
        typed = str(self.chance).replace(" ", "")
        try:
            # An exponent could ask for a number with a billion digits.
            if "e" not in typed.lower():
                chance = Fraction(typed.removesuffix("%")) / (100 if "%" in typed else 1)
                if 0 <= chance <= 1:
                    return chance
        except (ValueError, ZeroDivisionError):
            pass
        raise HexnbError(f'A chance is from 0 to 1, like "2/3" or "50%", not {typed[:20]!r}.')


@dataclass(frozen=True)
class Step:
    """Some actions of the solution, given at once."""

    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Assignment:
    """What a teacher sets. Without `last_turn`, it lasts until another side's phase begins."""

    title: str
    goals: tuple[Goal, ...]
    last_turn: int | None = None
    hints: tuple[str, ...] = ()
    idea: str = ""
    seed: int = 1
    solution: tuple[Step, ...] = ()


class Read(NamedTuple):
    """An assignment, and the position that it starts from."""

    assignment: Assignment
    start: Saved


def read(table: object) -> Assignment:
    """Read the table as it was typed."""
    with located(TABLE):
        data = spelling.table("setting", table, ("format", *(f.name for f in fields(Assignment))))
        check_format(data.pop("format", 1), FORMAT)
        if isinstance(goals := data.get("goals"), list):
            data["goals"] = [_respelled(goal) for goal in goals]
    found: Assignment = parsed(Assignment, data, TABLE)
    with located(TABLE):
        return checked(found)


def _respelled(typed: object) -> dict[str, Any]:
    goal = spelling.table("field of a goal", typed, (f.name for f in fields(Goal)))
    goal["kind"] = spelling.spelled("kind of goal", goal.get("kind"), KINDS)
    if "hex" in goal:
        goal["hex"] = spelling.hex_label(goal["hex"])
    if isinstance(goal.get("unit"), str):
        goal["unit"] = spelling.word(goal["unit"])
    return goal


def checked(assignment: Assignment) -> Assignment:
    """Refuse what makes no sense in any position."""
    title = " ".join(assignment.title.split())
    if not assignment.goals:
        raise HexnbError("It needs a goal.")
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise HexnbError(f"It needs a title, of up to {_LONGEST_TITLE} characters.")
    whole_number("seed", assignment.seed, 0)
    check_count("goals", len(assignment.goals), MOST_GOALS)
    check_count("hints", len(assignment.hints), MOST_HINTS)
    check_count("steps in its solution", len(assignment.solution), MOST_STEPS)
    for text in (*assignment.hints, assignment.idea):
        check_count("characters in one text", len(text), MOST_CHARACTERS)
    for goal in assignment.goals:
        about, _ = KINDS[goal.kind], goal.needed
        given = {name for name in ("hex", "unit") if getattr(goal, name) is not None}
        if given != {about} - {""}:
            takes = f"a {about} and nothing else" if about else "no hex or unit"
            raise HexnbError(f"A goal to {goal.kind} takes {takes}.")
    return replace(assignment, title=title)


def describe(assignment: Assignment) -> Mapping[str, Any]:
    """Write the table."""
    return {"format": FORMAT, **terse(assignment)}
