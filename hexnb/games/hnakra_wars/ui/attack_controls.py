"""Clicks for choosing targets: range bands, chances to kill, and who else is in the blast."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from hexnb.drawing.figures import arrow, border, tag
from hexnb.drawing.scene import Shape
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import listed, percent
from hexnb.games.hnakra_wars.rules import combat
from hexnb.games.hnakra_wars.rules.attack_chart import range_penalty, shot
from hexnb.games.hnakra_wars.rules.attack_segment import Aiming
from hexnb.games.hnakra_wars.rules.components import GRID, HNAKRA, UNARMED, Counter
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.ui import cards, volley
from hexnb.presenter.common import FIGHT, RISK
from hexnb.presenter.controls import Controls, Offer, Row, Spot, Viewer

# An endless map is drawn no farther than this from the selected counter.
_OUT_OF_SIGHT = 45
_HOPELESS = "This attack cannot kill anyone. Order it anyway?"
_PREY = "#0b6b35"
_WEAPONS = {None: "Use its weapon", UNARMED: "Save the charge", combat.ARMOR: "Throw its armor"}


def _shot_line(state: State, start: str, end: str, blast: bool) -> list[Shape]:
    """Draw an attack from one hex on another, or on its own."""
    area = set(combat.blast_area(state, end)) if blast else {end}
    line = (
        [arrow([GRID.center(start), GRID.center(end)], FIGHT, 0.09, 0.55)] if start != end else []
    )
    return [*border(state.map, area, FIGHT, 0.11), *line]


def show_targets(state: State) -> list[Shape]:
    """Draw each attack that has been ordered."""
    aimed = combat.ordered_attacks(state, state.hrossa)
    return [
        s for a in aimed for s in _shot_line(state, a.attacker.hex, a.hex, bool(a.weapon.explosion))
    ]


def range_bands(state: State, unit: Unit, weapon: Counter) -> list[Shape]:
    """Outline each band of range within which a shot at a hnakra is equally good."""
    setup, armor = state.setup, state.setup.counters[HNAKRA].armor

    def band(distance: int) -> str:
        rolls = [shot(setup, weapon.strength, range_penalty(setup, weapon, distance), armor)]
        rolls += [shot(setup, weapon.explosion, 0, armor)] if weapon.explosion else []
        return f"{percent(combat.death_chance(setup, combat.Threat(tuple(rolls))))} to kill"

    shapes: list[Shape] = []
    inside = ring = {unit.hex}
    for name, run in groupby(range(1, weapon.range + 1), band):
        distances = list(run)
        if state.map.endless and distances[-1] > _OUT_OF_SIGHT:
            break
        for _ in distances:
            ring = {n for h in ring for n in state.map.neighbors(h)} - inside
            inside = inside | ring
        shapes += border(state.map, inside, RISK, 0.07)
        # Labels go above and below, where those of neighboring bands do not run together.
        edge = sorted(map(GRID.center, ring), key=lambda point: point[::-1])
        for (x, y), outward in zip(edge[:1] + edge[-1:], (-0.5, 0.5), strict=False):
            shapes.append(tag(x, y + outward, name, "#fff4dc", "#6b3a00", 0.36))
    return shapes


def aiming(
    state: State, frame: Aiming, chosen: Sequence[Unit], viewer: Viewer, controls: Controls
) -> None:
    """Offer the selected hross's targets."""
    idle = waiting(state, frame)
    controls.waiting = [unit.id for unit in idle]
    controls.hint = (
        "Click a hross to see its targets." if idle else "No other hross has a hnakra in range."
    )
    _offer_to_commit(state, frame.owner, controls)
    if not chosen or chosen[0].side != frame.owner:
        return
    unit = chosen[0]
    choices, wish = combat.weapon_choices(unit), viewer.memory.get("weapon")
    allowed = wish and wish[:2] == (state.turn, unit.id) and wish[2] in (*choices, UNARMED)
    choice = wish[2] if wish and allowed else None
    weapon = combat.weapon_of(state.setup, unit, choice)
    then = _next(state, idle, [unit])
    _light_targets(state, unit, choice, then, controls)
    if chosen[1:] and choice is None and unit.hex in controls.spots:
        _strike_together(state, chosen, _next(state, idle, chosen), controls.spots[unit.hex])
    if "ranges" in viewer.overlays:
        controls.under += range_bands(state, unit, weapon)
    offers = [
        Offer(_WEAPONS[c], remember={"weapon": (state.turn, unit.id, c)})
        for c in choices
        if c != choice
    ]
    if weapon is not state.setup.counters[UNARMED] and UNARMED not in choices:
        bare = {"weapon": (state.turn, unit.id, UNARMED)}
        controls.more.append(Offer("Attack unarmed", remember=bare))
    for ordered in combat.ordered_attacks(state, [unit]):
        offers.append(Offer("Cancel orders", [Action("cancel", unit.id)]))
        controls.panel[1:] = cards.preview(state, ordered, combat.losses(state, ordered))
    # A target in one's own hex is beside one's own counter, so it gets a button as well.
    here = controls.spots[unit.hex].offers if unit.hex in controls.spots else ()
    controls.panel.insert(1, Row([*here, *offers]))
    if weapon.explosion and len(state.lineup.stacks[unit.hex]) == 1:
        own = combat.aim(state, unit, unit.hex, choice)  # HN-31: alone, its hex counts as empty.
        controls.more.append(_offer(state, own, combat.losses(state, own), choice, then))
    controls.attempt = lambda h: Action("attack", unit.id, target=h, choice=choice)
    controls.unlit = Offer("Aim there", select=then, confirm=_HOPELESS)
    controls.picks = lambda piece: piece.startswith(f"{unit.side}@")
    controls.hint = (
        "Point at a target for the odds, and click to aim."
        if controls.spots
        else "Nothing is in its range."
    )


