"""Hack & Sack New Jersey on the board."""

from collections.abc import Collection, Sequence
from functools import partial
from math import dist
from typing import Any

from hexnb.drawing.figures import hatch
from hexnb.drawing.scene import Rect, Shape, Stamp
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.games.hack_and_sack.rules.combat_phase import Fighting, Planning
from hexnb.games.hack_and_sack.rules.components import GRID, Setup
from hexnb.games.hack_and_sack.rules.deployment import (
    Deployment,
    InitialPlacement,
    PadReinforcement,
)
from hexnb.games.hack_and_sack.rules.movement_phase import Movement
from hexnb.games.hack_and_sack.rules.retreat import Retreat
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import describe
from hexnb.games.hack_and_sack.rules.steps import zone_against
from hexnb.games.hack_and_sack.rules.units import JERSEY, KRYLON, LAND, Unit
from hexnb.games.hack_and_sack.rules.victory import krylon_cities
from hexnb.games.hack_and_sack.ui import (
    battle_card,
    combat_controls,
    counter_faces,
    joke_buttons,
    map_drawing,
    outlook,
    panels,
)
from hexnb.games.hack_and_sack.ui.deploy_controls import deploying
from hexnb.games.hack_and_sack.ui.move_controls import Lander, moving, show_reach
from hexnb.presenter.base import Brush, Piece, Presenter, Sample, Sheet
from hexnb.presenter.common import FIGHT, JUST_END_PHASE, trails
from hexnb.presenter.controls import Battle, Block, Controls, Note, Table, Viewer

# Dark, so that an arrow is not taken for a highway.
_TRAILS = {KRYLON: "#46248f", JERSEY: "#17233f"}
# How far from the thick of the fighting a board shows, in hexes.
_THEATER = 5.5


class HackAndSackPresenter(Presenter[State]):
    """The road atlas, its counters, and the clicks for each kind of question."""

    side_colors = counter_faces.COLORS
    side_labels = outlook.LABELS
    elbow_room = 1.4
    dwelt_on = ("battle", "destroyed", "joke")
    moves = ("move", "load", "unload", "wander", "retreat")
    reported = ("confused", "condition", "score")
    standing_title = "Victory points"
    asides = ("joke",)
    overlays = {"zones": "Zones of control", "moves": "Last moves"}

    def __init__(self, land: Lander) -> None:
        super().__init__()
        self._land = land

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._land,)

    def draw_sheet(self, setup: Setup, key: None) -> Sheet:
        return map_drawing.draw(setup)

    def scenery(self, state: State) -> list[Shape]:
        return [*map_drawing.city_names(state.setup, frozenset(state.at))]

    def pieces(self, state: State) -> list[Piece]:
        return counter_faces.pieces(state)

    def face_of(self, state: State, unit: Unit) -> Stamp:
        return counter_faces.face_of(state, unit)

    def locate(self, state: State, h: str) -> Point:
        return map_drawing.locate(state.setup, h)

    def legible(self, state: State) -> int:
        return 56

    def home(self, state: State, also: Sequence[Point], room: float) -> Rect:
        points = [*also, *self._action(state)]
        bounds = self.sheet(state).bounds
        return Rect.around(points, room).within(bounds) if points else bounds

    def _action(self, state: State) -> list[Point]:
        """Find what a board should open on. The whole state is too long to be read at once."""
        asked, setup = state.stack[-1] if state.stack else None, state.setup
        counters = [(piece.face.x, piece.face.y) for piece in self.laid_out(state)]
        if isinstance(asked, InitialPlacement):
            counters += map(GRID.center, setup.cities)
        if isinstance(asked, PadReinforcement) and setup.pads:
            return _nearest_pad(state, counters)
        if not counters or Rect.around(counters).height <= 2 * _THEATER:
            return counters
        held = dict.fromkeys(u.hex for u in state.units.values() if u.side == KRYLON)
        raiders = [self.locate(state, h) for h in held]
        near = ([p for p in counters if dist(p, at) <= _THEATER] for at in raiders or counters)
        return max(near, key=len)

    def goal(self, state: State, side: str | None) -> str:
        return outlook.goal(state, side)

    def score_sources(self, state: State, log: Sequence[Event]) -> Table:
        return outlook.score_sources(state, log)

    def battle(self, before: State, event: Event) -> Battle | None:
        return battle_card.fought(before, event)

    def enemy_reach(self, state: State, side: str) -> Collection[str]:
        return outlook.enemy_reach(state, side)

    def status(self, state: State) -> list[tuple[str, str]]:
        name, effect = describe(state.setup, state.condition)
        return [(name, f"State of the State. {effect}")]

    def palette(self, setup: Setup) -> list[Sample]:
        return [
            Sample(c.name, counter_faces.face(setup, kind), kind, {})
            for kind, c in setup.counters.items()
        ]

    def brushes(self, setup: Setup) -> list[Brush]:
        return map_drawing.brushes(setup)

    def tables(self, setup: Setup) -> list[Block]:
        return panels.tables(setup)

    def controls(self, state: State, viewer: Viewer) -> Controls:
        known = [
            name for name in viewer.selected if name in state.units or name in state.setup.counters
        ]
        controls = Controls(selected=tuple(known[:1]))
        unit = state.units.get(known[0]) if known else None
        controls.panel = panels.unit_card(state, unit) if unit else _overview(state)
        if "moves" in viewer.overlays:
            controls.over += trails(
                viewer.recent,
                ("move", "unload", "wander", "retreat"),
                viewer.side,
                partial(self.locate, state),
                _TRAILS,
            )
        if "zones" in viewer.overlays and state.phase in Movement.phases:
            controls.backdrop += _zones(state, unit)
        for frame in state.stack:
            if isinstance(frame, Planning | Fighting):
                combat_controls.show_plan(state, frame.plan, controls)
        if viewer.acting:
            _answer(state, unit, controls, self._land if viewer.may_hint else None)
        if unit and unit.side != state.phasing and state.phase in Movement.phases:
            show_reach(state, unit, controls)
        chosen = {state.units[n].carrier or n for n in controls.selected if n in state.units}
        controls.under += self.rings(state, chosen)
        if state.setup.options["jokes"]:
            joke_buttons.add(state, viewer, controls)
        return controls


