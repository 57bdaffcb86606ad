"""One battle: who may fight it, its column, its die and its result."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum

from hexnb.engine.errors import HexnbError, IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.hexes import names_a_hex
from hexnb.engine.odds import Odds, weigh
from hexnb.engine.words import percent
from hexnb.games.classic.rules import rolls
from hexnb.games.classic.rules.aftermath import Advance, Losses, Retreat
from hexnb.games.classic.rules.components import UNKNOWN, Setup
from hexnb.games.classic.rules.design import Hexside, Terrain
from hexnb.games.classic.rules.ground import field_of_fire
from hexnb.games.classic.rules.results import effect_of, in_words
from hexnb.games.classic.rules.state import State, Step, Unit
from hexnb.games.classic.rules.victory import eliminate

RULE = "Combat"
_NO_SUPPLY = "no supply"
Units = Sequence[Unit]
Cover = list[tuple[str, Terrain | Hexside]]
"""A defender's terrain, and any hexsides that shelter it, by name."""
Factors = list[tuple[str, float]]
"""What a unit's strength is multiplied by, and why."""


def in_range(state: State, unit: Unit, h: str) -> bool:
    """Say whether a unit could attack a hex from where it stands."""
    return h in field_of_fire(state.setup.ground, unit.hex, state.counter(unit).range)


def in_contact(state: State, attackers: Units, hexes: Iterable[str]) -> list[Unit]:
    """Pick the attackers that are not firing from afar. Only they suffer results, or advance."""
    touched: set[str] = set().union(*map(state.setup.ground.touching, hexes))
    return [unit for unit in attackers if unit.hex in touched]


def hexes_of(units: Units) -> tuple[str, ...]:
    """List where some units stand."""
    return tuple({unit.hex: None for unit in units})


def defenders_in(state: State, attackers: Units, targets: Sequence[str]) -> list[Unit]:
    """Find who defends against an attack on these hexes or units, or refuse the attack."""
    if not targets:
        raise HexnbError("Say what to attack: a hex, or a unit in it.")
    hexes = [state.map.hex(t) if names_a_hex(t) else state.unit(t).hex for t in targets]
    defenders: list[Unit] = []
    for h in dict.fromkeys(hexes):
        if h not in state.fronts[attackers[0].side].enemies:
            raise IllegalAction(f"There is no enemy in {h}.", RULE)
        if not (fresh := [unit for unit in state.at[h] if not unit.fought]):
            raise IllegalAction(f"The units in {h} have already fought in this phase.", RULE)
        defenders += fresh
        for unit in attackers:
            if not in_range(state, unit, h):
                raise _out_of_range(state, unit, h)
    for unit in attackers:
        if not state.attack(unit):
            raise IllegalAction(f"{state.name(unit)} has no attack strength.", RULE)
    if len({unit.side for unit in (*attackers, *defenders)}) > 2:
        raise IllegalAction("A battle is between two sides.", RULE)
    return defenders


def _out_of_range(state: State, unit: Unit, h: str) -> IllegalAction:
    name, reach = state.name(unit), state.counter(unit).range
    if reach > 1:
        return IllegalAction(f"{h} is beyond the range of {name}, which is {reach}.", "Ranged fire")
    if h in state.map.neighbors(unit.hex):
        return IllegalAction(f"{name} cannot attack across an impassable hexside.", "Terrain")
    return IllegalAction(f"{name} is not next to {h}.", RULE)


def _cover(setup: Setup, close: Units, h: str) -> Cover:
    """A hexside shelters the defender only if every attacker in contact is across one."""
    cover: Cover = [(setup.map.terrain(h), setup.terrain(h))]
    across = [setup.hexsides.get((unit.hex, h), ()) for unit in close]
    for name in across[0] if across else ():
        if all(name in names for names in across):
            cover.append((name, setup.box.hexsides[name]))
    return cover


def _best_cover(covers: Iterable[Cover]) -> Cover:
    """Of several hexes, the one that is best for the defender counts."""
    first, *others = covers
    if not others:
        return first
    return min(first, *others, key=lambda cover: sum(e.shift + e.die for _, e in cover))


def _attack_factors(state: State, unit: Unit, hexes: Iterable[str]) -> Factors:
    setup = state.setup
    factors = [(setup.map.terrain(unit.hex), setup.terrain(unit.hex).attack)]
    crossed = [name for h in hexes for name in setup.hexsides.get((unit.hex, h), ())]
    if crossed:
        factors += [(name, setup.box.hexsides[name].attack) for name in dict.fromkeys(crossed)]
    return factors if state.in_supply(unit) else [*factors, (_NO_SUPPLY, setup.box.supply.attack)]


def _defense_factors(state: State, unit: Unit, cover: Cover) -> Factors:
    factors, supply = [(name, effect.defend) for name, effect in cover], state.setup.box.supply
    return factors if state.in_supply(unit) else [*factors, (_NO_SUPPLY, supply.defend)]


def _scaled(strength: float, factors: Factors) -> float:
    for _, factor in factors:
        strength *= factor
    return strength


def assess(state: State, attackers: Units, defenders: Units) -> rolls.Battle:
    """Work out a battle's column and the modifier to its roll, before any house rules."""
    hexes = hexes_of(defenders)
    close = in_contact(state, attackers, hexes)
    covers = {h: _cover(state.setup, close, h) for h in hexes}
    attack = fsum([_scaled(state.attack(u), _attack_factors(state, u, hexes)) for u in attackers])
    defense = fsum(
        [_scaled(state.defend(u), _defense_factors(state, u, covers[u.hex])) for u in defenders]
    )
    shift = modifier = 0
    for _, effect in _best_cover(covers.values()):
        shift, modifier = shift + effect.shift, modifier + effect.die
    column = state.setup.table.column(attack, defense)
    return rolls.Battle(attackers, defenders, column, shift, modifier, (attack, defense))


