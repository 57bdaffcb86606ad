"""How soon a board answers a click in Chromium, against a bare ipycanvas in the same page."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.report import Figure, Request
from tests.browser.lab import LiveBoard, Notebook, running_lab

_CLICKS, _ROUNDS = 30, 6
_BARE = """
import ipycanvas
from math import cos, sin, pi

bare = ipycanvas.Canvas(width=800, height=500)
bare.add_class("bare")

def highlight(x, y):
    with ipycanvas.hold_canvas():
        bare.save()
        bare.clear()
        bare.fill_polygon([(x + 25 * cos(pi * n / 3), y + 25 * sin(pi * n / 3)) for n in range(6)])
        bare.restore()

bare.on_mouse_down(highlight)
bare
"""
_GAME = """
import hexnb
from benchmarks.scenes import Scenes

scenes = Scenes({name!r}, {seed})
scenes.game
"""
# Both end a layer's drawing with restore(), and reading a pixel then forces it to be painted.
_STOPWATCH = """() => {
    const restore = CanvasRenderingContext2D.prototype.restore;
    CanvasRenderingContext2D.prototype.restore = function () {
        restore.call(this);
        this.getImageData(0, 0, 1, 1);
        window.painted = performance.now();
    };
    const start = (e) => Object.assign(window, {pressed: e.timeStamp, painted: 0, told: 0});
    // The bare canvas acts on a press. The board, which allows drags, acts on a release.
    addEventListener("pointerdown", start, true);
    document.querySelector(".hexnb-board").addEventListener("pointerup", start, true);
    // The board's last job for any message, after which its panels are laid out.
    const view = document.querySelector(".hexnb-board").hexnb;
    const answered = view.answered;
    view.answered = () => {
        answered.call(view);
        document.body.offsetHeight;
        window.told = performance.now();
    };
}"""


class _Time(NamedTuple):
    """Milliseconds until the canvas is painted, and until the panels are laid out as well."""

    painted: float
    whole: float


def board(request: Request) -> Iterator[Figure]:
    """Time selecting and moving in mid-game, and weigh what is sent."""
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        path = f"import sys; sys.path.append({str(Path(__file__).parent.parent)!r})"
        notebook = lab.run(path + _GAME.format(name=request.game, seed=request.seed), _BARE)
        live = notebook.board()
        notebook.page.evaluate(_STOPWATCH)
        yield from _Bench(notebook, live).figures()


class _Bench:
    def __init__(self, notebook: Notebook, live: LiveBoard) -> None:
        self.notebook, self.page, self.live = notebook, notebook.page, live
        self.largest = 0

    def figures(self) -> Iterator[Figure]:
        bare: list[float] = []
        timed: dict[str, list[tuple[_Time, _Time]]] = {"first": [], "middle": [], "last": []}
        # In turns, so that a slow spell of the machine falls on all of them alike.
        for _ in range(_ROUNDS):
            bare += self._bare(_CLICKS // _ROUNDS)
            for when, times in timed.items():
                times += self._moves(when, _CLICKS // _ROUNDS)
        base = median(bare)
        reach, panel = map(median, zip(*(time for time, _ in timed["middle"]), strict=True))
        first, move, last = (median(time.whole for _, time in times) for times in timed.values())
        terrain = self.notebook.value("scenes.terrain_repaints")
        thinking = self._while_thinking()
        yield Figure("bare canvas, click to highlight", f"{base:.0f} ms")
        for what, time, most in (
            ("click to reach", reach, 2),
            ("click to move, with panels", move, 3),
            ("click while the computer thinks", thinking, 4),
        ):
            ratio = f"{time / base:.2f} ({time:.0f} ms)"
            yield Figure(what, ratio, f"{most} or less", time <= most * base)
        yield Figure("click to reach, with panels", f"{panel / base:.2f} ({panel:.0f} ms)")
        yield Figure(
            "last move against first", f"{last / first:.2f}", "1.2 or less", last <= 1.2 * first
        )
        size = f"{self.largest / 1000:.1f} kB"
        yield Figure("sent for a move, at most", size, "under 30 kB", self.largest < 30_000)
        yield Figure("terrain repaints during moves", str(terrain), "0", terrain == 0)
        sent = self._hover_and_pan()
        yield Figure("messages for hover and pan", str(sent), "0", sent == 0)

    def _timed(self, point: tuple[float, float], patience: int = 120) -> _Time:
        self.page.mouse.move(*point)
        self.page.wait_for_timeout(patience)
        self.page.mouse.down()
        self.page.mouse.up()
        # Asking the page sooner would take the processor from what is being timed.
        self.page.wait_for_timeout(250)
        self.page.wait_for_function("() => painted && performance.now() - painted > 100")
        ends = "[painted, Math.max(painted, told)]"
        return _Time(*self.page.evaluate(f"() => {ends}.map((end) => end - window.pressed)"))

    def _bare(self, clicks: int) -> list[float]:
        canvas = self.page.locator("canvas.bare")
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        times = [
            self._timed((box["x"] + 60 + 20 * n, box["y"] + 250)).painted for n in range(clicks)
        ]
        self.live = self.notebook.board()
        return times

    def _scene(self, call: str) -> Any:
        """Change the scene, and let the camera come to rest before a point is taken from it."""
        value = self.notebook.value(f"scenes.{call}")
        self.page.wait_for_timeout(400)
        return value

    def _moves(self, when: str, clicks: int) -> list[tuple[_Time, _Time]]:
        """Time a click that selects and a click that moves, so many times."""
        piece, to = self._scene(f"before_move({when!r})")
        times = []
        for _ in range(clicks):
            reach = self._timed(self.live.point(piece))
            before = len(self.notebook.received)
            times.append((reach, self._timed(self.live.point(to))))
            self.largest = max(self.largest, sum(self.notebook.received[before:]))
            self._scene("take_back()")
        return times

    def _while_thinking(self) -> float:
        piece = self._scene("start_thinking()")
        times = [self._timed(self.live.point(piece), 400).whole for _ in range(_CLICKS)]
        self.notebook.python("scenes.stop_thinking()")
        return median(times)

    def _hover_and_pan(self) -> int:
        taken = {piece["hex"] for piece in self.live.model("pieces")}
        free = [
            place["hex"]
            for place in self.live.model("sheet")["places"]
            if place["hex"] not in taken
        ]
        x, y = self.live.point(free[len(free) // 2])
        before = len(self.notebook.sent)
        self.page.mouse.move(x, y, steps=20)
        self.page.mouse.down()
        self.page.mouse.move(x + 80, y + 60, steps=20)
        self.page.mouse.up()
        self.page.wait_for_timeout(500)
        return len(self.notebook.sent) - before
