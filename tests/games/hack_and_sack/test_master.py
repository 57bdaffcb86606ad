"""What the master's doctrines and the features of the win chances see."""

from random import Random

import pytest

import hexnb
from hexnb.games.hack_and_sack.players.expert import advise
from hexnb.games.hack_and_sack.players.expert.doctrine import EXPERT
from hexnb.games.hack_and_sack.players.fates import fates
from hexnb.games.hack_and_sack.players.features import features
from hexnb.games.hack_and_sack.players.master.doctrines import ATTRITION, doctrines
from hexnb.session.game import table_of
from tests.games.hack_and_sack.helpers import KRYLON_COMBAT, field, hx

ROWS = ["Ax", "A-1", "nr", "Dc", "D-1", "Dx"]


def state_of(game):
    return table_of(game).position().state


def lead(units, **settings):
    return features(state_of(field(units, **settings)), "krylon")["expected lead"]


def moves_under(doctrine, game):
    game, phase, rng = game.fork(1), game.phase, Random(0)
    while game.phase == phase:
        action = advise(table_of(game).position(), game.actions(), rng, doctrine).action
        if action.kind == "end-phase":
            break
        game.apply(action)
    return {unit.id: unit.hex for unit in game.units.values()}


@pytest.mark.parametrize(("second", "sixths"), [("-1,0", 2), ("0,1", 1)])
def test_a_pending_battle_kills_more_often_where_there_is_no_retreat(second, sixths):
    game = field(f"samurai 1,0; samurai {second}; nra-unit 0,0", KRYLON_COMBAT, result=ROWS)
    found = fates(state_of(game))
    assert found["nra-unit-1"] == pytest.approx((sixths / 6, 2 / 6))
    assert found["samurai-1"] == pytest.approx((1 / 6, 2 / 6))


def test_a_declared_attack_takes_the_place_of_the_guessed_one():
    game = field("samurai 0,0; bikers 1,0; nra-unit -1,0", KRYLON_COMBAT, result=ROWS)
    assert {*fates(state_of(game))} == {"samurai-1", "bikers-1"}
    game.apply(game.action("attack", unit="samurai-1", target="nra-unit-1"))
    assert {*fates(state_of(game))} == {"samurai-1", "nra-unit-1"}


def test_the_krylons_gain_by_nearing_a_city_and_more_by_holding_it():
    far, near, held = (lead(f"samurai {at}", city="0,0") for at in ("6,0", "1,0", "0,0"))
    assert far < near
    settings = {"city": "0,0", "phase": "jersey-combat"}
    assert lead("samurai 1,0", **settings) < lead("samurai 0,0", **settings)
    assert far < held


def test_a_city_is_worth_less_with_the_enemy_at_its_gates():
    besieged = lead("legion 0,0; guard-infantry 2,0", city="0,0")
    assert besieged < lead("legion 0,0; guard-infantry 6,0", city="0,0")


def test_a_front_draws_the_troops_away_from_a_nearer_city():
    game = field("legion 0,0; nra-unit -5,0; nra-unit 6,0", city="-5,0 6,0")
    start, goal = hx("0,0"), hx("6,0")
    usual, pushed = (
        game.map.distance(moves_under(doctrine, game)["legion-1"], goal)
        for doctrine in (EXPERT, EXPERT._replace(focus=(goal,)))
    )
    assert pushed < game.map.distance(start, goal) < usual


def test_the_plans_for_the_first_turn_land_in_different_places():
    game = hexnb.new("hack-and-sack", seed=1)
    while game.phase == "reinforcement":
        game.apply(game.hint().action)
    plans = doctrines(state_of(game), Random(1))
    assert plans[0] == ATTRITION and EXPERT in plans
    assert plans != doctrines(state_of(game), Random(2))
    assert len({str(moves_under(plan, game)) for plan in plans[:4]}) > 2
