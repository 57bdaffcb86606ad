"""A game so far, as one seat saw it. The formats are made from this alone, so tell no secret."""

from typing import Any, NamedTuple

from hexnb.drawing.scene import Rect, Shape, Stamp
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.state import State
from hexnb.presenter.base import Sheet
from hexnb.presenter.motion import Json, Motion, cast_of
from hexnb.presenter.pictures import Pictures, Sprite
from hexnb.presenter.scenes import scenes
from hexnb.session.seat import Seat

_ROOM = 2.0


class Stop(NamedTuple):
    """A place to pause, and the `motion` and `events` that lead there from the state `before`."""

    turn: int
    heading: str
    score: list[str]
    result: str
    events: tuple[Event, ...]
    motion: Json
    sheet: Sheet
    before: State[Any]


class _Drawings(Pictures):
    """Also keeps the shapes behind each sprite, for a painter that cannot read SVG."""

    def __init__(self) -> None:
        self.shapes: dict[str, tuple[Shape, ...]] = {}

    def sprite(self, stamp: Stamp, level: int) -> Sprite:
        sprite = super().sprite(stamp, level)
        self.shapes[sprite.name] = stamp.shapes
        return sprite


class Recording:
    """The stops of a replay. The first is the opening position."""

    def __init__(self, seat: Seat) -> None:
        first, *later = seat.table.timeline.now.story()
        self._rules, self.presenter = seat.table.definition.rules, seat.table.definition.presenter
        start = seat.observe(first.state)
        self.sides = start.setup.sides
        side = seat.side if seat.side in self.sides else None
        self.title = " \N{EM DASH} ".join(
            dict.fromkeys((self._rules.title, start.setup.scenario.title))
        )
        self.viewer = f"{self.presenter.side_labels[side] if side else 'Umpire'} view"
        self.goal = self.presenter.goal(start, side)
        self.pictures = _Drawings()
        self._visited: dict[Sheet, set[Point]] = {}
        motion = Motion(
            self.presenter, cast_of(self.presenter, start, self.pictures), self.pictures
        )
        self.stops = [self._stop(start, start, (), {"last": {"add": [*motion.cast]}})]
        for scene in scenes(self.presenter, seat, later):
            moves = motion.describe(scene)
            self.stops.append(self._stop(scene.before, scene.after, scene.events, moves))

    def _stop(
        self, before: State[Any], state: State[Any], events: tuple[Event, ...], motion: Json
    ) -> Stop:
        presenter, limit = self.presenter, state.setup.scenario.turn_limit
        # A step may run on into the next phase, but what is shown belongs to this one.
        when = next((e for e in events if e.path), events[-1] if events else state)
        phase = self._rules.phases.get(when.phase, "Set-up")
        sheet = presenter.sheet(state)
        self._visited.setdefault(sheet, set()).update(
            ((piece.face.x, piece.face.y) for piece in presenter.laid_out(state)),
            (presenter.locate(state, h) for event in events for h in event.path),
        )
        return Stop(
            when.turn,
            f"Turn {when.turn}{f' of {limit}' if limit else ''}: {phase}",
            [presenter.score_text(state, side) for side in self.sides],
            state.result.reason if state.result else "",
            events,
            motion,
            sheet,
            before,
        )

    def area(self, sheet: Sheet) -> Rect:
        """Frame the part of a sheet where anything stood or happened."""
        points = [p for p in self._visited[sheet] if sheet.bounds.meets(Rect(*p, *p))]
        return Rect.around(points, _ROOM).within(sheet.bounds) if points else sheet.bounds
