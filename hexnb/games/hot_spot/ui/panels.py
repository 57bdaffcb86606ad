"""What the side panel says: a stack, a body, and the charts."""

from collections.abc import Sequence

from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.body_paths import allowance
from hexnb.games.hot_spot.rules.components import (
    ASSAULT_RESULTS,
    COLUMNS,
    PLATFORM,
    RESULTS,
    UNKNOWN,
    Setup,
)
from hexnb.games.hot_spot.rules.damage import why_break_up
from hexnb.games.hot_spot.rules.house_paths import whole_if_near
from hexnb.games.hot_spot.rules.second_movement import is_second_move
from hexnb.games.hot_spot.rules.stacking import stack_limit
from hexnb.games.hot_spot.rules.state import Body, State, Unit, body_name, title
from hexnb.games.hot_spot.rules.unit_paths import points_left
from hexnb.games.hot_spot.ui.faces import LABELS, face, face_of
from hexnb.presenter.common import marks_line, provenance, regrouped
from hexnb.presenter.controls import Block, Card, Chip, Note, Offer, Row, Table


def body_card(state: State, body: Body) -> list[Block]:
    """Show a body: its controller, its damage and its fate."""
    counter = state.setup.counters[body.kind]
    damage = (
        f"Secret damage, after {counted(body.rolls, 'roll')}"
        if body.damage is None
        else f"Damage {body.damage}"
    )
    lines = [f"{title(body.side)} controls it", f"{damage}; breaks up at {counter.rating}"]
    if len(body.hexes) == 1 and not body.neutralized:
        lines.append(f"Moves up to {counted(allowance(state, body), 'hex', 'hexes')}")
    card = Card(face(state.setup, body.side, body.kind), body_name(state, body.id), lines)
    fate = (
        [Note(f"Breaks up at the end of this turn: {why[0]}.", "warning")]
        if (why := why_break_up(state, body))
        else []
    )
    about = "Neutralized: it can never move again." if body.neutralized else counter.about
    return [card, *fate, Note(about), Note(marks_line(counter.marks, ["rating"]), "faint")]


def stack_panel(state: State, chosen: Sequence[Unit]) -> list[Block]:
    """Show every counter in a hex, each to be picked alone or added to a group."""
    h, ids = chosen[0].hex, tuple(unit.id for unit in chosen)
    stack = state.stack_of(chosen[0].side, h)

    def chip(unit: Unit) -> Chip:
        offer = Offer(state.name(unit), select=regrouped([u.id for u in stack], ids, unit.id))
        return Chip(face_of(state, unit), offer, unit.id in ids, unit=unit.id)

    blocks: list[Block] = [
        Row([chip(u) for u in units]) for (_, at), units in state.stacks.items() if at == h
    ]
    if state.height(h) > 1:
        how = (
            " Click to pick one, then others to add them." if stack[0].side == state.phasing else ""
        )
        blocks.insert(0, Note(f"In {h}, top first.{how}", "faint"))
    if any(unit.kind == UNKNOWN for unit in chosen):
        return [*blocks, Note("Only the top of an enemy stack shows, until you attack it.")]
    values = f"Attack {state.attack_of(chosen)}, defense {state.defense_of(chosen)}"
    left = _movement_left(state, chosen)
    if chosen[1:]:
        return [*blocks, Note(f"{len(chosen)} counters. {values}; {left}.")]
    counter = state.setup.counters[chosen[0].kind]
    card = Card(face_of(state, chosen[0]), state.name(chosen[0]), [values, left])
    marks = Note(marks_line(counter.marks, ("attack", "defense", "move")), "faint")
    model = f"Plays as {state.setup.counters[counter.like].name}. " if counter.like else ""
    return [*(blocks if state.height(h) > 1 else ()), card, Note(model + counter.about), marks]


def _movement_left(state: State, units: Sequence[Unit]) -> str:
    """Say how far the fastest of some counters may still go."""
    second_move = is_second_move(state, units[0].side)
    each = {whole_if_near(max(0, points_left(state.setup, u, second_move))) for u in units}
    priced = state.setup.islands or (state.setup.house and state.setup.house.has("cost"))
    one, many = ("point", "points") if priced else ("hex", "hexes")
    most = f"{max(each):g} {one if max(each) == 1 else many} of movement left"
    return f"up to {most}" if len(each) > 1 else most


def _combat_table(setup: Setup) -> Table:
    """Lay out the Combat Results Table, with a star on each cell that is not printed."""

    def cell(heading: str, die: str) -> str:
        printed = setup.components.mark("tables", "combat", heading, die) == "printed"
        return f"{setup.tables['combat'][heading][die]}{'' if printed else '*'}"

    rows = [[die, *(cell(heading, die) for heading in COLUMNS)] for die in "123456"]
    return Table(["Die", *COLUMNS], rows)


_LEGEND = (
    "; ".join(f"{code} {meaning}" for code, meaning in RESULTS.items()) + "; * not a printed cell."
)


def overview(state: State) -> list[Block]:
    """List the bodies, with who controls each and what is known of its damage."""
    counters = state.setup.counters
    rows = [
        [
            body_name(state, body.id),
            "Neutralized" if body.neutralized else body.side.capitalize(),
            f"{'?' if body.damage is None else body.damage} of {counters[body.kind].rating}",
        ]
        for body in sorted(state.bodies.values(), key=lambda b: (b.kind != PLATFORM, b.id))
    ]
    lost = (
        f"{LABELS[side]} {sum(n for kind, n in state.lost.items() if counters[kind].side == side)}"
        for side in LABELS
    )
    losses = Note(f"Squads and vehicles lost: {', '.join(lost)}.")
    return [losses, Table(["Body", "Control", "Damage"], rows)] if rows else [losses]


def tables(setup: Setup) -> list[Block]:
    """Lay out the charts of 16.0, and the rules' other numbers."""
    crustal, platform = stack_limit(setup, on_platform=False), stack_limit(setup, on_platform=True)
    assault = [
        [die, ASSAULT_RESULTS[result]] for die, result in setup.tables["close-assault"].items()
    ]
    return [
        Note("Combat Results", "title"),
        _combat_table(setup),
        Note(_LEGEND, "faint"),
        provenance(setup.components, "tables", "combat"),
        Note("Close Infantry Assault", "title"),
        Table(["Die", "Result"], assault),
        provenance(setup.components, "tables", "close-assault"),
        Note("Stacks and platforms", "title"),
        Note(
            f"A hex holds {crustal.room(0, 0)} counters of a side, and {crustal.in_all} in all. "
            f"A platform holds {platform.in_all}. "
            f"More than {setup.limit('stress-above')} risk damage."
        ),
        Note(f"Platforms break up at the end of turn {setup.limit('platform-turns')}."),
        Note("Damage and control", "title"),
        Note(f"A damage die of {setup.limit('damage')} or less is one point of damage."),
        Note(f"A control or neutralization die of {setup.limit('control')} or less succeeds."),
        Note("The map", "title"),
        provenance(setup.components, "map"),
        *_islands(setup),
    ]


def _islands(setup: Setup) -> list[Block]:
    rows = [[t.name, str(t.cost), f"{t.shift:+}"] for t in setup.terrains.values()]
    if not rows:
        return []
    return [
        Note("Islands", "title"),
        Table(["Terrain", "Cost", "Columns"], rows),
        Note("The published game has none. Bodies collide with them as they do with Central."),
        provenance(setup.components, "tables", "terrains"),
    ]
