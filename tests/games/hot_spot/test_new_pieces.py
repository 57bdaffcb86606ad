"""New kinds of counter, islands, arrivals and maps of other shapes."""

import pytest

import hexnb
from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    D,
    F,
    H,
    at,
    do,
    events,
    field,
    full,
    hx,
    merged,
    move,
    piece,
    reach,
    refused,
    rolls,
    run_to,
    stack,
)
from tests.playing import Hands

KINDS = {
    "counters": {
        "guard": {"like": "ziegler-infantry", "defense": 2},
        "skimmer": {"like": "hovercraft", "attack": 6},
        "tank": {"like": "crawler", "move": 2},
        "sapper": {"like": "engineer"},
    }
}
# A channel that bends back on itself, around a wall.
HORSESHOE = [
    "C C ~ ~ ~ ~ ~",
    "C ~ ~ ~ ~ ~ ~",
    "x x x x ~ ~ ~",
    "x x x x ~ ~ ~",
    "~ ~ ~ ~ ~ ~ ~",
    "~ ~ ~ ~ ~ ~ ~",
]


def crags(spots, **values):
    terrains = {"crag": {"cost": 2, "shift": -1, **values}}
    hexes = {hx(spot): "crag" for spot in spots.split()}
    return {"tables": {"terrains": terrains}, "map": {"terrain": hexes}}


def sandbox(overrides):
    return hexnb.new("hot-spot", "sandbox", 1, overrides=overrides)


def scenario(tmp_path, *units, more=""):
    listed = "".join(f"{{ {unit} }},\n" for unit in units)
    text = f'game = "hot-spot"\nbase = "sandbox"\nvictory = true\nunits = [\n{listed}]\n{more}'
    (tmp_path / "mine.toml").write_text(text)
    return hexnb.load(tmp_path / "mine.toml", seed=1)


# New kinds


def test_new_infantry_is_made_of_squads_and_keeps_to_its_own_kind():
    game = field("Z1 0,0; beamer 1,0", B, overrides=KINDS)
    game.place("guard", hx("0,0"), squads=3)
    do(game, "split", "guard-1")
    with refused("10.0"):
        do(game, "combine", "z-1 guard-2")
    assert [a.unit for a in game.actions() if a.kind == "combine"] == [("guard-1", "guard-2")]
    do(game, "combine", "guard-1 guard-2")
    game.remove(full("z-1"))
    run_to(game, F)
    move(game, "beamer-1", "0,0")
    game.end_phase(dice=[5])  # 4 against 6 is 1:2, where a 5 is a C.
    assert (events(game, "battle")[0].column, piece(game, "guard-1").squads) == ("1:2", 2)


def test_new_vehicles_keep_their_models_special_rules():
    game = field("tank -1,0; guard 0,0", F, overrides=KINDS)
    move(game, "tank-1", "0,0 1,0")
    do(game, "decline")
    assert (at(game, "tank-1"), reach(game, "tank-1")) == ("1,0", set())
    game = field("skimmer -1,0; sapper 1,0", D, overrides=KINDS)
    move(game, "skimmer-1", "1,0")
    assert list(game.units) == ["skimmer-1"]


def test_a_new_engineer_keeps_the_game_alive_and_can_win_it():
    game = field("sapper 0,0; one 4,0; Z1 4,0", H, victory=True, overrides=KINDS)
    do(game, "take-control", target="central", dice=[2])
    assert game.result.winners == (TECHNOCRAT,)


def test_a_new_kind_is_set_up_only_if_it_has_a_count():
    overrides = merged(KINDS, {"counters": {"guard": {"count": 4}}})
    game = hexnb.new("hot-spot", "skirmish", 1, options={"setup": "free"}, overrides=overrides)
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay(1)
    game.step = game.find_step(1, A)
    new = [unit for unit in game.units.values() if unit.kind in KINDS["counters"]]
    assert {unit.kind for unit in new} == {"guard"} and sum(unit.squads for unit in new) == 4


