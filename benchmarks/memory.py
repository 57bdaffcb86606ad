"""What a notebook's kernel needs, against the 1 GB that Binder promises."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from jupyter_client.manager import KernelManager

from benchmarks.report import Figure, Request

MOST_MB = 500
# A row takes a few hundred bytes. The rest allows for bounded caches that are still filling.
MOST_KB_A_GAME = 5

# A board paints only once a page says that it is there. The novice stands in for the person.
_PLAY = """
import hexnb
game = hexnb.new({game!r}, seed={seed})
game.players = dict(zip(game.sides, ("novice", "expert")))
board = game.board()
display(hexnb.play(), board)
board._receive(dict(t="ready", view="page", scale=72))
game.autoplay()
assert game.result
"""
_SIMULATE = """
import hexnb
game = hexnb.new({game!r}, seed={seed})
players = dict.fromkeys(game.sides, "random")
results = hexnb.simulate(game, {games}, players, jobs=1, turns=1, progress=False)
assert len(results) == {games}
"""


def memory(request: Request) -> Iterator[Figure]:
    """Measure the peak resident size of a real kernel."""
    if sys.platform != "linux":
        yield Figure("memory", "measured only on Linux")
        return
    terms = {"game": request.game, "seed": request.seed}
    with _kernel() as peak_after:
        most = peak_after(_PLAY.format(**terms)) / 1e6
    what = "a kernel, a board and a whole expert game"
    yield Figure(what, f"{most:.0f} MB", f"under {MOST_MB} MB", most < MOST_MB)
    # The first run pays for imports and fills the caches.
    few = max(request.games or 200, 100)
    with _kernel() as peak_after:
        before, after = (peak_after(_SIMULATE.format(**terms, games=n)) for n in (few, 5 * few))
    each = (after - before) / (4 * few) / 1e3
    yield Figure(
        f"simulate's growth from {few:,} to {5 * few:,} games",
        f"{each:.1f} kB a game, at {after / 1e6:.0f} MB",
        f"under {MOST_KB_A_GAME} kB",
        each < MOST_KB_A_GAME,
    )


@contextmanager
def _kernel() -> Iterator[Callable[[str], int]]:
    """Start a kernel, and give a function that runs code there and returns the peak in bytes."""

    def peak_after(code: str) -> int:
        reply = client.execute_interactive(code, output_hook=lambda message: None)["content"]
        if reply["status"] != "ok":
            raise RuntimeError(f"The kernel failed with {reply['ename']}: {reply['evalue']}")
        status = Path(f"/proc/{manager.provisioner.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024

    with tempfile.TemporaryDirectory() as scratch:
        manager = KernelManager(transport="ipc", ip=f"{scratch}/kernel")
        manager.start_kernel(env=os.environ | {"JUPYTER_DATA_DIR": scratch})  # For the autosaves.
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=120)
            yield peak_after
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
