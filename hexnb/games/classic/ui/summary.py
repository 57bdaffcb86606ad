"""A design's rules and charts in words. Only what it switches on is mentioned."""

from collections.abc import Iterable, Iterator

from hexnb.engine.words import counted, listed
from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.design import Hexside, Terrain, titled
from hexnb.games.classic.rules.results import Effect, effect_of, in_words
from hexnb.presenter.controls import Block, Note, Table

_ZONES = {
    "stop": "A unit that enters an enemy zone must stop.",
    "locked": "A unit that enters an enemy zone must stop, and only combat gets it out again.",
    "cost": "Entering an enemy zone costs {cost:g} more.",
}


def effects(ground: Terrain | Hexside) -> str:
    """Say what a terrain or a hexside does."""
    if ground.impassable:
        return "impassable"
    is_hex = isinstance(ground, Terrain)
    parts = (
        ground.cost and f"{'' if is_hex else '+'}{ground.cost:g} MP",
        ground.attack != 1 and f"attack {'from it' if is_hex else 'across'} x{ground.attack:g}",
        ground.defend != 1 and f"defense x{ground.defend:g}",
        ground.shift
        and f"{counted(abs(ground.shift), 'column')} {'left' if ground.shift < 0 else 'right'}",
        ground.die and f"{ground.die:+} on the roll",
    )
    return ", ".join(part for part in parts if isinstance(part, str)) or "no effect"


def combat_table(setup: Setup) -> Table:
    """Lay out the combat table."""
    table = setup.table
    rows = [[str(roll), *row] for roll, row in enumerate(table.rows, table.dice)]
    head = ["Die" if table.dice == 1 else "Dice", *table.columns]
    return Table(head, rows)


def _codes(setup: Setup) -> dict[str, Effect]:
    return {code: effect_of(code) for code in sorted({c for row in setup.table.rows for c in row})}


def tables(setup: Setup) -> list[Block]:
    """Lay out the combat table, the terrain's effects and the arrivals."""
    box = setup.box
    ground = [[titled(name), effects(terrain)] for name, terrain in box.terrains.items()]
    ground += [[f"{titled(name)} hexside", effects(side)] for name, side in box.hexsides.items()]
    if box.map.roads:
        ground.append(["Road", f"{box.map.road_cost:g} MP along it, whatever it crosses"])
    blocks: list[Block] = [
        Note("Combat", "title"),
        combat_table(setup),
        Note("; ".join(f"{code}: {in_words(code)}" for code in _codes(setup)) + ".", "faint"),
        Note("Terrain", "title"),
        Table(["Terrain", "Effect"], ground),
    ]
    later = sorted((unit for unit in setup.design.units if unit.arrives), key=lambda u: u.arrives)
    counters = [(unit, setup.counters[unit.kind]) for unit in later]
    if rows := [[str(u.arrives), titled(c.side), c.name, u.hex] for u, c in counters]:
        blocks += [Note("Arrivals", "title"), Table(["Turn", "Side", "Unit", "Hex"], rows)]
    return blocks


def summary(setup: Setup) -> list[Block]:
    """Lay out the rules in force, under the names that refusals and the log cite."""
    sections = {
        "Victory": victory(setup),
        "Counters": _counters(setup),
        "Movement": _movement(setup),
        "Zones of control": _zones(setup),
        "Combat": _combat(setup),
        "Results": _results(setup),
        "Supply": _supply(setup),
    }
    texts = {title: " ".join(sentences) for title, sentences in sections.items()}
    return [b for title, text in texts.items() if text for b in (Note(title, "title"), Note(text))]


def _places(setup: Setup, hexes: Iterable[str]) -> str:
    return listed(map(setup.place_name, hexes))


