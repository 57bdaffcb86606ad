"""The questions that a result can leave: who takes the losses, where to retreat, who advances."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, IllegalAction, one_of, whole_number
from hexnb.engine.flow import Addressed
from hexnb.engine.words import counted, listed
from hexnb.games.classic.rules import movement
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.ground import Ground, Hexes
from hexnb.games.classic.rules.state import COMBAT, State, Step, Unit
from hexnb.games.classic.rules.victory import eliminate
from hexnb.kit.retreats import retreat_paths

STAY = Action("stay")


def lose_step(step: Step, unit: Unit, why: str, rule: str, victor: str | None = None) -> None:
    """Weaken a unit, or eliminate it if this step was its last."""
    if unit.losses + 1 >= step.state.counter(unit).steps:
        eliminate(step, unit, f"is eliminated{why}", rule, victor)
        return
    step.put(replace(unit, losses=unit.losses + 1))
    text = f"{step.state.name(unit)} loses a step{why}."
    step.log("loss", text, rule, unit.side, units=[unit.id], path=[unit.hex])
    if not unit.fought:
        step.conceal(unit.side, f"A unit in {unit.hex} loses a step{why}.")


@lru_cache(maxsize=4096)
def _toward(ground: Ground, h: str, foes: tuple[str, ...]) -> Hexes:
    """Give the neighbors of a hex that are nearer to one of some foes than it is to any."""
    distance = ground.distance
    gap = min(distance(h, foe) for foe in foes)
    return frozenset(n for n in ground.touching(h) if any(distance(n, foe) < gap for foe in foes))


def ways_back(
    state: State, unit: Unit, length: int, away: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    """Give a path to each hex that a unit can retreat to, from enemies in the hexes `away`."""
    front, ground = state.fronts[unit.side], state.setup.ground
    barred = front.enemies | front.zone | _toward(ground, unit.hex, away)
    return retreat_paths(unit.hex, length, ground.touching, state.map.distance, barred, front.full)


@dataclass(frozen=True)
class Question(Addressed[State]):
    """A question about some of the units in a battle. With one answer, it is not asked."""

    units: tuple[str, ...]

    phases = COMBAT
    reaction = True

    def answers(self, state: State) -> list[Action]:
        """List what can be done with the units, if anything."""
        raise NotImplementedError

    def actions(self, state: State) -> list[Action]:
        return self.answers(state) or [STAY]

    def automatic(self, state: State) -> Action | None:
        first, *others = self.actions(state)
        return None if others else first

    def mended(self, state: State) -> Self | None:
        return self if state.living(self.units) else None

    def on_stay(self, step: Step, action: Action) -> None:
        if STAY not in self.actions(step.state):
            raise self.out_of_place(step.state, action)
        step.pop()

    def chosen(self, state: State, action: Action) -> Unit:
        """Find the unit that an answer names."""
        unit = state.unit(action.unit)
        if unit.id not in self.units:
            names = state.names(state.living(self.units))
            raise IllegalAction(f"This choice is only for {names}.", self.rule)
        return unit


@dataclass(frozen=True)
class Losses(Question):
    """The owner gives up so many steps or, in an exchange, whole units of so much strength."""

    victor: str
    owed: int
    exchange: bool = False

    name = "losses"
    rule = "Losses"

    def check(self, state: State) -> None:
        one_of("side", self.victor, state.setup.sides)

    def prompt(self, state: State) -> str:
        if self.exchange:
            return f"{titled(self.owner)}: give up units with an attack of {self.owed} or more."
        return f"{titled(self.owner)}: choose who loses {counted(self.owed, 'step')}."

    def answers(self, state: State) -> list[Action]:
        units = sorted(state.living(self.units), key=lambda u: state.attack(u) + state.defend(u))
        return [Action("lose", unit.id) for unit in units if self.owed > 0]

    def automatic(self, state: State) -> Action | None:
        units = state.living(self.units)
        if self.exchange:
            # If even all but the weakest would not be enough, everyone goes.
            enough = sum(sorted(map(state.attack, units))[1:]) >= self.owed
        else:
            enough = sum(state.counter(u).steps - u.losses for u in units) > self.owed
        return super().automatic(state) if enough else self.actions(state)[0]

    def on_lose(self, step: Step, action: Action) -> None:
        unit = self.chosen(step.state, action)
        owed = self.owed - (step.state.attack(unit) if self.exchange else 1)
        step.pop()
        if owed > 0:
            step.push(replace(self, owed=owed))
        if self.exchange:
            eliminate(step, unit, "is lost in the exchange", self.rule, self.victor)
        else:
            lose_step(step, unit, "", self.rule, self.victor)


@dataclass(frozen=True)
class Retreat(Question):
    """The owner takes each unit back, in any order. One that has nowhere to go is lost."""

    victor: str
    length: int
    away: tuple[str, ...]

    name = "retreat"
    rule = "Retreats"

    def check(self, state: State) -> None:
        one_of("side", self.victor, state.setup.sides)
        whole_number("length", self.length, 1, 4)
        if not [state.map.hex(h) for h in self.away]:
            raise HexnbError("away must name a hex.")

    def prompt(self, state: State) -> str:
        names = state.names(state.living(self.units))
        return f"{titled(self.owner)}: retreat {names} by {counted(self.length, 'hex', 'hexes')}."

    def answers(self, state: State) -> list[Action]:
        units = state.living(self.units)
        ways = ((u, ways_back(state, u, self.length, self.away)) for u in units)
        moves = [Action("retreat", unit.id, h) for unit, hexes in ways for h in hexes]
        return moves or [Action("retreat", unit.id) for unit in units[:1]]

    def on_retreat(self, step: Step, action: Action) -> None:
        state = step.state
        unit = self.chosen(state, action)
        ways = ways_back(state, unit, self.length, self.away)
        if action.to not in (ways or [None]):
            options = f"It can go to {', '.join(sorted(ways))}." if ways else "It is trapped."
            raise IllegalAction(
                f"{state.name(unit)} must retreat {counted(self.length, 'hex', 'hexes')}, clear "
                f"of enemies and their zones, to a hex with room. {options}",
                self.rule,
            )
        step.swap(replace(self, units=tuple(name for name in self.units if name != unit.id)))
        if action.to:
            movement.travel(step, unit, ways[action.to], "retreat", self.rule)
        else:
            eliminate(step, unit, "cannot retreat, and is eliminated", self.rule, self.victor)


@dataclass(frozen=True)
class Advance(Question):
    """Attackers may follow into the hexes that the defenders have left."""

    hexes: tuple[str, ...]

    name = "advance"
    rule = "Advance"

    def prompt(self, state: State) -> str:
        return f"{titled(self.owner)}: advance into {listed(self.hexes)}, or stay."

    def answers(self, state: State) -> list[Action]:
        front, links = state.fronts[self.owner], state.setup.links
        free = [h for h in self.hexes if h not in front.enemies and h not in front.full]
        units = [unit for unit in state.living(self.units) if state.counter(unit).move]
        return [
            STAY,
            *(Action("advance", u.id, h) for u in units for h in free if h in links[u.hex]),
        ]

    def on_advance(self, step: Step, action: Action) -> None:
        unit = self.chosen(step.state, action)
        if not action.to or Action("advance", unit.id, action.to) not in self.answers(step.state):
            text = (
                "A unit that can move may advance only into a hex it has emptied, if it has room."
            )
            raise IllegalAction(text, self.rule)
        step.swap(replace(self, units=tuple(name for name in self.units if name != unit.id)))
        movement.travel(step, unit, [action.to], "advance", self.rule)

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()
        step.state.stack[-1].apply(step, action)
