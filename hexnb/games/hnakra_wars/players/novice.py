"""A first hunter. It sees only its own view, keeps its squad together, and looks no move ahead."""

from collections import defaultdict
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.view import View
from hexnb.games.hnakra_wars.rules.components import HNAKRA, NEUTRAL
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges
from hexnb.games.hnakra_wars.rules.state import Order, State, Unit
from hexnb.players.arithmetic import add_up

# How many places it looks at for the squad, and the least that a weapon's charge must fetch.
_PLACES = 40
_WORTH_A_CHARGE = 0.4


def novice(view: View, actions: list[Action], rng: Random) -> Action:
    """Stand where hnéraki will charge or flee within range, then take the best shots."""
    if view.phase == SETUP_PHASE:
        deploys = [action for action in actions if action.kind == "deploy"]
        drawn = rng.sample(deploys, min(len(deploys), 9))
        # The printed scenarios put the hnéraki in the highest columns.
        return max(drawn, key=lambda a: a.to or "", default=END_PHASE)
    if len(actions) == 1:
        return actions[0]
    state = view._state
    assert isinstance(state, State)
    if view.phase == "movement":
        return _move(view, state.orders, rng)
    return _shoot(view, actions, state.orders, rng)


def _move(view: View, orders: dict[str, Order], rng: Random) -> Action:
    """The slowest hross picks the ground, and those who can join it there."""
    units = list(view.units.values())
    hneraki = [unit.hex for unit in units if unit.kind == HNAKRA]
    rivals = {hex_number(unit.hex) for unit in units if unit.side not in (view.side, NEUTRAL)}
    squad = sorted(
        (u for u in units if u.side == view.side), key=lambda u: view.counters[u.kind].move
    )
    taken = [step for order in orders.values() for step in order.steps[-1:] if names_a_hex(step)]
    dash, pack = view.counters[HNAKRA].move, [hex_number(h) for h in hneraki]
    # How near a hross must stand to draw each hnakra's charge.
    draws = [min([dash, *ranges(h, rivals)]) for h in hneraki]

    def lure(h: str) -> float:
        """Count the hnéraki for which this is the nearest hross, the closer the better."""
        gaps = ranges(h, pack)
        mine = (gap for gap, draw in zip(gaps, draws, strict=True) if gap <= draw)
        return add_up(1 - gap / 30 for gap in mine) - min(gaps) / 20

    for unit in squad:
        reach = list(view.reach(unit)) if hneraki and unit.id not in orders else []
        if not reach:
            continue
        if joinable := [h for h in taken if h in reach]:
            return view.action("move", unit=unit, to=joinable[0])
        if unit.hex not in taken:
            nearest = min(reach, key=lambda h: min(ranges(h, pack)))
            places = [nearest, *rng.sample(reach, min(len(reach), _PLACES))]
            return view.action("move", unit=unit, to=max(places, key=lure))
    return END_PHASE


def _shoot(view: View, actions: list[Action], orders: dict[str, Order], rng: Random) -> Action:
    """Take the shot that adds most to the kills expected, less the hrossa that it risks."""
    units: dict[str, Unit] = dict(view.units)
    alive: dict[str, float] = defaultdict(lambda: 1.0)
    for name, order in orders.items():
        for victim, chance in view.odds(name, order.target or "").losses.items():
            alive[victim] *= 1 - float(chance)
    last_turn = view.turn == view.scenario.turn_limit

    def worth(action: Action) -> float:
        hross = units[str(action.unit)]
        if action.choice:
            return 0.1 * alive[str(action.target)]
        losses = view.odds(hross, str(action.target)).losses.items()
        value = {HNAKRA: 1.0, view.side: -2.5}
        gain = add_up(
            float(c) * alive[n] * value.get(units[n].kind, value.get(units[n].side, -1))
            for n, c in losses
        )
        return gain - (_WORTH_A_CHARGE if hross.charges and not last_turn else 0)

    shots = [a for a in actions if a.kind == "attack" and units[str(a.target)].kind == HNAKRA]
    for shooter in dict.fromkeys(action.unit for action in shots):
        scored = [(worth(a), rng.random(), a) for a in shots if a.unit == shooter]
        gain, _, best = max(scored, key=lambda entry: entry[:2])
        if gain > 0:
            return best
    return END_PHASE
