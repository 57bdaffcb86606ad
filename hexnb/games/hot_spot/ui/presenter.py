"""Hot Spot on the board."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexnb.drawing.figures import arrow, border
from hexnb.drawing.scene import Poly, Rect, Shape, Stamp, flatten
from hexnb.engine.actions import Action
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules import stalemate
from hexnb.games.hot_spot.rules.close_assault import Overrun
from hexnb.games.hot_spot.rules.combat import Combat
from hexnb.games.hot_spot.rules.components import (
    MOST_SQUADS,
    TECHNOCRAT,
    ZIEGLER,
    Setup,
)
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement
from hexnb.games.hot_spot.rules.damage import platform_turns_left
from hexnb.games.hot_spot.rules.engineers import Control
from hexnb.games.hot_spot.rules.geography import GRID
from hexnb.games.hot_spot.rules.losses import Casualty
from hexnb.games.hot_spot.rules.overruns import overrunners
from hexnb.games.hot_spot.rules.preparation import Deployment
from hexnb.games.hot_spot.rules.regular_movement import Movement
from hexnb.games.hot_spot.rules.retreat import Overflow
from hexnb.games.hot_spot.rules.state import Body, State, Unit
from hexnb.games.hot_spot.rules.victory import hold_on_central
from hexnb.games.hot_spot.ui import (
    battle_card,
    body_controls,
    faces,
    map_art,
    outlook,
    panels,
    unit_controls,
)
from hexnb.games.hot_spot.ui.deploy_controls import Proposer, deploying
from hexnb.presenter.base import Brush, Piece, Presenter, Sample, Sheet
from hexnb.presenter.common import JUST_END_PHASE, trails
from hexnb.presenter.controls import Battle, Block, Controls, Offer, Table, Viewer

# The usual blue would be lost among the Technocrat's counters and platforms.
_CHOSEN = "#ffee00"
# How many hexes of height a board is framed on.
_TALLEST = 11.5


class HotSpotPresenter(Presenter[State]):
    """The molten sea, its bodies and stacks, and the clicks for each kind of question."""

    side_colors = {ZIEGLER: "#b9a67a", TECHNOCRAT: "#1f9fd0"}
    side_labels = faces.LABELS
    elbow_room = 1.5
    losses = ("destroyed", "casualty", "break-up")
    reported = ("control", "damage")
    standing_title = "Hexes of Central held"
    overlays = {"moves": "Last moves"}

    def __init__(self, propose: Proposer) -> None:
        super().__init__()
        self._propose = propose

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._propose,)

    def draw_sheet(self, setup: Setup, key: None) -> Sheet:
        return map_art.draw(setup)

    def scenery(self, state: State) -> list[Shape]:
        bodies = (map_art.body_shapes(state, body) for body in state.bodies.values())
        return [*map_art.central_name(state), *bodies]

    def pieces(self, state: State) -> list[Piece]:
        return faces.pieces(state)

    def face_of(self, state: State, unit: Unit) -> Stamp:
        return faces.face_of(state, unit)

    def body_shapes(self, state: State, body_id: str) -> list[Shape]:
        body = state.bodies[body_id]
        return [map_art.body_shapes(state, body), *map_art.body_badges(state, body)]

    def badges(self, state: State) -> list[Shape]:
        return [
            shape for body in state.bodies.values() for shape in map_art.body_badges(state, body)
        ]

    def home(self, state: State, also: Sequence[Point], room: float) -> Rect:
        bounds = self.sheet(state).bounds
        if state.phase == SETUP_PHASE:
            return bounds
        # An empty island is scenery, and may lie far from the action.
        ground = [h for h in state.ground if h not in state.setup.islands or state.height(h)]
        box = Rect.around([*also, *map(GRID.center, _fights(state) or ground)], room)
        if box.height > _TALLEST and not also:
            # The raid's map is too tall to be read at once, so show Central and the raiders.
            action = Rect.around(map(GRID.center, (state.setup.center, *state.heights[TECHNOCRAT])))
            top = (action.top + action.bottom - _TALLEST) / 2
            box = box._replace(top=top, bottom=top + _TALLEST)
        return box.within(bounds)

    def legible(self, state: State) -> int:
        """Two stacks in a hex deserve a close look while they are the question."""
        return 80 if _fights(state) else 56

    def track_now(self, state: State, phases: Mapping[str, str]) -> Mapping[str, str]:
        """All eight phases would not fit, so the other side's half of the turn takes one place."""
        names = list(phases)
        half = names.index(CrustalMovement.phases[1])
        if state.phase in names[:half]:
            return {**{name: phases[name] for name in names[:half]}, names[half]: "Technocrat"}
        return {names[0]: "Ziegler", **{name: phases[name] for name in names[half:]}}

    def score_text(self, state: State, side: str) -> str:
        return f"holds {hold_on_central(state)[side]} of {len(state.setup.geography.central)}"

    def goal(self, state: State, side: str | None) -> str:
        return outlook.goal(state, side)

    def standing(self, state: State, side: str) -> float:
        return hold_on_central(state)[side]

    def score_sources(self, state: State, log: Sequence[Event]) -> Table:
        return outlook.score_sources(state)

    def battle(self, before: State, event: Event) -> Battle | None:
        return battle_card.fought(before, event)

    def enemy_reach(self, state: State, side: str) -> Collection[str]:
        return outlook.enemy_reach(state, side)

    def status(self, state: State) -> list[tuple[str, str]]:
        if state.result:
            return []
        if state.platforms:
            left = counted(max(1, platform_turns_left(state) + 1), "turn")
            return [
                (f"Platforms last {left}", "Turns left, this one included, before they break up.")
            ]
        if stalemate.is_counting(state):
            left = counted(max(1, stalemate.turns_left(state)), "turn")
            about = (
                "Our stalemate rule: Ziegler wins after so many more turns with no loss, "
                "unless an engineer is still getting nearer to Central."
            )
            return [(f"Stalemate in {left}", about)]
        return []

    def palette(self, setup: Setup) -> list[Sample]:
        return [
            Sample(
                f"{c.name} ({n})" if n else c.name,
                faces.face(setup, c.side, kind, n or 1),
                kind,
                {"squads": n} if n else {},
            )
            for kind, c in setup.counters.items()
            for n in (range(1, MOST_SQUADS + 1) if kind in setup.infantry else (0,))
        ]

    def brushes(self, setup: Setup) -> list[Brush]:
        return map_art.brushes(setup)

    def tables(self, setup: Setup) -> list[Block]:
        return panels.tables(setup)

    def controls(self, state: State, viewer: Viewer) -> Controls:
        chosen, body = _selection(state, viewer)
        controls = Controls(selected=(body.id,) if body else tuple(unit.id for unit in chosen))
        if body:
            controls.panel = panels.body_card(state, body)
        else:
            controls.panel = panels.stack_panel(state, chosen) if chosen else panels.overview(state)
        if "moves" in viewer.overlays:
            arrows = trails(viewer.recent, self.moves, viewer.side, GRID.center, faces.COLORS)
            controls.backdrop += arrows
            controls.over += _heads(arrows)
        unit_controls.show_attacks(state, controls)
        if viewer.acting:
            _answer(state, chosen, body, viewer, controls, self._propose)
        # A stack's edges hide much of its frame, so its hex is outlined too.
        held = [p.hex for p in self.laid_out(state) if {p.id, *p.members} & {*controls.selected}]
        controls.under += border(state.setup.map, held, _CHOSEN, 0.14)
        controls.under += self.rings(state, controls.selected, _CHOSEN)
        return controls


