"""Draw each game's cover, for the launcher and for the start notebook.

python -m scripts.covers
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from math import dist

from PIL import Image

import hexnb
from hexnb.definition import Definition
from hexnb.drawing.png import to_png
from hexnb.drawing.scene import Picture, Rect, Text
from hexnb.engine.components import read_data
from hexnb.engine.state import State
from hexnb.presenter.base import Presenter
from hexnb.registry import definitions
from hexnb.session.game import table_of
from scripts.notebooks import ROOT

WIDTH, HEIGHT, PIXELS = 6.4, 4.8, (640, 480)
SEEDS = range(12)
# In play, this game's counters are either far apart or in one heap.
POSED = {
    "hnakra-wars": [
        ("tommy-gun", "1315", {"side": "red"}),
        ("sword", "1414", {"side": "red"}),
        ("tank", "1815", {"side": "blue"}),
        ("hnakra", "1515", {}),
        ("hnakra", "1614", {}),
        ("hnakra", "1616", {}),
        ("grenades", "1715", {"side": "blue"}),
    ]
}
HEX = re.compile(r"\d{4}")


def positions(definition: Definition) -> Iterator[tuple[Presenter, State]]:
    """Give the start of each turn in a few short games between novices, or a posed scene."""
    if units := POSED.get(definition.rules.name):
        game = hexnb.new(definition, "sandbox")
        for kind, h, fields in units:
            game.place(kind, h, **fields)
        yield definition.presenter, table_of(game).position().state
        return
    scenario = read_data(definition.rules.package, "cover.toml")["scenario"]
    for seed in SEEDS:
        game = hexnb.new(definition, scenario, seed=seed)
        game.players = dict.fromkeys(game.sides, "novice")
        table = table_of(game)
        while not game.result:
            yield table.definition.presenter, table.position().state
            game.autoplay(1)


def scenes(presenter: Presenter, state: State) -> Iterator[tuple[int, Picture]]:
    """Frame each counter with its neighbors, and rate the frame by the counters and sides in it."""
    pieces = presenter.laid_out(state)
    points = [(piece.face.x, piece.face.y) for piece in pieces]
    for point in points:
        near = Rect.around(other for other in points if dist(point, other) < HEIGHT * 0.8)
        x, y = (near.left + near.right) / 2, (near.top + near.bottom) / 2
        frame = Rect(x - WIDTH / 2, y - HEIGHT / 2, x + WIDTH / 2, y + HEIGHT / 2)
        if frame.within(presenter.sheet(state).bounds) == frame:
            depths = [min(WIDTH / 2 - abs(u - x), HEIGHT / 2 - abs(v - y)) for u, v in points]
            whole = [piece for piece, depth in zip(pieces, depths, strict=True) if depth > 0.6]
            cut = sum(-0.5 < depth <= 0.6 for depth in depths)
            ids = {name for piece in whole for name in (piece.id, *piece.members)}
            sides = {unit.side for unit in state.units.values() if unit.id in ids}
            yield (len(whole) - cut) * len(sides), presenter.picture(state, frame)


def draw(definition: Definition) -> None:
    """Store the liveliest scene as a game's cover, without the hexes' numbers."""
    found = (scene for position in positions(definition) for scene in scenes(*position))
    _, picture = max(found, key=lambda scene: scene[0])
    shapes = (s for s in picture.shapes if not (isinstance(s, Text) and HEX.fullmatch(s.text)))
    large = to_png(replace(picture, shapes=tuple(shapes)), 2 * PIXELS[0] / WIDTH)
    image = Image.open(BytesIO(large)).resize(PIXELS, Image.Resampling.LANCZOS)
    rules = definition.rules
    for path in (f"{rules.package.replace('.', '/')}/data/cover", f"notebooks/covers/{rules.name}"):
        image.save(ROOT / f"{path}.webp", quality=70)


if __name__ == "__main__":
    for each in definitions().values():
        draw(each)
