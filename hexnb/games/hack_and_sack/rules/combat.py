"""One battle (VIII): who can hit whom, the column, the die and the result."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.dice import every_fall
from hexnb.engine.errors import IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.odds import Odds, weigh
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.components import COLUMNS, RESULTS, Setup
from hexnb.games.hack_and_sack.rules.retreat import Retreat, retreat_wisely
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.targets import range_of, types_hit_by
from hexnb.games.hack_and_sack.rules.units import (
    ACCOUNTANT,
    BRUCE,
    CENTURION,
    COW,
    KRYLON,
    LAND,
    Unit,
)
from hexnb.games.hack_and_sack.rules.victory import destroy

# VIII.4, HS-8: the kinds that shift a column, and by how much in the Krylons' favor.
INFLUENCES = {CENTURION: 1, ACCOUNTANT: -1, BRUCE: -1}


@dataclass(frozen=True)
class Battle:
    """The ids of those who attack together, and of those they attack."""

    attackers: tuple[str, ...]
    defenders: tuple[str, ...]

    def forces(self, state: State) -> tuple[list[Unit], list[Unit]]:
        """Look up both sides' records."""
        return [state.unit(n) for n in self.attackers], [state.unit(n) for n in self.defenders]


def check_reach(state: State, battle: Battle) -> None:
    """VIII, HS-5, HS-28, HS-32: every attacker must be able to hit every defender."""
    attackers, defenders = battle.forces(state)
    rule = "VIII, HS-32" if len(attackers) > 1 and len(defenders) > 1 else "VIII"
    for unit in attackers + defenders:
        if not state.on_map(unit):
            where = "aboard a ship" if unit.carrier else "on a pad"
            raise IllegalAction(f"{state.name(unit)} is {where}, and out of the fight.", "HS-28")
    for unit in attackers:
        name, counter = state.name(unit), state.counter(unit)
        if not counter.attack:
            raise IllegalAction(f"{name} has an Attack of 0, and cannot attack.", "III.B")
        for target in defenders:
            other = state.name(target)
            if target.side == unit.side:
                raise IllegalAction(f"{name} and {other} are on the same side.", "VIII")
            if state.counter(target).type not in types_hit_by(state.setup, unit.kind):
                raise IllegalAction(
                    f"{name}, a {counter.type} unit, cannot attack {other}, "
                    f"a {state.counter(target).type} unit.",
                    rule,
                )
            distance = state.setup.map.distance(unit.hex, target.hex)
            limit = range_of(state.setup, state.condition, unit.kind)
            if distance > limit:
                raise IllegalAction(
                    f"{other} is {distance} hexes from {name}, whose range is {limit}.", rule
                )


def _leads(roles: Mapping[str, str], leader: Unit, unit: Unit) -> bool:
    """IV.7, V.7, HS-52: a clear-headed leader inspires his own side, but not the cow."""
    is_leader = roles[leader.kind] in (CENTURION, BRUCE)
    return (
        is_leader and leader.side == unit.side and not leader.confused and roles[unit.kind] != COW
    )


def influences(
    state: State, at: Mapping[str, Unit], attackers: Sequence[str], defenders: Sequence[str]
) -> dict[str, int]:
    """VIII.4, HS-4, HS-7 to HS-10: each kind of influence once, as a shift of the column.

    The forces are given as hexes of `at`, so that a player can try units out in other places.
    """
    counters, neighbors, roles = state.setup.counters, state.setup.neighbors, state.setup.roles
    present = []
    for h in (*attackers, *defenders):
        unit = at[h]
        counter = counters[unit.kind]
        if counter.type == LAND:
            for n in neighbors[h]:
                if n in at and roles[(other := at[n]).kind] in INFLUENCES:
                    # V.6: an Accountant bores Krylons, even when he is Confused (HS-11).
                    bores = roles[other.kind] == ACCOUNTANT and unit.side == KRYLON
                    if bores or _leads(roles, other, unit):
                        present.append(roles[other.kind])
        elif counter.capacity:
            present += [
                roles[other.kind] for other in state.cargo(unit) if _leads(roles, other, unit)
            ]
    if not present:
        return {}
    favor = 1 if at[attackers[0]].side == KRYLON else -1
    return {kind: favor * shift for kind, shift in INFLUENCES.items() if kind in present}


