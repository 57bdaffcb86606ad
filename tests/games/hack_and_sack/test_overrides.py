"""An override is obeyed, or refused with the reason."""

import json
from collections import Counter
from itertools import combinations

import pytest

import hexnb
from hexnb.games.hack_and_sack.rules.components import shipped
from hexnb.games.hack_and_sack.ui.map_drawing import pad_slots
from tests.inside import state_of, to_json
from tests.stored import opened

from .helpers import events, field, listed

FREE = {"setup": "free"}
PADS = {"pad-a": ["0000"], "pad-b": ["0001"], "pad-c": ["0002"], "pad-d": ["0400"]}
ISLAND = {"rows": [". . . . ~", ". C = C ~", ". . . . ~"], "pads": PADS}


def new(overrides, scenario=None, options=None):
    return hexnb.new("hack-and-sack", scenario, 1, None, options, overrides)


def counter(kind, **values):
    return {"counters": {kind: values}}


def condition(name, **values):
    return {"tables": {"conditions": {name: values}}}


def set_up_freely(overrides, scenario=None):
    game = new(overrides, scenario, FREE)
    while game.phase == "setup":
        game.apply(game.actions()[0])
    return game


def fielded(game):
    return Counter(unit.kind for unit in game.units.values())


@pytest.mark.parametrize(
    ("scenario", "overrides", "cause"),
    [
        ("invasion", counter("nra-unit", count=1), "nra-unit.count is 1, and it places 5"),
        ("invasion", counter("nra-unit", count=7), "nra-unit.count is 7, and it places 5"),
        ("invasion", counter("star-frigate", count=2), "star-frigate.count is 2"),
        ("invasion", counter("bikers", side="krylon"), "bikers.side"),
        ("invasion", counter("bikers", type="water"), "cannot be in 0909"),
        ("invasion", {"map": {"terrain": {"1205": "water"}}}, "cannot be in 1205"),
        ("invasion", {"map": {"terrain": {"0707": "road"}}}, "cow start in 0707"),
        ("invasion", {"map": ISLAND}, "1205 is not on the map"),
        ("skirmish", counter("senator", count=1), "senator.count is 1, and it places 0"),
        ("skirmish", counter("samurai", count=1), "samurai.count is 1"),
        ("skirmish", counter("star-frigate", capacity=2), "is full"),
        ("skirmish", {"map": {"terrain": {"1004": "water"}}}, "cannot be in 1004"),
    ],
)
def test_a_set_up_that_does_not_fit_suggests_a_free_one_which_works(scenario, overrides, cause):
    with pytest.raises(hexnb.HexnbError, match=f'{cause}.*"setup": "free"'):
        new(overrides, scenario)
    game = set_up_freely(overrides, scenario)
    assert all(n <= game.counters[kind].count for kind, n in fielded(game).items())
    game.players = {"krylon": "expert", "jersey": "novice"}
    game.autoplay(turns=1)


@pytest.mark.parametrize("count", [0, 1, 7])
@pytest.mark.parametrize(("kind", "most"), [("nra-unit", 7), ("star-frigate", 4)])
def test_a_free_set_up_fields_what_the_box_holds(kind, most, count):
    assert fielded(set_up_freely(counter(kind, count=count)))[kind] == min(count, most)


def test_neither_a_fork_nor_a_file_ignores_a_count(tmp_path):
    with pytest.raises(hexnb.HexnbError, match="free"):
        new({}).fork(overrides=counter("nra-unit", count=1))
    file = tmp_path / "few.toml"
    text = 'game = "hack-and-sack"\nbase = "invasion"\n[overrides.counters.nra-unit]\ncount = 1\n'
    file.write_text(text)
    with pytest.raises(hexnb.InvalidFile, match="free"):
        hexnb.load(file)
    file.write_text(f'{text}[options]\nsetup = "free"\n')
    assert hexnb.load(file).phase == "setup"


def test_hs61_a_counter_with_no_starting_hex_is_said_to_be_left_out():
    game = set_up_freely({"map": {"rows": [". . . . . . . C . ."] * 12, "pads": PADS}})
    assert "Left out, for want of a starting hex: USS New" in events(game, "deploy")[-1].text


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (counter("star-frigate", type="water"), "star-frigate.type must stay 'space'"),
        (counter("senator", side="krylon"), "senator.side must stay 'jersey'"),
        (counter("jersey-cow", range=2), "jersey-cow.range must stay 1"),
        (counter("longship", capacity=2), "longship.capacity must be 0"),
        ({"map": {"rows": [". " * 1000] * 1000}}, "10,000 hexes, not 1,000,000"),
        ({"map": {"rows": []}}, "10,000 hexes, not 0"),
        ({"map": {"pads": {"pad-a": ["0007"] * 101}}}, "pad-a must be .* to 100"),
        ({"map": {"cities": {"0707": "Hope"}}}, "0707 names a hex that is no city"),
        ({"map": {"routes": {"parkway": "1002 0707"}}}, "'0707' is neither"),
        ({"map": {"routes": {"parkway": "1002 1004"}}}, "1004 is not next to 1002"),
        (condition("devil", hex="9999"), "devil.hex must be a hex of the map"),
        (condition("devil", radius=-1), "radius must be a whole number of 0 or more"),
        (condition("casino", points=10**9), "points must be .* to 999"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(overrides, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        new(overrides, "sandbox")


def test_only_the_frigate_among_krylon_spaceships_has_a_way_in():
    with pytest.raises(hexnb.HexnbError, match="legion cannot be a Krylon spaceship"):
        new(counter("legion", type="space"), options=FREE)
    game = field("", "reinforcement", given={"legion": {"type": "space"}})
    assert listed(game, "deploy", "samurai") and not listed(game, "deploy", "legion")


def test_a_save_opens_with_values_that_a_new_game_refuses():
    save = json.loads(to_json(new({})))
    save["components"]["counters"]["nra-unit"]["count"] = 1
    save["components"]["counters"]["longship"]["capacity"] = 2
    assert fielded(opened(json.dumps(save), "old.json"))["nra-unit"] == 5


SCENERY = ("PENNSYLVANIA", "ATLANTIC OCEAN", "Pine Barrens", "Trenton", "#d6452f")


def test_another_map_gets_none_of_new_jerseys_scenery():
    rows, names = [" ".join("=" * 16)] * 28, {"0515": "Avalon"}
    terrain = {"0812": "city", "0515": "city", "0917": "land", "1224": "water"}
    picture = new({"map": {"rows": rows, "terrain": terrain, "cities": names}}, "sandbox").to_svg()
    assert [word for word in SCENERY if word in picture] == []
    assert "Avalon" in picture and "City 0812" in picture


def test_new_jersey_with_a_few_hexes_changed_keeps_its_scenery():
    *rows, last = shipped().values["map"]["rows"]
    picture = new({"map": {"rows": [*rows, last.replace("~", ".")]}}).to_svg()
    assert [word for word in SCENERY if word not in picture] == []


def test_pads_are_drawn_clear_of_each_other_on_any_map():
    setup = state_of(new({"map": ISLAND}, "sandbox")).setup
    slots = [slot for pad in PADS for slot in pad_slots(setup, pad)]
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 0.8 for a, b in combinations(slots, 2))


def test_the_sheet_gives_the_arrivals_of_this_game():
    game = new({"tables": {"limits": {"guard-turn": 5, "hopat-cong-every": 4}}})
    sheet = hexnb.sheet(game).html.lower()
    assert "turn 5" in sheet and "divides by 4" in sheet
    assert "turn 8" not in sheet and "third turn" not in sheet
