"""What the battles that are yet to be rolled in this half of the turn will probably do."""

from typing import NamedTuple

from hexnb.games.hack_and_sack.players.expert.lookups import lookups_for
from hexnb.games.hack_and_sack.rules.combat import Battle, find_column, in_city
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning
from hexnb.games.hack_and_sack.rules.components import COLUMNS
from hexnb.games.hack_and_sack.rules.retreat import Retreat, ways_back
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import SIDES, Unit
from hexnb.players.arithmetic import add_up


class Fate(NamedTuple):
    """A unit's chances. One that is killed has also left its hex."""

    killed: float
    leaves: float


def fates(state: State) -> dict[str, Fate]:
    """Give the fate of each unit that is in a battle or a retreat, by the printed table."""
    found: dict[str, Fate] = {}
    for frame in state.stack:
        if isinstance(frame, Retreat):
            for name in frame.units:
                found[name] = Fate(not frame.paths(state, state.units[name]), 1)
    results, neighbors = lookups_for(state.setup).results, state.setup.neighbors
    for battle in _battles(state):
        attackers, defenders = battle.forces(state)
        chances = results[in_city(state, battle)][COLUMNS.index(find_column(state, battle).name)]
        around = {h for unit in defenders for h in neighbors[unit.hex]}
        engaged = [unit for unit in attackers if unit.hex in around]
        for letter, losers, winners in (
            ("A", engaged, defenders),
            ("D", defenders, engaged or attackers),
        ):
            if beaten := [(r[1:], c) for r, c in chances if r[0] == letter and r[1] != "c"]:
                feared, leaves = tuple([u.hex for u in winners]), add_up([c for _, c in beaten])
                for unit in losers:
                    deadly = [c for effect, c in beaten if _kills(state, effect, unit, feared)]
                    found[unit.id] = Fate(add_up(deadly), leaves)
    return found


def _kills(state: State, effect: str, unit: Unit, feared: tuple[str, ...]) -> bool:
    if effect == "x":
        return True
    at = state.at
    return all(
        path[-1] in at for path in ways_back(state.setup, at, unit.hex, feared, -int(effect))
    )


def _battles(state: State) -> tuple[Battle, ...]:
    """List the declared battles. Whoever could still join in gangs up on the softest target."""
    declared: tuple[Battle, ...] = ()
    for frame in state.stack:
        if isinstance(frame, Fighting):
            return frame.plan
        if isinstance(frame, Planning):
            declared = frame.plan
    if not state.phase.startswith(SIDES):
        return ()
    units, open_to = state.units, state.targets.open_to
    threat: dict[str, float] = {}
    for name, targets in open_to.items():
        for target in targets:
            odds = state.counter(units[name]).attack / state.counter(units[target]).defend
            threat[target] = threat.get(target, 0) + odds
    forces = {battle.defenders: list(battle.attackers) for battle in declared}
    fellows = {name: defenders for defenders in forces for name in defenders}
    busy = {name for battle in declared for name in battle.attackers}
    for name, targets in open_to.items():
        if name not in busy:
            target = max(targets, key=threat.__getitem__)
            forces.setdefault(fellows.get(target, (target,)), []).append(name)
    return tuple([Battle(tuple(attackers), defenders) for defenders, attackers in forces.items()])
