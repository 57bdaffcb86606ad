"""Retake the pictures in docs/images from a real JupyterLab: python -m scripts.screenshots"""

import tempfile
from pathlib import Path

from tests.browser.lab import Lab, running_lab

IMAGES = Path(__file__).parent.parent / "docs" / "images"
# Each game is played by novices up to a question, and then the picture shows one being answered.
SETTING = """
import hexnb
from random import Random
from hexnb.registry import definition_of

game = hexnb.new({name!r}, seed={seed})
novice = definition_of({name!r}).players["novice"]
while (game.turn, game.phase) != {moment!r}:
    game.apply(novice(game.view(game.to_act), game.actions(), Random(game.step)))
game.players = {{side: "novice" for side in game.sides if side != game.to_act}}
game
"""
# The seed, the moment, and how often to press "Next unit".
MOMENTS = {
    "hack-and-sack": (1, (2, "krylon-combat"), 1),
    "hot-spot": (5, (3, "technocrat-movement"), 1),
    "hnakra-wars": (3, (2, "attack"), 3),
}
_IN_SIGHT = """({hexnb: {map}}, hexes) =>
    hexes.filter((hex) => map.camera.sees(...map.centers.get(hex), undefined, 2))"""


def shoot(lab: Lab, name: str) -> None:
    seed, moment, presses = MOMENTS[name]
    notebook = lab.run(SETTING.format(name=name, seed=seed, moment=moment), size=(1500, 860))
    board = notebook.board()
    board.press(*["Next unit"] * presses)
    spots = board.model("spots")
    in_sight = board.root.evaluate(_IN_SIGHT, list(spots))
    board.hover(max(in_sight, key=lambda h: len(str(spots[h]))))
    notebook.page.wait_for_timeout(1000)
    board.root.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for name in MOMENTS:
            shoot(lab, name)
