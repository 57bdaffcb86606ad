"""The attack plan (VI.4, VI.7, VIII): who must attack whom, checked as a whole."""

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules.combat import Battle, check_reach
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import COW, Unit

Plan = tuple[Battle, ...]


class Duties:
    """What each unit of the phasing side may attack, and what it must."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.targets, self.obliged, self.alone = state.targets

    def fits(self, attacker: str, defenders: tuple[str, ...]) -> bool:
        """HS-32, HS-34: say whether a unit may take part in an attack on just these."""
        if attacker not in self.targets:
            return False
        if len(defenders) == 1:
            return defenders[0] in self.targets[attacker]
        return attacker not in self.alone and all(
            name in self.targets[attacker] for name in defenders
        )

    def idle(self, plan: Plan) -> list[str]:
        """HS-30: the units that must attack and are in no battle yet."""
        busy = {name for battle in plan for name in battle.attackers}
        return [name for name in self.obliged if name not in busy]

    def idle_cow(self, plan: Plan) -> str | None:
        """V.9, HS-50: the cow's attack is declared first, since nobody chooses it."""
        roles, units = self.state.setup.roles, self.state.units
        cows = [name for name in self.obliged if roles[units[name].kind] == COW]
        return next((name for name in cows if not battle_of(plan, name)), None) if cows else None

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
        for name in battle.attackers:
            if not self.fits(name, battle.defenders):
                check_reach(state, battle)
                raise _misfit(state, state.units[name], battle)
        if stranded := self.stranded(plan):
            raise IllegalAction(
                f"That would leave {state.name(state.units[stranded])}, which must attack, "
                "with no battle that it can join.",
                "HS-31",
            )


def _misfit(state: State, unit: Unit, battle: Battle) -> IllegalAction:
    """V.5, V.9: say why a unit may not attack defenders that are within its reach."""
    name, targets = state.name(unit), state.targets.open_to[unit.id]
    if state.role(unit) == COW:
        reason = "The cow attacks the neighbor with the least Defend, and nobody else."
        return IllegalAction(reason, "V.9, HS-50")
    if set(targets).isdisjoint(battle.defenders):
        return IllegalAction(f"{name} is next to a Lawyer, and has to attack him.", "V.5")
    reason = f"{name} is next to a Lawyer, so one Lawyer must be its battle's only defender."
    return IllegalAction(reason, "V.5, HS-34")


def joined(plan: Plan, attackers: tuple[str, ...], defenders: tuple[str, ...]) -> Plan:
    """HS-31: add an attack. No unit is in two battles, so those it touches merge, and go last."""
    names, others = {*attackers, *defenders}, []
    ours: tuple[str, ...] = ()
    theirs = ours
    for battle in plan:
        if names.isdisjoint(battle.attackers) and names.isdisjoint(battle.defenders):
            others.append(battle)
        else:
            ours, theirs = ours + battle.attackers, theirs + battle.defenders
    merged = Battle(
        tuple(dict.fromkeys(ours + attackers)), tuple(dict.fromkeys(theirs + defenders))
    )
    return (*others, merged)


def battle_of(plan: Plan, name: str) -> Battle | None:
    """Find the battle that a unit is in."""
    return next((b for b in plan if name in b.attackers or name in b.defenders), None)