def party(state: State, ready: Sequence[Unit]) -> list[Unit]:
    """Take the first hross and, if it fights hand to hand, the others that do so in its hex."""
    close = [u for u in ready if u.hex == ready[0].hex and _is_hand_to_hand(state, u)]
    return close if close[:1] == ready[:1] else [*ready[:1]]


def _is_hand_to_hand(state: State, unit: Unit) -> bool:
    weapon = combat.weapon_of(state.setup, unit)
    return not (weapon.range or weapon.explosion or unit.charges)


def _next(state: State, idle: Sequence[Unit], done: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in party(state, [u for u in idle if u not in done]))


def _strike_together(
    state: State, chosen: Sequence[Unit], then: tuple[str, ...], spot: Spot
) -> None:
    """Make the click on their hex aim them all, each at the hnakra least shot at so far."""
    alive, orders = volley.survival(state, chosen[0].side), []
    for unit in chosen:
        targets = combat.targets_of(state.lineup, unit, combat.weapon_of(state.setup, unit))
        if not (prey := [target.id for target in targets if state.is_hnakra(target)]):
            return
        name = max(prey, key=alive.__getitem__)
        alive[name] *= 1 - combat.losses(state, combat.aim(state, unit, name, None)).get(name, 0)
        orders.append(Action("attack", unit.id, target=name))
    label = f"Attack with all {len(chosen)}" if chosen[2:] else "Attack with both"
    spot.offers = [replace(spot.offers[0], label=label, actions=orders, select=then)]
    spot.tip = f"Attack with {listed([state.name(unit) for unit in chosen])}"


def _offer_to_commit(state: State, side: str, controls: Controls) -> None:
    """Offer to commit as things stand, or with the obvious shots, which are drawn faintly."""
    # A sandbox or an exercise is for working the shots out oneself.
    shots = volley.best_shots(state, side) if state.setup.scenario.victory else []
    controls.buttons.append(Offer("Commit orders", [END_PHASE], primary=not shots))
    if shots:
        controls.buttons.append(
            Offer("Fire at the best targets", [*shots, END_PHASE], primary=True)
        )
    for order in shots:
        start, end = (state.unit(name).hex for name in (order.unit, order.target))
        if start != end:
            line = [GRID.center(start), GRID.center(end)]
            controls.under.append(arrow(line, FIGHT + "60", 0.07, 0.55))


