"""New kinds of counter, new terrain and arrivals."""

from fractions import Fraction as F

import pytest

import hexnb
from tests.games.hack_and_sack.helpers import (
    JERSEY_MOVE,
    KRYLON_COMBAT,
    KRYLON_MOVE,
    at,
    column,
    do,
    events,
    field,
    hx,
    path,
    reach,
    refused,
)
from tests.playing import Hands

KINDS = {
    "militia": {"like": "nra-unit", "attack": 4, "count": 3},
    "tribune": {"like": "centurion"},
    "governor": {"like": "senator"},
    "bull": {"like": "jersey-cow"},
    "barge": {"like": "star-frigate", "capacity": 1},
}


def swamp(*hexes, **values):
    terrains = {"swamp": {"cost": 2, "shift": -1, **values}}
    return {"tables": {"terrains": terrains}, "map": {"terrain": dict.fromkeys(hexes, "swamp")}}


def placed(units, phase=KRYLON_MOVE, overrides=None, **settings):
    game = field(**settings).fork(overrides={"counters": KINDS, **(overrides or {})})
    for kind, spot in map(str.split, units.split(";")):
        game.place(kind, spot if spot.startswith("pad") else hx(spot))
    game.jump(phase=phase)
    return game


def test_a_new_kind_has_its_own_values_and_name():
    game = placed("militia 0,0; samurai 1,0", "jersey-combat")
    assert column(game, "militia-1", "samurai-1") == "2"
    game.attack("militia-1", "samurai-1")
    assert "Militia 1 against Samurai 1" in str(game.log)


def test_new_kinds_keep_their_models_special_rules():
    game = placed("samurai 0,0; tribune -1,0; centurion 0,-1; bikers 1,0", KRYLON_COMBAT)
    assert column(game, "samurai-1", "bikers-1") == "3"  # IV.7: two leaders count as one.
    game.remove("centurion-1")
    assert column(game, "samurai-1", "bikers-1") == "3"
    with refused("V.8"):
        placed("samurai 0,0; governor 1,0").move("samurai-1", hx("-1,0"))
    assert [action.kind for action in placed("bull 0,0", JERSEY_MOVE).actions()] == ["wander"]
    game = placed("barge pad-b; samurai pad-b; legion pad-b")
    do(game, "load", "samurai-1", target="barge-1")
    with pytest.raises(hexnb.IllegalAction, match="full"):
        do(game, "load", "legion-1", target="barge-1")
    game.move("barge-1", hx("7,0"))
    assert at(game, "samurai-1") == "7,0"


def test_a_new_kind_joins_the_invasion_only_with_a_count():
    def invasion(counters):
        return hexnb.new("hack-and-sack", seed=1, overrides={"counters": counters})

    assert invasion({"bull": KINDS["bull"]}).position == invasion({}).position
    game = invasion({"militia": KINDS["militia"], "ronin": {"like": "samurai", "count": 1}})
    cities = game.map.hexes_of("city")
    homes = [unit.hex for unit in game.units.values() if unit.kind == "militia"]
    assert [min(game.map.distance(h, city) for city in cities) <= 1 for h in homes] == [True] * 3
    assert "ronin" in {action.unit for action in game.actions() if action.kind == "deploy"}


def test_a_new_terrain_costs_to_enter_on_its_own_element_only():
    causeway = {"rest": "water", "land": "0,0 1,0 2,0 3,0"}
    game = placed("samurai 0,0; star-frigate 0,1", overrides=swamp(hx("1,0")), **causeway)
    assert set(reach(game, "samurai-1")) == {"1,0", "2,0"}
    game.move("star-frigate-1", path("1,0"))
    assert game.units["star-frigate-1"].spent == 1
    reef = swamp(hx("1,0"), like="water", cost=3)
    game = placed("trireme 0,0; samurai 1,-1", overrides=reef, water="0,0 2,0 3,0")
    assert set(reach(game, "trireme-1")) == {"1,0", "2,0"} and "1,0" not in reach(game, "samurai-1")


def test_defenders_have_the_best_cover_that_any_of_them_has():
    units = "chariot 0,0; bikers 1,0; bikers 0,1"
    game = placed(units, KRYLON_COMBAT, swamp(*path("0,0 1,0")))
    targets = ("bikers-1", "bikers-2", "bikers-1 bikers-2")
    assert [column(game, "chariot-1", target) for target in targets] == ["2", "3", "-1"]
    assert "Swamp -1: column 2." in game.odds("chariot-1", "bikers-1").working
    assert "Swamp" in str(Hands(game.board()).parts["reference"]["Tables"])


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_attacks_the_one_in_the_open(level):
    rows = {"2": {5: "Dx", 6: "Dx"}}
    for sheltered, exposed in (("1,0", "bikers-2"), ("-1,0", "bikers-1")):
        units = "samurai 0,0; bikers 1,0; bikers -1,0"
        game = placed(units, KRYLON_COMBAT, swamp(hx(sheltered)), cells=rows)
        assert game.odds("samurai-1", exposed).chances["Dx"] == F(1, 3)
        game.players = {"krylon": level}
        game.autoplay()
        assert events(game, "battle")[0].units == ("samurai-1", exposed)


SCENARIO = """
game = "hack-and-sack"
base = "skirmish"
terrain = { 0707 = "swamp" }
units = [
    { kind = "militia", hex = "0707", arrives = 2 },
    { kind = "militia", hex = "0707", arrives = 2 },
    { kind = "barge", hex = "pad-d", arrives = 2 },
]
[overrides]
counters.militia = { like = "nra-unit", attack = 4 }
counters.barge = { like = "star-frigate", capacity = 1 }
tables.terrains.swamp = { cost = 2, shift = -1, color = "#7a9e5c" }
"""


@pytest.mark.parametrize(("level", "file"), [("novice", "game.json"), ("expert", "game.toml")])
def test_a_files_new_pieces_arrive_and_are_played_drawn_and_saved(level, file, tmp_path):
    (tmp_path / "late.toml").write_text(SCENARIO)
    game = hexnb.load(tmp_path / "late.toml", seed=1)
    assert "militia-1" not in game.units
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(1)
    assert [game.map.distance("0707", game.units[f"militia-{n}"].hex) for n in (1, 2)] == [0, 1]
    assert game.units["barge-1"].hex == "pad-d"
    assert all(text in game.to_svg() for text in (">Militia<", "#7a9e5c"))
    game.autoplay(1)
    assert any("militia-1" in event.units for event in game.log if event.kind == "move")
    game.save(tmp_path / file)
    again = hexnb.load(tmp_path / file)
    assert (again.map.terrain("0707"), again.counters["militia"].attack) == ("swamp", 4)
    assert again.position == game.position


@pytest.mark.parametrize(
    ("overrides", "entry"),
    [
        (swamp(cost=0), "swamp.cost"),
        (swamp(like="city"), "swamp.like must be land or water"),
        ({"tables": {"terrains": {"road": {"cost": 3}}}}, "terrains.road"),
        ({"map": {"terrain": {"0707": "swamp"}}}, "swamp"),
        ({"counters": {"bull": {"like": "jersey-cow", "side": "krylon"}}}, "bull.side"),
        ({"counters": {"militia": {"like": "nra-unit", "count": 999}}}, "militia.count"),
    ],
)
def test_a_value_that_cannot_be_obeyed_is_named(overrides, entry):
    with pytest.raises(hexnb.HexnbError, match=entry):
        hexnb.new("hack-and-sack", overrides=overrides)
