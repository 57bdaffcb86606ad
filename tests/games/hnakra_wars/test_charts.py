"""Both attack charts, typed from the rulebook and rolled cell by cell."""

import pytest

from tests.games.hnakra_wars.helpers import GUN, dead, faces, fight, of, result_of, shoot, weapon

FIRST_COLUMNS = [(1, 3), (4, 5), (6, 8), (9, 12), (13, 19), (20, 39), (40, 54), (55, 69), (70, 500)]
FIRST = {
    -1: "--------X",
    0: "-------XX",
    1: "------XXX",
    2: "-----XXXX",
    3: "----XXXXB",
    4: "---XXXXBB",
    5: "--XXXXBBB",
    6: "-XXXXBBBB",
}
SECOND_COLUMNS = [(0, 3), (4, 6), (7, 9), (10, 12), (13, 15), (16, 18), (19, 500)]
SECOND = {1: "------X", 2: "-----XX", 3: "----XXX", 4: "---XXXX", 5: "--XXXXX", 6: "-XXXXXX"}


def borders(columns):
    return [(column, strength) for column, ends in enumerate(columns) for strength in ends]


@pytest.mark.checklist(25, 31)
@pytest.mark.parametrize(("column", "strength"), borders(FIRST_COLUMNS))
def test_first_edition_chart(column, strength):
    game, gun, near, far = fight(
        f"{GUN} 1001", "hnakra 1002", "hnakra 1010", edition=1, overrides=weapon(strength, range=9)
    )
    for row, cells in FIRST.items():
        target, die = (near, row) if row > 0 else (far, row + 2)
        after, events = shoot(game, gun, target, die)
        assert result_of(of(events, "battle")[0]).replace("miss", "-") == cells[column]
        assert (target in after.units) == (cells[column] == "-")


@pytest.mark.checklist(38, 41, 42)
@pytest.mark.parametrize(("column", "strength"), borders(SECOND_COLUMNS))
def test_second_edition_chart(column, strength):
    game, gun, hnakra = fight(f"{GUN} 1001", "hnakra 1002", overrides=weapon(strength))
    for die, cells in SECOND.items():
        _, events = shoot(game, gun, hnakra, die)
        assert result_of(of(events, "battle")[0]).replace("miss", "-") == cells[column]
        assert dead(events) == ({hnakra} if cells[column] == "X" else set())


@pytest.mark.checklist(36)
def test_a_total_of_minus_two_misses_even_in_the_last_column():
    setting = fight(f"{GUN} 1001", "blue sword 1010", edition=1, overrides=weapon(70, range=9))
    assert faces(*setting) == "-XXXXB"


@pytest.mark.checklist(37)
@pytest.mark.parametrize(("strength", "row"), {3: "------", 4: "----XX", 20: "XXXXBB"}.items())
def test_a_total_of_seven_reads_as_six(strength, row):
    game, gun, victim = fight(
        f"{GUN} 1001", "blue sword 1002", edition=1, overrides=weapon(strength)
    )
    game.edit(victim, armored=False)
    assert faces(game, gun, victim) == row


@pytest.mark.checklist(39, 41)
@pytest.mark.parametrize(
    ("strength", "target", "armored", "row"),
    [
        (14, "sword", True, "---XXX"),  # 14 - 1 - 3
        (13, "sword", True, "----XX"),
        (14, "sword", False, "-XXXXX"),  # 14 - 1 + 3
        (13, "sword", False, "--XXXX"),
        (14, "tank", True, "-----X"),  # 14 - 1 - 9
        (5, "tank", True, "------"),
    ],
)
def test_attack_value_is_strength_less_range_less_armor(strength, target, armored, row):
    game, gun, victim = fight(f"{GUN} 1001", f"blue {target} 1004", overrides=weapon(strength))
    game.edit(victim, armored=armored)
    assert faces(game, gun, victim) == row