def _nearest_pad(state: State, counters: list[Point]) -> list[Point]:
    """Find the deck of the pad that is nearest to the counters."""
    decks = (map_drawing.pad_slots(state.setup, pad) for pad in state.setup.pads)
    return min(decks, key=lambda deck: sum(dist(deck[-1], point) for point in counters))


def _answer(state: State, unit: Unit | None, controls: Controls, land: Lander | None) -> None:
    match state.stack[-1]:
        case Deployment() as frame:
            deploying(state, frame, controls)
        case Movement():
            moving(state, unit, controls, land)
        case Planning() as frame:
            combat_controls.planning(state, frame, unit, controls)
        case Fighting() as frame:
            combat_controls.fighting(state, frame, unit, controls)
        case Retreat() as frame:
            combat_controls.retreating(state, frame, unit, controls)
        case _:
            controls.buttons.append(JUST_END_PHASE)


def _zones(state: State, unit: Unit | None) -> list[Shape]:
    """Stripe the hexes where the selected unit would be stopped, or else any land unit."""
    walkers = (
        u for u in state.units.values() if u.side == state.phasing and state.counter(u).type == LAND
    )
    unit = unit or next(walkers, None)
    if unit is None:
        return []
    zone = zone_against(state, unit) & state.setup.ground[state.counter(unit).type]
    return [hatch(*GRID.center(h), FIGHT + "70") for h in sorted(zone - state.at.keys())]


def _overview(state: State) -> list[Block]:
    taken = krylon_cities(state)
    rows = [
        [name, "Krylons" if h in taken else "New Jersey"] for h, name in state.setup.cities.items()
    ]
    name, effect = describe(state.setup, state.condition)
    return [
        Table(["City", "1 VP a turn to"], rows),
        Note(f"State of the State: {name}. {effect}"),
        Note(
            "Click a counter to read about it. Drag the map to pan; Ctrl and the wheel zoom.",
            "faint",
        ),
    ]
