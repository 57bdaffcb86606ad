"""Clicks for choosing targets: range bands, chances to kill, and who else is in the blast."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from hexnb.drawing.figures import arrow, border, tag
from hexnb.drawing.scene import Shape, Text
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.words import counted, listed, percent
from hexnb.games.hnakra_wars.rules import combat
from hexnb.games.hnakra_wars.rules.attack_chart import range_penalty, shot
from hexnb.games.hnakra_wars.rules.attack_segment import Aiming
from hexnb.games.hnakra_wars.rules.components import GRID, HNAKRA, UNARMED, Counter
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.ui.panels import odds_panel
from hexnb.presenter.common import FIGHT, GO, RISK
from hexnb.presenter.controls import Controls, Offer, Row, Spot, Viewer

# An endless map is drawn no farther than this from the selected counter.
_OUT_OF_SIGHT = 45
_HOPELESS = "This attack cannot kill anyone. Order it anyway?"
_WEAPONS = {None: "Use its weapon", UNARMED: "Save the charge", combat.ARMOR: "Throw its armor"}


def shot_line(state: State, start: str, end: str, blast: bool) -> list[Shape]:
    """Draw an attack from one hex on another, or on its own."""
    area = set(combat.blast_area(state, end)) if blast else {end}
    line = (
        [arrow([GRID.center(start), GRID.center(end)], FIGHT, 0.09, 0.45)] if start != end else []
    )
    return [*border(state.map, area, FIGHT, 0.11), *line]


def show_targets(state: State) -> list[Shape]:
    """Draw each attack that has been ordered."""
    aimed = combat.ordered_attacks(state, state.hrossa)
    return [
        s for a in aimed for s in shot_line(state, a.attacker.hex, a.hex, bool(a.weapon.explosion))
    ]


def range_bands(state: State, unit: Unit, weapon: Counter) -> list[Shape]:
    """Outline each band of range within which a shot at a hnakra is equally good."""
    setup, armor = state.setup, state.setup.counters[HNAKRA].armor

    def band(distance: int) -> str:
        roll = shot(setup, weapon.strength, range_penalty(setup, weapon, distance), armor)
        return f"die {roll.modifier:+}" if setup.edition == 1 else roll.column

    shapes: list[Shape] = []
    inside = ring = {unit.hex}
    for name, run in groupby(range(1, weapon.range + 1), band):
        distances = list(run)
        if state.map.endless and distances[-1] > _OUT_OF_SIGHT:
            break
        for _ in distances:
            ring = {n for h in ring for n in state.map.neighbors(h)} - inside
            inside = inside | ring
        shapes += border(state.map, inside, RISK, 0.08)
        for h in (min(ring), max(ring)) if ring else ():
            shapes.append(Text(*GRID.center(h), name, 0.42, "#8a4b00", True, halo="#ffffff"))
    return shapes


def aiming(
    state: State, frame: Aiming, chosen: Sequence[Unit], viewer: Viewer, controls: Controls
) -> None:
    """Offer the selected hross's targets."""
    idle = [u.id for u in frame.idle(state) if has_prey(state, u)]
    controls.waiting = idle
    controls.hint = (
        "Click a hross to see its targets." if idle else "No other hross has a hnakra in range."
    )
    confirm = (
        f"{counted(len(idle), 'hross has', 'hrossa have')} a hnakra in range and no target. Commit?"
        if idle
        else ""
    )
    controls.buttons.append(Offer("Commit orders", [END_PHASE], confirm=confirm, primary=True))
    if not chosen or chosen[0].side != frame.owner:
        return
    unit = chosen[0]
    choices, wish = combat.weapon_choices(unit), viewer.memory.get("weapon")
    allowed = wish and wish[:2] == (state.turn, unit.id) and wish[2] in (*choices, UNARMED)
    choice = wish[2] if wish and allowed else None
    weapon = combat.weapon_of(state.setup, unit, choice)
    then = tuple(name for name in idle if name != unit.id)[:1]
    _light_targets(state, unit, choice, then, controls)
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
        controls.panel[1:] = odds_panel(state, ordered)
    # A target in one's own hex is under one's own counter, so it gets a button as well.
    here = controls.spots[unit.hex].offers if unit.hex in controls.spots else ()
    hneraki = [hnakra.id for hnakra in state.hneraki]
    prey = [offer for offer in here if any(a.target in hneraki for a in offer.orders())]
    controls.panel.insert(1, Row([*prey, *offers]))
    controls.more += [offer for offer in here if offer not in prey]
    if weapon.explosion and not here and len(state.lineup.stacks[unit.hex]) == 1:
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


def has_prey(state: State, unit: Unit) -> bool:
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
    for h, names in aims.items():
        aimed = [combat.aim(state, unit, name, choice) for name in names]
        weighed = [(attack, combat.losses(state, attack)) for attack in aimed]
        offers = [_offer(state, attack, losses, choice, then) for attack, losses in weighed]
        (first, losses), covers = (
            weighed[0],
            combat.blast_area(state, h) if weapon.explosion else (),
        )
        if friend := next((o for o in state.squad(unit.side) if o.hex == h != unit.hex), None):
            offers.append(Offer(f"Select {state.name(friend)}", select=(friend.id,)))
        risks = [f"{state.name(state.units[n])} ({percent(c)})" for n, c in losses.items()]
        risks[3:] = [f"{len(risks) - 3} more"] if risks[3:] else []
        preview = odds_panel(state, first) if first.target else ()
        controls.spots[h] = Spot(
            offers, f"May kill {listed(risks) or 'nobody'}", (), covers, preview, "Which target?"
        )
        if first.target and first.target.side != unit.side:
            x, y = GRID.center(h)
            chance = percent(losses.get(first.target.id, Fraction(0)))
            controls.over.append(
                tag(
                    x + 0.3,
                    y - 0.62,
                    chance,
                    GO if state.is_hnakra(first.target) else FIGHT,
                    size=0.4,
                )
            )


def _offer(
    state: State,
    attack: combat.Attack,
    losses: Mapping[str, Fraction],
    choice: str | None,
    then: tuple[str, ...],
) -> Offer:
    """HN-17: a hopeless attack is legal, with a warning. So is one that endangers friends."""
    unit, target = attack.attacker, attack.target
    friends = [state.name(state.units[n]) for n in losses if state.units[n].side == unit.side]
    confirm = _HOPELESS if not losses else ""
    if friends:
        confirm = f"This may kill your own {', '.join(friends)}. Order it anyway?"
    action = Action("attack", unit.id, target=attack.aimed_at, choice=choice)
    return Offer(f"Attack {state.name(target) if target else attack.hex}", [action], then, confirm)
