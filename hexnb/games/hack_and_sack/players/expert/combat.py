"""The Combat Phase: whom to attack, in what order, and where to retreat."""

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hack_and_sack.players.expert import reasons
from hexnb.games.hack_and_sack.players.expert.battle_planner import BattlePlanner
from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.players.expert.hex_values import HexValues
from hexnb.games.hack_and_sack.rules.attack_plan import battle_of
from hexnb.games.hack_and_sack.rules.combat import Battle
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.players.bots import Hint


def declare(state: State, frame: Planning, actions: list[Action], doctrine: Doctrine) -> Hint:
    """Add the next unit to the plan, around whatever has been declared already."""
    units, planner = state.units, BattlePlanner(state, state.phasing, doctrine)
    for battle in frame.plan:
        for name in battle.attackers:
            planner.dismiss(units[name].hex)
            planner.battles.setdefault(units[battle.defenders[0]].hex, []).append(units[name].hex)
    planner.concentrate({units[name].hex for battle in frame.plan for name in battle.attackers})
    fresh = [a for a in actions if a.kind == "attack" and not battle_of(frame.plan, str(a.unit))]
    for action in fresh:
        if not action.target:
            return Hint(action, "The cow picks her own victim.")
        unit, foe = state.unit(action.unit), state.unit(action.target)
        if unit.hex in planner.battles.get(foe.hex, ()):
            return Hint(action, reasons.attack(planner, unit, foe))
    if END_PHASE not in actions:
        return Hint(fresh[0], "A unit next to an enemy must attack, and this battle is open to it.")
    if frame.plan:
        return fight(state, frame, doctrine)
    return Hint(END_PHASE, "No attack is worth making.")


def fight(state: State, frame: Planning | Fighting, doctrine: Doctrine) -> Hint:
    """Roll first against a trapped enemy, whom another result might set free."""
    if not frame.plan:
        return Hint(END_PHASE, "Every battle has been fought.")
    planner = BattlePlanner(state, state.phasing, doctrine)

    def is_trapped(battle: Battle) -> bool:
        winners = [state.units[name].hex for name in battle.attackers]
        return planner.trapped(state.units[battle.defenders[0]].hex, winners, 1)

    if len(frame.plan) > 1 and (battle := next(filter(is_trapped, frame.plan), None)):
        name = state.name(state.units[battle.defenders[0]])
        reason = f"Fight {name} first, before another battle opens a way to retreat."
        return Hint(Action("fight", target=battle.defenders[0]), reason)
    return Hint(END_PHASE, "Every useful attack is declared, so roll the dice.")


def retreat(state: State, side: str, actions: list[Action], doctrine: Doctrine) -> Hint:
    """Fall back to the most useful hex, moving first the unit that has the fewest."""
    steered = [action for action in actions if action.to]
    if not steered:
        return Hint(actions[0], "There is no choice of where to go.")
    names = [action.unit for action in steered]
    unit = state.unit(min(names, key=names.count))
    hex_values = HexValues(BattlePlanner(state, side, doctrine), unit)
    action = max(
        (a for a in steered if a.unit == unit.id), key=lambda a: hex_values.worth(str(a.to))
    )
    return Hint(action, f"This is the safest and most useful hex left to {state.name(unit)}.")
