"""Combat (12.0): the odds, the table, and the phase in which each contested hex is fought."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.dice import every_fall
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.flow import Frame
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules.components import COLUMNS, RESULTS
from hexnb.games.hot_spot.rules.losses import Casualty, eliminate
from hexnb.games.hot_spot.rules.retreat import COMBAT_PHASES, Aftermath
from hexnb.games.hot_spot.rules.state import State, Step, Unit, enemy_of, id_by_place

AUTOMATIC = "automatic"
T = TypeVar("T")


def find_column(attack: int, defense: int, shift: int = 0) -> str:
    """12.4, 16.0, HO-43: round in the defender's favor, and stay on the table."""
    if not defense or not attack:
        return AUTOMATIC
    index = attack // defense + 1 if attack >= defense else 3 + defense // -attack
    last = len(COLUMNS) - 1
    return COLUMNS[max(0, min(last, max(0, min(last, index)) + shift))]


def automatic_result(attack: int) -> str:
    """12.3: engineers with no escort fall to any attack, and no attack does nothing."""
    return "X" if attack else "NE"


class Terms(NamedTuple):
    """What a combat is rolled on: its column, what is added to the die, and how they were found."""

    column: str
    pips: int
    working: str

    def read(self, step: Step) -> str:
        """12.4: roll the die, and read the table."""
        die = max(1, min(6, step.roll("combat") + self.pips))
        result: str = step.state.setup.tables["combat"][self.column][str(die)]
        return result


class Clash(NamedTuple):
    """The two sides of a combat, and their totals, which for the computer may be guesses."""

    hex: str
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    attack: int
    defense: int

    def terms(self, step: Step) -> Terms:
        """12.4: find the column, with any shift for an island or from house rules."""
        setup, attack, defense = step.state.setup, self.attack, self.defense
        if not attack:
            return Terms(AUTOMATIC, 0, "Nobody here has an attack factor.")
        if not defense:
            return Terms(AUTOMATIC, 0, "Engineers with no escort fall without a roll.")
        columns, pips = (
            setup.house.battle(step, self.attackers, self.defenders) if setup.house else (0, 0)
        )
        ground = setup.shift(self.hex)
        column = find_column(attack, defense, ground + columns)
        shifts = [f"{ground:+} for {setup.islands[self.hex].name}"] if ground else []
        shifts += [f"{columns:+} by house rule"] if columns else []
        text = f"Attack {attack} against defense {defense}: "
        if shifts:
            text += f"{find_column(attack, defense)}, shifted {listed(shifts)} to "
        die = f", with {pips:+} on the die by house rule" if pips else ""
        return Terms(column, pips, f"{text}column {column}{die}.")

    def roll(self, step: Step) -> tuple[Terms, str]:
        """12.3-12.5: find the result, and apply nothing."""
        terms = self.terms(step)
        if terms.column == AUTOMATIC:
            return terms, automatic_result(self.attack)
        return terms, self._amended(terms.read(step), step)

    def _amended(self, result: str, step: Step) -> str:
        if house := step.state.setup.house:
            return house.result(step, self.attackers, self.defenders, result, RESULTS)
        return result

    def likely_terms(self, state: State) -> list[tuple[Terms, Fraction]]:
        """List what it may be rolled on, the likeliest first. A house rule's dice give several."""
        return sorted(_tally(state, self.terms).items(), key=lambda pair: -pair[1])

    def chances(self, state: State) -> dict[str, Fraction]:
        """Give the chance of each result of `roll`. Stage by stage, far fewer dice are tried."""
        if not self.attack or not self.defense:
            return {automatic_result(self.attack): Fraction(1)}
        by_table = _then(_tally(state, self.terms), lambda terms: _tally(state, terms.read))
        return _then(by_table, lambda result: _tally(state, partial(self._amended, result)))


def _then(
    first: dict[T, Fraction], second: Callable[[T], dict[str, Fraction]]
) -> dict[str, Fraction]:
    found: dict[str, Fraction] = {}
    for outcome, chance in first.items():
        for result, share in second(outcome).items():
            found[result] = found.get(result, 0) + chance * share
    return found


def _tally(state: State, run: Callable[[Step], T]) -> dict[T, Fraction]:
    found: dict[T, Fraction] = {}
    for chance, outcome in every_fall(lambda dice: run(Step(state, dice))):
        found[outcome] = found.get(outcome, 0) + chance
    return found


