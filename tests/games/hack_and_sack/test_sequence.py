"""Section VI: set-up, the order of phases, reinforcements and recovery."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

import hexnb

from .helpers import (
    AROUND,
    GATES,
    JERSEY_COMBAT,
    JERSEY_MOVE,
    KRYLON_COMBAT,
    E,
    W,
    at,
    column,
    confused,
    do,
    events,
    field,
    hx,
    listed,
    reach,
    refused,
    rolls,
    sites,
)

GUARD = "guard-infantry"
DRY = ("land", "road", "city")


def may_start_in(game, kind, h):
    """The set-up paragraph of section VI, written out."""
    here = game.map.terrain(h)
    around = {game.map.terrain(n) for n in game.map.neighbors(h)}
    if kind == "jersey-cow":
        return here == "land" and "city" not in around
    if kind == "uss-new-jersey":
        return here == "water" and "city" in around
    if kind in ("space-cruiser", "space-escort"):
        return here in DRY and "water" in around
    return here in DRY and "city" in {here, *around}


def starting_force(game):
    late = (GUARD, "hopat-cong")
    return {k: c.count for k, c in game.counters.items() if c.side == "jersey" and k not in late}


def assert_legal_start(game):
    jerseyites = [u for u in game.units.values() if u.side == "jersey"]
    assert Counter(u.kind for u in jerseyites) == starting_force(game)
    assert [u for u in jerseyites if u.carrier or not may_start_in(game, u.kind, u.hex)] == []
    assert len({u.hex for u in jerseyites}) == len(jerseyites)
    krylons = {(u.kind, u.hex) for u in game.units.values() if u.side == "krylon"}
    assert krylons == {("star-frigate", pad) for pad in GATES}
    assert (game.turn, game.phase, game.to_act) == (1, "reinforcement", "krylon")
    assert rolls(game) == []


@pytest.mark.checklist(52, 53, 54, 55, 56)
def test_the_default_set_up_obeys_section_vi():
    assert_legal_start(hexnb.new("hack-and-sack", seed=1))


@pytest.mark.checklist(52, 53, 54, 55, 56)
def test_hs61_free_set_up_offers_exactly_the_legal_hexes():
    game = hexnb.new("hack-and-sack", seed=1, options={"setup": "free"})
    assert (game.phase, game.to_act) == ("setup", "jersey")
    assert {(a.unit, a.to) for a in game.actions()} == {
        (kind, h)
        for kind in starting_force(game)
        for h in game.map.hexes
        if may_start_in(game, kind, h)
    }


def test_free_set_up_ends_only_when_all_are_placed():
    game, rng = hexnb.new("hack-and-sack", seed=1, options={"setup": "free"}), Random(0)
    while placements := listed(game, "deploy"):
        with refused("VI"):
            game.end_phase()
        game.apply(rng.choice(placements))
    game.end_phase()
    assert_legal_start(game)


@pytest.mark.checklist(52, 53, 54, 55, 56)
@pytest.mark.parametrize(
    ("kind", "spot"),
    [
        ("bikers", "-2,0"),
        ("bikers", "1,0"),
        ("space-escort", "-1,0"),
        ("space-cruiser", "1,0"),
        ("uss-new-jersey", "2,0"),
        ("uss-new-jersey", "0,0"),
        ("jersey-cow", "-1,0"),
        ("jersey-cow", "-3,0"),
        (GUARD, "0,0"),
        ("hopat-cong", "0,0"),
        ("samurai", "0,0"),
    ],
)
def test_free_set_up_refuses(kind, spot):
    game = field("", "setup", city="0,0", water="1,0 2,0", road="-3,0")
    with refused("VI"):
        do(game, "deploy", kind, spot)


def test_a_placed_counter_can_be_moved_to_another_starting_hex():
    game = field("", "setup", city="0,0")
    do(game, "deploy", "senator", "0,0")
    with refused("VI"):
        game.move("senator-1", hx("2,0"))
    game.move("senator-1", hx("1,0"))
    assert (list(game.units), at(game, "senator-1")) == (["senator-1"], "1,0")


@pytest.mark.checklist(57)
def test_the_phases_come_in_order():
    units = "samurai 0,0 confused; bikers 1,0 confused"
    game = field(units, "reinforcement", land="0,0 1,0", rest="water")
    start = len(game.log)
    game.end_phase(dice=[3, 4, E])
    game.end_phase(dice=[6])
    game.attack("samurai-1", "bikers-1")
    game.end_phase(dice=[6])
    game.attack("bikers-1", "samurai-1")
    assert [when for when, _ in groupby((e.turn, e.phase) for e in game.log[start:])] == [
        (1, "reinforcement"),
        (1, "krylon-movement"),
        (1, "krylon-recovery"),
        (1, "krylon-combat"),
        (1, "jersey-movement"),
        (1, "jersey-recovery"),
        (1, "jersey-combat"),
        (1, "tally"),
        (2, "reinforcement"),
    ]


@pytest.mark.checklist(58)
def test_hs56_a_pad_takes_four_a_turn_however_many_are_waiting():
    game = field("star-frigate pad-a; legion aboard; legion pad-a; legion pad-a", "reinforcement")
    for kind in ("trireme", "samurai", "samurai", "phalanx"):
        do(game, "deploy", kind, "pad-a")
    assert sites(game, "deploy", "samurai") == set(GATES) - {"pad-a"}
    with refused("VI.1, HS-56"):
        do(game, "deploy", "samurai", "pad-a")
    for kind, spot in [("samurai", "0,0"), ("bikers", "pad-b")]:
        with refused("VI.1"):
            do(game, "deploy", kind, spot)
    game.jump(turn=2, phase="reinforcement")
    assert sites(game, "deploy", "samurai") == set(GATES)


@pytest.mark.checklist(59)
def test_reinforcements_leave_a_pad_only_by_frigate():
    game = field("star-frigate pad-a; samurai pad-a")
    with refused("VI.1"):
        game.move("samurai-1", hx("-6,0"))
    do(game, "load", "samurai-1", target="star-frigate-1")
    game.move("star-frigate-1", hx("-6,0"))
    game.move("samurai-1", hx("-5,0"))
    assert at(game, "samurai-1") == "-5,0"


@pytest.mark.checklist(58, 60)
@pytest.mark.parametrize("kind", ["samurai", "trireme"])
def test_hs56_only_spare_units_come_and_the_dead_return_unconfused(kind):
    units = f"uss-new-jersey 0,0; {kind} 1,0 confused"
    options = {"water": "0,0", "city": "1,0", "given": {kind: {"count": 1}}}
    game = field(units, "reinforcement", result="Dx", **options)
    assert not listed(game, "deploy", kind)
    game.jump(phase=JERSEY_COMBAT)
    game.attack("uss-new-jersey-1", f"{kind}-1")
    do(game, "deploy", kind, "pad-c")
    assert (at(game, f"{kind}-1"), confused(game)) == ("pad-c", set())


@pytest.mark.checklist(61)
def test_dead_jerseyites_never_return():
    units = f"samurai 0,0; bikers 1,0; {GUARD} 0,1"
    game = field(units, KRYLON_COMBAT, turn=9, result="Dx", city="4,0")
    game.attack("samurai-1", ["bikers-1", f"{GUARD}-1"])
    offered = set()
    while game.turn < 13:
        offered |= {a.unit for a in listed(game, "deploy")}
        game.end_phase()
    assert {kind for kind in offered if game.counters[kind].side == "jersey"} == {"hopat-cong"}


@pytest.mark.checklist(62)
def test_hs55_no_frigate_returns_while_two_are_left_pads_included():
    game = field("star-frigate 0,0; star-frigate pad-a", "reinforcement")
    with refused("VI.1, HS-55"):
        do(game, "deploy", "star-frigate", "pad-b")


@pytest.mark.checklist(62)
def test_hs55_a_frigate_returns_to_a_pad_without_one_and_flies_at_once():
    game = field("star-frigate pad-a", "reinforcement")
    assert sites(game, "deploy", "star-frigate") == set(GATES) - {"pad-a"}
    with refused("III.C, HS-67"):
        do(game, "deploy", "star-frigate", "pad-a")
    do(game, "deploy", "star-frigate", "pad-b")
    game.end_phase(dice=[3, 4])
    assert GATES["pad-b"] in reach(game, "star-frigate-2")


@pytest.mark.checklist(62)
def test_hs55_one_frigate_returns_a_turn():
    game = field("", "reinforcement")
    do(game, "deploy", "star-frigate", "pad-a")
    with refused("VI.1, HS-55"):
        do(game, "deploy", "star-frigate", "pad-b")
    game.jump(turn=2, phase="reinforcement")
    assert listed(game, "deploy", "star-frigate")


@pytest.mark.checklist(63)
def test_the_guard_comes_on_turn_8_only():
    game, turns = field(city="0,0"), []
    for turn in range(1, 16):
        game.jump(turn=turn, phase="reinforcement")
        game.end_phase()
        if listed(game, "deploy", GUARD):
            turns.append(turn)
    assert turns == [8]


@pytest.mark.checklist(63)
@pytest.mark.parametrize("holder", ["samurai", "star-frigate", "trireme"])
def test_hs57_hs58_hs59_one_guard_for_each_city_with_no_krylon_in_it(holder):
    terrain = {"city": "0,0 4,0", "water": "0,1 5,0", "road": "-1,0"}
    game = field(f"{holder} 4,0; legion 1,0", "reinforcement", turn=8, **terrain)
    assert game.to_act == "krylon"
    game.end_phase()
    assert (game.to_act, rolls(game)) == ("jersey", [])
    assert sites(game, "deploy") == {"0,0", *AROUND} - {"1,0", "0,1"}
    do(game, "deploy", GUARD, "-1,0", dice=[3, 4])
    assert (game.phase, rolls(game)) == ("krylon-movement", [3, 4])
    game.end_phase()
    game.move(f"{GUARD}-1", hx("-2,0"))
    assert at(game, f"{GUARD}-1") == "-2,0"


@pytest.mark.checklist(63)
def test_hs58_a_city_raises_one_guard_and_an_unplaced_one_is_lost():
    game = field("", "reinforcement", turn=8, city="0,0 4,0")
    game.end_phase()
    do(game, "deploy", GUARD, "0,0")
    with refused("VI.1"):
        do(game, "deploy", GUARD, "1,0")
    game.end_phase()
    assert (game.phase, list(game.units)) == ("krylon-movement", [f"{GUARD}-1"])


def test_hs58_the_owner_says_which_city_a_guard_between_two_comes_from():
    game = field("", "reinforcement", turn=8, city="0,0 2,0")
    game.end_phase()
    do(game, "deploy", GUARD, "1,0", target=hx("2,0"))
    assert sites(game, "deploy") == {"0,0", *AROUND} - {"1,0"}


@pytest.mark.checklist(64)
def test_a_city_with_no_vacant_hex_raises_no_guard():
    units = "bikers 0,0; star-frigate 1,0"
    game = field(units, "reinforcement", turn=8, city="0,0", land="1,0", rest="water")
    game.end_phase()
    assert (game.phase, len(game.units)) == ("krylon-movement", 2)
    assert len(events(game, "no-guard")) == 1


@pytest.mark.checklist(68)
def test_moving_is_optional():
    game = field("samurai 0,0; bikers 4,0")
    game.end_phase()
    game.end_phase()
    assert (game.turn, at(game, "samurai-1"), at(game, "bikers-1")) == (2, "0,0", "4,0")


@pytest.mark.checklist(68)
@pytest.mark.parametrize("phase", ["reinforcement", KRYLON_COMBAT, JERSEY_MOVE, JERSEY_COMBAT])
def test_moving_loading_and_unloading_belong_to_the_owners_movement_phase(phase):
    game = field("star-frigate 0,0; samurai aboard; legion 1,0", phase)
    for order in [
        ("move", "legion-1", "2,0"),
        ("load", "legion-1", None, "star-frigate-1"),
        ("unload", "samurai-1", "0,1"),
    ]:
        with pytest.raises(hexnb.IllegalAction):
            do(game, *order)
        twin = game.fork()
        twin.jump(phase="krylon-movement")
        do(twin, *order)


@pytest.mark.checklist(69)
@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize(("side", "own"), [("krylon", "samurai-1"), ("jersey", "bikers-1")])
def test_recovery_succeeds_on_1_to_3_for_the_phasing_side(side, own, die):
    game = field("samurai 0,0 confused; bikers 1,0 confused", f"{side}-recovery")
    game.end_phase(dice=[die])
    assert confused(game) == {"samurai-1", "bikers-1"} - ({own} if die <= 3 else set())
    assert rolls(game) == [die]


def test_hs48_a_leader_who_recovers_helps_in_the_same_turn():
    game = field("samurai 0,0; bikers 1,0; centurion -1,0 confused", water="-2,0")
    game.end_phase(dice=[W, 1])
    assert (game.phase, column(game, "samurai-1", "bikers-1")) == (KRYLON_COMBAT, "3")
