"""Nothing is told by color alone: what must be told apart still can be in grayscale."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

import hexnb
from hexnb.drawing.png import to_png
from hexnb.drawing.scene import Picture, Rect
from hexnb.registry import definition_of
from tests.inside import state_of
from tests.playing import GAMES, Hands

# At least this share of a counter or a hex must differ by this many of the 255 grays.
SHARE, CONTRAST = 0.02, 40


def gray(shapes, x=0, y=0):
    picture = Picture(Rect(x - 0.45, y - 0.45, x + 0.45, y + 0.45), "#808080", tuple(shapes))
    return Image.open(BytesIO(to_png(picture, 50))).convert("L")


def tell_apart(one, other):
    changed = ImageChops.difference(one, other).point(lambda level: level >= CONTRAST)
    return ImageStat.Stat(changed).mean[0] >= SHARE


@pytest.mark.parametrize(
    ("name", "kinds", "options"),
    [
        ("hack-and-sack", ("samurai", "nra-unit"), {}),
        ("hot-spot", ("ziegler-infantry", "technocrat-infantry"), {}),
        ("hnakra-wars", ("sword",), {"seats": 4}),
    ],
)
def test_sides(name, kinds, options):
    palette = definition_of(name).presenter.palette(
        state_of(hexnb.new(name, options=options)).setup
    )
    alike = [s for s in palette if s.kind in kinds and s.fields.get("squads", 1) == 1]
    assert len(alike) > 1
    for one, other in combinations(alike, 2):
        assert tell_apart(gray(one.face.shapes), gray(other.face.shapes)), (one.label, other.label)


@pytest.mark.parametrize("name", GAMES)
def test_a_counter_that_has_moved(name):
    game = hexnb.new(name, seed=1)
    while game.phase not in ("movement", f"{game.to_act}-movement") or not (
        units := [u for u in game.units.values() if u.side == game.to_act and game.reach(u)]
    ):
        game.end_phase()
    for other in (
        u for u in list(game.units.values()) if u.hex == units[-1].hex and u != units[-1]
    ):
        game.remove(other)

    def look():
        pieces = definition_of(name).presenter.pieces(state_of(game))
        return gray(next(p for p in pieces if units[-1].id in (p.id, *p.members)).face.shapes)

    before, reach = look(), game.reach(units[-1])
    empty = reach.keys() - {unit.hex for unit in game.units.values()}
    game.move(units[-1], min(h for h in empty if reach[h] == 1))
    assert tell_apart(before, look())


def test_terrain_and_zones_of_control():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0607")
    game.place("bikers", "0807")
    session = Hands(game.board()).board._session

    def hex_look(h, *over):
        return gray((*session.sheet.shapes, *over), *game.map.grid.center(h))

    samples = {"land": "0707", "water": "0307", "road": "0604", "city": "0812"}
    assert {game.map.terrain(h): h for h in samples.values()} == samples
    for one, other in combinations(samples.values(), 2):
        assert tell_apart(hex_look(one), hex_look(other)), (one, other)
    assert tell_apart(hex_look("0707"), hex_look("0707", *session.controls.backdrop))
