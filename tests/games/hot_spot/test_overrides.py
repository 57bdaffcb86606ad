"""An override is obeyed, by the rules and the computer players, or refused with its cause."""

from collections import Counter
from random import Random

import pytest

import hexnb
from hexnb.registry import definition_of
from tests.games.hot_spot.helpers import TECHNOCRAT, ZIEGLER, A, B, F, hx, refused

FREE = {"setup": "free"}


def limits(**values):
    return {"tables": {"limits": {name.replace("_", "-"): n for name, n in values.items()}}}


def counter(kind, **values):
    return {"counters": {kind: values}}


def sandbox(overrides, phase, *pieces, turn=2):
    game = hexnb.new("hot-spot", "sandbox", seed=1, overrides=overrides)
    for kind, spot in pieces:
        game.place(kind, hx(spot))
    game.jump(turn=turn, phase=phase)
    return game


def choice(game, level):
    return definition_of("hot-spot").players[level](
        game.view(game.to_act), game.actions(), Random(1)
    )


@pytest.mark.parametrize(
    ("overrides", "entry"),
    [
        (counter("crawler", count=5), "counters.crawler.count"),
        (counter("ziegler-infantry", count=50), "counters.ziegler-infantry.count"),
        (counter("attack-platform", count=6), "counters.attack-platform.count"),
        (counter("one-hex-crustal", count=3), "counters.one-hex-crustal.count"),
        (limits(crustal_hexes=12), "crustal-hexes"),
        (limits(side_stack=3), "stacking limit"),
        ({"map": {"radius": 9}}, "map.radius"),
        ({"map": {"central-radius": 0}}, "the map"),
    ],
)
def test_a_shipped_set_up_that_does_not_fit_suggests_free_set_up_which_works(overrides, entry):
    with pytest.raises(hexnb.HexnbError, match=f"{entry}.*free set-up"):
        hexnb.new("hot-spot", overrides=overrides)
    players = dict.fromkeys((ZIEGLER, TECHNOCRAT), "novice")
    game = hexnb.new("hot-spot", seed=1, players=players, options=FREE, overrides=overrides)
    game.autoplay(turns=1)


@pytest.mark.parametrize(
    "overrides", [counter("one-hex-crustal", count=9), {"map": {"central-radius": 2}}]
)
def test_a_shipped_set_up_that_still_fits_is_used(overrides):
    assert hexnb.new("hot-spot", overrides=overrides).phase == A


@pytest.mark.parametrize(
    ("overrides", "entry"),
    [
        (limits(crustal_hexes=26), "crustal-hexes"),
        ({"map": {"radius": 2}}, "map.radius"),
        (counter("attack-platform", count=0), "attack-platform.count"),
        (limits(platform_stack=2), "platform-stack"),
        (limits(side_stack=1, crustal_hexes=3), "side-stack"),
    ],
)
def test_free_set_up_refuses_forces_that_cannot_be_placed(overrides, entry):
    with pytest.raises(hexnb.HexnbError, match=entry):
        hexnb.new("hot-spot", options=FREE, overrides=overrides)


@pytest.mark.parametrize(
    "overrides", [limits(platform_stack=3), limits(side_stack=1), {"map": {"radius": 3}}]
)
def test_where_room_is_scarce_every_unit_is_still_placed(overrides):
    game, rng = hexnb.new("hot-spot", options=FREE, overrides=overrides), Random(1)
    while game.phase == "setup":
        game.apply(rng.choice(game.actions()))
    squads = Counter(u.side for u in game.units.values() for _ in range(u.squads))
    assert squads == {ZIEGLER: 42 + 6, TECHNOCRAT: 12 + 3 + 6 + 2}


def test_a_platform_holds_its_own_limit_of_one_side():
    crawlers = [("crawler", "2,0")] * 10
    game = sandbox(limits(platform_stack=10), F, ("attack-platform", "2,0"), *crawlers)
    with refused("9.2"):
        game.place("crawler", hx("2,0"))


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(("turns", "turn", "leaves"), [(2, 2, True), (9, 4, False)])
def test_the_computer_leaves_a_platform_by_the_overridden_deadline(level, turns, turn, leaves):
    pieces = ("attack-platform", "4,0"), ("one-hex-crustal", "5,0"), ("crawler", "4,0")
    game = sandbox(limits(platform_turns=turns), F, *pieces, turn=turn)
    assert (choice(game, level).to == hx("5,0")) == leaves


@pytest.mark.parametrize(("above", "guards", "joins"), [(2, 2, False), (8, 7, True)])
def test_the_novice_piles_up_to_the_overridden_stress_limit(above, guards, joins):
    pieces = [("one-hex-crustal", "4,0"), ("one-hex-crustal", "5,0"), ("hovercraft", "5,0")]
    pieces += [("ziegler-infantry", "4,0")] * guards
    overrides = limits(stress_above=above) | counter("ziegler-infantry", move=0)
    assert (choice(sandbox(overrides, B, *pieces), "novice").to == hx("4,0")) == joins


def test_the_novice_keeps_a_crustal_docked_at_a_larger_central():
    pieces = ("one-hex-crustal", "4,0"), ("hovercraft", "4,0")
    game = sandbox({"map": {"central-radius": 3}}, A, *pieces)
    assert choice(game, "novice").kind == "end-phase"


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_makes_no_assault_that_cannot_succeed(level):
    table = {"tables": {"close-assault": {5: "nothing", 6: "nothing"}}}
    guards = [("ziegler-infantry", "0,0")] * 2
    game = sandbox(table, F, ("crawler", "-1,0"), *guards)
    game.move("crawler-1", [hx("0,0"), hx("1,0")])
    assert choice(game, level).kind == "decline"


def test_a_refused_move_does_not_depend_on_a_counters_description():
    game = sandbox(counter("two-hex-crustal", about=""), A, ("two-hex-crustal", "4,0"))
    with refused("6.4"):
        game.move("crustal-f", hx("5,0"))


def test_armed_engineers_are_no_hopeless_force():
    game = hexnb.new("hot-spot", "skirmish", overrides=counter("engineer", attack=2))
    for unit in [u for u in game.units.values() if u.side == TECHNOCRAT and u.kind != "engineer"]:
        game.remove(unit)
    while game.turn == 1 and not game.result:
        game.end_phase()
    assert game.result is None
