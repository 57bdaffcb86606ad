"""Retake the pictures in docs/images from a real JupyterLab: python -m scripts.screenshots"""

import tempfile
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from time import monotonic

from PIL import Image

from tests.browser.lab import Lab, LiveBoard, running_lab

IMAGES = Path(__file__).parent.parent / "docs" / "images"
# Each game is played by experts up to a question, and then the picture shows one being answered.
SETTING = """
import hexnb

game = hexnb.new({name!r}, {scenario!r}, seed={seed})
while (game.turn, game.phase) != {moment!r}:
    game.apply(game.hint().action)
game.players = {{side: "expert" for side in game.sides if side != game.to_act}}
game
"""
# The scenario, the seed and the moment.
MOMENTS = {
    "hot-spot": ("raid", 5, (2, "ziegler-crustal-movement")),
    "hnakra-wars": ("skirmish", 2, (1, "attack")),
}
ANIMATED = "hack-and-sack", "invasion", 4, (2, "krylon-movement")
_IN_SIGHT = """({hexnb: {map}}, hexes) =>
    hexes.filter((hex) => map.camera.sees(...map.centers.get(hex), undefined, 2))"""
# Screenshots are slow, so the show is slowed down too, and the animation sped up again.
_SLOWER = 12
_SLOW_DOWN = """(el, pace) =>
    void Object.defineProperty(el.hexnb.shows.motion, "pace", {get: () => pace, set() {}})"""


def _open(lab: Lab, name: str, scenario: str, seed: int, moment: tuple[int, str]) -> LiveBoard:
    setting = SETTING.format(name=name, scenario=scenario, seed=seed, moment=moment)
    board = lab.run(setting, size=(1280, 720)).board()
    board.button("Enlarge").click()
    board.page.wait_for_timeout(2000)
    return board


def shoot(lab: Lab, name: str) -> None:
    board = _open(lab, name, *MOMENTS[name])
    if not board.model("spots"):
        board.press(board.root.locator("[data-role=next]").inner_text())
    spots = board.model("spots")
    in_sight = board.root.evaluate(_IN_SIGHT, list(spots))
    board.hover(max(in_sight, key=lambda h: len(str(spots[h]))))
    board.page.wait_for_timeout(1000)
    board.root.screenshot(path=IMAGES / f"{name}.png")


def film(lab: Lab) -> None:
    """Watch the enemy's last turn again."""
    board, frames, times = _open(lab, *ANIMATED), [], [monotonic()]
    board.root.evaluate(_SLOW_DOWN, _SLOWER)
    board.watching = True
    board.press("Watch again")
    while not frames or board.button("Skip").count():
        frames.append(Image.open(BytesIO(board.page.screenshot())).convert("RGB"))
        board.page.wait_for_timeout(600)
        times.append(monotonic())
    frames.append(Image.open(BytesIO(board.page.screenshot())).convert("RGB"))
    # At the board's Slow speed, which gives a stranger the time to read.
    lengths = [2200 * (end - start) / _SLOWER for start, end in pairwise(times)]
    colors = frames[len(frames) // 2].quantize(128, dither=Image.Dither.NONE)
    first, *rest = (frame.quantize(palette=colors, dither=Image.Dither.NONE) for frame in frames)
    path = IMAGES / f"{ANIMATED[0]}.gif"
    first.save(path, save_all=True, append_images=rest, duration=[*lengths, 2500], loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for name in MOMENTS:
            shoot(lab, name)
        film(lab)
