"""Moving units: the attacks that pay best for their strength, and then the safest places."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import counted
from hexnb.games.hot_spot.players.expert.assessment import (
    NOBODY,
    RATIOS,
    Assessment,
    Force,
)
from hexnb.games.hot_spot.players.expert.stack_values import stack_values
from hexnb.games.hot_spot.rules.components import INFANTRY, UNKNOWN
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.retreat import can_retreat_to, way_back
from hexnb.games.hot_spot.rules.second_movement import SECOND_MOVEMENT
from hexnb.games.hot_spot.rules.stacking import room_in
from hexnb.games.hot_spot.rules.state import Path, Unit
from hexnb.games.hot_spot.rules.unit_paths import why_halted
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint

# The loss to Ziegler, and to the Technocrat, from having nobody on Central. Each hex held there
# cuts it to a tenth.
_CENTRAL_LOST, _NO_FOOTHOLD = 80.0, 6.0
# The Technocrat's gain from clearing Central, shared among the stacks on it.
_CLEARING = 25.0
_WORTH_DOING = 0.05


class Order(NamedTuple):
    """A unit's way to a hex. If it attacks and fails it ends in `back`; None is cut off.

    It `arrives`, or is `held_up` on the way by a house rule, or else is lost.
    """

    unit: Unit
    force: Force
    to: str
    back: str | None
    arrives: float = 1.0
    held_up: float = 0.0
    overruns: bool = False


class Battle(NamedTuple):
    """An attack: its chance of taking the hex, its expected gain, and where it falls back to."""

    chance: float
    gain: float
    returning: dict[str, Force]


class UnitPlanner:
    """Weighs orders against the position that the moves made so far would leave."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.state = assessment, assessment.state
        self.stack_values = stack_values(assessment)
        self.resting = {h: f for h, f in assessment.friends.items() if h not in assessment.foes}
        self.engaged = {
            h: [
                Order(u, assessment.force(u), h, way_back(self.state, u))
                for u in self.state.stack_of(assessment.side, h)
            ]
            for h in assessment.friends
            if h in assessment.foes
        }
        self.battles = {h: self._battle(h, orders) for h, orders in self.engaged.items()}
        self._now: dict[str, tuple[float, float]] = {}
        self._held = add_up(self._as_it_is(h)[1] for h in assessment.central)
        self._stake = _CENTRAL_LOST
        if assessment.raiding:
            self._stake = _NO_FOOTHOLD if self.state.platforms else 0.0

    def orders(self) -> list[Order]:
        """List every move of every unit that has not begun one."""
        state, foes, found = self.state, self.assessment.foes, []
        shared: dict[tuple[str, str], list[tuple[str, str | None, float, float, bool]]] = {}
        for unit in state.units.values():
            if unit.side != self.assessment.side or unit.spent or unit.hex in foes:
                continue
            if why_halted(state, unit):
                continue
            # A house rule may treat two counters of a kind differently.
            if (key := (unit.id if state.setup.house else unit.kind, unit.hex)) not in shared:
                group = Group(state, [unit])
                shared[key] = [
                    (h, self._way_back(group, path), *self._arrival(group, path))
                    for h, path in group.routes().items()
                ]
            force = self.assessment.force(unit)
            found += [Order(unit, force, *way) for way in shared[key] if way[0] in foes or way[2]]
        return found

    def _way_back(self, group: Group, path: Path) -> str | None:
        back = group.comes_from(path)
        return back if can_retreat_to(self.state, group.side, back) else None

    def _arrival(self, group: Group, path: Path) -> tuple[float, float, bool]:
        """Give the last three fields of an order."""
        clear = self.assessment.foes.keys().isdisjoint(path[:-1])
        passes = 1.0 if clear else float(group.chance_past_enemies(path))
        if not group.house:
            return passes, 0.0, passes < 1
        arrives, lost = group.hazards(path)
        return passes * float(arrives), passes * float(1 - arrives - lost), passes < 1

    def _battle(self, h: str, orders: Sequence[Order]) -> Battle:
        """Weigh an attack on a hex. A `wipe` clears it, and a `nick` costs the enemy a squad."""
        assessment, setup = self.assessment, self.assessment.setup
        group, returning, stranded = NOBODY, dict[str, Force](), 0.0
        for order in orders:
            group = group.plus(order.force)
            if order.back:
                returning[order.back] = returning.get(order.back, NOBODY).plus(order.force)
            else:
                stranded += assessment.worth(order.force)
        attack = round(add_up(order.force.attack * order.arrives for order in orders))
        units, chances = [order.unit for order in orders], assessment.fights.chances
        results = [chances(assessment.side, h, attack, d, units) for d in assessment.defenses(h)]
        wipe, nick = (add_up(each) / len(results) for each in zip(*results, strict=True))
        defenders = self.state.stack_of(assessment.enemy, h)
        kinds = [INFANTRY[assessment.enemy] if u.kind == UNKNOWN else u.kind for u in defenders]
        squad = min((setup.counters[k].defense for k in kinds if k in setup.infantry), default=0)
        if self.state.phase == SECOND_MOVEMENT:
            wipe, nick = assessment.unseen.engineers ** sum(u.kind == UNKNOWN for u in defenders), 0
        elif not squad:
            nick = 0
        elif assessment.foes[h].defense <= squad:
            wipe, nick = wipe + nick, 0
        lost_anyway = assessment.raiding and h in assessment.doomed
        prize = 0.0 if lost_anyway else assessment.worth(assessment.foes[h])
        if assessment.raiding and h in assessment.central:
            prize += _CLEARING / sum(n in assessment.foes for n in assessment.central) ** 2
        gain = wipe * (prize + self.stack_values.value(h, group)) - (1 - wipe) * stranded
        return Battle(wipe, gain + nick * squad, returning)

    def _outlook(self, h: str, resting: Force, battles: dict[str, Battle]) -> tuple[float, float]:
        """Give a hex's expected value once the attacks are over, and the chance of holding it."""
        if h in battles:
            return battles[h].gain, battles[h].chance
        if not battles:
            return self.stack_values.value(h, resting), 1.0 if resting.counters else 0.0
        cases = [(1.0, resting)]
        for battle in battles.values():
            if back := battle.returning.get(h):
                won = [(p * battle.chance, stack) for p, stack in cases]
                cases = won + [(p * (1 - battle.chance), stack.plus(back)) for p, stack in cases]
        value = held = 0.0
        for p, stack in cases:
            if stack.counters:
                value += p * self.stack_values.value(h, stack)
                held += p
        return value, held

    def _as_it_is(self, h: str) -> tuple[float, float]:
        if h not in self._now:
            self._now[h] = self._outlook(h, self.resting.get(h, NOBODY), self.battles)
        return self._now[h]

    def gain(self, orders: Sequence[Order]) -> float:
        """Say how much better things look after some units go to one hex."""
        assessment, to, battles = self.assessment, orders[0].to, self.battles
        changed, gain, held = {to: self.resting.get(to, NOBODY)}, 0.0, self._held
        held_up = 0.0
        for order in orders:
            h = order.unit.hex
            changed[h] = (changed.get(h) or self.resting[h]).plus(order.force, -1)
            changed[to] = changed[to].plus(order.force)
            if order.arrives < 1:
                held_up += order.held_up / len(orders)
                gain -= (1 - order.arrives - order.held_up) * assessment.worth(order.force)
        risked = gain
        if to in assessment.foes:
            battles = {**battles, to: self._battle(to, [*self.engaged.get(to, ()), *orders])}
            for h in battles[to].returning:
                changed.setdefault(h, self.resting.get(h, NOBODY))
        for h, resting in changed.items():
            before, after = self._as_it_is(h), self._outlook(h, resting, battles)
            gain += after[0] - before[0]
            if h in assessment.central:
                held += after[1] - before[1]
        gain += self._stake * float(0.1**self._held - 0.1**held)
        # A battle has counted only those who arrive.
        return gain - held_up * (gain - risked) if held_up and to not in battles else gain

    def columns(self, orders: list[Order]) -> Iterator[list[Order]]:
        """Yield the groups worth sending into one enemy hex: just enough for each column."""
        to = orders[0].to
        room = room_in(self.state, self.assessment.side, to)
        inside = self.assessment.friends.get(to, NOBODY).attack
        ranked = sorted(orders, key=lambda o: (o.back is None, -o.arrives, -o.force.attack))
        yield ranked[:room]
        defense = max(self.assessment.defenses(to))
        for odds in RATIOS:
            short, spare = max(1, ceil(odds * defense)) - inside, list(ranked)
            group: list[Order] = []
            while short > 0 and spare and len(group) < room:
                enough = [o for o in spare if o.force.attack >= short and o.arrives == 1]
                group.append(enough[-1] if enough else spare[0])
                spare.remove(group[-1])
                short -= group[-1].force.attack
            if short > 0:
                if not inside and spare:
                    yield spare[-1:]
                break
            if group:
                yield group


