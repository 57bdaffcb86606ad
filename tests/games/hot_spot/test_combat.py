"""Combat and retreats (12.0, 16.0)."""

import pytest

from tests.games.hot_spot.helpers import (
    TECHNOCRAT,
    ZIEGLER,
    B,
    F,
    at,
    dice,
    do,
    field,
    hx,
    ids,
    move,
    piece,
    qr,
    refused,
    rolls,
    stack,
)


def assault(attackers, defenders, phase=F):
    """Move everything in "1,0" against everything in "0,0"."""
    spots = ((attackers, "1,0"), (defenders, "0,0"))
    game = field(";".join(f"{n} {spot}" for names, spot in spots for n in names.split()), phase)
    game.attack([u for u in game.units.values() if u.hex == hx("1,0")], hx("0,0"))
    return game


@pytest.mark.checklist(62, 63, 64)
@pytest.mark.parametrize(
    ("attackers", "defenders", "column"),
    [
        ("beamer", "Z1", "4:1"),
        ("beamer", "Z2", "2:1"),
        ("beamer crawler T2", "Z3", "3:1"),
        ("crawler", "Z2", "1:1"),
        ("crawler", "Z3 Z1", "1:2"),
        ("T1", "Z3 Z1", "1:2"),
        ("T1", "Z3 Z2", "1:3"),
        ("T1", "3*Z3", "1:3"),
        ("T3", "Z1", "4:1"),
        ("Z2", "T1 2*engineer", "1:1"),
        ("2*Z3", "T3", "1:1"),
    ],
)
def test_columns(attackers, defenders, column):
    game = assault(attackers, defenders, B if "Z" in attackers else F)
    attacker = next(u for u in game.units.values() if u.side == game.to_act)
    assert game.odds(attacker, hx("0,0")).column == column


@pytest.mark.checklist(65, 66, 67, 70)
@pytest.mark.parametrize(
    ("attackers", "defenders", "results"),
    [
        ("T1", "2*Z3", "NE NE NE NE NE C"),
        ("crawler", "2*Z3", "NE NE NE NE C X"),
        ("crawler", "Z3", "NE NE C C X X"),
        ("T3", "Z3", "NE C C X X X"),
        ("3*crawler", "Z3", "C C X X X X"),
        ("2*T3", "Z3", "C X X X X X"),
    ],
)
def test_every_cell_of_the_table(attackers, defenders, results):
    start = assault(attackers, defenders)
    squads = 3 * len(stack(start, "0,0", ZIEGLER))
    for die, result in enumerate(results.split(), 1):
        game = start.fork()
        game.end_phase(dice=[die])
        left = sum(u.squads for u in game.units.values() if u.side == ZIEGLER)
        assert left == {"NE": squads, "C": squads - 1, "X": 0}[result]
        assert {qr(u.hex) for u in game.units.values() if u.side == TECHNOCRAT} == {
            "0,0" if result == "X" else "1,0"
        }


@pytest.mark.checklist(61, 62, 68, 69)
@pytest.mark.parametrize(
    ("defenders", "forced", "left"),
    [
        ("2*engineer", [], ["Z3"]),
        ("T1 engineer", [3], ["Z3"]),
        ("crawler engineer", [3], ["crawler", "engineer"]),
    ],
)
def test_engineers_and_vehicles_in_defense(defenders, forced, left):
    game = assault("Z3", defenders, B)
    game.end_phase(dice=forced)
    assert (stack(game, "0,0"), dice(game)) == (left, forced)


@pytest.mark.checklist(67)
def test_the_defender_picks_the_squad():
    game = assault("3*Z3", "T2 T1 engineer", B)
    game.end_phase(dice=[3])
    assert (game.to_act, {a.unit for a in game.actions()}) == (TECHNOCRAT, set(ids("t-1 t-2")))
    with refused("12.5.2"):
        do(game, "lose", "engineer-1")
    do(game, "lose", "t-1")
    assert (stack(game, "0,0"), stack(game, "1,0")) == (["T1", "T1", "engineer"], ["Z3"] * 3)


@pytest.mark.checklist(59, 72, 75)
@pytest.mark.parametrize(
    ("first", "forced", "end"), [("1,0", [1, 2], None), ("0,0", [2, 1], "0,0")]
)
def test_the_order_of_combats_can_open_a_way_back(first, forced, end):
    game = field("crawler -1,0; beamer 0,1; Z1 0,0; Z3 1,0", F)
    move(game, "crawler-1", "0,0 1,0")
    do(game, "decline")
    move(game, "beamer-1", "0,0")
    game.end_phase()
    with refused("12.1"):
        do(game, "attack", target="0,1")
    do(game, "attack", target=first, dice=forced)
    assert (at(game, "crawler-1"), at(game, "beamer-1")) == (end, "0,0")


@pytest.mark.checklist(59)
def test_ending_the_phase_skips_no_combat():
    game = field("2*beamer 0,0; Z1 1,0; Z1 -1,0", F)
    move(game, "beamer-1", "1,0")
    move(game, "beamer-2", "-1,0")
    game.end_phase()
    game.end_phase(dice=[2, 2])
    assert list(game.units) == ids("beamer-1 beamer-2")


@pytest.mark.checklist(71, 73, 74)
def test_an_overfull_retreat_costs_retreaters_and_then_rolls_for_stress():
    game = field("two 3,0 E; 8*T1 2,0; crawler 3,0; beamer 3,0; 3*Z3 1,0", F)
    move(game, "crawler-1 beamer-1", "1,0")
    game.end_phase(dice=[2, 1])
    assert (game.to_act, rolls(game, "F")) == (TECHNOCRAT, [1])
    with refused("12.6"):
        do(game, "lose", "t-1")
    do(game, "lose", "crawler-1", dice=[1])
    assert stack(game, "2,0") == [*["T1"] * 8, "beamer"]
    assert (rolls(game, "F"), piece(game, "F").damage) == ([2], 1)