def victory(setup: Setup) -> Iterator[str]:
    """Say how the game is won."""
    terms, scenario = setup.box.victory, setup.scenario
    if not scenario.victory:
        yield "This game never ends."
        return
    if prizes := [f"{setup.place_name(h)} ({n})" for h, n in terms.hexes.items() if n]:
        when = "After every turn" if terms.every_turn else "At the end"
        yield f"{when}, the side that last stood there scores for {listed(prizes)}."
    if terms.per_unit:
        yield f"Each enemy unit eliminated scores {terms.per_unit}."
    if bounties := [f"{c.name} {c.points}" for c in setup.counters.values() if c.points]:
        yield f"Some units give extra points when eliminated: {listed(bounties)}."
    if terms.per_exit:
        yield f"Each unit that leaves by an exit scores {terms.per_exit}."
    tie = f"a tie goes to {titled(terms.tie)}" if terms.tie else "a tie is a draw"
    yield f"The highest score after turn {scenario.turn_limit} wins, and {tie}."
    for side, hexes in terms.sudden_hexes.items():
        if hexes:
            yield f"{titled(side)} can also win by holding {_places(setup, hexes)} as a turn ends."
    if terms.sudden_points:
        yield f"A side wins at once with {counted(terms.sudden_points, 'point')}."
    if vital := [c.name for c in setup.counters.values() if c.vital]:
        yield f"A side loses at once if it loses a starred unit: {listed(vital)}."
    if terms.last_standing:
        yield "A side wins at once when no enemy is left."


def _counters(setup: Setup) -> Iterator[str]:
    yield "The three numbers are attack, defense and movement points (MP)."
    if any(counter.range > 1 for counter in setup.counters.values()):
        yield "A number to the right of the symbol is a range."
    if any(counter.steps > 1 for counter in setup.counters.values()):
        yield "Dots are steps: each one lost takes its share of attack and defense."
    if setup.has_secrets:
        yield "The enemy sees only the top of a stack, and any units that fight."


def _movement(setup: Setup) -> Iterator[str]:
    rules = setup.box.rules
    yield "Each side moves, and then attacks. A unit makes one move, paying for each hex it enters."
    yield f"It may pass through friends, but a hex holds {counted(rules.stacking, 'unit')}."
    if rules.minimum_move:
        yield "A unit can always move one hex, whatever that costs."
    for side, hexes in setup.box.map.exits.items():
        if hexes:
            yield f"{titled(side)} can leave the map from {_places(setup, hexes)}, for 1 MP."


def _zones(setup: Setup) -> Iterator[str]:
    rules = setup.box.rules
    if rules.zones != "none":
        yield "A unit controls the hexes next to it."
        yield _ZONES[rules.zones].format(cost=rules.zone_cost)
        if not rules.zone_to_zone:
            yield "No unit can move straight from one hex of an enemy zone to another."


def _combat(setup: Setup) -> Iterator[str]:
    table = setup.table
    yield "Any units next to an enemy hex can attack it together, and all in it defend."
    yield "No unit fights twice in a phase."
    if setup.box.rules.attacks == "compulsory":
        yield "Every unit next to an enemy must attack, and every such enemy must be attacked."
    how = (
        "Divide attack by defense, rounding down" if table.by_ratio else "Take defense from attack"
    )
    yield f"{how}, to find the column, and roll {counted(table.dice, 'die', 'dice')}."
    if any(counter.range > 1 for counter in setup.counters.values()):
        yield "A unit with a range can attack from afar, and then suffers no result."


def _results(setup: Setup) -> Iterator[str]:
    found = _codes(setup).values()
    harms = [harm for effect in found for harm in (effect.attacker, effect.defender)]
    if any(harm.retreat for harm in harms):
        zones = "" if setup.box.rules.zones == "none" else " or an enemy zone"
        yield f"A retreat leads away, and never into an enemy{zones}."
        yield "A unit that cannot retreat is eliminated."
    if any(harm.steps for harm in harms):
        yield "The owner chooses who loses a step."
    if any(effect.exchange for effect in found):
        yield "In an exchange the defender is eliminated, and the attacker loses as much strength."
    if setup.box.rules.advance:
        yield "Attackers may advance into a hex that they have emptied."


def _supply(setup: Setup) -> Iterator[str]:
    terms = setup.box.supply
    if not any(terms.sources.values()):
        return
    length = f" of at most {counted(terms.length, 'hex', 'hexes')}" if terms.length else ""
    zones = "" if setup.box.rules.zones == "none" else ", or enemy zones where no friend stands"
    yield f"A unit needs a line{length} to a source, marked S. It cannot pass enemies{zones}."
    for side, hexes in terms.sources.items():
        if hexes:
            yield f"{titled(side)} can trace a line to {_places(setup, hexes)}."
    factors = {"attack": terms.attack, "defense": terms.defend, "movement": terms.move}
    if cuts := [f"{name} x{factor:g}" for name, factor in factors.items() if factor != 1]:
        yield f"Out of supply, it has {listed(cuts)}."
    if terms.attrition:
        yield "A unit that is out of supply after its side's combat phase loses a step."
