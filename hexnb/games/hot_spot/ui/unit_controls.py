"""Clicks on stacks: moving alone or in a group, breakdowns, combats and losses."""

from collections.abc import Sequence
from dataclasses import replace

from hexnb.drawing.figures import arrow, tag
from hexnb.engine.actions import END_PHASE, Action, one_or_many
from hexnb.engine.state import fresh_id
from hexnb.engine.words import listed, percent
from hexnb.games.hot_spot.rules import breakdowns, combat, stacking
from hexnb.games.hot_spot.rules.damage import overloaded, why_break_up
from hexnb.games.hot_spot.rules.geography import GRID, around
from hexnb.games.hot_spot.rules.groups import Group
from hexnb.games.hot_spot.rules.losses import Casualty
from hexnb.games.hot_spot.rules.regular_movement import yet_to_move
from hexnb.games.hot_spot.rules.retreat import Overflow
from hexnb.games.hot_spot.rules.second_movement import SECOND_MOVEMENT, moves_twice
from hexnb.games.hot_spot.rules.state import Path, State, Unit, body_name
from hexnb.games.hot_spot.rules.unit_paths import why_halted
from hexnb.games.hot_spot.ui import battle_card
from hexnb.games.hot_spot.ui.faces import face_of, frame_at
from hexnb.presenter.common import FIGHT, GO, JUST_END_PHASE, RISK, lit
from hexnb.presenter.controls import Block, Chip, Controls, Note, Offer, Row, Spot, Viewer


def show_attacks(state: State, controls: Controls) -> None:
    """Mark each contested hex with its column, and the ways in."""
    halted = state.evolve(units={n: u for n, u in state.units.items() if not u.overrunning})
    for h in state.contested:
        x, y = GRID.center(h)
        ways = {unit.came_from for unit in state.stack_of(state.phasing, h) if unit.came_from}
        controls.under += [arrow([GRID.center(way), (x, y)], FIGHT, 0.12) for way in sorted(ways)]
        likely = combat.clash_in(halted, state.phasing, h).likely_terms(halted)
        columns = [terms.column for terms, _ in likely]
        label = "X" if columns[0] == combat.AUTOMATIC else columns[0]
        label += "?" if len(set(columns)) > 1 else ""
        controls.over.append(tag(x + 0.3, y - 0.3, label, FIGHT, size=0.22))


def _doomed(state: State) -> str:
    """Warn of the side's units that are on a body about to break up, and could still get off."""
    sinking = [
        body_name(state, body.id)
        for body in state.bodies.values()
        if why_break_up(state, body)
        and any(_can_leave(state, u) for u in state.riders(body.id) if u.side == state.phasing)
    ]
    lost = "will break up this turn, and your units there will be lost."
    return f"{listed(sinking)} {lost}" if sinking else ""


def _can_leave(state: State, unit: Unit) -> bool:
    reach = () if why_halted(state, unit) else Group(state, [unit]).routes()
    return any(state.ground[h] != state.ground[unit.hex] for h in reach)


def _heavy(state: State) -> str:
    """Warn of the side's stacks that will stress the body under them."""
    heavy = overloaded(state, state.heights[state.phasing])
    risky = heavy and state.phase != SECOND_MOVEMENT
    return f"The weight in {listed(heavy)} will force a roll for damage." if risky else ""


def _only_hovering_is_left(state: State) -> bool:
    """Say whether, with nothing to fight, the next question is the hovercraft's second move."""
    hover = (moves_twice(state.setup, unit.kind) for unit in state.units_of(state.phasing))
    return state.phase == "ziegler-movement" and not state.contested and any(hover)


def _roster(state: State, idle: list[Unit]) -> list[Block]:
    """Lay out the stacks that have yet to move, so that one click picks any counter out."""
    rows: list[Block] = []
    for h in sorted({unit.hex for unit in idle if state.heights[unit.side][unit.hex] > 1}):
        units = [unit for unit in idle if unit.hex == h]
        chips = (
            Chip(face_of(state, u), Offer(f"{state.name(u)} in {h}", select=(u.id,)), unit=u.id)
            for u in units
        )
        rows.append(Row([Offer(h, select=tuple(u.id for u in units)), *chips]))
    return [Note("Stacks yet to move", "title"), *rows] if rows else []