def waiting(state: State, frame: Aiming) -> list[Unit]:
    """List who has yet to aim and has a hnakra in range. Those with charges to save come last."""
    ready = [unit for unit in frame.idle(state) if _has_prey(state, unit)]
    return sorted(ready, key=lambda unit: bool(unit.charges))


def _has_prey(state: State, unit: Unit) -> bool:
    """Say whether a hross has a hnakra in range of any of its weapons."""
    weapons = (
        combat.weapon_of(state.setup, unit, choice) for choice in combat.weapon_choices(unit)
    )
    return any(
        state.is_hnakra(o) for w in weapons for o in combat.targets_of(state.lineup, unit, w)
    )


def _light_targets(
    state: State, unit: Unit, choice: str | None, then: tuple[str, ...], controls: Controls
) -> None:
    weapon = combat.weapon_of(state.setup, unit, choice)
    aims: dict[str, list[str]] = {}
    for target in combat.targets_of(state.lineup, unit, weapon):
        aims.setdefault(target.hex, []).append(target.id)
    # An empty hex is worth aiming at only if the blast would catch someone.
    others = [o for o in state.lineup.units if o.id != unit.id]
    aims |= {h: [h] for h in combat.empty_hexes_beside(state, unit, weapon, others)}
    alive = volley.survival(state, unit.side)
    for h, names in aims.items():
        # Of the hnéraki in a hex, the one to shoot is the one least shot at so far.
        names.sort(key=lambda name: -alive[name])
        aimed = [combat.aim(state, unit, name, choice) for name in names]
        meant = _meant(state, aimed)
        losses = {attack.aimed_at: combat.losses(state, attack) for attack in aimed}
        offers = {a.aimed_at: _offer(state, a, losses[a.aimed_at], choice, then) for a in aimed}
        clicked = [offers.pop(attack.aimed_at) for attack in meant]
        controls.more += offers.values()
        if not meant:
            continue
        first, risks = meant[0], losses[meant[0].aimed_at]
        covers = combat.blast_area(state, h) if weapon.explosion else ()
        preview = cards.preview(state, first, risks) if first.target else ()
        tip = f"May kill {cards.at_risk(state, risks)}"
        controls.spots[h] = Spot(clicked, tip, (), covers, preview, "Which target?")
        if first.target:
            (x, y), color = GRID.center(h), _PREY if state.is_hnakra(first.target) else FIGHT
            chance = percent(risks.get(first.target.id, Fraction(0)))
            sides = {other.side for other in state.lineup.stacks[h]}
            controls.over.append(
                tag(x, y - (1.1 if len(sides) > 2 else 0.8), f" {chance} ", color, size=0.38)
            )


def _meant(state: State, aimed: list[combat.Attack]) -> list[combat.Attack]:
    """Pick what a click on a hex means: a hnakra if there is one, and never one's own hross."""
    prey = [a for a in aimed if a.target and state.is_hnakra(a.target)]
    return prey[:1] or [a for a in aimed if not a.target or a.target.side != a.attacker.side]


def _offer(
    state: State,
    attack: combat.Attack,
    losses: Mapping[str, Fraction],
    choice: str | None,
    then: tuple[str, ...],
) -> Offer:
    """HN-17: an attack that endangers friends is legal, with a warning."""
    unit, target = attack.attacker, attack.target
    friends = [state.name(state.units[n]) for n in losses if state.units[n].side == unit.side]
    confirm = f"This may kill your own {listed(friends)}. Order it anyway?" if friends else ""
    action = Action("attack", unit.id, target=attack.aimed_at, choice=choice)
    return Offer(f"Attack {state.name(target) if target else attack.hex}", [action], then, confirm)
