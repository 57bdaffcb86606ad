"""The expert. It reads the victory terms, the table and the map, and knows no design by heart."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from hexnb.engine.actions import END_PHASE, Action, one_or_many, several
from hexnb.engine.position import Position
from hexnb.games.classic.players.goals import marches, quarry
from hexnb.games.classic.players.maneuver import choose_move
from hexnb.games.classic.players.outlook import Outlook
from hexnb.games.classic.players.temper import Temper
from hexnb.games.classic.rules import combat, hazards, rolls
from hexnb.games.classic.rules.aftermath import STAY, Advance, Losses, Retreat
from hexnb.games.classic.rules.combat_phase import Combat, duties, left_out, targets
from hexnb.games.classic.rules.movement_phase import Movement
from hexnb.games.classic.rules.state import State, Unit
from hexnb.players.bots import Hint

_USUAL = Temper()


def advise(
    position: Position[State], actions: list[Action], rng: Random, temper: Temper = _USUAL
) -> Hint:
    """Choose an action, and say why."""
    state = position.state
    frame = state.stack[-1]
    look = Outlook(state, frame.side(state), temper)
    if len(actions) == 1:
        return Hint(actions[0], "There is nothing else to do.")
    match frame:
        case Movement():
            return choose_move(look)
        case Combat():
            return _attack(look, actions)
        case Losses() if frame.exchange and temper.thrifty:
            unit = look.exchange(state.living(frame.units), frame.owed)[0]
            return Hint(Action("lose", unit.id), f"{state.name(unit)} is missed the least.")
        case Losses():
            cheapest = min(actions, key=lambda a: _loss(look, frame, state.unit(a.unit)))
            return Hint(cheapest, f"{state.name(state.unit(cheapest.unit))} is missed the least.")
        case Retreat():
            best = max(actions, key=lambda a: _footing(look, state.unit(a.unit), str(a.to)))
            return Hint(best, f"{best.to} is the best hex to fall back to.")
        case Advance():
            return _advance(look, actions)
        case _:
            raise AssertionError(frame)


def _loss(look: Outlook, frame: Losses, unit: Unit) -> float:
    if frame.exchange:
        return look.worth(unit) / max(min(look.state.attack(unit), frame.owed), 1)
    is_last = unit.losses + 1 == look.state.counter(unit).steps
    return look.worth(unit) if is_last else 0.5 * look.step_worth(unit)


def _footing(look: Outlook, unit: Unit, h: str) -> float:
    goals = tuple(look.stakes) or quarry(look.state, look.side)
    distance = min(marches(look.state, unit, h, goals), 99)
    return look.stakes.get(h, 0) - look.danger(unit, h) - 0.3 * look.scale * distance


def _advance(look: Outlook, actions: list[Action]) -> Hint:
    def gain(action: Action) -> float:
        if action == STAY:
            return 0
        unit, to = look.state.unit(action.unit), str(action.to)
        # A friend in either hex keeps its prize, whatever this unit does.
        kept = [
            look.stakes.get(h, 0) * (len(look.state.at.get(h, ())) > n)
            for h, n in ((unit.hex, 1), (to, 0))
        ]
        there = _footing(look, unit.at(to), to) - kept[1]
        lost = hazards.peril(look.state, unit, [to])
        gained = there - _footing(look, unit, unit.hex) + kept[0]
        return (1 - lost) * gained - lost * look.worth(unit)

    best = max(actions, key=gain)
    if best == STAY:
        return Hint(best, "Advancing would risk more than it gains.")
    return Hint(best, f"The ground in {best.to} is worth taking.")


def _candidates(look: Outlook, actions: list[Action]) -> Iterator[Action]:
    """Yield the listed attacks, and each without units that are better used or kept elsewhere."""
    state = look.state
    owed, open_to = duties(state), targets(state)
    for action in (a for a in actions if a.kind == "attack"):
        yield action
        names, hexes = several(action.unit), several(action.target)
        for spared in names if look.temper.thrifty and names[2:] else ():
            rest = tuple(name for name in names if name != spared)
            if not left_out(state, owed, rest, hexes):
                yield replace(action, unit=rest)
        torn = {u.id for h, units in open_to.items() if h not in hexes for u in units}
        for spared in sorted(torn.intersection(names), key=lambda n: state.attack(state.units[n])):
            names = tuple(name for name in names if name != spared)
            if names and not left_out(state, owed, names, hexes):
                yield replace(action, unit=one_or_many(names))


def _attack(look: Outlook, actions: list[Action]) -> Hint:
    state = look.state

    def forces(action: Action) -> tuple[list[Unit], list[Unit]]:
        attackers = state.living(several(action.unit))
        return attackers, combat.defenders_in(state, attackers, several(action.target))

    gains = {a: look.battle(state, *forces(a)) for a in dict.fromkeys(_candidates(look, actions))}
    best = max(gains, key=lambda a: (round(gains[a], 6), -len(several(a.unit))))
    column = rolls.likeliest_column(state, combat.assess(state, *forces(best)))
    if gains[best] > look.least_gain:
        return Hint(best, f"This attack, at {column}, stands to gain the most.")
    if END_PHASE in actions:
        return Hint(END_PHASE, "No attack that is left would gain more than it risks.")
    return Hint(best, f"An attack is compulsory, and this one, at {column}, risks the least.")
