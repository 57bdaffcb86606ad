"""How the raid stands: each side's goal, its hold on Central, and what may come next."""

from dataclasses import replace

from hexnb.games.hot_spot.rules.body_paths import paths_of
from hexnb.games.hot_spot.rules.components import SIDES, SIZES, TECHNOCRAT, UNKNOWN, ZIEGLER
from hexnb.games.hot_spot.rules.crustal_movement import can_move
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.regular_movement import Movement, refreshed
from hexnb.games.hot_spot.rules.state import State, enemy_of
from hexnb.games.hot_spot.rules.victory import hold_on_central, occupied
from hexnb.games.hot_spot.ui.faces import LABELS
from hexnb.presenter.controls import Table


def goal(state: State, side: str | None) -> str:
    """Say how a side wins."""
    scenario = state.setup.scenario
    if not scenario.victory:
        return scenario.about
    by = f" by turn {scenario.turn_limit}" if scenario.turn_limit else ""
    if side == TECHNOCRAT:
        return f"Clear Central Crustal of Ziegler's units, and take it with an engineer{by}."
    if side == ZIEGLER:
        end = f", or hold out through turn {scenario.turn_limit}" if by else ""
        return f"Keep a unit on Central Crustal. Kill or strand every engineer{end}."
    return f"The Technocrat must clear Central Crustal and take it with an engineer{by}."


def score_sources(state: State) -> Table:
    """Give the hexes of Central that each side stands on, and what the result made of that."""
    held, standing = occupied(state), hold_on_central(state)
    rows = [["Hexes occupied", *(str(held[side]) for side in SIDES)]]
    if standing != held:
        rows.append(["The winner takes all", *(f"{standing[s] - held[s]:+}" for s in SIDES)])
    return Table(["Central Crustal", *(LABELS[side] for side in SIDES)], rows)


def enemy_reach(state: State, side: str) -> set[str]:
    """Find where the enemy's units could ride and then go. An unseen one may be the fastest."""
    enemy, counters = enemy_of(side), state.setup.counters
    state, hexes = refreshed(state).evolve(phase=Movement.phases[0]), set[str]()
    kinds = (kind for kind, c in counters.items() if c.side == enemy and kind not in SIZES)
    fastest = max(kinds, key=lambda kind: counters[kind].move)
    for h in state.heights[enemy]:
        starts, body = {h}, state.body_at(h)
        if body and can_move(body, enemy):
            rides = {move.hexes[body.hexes.index(h)] for move in paths_of(state, body).moves}
            hexes |= rides
            starts.update(to for to in rides if not state.solid.isdisjoint(around(to)))
        stack = {fastest if u.kind == UNKNOWN else u.kind: u for u in state.stack_of(enemy, h)}
        for kind, unit in stack.items():
            for start in starts:
                hexes.update(Group(state, [replace(unit, kind=kind, hex=start)]).routes())
    return hexes & state.setup.sheet