def next_move(assessment: Assessment, actions: list[Action], rng: Random) -> Hint:
    """Give the first move of the best attack or march that is left, or end the phase."""
    if hint := _regrouping(assessment, actions):
        return hint
    planner = UnitPlanner(assessment)
    by_hex: dict[str, list[Order]] = {}
    for order in planner.orders():
        by_hex.setdefault(order.to, []).append(order)
    marches = [
        (planner.gain(group), group)
        for to, orders in by_hex.items()
        if to not in assessment.foes
        for group in _groups(orders, room_in(assessment.state, assessment.side, to))
    ]
    # A unit that attacks gives up its best march.
    forgone: dict[tuple[str, Force], float] = {}
    for gain, group in marches:
        for order in group:
            key = order.unit.hex, order.force
            forgone[key] = max(forgone.get(key, 0), gain / len(group))
    attacks = []
    for to in by_hex:
        for group in planner.columns(by_hex[to]) if to in assessment.foes else ():
            gain = planner.gain(group) - add_up(
                forgone.get((o.unit.hex, o.force), 0) for o in group
            )
            if gain > _WORTH_DOING:
                attacks.append((gain / add_up(order.force.attack for order in group), group))
    choices = attacks or [(gain, group) for gain, group in marches if gain > _WORTH_DOING]
    if not choices:
        return _covering(assessment, actions) or Hint(
            END_PHASE, "No other move gains more than it risks, so end the phase."
        )
    group = max(choices, key=lambda choice: choice[0] * (1 + rng.random() / 20))[1]
    reason = _why_attack(assessment, group) if attacks else _why_march(assessment, group[0])
    return Hint(Action("move", group[0].unit.id, group[0].to), reason)


