"""Hnakra Wars on the board."""

import math
from collections.abc import Collection, Mapping, Sequence

from hexnb.drawing.figures import arrow, tag
from hexnb.drawing.scene import Rect, Shape, Stamp, turned
from hexnb.engine.actions import STOP
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.words import decimal
from hexnb.games.hnakra_wars.rules.attack_segment import Aiming
from hexnb.games.hnakra_wars.rules.components import GRID, NEUTRAL, SIDES, Setup
from hexnb.games.hnakra_wars.rules.deployment import Deploying, Marking
from hexnb.games.hnakra_wars.rules.endings import long_enough, merit
from hexnb.games.hnakra_wars.rules.movement import Plotting
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.games.hnakra_wars.rules.suicide import suicide_is_on
from hexnb.games.hnakra_wars.ui import (
    attack_controls,
    cards,
    faces,
    jokes,
    map_sheet,
    move_controls,
    panels,
    scoring,
    setup_controls,
)
from hexnb.presenter.base import Brush, Piece, Presenter, Sample, Sheet
from hexnb.presenter.common import JUST_END_PHASE
from hexnb.presenter.controls import Battle, Block, Controls, Note, Offer, Selection, Table, Viewer

_OFFER_TO_STOP_EVERY = 10
_IN_SIGHT = 14


class HnakraWarsPresenter(Presenter[State]):
    """The ice, its counters, and the clicks for each kind of question."""

    side_colors = faces.COLORS
    side_labels = {side: side.capitalize() for side in SIDES}
    elbow_room = 8
    dwelt_on = ("battle", "destroyed", "joke", "record")
    fights = ("battle", "blast", "scare")
    reported = ("retreat", "concede")
    simultaneous = True
    asides = ("joke",)
    overlays = {"ranges": "Range bands", "moves": "Last moves"}

    def sheet_key(self, state: State, selected: Selection) -> map_sheet.Window | None:
        """HN-44: an endless map is drawn around the selected counter, or else the first hross."""
        if not state.map.endless:
            return None
        followed = [
            *(state.units[n] for n in selected if n in state.units),
            *state.hrossa,
            *state.hneraki,
        ]
        return map_sheet.Window.around(
            followed[0].hex
            if followed and state.phase != SETUP_PHASE
            else state.setup.sheet["center"]
        )

    def draw_sheet(self, setup: Setup, key: map_sheet.Window | None) -> Sheet:
        return map_sheet.draw(setup, key)

    def scenery(self, state: State) -> list[Shape]:
        return [*map(map_sheet.rough_ice, state.difficult), *faces.trays(state)]

    def pieces(self, state: State) -> list[Piece]:
        return faces.pieces(state)

    def face_of(self, state: State, unit: Unit) -> Stamp:
        return faces.face_of(state, unit)

    def badges(self, state: State) -> list[Shape]:
        vehicles = (unit for unit in state.hrossa if state.counter(unit).turn_mode)
        return [
            faces.pointer(u.hex, GRID.compass.index(u.facing), faces.COLORS[u.side])
            for u in vehicles
        ]

    def legible(self, state: State) -> int:
        return 34

    def home(self, state: State, also: Sequence[Point], room: float) -> Rect:
        """A hunt's counters are all over its lake, so they need no room beyond them."""
        return super().home(state, also, min(room, 1.3) if state.setup.terms["hunt"] else room)

    def track(self, setup: Setup, phases: Mapping[str, str]) -> Mapping[str, str]:
        on = {
            "suicide": suicide_is_on(setup),
            "nuclear-warfare": setup.options["bombs"],
        }
        return {name: title for name, title in phases.items() if on.get(name, True)}

    def score_text(self, state: State, side: str) -> str:
        return decimal(state.score[side])

    def goal(self, state: State, side: str | None) -> str:
        return scoring.goal(state.setup)

    def standing(self, state: State, side: str) -> float:
        return float(merit(state, side))

    def score_sources(self, state: State, log: Sequence[Event]) -> Table:
        return scoring.sources(state, log)

    def battle(self, before: State, event: Event) -> Battle | None:
        return cards.fought(before, event)

    def enemy_reach(self, state: State, side: str) -> Collection[str]:
        enemies = (unit for unit in state.lineup.units if unit.side != side)
        return {h for unit in enemies for h in state.mover(unit).reach()}

    def status(self, state: State) -> list[tuple[str, str]]:
        return [(f"Edition {state.setup.edition}", state.setup.scenario.title)]

    def palette(self, setup: Setup) -> list[Sample]:
        return [
            Sample(
                f"{side.capitalize()} {c.name}",
                faces.printed(setup, side, kind, True, c.charges),
                kind,
                {"side": side},
            )
            for side in (NEUTRAL, *setup.sides)
            for kind, c in setup.counters.items()
            if c.is_hross != (side == NEUTRAL)
        ]

    def brushes(self, setup: Setup) -> list[Brush]:
        return map_sheet.brushes(setup)

    def tables(self, setup: Setup) -> list[Block]:
        return panels.tables(setup)

    def controls(self, state: State, viewer: Viewer) -> Controls:
        chosen = _selection(state, viewer)
        controls = Controls(selected=tuple(unit.id for unit in chosen))
        controls.panel = _panel(state, chosen, viewer.side)
        if "moves" in viewer.overlays and state.phase in ("movement", "hnakra-movement", "attack"):
            controls.backdrop += move_controls.last_moves(state, viewer.recent)
        controls.over += move_controls.show_plots(state) + attack_controls.show_targets(state)
        if viewer.acting:
            _answer(state, chosen, viewer, controls)
        controls.under += self.rings(state, controls.selected)
        controls.over += self._far_away(state, controls.selected)
        if state.setup.options["jokes"]:
            jokes.add(state, viewer, controls)
        return controls

    def _far_away(self, state: State, selected: Selection) -> list[Shape]:
        """HN-44: point from the selected counter toward each hnakra that is far out of sight."""
        if not state.map.endless or not selected or selected[0] not in state.units:
            return []
        here = state.units[selected[0]].hex
        x, y = GRID.center(here)
        shapes: list[Shape] = []
        signs: list[Point] = []
        gaps = {hnakra.hex: state.map.distance(here, hnakra.hex) for hnakra in state.hneraki}
        for h in sorted(gaps, key=gaps.__getitem__):
            hx, hy = GRID.center(h)
            sign, tip = turned([(3.6, 0), (5.8, 0)], math.atan2(hy - y, hx - x), x, y)
            # A sign that passed near another hnakra would seem to be about that one.
            if gaps[h] > _IN_SIGHT and all(math.dist(sign, other) > 2.5 for other in signs):
                shapes.append(arrow([sign, tip], faces.INK, 0.1, 0))
                shapes.append(tag(*sign, f"{gaps[h]} hexes away", "#ffffff", faces.INK, 0.36))
            signs.append(sign)
        return shapes


