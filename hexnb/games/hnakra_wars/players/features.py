"""What tells how likely a side is to win: its points, its weapons, and what this turn holds."""

from hexnb.games.hnakra_wars.players.arms import arms, kind_used, lives, promise
from hexnb.games.hnakra_wars.players.expert.baiting import plotted
from hexnb.games.hnakra_wars.players.expert.shooting import survival_of
from hexnb.games.hnakra_wars.players.expert.worth import turns_left
from hexnb.games.hnakra_wars.rules.attack_chart import armor_of
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.endings import leaders, merit
from hexnb.games.hnakra_wars.rules.hnakra_movement import charge_chance
from hexnb.games.hnakra_wars.rules.nuclear_warfare import has_live_bomb
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up

# So many points make a clear lead.
_SPAN = 2
_BEFORE_THE_HUNT = ("initiative", "suicide", "nuclear-warfare", "movement", "hnakra-movement")
# A hross with no plot yet is taken to come this much nearer to each hnakra, as a share of its move.
_APPROACH = 0.35
# A side that has conceded is taken to be so many points behind.
_HOPELESS = 100


def features(state: State, side: str) -> dict[str, float]:
    """Measure a side's prospects. Orders count for what they should bring."""
    if side in state.conceded:
        return {"score": -_HOPELESS}
    is_early = state.phase in _BEFORE_THE_HUNT
    turns: float = turns_left(state) + is_early
    if not state.setup.terms["hunt"]:
        # No more hnéraki will come, and a hross needs a few turns for each.
        turns = min(turns, 3 * len(state.hneraki) / max(len(state.hrossa), 1))
    undecided = [frame.owner for frame in state.stack if isinstance(frame, GivingOrders)]
    points, alive, found = float(merit(state, side)), dict[str, float](), dict[str, float]()
    if state.phase == "attack":
        gain, alive = _volley(state, side)
        points += gain
        found = _shots(state, side, alive) if side in undecided else {}
    elif is_early:
        found = _lures(state, side, undecided)
    found |= _armory(state, side, turns, alive)
    found = {name: value / _SPAN for name, value in found.items()}
    bombers = [hross for hross in state.squad(side) if has_live_bomb(state, hross)]
    is_alone = not state.setup.sides[1:]
    if (bombers or is_alone) and leaders(state) == (side,):
        found["ahead alone" if is_alone else "ahead with a bomb"] = 3
    unshared = state.unshared.get(side, 0) / _SPAN if state.setup.terms["hunt"] else 0
    # The evaluation's own lateness is too gentle for a lead with no turn left to make it up in.
    last = points / _SPAN / (1 + 4 * turns)
    return {"score": points / _SPAN, "score at the close": last, "unshared": unshared / 4, **found}


def _armory(state: State, side: str, turns: float, alive: dict[str, float]) -> dict[str, float]:
    """Count the kills that the squad's weapons could make in the turns to come."""
    span = lives(turns)
    melee = guns = near = far = bodies = 0.0
    for hross in state.squad(side):
        chance, order = alive.get(hross.id, 1), state.order_of(hross)
        own = promise(state.setup, hross.kind)
        melee, guns = melee + chance * own.melee * span, guns + chance * own.gun * span
        bodies += chance * span
        if hross.charges:
            spent = bool(order.target and not order.weapon)
            kills = chance * own.charge * min(hross.charges - spent, turns)
            near, far = near + kills * (1 - own.reach), far + kills * own.reach
    return {
        "hrossa": bodies / 4,
        "blades": melee / 2,
        "guns": guns,
        "near charges": near,
        "far charges": far,
    }


