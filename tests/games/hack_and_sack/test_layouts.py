"""The master's layouts: what they find, and that their orders can be given."""

from random import Random

import pytest

import hexnb
from hexnb.engine.actions import END_PHASE
from hexnb.games.hack_and_sack.players.master import PLAYBOOK, attacks
from hexnb.games.hack_and_sack.players.master.annealing import Annealer
from hexnb.games.hack_and_sack.players.master.plans import LaidOut
from hexnb.games.hack_and_sack.players.master.style import STYLES
from hexnb.session.game import table_of
from tests.games.hack_and_sack.helpers import JERSEY_MOVE, KRYLON_COMBAT, at, field, hx, qr


def position(game):
    return table_of(game).position()


def laid_out(game):
    state = position(game).state
    return LaidOut(state, STYLES[state.phasing], 1)


def order(plan, game):
    return plan(position(game), game.actions(), Random(0))


def move(game, plan=None):
    """Give a layout's orders, short of ending the phase."""
    plan = plan or laid_out(game)
    while (action := order(plan, game)) != END_PHASE:
        game.apply(action)
    return game


def loses_all(game, attackers, defender):
    return game.odds(attackers.split(), defender).losses == {defender: 1}


def test_it_attacks_from_opposite_sides_where_only_that_kills():
    game = move(field("samurai -2,1; samurai 1,1; nra-unit 0,0", result="D-1"))
    assert loses_all(game, "samurai-1 samurai-2", "nra-unit-1")


def test_one_flight_lands_units_in_two_cities_that_are_far_apart():
    units = "star-frigate 0,0; phalanx aboard; phalanx aboard"
    game = move(field(units, city="-2,0 3,0"))
    assert {at(game, "phalanx-1"), at(game, "phalanx-2")} == {"-2,0", "3,0"}


def test_a_lift_takes_a_unit_into_a_city_without_a_traffic_roll():
    game = move(field("phalanx 1,0; star-frigate 1,1", city="0,0"))
    assert at(game, "phalanx-1") == "0,0"
    assert not any(event.dice for event in game.log)


def test_its_search_starts_from_the_experts_plan(monkeypatch):
    monkeypatch.setattr(Annealer, "run", lambda self, *_: self.layout.posts)
    units = "star-frigate -3,0; phalanx aboard; legion 4,0"
    game = move(field(units, city="0,0 5,0"))
    assert (at(game, "phalanx-1"), at(game, "legion-1")) == ("0,0", "5,0")


def test_a_unit_keeps_out_of_reach_of_an_attack_that_would_kill_it():
    game = move(field("lawyer 0,0; samurai -4,0; samurai -4,1", JERSEY_MOVE, result="Dx"))
    for samurai in ("-4,0", "-4,1"):
        assert game.map.distance(hx(samurai), game.units["lawyer-1"].hex) > 3 + 1


def test_when_traffic_holds_one_unit_up_another_tries_and_a_new_plan_agrees():
    game = field("legion 1,0; legion -1,0", city="0,0")
    plan, fresh = laid_out(game), laid_out(game)
    first = order(plan, game)
    assert qr(first.to) == "0,0"
    game.apply(first, dice=[6])
    second = order(plan, game)
    assert second.to == first.to and second.unit != first.unit
    assert order(fresh, game) == second


def test_it_takes_over_from_someone_who_has_moved_otherwise():
    game = field("legion 2,0; samurai -3,0", road="1,0", city="0,0")
    plan = laid_out(game)
    game.move("samurai-1", hx("-4,0"))
    assert at(move(game, plan), "legion-1") != "2,0"


def test_the_hopat_cong_come_as_a_pincer():
    game = field("chariot 0,0", JERSEY_MOVE, turn=3, result="D-1")
    if not any(action.kind == "deploy" for action in game.actions()):
        game.end_phase()
    plan = laid_out(game)
    game.apply(order(plan, game))
    game.apply(order(plan, game))
    assert loses_all(game, "hopat-cong-1 hopat-cong-2", "chariot-1")


def test_attackers_join_forces_where_only_the_odds_of_both_can_kill():
    units = "samurai 0,0; samurai 1,0; nra-unit 1,-1; senator 0,1"
    game = field(units, KRYLON_COMBAT, cells={"2": dict.fromkeys(range(1, 7), "Dx")})
    found = attacks.allot(position(game).state, STYLES["krylon"])
    assert [action.target for action in found] == ["nra-unit-1"] * 2


@pytest.mark.parametrize(("spot", "placed"), [("-4,0", ["pad-a"] * 4), ("0,0", [])])
def test_spares_go_only_where_a_frigate_can_fetch_them_and_no_more_than_it_holds(spot, placed):
    game, pads = field(f"star-frigate {spot}; star-frigate 0,1", "reinforcement"), []
    while (action := order(PLAYBOOK.usual, game)) != END_PHASE:
        pads.append(action.to)
        game.apply(action)
    assert pads == placed


def test_under_a_house_rule_it_chooses_among_doctrines():
    @hexnb.rule("enter")
    def mud(move):
        """Every move ends after one step."""
        move.stop()

    plain = field("legion 2,0", city="0,0")
    for game, lays_out in ((plain, True), (plain.fork(rules=[mud]), False)):
        assert isinstance(PLAYBOOK.plans(position(game), Random(1))[0], LaidOut) == lays_out
