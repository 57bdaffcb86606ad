"""The board in a plain page on another machine. It has no ipycanvas, so its layers go as SVG."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from hexnb.board.buttons import Json
from hexnb.board.console import Console
from hexnb.board.display import LAYERS, Display
from hexnb.board.session import BoardSession
from hexnb.drawing.scene import Picture, Rect, Shape, Stamp, extent
from hexnb.drawing.svg import to_svg
from hexnb.engine.errors import HexnbError
from hexnb.files.checking import parsed
from hexnb.presenter.pictures import Pictures
from hexnb.session.seat import Seat

Send = Callable[[Json, Sequence[bytes]], None]
_NEEDS = {
    **dict.fromkeys(("hello", "ready"), ("view",)),
    **{"click": ("hex",), "drop": ("hex",), "grab": ("piece",), "press": ("key",)},
    **{"cite": ("rule",), "scrub": ("to",), "shown": ("at",), "escape": ()},
}


@dataclass(frozen=True)
class _Message:
    """All that a guest can say. `n` counts them, so that none acts twice."""

    t: Literal[
        "hello", "ready", "click", "drop", "grab", "press", "cite", "scrub", "shown", "escape"
    ]
    n: int
    revision: int = -1
    view: str | None = None
    hex: str | None = None
    piece: str | None = None
    key: str | None = None
    rule: str | None = None
    to: int | None = None
    at: int | None = None


class RemoteBoard(Console):
    """One page's board. It can do only what its seat may."""

    def __init__(self, seat: Seat, send: Send) -> None:
        self.send = lambda message, buffers=(): send(message, buffers)
        self._heard, self._said = 0, set[str]()
        with seat.table.lock:
            self._session = session = BoardSession(seat, None)
            session.is_remote = True
            self._display = Display(_SvgLayers(self._send_layers), small=False)
            session.driver.boards.append(self)
            self.refresh()

    def receive(self, data: object) -> None:
        """Take one message, or raise if no page would have sent it."""
        message: _Message = parsed(_Message, data, "message")
        given = {key: value for key, value in vars(message).items() if value is not None}
        if missing := [key for key in _NEEDS[message.t] if key not in given]:
            raise HexnbError(f"message: {missing[0]} is missing.")
        if message.n <= self._heard or message.t in self._said:
            return
        self._heard = message.n
        if message.t in ("hello", "ready"):
            self._said.add(message.t)
        if message.t in ("hello", "ready", "shown"):
            del given["revision"]
        self._receive(given)

    def close(self) -> None:
        """Leave the table."""
        with self._session.table.lock:
            if not self._is_closed:
                self._is_closed = True
                self._session.driver.boards.remove(self)

    def _send_layers(self, pictures: Pictures, layers: Mapping[int, Any], bounds: Rect) -> None:
        faces = self._display.new_faces(pictures)
        self.send({"faces": faces, "layers": layers, "bounds": list(bounds)})


class _SvgLayers:
    """Describes each layer that changes as pictures, which the page can paint at any zoom."""

    def __init__(self, send: Callable[[Pictures, Mapping[int, Any], Rect], None]) -> None:
        self._send = send
        self._shown: list[Sequence[Shape] | None] = [None] * LAYERS

    def forget(self) -> None:
        self._shown = [None] * LAYERS

    def show(self, bounds: Rect, scale: float, layers: Sequence[Sequence[Shape]]) -> None:
        pictures, news = Pictures(), dict[int, Any]()
        for number, (old, new) in enumerate(zip(self._shown, layers, strict=True)):
            if old is not new and old != new:
                # The terrain is one picture, which many tables share.
                news[number] = [*_items(new if number else [Stamp(tuple(new))], pictures)]
        self._shown = list(layers)
        if news:
            self._send(pictures, news, bounds)


def _items(shapes: Sequence[Shape], pictures: Pictures) -> Iterator[Sequence[Any]]:
    """Give a name and a box for each stamp, and for the shapes between, SVG in place of a name."""
    for is_stamp, run in groupby(shapes, lambda shape: isinstance(shape, Stamp)):
        if is_stamp:
            yield from (pictures.sprite(s, 0)[:5] for s in run if isinstance(s, Stamp) and s.shapes)
        else:
            group = tuple(run)
            box = Rect.around(c for b in map(extent, group) for c in (b[:2], b[2:]))
            svg = to_svg(Picture(box, "#00000000", group), 100)
            yield [svg, *(round(n, 3) for n in (box.left, box.top, box.width, box.height))]