def _volley(state: State, side: str) -> tuple[float, dict[str, float]]:
    """Give the points that the orders should bring a side, and each target's chance to live."""
    ours, theirs = dict[str, float](), dict[str, float]()
    for name, order in state.orders.items():
        spared = ours if state.units[name].side == side else theirs
        survival = survival_of(state, name, order.target, order.weapon) if order.target else {}
        for victim, chance in survival.items():
            spared[victim] = spared.get(victim, 1) * chance
    fine = fine_for_a_hross(state.setup) or 0
    points = add_up(
        (1 - chance) * ((1 + theirs.get(v, 1)) / 2 if state.units[v].side == NEUTRAL else -fine)
        for v, chance in ours.items()
    )
    alive = {**theirs, **{v: chance * theirs.get(v, 1) for v, chance in ours.items()}}
    for hnakra in state.hneraki:
        there = [unit for unit in state.lineup.stacks[hnakra.hex] if unit.side != NEUTRAL]
        bitten = [hross for hross in there if hross.id == hnakra.prey] or there
        for hross in bitten:
            bite = arms(state.setup, hnakra.kind, armor_of(state, hross)).kills[0]
            alive[hross.id] = alive.get(hross.id, 1) * (1 - bite / len(bitten))
    return points, alive


def _shots(state: State, side: str, alive: dict[str, float]) -> dict[str, float]:
    """Count what the hrossa with no orders yet could hit."""
    setup, pack = state.setup, [hex_number(hnakra.hex) for hnakra in state.hneraki]
    left = [alive.get(hnakra.id, 1) for hnakra in state.hneraki]
    guns = [u for u in state.hrossa if u.side != side and state.counter(u).range and u.charges != 0]
    found = {"shots": 0.0, "shots with charges": 0.0, "shots at guns": 0.0}
    for hross in state.squad(side):
        if hross.id in state.orders:
            continue
        kills = arms(setup, kind_used(hross)).kills
        each = zip(ranges(hross.hex, pack), left, strict=True)
        chances = [kills[gap] * share if gap < len(kills) else 0 for gap, share in each]
        if best := max(chances, default=0):
            found["shots with charges" if hross.charges else "shots"] += best
            left[chances.index(best)] -= 0 if hross.charges else best
        exposed = [_chance_against(state, hross, gun) for gun in guns]
        found["shots at guns"] += max(exposed, default=0) * min(turns_left(state), 4) / 4
    return found


def _chance_against(state: State, hross: Unit, victim: Unit) -> float:
    kills = arms(state.setup, kind_used(hross), armor_of(state, victim)).kills
    distance = state.map.distance(hross.hex, victim.hex)
    return kills[distance] if distance < len(kills) else 0


def _lures(state: State, side: str, undecided: list[str]) -> dict[str, float]:
    """Count the hnéraki that should charge the squad, as far as anyone has plotted."""
    pack = [hex_number(hnakra.hex) for hnakra in state.hneraki]
    is_ahead = state.phase in _BEFORE_THE_HUNT[:3]

    def gaps(hross: Unit) -> list[float]:
        if hross.id in state.orders:
            return [*ranges(plotted(state, hross), pack)]
        is_free = is_ahead or hross.side in undecided
        nearer = _APPROACH * state.allowance(hross) if is_free else 0
        return [gap - nearer for gap in ranges(hross.hex, pack)]

    squad = state.squad(side)
    rivals = [gaps(hross) for hross in state.hrossa if hross.side != side]
    lures = [0.0] * len(squad)
    for n, own in enumerate(zip(*map(gaps, squad), strict=True)):
        gap = min(own)
        if gap <= state.counter(state.hneraki[n]).move:
            lead = min([row[n] for row in rivals], default=99) - gap
            lures[own.index(gap)] += min(max(0.5 + lead / 6, 0), 1) * charge_chance(state.setup) / 6
    met = (
        promise(state.setup, u.kind).melee * n / (1 + n / 2)
        for u, n in zip(squad, lures, strict=True)
    )
    risked = (
        n for u, n in zip(squad, lures, strict=True) if state.setup.counters[kind_used(u)].range
    )
    return {"charges on blades": add_up(met), "charges on guns": add_up(risked) / 3}