def _heads(arrows: list[Shape]) -> list[Shape]:
    """Repeat the arrows' heads, to go above the counters. A whole shaft would blur their values."""
    heads = (shape for shape in flatten(arrows) if isinstance(shape, Poly) and shape.fill)
    return [Poly(head.points, str(head.fill)[:7], "#10151c", 0.025) for head in heads]


def _fights(state: State) -> Sequence[str]:
    """Find the hexes that both sides are in, if the open question is about them."""
    asked = state.stack[-1] if state.stack else None
    if not isinstance(asked, Combat | Overrun | Casualty | Overflow):
        return ()
    return [unit.hex for unit in overrunners(state)] or state.contested


def _selection(state: State, viewer: Viewer) -> tuple[list[Unit], Body | None]:
    """Read the selection as part of a stack, or a body. While bodies move, riders mean theirs."""
    units = [state.units[name] for name in viewer.selected if name in state.units]
    body = next((state.bodies[name] for name in viewer.selected if name in state.bodies), None)
    if units and viewer.acting and state.phase in CrustalMovement.phases:
        under = state.bodies.get(state.ground[units[0].hex])
        body = under if under and under.side == state.phasing else None
    if body or not units:
        return [], body
    return [unit for unit in state.stack_of(units[0].side, units[0].hex) if unit in units], None


def _answer(
    state: State,
    chosen: list[Unit],
    body: Body | None,
    viewer: Viewer,
    controls: Controls,
    propose: Proposer,
) -> None:
    match state.stack[-1]:
        case Deployment() as frame:
            deploying(state, frame, [body] if body else chosen, viewer, controls, propose)
        case CrustalMovement():
            body_controls.moving(state, body, controls)
        case Movement():
            unit_controls.moving(state, chosen, viewer, controls)
        case Overrun() as frame:
            _assaulting(state, frame, controls)
        case Combat():
            unit_controls.fighting(state, controls)
        case Casualty() | Overflow() as frame:
            unit_controls.losing(state, frame, controls)
        case Control() as frame:
            body_controls.controlling(state, frame, controls)
        case _:
            controls.buttons.append(JUST_END_PHASE)


def _assaulting(state: State, frame: Overrun, controls: Controls) -> None:
    if frame.automatic(state) is None:
        h = frame.driving(state).hex
        controls.under += border(state.setup.map, [h], "#10151c", 0.2)
        controls.under += border(state.setup.map, [h], _CHOSEN, 0.12)
        # From the hex's edge, so that both sides' counters stay in sight.
        (x, y), (to_x, to_y) = GRID.center(h), GRID.center(frame.path[0])
        way = [((x + to_x) / 2, (y + to_y) / 2), (to_x, to_y)]
        controls.over += [arrow(way, "#10151c", 0.13, -0.05), arrow(way, _CHOSEN, 0.09, 0)]
        controls.hint = f"The hex is outlined in yellow. The counter goes on to {frame.path[0]}."
        controls.panel = [battle_card.assault(state, frame)]
        controls.buttons.append(Offer("Assault", [Action("assault")], primary=True))
    controls.buttons.insert(0, Offer("Let it pass", [Action("decline")]))
