"""The kit's zones, supply lines, retreats and tables, on a row of places from "a" to "f"."""

import pytest

from hexnb import HexnbError
from hexnb.kit.retreats import retreat_paths
from hexnb.kit.supply import supplied
from hexnb.kit.tables import CombatTable, heading
from hexnb.kit.zones import zone_of


def distance(one, other):
    return abs(ord(one) - ord(other))


def touching(place):
    return [other for other in "abcdef" if distance(place, other) == 1]


def test_a_zone_is_what_its_units_touch():
    assert zone_of("ad", touching) == set("bce")


def test_a_supply_line_may_start_in_a_blocked_place_but_not_pass_one():
    assert supplied("a", touching, "c") == set("abc")
    assert supplied("af", touching, "", 1) == set("abef")


def test_a_retreat_goes_its_length_or_on_to_the_first_room():
    assert retreat_paths("c", 2, touching, distance, "", "") == {"a": ("b", "a"), "e": ("d", "e")}
    assert retreat_paths("c", 1, touching, distance, "b", "de") == {"f": ("d", "e", "f")}
    assert retreat_paths("c", 2, touching, distance, "ae", "") == {}


def test_a_table_takes_a_nearly_exact_ratio_and_no_defense():
    table = CombatTable.of(["1:1", "3:1", "4:1"], [["x", "y", "z"]] * 6, 1)
    assert (table.column(0.3, 0.1), table.column(1, 0), table.shifted(1, -5)) == (1, 2, 0)


def test_headings_are_respelled():
    typed = ["1-2", "01:02", "3:01:00", "1.5:1", 2, "-0", "\u22121"]
    assert list(map(heading, typed)) == ["1:2", "1:2", "3:1", "1.5:1", "+2", "0", "-1"]
    with pytest.raises(HexnbError, match="neither odds"):
        heading("1:0")
