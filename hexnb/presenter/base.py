"""The interface between a game and its pictures."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple
from weakref import WeakKeyDictionary

from hexnb.drawing.scene import Picture, Rect, Shape, Stamp
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.state import S, Setup
from hexnb.presenter.common import CHOSEN, ring, swatch
from hexnb.presenter.controls import Battle, Block, Controls, Selection, Table, Viewer

# An endless map has a sheet for each stretch of it.
_SHEETS = 7


@dataclass(frozen=True, eq=False)
class Sheet:
    """The terrain. `places` names the nearest hex or box to any point, with a tooltip."""

    bounds: Rect
    background: str
    shapes: tuple[Shape, ...]
    places: Sequence[tuple[str, Point, str]]


@dataclass(frozen=True)
class Piece:
    """A counter on the map, or a stack of `members`. Its face is drawn on a unit square."""

    id: str
    hex: str
    face: Stamp
    tip: str
    members: tuple[str, ...] = ()


class Sample(NamedTuple):
    """A counter in the edit palette, and the arguments that place one."""

    label: str
    face: Stamp
    kind: str
    fields: Mapping[str, Any]


class Brush(NamedTuple):
    """Something to paint on the map. `paint` gives the overrides that put it in some hexes."""

    label: str
    face: Stamp
    paint: Callable[[Sequence[str]], Mapping[str, Any]]
    about: str = "click or drag on the map"


def terrain_brush(setup: Setup, terrain: str, color: str, marks: Iterable[Shape] = ()) -> Brush:
    """Make the brush for a terrain."""

    def paint(hexes: Sequence[str]) -> Mapping[str, Any]:
        painted = {h: terrain for h in hexes if setup.map.terrain(h) != terrain}
        return {"map": {"terrain": painted}} if painted else {}

    label = terrain.replace("-", " ").capitalize()
    return Brush(label, swatch(label, color, marks), paint)


class Presenter(ABC, Generic[S]):
    """A game's looks and controls. It is given redacted states only, so it cannot leak."""

    side_colors: Mapping[str, str]
    side_labels: Mapping[str, str]
    elbow_room: ClassVar[float] = 3.5
    """How many hexes around the counters a board opens on."""
    overlays: ClassVar[Mapping[str, str]]
    """What can be switched on and off over the map, with a title for each."""
    dwelt_on: ClassVar[tuple[str, ...]] = ("battle", "destroyed")
    """The kinds of event that get a scene of their own, even if nothing moves."""
    moves: ClassVar[tuple[str, ...]] = ("move", "retreat")
    """The kinds of event whose `side` has counters or a body that go along its `path`."""
    fights: ClassVar[tuple[str, ...]] = ("battle",)
    """The kinds of event that strike at the last hex of their `path`, from the first."""
    losses: ClassVar[tuple[str, ...]] = ("destroyed",)
    """The kinds of event in which something is lost. They leave a mark at the end of `path`."""
    reported: ClassVar[tuple[str, ...]] = ()
    """What else a player who gets the board back is told of, besides the losses."""
    simultaneous: ClassVar[bool] = False
    """Whether all sides move at once and then all fire, so that a board can show volleys."""
    standing_title: ClassVar[str] = "Points"
    """What `standing` counts."""
    asides: ClassVar[tuple[str, ...]] = ()
    """The kinds of event that the log sets apart as no part of play."""

    def __init__(self) -> None:
        # By game, since a room has many at once.
        self._sheets: WeakKeyDictionary[Setup, dict[Any, Sheet]] = WeakKeyDictionary()
        self._laid: tuple[tuple[S, list[Piece]], ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        # It holds only caches, which another process can fill for itself.
        return type(self), ()

    def laid_out(self, state: S) -> list[Piece]:
        """Give `pieces`, worked out only once for the state on show and the two of a scene."""
        laid = self._laid  # Read once: another thread may be drawing another game.
        pieces = next((pieces for known, pieces in laid if known is state), None)
        if pieces is None:
            self._laid = (state, pieces := self.pieces(state)), *laid[:2]
        return pieces

    def sheet(self, state: S, selected: Selection = ()) -> Sheet:
        """Give the terrain: the very same object for as long as it looks the same."""
        known, key = self._sheets.get(state.setup, {}), self.sheet_key(state, selected)
        if key not in known:
            known = {**dict([*known.items()][-_SHEETS:]), key: self.draw_sheet(state.setup, key)}
            self._sheets[state.setup] = known
        return known[key]

    def sheet_key(self, state: S, selected: Selection) -> Any:
        """Say what, besides the box, the terrain depends on."""
        return None

    @abstractmethod
    def draw_sheet(self, setup: Any, key: Any) -> Sheet:
        """Draw the terrain."""

    def scenery(self, state: S) -> list[Shape]:
        """Draw what moves or changes beneath the counters."""
        return []

    @abstractmethod
    def pieces(self, state: S) -> list[Piece]:
        """Lay out the counters, from back to front."""

    @abstractmethod
    def face_of(self, state: S, unit: Any) -> Stamp:
        """Draw one unit as it stands, on a unit square."""

    def body_shapes(self, state: S, body_id: str) -> list[Shape]:
        """Give those shapes of `scenery` and `badges` that slide along with a body."""
        return []

    @abstractmethod
    def palette(self, setup: Any) -> list[Sample]:
        """List every counter that can be placed."""

    @abstractmethod
    def brushes(self, setup: Any) -> list[Brush]:
        """List what the editor can paint on the map."""

    def cut_outs(self, state: S) -> list[tuple[Stamp, str]]:
        """List the counters of a print-and-play set, each with a caption. Only designs have one."""
        return []

    def badges(self, state: S) -> list[Shape]:
        """Draw what must show above the counters."""
        return []

    def locate(self, state: S, h: str) -> Point:
        """Find a hex or a box on the page."""
        return state.setup.map.grid.center(h)

    @abstractmethod
    def controls(self, state: S, viewer: Viewer) -> Controls:
        """Say what can be clicked, and what each click does."""

    def legible(self, state: S) -> int:
        """Give the fewest pixels to a hex at which every number is 11 pixels high."""
        return 36

    def track(self, setup: Any, phases: Mapping[str, str]) -> Mapping[str, str]:
        """Choose the phases that a turn has under these options."""
        return phases

    def track_now(self, state: S, phases: Mapping[str, str]) -> Mapping[str, str]:
        """Choose the phases to show on the board at this point of the turn."""
        return self.track(state.setup, phases)

    def score_text(self, state: S, side: str) -> str:
        """Write a side's standing for the turn track."""
        return str(state.score[side])

    @abstractmethod
    def goal(self, state: S, side: str | None) -> str:
        """Say in 150 characters or so how a side wins, or for an onlooker how the game is won."""

    def standing(self, state: S, side: str) -> float:
        """Measure how a side is doing, from what is public. The highest is ahead."""
        return float(state.score[side])

    @abstractmethod
    def score_sources(self, state: S, log: Sequence[Event]) -> Table | None:
        """Break the standings down: a row for each source, and a column for each side."""

    @abstractmethod
    def battle(self, before: S, event: Event) -> Battle | None:
        """Make the card for one of `fights`. `before` is the last keyframe or step before it."""

    @abstractmethod
    def enemy_reach(self, state: S, side: str) -> Collection[str]:
        """Find the hexes that a side's enemies could enter next, as far as it knows."""

    @abstractmethod
    def status(self, state: S) -> list[tuple[str, str]]:
        """Give short facts to keep on show, each with a tooltip."""

    @abstractmethod
    def tables(self, setup: Any) -> list[Block]:
        """Lay out the game's charts."""

    def rings(self, state: S, selected: Collection[str], color: str = CHOSEN) -> list[Shape]:
        """Frame each counter or stack that holds something selected."""
        held = (
            p
            for p in self.laid_out(state)
            if p.face.shapes and not {p.id, *p.members}.isdisjoint(selected)
        )
        return [ring(piece.face, color) for piece in held]

    def home(self, state: S, also: Sequence[Point], room: float) -> Rect:
        """Frame the counters and some other points, with so many hexes of room around them."""
        bounds = self.sheet(state).bounds
        faces = (piece.face for piece in self.laid_out(state))
        points = [*also, *((f.x, f.y) for f in faces if bounds.meets(Rect(f.x, f.y, f.x, f.y)))]
        return Rect.around(points, room).within(bounds) if points else bounds

    def picture(self, state: S, bounds: Rect | None = None, under: Sequence[Shape] = ()) -> Picture:
        """Draw a position, with no controls."""
        sheet = self.sheet(state)
        faces = (piece.face for piece in self.laid_out(state))
        shapes = (*sheet.shapes, *self.scenery(state), *under, *faces, *self.badges(state))
        title = f"{state.setup.scenario.title}, turn {state.turn}, {state.phase}"
        return Picture(bounds or sheet.bounds, sheet.background, shapes, title)