def _selection(state: State, viewer: Viewer) -> list[Unit]:
    """Read the selection as one side's. With none, take up the next who need orders."""
    units = [state.units[name] for name in viewer.selected if name in state.units]
    frame = state.stack[-1] if viewer.acting else None
    if isinstance(frame, Aiming):
        ready = attack_controls.waiting(state, frame)
        able = [u for u in units if u in ready] if units else ready
        return attack_controls.party(state, able) or units[:1]
    if not units and isinstance(frame, Plotting):
        idle = move_controls.waiting(state, frame.owner)
        return [unit for unit in idle if unit.hex == idle[0].hex]
    return [unit for unit in units if unit.side == units[0].side]


def _panel(state: State, chosen: list[Unit], side: str | None) -> list[Block]:
    """Keep one's own squad at hand, since its counters may be far apart."""
    own = not chosen or chosen[0].side == side
    shown = (
        state.squad(side or "")
        if own
        else [u for u in state.units.values() if u.hex == chosen[0].hex]
    )
    row = panels.chips(state, shown, chosen, grouping=own and state.phase == "movement")
    if len(chosen) == 1:
        return [row, *panels.unit_card(state, chosen[0])]
    about = (
        "Click one to give it orders of its own." if chosen else "Click a counter to read about it."
    )
    return [row, Note(about, "faint")]


def _offer_to_stop(state: State, frame: GivingOrders, controls: Controls) -> None:
    """Keep the way out in the last tab, and now and then put it in sight if nothing else ends."""
    stop = Offer("Call it a day", [STOP], confirm="Stop here, with the scores as they stand?")
    overdue = not state.setup.scenario.turn_limit and state.turn % _OFFER_TO_STOP_EVERY == 0
    in_sight = isinstance(frame, Plotting) and (overdue or long_enough(state))
    (controls.buttons if in_sight else controls.more).append(stop)


def _answer(state: State, chosen: list[Unit], viewer: Viewer, controls: Controls) -> None:
    if isinstance(frame := state.stack[-1], GivingOrders):
        _offer_to_stop(state, frame, controls)
    match state.stack[-1]:
        case Marking():
            setup_controls.marking(state, controls)
        case Deploying() as frame:
            setup_controls.deploying(state, frame, viewer, controls)
        case Plotting() as frame:
            move_controls.plotting(state, frame, chosen, controls)
        case Aiming() as frame:
            attack_controls.aiming(state, frame, chosen, viewer, controls)
        case _:
            controls.buttons.append(JUST_END_PHASE)


PRESENTER = HnakraWarsPresenter()