def clash_in(state: State, side: str, h: str) -> Clash:
    """12.4, HO-42: everything in the hex takes part."""
    attackers, defenders = state.stack_of(side, h), state.stack_of(enemy_of(side), h)
    return Clash(h, attackers, defenders, state.attack_of(attackers), state.defense_of(defenders))


def hurts(state: State, defenders: Sequence[Unit], result: str) -> bool:
    """12.5: say whether a result costs the defenders anything. Casualties fall only on infantry."""
    return result == "X" or (result == "C" and any(map(state.is_infantry, defenders)))


def meaning(state: State, defenders: Sequence[Unit], result: str) -> str:
    """Put a result into words, for these defenders."""
    harmless = result == "C" and not hurts(state, defenders, result)
    return "no infantry to lose" if harmless else RESULTS[result]


def result_of(event: Event) -> str:
    """Read the result back from the entry that `fight` logs."""
    return event.text.rpartition(" Result ")[2].partition(":")[0]


def fight(step: Step, side: str, h: str) -> str:
    """12.3-12.5: roll for one hex and start on the result. Return the result."""
    step.keyframe()
    state = step.state
    clash = clash_in(state, side, h)
    defenders, (terms, result) = clash.defenders, clash.roll(step)
    text = (
        f"In {h}, {state.names(clash.attackers)} against {state.names(defenders)}. "
        f"{terms.working} Result {result}: {meaning(state, defenders, result)}."
    )
    ids = [unit.id for unit in (*clash.attackers, *defenders)]
    rule = "12.4" if clash.defense else "12.3"
    column = None if terms.column == AUTOMATIC else terms.column
    step.log("battle", text, rule, side, units=ids, path=[h], column=column)
    if state.setup.has_secrets:
        # HO-39: an id would tell the enemy how many of that kind there are.
        event = step.events[-1]
        step.events[-1] = replace(event, audience=(), cover=replace(event, units=()))
    step.keyframe()
    step.barrier = step.barrier or "a combat has been fought"
    step.push(Aftermath(side, h))
    if result == "X":
        eliminate(step, defenders, f"Eliminated in {h}", "12.5.3")
    elif hurts(state, defenders, result):
        step.push(Casualty(enemy_of(side), h))
    return result


def _hex_of(state: State, name: str) -> str:
    if names_a_hex(name):
        return state.setup.map.hex(name)
    if name not in state.units:
        # A bot knows the enemy's counters only by the ids in its view.
        for (side, h), stack in state.stacks.items():
            if any(name == id_by_place(side, h, depth) for depth in range(len(stack))):
                return h
    return state.unit(name).hex


def target_hex(state: State, target: Sequence[str]) -> str:
    """Read a target given as a hex, or as units in it."""
    hexes = {_hex_of(state, name) for name in target}
    if len(hexes) != 1:
        raise HexnbError("An attack is on one hex. Name it, or units that are all in it.")
    return hexes.pop()


@dataclass(frozen=True)
class Combat(Frame[State]):
    """12.1, 12.7: every contested hex is fought, in the attacker's order or else `in_order`."""

    name = "combat"
    rule = "12.1"
    phases = COMBAT_PHASES
    in_order: bool = False

    def prompt(self, state: State) -> str:
        if not state.contested:
            return "No hex is contested. End the phase."
        left = counted(len(state.contested), "hex is", "hexes are")
        return f"Choose the next combat: {left} contested."

    def actions(self, state: State) -> list[Action]:
        return [*(Action("attack", target=h) for h in state.contested), END_PHASE]

    def automatic(self, state: State) -> Action | None:
        return self.actions(state)[0] if self.in_order or len(state.contested) < 2 else None

    def on_attack(self, step: Step, action: Action) -> None:
        state = step.state
        h = target_hex(state, several(action.target))
        named = [state.own(name, state.phasing, "4.0") for name in several(action.unit)]
        if h not in state.contested or any(unit.hex != h for unit in named):
            raise IllegalAction(
                f"Units attack {h} by moving into it in their movement phase.", "12.1"
            )
        fight(step, state.phasing, h)

    def on_end_phase(self, step: Step, action: Action) -> None:
        if step.state.contested:
            step.swap(Combat(in_order=True))
            return
        # HO-37: attackers whose defenders fell to a close assault had no combat to clear this.
        step.put(*(replace(u, came_from=None) for u in step.state.units.values() if u.came_from))
        step.pop()
