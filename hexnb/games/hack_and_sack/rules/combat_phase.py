"""The Combat Phases (VI.4, VI.7): declare every battle, then fight them in any order."""

from dataclasses import dataclass, replace

from hexnb.engine.actions import END_PHASE, Action, several, shared_action
from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.flow import Frame
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.words import counted
from hexnb.games.hack_and_sack.rules.attack_plan import Duties, Plan, battle_of, joined
from hexnb.games.hack_and_sack.rules.combat import Battle, check_reach, fight
from hexnb.games.hack_and_sack.rules.retreat import COMBAT_PHASES
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.units import COW, HOPAT_CONG, JERSEY


def defenders_named(state: State, target: tuple[str, ...]) -> tuple[str, ...]:
    """Read targets given as unit ids or as hexes."""
    names = []
    for name in target:
        unit = state.at.get(state.setup.map.hex(name)) if names_a_hex(name) else state.unit(name)
        if unit is None:
            raise IllegalAction(f"There is nobody in {name} to attack.", "VIII")
        names.append(unit.id)
    return tuple(dict.fromkeys(names))


def _check_sides(plan: Plan) -> None:
    if not all(battle.attackers and battle.defenders for battle in plan):
        raise HexnbError("Each battle needs attackers and defenders.")


def _fight(battle: Battle) -> Action:
    return shared_action("fight", None, None, battle.defenders[0])


def _chosen(state: State, plan: Plan, action: Action) -> Battle:
    """Find the battle that an action names by one of its defenders."""
    names = defenders_named(state, several(action.target))
    battle = battle_of(plan, names[0]) if names else None
    if battle is None:
        raise IllegalAction("Name a defender in one of the declared battles.", "HS-33")
    return battle


@dataclass(frozen=True)
class Planning(Frame[State]):
    """HS-33: the plan grows an attack at a time, and is fixed when the first die is rolled."""

    name = "planning"
    rule = "VIII"
    phases = COMBAT_PHASES
    plan: Plan = ()

    def check(self, state: State) -> None:
        _check_sides(self.plan)
        for battle in self.plan:
            for name in (*battle.attackers, *battle.defenders):
                state.unit(name)

    def prompt(self, state: State) -> str:
        duties = Duties(state)
        if idle := [state.units[name] for name in duties.idle(self.plan)]:
            who = state.names(idle) if len(idle) < 4 else f"{len(idle)} units"
            return f"Declare your attacks: {who} must attack."
        optional = self.unassigned(duties)
        if not self.plan:
            if optional:
                return "Nobody has to attack. Declare attacks if you wish, or end the phase."
            return "Nobody can attack. End the phase."
        more = f", or add {state.names(state.units[n] for n in optional)}" if optional else ""
        return f"{counted(len(self.plan), 'battle')} declared. Roll the dice{more}."

    def unassigned(self, duties: Duties) -> list[str]:
        """List the units that are in no battle, and could be."""
        free = (name for name in duties.targets if not battle_of(self.plan, name))
        return [name for name in free if duties.openings(self.plan, name)]

    def actions(self, state: State) -> list[Action]:
        duties = Duties(state)
        if cow := duties.idle_cow(self.plan):
            return [Action("attack", cow)]
        actions = []
        # While every battle has one defender, any free unit can join in, and strands nobody.
        simple = all(len(battle.defenders) == 1 for battle in self.plan)
        busy = {name: battle for battle in self.plan for name in battle.attackers}
        for name, targets in duties.targets.items():
            own = busy.get(name)
            for target in targets:
                if own and target in own.defenders:
                    continue
                if (simple and not own) or duties.allows(joined(self.plan, (name,), (target,))):
                    actions.append(shared_action("attack", name, None, target))
        if not duties.idle(self.plan):
            actions += (*map(_fight, self.plan), END_PHASE)
        return actions

    def automatic(self, state: State) -> Action | None:
        duties = Duties(state)
        if cow := duties.idle_cow(self.plan):
            return Action("attack", cow)
        return END_PHASE if all(state.role(state.units[n]) == COW for n in duties.targets) else None

    def on_attack(self, step: Step, action: Action) -> None:
        state, duties = step.state, Duties(step.state)
        attackers = tuple(state.own(name, "VIII").id for name in several(action.unit))
        defenders = defenders_named(state, several(action.target))
        cow = duties.idle_cow(self.plan)
        if cow and attackers == (cow,) and not defenders:
            defenders = (step.choose(duties.openings(self.plan, cow)),)
        elif cow and len(duties.openings(self.plan, cow)) > 1:
            raise IllegalAction("Chance must first pick the cow's victim among equals.", "HS-50")
        if not attackers or not defenders:
            raise HexnbError("An attack needs at least one attacker and a target.")
        check_reach(state, Battle(attackers, defenders))
        plan = joined(self.plan, attackers, defenders)
        duties.check(plan)
        step.swap(Planning(plan))
        ours, theirs = plan[-1].forces(state)
        text = f"Declared: {state.names(ours)} against {state.names(theirs)}."
        ids = attackers + defenders
        step.log("declare", text, "VIII", state.phasing, units=ids, path=[theirs[0].hex])

    def on_withdraw(self, step: Step, action: Action) -> None:
        """Take attackers out of the plan again, before any die is rolled."""
        state = step.state
        units = [state.own(name, "VIII") for name in several(action.unit)]
        if not units or not all(battle_of(self.plan, unit.id) for unit in units):
            raise IllegalAction("Only a declared attacker can be withdrawn.", "HS-33")
        if any(state.role(unit) == COW for unit in units):
            raise IllegalAction("Nobody can call off the cow.", "V.9")
        gone = several(action.unit)
        plan = (
            Battle(tuple(n for n in b.attackers if n not in gone), b.defenders) for b in self.plan
        )
        step.swap(Planning(tuple(battle for battle in plan if battle.attackers)))
        text = f"Taken out of the plan: {state.names(units)}."
        step.log("declare", text, "HS-33", state.phasing, path=[units[0].hex])

    def on_fight(self, step: Step, action: Action) -> None:
        self._commit(step, in_order=False).on_fight(step, action)

    def on_end_phase(self, step: Step, action: Action) -> None:
        frame = self
        while cow := Duties(step.state).idle_cow(frame.plan):
            frame.on_attack(step, Action("attack", cow))
            top = step.state.stack[-1]
            assert isinstance(top, Planning)
            frame = top
        frame._commit(step, in_order=True)

    def mended(self, state: State) -> Frame[State]:
        duties = Duties(state)
        plan: Plan = ()
        for battle in self.plan:
            wider = joined(plan, battle.attackers, battle.defenders)
            if battle.attackers and battle.defenders and duties.allows(wider):
                plan = wider
        return Planning(plan)

    def _commit(self, step: Step, *, in_order: bool) -> "Fighting":
        """VI.4, VI.7: nobody who must attack may be left out."""
        state, duties = step.state, Duties(step.state)
        if idle := duties.idle(self.plan):
            names = state.names(state.units[name] for name in idle)
            rule = "VI.7" if state.phasing == JERSEY else "VI.4"
            raise IllegalAction(f"{names} must attack, being next to an enemy.", rule)
        fighting = Fighting(self.plan, in_order)
        step.swap(fighting)
        return fighting