def _working(state: State, battle: rolls.Battle) -> Iterator[str]:
    """Put what `assess` has found into words."""
    hexes = hexes_of(battle.defenders)
    close = in_contact(state, battle.attackers, hexes)
    covers = {h: _cover(state.setup, close, h) for h in hexes}
    for unit in battle.attackers:
        if unit not in close:
            yield f"{state.name(unit)} fires from afar, unharmed."
    scalings: dict[str, list[Unit]] = {}
    for unit, factors in (
        *((u, _attack_factors(state, u, hexes)) for u in battle.attackers),
        *((u, _defense_factors(state, u, covers[u.hex])) for u in battle.defenders),
    ):
        for why, factor in factors:
            if factor != 1:
                scalings.setdefault(f"x{factor:g} for {why.replace('-', ' ')}", []).append(unit)
    yield from (f"{state.names(units)}: {scaling}." for scaling, units in scalings.items())
    (attack, defense), column = battle.strengths, state.setup.table.columns[battle.base]
    yield f"Attack {attack:g} against defense {defense:g}: column {column}."
    for name, effect in _best_cover(covers.values()):
        if effect.shift:
            yield f"Shift {effect.shift:+} for {name.replace('-', ' ')}."
        if effect.die:
            yield f"{effect.die:+} on the roll for {name.replace('-', ' ')}."


def fight(step: Step, attackers: Units, defenders: Units) -> str:
    """Roll a battle and apply its result. Give the result's code."""
    state, table = step.state, step.state.setup.table
    battle = assess(state, attackers, defenders)
    reading = rolls.before_the_die(step, battle)
    roll = sum(step.roll(rolls.ROLL) for _ in range(table.dice)) + reading.modifier
    code = rolls.after_the_die(step, battle, table.result(reading.column, roll))
    step.put(*(unit.having(moved=unit.moved, fought=True) for unit in (*attackers, *defenders)))
    if state.setup.has_secrets:
        step.keyframe()  # All who fight are now shown, and none has yet fallen.
    verb = "attacks" if len(attackers) == 1 else "attack"
    step.log(
        "battle",
        f"{state.names(attackers)} {verb} {state.names(defenders)} "
        f"at {reading.in_words(state)}: {in_words(code)} ({code}).",
        RULE,
        attackers[0].side,
        units=[unit.id for unit in (*attackers, *defenders)],
        path=hexes_of([*attackers, *defenders]),
        column=table.columns[reading.column],
    )
    apply_result(step, code, attackers, defenders)
    return code


def result_of(event: Event) -> str:
    """Read the code that a battle in the log came to."""
    return event.text.rpartition("(")[2].removesuffix(").")


def apply_result(step: Step, code: str, attackers: Units, defenders: Units) -> None:
    """Carry out a code. Whatever leaves a choice becomes a question: losses, retreats, advance."""
    state, effect, hexes = step.state, effect_of(code), hexes_of(defenders)
    close = in_contact(state, attackers, hexes)
    attacker, defender = attackers[0].side, defenders[0].side
    parties = (
        (attacker, defender, effect.attacker, close, hexes),
        (defender, attacker, effect.defender, defenders, hexes_of(close or attackers)),
    )
    # The last question pushed is the first asked.
    if state.setup.box.rules.advance and close and not effect.attacker.retreat:
        step.push(Advance(attacker, _ids(close), hexes))
    for side, victor, harm, units, away in parties:
        if harm.retreat and units:
            step.push(Retreat(side, _ids(units), victor, harm.retreat, away))
    for side, victor, harm, units, _ in parties:
        if harm.eliminated:
            for unit in units:
                eliminate(step, unit, "is eliminated", RULE, victor)
        elif harm.steps and units:
            step.push(Losses(side, _ids(units), victor, harm.steps))
    if effect.exchange and close:
        step.push(Losses(attacker, _ids(close), defender, sum(map(state.defend, defenders)), True))


def _ids(units: Units) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def odds(state: State, attackers: Units, targets: Sequence[str]) -> Odds:
    """Fight a battle with every roll, each side taking the first answer to any question."""
    defenders = defenders_in(state, attackers, targets)
    battle = assess(state, attackers, defenders)
    assumptions: dict[str, None] = {}
    # An earlier battle's questions are set aside. A house rule may still ask who is to act.
    phase = state.stack[:1]

    def run(step: Step) -> str:
        code = fight(step, attackers, defenders)
        while len(step.state.stack) > len(phase):
            frame = step.state.stack[-1]
            answers = frame.actions(step.state)
            if isinstance(frame, Losses) and len(answers) > 1:
                assumptions["Where a side chooses its losses, the weakest unit goes first."] = None
            frame.apply(step, answers[0])
        return code

    chances, losses = weigh(state.evolve(stack=phase), run)
    if any(unit.kind == UNKNOWN for unit in defenders):
        assumptions["Each unseen unit is taken for the average of its side's counters."] = None
    working = *_working(state, battle), *_house_notes(state, battle)
    return Odds(rolls.likeliest_column(state, battle), chances, losses, working, tuple(assumptions))


def _house_notes(state: State, battle: rolls.Battle) -> Iterator[str]:
    if house := state.house_at("battle"):
        found = rolls.readings(state, battle)
        ways = (
            reading.in_words(state) + (f" ({percent(chance)})" if chance < 1 else "")
            for reading, chance in sorted(found.items())
        )
        yield f"With {house.cited('battle')}: column {' or '.join(ways)}."
    if house := state.house_at("result"):
        yield f"The chances allow for {house.cited('result')}."