def moving(state: State, chosen: list[Unit], viewer: Viewer, controls: Controls) -> None:
    """Offer the selected counters' moves, and the phase's buttons."""
    idle, doomed, second_move = yet_to_move(state), _doomed(state), state.phase == SECOND_MOVEMENT
    controls.waiting = list({unit.hex: unit.id for unit in reversed(idle)}.values())[::-1]
    controls.party = lambda name: tuple(u.id for u in idle if u.hex == state.units[name].hex)
    controls.hint = "Click a stack and then a hex, or drag it there. " + (
        "Hovercraft cannot attack now, but they destroy engineers with no escort."
        if second_move
        else "Moving onto an enemy attacks it."
    )
    if not controls.selected:
        controls.panel[:0] = _roster(state, idle)
    heavy = _heavy(state)
    controls.panel[:0] = [Note(text, "warning") for text in (doomed, heavy) if text]
    confirm = f"{doomed} End the phase?" if doomed else ""
    label = "End phase and fight" if state.contested else "End phase"
    if not (doomed or heavy) and _only_hovering_is_left(state):
        controls.buttons.append(Offer("End turn", [END_PHASE, END_PHASE]))
    controls.buttons.append(Offer(label, [END_PHASE], confirm=confirm, primary=True))
    if not chosen or chosen[0].side != state.phasing:
        return
    h = chosen[0].hex
    free = [unit for unit in chosen if not why_halted(state, unit)]
    offers = rearranging(state, chosen)
    # Most attackers mean to stay, so the ways out (HO-35) are lit only on request.
    leaving = state.turn, h, _ids(free)
    staying = bool(free) and h in state.contested and viewer.memory.get("leaving") != leaving
    if staying:
        offers.append(Offer("Drive on", remember={"leaving": leaving}))
    else:
        _light_routes(state, free, controls)
    first_row = next((i + 1 for i, block in enumerate(controls.panel) if isinstance(block, Row)), 1)
    controls.panel.insert(first_row, Row(offers))
    if _would_split(state, chosen) and stacking.room_in(state, state.phasing, h) < 1:
        controls.panel.insert(first_row, Note(f"{h} is full, so nothing can split here.", "faint"))
    if h in state.contested and state.attack_of(chosen):
        fighters = [unit for unit in chosen if state.attack_of([unit])]
        rows = [block for block in controls.panel if isinstance(block, Row)]
        controls.panel = [*rows, *battle_card.preview(state, fighters, h)]
    refusal = why_halted(state, chosen[0])
    if staying:
        controls.hint = "Vehicles attack here, unless you press Drive on to make it an overrun."
    elif refusal and not free:
        controls.hint = refusal[0]
    elif second_move:
        controls.hint = "Click a lit hex. Hovercraft cannot attack in this phase."
    else:
        controls.hint = "Click a lit hex. A red one is an attack: point at it for the odds."
    controls.attempt = lambda to: Action("move", _ids(free or chosen), to)
    controls.picks = lambda piece: piece.startswith(f"{state.phasing}@") or piece.endswith(f"@{h}")


def _ids(units: Sequence[Unit]) -> str | tuple[str, ...] | None:
    return one_or_many(tuple(unit.id for unit in units))


def _light_routes(state: State, free: list[Unit], controls: Controls) -> None:
    """Light each hex that any of the counters can reach. Those go that can, and fit."""
    able: dict[str, list[Unit]] = {}
    for unit in free:
        for h in Group(state, [unit]).routes():
            able.setdefault(h, []).append(unit)
    for h, units in able.items():
        group = Group(state, units[: stacking.room_in(state, units[0].side, h)])
        if group.house and h not in group.routes():
            # House rules can leave each counter a way, and no way open to them all.
            group = Group(state, units[:1])
        if path := group.routes().get(h):
            _light(state, group, path, len(free), controls)
    for h in around(free[0].hex) if free else ():
        if h not in state.ground:
            step = Offer(
                "Step in",
                [Action("move", _ids(free), h)],
                (),
                "Molten rock destroys whatever enters it. Step in?",
            )
            controls.spots[h] = Spot([step], "Molten rock: certain death")


