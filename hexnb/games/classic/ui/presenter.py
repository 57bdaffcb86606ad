"""A design on the board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexnb.drawing.figures import border, hatch, tag
from hexnb.drawing.scene import Circle, Poly, Rect, Shape, Stamp, Text
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.words import counted, listed
from hexnb.games.classic.rules import movement
from hexnb.games.classic.rules.aftermath import Question
from hexnb.games.classic.rules.combat_phase import Combat
from hexnb.games.classic.rules.components import UNKNOWN, Setup
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.movement_phase import Movement
from hexnb.games.classic.rules.state import MOVEMENT, State, Unit, number_of
from hexnb.games.classic.rules.victory import points_due
from hexnb.games.classic.ui import brushes, cards, faces, map_sheet, scoring, summary
from hexnb.games.classic.ui.clicks import Clicks
from hexnb.games.classic.ui.map_sheet import GOLD, INK, LEGIBLE, SMALL
from hexnb.presenter.base import Brush, Piece, Presenter, Sample, Sheet
from hexnb.presenter.common import FIGHT, lit, pile, trails
from hexnb.presenter.controls import Battle, Block, Card, Controls, Note, Table, Viewer

# The most of a sheet, in hexes, that a board of the usual size shows legibly.
_IN_SIGHT = Rect(0, 0, 1040 / LEGIBLE, 650 / LEGIBLE)


class ClassicPresenter(Presenter[State]):
    """The sheet, the counters and the clicks of one design."""

    overlays = {"zones": "Zones of control", "supply": "Supply", "moves": "Last moves"}
    dwelt_on = ("battle", "destroyed", "loss")
    moves = ("move", "retreat", "advance")
    losses = ("destroyed", "loss")
    reported = ("retreat", "exit", "score")

    def __init__(self, sides: tuple[str, ...], colors: Mapping[str, str]) -> None:
        super().__init__()
        self._liveries = faces.liveries(sides, colors)
        self.side_colors = {side: livery.color for side, livery in self._liveries.items()}
        self.side_labels = {side: titled(side) for side in sides}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self.side_colors), self.side_colors)

    def draw_sheet(self, setup: Setup, key: None) -> Sheet:
        return map_sheet.draw(setup, self.side_colors)

    def home(self, state: State, also: Sequence[Point], room: float) -> Rect:
        """Open on the whole sheet, key and all, if it fits."""
        whole = self.sheet(state).bounds
        fits = whole.width <= _IN_SIGHT.width and whole.height <= _IN_SIGHT.height
        if fits and room >= self.elbow_room:
            return whole
        prizes = map(
            state.map.grid.center, state.setup.objectives if room >= self.elbow_room else ()
        )
        return super().home(state, [*also, *prizes], room)

    def legible(self, state: State) -> int:
        return LEGIBLE

    def scenery(self, state: State) -> list[Shape]:
        """Mark where units have yet to arrive, with the turn of the next."""
        shapes: list[Shape] = []
        latest_first = sorted(state.coming, key=lambda unit: -unit.arrives)
        for h, unit in {unit.hex: unit for unit in latest_first}.items():
            color = self.side_colors[state.setup.counters[unit.kind].side]
            x, y = state.map.grid.center(h)
            shapes.append(Poly(state.map.grid.corners(h, 0.8), None, color, 0.04))
            shapes.append(tag(x, y + 0.24, f"Turn {unit.arrives}", color, size=SMALL))
        return shapes

    def badges(self, state: State) -> list[Shape]:
        """Keep names and prizes in sight above the counters. A prize has its holder's colors."""
        box, center, shapes = state.setup.box, state.map.grid.center, list[Shape]()
        for h, name in box.map.names.items():
            x, y = center(h)
            shapes.append(Text(x, y + 0.49, name, SMALL, INK, True, halo="#fffaf0"))
        for h in state.setup.objectives:
            (x, y), livery = center(h), self._liveries.get(state.held.get(h, ""))
            paper, ink = (livery.paper, livery.ink) if livery else ("#ffffff", INK)
            points = str(box.victory.hexes.get(h) or "!")
            shapes.append(Circle(x + 0.31, y - 0.45, 0.19, GOLD, INK))
            shapes.append(tag(x + 0.31, y - 0.45, points, paper, ink, 0.21))
        return shapes

    def face_of(self, state: State, unit: Unit) -> Stamp:
        return faces.face_of(state, self._liveries[unit.side], unit)

    def pieces(self, state: State) -> list[Piece]:
        pieces = []
        for h, stack in sorted(state.at.items()):
            livery, top = self._liveries[stack[0].side], self.face_of(state, stack[0])
            shapes = pile(top, len(stack), livery.outline, livery.paper, (-0.6, 0.58))
            face = Stamp(shapes, *state.map.grid.center(h), faces.SIZE)
            tip = state.names(stack) + ("" if state.in_supply(stack[0]) else ", out of supply")
            pieces.append(Piece(stack[0].id, h, face, tip, tuple(unit.id for unit in stack)))
        return pieces

    def palette(self, setup: Setup) -> list[Sample]:
        return [
            Sample(counter.name, faces.face(self._liveries[counter.side], counter), kind, {})
            for kind, counter in setup.counters.items()
        ]

    def cut_outs(self, state: State) -> list[tuple[Stamp, str]]:
        starts = [(unit, unit.hex) for unit in state.units.values()]
        for entry in state.coming:
            side = state.setup.counters[entry.kind].side
            unit = Unit(entry.id, entry.kind, side, entry.hex, losses=entry.losses)
            starts.append((unit, f"{entry.hex}, turn {entry.arrives}"))
        return [
            (
                faces.face(self._liveries[unit.side], state.counter(unit), lost, number_of(unit)),
                start if lost == unit.losses else "reduced",
            )
            for unit, start in sorted(starts, key=lambda s: state.setup.sides.index(s[0].side))
            for lost in range(unit.losses, state.counter(unit).steps)
        ]

    def score_text(self, state: State, side: str) -> str:
        held = points_due(state, side)
        return f"{state.score[side]} + {held}" if held else str(state.score[side])

    def goal(self, state: State, side: str | None) -> str:
        return scoring.goal(state.setup, side)

    def standing(self, state: State, side: str) -> float:
        return float(scoring.standing(state, side))

    def score_sources(self, state: State, log: Sequence[Event]) -> Table:
        return scoring.sources(state, log)

    def battle(self, before: State, event: Event) -> Battle | None:
        return cards.fought(before, partial(self.face_of, before), event)

    def enemy_reach(self, state: State, side: str) -> Collection[str]:
        enemies = [replace(u, moved=False) for u in state.units.values() if u.side != side]
        return {h for enemy in enemies for h in movement.routes(state, enemy)}

    def status(self, state: State) -> list[tuple[str, str]]:
        return [(state.setup.scenario.title, " ".join(summary.victory(state.setup)))]

    def brushes(self, setup: Setup) -> list[Brush]:
        return brushes.brushes(setup)

    def tables(self, setup: Setup) -> list[Block]:
        return summary.tables(setup)

    def controls(self, state: State, viewer: Viewer) -> Controls:
        units = state.living(viewer.selected)
        controls = Controls(selected=tuple(u.id for u in units if u.side == units[0].side))
        clicks = Clicks(state, viewer, controls, partial(self.face_of, state))
        controls.panel = [*self._cards(clicks), *_objectives(state)] if units else _overview(state)
        controls.backdrop = self._backdrop(state, viewer, units[0].side if units else state.phasing)
        if viewer.acting:
            frame = state.stack[-1]
            match frame:
                case Movement():
                    clicks.moving(frame.actions(state))
                case Combat():
                    clicks.attacking(frame.actions(state))
                case Question():
                    clicks.answering(frame, frame.actions(state))
        if units and units[0].side != state.phasing and state.phase in MOVEMENT:
            controls.under += lit(state.map.grid, movement.routes(state, units[0]), "#6b7280")
        controls.under += self.rings(state, controls.selected)
        return controls

    def _backdrop(self, state: State, viewer: Viewer, side: str) -> list[Shape]:
        front, center, shapes = state.fronts[side], state.map.grid.center, list[Shape]()
        if "moves" in viewer.overlays:
            kinds = "move", "retreat", "advance"
            shapes += trails(viewer.recent, kinds, viewer.side, center, self.side_colors)
        if "zones" in viewer.overlays and state.phase in MOVEMENT:
            shapes += [
                hatch(*center(h), FIGHT + "60") for h in sorted(front.zone - state.at.keys())
            ]
        if "supply" in viewer.overlays and front.supply is not None:
            shapes += border(state.map, front.supply, self.side_colors[side] + "b0", 0.06)
        return shapes

    def _cards(self, clicks: Clicks) -> list[Block]:
        state, unit = clicks.state, clicks.chosen[0]
        counter, lines = state.counter(unit), []
        if unit.kind != UNKNOWN:
            move = movement.allowance(state, unit)
            lines = [
                f"Attack {state.attack(unit)}, defense {state.defend(unit)}, {move} MP.",
                f"Range {counter.range}." if counter.range > 1 else "",
                f"{counted(counter.steps - unit.losses, 'step')} left."
                if counter.steps > 1
                else "",
                "" if state.in_supply(unit) else "Out of supply.",
                "Its loss loses the game." if counter.vital else "",
                counter.about,
            ]
        blocks: list[Block] = [Card(clicks.face(unit), state.name(unit), [*filter(None, lines)])]
        if len(stack := state.at[unit.hex]) > 1:
            blocks += [clicks.chips(stack), Note("Click a counter to split the stack.", "faint")]
        return blocks


def _objectives(state: State) -> list[Block]:
    setup = state.setup
    rows = [
        [
            setup.place_name(h),
            str(setup.box.victory.hexes.get(h, "")),
            titled(state.held.get(h, "nobody")),
        ]
        for h in setup.objectives
    ]
    return [Table(["Objective", "Points", "Held by"], rows)] if rows else []


def _overview(state: State) -> list[Block]:
    setup = state.setup
    blocks: list[Block] = [Note(setup.scenario.about)] if setup.scenario.about else []
    blocks += _objectives(state)
    if any(points_due(state, side) for side in setup.sides):
        blocks.append(Note("In a score, the points after + are for objectives now held.", "faint"))
    if state.coming:
        turn = min(arrival.arrives for arrival in state.coming)
        coming = (
            f"{setup.counters[a.kind].name} at {a.hex}" for a in state.coming if a.arrives == turn
        )
        blocks.append(Note(f"On turn {turn}: {listed(coming)}."))
    return [*blocks, Note(" ".join(summary.victory(setup)), "faint")]