def test_the_board_shows_new_kinds_and_islands():
    game = field("skimmer 2,0", B, overrides=merged(KINDS, crags("2,0 3,0", color="#123456")))
    assert "#123456" in game.to_svg() and ">Crag<" in game.to_svg()
    hands = Hands(game.board(ZIEGLER))
    hands.click(hx("2,0"))
    assert "Plays as Hovercraft" in str(hands.parts["panel"])
    assert "for 2 of its points" in hands.parts["spots"][hx("3,0")]["tip"]


# Islands


def test_an_island_costs_its_price_to_enter_and_shifts_an_attack_on_it():
    game = field("hovercraft 1,0; Z1 0,0; T1 4,0", B, overrides=crags("2,0 3,0 4,0"))
    assert "3,0" in reach(game, "hovercraft-1") and "2,0" not in reach(game, "z-1")
    with refused("8.1"):
        move(game, "hovercraft-1", "2,0 3,0 4,0")
    move(game, "hovercraft-1", "3,0")
    assert game.odds("hovercraft-1", hx("4,0")).column == "1:2"


def test_an_island_is_run_into_as_central_is_and_is_never_stressed():
    game = field("one 6,0; 9*Z1 4,0", A, overrides=crags("4,0"))
    move(game, "A", "5,0", dice=[1])
    assert (rolls(game, "A"), piece(game, "A").damage) == ([1], 1)
    assert "runs into an island" in events(game, "move")[0].text
    run_to(game, D)
    assert len(events(game, "damage")) == 1
    with refused("6.2"):
        game.place("attack-platform", hx("4,0"))


@pytest.mark.parametrize(("islands", "over"), [("3,0", True), ("2,0 3,0", False)])
def test_engineers_are_marooned_on_an_island_unless_it_leads_to_central(islands, over):
    pieces = "crawler 3,0; engineer 3,0; Z1 -1,0"
    game = field(pieces, F, turn=5, victory=True, overrides=crags(islands))
    run_to(game, A)
    assert bool(game.result) == over


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(("shift", "attacks"), [(0, True), (-9, False)])
def test_the_computer_weighs_an_island_before_attacking_it(level, shift, attacks):
    game = field("2*Z3 1,0; Z3 0,0; crawler 2,0", B, overrides=crags("2,0", shift=shift))
    game.players = {ZIEGLER: level}
    game.autoplay(1)
    assert bool(events(game, "battle")) == attacks


# Arrivals


def test_a_second_wave_comes_on_its_turn_and_ziegler_must_wait_for_it(tmp_path):
    game = scenario(
        tmp_path,
        'kind = "ziegler-infantry", hex = "0909"',
        'kind = "attack-platform", hex = "1403", arrives = 3',
        'kind = "sapper", hex = "1403", arrives = 3',
        more='[overrides.counters.sapper]\nlike = "engineer"',
    )
    run_to(game, A)
    assert (game.turn, game.result, len(game.units)) == (2, None, 1)
    run_to(game, A)
    assert game.units["sapper-1"].hex == game.bodies["platform-1"].hex == "1403"


def test_an_arrival_makes_no_attack_and_does_not_drown(tmp_path):
    game = scenario(
        tmp_path,
        'kind = "engineer", hex = "1009"',
        'kind = "crawler", hex = "1009"',
        'kind = "ziegler-infantry", hex = "0809"',
        'kind = "hovercraft", hex = "1009", arrives = 2',
        'kind = "hovercraft", hex = "0209", arrives = 2',
    )
    run_to(game, A)
    assert at(game, "hovercraft-1") in ("0,0", "0,1", "1,-1")
    assert stack(game, "-1,0") == ["Z1", "hovercraft"]


def test_a_body_arrives_wholly_on_the_map(tmp_path):
    late = 'kind = "long-crustal", hex = "0109", facing = "E", arrives = 2'
    game = scenario(tmp_path, 'kind = "engineer", hex = "0909"', late)
    run_to(game, A)
    assert game.bodies["crustal-l"].hexes == ("0309", "0209", "0109")


# Maps


