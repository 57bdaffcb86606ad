from fractions import Fraction

import pytest

from tests.games.classic.helpers import battle, design, refused, where

STOP = {"zones": "stop"}
STREAM = [["0403", "0404"]]


@pytest.mark.checklist(8)
def test_a_stack_defends_together_and_nobody_fights_twice():
    game = battle(
        "NE", "foot 0403", "horse 0304", "guns 0101", "militia 0404", "militia 0404", "guards 0402",
        rules={"stacking": 2},
    )  # fmt: skip
    assert "defense 6" in game.odds("foot-1", "militia-2").working[-1]
    with refused("Combat", "not next to"):
        game.attack("horse-1", "0402")
    with refused("Combat", "no enemy"):
        game.attack("horse-1", "0303")
    twin = game.fork()
    twin.attack("horse-1", "0404")
    with refused("Combat", "already fought"):
        twin.attack("foot-1", "0404")
    with refused("Combat", "already attacked"):
        twin.attack(["horse-1", "foot-1"], "0402")
    assert "defense 12" in game.odds("foot-1", ["0404", "0402"]).working[-1]


@pytest.mark.checklist(9)
@pytest.mark.parametrize(
    ("attack", "ratio", "difference"),
    [(1, "1:2", "-1"), (2, "1:2", "-1"), (4, "1:1", "0"), (5, "3:2", "+2"), (99, "2:1", "+4")],
)
def test_the_column_rounds_for_the_defender_and_stops_at_the_ends(attack, ratio, difference):
    for columns, expected in (
        (["1:2", "1:1", "3:2", "2:1"], ratio),
        ([-1, 0, 2, 4], difference),
    ):
        table = {"columns": columns, "rows": "NE NE NE NE\n" * 6}
        game = design(
            "foot 0403", "militia 0404", combat=table, counters={"foot": {"attack": attack}}
        )
        assert game.odds("foot-1", "militia-1").column == expected


@pytest.mark.checklist(9)
def test_two_dice_are_added():
    table = {
        "dice": 2,
        "columns": ["1:1"],
        "rows": "AE\n" + "NE\n" * 4 + "DR\n" + "NE\n" * 3 + "DE\n" * 2,
    }
    game = design("foot 0403", "militia 0404", combat=table, phase="red-combat")
    odds = game.odds("foot-1", "militia-1")
    assert {code: chance * 36 for code, chance in odds.chances.items()} == {
        "AE": 1, "NE": 26, "DR": 6, "DE": 3,
    }  # fmt: skip
    game.attack("foot-1", "militia-1", dice=[5, 6])
    assert list(game.units) == ["foot-1"]


@pytest.mark.checklist(10)
@pytest.mark.parametrize(
    ("terrain", "stream", "alone", "together"),
    [
        ({}, {}, "2:1", "4:1"),  # 8 and 12 against 3
        ({"0404": "woods"}, {}, "1:1", "3:1"),
        ({"0404": "town"}, {}, "1:1", "2:1"),  # against 6
        ({"0403": "marsh"}, {}, "1:1", "2:1"),  # 4 and 8
        ({}, {"attack": 0.5}, "1:1", "2:1"),
        ({}, {"defend": 2}, "1:1", "4:1"),  # The second attacker is not across it.
        ({}, {"shift": -2}, "1:2", "4:1"),
    ],
)
def test_terrain_and_hexsides_change_the_column(terrain, stream, alone, together):
    game = design(
        "foot 0403", "horse 0405", "militia 0404",
        map={"terrain": terrain},
        hexsides={"stream": {"between": STREAM, **stream}},
        counters={"foot": {"attack": 8}, "horse": {"attack": 4}},
    )  # fmt: skip
    assert game.odds("foot-1", "0404").column == alone
    assert game.odds(["foot-1", "horse-1"], "0404").column == together


@pytest.mark.checklist(10)
def test_a_modifier_moves_the_roll_and_a_wall_forbids_the_attack():
    table = {"columns": ["1:1"], "rows": "AE\nNE\nNE\nNE\nNE\nDE"}
    game = design("foot 0403", "militia 0404", map={"terrain": {"0404": "marsh"}}, combat=table)
    assert game.odds("foot-1", "0404").chances == {"NE": Fraction(4, 6), "DE": Fraction(2, 6)}
    walled = game.fork(overrides={"hexsides": {"wall": {"between": STREAM, "impassable": True}}})
    with refused("Terrain"):
        walled.odds("foot-1", "0404")


