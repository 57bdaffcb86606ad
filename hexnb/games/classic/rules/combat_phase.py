"""The combat phase: battles one at a time, any duty to attack, and what ends a side's turn."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from hexnb.engine.actions import END_PHASE, Action, one_or_many, several
from hexnb.engine.errors import IllegalAction
from hexnb.engine.flow import Frame
from hexnb.games.classic.rules import combat, victory
from hexnb.games.classic.rules.aftermath import lose_step
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.ground import field_of_fire
from hexnb.games.classic.rules.movement_phase import own_units
from hexnb.games.classic.rules.state import COMBAT, State, Step, Unit

DUTY = "Compulsory attacks"
Duties = Mapping[str, list[str]]


def targets(state: State) -> dict[str, list[Unit]]:
    """Give each hex that the phasing side can still attack, with the units that could."""
    side, ground = state.phasing, state.setup.ground
    enemies = state.fronts[side].enemies
    found: dict[str, list[Unit]] = {}
    for unit in state.units.values():
        if unit.side == side and not unit.fought:
            for h in enemies & field_of_fire(ground, unit.hex, state.counter(unit).range):
                if state.attack(unit) and not all(foe.fought for foe in state.at[h]):
                    found.setdefault(h, []).append(unit)
    return dict(sorted(found.items()))


def duties(state: State) -> Duties:
    """Give each unit that must attack, with the hexes beside it that must be attacked."""
    found: dict[str, list[str]] = {}
    if state.setup.box.rules.attacks == "compulsory":
        for h, units in targets(state).items():
            for unit in combat.in_contact(state, units, [h]):
                found.setdefault(unit.id, []).append(h)
    return found


def left_out(
    state: State, owed: Duties, attackers: Collection[str], hexes: Collection[str]
) -> str | None:
    """Say whom an attack would leave with a duty that nobody could meet."""
    others = {name: near for name, near in owed.items() if name not in attackers}
    for name, near in others.items():
        if all(h in hexes for h in near):
            return f"{state.name(state.units[name])} has no other enemy to attack, so it must join."
    covered = {*hexes, *(h for near in others.values() for h in near)}
    for h in (h for near in owed.values() for h in near if h not in covered):
        return f"The enemy in {h} must be attacked too, and no other unit would be left to do it."
    return None


def _proposals(state: State, owed: Duties) -> Iterator[tuple[list[str], list[str]]]:
    """Yield attackers and hexes. While there are duties, at least one pair leaves nobody out."""
    for h, units in targets(state).items():
        names = [unit.id for unit in units]
        yield names, [h]
        if bound := [name for name in names if owed.get(name) == [h]]:
            yield bound, [h]
        yield from (([name], [h]) for name in names)
    for name, near in owed.items():
        shared = {h for other, hexes in owed.items() if other != name for h in hexes}
        alone = [h for h in near if h not in shared]
        if len({state.at[h][0].side for h in alone}) == 1:
            yield [name], alone


@dataclass(frozen=True)
class Combat(Frame[State]):
    """The side attacks, and each battle is settled before the next is chosen."""

    name = "combat"
    rule = combat.RULE
    phases = COMBAT

    def prompt(self, state: State) -> str:
        must = "every unit next to an enemy must attack" if duties(state) else ""
        return f"{titled(state.phasing)}: {must or 'choose your attacks'}."

    def actions(self, state: State) -> list[Action]:
        owed = duties(state)
        attacks = dict.fromkeys(
            Action("attack", one_or_many(tuple(names)), target=one_or_many(tuple(hexes)))
            for names, hexes in _proposals(state, owed)
            if not left_out(state, owed, names, hexes)
        )
        return [*attacks] if owed else [*attacks, END_PHASE]

    def automatic(self, state: State) -> Action | None:
        return None if targets(state) else END_PHASE

    def on_attack(self, step: Step, action: Action) -> None:
        state = step.state
        attackers = own_units(state, action, state.phasing)
        for unit in attackers:
            if unit.fought:
                raise IllegalAction(f"{state.name(unit)} has already attacked.", self.rule)
        defenders = combat.defenders_in(state, attackers, several(action.target))
        if why := left_out(state, duties(state), several(action.unit), combat.hexes_of(defenders)):
            raise IllegalAction(why, DUTY)
        combat.fight(step, attackers, defenders)

    def on_end_phase(self, step: Step, action: Action) -> None:
        state = step.state
        if owed := duties(state):
            raise IllegalAction(f"{state.names(state.living(owed))} must still attack.", DUTY)
        step.pop()
        if state.setup.box.supply.attrition:
            for unit in state.of(state.phasing):
                if not state.in_supply(unit):
                    lose_step(step, unit, " for lack of supply", "Supply")
        if state.setup.scenario.victory:
            victory.sudden_death(step)
        if state.phasing == state.setup.sides[-1] and not step.state.result:
            victory.end_turn(step)
