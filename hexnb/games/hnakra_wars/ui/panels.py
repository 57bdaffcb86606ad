"""What the side panel says: a counter, a squad, an attack's odds, and the chart."""

from collections.abc import Iterator, Sequence

from hexnb.engine.words import counted, percent
from hexnb.games.hnakra_wars.rules import combat
from hexnb.games.hnakra_wars.rules.attack_chart import row_for
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.components import HNAKRA, LITTER, MISS, NEUTRAL, Setup
from hexnb.games.hnakra_wars.rules.hnakra_movement import charge_chance
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.ui.faces import face_of
from hexnb.presenter.common import marks_line, provenance, regrouped
from hexnb.presenter.controls import Block, Card, Chip, Note, Offer, Row, Table


def unit_card(state: State, unit: Unit) -> list[Block]:
    """Show a counter's values in the edition being played."""
    counter, lines, keys = state.counter(unit), [], ["strength", "move", "range"]
    if counter.like not in LITTER:
        move = state.allowance(unit)
        lines = [f"Strength {counter.strength}, move {move}, range\u00a0{counter.range}"]
    extras = {
        counted(unit.charges or 0, "charge"): unit.charges is not None,
        f"explosion {counter.explosion}": counter.explosion,
        f"-1 for each {counter.penalty_distance} hexes": counter.penalty_distance,
        f"turn mode {counter.turn_mode}, facing {unit.facing}": counter.turn_mode,
        f"armor {counter.armor}": counter.armor and unit.armored,
        "no armor": unit.side != NEUTRAL and not unit.armored,
        "has a bomb": unit.bomb,
    }
    lines.append(", ".join(text for text, applies in extras.items() if applies))
    card = Card(face_of(state, unit), state.name(unit), lines)
    return [card, Note(counter.about), Note(marks_line(counter.marks, keys), "faint")]


def chips(state: State, units: Sequence[Unit], chosen: Sequence[Unit], *, grouping: bool) -> Row:
    """Show counters to pick from. With `grouping`, those in one hex can be picked together."""
    ids = [unit.id for unit in chosen]
    stack = [u.id for u in units if grouping and chosen and u.hex == chosen[0].hex]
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


def chart(setup: Setup, column: str | None = None, modifier: int | None = None) -> Table:
    """Lay out the attack chart, striking out the rows that a modified die cannot give."""
    headings = list(setup.chart)
    dice = list(setup.chart[headings[0]])
    rows = [[die, *(setup.chart[h][die].replace(MISS, "-") for h in headings)] for die in dice]
    read = dice if modifier is None else [row_for(setup, die + modifier) for die in range(1, 7)]
    out = [i for i, die in enumerate(dice) if die not in read]
    short = [heading.replace(" or less", "-").replace(" or more", "+") for heading in headings]
    if len(headings) > 7:
        short = [heading.replace("-", "-\n") for heading in short]
    return Table(["Die", *short], rows, headings.index(column) + 1 if column else None, out)


def odds_panel(state: State, attack: combat.Attack) -> list[Block]:
    """Show an attack's working, its lit column, and everyone whom it might kill."""
    odds, direct = combat.odds(state, attack), combat.direct_roll(state, attack)
    caught = dict.fromkeys(
        [*([attack.target] if attack.target else []), *(u for u, _ in attack.blast(state))]
    )
    at = state.name(attack.target) if attack.target else attack.hex
    return [
        Note(f"{state.name(attack.attacker)} at {at}", "title"),
        Note(" ".join(odds.working)),
        *(
            Note(
                f"{state.name(u)} dies: {percent(odds.losses.get(u.id, 0))}",
                "" if u.side == NEUTRAL else "warning",
            )
            for u in caught
        ),
        chart(state.setup, odds.column, direct.shot.modifier if direct else 0),
        *(
            [Note("The modified die cannot give the rows struck out.", "faint")]
            if state.setup.edition == 1 or (direct and direct.shot.modifier)
            else []
        ),
    ]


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
