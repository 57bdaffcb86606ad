"""What the master's plans do, and what the win chances see."""

from random import Random

import pytest

import hexnb
from hexnb.games.hot_spot.players.master import PLAYBOOK
from hexnb.players.evaluation import Evaluation, nearest_fit
from hexnb.players.play_outs import ask
from hexnb.session.game import table_of
from tests.games.hot_spot.helpers import (
    PHASES,
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    D,
    E,
    F,
    G,
    H,
    at,
    field,
    hx,
    stack,
)
from tests.games.hot_spot.test_house_rules import costing, favoring, potholes_in

WALL = "long 2,-2 E; two 2,0 SE; two 0,2 SW; long -2,2 SE"
ISLANDS = {
    "counters": {"marine": {"like": "technocrat-infantry", "move": 2}},
    "tables": {"terrains": {"crag": {"cost": 2, "shift": -1}}},
    "map": {"terrain": {hx("2,0"): "crag", hx("5,0"): "crag"}},
}


def first_plan(game):
    seen = table_of(game).position().observe(game.to_act)
    return [*PLAYBOOK.plans(seen, Random(1)), PLAYBOOK.usual][0]


def orders(game):
    """Yield the first plan's orders for this phase, and carry each out after it has been seen."""
    plan, side, when = first_plan(game), game.to_act, (game.turn, game.phase)
    while game.to_act == side and (game.turn, game.phase) == when:
        yield (action := ask(plan, table_of(game).position(), Random(1)))
        game.apply(action)


def play_to_the_end_of_phase(game):
    next(action for action in orders(game) if action.kind == "end-phase")
    return game


def test_it_splits_infantry_until_only_three_attackers_fit():
    game = play_to_the_end_of_phase(field("3*T3 1,0; 3*engineer 1,0; 9*Z3 -1,0", F, turn=6))
    (held,) = {unit.hex for unit in game.units.values() if unit.side == TECHNOCRAT}
    assert sum(unit.hex == held for unit in game.units.values()) == 9


def test_it_combines_squads_to_fit_into_an_attack():
    game = play_to_the_end_of_phase(field("9*T1 1,0; 9*Z1 0,0", F, turn=6))
    assert stack(game, "0,0", TECHNOCRAT) == ["T3"] * 3


def test_it_leaves_room_for_attackers_to_fall_back():
    game = field("4*T3 1,0; 2*crawler 1,0; 2*engineer 1,0; 9*Z3 0,0", F, turn=6)
    play_to_the_end_of_phase(game)
    assert stack(game, "0,0", TECHNOCRAT)
    game.end_phase(dice=[1])
    assert game.score[ZIEGLER] == 0


def test_it_does_not_split_infantry_into_stressing_a_weak_crustal():
    game = field("one 6,0; 3*Z3 6,0; Z3 0,0", B)
    assert len(stack(play_to_the_end_of_phase(game), "6,0")) <= 6


def test_hovercraft_catch_a_lone_engineer_but_do_not_try_a_stack():
    game = field("hovercraft 0,0; Z3 0,0; engineer 1,0; engineer -1,0; crawler -1,0", D)
    play_to_the_end_of_phase(game)
    assert (at(game, "engineer-1"), at(game, "engineer-2")) == (None, "-1,0")


def test_a_quick_crustal_fetches_the_riders_of_one_that_faces_away():
    game = field("two 6,0 E; 2*Z3 5,0; one 3,2; Z3 0,0", A)
    for _ in range(2):
        while game.phase in (A, B):
            list(orders(game))
        game.jump(turn=game.turn + 1, phase=A)
    assert {game.map.terrain(unit.hex) for unit in game.units.values()} == {"central"}


def test_the_fleet_lands_together_on_a_wall():
    fleet = "; ".join(
        f"platform {spot}; {load} {spot}; 2*crawler {spot}; engineer {spot}"
        for spot, load in (("5,-3", "2*T3"), ("6,-2", "T3"), ("5,1", "T3"))
    )
    game = field(f"{WALL}; 9*Z3 0,0; {fleet}", E, turn=4)
    list(orders(game))
    play_to_the_end_of_phase(game)
    platforms = {body.hex for body in game.bodies.values() if body.side == TECHNOCRAT}
    raiders = [unit for unit in game.units.values() if unit.side == TECHNOCRAT]
    assert platforms.isdisjoint(unit.came_from or unit.hex for unit in raiders)
    assert len({unit.came_from or unit.hex for unit in raiders}) == 2