@lru_cache(maxsize=1 << 10)
def basic_column(attack: int, defend: int) -> int:
    """VIII.2-3, HS-1: the place in `COLUMNS` of these odds, before any shift."""
    ratio = attack // defend if attack >= defend else -(defend // attack)
    return COLUMNS.index("Worse" if ratio < -3 else "Better" if ratio > 5 else str(ratio))


def shifted(column: int, shift: int) -> int:
    """VIII.4, HS-2, HS-3: move along `COLUMNS`, and stop at either end."""
    return max(0, min(len(COLUMNS) - 1, column + shift))


class Column(NamedTuple):
    """A battle's column, with the totals and the shifts that lead to it."""

    name: str
    attack: int
    defend: int
    shifts: dict[str, int]
    # The defender's hex whose new terrain shifts it, if any.
    cover: str | None

    def working(self, setup: Setup) -> list[str]:
        """Show how it was found."""
        basic = COLUMNS[basic_column(self.attack, self.defend)]
        lines = [f"Attack {self.attack} against Defend {self.defend}: column {basic}."]
        moves = [f"{setup.counters[kind].name} {shift:+}" for kind, shift in self.shifts.items()]
        if self.cover:
            terrain = setup.terrains[setup.map.terrain(self.cover)]
            moves.append(f"{terrain.name} {terrain.shift:+}")
        if moves:
            lines.append(f"{', '.join(moves)}: column {self.name}.")
        return lines


def find_column(state: State, battle: Battle) -> Column:
    """VIII.1-4, HS-1 to HS-3: total, divide, find the column, then shift."""
    attackers, defenders = battle.forces(state)
    counters = state.setup.counters
    attack = sum([counters[unit.kind].attack for unit in attackers])
    defend = sum([counters[unit.kind].defend for unit in defenders])
    shifts = influences(state, state.at, [u.hex for u in attackers], [u.hex for u in defenders])
    shift, cover = sum(shifts.values()), None
    if terrain := state.setup.shifts:
        # As with a city, defenders all have the best cover that any of them has.
        ground, h = min((terrain.get(unit.hex, 0), unit.hex) for unit in defenders)
        shift, cover = shift + ground, h if ground else None
    place = shifted(basic_column(attack, defend), shift)
    return Column(COLUMNS[place], attack, defend, shifts, cover)


def in_city(state: State, battle: Battle) -> bool:
    """VIII.6, HS-12: any defender in a city takes 1 from the die."""
    return any(state.units[name].hex in state.setup.cities for name in battle.defenders)


def read_table(setup: Setup, column: str, die: int, city: bool) -> str:
    """VIII.5-6: the result of a die. A city takes 1 from it, and the table's edges hold."""
    result: str = setup.tables["combat"][column][str(_row(die - city))]
    return result


def _row(die: int) -> int:
    return 1 if die < 1 else 6 if die > 6 else die


class Throw(NamedTuple):
    """A battle's column, die and result under the house rules, with the pips that they added."""

    column: str
    die: int
    pips: int
    result: str


def _throw(
    step: Step, attackers: Sequence[Unit], defenders: Sequence[Unit], column: str, city: bool
) -> Throw:
    """VIII.5-6: roll, and read the table."""
    setup, pips = step.state.setup, 0
    if house := setup.house:
        shift, pips = house.battle(step, attackers, defenders)
        column = COLUMNS[shifted(COLUMNS.index(column), shift)]
    die = step.roll("combat")
    result = read_table(setup, column, die + pips, city)
    if house:
        result = house.result(step, attackers, defenders, result, RESULTS)
    return Throw(column, die, pips, result)


def is_ruled(state: State) -> bool:
    """Say whether any house rule has a say in battles."""
    house = state.setup.house
    return house is not None and house.has("battle", "result")


def results(
    state: State, attackers: Sequence[Unit], defenders: Sequence[Unit], column: str
) -> dict[str, float]:
    """Give the chance of each result of a battle, for a player that is trying one out."""
    city = any(unit.hex in state.setup.cities for unit in defenders)
    chances: dict[str, float] = {}
    for chance, throw in every_fall(
        lambda dice: _throw(Step(state, dice), attackers, defenders, column, city)
    ):
        chances[throw.result] = chances.get(throw.result, 0) + float(chance)
    return chances


def column_fought(state: State, battle: Battle) -> str:
    """Name a battle's column, house rules included. If they roll for it, name the likeliest."""
    column, house = find_column(state, battle).name, state.setup.house
    if house is None or not house.has("battle"):
        return column
    forces, chances = battle.forces(state), defaultdict[int, Fraction](Fraction)
    for chance, (shift, _) in every_fall(lambda dice: house.battle(Step(state, dice), *forces)):
        chances[shifted(COLUMNS.index(column), shift)] += chance
    return COLUMNS[max(chances, key=chances.__getitem__)]


