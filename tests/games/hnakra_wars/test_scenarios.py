"""The six printed scenarios, and our hunts."""

from collections import Counter

import pytest

import hexnb
from tests.games.hnakra_wars.helpers import (
    GUN,
    commit,
    dead,
    do,
    field,
    fight,
    new,
    of,
    refused,
    shoot,
)

SCENARIOS = {s.name: s for s in hexnb.scenarios() if s.game == "hnakra-wars"}
HOLES = ["1909", "2315", "1921", "1121", "0715", "1109"]
CAMPS = {
    1: {"red": "1508"},
    2: {"red": "1508", "blue": "1522"},
    3: {"red": "1508", "blue": "2218", "green": "0818"},
    4: {"red": "2211", "blue": "2218", "green": "0818", "gold": "0811"},
}


def hneraki(game):
    return [unit for unit in game.units.values() if unit.kind == "hnakra"]


def hrossa(game):
    return [unit for unit in game.units.values() if unit.side in game.sides]


@pytest.mark.parametrize(
    ("name", "options", "last_turn", "finished"),
    [
        ("great-hunt", {"edition": 1, "seats": 3}, 8, True),
        ("great-hunt", {"seats": 1, "setup": "free", "terrain": "marked"}, 8, True),
        ("pressure-ridge", {}, 8, True),
        ("short", {"seats": 4}, 1, True),
        ("long", {"seats": 1}, 30, False),
        ("doing-nothing", {}, 3, False),
        ("free-for-all", {}, 8, True),
    ],
)
@pytest.mark.slow
def test_every_playable_scenario_ends_under_computer_play(name, options, last_turn, finished):
    game = new(name, **options)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay()
    assert game.result.finished == finished
    assert game.turn == last_turn or (finished and game.turn < last_turn)


@pytest.mark.checklist(72, 73)
@pytest.mark.parametrize("name", ["short", "long"])
def test_set_up_bands(name):
    for seed in range(4):
        game = new(name, seed=seed, seats=4)
        assert {unit.side for unit in hrossa(game)} == set(game.sides)
        assert all(1 <= int(unit.hex[:2]) <= 17 for unit in hrossa(game))
        assert hneraki(game) and all(20 <= int(unit.hex[:2]) <= 30 for unit in hneraki(game))
    with refused("Scenario 1, HN-8" if name == "short" else "Scenario 2, HN-8"):
        do(new(name, setup="free"), "deploy", "sword", to="1801")


def test_a_player_brings_from_one_to_fifty_hrossa():
    game = new("short", setup="free")
    with refused("HN-8"):
        game.end_phase()
    for _ in range(50):
        do(game, "deploy", "sword", to="0101")
    with refused("HN-45"):
        do(game, "deploy", "sword", to="0101")


@pytest.mark.parametrize("name", ["short", "long", "doing-nothing"])
def test_no_printed_scenario_bars_a_hross_with_a_bomb(name):
    game = new(name, setup="free")
    do(game, "deploy", "stupid-hross", to="0101")
    assert game.units["red-stupid-hross-1"].bomb


@pytest.mark.checklist(76)
def test_the_long_scenario_ends_with_the_last_hnakra():
    game, sword, hnakra = fight("sword 1010", "hnakra 1010", scenario="long")
    assert shoot(game, sword, hnakra, 1, 1)[0].result is None
    assert shoot(game, sword, hnakra, 6, 1)[0].result.winners == ("red",)


def test_a_player_with_no_hross_left_can_win():
    game, sword, *_, hnakra = fight(
        "sword 1010", "hnakra 2020", "hnakra 1010", scenario="free-for-all"
    )
    after, _ = shoot(game, sword, hnakra, 6, 6)
    assert (after.turn, hrossa(after), after.result.winners) == (1, [], ("red",))


def test_the_short_scenario_counts_only_unshared_kills():
    game = new("short")
    game.position = {**game.position, "score": {"red": 3, "blue": 1}, "unshared": {"blue": 1}}
    commit(game)
    assert game.result.winners == ("blue",)


@pytest.mark.checklist(77)
@pytest.mark.parametrize("movement", [True, False])
def test_doing_nothing(movement):
    game = new("doing-nothing", movement=movement)
    assert not hneraki(game) and bool(game.reach("red-sword-1")) == movement
    commit(game)
    assert (game.turn, game.phase, game.result) == (2, "movement", None)
    game.jump(phase="attack")
    with refused("Scenario 3"):
        game.attack("red-sword-1", "red-sword-2")


@pytest.mark.checklist(78)
@pytest.mark.parametrize("name", ["potholes", "scenario-6"])
def test_two_scenarios_are_only_cards(name):
    assert not SCENARIOS[name].playable
    with pytest.raises(hexnb.HexnbError, match="cannot be played") as caught:
        hexnb.new("hnakra-wars", name)
    assert SCENARIOS[name].about in str(caught.value)


