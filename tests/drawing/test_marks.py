"""What cells draw on the map, and cropped pictures."""

import pickle
import re
from dataclasses import FrozenInstanceError
from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import hexnb
from hexnb.marks import Arrow, Heat, Label, Ring
from hexnb.registry import NAMES

BLUE = "#0000fe"


@pytest.fixture
def game():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0812")
    return game


def elements(svg):
    return list(ElementTree.fromstring(svg))


def size(svg):
    return tuple(int(ElementTree.fromstring(svg).get(side)) for side in ("width", "height"))


def blue(svg):
    return [e for e in elements(svg) if BLUE in (e.get("fill"), e.get("stroke"))]


def depths(game, values):
    return [float(e.get("fill-opacity")) for e in blue(game.to_svg(marks=[Heat(values, BLUE)]))]


@pytest.mark.parametrize("name", NAMES)
def test_each_mark_shows_in_both_kinds_of_picture(name):
    game = hexnb.new(name, seed=1)
    a = game.map.hexes[len(game.map.hexes) // 2]
    b = game.map.neighbors(a)[0]
    for mark in Arrow(a, b, BLUE), Ring(a, BLUE), Label(a, "Here", BLUE), Heat({a: 1}, BLUE):
        assert blue(game.to_svg(marks=[mark]))
    assert not blue(game.to_svg())
    pixels = np.array(Image.open(BytesIO(game.to_png(marks=[Ring(a, BLUE)], crop=[a]))))
    assert (pixels == (0, 0, 254)).all(axis=2).sum() > 100


def test_heat_lies_under_the_counters_and_the_rest_over_them(game):
    plain = [ElementTree.tostring(e) for e in elements(game.to_svg())]
    for mark, on_top in (Heat({"0812": 1}), False), (Ring("0812"), True):
        drawn = [ElementTree.tostring(e) for e in elements(game.to_svg(marks=[mark]))]
        assert (drawn[: len(plain)] == plain) == on_top


def test_heat_deepens_from_nothing_to_one_or_as_far_as_the_values_go(game):
    hexes = "0710", "0711", "0712"
    none, half, full = chances = depths(game, dict(zip(hexes, (0, Fraction(1, 2), 1), strict=True)))
    assert 0 == none < half < full < 1
    assert depths(game, {"0710": 0.5}) == [half]
    assert depths(game, pd.Series([0, 20, 40], hexes)) == chances
    assert depths(game, pd.Series([-1e308, 0, 1e308], hexes)) == chances
    assert depths(game, {}) == []


def test_a_label_stays_text(game):
    words = '</text><script>alert("&")</script>'
    marks = [Label("0812", words), Label("0710", np.int64(17)), Label("0711", "a\nb\x00\ud800")]
    assert {words, "17", "a b"} <= {e.text for e in elements(game.to_svg(marks=marks))}
    assert game.to_png(marks=marks, crop="units")


def test_marks_are_values():
    counts = {"0812": 2}
    marks = [Heat(counts), Arrow("0709", "1106"), Label("1106", "Here"), Ring("0812")]
    counts["0812"] = 3
    assert marks[0] == Heat({"0812": 2})
    assert set(pickle.loads(pickle.dumps(marks))) == set(marks)
    with pytest.raises(FrozenInstanceError):
        marks[-1].hex = "0101"


@pytest.mark.parametrize(
    ("marks", "said"),
    [
        ([Ring("9999")], "9999 is not on the map"),
        ([Ring(812)], "in quotes"),
        ([Label(["0812"], "x")], "in quotes"),
        ([Arrow("0812", "0812")], "two hexes"),
        ([Heat({"9999": 0})], "9999 is not on the map"),
        ([Heat({"0812": "0.4"})], "heat of 0812 must be a finite number, not '0.4'"),
        ([Heat({"0812": float("nan")})], "not nan"),
        ([Heat({"0812": 10**400})], "finite number"),
        ([Heat(["0812"])], "a value for each hex"),
        ([Ring("0812", 'red" onload="x')], "A color is"),
        ([Ring("0812", "rgb(300,0,0)")], "A color is"),
        ([Ring("0812", None)], "A color is"),
        ([Label("0812", None)], "text or a number"),
        ([Label("0812", "x" * 81)], "80 characters"),
        (["0812"], "A mark is an Arrow"),
        (None, "a list of marks"),
    ],
)
def test_a_bad_mark_is_refused_with_its_cause(game, marks, said):
    with pytest.raises(hexnb.HexnbError, match=re.escape(said)):
        game.to_svg(marks=marks)


def test_a_hex_past_the_edge_is_refused_although_the_map_can_name_it():
    with pytest.raises(hexnb.HexnbError, match="9999 is not on the map"):
        hexnb.new("hot-spot", "sandbox").to_svg(marks=[Ring("9999")])


def test_a_crop_keeps_what_it_names_and_little_else(game):
    width, height = size(game.to_svg(crop="units"))
    assert width == height < size(game.to_svg())[0] / 4
    assert game.to_svg(crop="units") == game.to_svg(crop=["0812"])
    # Three hexes further east, at 44 pixels each.
    assert size(game.to_svg(crop={"0812", "1112"})) == (width + 3 * 44, height)
    assert Image.open(BytesIO(game.to_png(crop="units"))).width == pytest.approx(width, abs=1)
    game.remove("samurai-1")
    assert game.to_svg(crop="units") == game.to_svg()


@pytest.mark.parametrize("crop", ["unit", "0812", 3, ["9999"]])
def test_a_bad_crop_is_refused(game, crop):
    with pytest.raises(hexnb.HexnbError, match=r"crop must be|not on the map"):
        game.to_svg(crop=crop)