def _groups(orders: list[Order], room: int) -> Iterator[list[Order]]:
    """Yield each unit alone, each stack, and everyone: a move may pay only in company."""
    stacks: dict[str, list[Order]] = {}
    for order in orders:
        stacks.setdefault(order.unit.hex, []).append(order)
    yield from ([o] for o in {(o.unit.hex, o.force): o for o in orders}.values())
    for group in (*stacks.values(), *([orders] if len(stacks) > 1 else ())):
        if len(group) > 1 and room > 1:
            yield sorted(group, key=lambda o: -o.force.defense)[:room]


def _regrouping(assessment: Assessment, actions: list[Action]) -> Hint | None:
    """10.0: room in a battle is counted in counters, so full ones hit hardest."""
    for action in actions:
        if action.kind == "combine" and isinstance(action.unit, tuple):
            units = [assessment.state.units[name] for name in action.unit]
            if not any(unit.spent or unit.came_from for unit in units):
                return Hint(
                    action, "Combine these squads, since only so many counters fit in a fight."
                )
    return None


def _covering(assessment: Assessment, actions: list[Action]) -> Hint | None:
    """9.5: the enemy sees only the top of a stack."""
    state = assessment.state
    for action in actions:
        if action.kind == "restack" and state.setup.has_secrets:
            unit = state.unit(action.unit)
            top = state.stack_of(unit.side, unit.hex)[0]
            if state.is_engineer(top) and not state.is_engineer(unit):
                return Hint(action, f"Put {state.name(unit)} on top, to hide the engineer.")
    return None


def _why_attack(assessment: Assessment, group: list[Order]) -> str:
    order, state = group[0], assessment.state
    name, to = state.name(order.unit), order.to
    if order.overruns:
        return f"{name} can drive through the infantry to attack {to}, which is worth the risk."
    if not assessment.foes[to].defense or state.phase == SECOND_MOVEMENT:
        return f"{name} can catch the engineers in {to}, who die if they have no escort."
    if to in assessment.friends:
        return f"Add {name} to the attack on {to}, to make it stronger."
    others = f" and {counted(len(group) - 1, 'more counter')}" if group[1:] else ""
    if any(map(state.is_engineer, state.stack_of(assessment.enemy, to))):
        return f"Attack {to} with {name}{others}, since an engineer falls with its escort."
    if assessment.raiding and to in assessment.central:
        return f"Attack {to} with {name}{others}, since Central must be cleared to be taken."
    return f"Attack {to} with {name}{others}, since a failed attack only falls back."


def _why_march(assessment: Assessment, order: Order) -> str:
    unit, to, state = order.unit, order.to, assessment.state
    name, company = state.name(unit), assessment.friends.get(to, NOBODY)
    if unit.hex in assessment.doomed and to not in assessment.doomed:
        return f"Get {name} off to {to}, since the ground under it breaks up this turn."
    if order.overruns:
        return f"{name} can drive through the infantry to {to}, which is worth the risk."
    if to in assessment.central and unit.hex not in assessment.central:
        return f"Move {name} to {to}, since Central decides the game and never breaks up."
    if company.engineers and not state.is_engineer(unit):
        return f"Move {name} to {to}, to escort the engineer there."
    if company.counters:
        return f"Move {name} to {to}, since a strong stack is harder to destroy."
    if to in assessment.central and not assessment.raiding:
        return f"Move {name} to {to}, so that the enemy must fight for that hex of Central."
    return f"Move {name} to {to}, where it is better placed for the next turn's fighting."
