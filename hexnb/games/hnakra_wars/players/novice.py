"""A first hunter. It sees only its own view, keeps its squad together, and looks no move ahead."""

from collections import defaultdict
from itertools import groupby
from math import inf
from operator import attrgetter, itemgetter
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.position import Position
from hexnb.engine.rules import SETUP_PHASE
from hexnb.games.hnakra_wars.players.risks import allowing_for_risks, is_survivable, ruled_charges
from hexnb.games.hnakra_wars.players.rounds import once_a_round
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.combat import aim, losses
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.paths import Mover
from hexnb.games.hnakra_wars.rules.ranges import hex_number, nearest_to, ranges
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.players.arithmetic import add_up

# How many places it looks at for the squad, and the least that a weapon's charge must fetch.
_PLACES = 40
_WORTH_A_CHARGE = 0.4
# In points: what it counts against killing any hross, and what one of its own is worth.
_SCRUPLE, _OWN_HROSS = 1, 1.5


def novice(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Stand where hnéraki will charge or flee within range, then take the best shots."""
    state, side = position.state, position.to_act or ""
    if state.phase == SETUP_PHASE:
        deploys = [action for action in actions if action.kind == "deploy"]
        drawn = rng.sample(deploys, min(len(deploys), 9))
        # The printed scenarios put the hnéraki in the highest columns.
        return max(drawn, key=lambda a: a.to or "", default=END_PHASE)
    if len(actions) == 1:
        return actions[0]
    if state.phase == "movement":
        return _move(state, side, rng)
    return _shoot(state, side, actions, rng)


def _move(state: State, side: str, rng: Random) -> Action:
    """The slowest hross picks the ground, and those who can join it there."""
    idle = [unit for unit in state.squad(side) if unit.id not in state.orders]
    plots = (order.steps for order in state.orders.values())
    taken = [steps[-1] for steps in plots if steps and names_a_hex(steps[-1])]
    for unit in sorted(idle, key=lambda u: state.counter(u).move) if state.hneraki else ():
        mover = state.mover(unit)
        reach = mover.reach()[1:]
        if joinable := next((h for h in taken if h in reach and is_survivable(mover, h)), None):
            return Action("move", unit.id, joinable)
        if reach and unit.hex not in taken:
            to = _best_ground(state, side, mover, reach, rng)
            if to != unit.hex:
                return Action("move", unit.id, to)
    return END_PHASE


@once_a_round
def _rival_gaps(state: State, side: str) -> list[float]:
    rivals = {hex_number(unit.hex) for unit in state.hrossa if unit.side != side}
    return [min(ranges(hnakra.hex, rivals), default=inf) for hnakra in state.hneraki]


def _best_ground(state: State, side: str, mover: Mover, reach: list[str], rng: Random) -> str:
    """Try the hex nearest to a hnakra, and some at random."""
    hneraki = [hnakra.hex for hnakra in state.hneraki]
    pack = [hex_number(h) for h in hneraki]
    ruled = ruled_charges(state, state.hneraki)
    # How near a hross must stand to draw each hnakra's charge.
    draws = [
        min(inf if ruled else state.counter(u).move, gap)
        for u, gap in zip(state.hneraki, _rival_gaps(state, side), strict=True)
    ]

    def lure(h: str) -> float:
        """Count the hnéraki for which this is the nearest hross, the closer the better."""
        gaps = ranges(h, pack)
        if ruled:
            each = zip(gaps, draws, ruled, strict=True)
            mine = [arrives(h) * max(1 - gap / 30, 0) for gap, draw, arrives in each if gap <= draw]
        else:
            mine = [1 - gap / 30 for gap, draw in zip(gaps, draws, strict=True) if gap <= draw]
        return add_up(mine) - min(gaps) / 20

    drawn = rng.sample(reach, min(len(reach), _PLACES))
    worth = allowing_for_risks(mover, lure, _OWN_HROSS)
    best = max([nearest_to(hneraki, reach), *drawn], key=worth)
    # It stays put only to stay alive.
    return best if is_survivable(mover, best) else max(mover.start.hex, best, key=worth)


@once_a_round
def _losses(state: State, name: str, target: str, choice: object) -> dict[str, float]:
    attack = aim(state, state.units[name], target, choice)
    return {victim: float(chance) for victim, chance in losses(state, attack).items()}


def _shoot(state: State, side: str, actions: list[Action], rng: Random) -> Action:
    """Take the shot that adds most to the kills expected, less the hrossa that it risks."""
    units = state.units
    alive: dict[str, float] = defaultdict(lambda: 1.0)
    for name, order in state.orders.items():
        dying = _losses(state, name, order.target, order.weapon) if order.target else {}
        for victim, chance in dying.items():
            alive[victim] *= 1 - chance
    last_turn = state.turn == state.setup.scenario.turn_limit
    # Where there is no fine, it still spares a hross.
    fine = _SCRUPLE if (due := fine_for_a_hross(state.setup)) is None else due
    value = {NEUTRAL: 1.0, side: -fine - _OWN_HROSS}

    def worth(action: Action) -> float:
        hross = units[str(action.unit)]
        dying = _losses(state, hross.id, str(action.target), action.choice)
        if action.choice:
            return 0.1 * alive[str(action.target)] if dying else 0
        gain = add_up([c * alive[n] * value.get(units[n].side, -fine) for n, c in dying.items()])
        return gain - (_WORTH_A_CHARGE if hross.charges and not last_turn else 0)

    for _, listed in groupby(actions, key=attrgetter("unit")):
        shots = [a for a in listed if a.kind == "attack" and units[str(a.target)].side == NEUTRAL]
        gain, _, best = max(
            [(worth(a), rng.random(), a) for a in shots],
            key=itemgetter(0, 1),
            default=(0, 0, END_PHASE),
        )
        if gain > 0:
            return best
    return END_PHASE