def _light(state: State, group: Group, path: Path, picked: int, controls: Controls) -> None:
    h, movers = path[-1], group.units
    through = [way for way in (group.start, *path[:-1]) if group.hostile(way)]
    attack = group.hostile(h) and not group.second_move
    tip = "Attack" if attack else "Join" if state.stack_of(group.side, h) else "Move here"
    if through:
        tip += f", overrunning {listed(through)}"
    if len(movers) < picked:
        tip += f" ({len(movers)} of the {picked} can)"
    if (cost := max(group.cost(unit, path) for unit in movers)) != len(path):
        tip += f", for {cost:g} of its points"
    arrives, lost = group.hazards(path)
    if arrives < 1:
        tip += f". House rules: {percent(arrives)} to arrive"
        tip += f", {percent(lost)} to be lost" if lost else ""
    # The odds are for the last step of the way.
    near = state.evolve(
        units={**state.units, **{u.id: replace(u, hex=group.comes_from(path)) for u in movers}}
    )
    preview = battle_card.preview(near, movers, h) if attack else ()
    then = movers if attack else _still_aboard(state, group)
    offer = Offer(tip, [Action("move", _ids(movers), h)], tuple(unit.id for unit in then))
    controls.spots[h] = Spot([offer], tip, (group.start, *path), preview=preview)
    color = FIGHT if group.hostile(h) else RISK if through or arrives < 1 else GO
    controls.under += lit(GRID, [h], color)
    x, y = GRID.center(h)
    if state.height(h):
        # A stack hides most of its hex, so it is framed as well. Nothing may hide a target's red.
        (controls.over if color == FIGHT else controls.under).append(frame_at(h, color))
    if len(movers) < picked:
        controls.over.append(tag(x, y + 0.44, f"{len(movers)} of {picked}", color, size=0.2))
    if arrives < 1:
        controls.over.append(tag(x, y + 0.08, percent(arrives), "#10151c", size=0.24))


def _still_aboard(state: State, group: Group) -> list[Unit]:
    """List those who are likely to follow: the rest of a stack that is on a body."""
    stack = state.stack_of(group.side, group.start) if state.body_at(group.start) else []
    return [u for u in stack if u not in group.units and not u.spent and not why_halted(state, u)]


def _whole(state: State, unit: Unit) -> tuple[str, ...]:
    """Select a stack as it will be after a split, so that the next click singles one out."""
    stack = state.stack_of(unit.side, unit.hex)
    return (*(u.id for u in stack), fresh_id(unit.kind, state.units))


def _would_split(state: State, chosen: list[Unit]) -> bool:
    """Say whether the selection is one counter that can split, given room."""
    return (
        not chosen[1:] and breakdowns.are_allowed(state) and breakdowns.can_split(state, chosen[0])
    )


def rearranging(state: State, chosen: list[Unit]) -> list[Offer]:
    """Offer whichever of splitting, combining and restacking fits the selection."""
    unit, offers = chosen[0], []
    if breakdowns.are_allowed(state) and not breakdowns.why_not_combine(state, chosen):
        offers.append(Offer("Combine", [Action("combine", _ids(chosen))], (unit.id,)))
    if _would_split(state, chosen) and stacking.room_in(state, unit.side, unit.hex) > 0:
        offers.append(
            Offer("Split off a squad", [Action("split", unit.id, choice=1)], _whole(state, unit))
        )
    if chosen == [unit] and state.stack_of(unit.side, unit.hex)[0] != unit:
        offers.append(Offer("Put on top", [Action("restack", unit.id)]))
    return offers


def fighting(state: State, controls: Controls) -> None:
    """Let the attacker choose the next combat."""
    for h in state.contested:
        attackers = [unit for unit in state.stack_of(state.phasing, h) if state.attack_of([unit])]
        preview = battle_card.preview(state, attackers, h) if attackers else ()
        controls.spots[h] = Spot(
            [Offer("Fight", [Action("attack", target=h)])], "Fight here now", preview=preview
        )
    controls.selected = ()
    controls.under += lit(GRID, controls.spots, FIGHT)
    controls.hint = "Click a red hex to roll its combat." if controls.spots else ""
    controls.buttons.append(
        Offer("Roll them all" if controls.spots else "End phase", [END_PHASE], primary=True)
    )


def losing(state: State, frame: Casualty | Overflow, controls: Controls) -> None:
    """Let the owner pick which counter takes a loss."""
    chips = [
        Chip(face_of(state, u), Offer(state.name(u), [Action("lose", u.id)]))
        for u in frame.choices(state)
    ]
    controls.panel = [Note("Which counter takes the loss?", "title"), Row(chips)]
    controls.hint = "Click a counter in the panel."
    controls.under += lit(GRID, [frame.hex], FIGHT)
    if not chips:
        controls.buttons.append(JUST_END_PHASE)
