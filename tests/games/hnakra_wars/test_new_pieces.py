"""New kinds of counter, new terrain and arrivals."""

from fractions import Fraction as F

import pytest

import hexnb
from tests.games.hnakra_wars.helpers import (
    commit,
    dead,
    do,
    field,
    fight,
    finish_turn,
    kill,
    merged,
    new,
    of,
    refused,
    rough,
)
from tests.playing import Hands

KINDS = {
    "counters": {
        "harpoon": {"like": "sword", "range": 2, "strength": {1: 20, 2: 16}},
        "orca": {"like": "hnakra", "move": 3, "strength": {2: 22}},
        "keg": {"like": "exploding-body"},
        "dunce": {"like": "stupid-hross"},
        "sled": {"like": "tank", "move": 2},
        "sorn": {"like": "pothole"},
    }
}


def swamp(*hexes, **values):
    terrains = {"swamp": {"cost": 3, "shift": -1, **values}}
    return {"tables": {"terrains": terrains}, "map": {"terrain": dict.fromkeys(hexes, "swamp")}}


@pytest.mark.parametrize("edition", [1, 2])
def test_a_new_hross_has_its_own_values_and_name(edition):
    game, harpoon, orca = fight("harpoon 1010", "orca 1010", overrides=KINDS, edition=edition)
    assert kill(game, harpoon, orca) == F(5, 6)
    game.attack(harpoon, orca)
    assert "Red Harpoon 1 attacks Orca 1" in of(commit(game, 6), "battle")[0].text
    assert game.score["red"] == 1
    assert ("sled" in game.counters) == (edition == 2)


def test_new_kinds_keep_their_models_special_rules():
    units = "keg 1010", "dunce 2020", "sled 2525", "orca 1013", "sorn 1010"
    game, keg, dunce, sled, orca, sorn = field(*units, overrides=KINDS, seats=1)
    assert game.units[dunce].bomb and game.units[sorn].side == "neutral"
    assert set(game.reach(sled)) == {"2523", "2524", "2526", "2527"}
    commit(game, 1)
    assert (game.units[orca].hex, game.odds(orca, keg).column) == ("1010", "19 or more")
    with refused("Scenario 5, HN-53"):
        game.attack(keg, sorn)
    game.attack(keg, orca)
    assert dead(commit(game)) == {keg, orca}


def test_a_new_kind_is_in_the_mix_only_with_a_count():
    def harpoons(overrides):
        return sum(u.kind == "harpoon" for u in new("free-for-all", overrides).units.values())

    assert new("free-for-all", KINDS).position == new("free-for-all").position
    assert harpoons(merged(KINDS, {"counters": {"harpoon": {"count": 3}}})) == 6


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize("file", ["game.json", "game.toml"])
def test_new_pieces_are_played_drawn_and_saved(level, file, tmp_path):
    squad = {"tables": {"terms": {"squad": ["harpoon", "keg", "sled"]}}}
    overrides = merged(merged(KINDS, squad), swamp("1510", "1511", color="#7A9E5C"))
    game = new("skirmish", overrides, setup="free")
    game.players = dict.fromkeys(game.sides, level)
    game.place("orca", "1515")
    game.autoplay(2)
    game.place("harpoon", "1512")
    assert all(text in game.to_svg() for text in (">Harpoon<", ">Sw<", "#7a9e5c"))
    game.save(tmp_path / file)
    again = hexnb.new("hnakra-wars", "skirmish", overrides=game.overrides)
    for twin in (hexnb.load(tmp_path / file), game.fork(options={"jokes": False}), again):
        assert (twin.counters["harpoon"].like, twin.counters["harpoon"].range) == ("sword", 2)
        assert (twin.map.terrain("1510"), twin.tables) == ("swamp", game.tables)


@pytest.mark.parametrize("edition", [1, 2])
def test_a_new_terrain_costs_to_enter_and_shelters_its_target(edition):
    ground = swamp(*(f"{column:02}12" for column in range(1, 31)))
    game, sword = field("sword 1010", overrides=ground, edition=edition)
    assert max(h for h in game.reach(sword) if h < "1100") == "1018"
    game, sword, hnakra = fight("sword 1012", "hnakra 1012", overrides=ground, edition=edition)
    assert kill(game, sword, hnakra) == F(2, 6)
    assert "Swamp: column" in game.odds(sword, hnakra).working[0]
    assert "Swamp" in str(Hands(game.board()).parts["reference"]["Tables"])


def test_leaving_difficult_ice_adds_to_the_cost_of_a_new_terrain():
    game, missiles = field("missiles 1010", overrides=merged(swamp("1011"), rough("1010")))
    game.move(missiles, ["1011", "1012", "1013"])
    with refused("Movement"):
        do(game, "step", missiles, to="1014")


def test_a_blast_is_shifted_by_each_victims_own_hex():
    units = "grenades 1010", "hnakra 1013", "hnakra 1015"
    game, grenades, sheltered, exposed = fight(*units, overrides=swamp("1013"))
    assert game.odds(grenades, "1014").losses == {sheltered: F(1, 6), exposed: F(2, 6)}


@pytest.mark.parametrize(
    ("overrides", "entry"),
    [
        (swamp(cost=0), "swamp.cost"),
        (swamp(shift=10), "swamp.shift"),
        (swamp(color='red"/><script>'), "swamp.color"),
        ({"tables": {"terrains": {"difficult": {"cost": 3}}}}, "terrains.difficult"),
        ({"counters": {"orca": {"like": "hnakra", "range": 1}}}, "orca.range"),
        ({"counters": {"sorn": {"like": "pothole", "move": 1}}}, "sorn.move"),
    ],
)
def test_a_value_that_cannot_be_obeyed_is_named(overrides, entry):
    with pytest.raises(hexnb.HexnbError, match=entry):
        new(overrides=overrides)


def scenario(tmp_path, *units, seats=2):
    path = tmp_path / "late.toml"
    entries = ", ".join(f"{{{unit}}}" for unit in units)
    path.write_text(f'game = "hnakra-wars"\nunits = [{entries}]\noptions = {{seats = {seats}}}')
    return hexnb.load(path, seed=1)


@pytest.mark.parametrize(("first", "later"), [("sword", "hnakra"), ("hnakra", "sword")])
def test_a_game_waits_for_those_still_to_come(first, later, tmp_path):
    units = f'kind = "{first}", hex = "0101"', f'kind = "{later}", hex = "3030", arrives = 3'
    game = scenario(tmp_path, *units)
    game.players = {"red": "expert", "blue": "novice"}
    game.autoplay(2)
    assert (game.result, game.turn, len(game.units)) == (None, 3, 2)


def test_nobody_arrives_for_a_side_that_has_conceded(tmp_path):
    late = 'kind = "sword", hex = "0202", side = "green", arrives = 2'
    units = 'kind = "sword", hex = "0101"', 'kind = "hnakra", hex = "3030"', late
    game = scenario(tmp_path, *units, seats=3)
    do(game, "concede", choice="green")
    finish_turn(game)
    assert (game.turn, len(game.units)) == (2, 2)


def test_an_arrival_that_could_never_stand_is_refused_at_once(tmp_path):
    with pytest.raises(hexnb.InvalidFile, match="arrival 1: Sword uses no charges"):
        scenario(tmp_path, 'kind = "sword", hex = "0101", charges = 2, arrives = 3')
