"""The attack plan (VI.4, VI.7, VIII): who must attack whom, checked as a whole."""

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules.combat import Battle, check_reach, hits_type
from hexnb.games.hack_and_sack.rules.state import COW, LAWYER, State, Unit
from hexnb.games.hack_and_sack.rules.state_of_the_state import range_of

Plan = tuple[Battle, ...]


class Duties:
    """What each unit of the phasing side may attack, and what it must."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.targets: dict[str, list[str]] = {}
        self.obliged: list[str] = []
        # Those who must take one defender alone, and the refusal that says so.
        self.bound: dict[str, tuple[str, str]] = {}
        side, counters, units = state.phasing, state.setup.counters, state.standing()
        self._enemies = [unit for unit in units if unit.side != side]
        contact = {h for enemy in self._enemies for h in state.setup.map.neighbors(enemy.hex)}
        for unit in units:
            counter = counters[unit.kind]
            if unit.side == side and counter.attack and (unit.hex in contact or counter.range > 1):
                self._assess(unit)

    def _assess(self, unit: Unit) -> None:
        state = self.state
        near = [
            u for u in state.beside(unit.hex) if u.side != unit.side and hits_type(state, unit, u)
        ]
        if any(other.kind != COW for other in near):
            # HS-36, HS-51: any neighbor but the cow creates the duty, and rules out distant fire.
            self.obliged.append(unit.id)
        elif (limit := range_of(state, unit.kind)) > 1:
            near = [
                other
                for other in self._enemies
                if hits_type(state, unit, other)
                and state.setup.map.distance(unit.hex, other.hex) <= limit
            ]
        lawyers = [other for other in near if other.kind == LAWYER]
        if lawyers and unit.id in self.obliged:
            near = lawyers
            reason = f"{state.name(unit)} is next to a Lawyer, and must attack one Lawyer alone."
            self.bound[unit.id] = reason, "V.5"
        elif near and unit.kind == COW:
            near = _weakest(state, near)
            self.bound[unit.id] = "The cow attacks her weakest neighbor, and nobody else.", "V.9"
        if near:
            self.targets[unit.id] = [other.id for other in near]

    def fits(self, attacker: str, defenders: tuple[str, ...]) -> bool:
        """HS-32, HS-34: say whether a unit may take part in an attack on just these."""
        targets = self.targets.get(attacker, ())
        alone = attacker not in self.bound or len(defenders) == 1
        return alone and all(name in targets for name in defenders)

    def idle(self, plan: Plan) -> list[str]:
        """HS-30: the units that must attack and are in no battle yet."""
        busy = {name for battle in plan for name in battle.attackers}
        return [name for name in self.obliged if name not in busy]

    def openings(self, plan: Plan, attacker: str) -> list[str]:
        """List the targets through which an unassigned unit could start or join a battle."""
        battles = {name: battle.defenders for battle in plan for name in battle.defenders}
        targets = self.targets.get(attacker, ())
        return [name for name in targets if self.fits(attacker, battles.get(name, (name,)))]

    def stranded(self, plan: Plan) -> str | None:
        """Find a unit that must attack, and that this plan leaves no battle to join."""
        shared = {name for battle in plan if len(battle.defenders) > 1 for name in battle.defenders}
        hemmed = (name for name in self.idle(plan) if shared.issuperset(self.targets[name]))
        return next((name for name in hemmed if not self.openings(plan, name)), None)

    def allows(self, plan: Plan) -> bool:
        """Say whether a plan whose last battle is new is legal so far, and can be completed."""
        battle = plan[-1]
        fit = all(self.fits(name, battle.defenders) for name in battle.attackers)
        return fit and not self.stranded(plan)

    def check(self, plan: Plan) -> None:
        """Refuse, with the reason, what `allows` does not allow."""
        state, battle = self.state, plan[-1]
        check_reach(state, battle)
        for name in battle.attackers:
            if name in self.bound and not self.fits(name, battle.defenders):
                raise IllegalAction(*self.bound[name])
            if not self.fits(name, battle.defenders):
                raise IllegalAction(
                    f"{state.name(state.units[name])} has an enemy next to it, "
                    "and so cannot fire at a distance.",
                    "HS-36",
                )
        if stranded := self.stranded(plan):
            raise IllegalAction(
                f"That would leave {state.name(state.units[stranded])}, which must attack, "
                "with no battle that it can join.",
                "HS-31",
            )


def duties_of(state: State) -> Duties:
    """Assess a position once, however many attacks are then declared in it."""
    if Duties not in state.notes:
        state.notes[Duties] = Duties(state)
    duties: Duties = state.notes[Duties]
    return duties


def _weakest(state: State, units: list[Unit]) -> list[Unit]:
    """V.9, HS-50: the lowest Defend, then the lowest Attack."""
    strengths = [(state.counter(unit).defend, state.counter(unit).attack) for unit in units]
    return [unit for unit, own in zip(units, strengths, strict=True) if own == min(strengths)]


def joined(plan: Plan, attackers: tuple[str, ...], defenders: tuple[str, ...]) -> Plan:
    """HS-31: add an attack. No unit is in two battles, so those it touches merge, and go last."""
    names = {*attackers, *defenders}
    touched = [b for b in plan if not names.isdisjoint(b.attackers + b.defenders)]
    merged = Battle(
        tuple(dict.fromkeys([*(n for b in touched for n in b.attackers), *attackers])),
        tuple(dict.fromkeys([*(n for b in touched for n in b.defenders), *defenders])),
    )
    return (*(b for b in plan if b not in touched), merged)


def battle_of(plan: Plan, name: str) -> Battle | None:
    """Find the battle that a unit is in."""
    return next((b for b in plan if name in b.attackers or name in b.defenders), None)
