import pytest

from tests.games.classic.helpers import design, pass_to, refused, where

COLUMN = {"rows": ".\n" * 7}


@pytest.mark.checklist(1)
def test_each_side_moves_and_then_attacks_and_a_combat_phase_with_no_target_is_skipped():
    game = design("foot 0404", "militia 0405")
    phases = []
    for _ in range(4):
        phases.append(game.phase)
        game.end_phase()
    assert phases == ["red-movement", "red-combat", "blue-movement", "blue-combat"]
    with refused("Sequence of play"):
        game.move("militia-1", "0406")
    game.move("foot-1", "0401")
    game.end_phase()
    assert (game.turn, game.phase) == (2, "blue-movement")


@pytest.mark.checklist(2)
def test_a_unit_pays_for_each_hex_and_moves_once():
    game = design("foot 0101", map=COLUMN | {"terrain": {"0102": "woods"}})
    assert set(game.reach("foot-1")) == {"0102", "0103"}
    with refused("Movement", "has 3 movement points, and the way to 0104 costs 4"):
        game.move("foot-1", "0104")
    with refused("Movement", "not next to"):
        game.move("foot-1", ["0103"])
    game.move("foot-1", "0102")
    with refused("Movement", "already moved"):
        game.move("foot-1", "0103")


@pytest.mark.checklist(2)
def test_impassable_terrain_and_enemies_bar_the_way():
    game = design("foot 0103", "militia 0104", map=COLUMN | {"terrain": {"0102": "lake"}})
    assert game.reach("foot-1") == {}
    for to, rule, words in (
        ("0102", "Terrain", "lake"),
        ("0101", "Terrain", "cuts"),
        ("0105", "Movement", "An enemy stands in 0104"),
    ):
        with refused(rule, words):
            game.move("foot-1", to)


@pytest.mark.checklist(2)
@pytest.mark.parametrize(("minimum", "reach"), [(False, set()), (True, {"0102"})])
def test_a_minimum_move_is_one_hex_at_any_cost(minimum, reach):
    marsh = COLUMN | {"terrain": {"0102": "marsh"}}
    game = design("foot 0101", map=marsh, rules={"minimum_move": minimum})
    assert set(game.reach("foot-1")) == reach


@pytest.mark.checklist(3)
@pytest.mark.parametrize(
    ("hexside", "road", "farthest"),
    [
        ({"cost": 1}, [], "0103"),  # 2 + 1
        ({"cost": 1}, ["0101", "0102", "0103"], "0105"),  # 0.5 + 0.5 + 1 + 1
        ({"impassable": True}, [], ""),
        ({"impassable": True}, ["0101", "0102"], "0104"),  # 0.5 + 1 + 1
    ],
)
def test_a_hexside_adds_its_cost_except_to_a_road(hexside, road, farthest):
    game = design(
        "foot 0101",
        map=COLUMN | {"roads": [road] if road else [], "road_cost": 0.5},
        hexsides={"river": {"between": [["0102", "0101"]], **hexside}},
    )
    assert max(game.reach("foot-1"), default="") == farthest


@pytest.mark.checklist(3)
def test_ten_steps_at_a_tenth_cost_exactly_one():
    road = [f"01{row:02}" for row in range(1, 33)]
    game = design("foot 0101", map={"rows": ".\n" * 32, "roads": [road], "road_cost": 0.1})
    assert max(game.reach("foot-1")) == "0131"


@pytest.mark.checklist(4)
def test_friends_can_be_passed_but_a_hex_holds_only_so_many():
    game = design("foot 0101", "horse 0102", map=COLUMN)
    assert set(game.reach("foot-1")) == {"0103", "0104"}
    with refused("Stacking", "holds 1 unit"):
        game.move("foot-1", "0102")
    game = design("foot 0101", "horse 0101", "guns 0102", map=COLUMN, rules={"stacking": 2})
    assert set(game.reach(["foot-1", "horse-1"])) == {"0103", "0104"}
    with refused("Stacking"):
        game.move(["foot-1", "horse-1"], "0102")
    game.move(["foot-1", "horse-1"], "0104")
    assert where(game) == {"guns-1": "0102", "foot-1": "0104", "horse-1": "0104"}


# The Militia in 0204 has 0104 and 0105 in its zone, and lakes keep the Horse in its column.
def corridor(start, **rules):
    lakes = {f"02{row:02}": "lake" for row in range(1, 8) if row != 4}
    return design(f"horse {start}", "militia 0204", map={"terrain": lakes}, rules=rules)


@pytest.mark.checklist(5)
@pytest.mark.parametrize(
    ("rules", "start", "rows"),
    [
        ({}, "0101", "234567"),
        ({"zones": "stop"}, "0101", "234"),
        ({"zones": "stop"}, "0104", "1235"),
        ({"zones": "stop", "zone_to_zone": False}, "0104", "123"),
        ({"zones": "locked"}, "0101", "234"),
        ({"zones": "locked"}, "0104", ""),
        ({"zones": "cost"}, "0101", "2345"),  # 1 + 1 + 2 + 2
        ({"zones": "cost", "zone_cost": 0.5}, "0101", "23456"),  # 1 + 1 + 1.5 + 1.5 + 1
    ],
)
def test_each_sort_of_zone(rules, start, rows):
    assert set(corridor(start, **rules).reach("horse-1")) == {f"010{row}" for row in rows}


@pytest.mark.checklist(5)
def test_a_zone_is_named_when_it_forbids_a_move_and_does_not_cross_a_wall():
    with refused("Zones of control", "must stop in 0104"):
        corridor("0101", zones="stop").move("horse-1", "0105")
    with refused("Zones of control", "locked"):
        corridor("0104", zones="locked").move("horse-1", "0103")
    wall = {"impassable": True, "between": [["0104", "0204"], ["0105", "0204"]]}
    walled = corridor("0101", zones="stop").fork(overrides={"hexsides": {"wall": wall}})
    assert "0107" in walled.reach("horse-1")


@pytest.mark.checklist(6)
def test_a_unit_arrives_on_its_turn_in_its_hex_or_the_nearest_with_room():
    game = design("foot 0101", "militia 0101 2", "militia 0107 2", "militia 0106", map=COLUMN)
    assert set(game.units) == {"foot-1", "militia-3"}
    pass_to(game, 2)
    assert (where(game)["militia-1"], where(game)["militia-2"]) == ("0102", "0107")


@pytest.mark.checklist(7)
def test_leaving_by_an_exit_costs_a_point_of_movement_and_scores():
    exits = COLUMN | {"exits": {"red": ["0107"]}}
    game = design("foot 0104", "foot 0105", map=exits, victory={"per_exit": 3, "per_unit": 1})
    assert [a.unit for a in game.actions() if a.kind == "exit"] == ["foot-2"]
    with refused("Exits", "1 movement point left"):
        game.apply(game.action("exit", unit="foot-1"))
    game.apply(game.action("exit", unit="foot-2"))
    assert (list(game.units), game.score) == (["foot-1"], {"red": 3, "blue": 0})