@dataclass(frozen=True)
class Fighting(Frame[State]):
    """HS-33: the battles still to be rolled. With `in_order`, the attacker waives the choice."""

    name = "fighting"
    rule = "HS-33"
    phases = COMBAT_PHASES
    plan: Plan
    in_order: bool = False

    def check(self, state: State) -> None:
        _check_sides(self.plan)

    def prompt(self, state: State) -> str:
        return f"The plan is fixed. Choose which battle to fight next ({len(self.plan)} left)."

    def actions(self, state: State) -> list[Action]:
        return [*map(_fight, self.plan), END_PHASE]

    def automatic(self, state: State) -> Action | None:
        if not self.plan:
            return END_PHASE
        return _fight(self.plan[0]) if self.in_order or len(self.plan) < 2 else None

    def on_fight(self, step: Step, action: Action) -> None:
        battle = _chosen(step.state, self.plan, action)
        step.swap(Fighting(tuple([b for b in self.plan if b is not battle]), self.in_order))
        fight(step, battle)

    def on_end_phase(self, step: Step, action: Action) -> None:
        """VI.7: roll what is left, and then take off the Hopat Cong."""
        if self.plan:
            step.swap(replace(self, in_order=True))
            return
        state, roles = step.state, step.state.setup.roles
        guerrillas = [unit for unit in state.units.values() if roles[unit.kind] == HOPAT_CONG]
        if guerrillas and state.phasing == JERSEY:
            step.drop(*(unit.id for unit in guerrillas))
            text = "The Hopat Cong melt back into the suburbs."
            step.log("vanish", text, "VI.7", JERSEY, path=[guerrillas[0].hex])
        step.pop()

    def mended(self, state: State) -> Frame[State]:
        plan: list[Battle] = []
        for battle in self.plan:
            try:
                check_reach(state, battle)
            except HexnbError:
                continue
            names = battle.attackers + battle.defenders
            if (
                battle.attackers
                and battle.defenders
                and not any(battle_of(tuple(plan), n) for n in names)
            ):
                plan.append(battle)
        return replace(self, plan=tuple(plan))
