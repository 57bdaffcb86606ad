"""Combat (12.0): the odds, the table, and the phase in which each contested hex is fought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import COLUMNS, RESULTS
from hexnb.games.hot_spot.rules.losses import Casualty, eliminate
from hexnb.games.hot_spot.rules.retreat import COMBAT_PHASES, Aftermath
from hexnb.games.hot_spot.rules.state import State, Step, enemy_of, id_by_place, is_infantry

AUTOMATIC = "automatic"


def find_column(attack: int, defense: int) -> str:
    """12.4, 16.0, HO-43: round in the defender's favor, and stay on the table."""
    if not defense or not attack:
        return AUTOMATIC
    index = attack // defense + 1 if attack >= defense else 3 + defense // -attack
    return COLUMNS[max(0, min(len(COLUMNS) - 1, index))]


def automatic_result(attack: int) -> str:
    """12.3: engineers with no escort fall to any attack, and no attack does nothing."""
    return "X" if attack else "NE"


def totals(state: State, side: str, h: str) -> tuple[int, int]:
    """12.4, HO-42: everything in the hex takes part."""
    attackers, defenders = state.stack_of(side, h), state.stack_of(enemy_of(side), h)
    return state.attack_of(attackers), state.defense_of(defenders)


def working(attack: int, defense: int) -> str:
    """Put a combat's column into words."""
    if not attack:
        return "Nobody here has an attack factor."
    if not defense:
        return "Engineers with no escort fall without a roll."
    return f"Attack {attack} against defense {defense}: column {find_column(attack, defense)}."


def fight(step: Step, side: str, h: str) -> str:
    """12.3-12.5: roll for one hex and start on the result. Return the result."""
    state = step.state
    attack, defense = totals(state, side, h)
    attackers, defenders = state.stack_of(side, h), state.stack_of(enemy_of(side), h)
    if (column := find_column(attack, defense)) == AUTOMATIC:
        result = automatic_result(attack)
    else:
        result = state.setup.tables["combat"][column][str(step.roll("combat"))]
    text = (
        f"In {h}, {state.names(attackers)} against {state.names(defenders)}. "
        f"{working(attack, defense)} Result {result}: {RESULTS[result]}."
    )
    step.log("battle", text, "12.4" if defense else "12.3", side, path=[h])
    step.keyframe()
    step.barrier = step.barrier or "a combat has been fought"
    step.push(Aftermath(side, h))
    if result == "X":
        eliminate(step, defenders, f"Eliminated in {h}", "12.5.3")
    elif result == "C" and any(map(is_infantry, defenders)):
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
