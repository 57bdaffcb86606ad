"""What the side panel says: a counter, a squad, and the chart."""

from collections.abc import Iterator, Sequence

from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.components import HNAKRA, LITTER, MISS, NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.hnakra_movement import charge_chance
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.ui.faces import face_of, printed
from hexnb.presenter.common import marks_line, provenance, regrouped
from hexnb.presenter.controls import Block, Card, Chip, Note, Offer, Row, Table


def unit_card(state: State, unit: Unit) -> list[Block]:
    """Show a counter's values in the edition being played."""
    counter, lines, keys = state.counter(unit), [], ["strength", "move", "range"]
    if counter.like not in LITTER:
        move = state.allowance(unit)
        lines = [f"Strength {counter.strength}, move {move}, range\u00a0{counter.range}"]
    span = counter.penalty_distance
    every = "each hex" if span == 1 else f"every {span} hexes"
    extras = {
        counted(unit.charges or 0, "charge"): unit.charges is not None,
        f"explosion {counter.explosion}": counter.explosion,
        f"-1 strength for {every} of range": span,
        f"turn mode {counter.turn_mode}, facing {unit.facing}": counter.turn_mode,
        f"armor {counter.armor}": counter.armor and unit.armored,
        "no armor": unit.side != NEUTRAL and not unit.armored,
        "has a bomb": unit.bomb,
    }
    lines.append(", ".join(text for text, applies in extras.items() if applies))
    face = printed(state.setup, unit.side, unit.kind, unit.armored, unit.charges or 0, unit.bomb)
    card = Card(face, state.name(unit), lines)
    return [card, Note(counter.about), Note(marks_line(counter.marks, keys), "faint")]


def chips(state: State, units: Sequence[Unit], chosen: Sequence[Unit], *, grouping: bool) -> Row:
    """Show counters to pick from. With `grouping`, those in one hex can be picked together."""
    ids = [unit.id for unit in chosen]
    stack = [u.id for u in units if grouping and u.hex in {unit.hex for unit in chosen}]
    return Row(
        [
            Chip(
                face_of(state, u),
                Offer(state.name(u), select=regrouped(stack, ids, u.id)),
                u.id in ids,
                unit=u.id,
            )
            for u in units
        ]
    )


def chart(setup: Setup) -> Table:
    """Lay out the attack chart."""
    headings = list(setup.chart)
    dice = list(setup.chart[headings[0]])
    rows = [[die, *(setup.chart[h][die].replace(MISS, "-") for h in headings)] for die in dice]
    short = [heading.replace(" or less", "-").replace(" or more", "+") for heading in headings]
    if len(headings) > 7:
        short = [heading.replace("-", "-\n") for heading in short]
    return Table(["Die", *short], rows)


def _numbers(setup: Setup) -> Iterator[str]:
    """Give the numbers that the summary of the rules leaves out, since they can be overridden."""
    yield f"A hnakra moves up to {setup.counters[HNAKRA].move} hexes."
    yield f"A scare fails if die plus distance is {setup.limit('scare-resisted')} or more."
    if setup.edition == 2:
        yield f"Leaving difficult terrain costs {setup.limit('difficult-cost')} MP."
    if (fine := fine_for_a_hross(setup)) is not None:
        yield f"The fine for a hross is {fine}."


def _new_terrains(setup: Setup) -> list[Block]:
    rows = [[t.name, str(t.cost), f"{t.shift:+}"] for t in setup.terrains.values()]
    table = Table(["Terrain", "MP to enter", "Columns for an attacker"], rows)
    return [Note("New terrain", "title"), table] if rows else []


def tables(setup: Setup) -> list[Block]:
    """Lay out the chart and the chances that the players agreed on."""
    legend = "X is a kill. So is B, only louder." if setup.edition == 1 else "X is a kill."
    return [
        Note(f"Attack chart, edition {setup.edition}", "title"),
        chart(setup),
        Note(legend, "faint"),
        provenance(setup.components, "tables", "chart", str(setup.edition)),
        Note("Agreed chances", "title"),
        Note(
            f"A hnakra charges on {charge} or less, and otherwise flees."
            if (charge := charge_chance(setup))
            else "A hnakra always flees."
        ),
        Note(f"One that falls short tries a scare on {setup.options['scare_chance']} or less."),
        Note("Other numbers", "title"),
        Note(" ".join(_numbers(setup))),
        *_new_terrains(setup),
        Note("The map and the scenario", "title"),
        provenance(setup.components, "map"),
        Note(setup.scenario.about),
    ]
