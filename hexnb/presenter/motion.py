"""Describes scenes as sprites, slides and shots, for `static/motion.js` to play."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hexnb.drawing.scene import Shape, Stamp
from hexnb.engine.events import Event
from hexnb.engine.hexes import Point
from hexnb.engine.state import State
from hexnb.presenter.base import Piece, Presenter
from hexnb.presenter.pictures import Pictures, Sprite
from hexnb.presenter.scenes import Scene, moves_in

Json = dict[str, Any]
SCENERY, COUNTERS, BADGES = range(3)


class _Figure(NamedTuple):
    """Whose a sprite is: a side's in a hex, or a body's. The rest belong to nobody."""

    side: str | None = None
    hex: str | None = None
    body: str | None = None


Cast = dict[Sprite, _Figure]


def side_of(state: State[Any], piece: Piece) -> str:
    """Say whose counter, stack or body a piece is."""
    return str(state.piece((*piece.members, piece.id)[0]).side)


def cast_of(presenter: Presenter[Any], state: State[Any], pictures: Pictures) -> Cast:
    """Draw all that lies on the terrain, as sprites."""
    cast: Cast = {}
    owners = {s: name for name in state.bodies for s in presenter.body_shapes(state, name)}
    for level, shapes in ((SCENERY, presenter.scenery(state)), (BADGES, presenter.badges(state))):
        groups: dict[str | None, list[Shape]] = {}
        for shape in shapes:
            groups.setdefault(owners.get(shape) if owners else None, []).append(shape)
        for body, group in groups.items():
            cast[pictures.sprite(Stamp(tuple(group)), level)] = _Figure(body=body)
    for piece in presenter.laid_out(state):
        if piece.face.shapes:
            cast[pictures.sprite(piece.face, COUNTERS)] = _Figure(side_of(state, piece), piece.hex)
    return cast


class Motion:
    """Describes scenes one after another, each by how it changes the sprites of the last."""

    def __init__(self, presenter: Presenter[Any], cast: Cast, pictures: Pictures) -> None:
        self.presenter, self.pictures, self.cast = presenter, pictures, cast

    def describe(self, scene: Scene, extra: Sequence[Shape] = ()) -> Json:
        """`first` changes the sprites as the slides begin, and `last` as they end.

        The `extra` shapes show during this scene alone.
        """
        presenter, before = self.presenter, self.cast
        after = self.cast = cast_of(presenter, scene.after, self.pictures)
        slides, left, reached = [], set[_Figure](), set[_Figure]()
        for event in _joined(moves_in(presenter, scene.events)):
            if event.units and event.units[0] in scene.before.bodies:
                for figure, slide in self._carried(scene, event, before):
                    slides.append(slide)
                    left.add(figure)
                reached |= {*after.values()}
            elif march := self._march(scene, event):
                slides.append(march)
                left.add(_Figure(event.side, event.path[0]))
                reached.add(_Figure(event.side, event.path[-1]))
        # What stays behind in a hex shows at once; what arrives, only when it gets there.
        during = {s for s, figure in before.items() if figure not in left}
        during |= {s for s, figure in after.items() if figure in left - reached}
        during |= {self.pictures.sprite(Stamp(tuple(extra)), BADGES)} if extra else set()

        def locate(h: str) -> list[float]:
            return _rounded(presenter.locate(scene.before, h))

        placed = [e for e in scene.events if e.path]
        described = {
            "seconds": scene.seconds,
            "first": _change(before, during),
            "last": _change(during, after),
            "slides": slides,
            "shots": [
                [locate(e.path[0]), locate(e.path[-1])]
                for e in placed
                if e.kind in presenter.fights
            ],
            "losses": [locate(e.path[-1]) for e in placed if e.kind in presenter.losses],
        }
        return {name: part for name, part in described.items() if part}

    def _march(self, scene: Scene, event: Event) -> Json | None:
        """Slide a counter. An enemy's may have no known id, and is then found by its place."""
        start = self._piece(scene.before, event, event.path[0])
        end = self._piece(scene.after, event, event.path[-1])
        if not (piece := start or end):
            return None
        name, face = (*event.units, "")[0], piece.face
        if state := next((s for s in (scene.before, scene.after) if name in s.units), None):
            face = replace(face, shapes=self.presenter.face_of(state, state.units[name]).shapes)
        elif end and not self._piece(scene.before, event, event.path[-1]):
            face = end.face
        way = [self.presenter.locate(scene.before, h) for h in event.path]
        for i, known in ((0, start), (-1, end)):
            way[i] = (known.face.x, known.face.y) if known else way[i]
        sprite = self.pictures.sprite(replace(face, x=way[0][0], y=way[0][1]), COUNTERS)
        return _slide(sprite, way)

    def _piece(self, state: State[Any], event: Event, h: str) -> Piece | None:
        here = [p for p in self.presenter.laid_out(state) if p.hex == h and p.face.shapes]
        named = (p for p in here if {p.id, *p.members} & {*event.units})
        return next(named, None) or next((p for p in here if side_of(state, p) == event.side), None)

    def _carried(self, scene: Scene, event: Event, cast: Cast) -> Iterator[tuple[_Figure, Json]]:
        """Slide a body along the path of its front, turning as it goes, with all who ride on it."""
        name, center = event.units[0], scene.before.map.grid.center
        old = scene.before.bodies[name].hexes
        new = scene.after.bodies[name].hexes if name in scene.after.bodies else old
        way = [*map(center, event.path)]
        turn = _heading([*map(center, new)]) - _heading([*map(center, old)])
        for sprite, figure in cast.items():
            if figure.body == name:
                yield figure, {**_slide(sprite, way), "turn": round((turn + 180) % 360 - 180)}
            elif figure.hex in old:
                ends = [center(figure.hex), center(new[old.index(figure.hex)])]
                yield figure, _slide(sprite, ends if round(turn) else way)


def _joined(moves: Iterable[Event]) -> list[Event]:
    """Make one move of the legs that the same counters take one after another."""
    whole: list[Event] = []
    for leg in moves:
        last = whole[-1] if whole else None
        if last and leg.units and (last.units, last.path[-1]) == (leg.units, leg.path[0]):
            whole[-1] = replace(last, path=last.path + leg.path[1:])
        else:
            whole.append(leg)
    return whole


def _heading(points: Sequence[Point]) -> float:
    (x, y), (tail_x, tail_y) = points[0], points[-1]
    return math.degrees(math.atan2(y - tail_y, x - tail_x))


def _rounded(point: Point) -> list[float]:
    return [round(point[0], 2), round(point[1], 2)]


def _slide(sprite: Sprite, way: Sequence[Point]) -> Json:
    return {"sprite": sprite, "way": [*map(_rounded, way)]}


def _change(old: Iterable[Sprite], new: Iterable[Sprite]) -> Json:
    was, now = {*old}, {*new}
    return {"drop": sorted(was - now), "add": sorted(now - was)} if was != now else {}