def _engaged(state: State, battle: Battle) -> list[Unit]:
    """VIII, HS-37: the attackers who are close enough to suffer a bad result."""
    attackers, _ = battle.forces(state)
    return [u for u in attackers if any(o.id in battle.defenders for o in state.beside(u.hex))]


def fight(step: Step, battle: Battle) -> str:
    """VIII.5-7: roll, read the table and apply what it gives. Return the result."""
    step.keyframe()
    state = step.state
    attackers, defenders = battle.forces(state)
    column = find_column(state, battle)
    working = column.working(state.setup)
    city = in_city(state, battle)
    fought, die, pips, result = _throw(step, attackers, defenders, column.name, city)
    if fought != column.name:
        working.append(f"House rules: column {fought}.")
    engaged = _engaged(state, battle)
    if result.startswith("A") and not engaged:
        working.append(f"{result} cannot touch a unit that fires from a distance.")
        result = "nr"
    if pips:
        causes = "House rules and the city" if city else "House rules"
        working.append(f"{causes} make the die {_row(die + pips - city)}.")
    elif city:
        working.append(f"The city lowers the die to {die - 1}." if die > 1 else "A 1 stays a 1.")
    step.log(
        "battle",
        f"{state.names(attackers)} against {state.names(defenders)}. {' '.join(working)} "
        f"Result {result}: {RESULTS[result]}.",
        "VIII",
        attackers[0].side,
        units=battle.attackers + battle.defenders,
        path=[attackers[0].hex, defenders[0].hex],
        column=fought,
    )
    jokes.after_roll(step, column.shifts, result)
    step.keyframe()
    if result != "nr":
        losers, winners = (engaged, defenders) if result[0] == "A" else (defenders, attackers)
        _suffer(step, result[1:], losers, winners)
    return result


def result_of(event: Event) -> str:
    """Read the result back from the entry that `fight` logs."""
    return event.text.rpartition(" Result ")[2].partition(":")[0]


def _suffer(step: Step, effect: str, losers: list[Unit], winners: list[Unit]) -> None:
    """VIII results, HS-39, HS-49: every loser is destroyed, Confused or driven back."""
    if effect == "x":
        for unit in losers:
            destroy(step, unit, "is destroyed")
    elif effect == "c":
        if dazed := [unit for unit in losers if step.state.role(unit) != COW and not unit.confused]:
            step.put(*(replace(unit, confused=True) for unit in dazed))
            text = f"Now Confused: {step.state.names(dazed)}."
            ids = [unit.id for unit in dazed]
            step.log("confused", text, "VIII", dazed[0].side, units=ids, path=[dazed[0].hex])
            jokes.whoop(step)
    else:
        names = tuple(unit.id for unit in losers)
        step.push(Retreat(names, tuple(unit.hex for unit in winners), -int(effect)))


def odds(state: State, battle: Battle) -> Odds:
    """Fight the battle with each face of the die."""
    check_reach(state, battle)
    column = find_column(state, battle)
    working = column.working(state.setup)
    if in_city(state, battle):
        working.append("A defender is in a city: 1 off the die.")
    if not _engaged(state, battle):
        working.append("Fired from a distance: no result can hurt the attacker.")

    said: list[list[str]] = []

    def to_the_end(step: Step) -> str:
        result = fight(step, battle)
        said.append([event.text for event in step.events if event.kind == "house-rule"])
        retreat_wisely(step)
        return result

    # A house rule may ask who is to act, so only a waiting retreat is set aside.
    stack = tuple(frame for frame in state.stack if not isinstance(frame, Retreat))
    chances, losses = weigh(state.evolve(stack=stack), to_the_end)
    always = [text for text in said[0] if all(text in fall for fall in said)]
    working += always
    if any(len(fall) > len(always) for fall in said):
        working.append("What the house rules do depends on the dice. The chances allow for it.")
    if (fought := column_fought(state, battle)) != column.name:
        working.append(f"House rules: column {fought}.")
    retreats = any("-" in result for result in chances)
    assumptions = (
        ("The loser retreats so as to save as many units as possible.",) if retreats else ()
    )
    return Odds(fought, chances, losses, tuple(working), assumptions)
