"""How long a player watches the computer's turn in Chromium, at the default speed."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Figure, Request
from hexnb.registry import definition_of
from tests.browser.lab import running_lab

_TURNS = 4
_GAME = """
import hexnb

game = hexnb.new({name!r}, seed={seed})
game.players = dict.fromkeys(game.sides[1:], "expert")
game
"""
# Skip is on the board for as long as the computer thinks or a show holds the player up.
_FOLLOW_HINT = """async (el) => {
    const [{model}, start] = [el.hexnb, performance.now()];
    const answered = model.get("answered");
    let byComputer = false;
    el.querySelector("[data-role=hint]").click();
    do {
        await new Promise((wake) => setTimeout(wake, 20));
        byComputer ||= model.get("overlay").goes_on;
    } while (model.get("answered") === answered || el.querySelector("[data-role=skip]"));
    return [(performance.now() - start) / 1000, byComputer];
}"""


def waiting(request: Request) -> Iterator[Figure]:
    """Follow hints against the expert, and add up each turn's waits for it."""
    waits = Counter[str]()
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        board = lab.run(_GAME.format(name=request.game, seed=request.seed)).board()
        board.button("Enlarge").click()
        if board.button("Let the computer play").count():
            board.press("Let the computer play")
            board.skip()
        board.press("Hint")
        while not (head := board.model("head"))["over"] and len(waits) <= _TURNS:
            seconds, by_computer = board.root.evaluate(_FOLLOW_HINT)
            waits[head["turn"]] += seconds if by_computer else 0
    most = 6 if definition_of(request.game).presenter.simultaneous else 8
    longest = max(waits.values())
    yield Figure(
        "the longest turn to watch", f"{longest:.1f} s", f"{most} or less", longest <= most
    )
