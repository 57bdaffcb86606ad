"""A first opponent for either side. It sees only its own view, and looks no move ahead."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from statistics import median

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players.enemy_reach import enemy_reach
from hexnb.games.hot_spot.players.fights import Fights
from hexnb.games.hot_spot.rules.components import (
    HOVERCRAFT,
    MOST_SQUADS,
    PLATFORM,
    SIZES,
    TECHNOCRAT,
    UNKNOWN,
    ZIEGLER,
)
from hexnb.games.hot_spot.rules.damage import is_too_heavy, platform_turns_left, why_break_up
from hexnb.games.hot_spot.rules.engineers import TAKE
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.overruns import chance_of_surviving
from hexnb.games.hot_spot.rules.second_movement import second_allowance
from hexnb.games.hot_spot.rules.state import Body, Path, State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import steps_from
from hexnb.players.arithmetic import add_up

# What losing a unit is worth, in the terms of `worth_of_hex`.
_SUNK = 20


def novice(position: Position[State], actions: list[Action], rng: Random) -> Action:
    """Land beside Central, clear it and bring an engineer; or ram, reinforce and strike back."""
    if len(actions) == 1:
        return actions[0]
    state, kind = position.state, actions[0].kind
    mind = _Novice(state, str(position.to_act), rng)
    moves = [action for action in actions if action.kind == "move"]
    if kind == "deploy":
        return mind.best(actions, mind.worth_of_deploying, -999)
    if kind == "lose":
        return mind.best(actions, mind.ease_of_losing, -999)
    if kind == "assault":
        return actions[0] if chance_of_surviving(state.setup) < 1 else actions[-1]
    if kind == "attack":
        return actions[0]
    if state.phase == "crustal-control":
        return next((a for a in actions if a.kind == TAKE), END_PHASE)
    if state.phase.endswith("crustal-movement"):
        return mind.best(
            (a for a in moves if a.unit == mind.next_body(moves)), mind.gain_by_moving_body
        )
    # It gives each unit one order a phase, and calls no attack off.
    idle = {u.id for u in state.units.values() if not u.spent and u.hex not in state.contested}
    moves = [action for action in moves if action.unit in idle]
    attack = mind.attack(moves)
    if attack != END_PHASE:
        return attack
    # Engineers go last, when it is known where their escorts will be.
    fighters = [a for a in moves if not state.is_engineer(mind.units[str(a.unit)])]
    march = mind.best(fighters, mind.gain_by_moving_unit)
    return march if march != END_PHASE else mind.best(moves, mind.gain_by_moving_unit)


class _Novice:
    def __init__(self, state: State, side: str, rng: Random) -> None:
        self.state, self.map, self.rng, self.counters = state, state.map, rng, state.setup.counters
        self.raiding = side == TECHNOCRAT
        self.side, self.setup, self.geography = side, state.setup, state.setup.geography
        self.central, self.engineers = self.geography.central, self.setup.engineers
        self.fights = Fights(state)
        self.hazards = bool(self.setup.house and self.setup.house.has("enter"))
        self._ruled = enemy_reach(state, enemy_of(side))
        self._groups: dict[str, tuple[Group, dict[str, Path]]] = {}
        self.platform_turns = platform_turns_left(state)
        # An unseen counter is taken for the median of the enemy's kinds, at full strength.
        defenses = [
            counter.factors(MOST_SQUADS if kind in self.setup.infantry else 1)[1]
            for kind, counter in self.counters.items()
            if counter.side != side and kind not in SIZES and (counter.count or not counter.like)
        ]
        self.unseen = median(defenses)
        self.units, self.bodies = state.units, state.bodies
        self.ground = {h: body for body in self.bodies.values() for h in body.hexes}
        self.doomed = {body.id for body in self.bodies.values() if why_break_up(state, body)}
        self.mine: dict[str, list[Unit]] = {}
        self.theirs: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            stacks = self.mine if unit.side == side else self.theirs
            stacks.setdefault(unit.hex, []).append(unit)
        self._next_body: str | None = None

    def best(
        self, actions: Iterable[Action], worth: Callable[[Action], float], least: float = 0.1
    ) -> Action:
        """Pick the worthiest action, or end the phase if none is worth `least`."""
        scored = [(worth(action) + self.rng.random() / 50, action) for action in actions]
        score, action = max(scored, key=lambda pair: pair[0], default=(least, END_PHASE))
        return action if score >= least else END_PHASE

    def defense_of(self, units: Iterable[Unit]) -> float:
        return add_up(
            self.unseen if u.kind == UNKNOWN else self.counters[u.kind].factors(u.squads)[1]
            for u in units
        )

    def gap(self, h: str) -> int:
        """Count the steps from a hex to the edge of Central."""
        return self.geography.to_central[h]

    def perils(self, move: Action) -> tuple[float, float]:
        """Give the chances that house rules let a unit arrive, and that they destroy it."""
        if (name := str(move.unit)) not in self._groups:
            group = Group(self.state, [self.units[name]])
            self._groups[name] = group, group.routes()
        group, routes = self._groups[name]
        arrives, lost = group.hazards(routes[str(move.to)])
        return float(arrives), float(lost)

    def resistance(self, h: str, attack: int, attackers: list[Unit]) -> float:
        """Give a hex's defense, as strong as an island or a house rule makes it seem."""
        defense = self.defense_of(self.theirs[h])
        if self.fights.is_plain(h) or not attack or not defense:
            return defense
        return attack / self.fights.as_good_as(self.side, h, attack, round(defense), attackers)

    def sinking(self, h: str) -> bool:
        """Say whether the body under a hex is known to break up in this turn."""
        body = self.ground.get(h)
        return body is not None and body.id in self.doomed

    def worth_of_deploying(self, action: Action) -> float:
        """Keep the fleet together, ring Central with crustals, and place engineers last."""
        h, kind = str(action.to), str(action.unit)
        if kind == PLATFORM:
            fleet = [body.hex for body in self.bodies.values() if body.kind == PLATFORM]
            return -sum(self.map.distance(h, other) for other in fleet)
        if kind in SIZES:
            crowding = sum(self.map.distance(h, other) < 3 for other in self.ground)
            return self.rng.random() - abs(self.gap(h) - 3) - crowding
        stack = self.mine.get(h, [])
        squads = action.choice if isinstance(action.choice, int) else MOST_SQUADS
        spread = len(stack) + sum(unit.kind == kind for unit in stack)
        worth = squads - spread / 3 + (3 if h in self.central else 0)
        return worth - 9 if kind in self.engineers else worth

    def ease_of_losing(self, action: Action) -> float:
        """Take a casualty from the fullest counter, and a retreat's loss from the weakest."""
        unit = self.units[str(action.unit)]
        return unit.squads if unit.came_from is None else -self.state.attack_of([unit])

    def next_body(self, moves: list[Action]) -> str | None:
        """Take the bodies nearest to Central first, skipping those best left where they are."""
        if self._next_body is None:
            moves = sorted(moves, key=lambda a: self.gap(self.bodies[str(a.unit)].hex))
            self._next_body = next(
                (str(a.unit) for a in moves if self.gain_by_moving_body(a) >= 0.1), ""
            )
        return self._next_body

    def gain_by_moving_body(self, action: Action) -> float:
        body = self.bodies[str(action.unit)]
        return self.worth_of_berth(body, str(action.to)) - self.worth_of_berth(body, body.hex)

    def worth_of_berth(self, body: Body, h: str) -> float:
        """Bring one's own riders to Central and carry the enemy's away; ram with empty crustals."""
        distance = self.map.distance
        friends = sum(len(self.mine.get(part, ())) for part in body.hexes)
        enemies = sum(len(self.theirs.get(part, ())) for part in body.hexes)
        others = [b for n in around(h) if (b := self.ground.get(n)) and b is not body]
        gap = self.gap(h)
        if enemies > friends and not self.raiding:
            return gap
        if friends:
            bumps = sum(b.kind != PLATFORM or body.kind != PLATFORM for b in others)
            bumps += not self.geography.reefs.isdisjoint(around(h))
            worth = -gap + (1 if gap <= 1 else -1.5 * bumps)
            if body.kind == PLATFORM:
                # Engineers cannot fight their way ashore, so they need a free hex to step to.
                urgency = self.urgency(body)
                return worth + urgency if urgency and self.has_foothold(h) else worth
            docked = min(self.gap(part) for part in body.hexes) <= 1
            return worth - 99 if docked and h != body.hex else worth
        prey = [b.hex for b in self.bodies.values() if b.kind == PLATFORM and b.hex in self.theirs]
        if self.raiding or not prey or SIZES[body.kind] > 1:
            return 0
        rams = sum(1 if b.kind == PLATFORM else -2 for b in others)
        worth = rams - min(distance(h, p) for p in prey)
        return worth + 0.5 if h != body.hex and rams > 0 else worth

    def urgency(self, platform: Body) -> int:
        """Say how badly a platform's riders need to get off it."""
        if self.sinking(platform.hex):
            return 3
        return 1 if self.platform_turns <= 1 else 0

    def has_foothold(self, h: str) -> bool:
        """Say whether there is lasting ground beside a hex, with no enemy on it."""
        free = [n for n in self.map.neighbors(h) if n not in self.theirs]
        crustals = [self.ground[n].kind != PLATFORM for n in free if n in self.ground]
        ashore = not self.geography.mainland.isdisjoint(free)
        return ashore or (self.platform_turns <= 0 and any(crustals))

    def attack(self, moves: list[Action]) -> Action:
        """Feed units, strongest first, into the best hex to attack until the odds top out."""
        entries: dict[str, list[Action]] = {}
        for move in moves:
            if move.to in self.theirs and self.may_risk(self.units[str(move.unit)], move.to):
                if self.hazards and self.perils(move)[0] < 0.5:
                    continue
                entries.setdefault(move.to, []).append(move)
        plans = []
        for h, entering in entries.items():
            attackers = [self.units[str(move.unit)] for move in entering]
            inside = self.state.attack_of(self.mine.get(h, ()))
            force = inside + self.state.attack_of(attackers)
            defense = self.resistance(h, force, attackers)
            if inside < 3 * max(self.resistance(h, inside, []), 0.1) and (
                inside or force >= defense * (0.5 if self.raiding else 1)
            ):
                prize = 1 if h in self.central else 0
                if any(unit.kind in self.engineers for unit in self.theirs[h]):
                    prize += 2
                plans.append(((9 if inside else 0) + prize + min(3, force / max(defense, 1)), h))
        if not plans:
            return END_PHASE
        return self.best(
            entries[max(plans)[1]], lambda a: self.state.attack_of([self.units[str(a.unit)]])
        )

    def may_risk(self, unit: Unit, h: str) -> bool:
        """Stay off what is about to sink, and keep a guard on Central or with an engineer."""
        if self.sinking(h):
            return False
        if self.raiding:
            if self.sinking(unit.hex):
                return not self.has_foothold(unit.hex)
            stack = self.mine[unit.hex]
            fighters = [
                u
                for u in self.units.values()
                if u.side == unit.side and u.kind not in self.engineers
            ]
            last_escort = len(stack) > 1 and all(
                u is unit or u.kind in self.engineers for u in stack
            )
            return not last_escort or len(fighters) < 3
        guards = [u for n in self.central for u in self.mine.get(n, ())]
        return h in self.central or guards != [unit]

    def gain_by_moving_unit(self, action: Action) -> float:
        unit = self.units[str(action.unit)]
        if action.to in self.theirs:
            return 0
        now = self.worth_of_hex(unit, unit.hex)
        gain = self.worth_of_hex(unit, str(action.to)) - now
        if self.hazards and gain > 0:
            arrives, lost = self.perils(action)
            return arrives * gain - lost * max(0, _SUNK + now)
        return gain

    def is_threatened(self, h: str) -> bool:
        """Say whether hovercraft would be likely to get to a hex, if any enemy stack had some."""
        pounce = second_allowance(self.setup, HOVERCRAFT)
        if not (ruled := self._ruled):
            return any(self.map.distance(h, other) <= pounce for other in self.theirs)
        for other, stack in self.theirs.items():
            foe, gap = replace(stack[0], kind=HOVERCRAFT, squads=1), self.map.distance(h, other)
            chance = ruled.on_foot(foe, pounce, h)
            if steps_from(self.state, [other]).get(h, 99) > gap:
                chance = max(chance, ruled.by_sea(foe, pounce, h, gap))
            if chance >= 0.5:
                return True
        return False

    def worth_of_hex(self, unit: Unit, h: str) -> float:
        """Get onto Central in company, off what sinks, and keep engineers under escort."""
        company = [other for other in self.mine.get(h, ()) if other is not unit]
        cover = min(self.defense_of(company), 12) / 12
        worth = 4.0 if h in self.central else -(self.gap(h) + 1) / 2
        stressed = is_too_heavy(self.state.setup, len(company) + 1) and h in self.ground
        worth -= (_SUNK if self.sinking(h) else 0) + (3 if stressed else 0)
        if h in self.geography.reefs:
            worth -= 8
        if unit.kind in self.engineers:
            safety = 6 * cover if cover else -8
            return worth + safety if self.is_threatened(h) else worth
        if unit.side == ZIEGLER:
            # An empty hex of Central is a free landing, so fill those first.
            return worth + (1.5 if h in self.central and not company else cover)
        needed = cover < 0.7 and any(other.kind in self.engineers for other in company)
        return worth + cover + (2 if needed else 0)
