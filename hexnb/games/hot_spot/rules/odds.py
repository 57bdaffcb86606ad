"""Weighing an attack: bring the attackers in, and fight the real combat with each die."""

from collections.abc import Iterable
from dataclasses import replace

from hexnb.engine.actions import Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.odds import Odds, weigh
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import combat
from hexnb.games.hot_spot.rules.components import INFANTRY, UNKNOWN
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.losses import Casualty
from hexnb.games.hot_spot.rules.retreat import Overflow
from hexnb.games.hot_spot.rules.stacking import no_room, room_in
from hexnb.games.hot_spot.rules.state import State, Step, Unit, enemy_of


def _check(state: State, units: list[Unit], h: str) -> None:
    side = units[0].side
    if any(unit.side != side for unit in units) or not state.stack_of(enemy_of(side), h):
        raise IllegalAction(f"An attack sets one side's units against the enemy in {h}.", "12.1")
    if any(unit.kind == UNKNOWN for unit in (*units, *state.stack_of(side, h))):
        raise IllegalAction("An unseen counter's attack factor is not known.", "9.5")
    for unit in units:
        if not state.attack_of([unit]):
            raise IllegalAction(f"{state.name(unit)} has no attack factor.", "12.2")
        if unit.hex != h and unit.hex not in around(h):
            raise IllegalAction(f"{state.name(unit)} in {unit.hex} is not next to {h}.", "12.1")
    if room_in(state, side, h) < sum(unit.hex != h for unit in units):
        raise no_room(state, side, h)


def staged(state: State, side: str, units: Iterable[Unit], h: str) -> State:
    """Bring a side's units into an enemy hex, and take each unseen defender for one squad."""
    enemy = enemy_of(side)
    unseen = [
        replace(u, kind=INFANTRY[enemy]) for u in state.stack_of(enemy, h) if u.kind == UNKNOWN
    ]
    entering = [replace(u, hex=h, came_from=u.hex) for u in units if u.hex != h]
    return state.evolve(stack=(), units={**state.units, **{u.id: u for u in unseen + entering}})


def odds(state: State, attackers: tuple[str, ...], h: str) -> Odds:
    """12.4: the attackers stand next to the hex or in it."""
    units = [state.unit(name) for name in attackers]
    _check(state, units, h)
    side, enemy, notes = units[0].side, enemy_of(units[0].side), []
    if joining := [unit for unit in state.stack_of(side, h) if unit not in units]:
        notes.append(f"Already in {h}, and fighting too: {state.names(joining)}.")
    if unseen := [unit for unit in state.stack_of(enemy, h) if unit.kind == UNKNOWN]:
        notes.append(
            f"Unknown: {counted(len(unseen), 'counter')} under the top of {h}. "
            "Each is counted as one infantry squad, so the true odds may be much worse."
        )
    joined = staged(state, side, units, h)
    chances, losses = weigh(joined, lambda step: _to_the_end(step, side, h))
    if "C" in chances:
        notes.append("The defender takes a lost squad from the largest counter.")
    if any(state.units[name].side == side for name in losses):
        notes.append("A retreat with no room loses the weakest counters.")
    likely = combat.clash_in(joined, side, h).likely_terms(joined)
    working = tuple(
        terms.working if chance == 1 else f"With chance {chance}: {terms.working}"
        for terms, chance in likely
    )
    return Odds(likely[0][0].column, chances, losses, working, tuple(notes))


def _to_the_end(step: Step, side: str, h: str) -> str:
    result = combat.fight(step, side, h)
    while step.state.stack:
        state, frame = step.state, step.state.stack[-1]
        if isinstance(frame, Casualty):
            frame.apply(step, Action("lose", max(frame.choices(state), key=lambda u: u.squads).id))
        elif not isinstance(frame, Overflow):
            frame.apply(step, frame.actions(state)[0])
        elif choices := frame.choices(state):
            frame.apply(
                step, Action("lose", min(choices, key=lambda u: step.state.attack_of([u])).id)
            )
        else:
            step.pop()  # Stress destroys nobody in this phase, so its dice need not be counted.
    return result
