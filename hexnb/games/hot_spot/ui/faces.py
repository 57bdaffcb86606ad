"""Counters and stacks. Ziegler's are light with round corners, the Technocrat's dark with cut."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from hexnb.drawing.figures import plate, silhouette, tag
from hexnb.drawing.scene import Circle, Poly, Shape, Stamp, Text
from hexnb.games.hot_spot.rules.components import (
    PACKAGE,
    SIZES,
    TECHNOCRAT,
    UNKNOWN,
    ZIEGLER,
    Setup,
)
from hexnb.games.hot_spot.rules.geography import GRID
from hexnb.games.hot_spot.rules.state import Body, State, Unit, body_name, footprint, title
from hexnb.presenter.base import Piece
from hexnb.presenter.common import done_mark, pile, read_art, ring

LABELS = {ZIEGLER: "Ziegler", TECHNOCRAT: "Technocrat"}
COLORS = {ZIEGLER: "#e9e4d8", TECHNOCRAT: "#3fc6f0"}
_PAPER_AND_INK = {ZIEGLER: ("#f7f3e8", "#1c1a17"), TECHNOCRAT: ("#0f4f78", "#ffffff")}
_SIZE, _SHARED_SIZE = 0.74, 0.53
_OUTLINES = {ZIEGLER: plate(1, 1, 0.12), TECHNOCRAT: plate(1, 1, 0.15, 1)}


@lru_cache(maxsize=256)
def face(setup: Setup, side: str, kind: str, squads: int = 1, moved: bool = False) -> Stamp:
    """2.2.1: attack top left, defense top right, movement bottom right; a dot for each squad."""
    if kind in SIZES:
        return _body_face(side, kind)
    paper, ink = _PAPER_AND_INK[side]
    shapes: list[Shape] = [
        Poly(_OUTLINES[side], paper, ink if side == TECHNOCRAT else "#10151c", 0.035)
    ]
    if kind == UNKNOWN:
        return Stamp((*shapes, Text(0, 0, "?", 0.7, ink, True)))
    counter = setup.counters[kind]
    attack, defense = counter.factors(squads)
    shapes += [
        Stamp(silhouette(read_art(PACKAGE)[counter.like or kind], ink, paper), -0.01, 0.19, 0.48),
        Text(-0.25, -0.27, str(attack), 0.38, ink, True),
        Text(0.25, -0.27, str(defense), 0.38, ink, True),
        Text(0.34, 0.3, str(counter.move), 0.28, ink, True),
    ]
    if counter.like:
        # It has its model's picture, so its initials tell it apart.
        initials = "".join(word[0] for word in counter.name.split()[:2]).upper() or "+"
        shapes.append(tag(0, 0.5, initials, "#b3261e", size=0.27))
    if kind in setup.infantry:
        shapes += [Circle(0, -0.39 + 0.105 * n, 0.042, ink) for n in range(squads)]
    return Stamp((*shapes, *(done_mark(_OUTLINES[side]) if moved else ())))


def _body_face(side: str, kind: str) -> Stamp:
    hexes = footprint(kind, "0505", 1)
    xs, ys = zip(*map(GRID.center, hexes), strict=True)
    slabs = tuple(Poly(GRID.corners(h), "#2b2a2e", COLORS[side], 0.1) for h in hexes)
    scale = 1.1 / (max(xs) - min(xs) + 1.2)
    return Stamp((Stamp(slabs, -fmean(xs) * scale, -fmean(ys) * scale, scale),))


def face_of(state: State, unit: Unit) -> Stamp:
    """Draw a unit as it stands."""
    return face(state.setup, unit.side, unit.kind, unit.squads, bool(unit.spent or unit.stopped))


def pieces(state: State) -> list[Piece]:
    """Lay out a piece for each hex of a body, to take hold of, and one for each stack."""
    laid = [
        Piece(body.id, h, Stamp((), *GRID.center(h), 0.6), body_tip(state, body))
        for body in state.bodies.values()
        for h in body.hexes
    ]
    # Stacks that share a hex reach over its edges, so they go last and no neighbor hides them.
    for side, h in sorted(state.stacks, key=lambda at: (at[1] in state.contested, at)):
        stack = state.stack_of(side, h)
        x, y = GRID.center(h)
        if state.height(h) == len(stack):
            stamp = Stamp(_pile(face_of(state, stack[0]), stack), x - 0.01, y - 0.03, _SIZE)
        else:
            shift = 0.2 if side == ZIEGLER else -0.22
            stamp = Stamp(_in_combat(state, stack), x + shift, y + shift * 1.2, _SHARED_SIZE)
        laid.append(Piece(f"{side}@{h}", h, stamp, state.names(stack), tuple(u.id for u in stack)))
    return laid


def _pile(top: Stamp, stack: Sequence[Unit]) -> tuple[Shape, ...]:
    side = stack[0].side
    return pile(top, len(stack), _OUTLINES[side], _PAPER_AND_INK[side][0], (-0.36, 0.34))


def _in_combat(state: State, stack: Sequence[Unit]) -> tuple[Shape, ...]:
    """Draw a stack that shares its hex. It is small, so it shows only the total that counts."""
    top, attacking = stack[0], stack[0].side == state.phasing
    paper, ink = _PAPER_AND_INK[top.side]
    total = str(state.attack_of(stack) if attacking else state.defense_of(stack))
    total += "+" if any(unit.kind == UNKNOWN for unit in stack) else ""
    shapes: list[Shape] = [
        Poly(_OUTLINES[top.side], paper, ink if top.side == TECHNOCRAT else "#10151c", 0.05),
        Text(0, -0.2, total, 0.52, ink, True),
    ]
    if top.kind != UNKNOWN:
        art = read_art(PACKAGE)[state.setup.counters[top.kind].like or top.kind]
        shapes.append(Stamp(silhouette(art, ink, paper), 0.14 if stack[1:] else 0, 0.25, 0.42))
    return _pile(Stamp(tuple(shapes)), stack)


def frame_at(h: str, color: str) -> Stamp:
    """Frame the stack in a hex."""
    x, y = GRID.center(h)
    return ring(Stamp((), x, y - 0.02, _SIZE + 0.06), color)


def body_tip(state: State, body: Body) -> str:
    """Say whose a body is, and what is known of its damage."""
    damage = "secret damage" if body.damage is None else f"damage {body.damage}"
    owner = "neutralized" if body.neutralized else f"{title(body.side)} controls it"
    rating = state.setup.counters[body.kind].rating
    return f"{body_name(state, body.id)}: {owner}; {damage} of {rating}"
