"""Clicks for the Combat Phases: building the plan, fighting it, and retreating."""

from functools import partial

from hexnb.drawing.figures import arrow, tag
from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.games.hack_and_sack.rules.attack_plan import Duties, Plan, battle_of, joined
from hexnb.games.hack_and_sack.rules.combat import column_fought
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning
from hexnb.games.hack_and_sack.rules.components import COLUMNS, GRID
from hexnb.games.hack_and_sack.rules.retreat import Retreat
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import COW, Unit
from hexnb.games.hack_and_sack.ui.battle_card import preview
from hexnb.games.hack_and_sack.ui.counter_faces import frame_at
from hexnb.games.hack_and_sack.ui.panels import unit_card
from hexnb.presenter.common import FIGHT, GO, RISK, lit
from hexnb.presenter.controls import Controls, Note, Offer, Row, Spot


def show_plan(state: State, plan: Plan, controls: Controls) -> None:
    """Draw each declared attack as an arrow, and each battle's column on its defender."""
    columns = []
    for battle in plan:
        attackers, defenders = battle.forces(state)
        for unit in attackers:
            for target in defenders:
                (ax, ay), (bx, by) = GRID.center(unit.hex), GRID.center(target.hex)
                inset = 0.3 / state.setup.map.distance(unit.hex, target.hex)
                line = [(ax + (bx - ax) * inset, ay + (by - ay) * inset), (bx, by)]
                controls.over += [
                    arrow(line, "#ffffff", 0.12, 0.22),
                    arrow(line, FIGHT, 0.08, 0.28),
                ]
        x, y = GRID.center(defenders[0].hex)
        columns.append(tag(x, y - 0.47, column_fought(state, battle), FIGHT, size=0.24))
    controls.over += columns


def planning(state: State, frame: Planning, unit: Unit | None, controls: Controls) -> None:
    """Let the attacker pair units with targets, and see the odds before committing."""
    duties, plan = Duties(state), frame.plan
    idle, optional = duties.idle(plan), frame.unassigned(duties)
    controls.waiting = list(dict.fromkeys(idle + optional))
    controls.hint = (
        "Click one of your marked units, then the enemy that it attacks." if optional else ""
    )
    for name in controls.waiting:
        x, y = GRID.center(state.units[name].hex)
        controls.over.append(
            tag(x - 0.42, y + 0.02, *(("!", FIGHT) if name in idle else ("?", RISK)), size=0.22)
        )
    forced, cow = _only_plan(duties, idle, optional), duties.idle_cow(plan)
    if unit is None and idle and not forced and not cow:
        # Whoever has a choice of targets goes first: the others may then need no click at all.
        unit = state.units[max(idle, key=lambda name: len(duties.targets[name]) > 1)]
        controls.selected, controls.panel = (unit.id,), unit_card(state, unit)
    if unit and unit.side == state.phasing:
        _aiming(state, duties, plan, unit, controls)
    if unit is None or battle_of(plan, unit.id):
        _battles(state, plan, unit, controls, may_fight=not idle)
    if cow:
        controls.buttons.append(Offer("Let the cow choose", [Action("attack", cow)], primary=True))
    elif optional:
        needed = bool(idle) and not forced
        controls.buttons.append(
            Offer("Plan for me", partial(_proposal, duties, plan), (), primary=needed)
        )
    if forced and unit is None:
        controls.hint = "Each marked unit has only one target, so you can simply roll."
        for attack in forced:
            plan = joined(plan, several(attack.unit), several(attack.target))
        controls.panel = preview(state, plan[-1])
    label = "Roll the dice" if plan or idle else "End phase"
    ready = bool(forced) or not idle
    controls.buttons.append(Offer(label, [*forced, END_PHASE], primary=ready))


def _only_plan(duties: Duties, idle: list[str], unassigned: list[str]) -> list[Action]:
    """Give the attacks still to be declared, if the rules leave no choice about any of them."""
    state, targets = duties.state, duties.targets
    units = state.units
    if set(idle) != set(unassigned) or any(
        len(targets[n]) > 1 or state.role(units[n]) == COW for n in idle
    ):
        return []
    return [Action("attack", name, target=targets[name][0]) for name in idle]