@pytest.mark.checklist(11)
def test_fire_from_afar_adds_its_strength_and_risks_nothing():
    game = battle("AE", "foot 0403", "guns 0402", "guns 0401", "militia 0404")
    with refused("Ranged fire"):
        game.attack("guns-2", "0404")
    note, total = game.odds(["foot-1", "guns-1"], "0404").working
    assert "Guns 1 fires from afar" in note and "Attack 7" in total
    game.attack(["foot-1", "guns-1"], "0404")
    assert set(game.units) == {"guns-1", "guns-2", "militia-1"}


@pytest.mark.checklist(12)
def test_compulsory_attacks_leave_nobody_out():
    duty = {"attacks": "compulsory"}
    game = battle("NE", "foot 0403", "horse 0405", "militia 0404", rules=duty)
    with refused("Compulsory attacks", "must still attack"):
        game.end_phase()
    with refused("Compulsory attacks", "Horse 1 has no other enemy"):
        game.attack("foot-1", "0404")
    game = battle("NE", "foot 0403", "militia 0402", "militia 0404", rules=duty)
    with refused("Compulsory attacks", "0402 must be attacked too"):
        game.attack("foot-1", "0404")
    assert game.actions() == [game.action("attack", unit="foot-1", target=["0402", "0404"])]
    game.apply(*game.actions())
    assert game.phase == "blue-movement"


@pytest.mark.checklist(13)
def test_a_step_takes_its_share_of_strength_and_the_owner_chooses_who_loses_it():
    game = battle("DL2", "foot 0403", "guards 0404", "militia 0404", rules={"stacking": 2})
    game.attack("foot-1", "0404")
    assert game.to_act == "blue"
    for _ in range(2):
        game.apply(game.action("lose", unit="guards-1"))
    assert game.units["guards-1"].losses == 2
    assert "Attack 2 against" in game.odds("guards-1", "0403").working[-1]  # 5/3, rounded up
    assert "defense 5" in game.odds("foot-1", "0404").working[-1]  # 6/3 + 3


@pytest.mark.checklist(14)
def test_in_an_exchange_the_attacker_gives_up_as_much_as_the_defender_had():
    game = battle(
        "EX", "foot 0403", "horse 0405", "militia 0404", map={"terrain": {"0404": "town"}}
    )
    game.attack(["foot-1", "horse-1"], "0404")
    assert "militia-1" not in game.units
    for first, left in (("foot-1", ["horse-1"]), ("horse-1", [])):
        twin = game.fork()
        twin.apply(twin.action("lose", unit=first))
        assert (list(twin.units), twin.phase) == (left, "blue-movement")


@pytest.mark.checklist(15)
@pytest.mark.parametrize(
    ("code", "others", "hexes"),
    [
        ("DR", [], {"0305", "0405", "0505"}),
        ("DR", ["militia 0405"], {"0305", "0505"}),
        ("DR2", ["horse 0606"], {"0204", "0205", "0306", "0406", "0604"}),
    ],
)
def test_the_owner_retreats_out_of_enemy_zones(code, others, hexes):
    game = battle(code, "foot 0403", "militia 0404", *others, rules=STOP)
    game.attack("foot-1", "0404")
    assert (game.to_act, {action.to for action in game.actions()}) == ("blue", hexes)
    with refused("Retreats"):
        game.apply(game.action("retreat", unit="militia-1", to="0304"))


@pytest.mark.checklist(15)
def test_a_surrounded_unit_is_lost_only_if_there_are_zones():
    units = "foot 0403", "horse 0405", "militia 0404"
    assert battle("DR", *units).odds("foot-1", "0404").losses == {}
    game = battle("DR", *units, rules=STOP)
    assert game.odds("foot-1", "0404").losses == {"militia-1": 1}
    game.attack("foot-1", "0404")
    assert "militia-1" not in game.units


@pytest.mark.checklist(15)
def test_a_retreat_goes_on_through_a_friend_if_there_is_no_room():
    game = battle("DR", "foot 0101", "militia 0102", "guards 0103", map={"rows": ".\n" * 7})
    game.attack("foot-1", "0102")
    assert where(game)["militia-1"] == "0104"


@pytest.mark.checklist(16)
def test_an_attacker_may_advance_only_if_the_design_says_so():
    units = "foot 0403", "horse 0405", "guns 0402", "militia 0404"
    attackers = ["foot-1", "horse-1", "guns-1"]
    game = battle("DE", *units)
    game.attack(attackers, "0404")
    assert game.phase == "blue-movement"
    game = battle("DE", *units, rules={"advance": True})
    game.attack(attackers, "0404")
    assert {action.unit for action in game.actions()} == {None, "foot-1", "horse-1"}
    game.apply(game.action("advance", unit="horse-1", to="0404"))
    assert (where(game)["horse-1"], game.phase) == ("0404", "blue-movement")