@pytest.mark.checklist(79)
@pytest.mark.parametrize("edition", [1, 2])
def test_the_free_for_all_tips_out_the_whole_box(edition):
    own = dict.fromkeys(("unarmed", "knife", "sword", "grenades", GUN), 2)
    own |= dict.fromkeys(("exploding-body", "missiles", "nuclear-warhead", "stupid-hross"), 1)
    own["tank"] = 1
    shared = {"hnakra": 12, "pothole": 6, "refried-beans": 2}
    counts = {kind: {"count": count} for kind, count in (own | shared).items()}
    game = new("free-for-all", {"counters": counts}, edition=edition)
    own["tank"] = edition - 1
    for side, mix in (("red", own), ("blue", own), ("neutral", shared)):
        assert Counter(unit.kind for unit in game.units.values() if unit.side == side) == Counter(
            mix
        )
    assert sum(unit.bomb for unit in hneraki(game)) == 1
    assert len({unit.hex for unit in game.units.values()}) > 30


@pytest.mark.checklist(79)
@pytest.mark.parametrize("kind", ["pothole", "refried-beans"])
def test_litter_takes_no_part(kind):
    game, thrower, litter, _ = field("grenades 1010", f"{kind} 1011", "sword 1016")
    assert "1019" in game.reach(thrower)
    commit(game)
    with refused("Scenario 5, HN-53"):
        game.attack(thrower, litter)
    after, events = shoot(game, thrower, "1012")
    assert not of(events, "blast") and after.units[litter].hex == "1011"


@pytest.mark.parametrize("seats", CAMPS)
def test_a_hunt_starts_in_the_camps_and_the_holes(seats):
    game = new("great-hunt", seats=seats)
    assert len(game.map.hexes) == 631
    assert len({unit.hex for unit in hrossa(game)} - {*HOLES}) == 5 * seats
    assert all(game.map.distance(u.hex, CAMPS[seats][u.side]) <= 2 for u in hrossa(game))
    assert Counter(u.hex for u in hneraki(game)) == dict.fromkeys(HOLES, 1 if seats < 3 else 2)


def test_pressure_ridge_has_ridges_and_tanks_that_face_the_middle():
    game = new("pressure-ridge")
    rings = Counter(game.map.distance("1515", h) for h in game.map.hexes_of("difficult"))
    assert rings == {4: 24, 5: 30, 10: 60, 11: 66}
    assert [game.units[f"{side}-tank-1"].facing for side in game.sides] == ["S", "N"]
    assert not new("pressure-ridge", terrain="clear").map.hexes_of("difficult")


def test_free_set_up_in_a_hunt_keeps_to_the_squad_and_the_camp():
    game = new("great-hunt", setup="free")
    with refused("HN-55"):
        do(game, "deploy", "nuclear-warhead", to="1508")
    with refused("HN-8, HN-55"):
        do(game, "deploy", "sword", to="1511")
    for kind in ("sword", "sword", "grenades", GUN, "missiles"):
        with refused("HN-8, HN-55"):
            game.end_phase()
        do(game, "deploy", kind, to="1510")
    with refused("HN-55"):
        do(game, "deploy", "sword", to="1510")
    game.end_phase()
    assert (game.phase, game.to_act) == ("setup", "blue")


@pytest.mark.checklist(80)
def test_a_hunt_restocks_by_die_and_lasts_eight_turns():
    game, *_ = fight("sword 1501", scenario="great-hunt")
    game.jump(turn=7)
    commit(game, 6, 5, 4, 3, 2, 1)
    assert (game.turn, game.result) == (8, None)
    assert [unit.hex for unit in hneraki(game)] == HOLES[::-1]
    game.jump(phase="attack")
    commit(game)
    assert (game.turn, game.result.finished) == (8, True)


@pytest.mark.checklist(81)
def test_every_player_who_kills_a_hross_pays_the_whole_fine():
    game, red, victim, blue = fight(
        f"{GUN} 1510", "sword 1511", f"blue {GUN} 1512", scenario="great-hunt"
    )
    game.attack(red, victim)
    game.end_phase()
    game.attack(blue, victim)
    assert (dead(commit(game, 6, 6)), game.score) == ({victim}, {"red": -1, "blue": -1})