def _aiming(state: State, duties: Duties, plan: Plan, unit: Unit, controls: Controls) -> None:
    own = battle_of(plan, unit.id)
    for name in duties.targets.get(unit.id, ()):
        target, wider = state.units[name], joined(plan, (unit.id,), (name,))
        if not (own and name in own.defenders) and duties.allows(wider):
            then = () if duties.idle(wider) else (unit.id,)
            offer = Offer("Attack", [Action("attack", unit.id, target=name)], then)
            column = column_fought(state, wider[-1])
            tip = f"Attack{' this one too' if own else ''}: column {column}"
            controls.spots[target.hex] = Spot([offer], tip, preview=preview(state, wider[-1]))
    _light_targets(controls)
    if controls.spots:
        controls.hint = (
            f"Point at a red target for the odds of {state.name(unit)}, and click to attack."
        )

    def attempt(h: str) -> Action | None:
        return (
            Action("attack", unit.id, target=h)
            if h in state.at and not picks(state.at[h].id)
            else None
        )

    def picks(name: str) -> bool:
        return state.units[name].side == unit.side or bool(own and name in own.defenders)

    controls.attempt, controls.picks = attempt, picks


def _light_targets(controls: Controls) -> None:
    """A counter hides most of its hex, so it is framed as well."""
    controls.under += lit(GRID, controls.spots, FIGHT)
    controls.over[:0] = [frame_at(h, FIGHT) for h in controls.spots]


def _battles(
    state: State, plan: Plan, unit: Unit | None, controls: Controls, *, may_fight: bool
) -> None:
    """Show the selected unit's battle, or else the latest one."""
    battle = battle_of(plan, unit.id) if unit else plan[-1] if plan else None
    if battle is None:
        return
    offers = []
    if may_fight and len(plan) > 1:
        offers.append(
            Offer("Fight this one now", [Action("fight", target=battle.defenders[0])], ())
        )
    if (
        isinstance(state.stack[-1], Planning)
        and unit
        and unit.id in battle.attackers
        and state.role(unit) != COW
    ):
        offers.append(Offer("Take out of the plan", [Action("withdraw", unit.id)]))
    controls.panel = [*preview(state, battle), Row(offers)]


def _proposal(duties: Duties, plan: Plan) -> list[Action]:
    """Send each free unit where it makes the best column. One that need not fight takes no risk."""
    state, actions = duties.state, []
    for name in Planning(plan).unassigned(duties):
        plans = {t: joined(plan, (name,), (t,)) for t in duties.openings(plan, name)}
        columns = {t: COLUMNS.index(column_fought(state, p[-1])) for t, p in plans.items()}
        best = max(columns, key=columns.__getitem__)
        plan = plans[best]
        actions.append(Action("attack", name, target=best))
    return actions


def fighting(state: State, frame: Fighting, unit: Unit | None, controls: Controls) -> None:
    """Let the attacker choose the next battle."""
    controls.hint = "Click a defender in a red hex to roll its battle."
    for battle in frame.plan:
        offer = Offer("Fight", [Action("fight", target=battle.defenders[0])], ())
        for name in battle.defenders:
            controls.spots[state.units[name].hex] = Spot(
                [offer], "Fight now", preview=preview(state, battle)
            )
    _light_targets(controls)
    _battles(state, frame.plan, unit, controls, may_fight=True)
    controls.buttons.append(
        Offer("Roll the rest" if frame.plan else "End phase", [END_PHASE], primary=True)
    )


def retreating(state: State, frame: Retreat, unit: Unit | None, controls: Controls) -> None:
    """Let the loser choose where each unit goes."""
    actions = frame.actions(state)
    names = list(dict.fromkeys(str(action.unit) for action in actions))
    unit = unit if unit and unit.id in names else state.units[names[0]]
    controls.selected, controls.waiting = (unit.id,), names if len(names) > 1 else ()
    controls.hint = f"Click a green hex for {state.name(unit)}."
    paths = {path[-1]: path for path in reversed(frame.paths(state, unit))}
    for action in (a for a in actions if a.unit == unit.id):
        if action.to:
            controls.spots[action.to] = Spot(
                [Offer("Retreat", [action], ())], "Retreat here", paths[action.to]
            )
        else:
            steered = state.role(unit) != COW
            controls.hint = "This unit is trapped." if steered else "Nobody steers the cow."
            controls.buttons.append(Offer("Give it up" if steered else "Let her run", [action], ()))
    controls.under += lit(GRID, controls.spots, GO)
    controls.attempt = partial(Action, "retreat", unit.id)
    controls.panel = [Note("Retreat away from the winners, through friends only, to a vacant hex.")]