def test_it_offers_the_search_different_plans_when_the_sides_meet():
    game = hexnb.new("hot-spot", seed=1)
    counts = {}
    while game.turn < 4:
        seen = table_of(game).position().observe(game.to_act)
        plans = PLAYBOOK.plans(seen, Random(1))
        counts[game.phase] = max(counts.get(game.phase, 0), len(plans))
        list(orders(game))
    assert {phase for phase, count in counts.items() if count > 1} == {A, B, F}


@pytest.mark.parametrize("options", [{}, {"secrecy": False}, {"setup": "free"}])
def test_it_can_take_over_from_random_play_at_any_step(options):
    game, rng = hexnb.new("hot-spot", "skirmish", seed=1, options=options), Random(1)
    while not game.result:
        if rng.random() < 0.4:
            assert list(orders(game.fork()))
        game.apply(rng.choice(game.actions()))
    assert game.turn > 1


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize(
    "pieces",
    [
        "",
        "Z1 0,0; engineer 0,0; crawler 1,0; hovercraft 1,0; T3 0,1",
        "long 9,0 E; 2*Z3 8,0; 5*engineer 9,0; platform 6,0; 9*beamer 6,0; 9*hovercraft 0,0",
        "platform 4,0; 3*marine 4,0; engineer 5,0; T2 5,0; 2*Z2 2,0; hovercraft 0,0",
    ],
    ids=["empty", "placed in combat", "overhanging", "new pieces"],
)
def test_it_plays_out_a_turn_from_an_edited_position(pieces, phase):
    game = field(pieces, phase, turn=3, overrides=ISLANDS if "marine" in pieces else None)
    game.players = dict.fromkeys(game.sides, "master")
    game.autoplay(1)
    assert game.turn == 4


@pytest.mark.parametrize("rule", [favoring(columns=1), potholes_in("0,0"), costing(2, "0,0")])
def test_it_attacks_under_house_rules(rule):
    pieces = "platform 2,0; 4*crawler 2,0; 2*T3 1,0; engineer 1,0; Z3 0,0; Z3 -1,0"
    game = field(pieces, E, rules=[rule])
    game.players = {TECHNOCRAT: "master"}
    game.autoplay()
    assert any(event.kind == "battle" for event in game.log)


def chance(pieces, phase=H, turn=6):
    position = table_of(field(pieces, phase, turn=turn)).position()
    return Evaluation(PLAYBOOK.features, nearest_fit(position))(position)[TECHNOCRAT]


ARMIES = "3*T3 1,0; 2*engineer 1,0; 6*Z3 -1,0"


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (f"{ARMIES}; crawler 1,0", ARMIES),
        (ARMIES, f"{ARMIES}; Z3 -1,0"),
        (f"{ARMIES}; one 6,0; 2*Z3 6,0", f"{ARMIES}; 2*Z3 -1,0"),
        (f"{ARMIES}; 4*crawler 1,0", f"{ARMIES}; one 6,0; 4*crawler 6,0"),
        (ARMIES, "3*T3 1,0; 2*engineer 0,0; 6*Z3 -1,0"),
        ("T3 1,0; engineer 1,0; one 6,0; Z3 6,0", "T3 1,0; engineer 1,0; Z3 -1,0"),
    ],
    ids=["a crawler", "a guard", "guards astray", "crawlers astray", "an escort", "Central clear"],
)
def test_the_technocrats_chance_follows_the_position(better, worse):
    assert chance(better) > chance(worse) + 0.01


def test_a_battle_that_is_yet_to_be_rolled_counts():
    attacked = "2*T3 1,0; 2*engineer 1,0; 3*Z3 -1,0; 2*Z3 0,0; 6*crawler {}"
    assert chance(attacked.format("0,0"), G) > chance(attacked.format("0,1"), G)