@pytest.mark.checklist(81)
@pytest.mark.parametrize(
    ("score", "unshared", "squads", "winners", "tie_break"),
    [
        ((3, 2), (0, 2), (1, 2), ("red",), ""),
        ((2, 2), (1, 2), (2, 1), ("blue",), "most unshared kills: Red 1, Blue 2."),
        ((2, 2), (1, 1), (2, 1), ("red",), "most hrossa alive: Red 2, Blue 1."),
        ((2, 2), (1, 1), (1, 1), ("red", "blue"), ""),
        ((2, 2, 1), (1, 1, 0), (1, 1, 2), ("red", "blue"), ""),
        ((2, 2, 2), (1, 1, 0), (1, 2, 3), ("blue",), "most hrossa alive: Red 1, Blue 2."),
        (
            (2, 2, 2),
            (1, 1, 0),
            (1, 1, 2),
            ("red", "blue"),
            "most unshared kills: Red 1, Blue 1, Green 0.",
        ),
    ],
)
def test_a_hunt_breaks_ties_in_order(score, unshared, squads, winners, tie_break):
    swords = "sword 1501", "blue sword 1529", "green sword 0122"
    units = [sword for sword, count in zip(swords, squads, strict=False) for _ in range(count)]
    game, *_ = fight(*units, scenario="great-hunt", seats=len(squads))
    game.jump(turn=8)
    tallies = {"score": score, "unshared": unshared}
    game.position = game.position | {
        key: dict(zip(game.sides, pair, strict=True)) for key, pair in tallies.items()
    }
    commit(game)
    assert game.result.winners == winners
    assert game.result.reason.partition(" The tie-break is ")[2] == tie_break
    assert game.log[-1].rule == ("HN-43, HN-55" if tie_break else "HN-43")


def test_the_short_scenario_says_that_shared_kills_did_not_count():
    game = new("short")
    game.position = game.position | {"score": {"red": 1, "blue": 2}, "unshared": {"red": 1}}
    commit(game)
    assert game.result.reason.endswith(
        "Red wins: Red 1, Blue 2. Only unshared kills count: Red 1, Blue 0."
    )


@pytest.mark.checklist(82)
def test_what_is_ours_is_labeled():
    for name in ("great-hunt", "pressure-ridge"):
        assert SCENARIOS[name].mark == "original" and "Ours" in SCENARIOS[name].about
    for name in ("short", "long", "doing-nothing", "free-for-all"):
        assert "our choice" in SCENARIOS[name].about


@pytest.mark.parametrize("edition", [1, 2])
def test_the_skirmish_is_ours_and_is_over_in_64_decisions(edition):
    assert SCENARIOS["skirmish"].mark == "original"
    assert SCENARIOS["skirmish"].about.startswith("Ours, not printed.")
    for seed in range(5):
        players = {"red": "novice", "blue": "novice"}
        game = hexnb.new("hnakra-wars", "skirmish", seed, players, {"edition": edition})
        assert (len(game.map.hexes), len(hrossa(game)), len(hneraki(game))) == (271, 6, 6)
        game.autoplay()
        # Four turns, in which each of two seats gives three moves, three attacks and two commits.
        assert game.step <= 4 * 2 * (3 + 3 + 2)
        assert game.turn == 4 and game.result.finished and game.result.winners
        assert any(name.startswith("hnakra") for name in dead(game.log))


@pytest.mark.parametrize("scenario", ["skirmish", "great-hunt", "pressure-ridge"])
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_every_seat_of_a_hunt_sees_the_same_distances(scenario, seats):
    game = hexnb.new("hnakra-wars", scenario, seed=1, options={"seats": seats})
    views = {side: Counter() for side in game.sides}
    for unit in hrossa(game):
        views[unit.side].update(
            (unit.kind, other.kind, other.side == unit.side, game.map.distance(unit.hex, other.hex))
            for other in game.units.values()
        )
    assert all(view == views["red"] for view in views.values())


def test_a_new_hnakra_never_takes_a_dead_ones_name():
    game = new("great-hunt", seats=3)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay()
    names = [e.units[0] for e in game.log if e.kind == "destroyed" and e.side == "neutral"]
    assert len(set(names)) == len(names) > 12


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("skirmish", {"edition": 1, "seats": 1}),
        ("skirmish", {"edition": 1, "seats": 3, "setup": "free", "unarmored": True}),
        ("skirmish", {"seats": 4, "terrain": "marked"}),
        ("skirmish", {"movement": False, "secrecy": False, "charge_chance": 6}),
        ("pressure-ridge", {}),
        ("free-for-all", {}),
    ],
)
def test_the_expert_hunts_under_any_terms(name, options):
    game = hexnb.new("hnakra-wars", name, seed=1, options=options)
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay(turns=3)
    assert max(game.score.values()) > 0


@pytest.mark.parametrize("name", ["short", "long", "doing-nothing"])
def test_the_expert_sits_through_the_jokes(name):
    game = hexnb.new("hnakra-wars", name, seed=1, options={"setup": "free"})
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay(turns=3)
    assert game.result or game.turn == 4