def test_rows_give_the_map_its_shape_and_a_gap_is_off_the_map():
    game = sandbox({"map": {"rows": HORSESHOE}})
    assert (len(game.map.hexes), game.map.hexes_of("central")) == (34, ("0000", "0001", "0100"))
    raft = game.place("one-hex-crustal", "0402")
    assert "0302" not in game.reach(raft)
    game.move(raft, ["0302"])
    assert not game.bodies


def test_platforms_start_beside_any_edge_and_never_on_fixed_ground():
    rows = ["C ~ ~ ~ ~", "~ ~ ~ ~ ~", "~ ~ ~ ~ ~", "~ ~ ~ x ~", "~ ~ ~ ~ ~"]
    overrides = {"map": {"rows": rows}}
    game = hexnb.new("hot-spot", "skirmish", 1, options={"setup": "free"}, overrides=overrides)
    while game.to_act == ZIEGLER:
        game.apply(game.actions()[0])
    afloat = {h for body in game.bodies.values() for h in body.hexes}
    inland = {"0101", "0201", "0301", "0102", "0202", "0103"}
    assert {a.to for a in game.actions()} == set(game.map.hexes) - afloat - inland - {"0000"}


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_steers_around_a_gap(level):
    game = sandbox({"map": {"rows": HORSESHOE}})
    for kind in ("attack-platform", "crawler", "engineer"):
        game.place(kind, "0004")
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(3)
    assert game.map.terrain(game.units["engineer-1"].hex) == "central"


@pytest.mark.parametrize("level", ["random", "novice", "expert"])
def test_a_file_with_everything_new_is_played_to_its_end_and_saved(level, tmp_path):
    (tmp_path / "mine.toml").write_text(
        f"""
        game = "hot-spot"
        base = "skirmish"
        options = {{ setup = "free" }}
        terrain = {{ 0200 = "Crag", 0504 = "crag" }}
        [overrides]
        map = {{ rows = {HORSESHOE} }}
        tables = {{ terrains = {{ crag = {{ cost = 2, shift = -1 }} }} }}
        counters = {{ marine = {{ like = "technocrat-infantry", move = 2, count = 2 }} }}
        """
    )
    game = hexnb.load(tmp_path / "mine.toml", seed=1)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(7)
    game.save(tmp_path / "game.json")
    again = hexnb.load(tmp_path / "game.json")
    assert game.result and (again.position, again.map.terrain("0200")) == (game.position, "crag")


@pytest.mark.parametrize(
    ("overrides", "said"),
    [
        ({"map": {"rows": ["~ ~"]}}, "must leave a hex of Central"),
        ({"map": {"rows": ["C ~ ?"]}}, r"'\?' in 0200"),
        ({"map": {"rows": ["C~~"]}}, "spaces between"),
        ({"map": {"rows": ["C"] * 101}}, "up to 100 rows"),
        ({"map": {"rows": ["C " * 60] * 60}}, "limit is 3,000"),
        ({"map": {"rows": ["C ~"], "radius": 4}}, "leave out map.radius"),
        ({"map": {"terrain": {"0000": "molten"}}}, "0000, which is not on the map"),
        ({"map": {"terrain": {"0505": "crag"}}}, "terrain.*crag"),
        (crags("2,0", cost=0), "crag.cost"),
        ({"tables": {"terrains": {"molten": {}}}}, "has that terrain already"),
        ({"counters": {"raft": {"like": "long-crustal"}}}, "a unit, not a body"),
        ({"counters": {"spy": {"like": "engineer", "side": "ziegler"}}}, "cannot be changed"),
        ({"counters": {"unknown": {"like": "crawler"}}}, "name is taken"),
        ({"counters": {"tank": {"like": "crawler", "defense": 0}}}, "tank.defense"),
    ],
)
def test_a_value_that_cannot_be_played_is_refused(overrides, said):
    with pytest.raises(hexnb.HexnbError, match=said):
        sandbox(overrides)


def test_a_shipped_set_up_that_a_map_cannot_hold_is_refused():
    with pytest.raises(hexnb.HexnbError, match=r"map\.rows.*free"):
        hexnb.new("hot-spot", overrides={"map": {"rows": HORSESHOE}})
