"""The novice's rules of thumb, in positions where the map leaves one right answer."""

from random import Random

import hexnb
from hexnb.engine.hexes import DIRECTIONS
from tests.games.hack_and_sack.helpers import KRYLON_COMBAT, events, field, hx


def played(game):
    game.players = {"krylon": "novice"}
    game.autoplay()
    return game


def test_it_goes_around_a_friend_to_get_nearer_a_city():
    # The garrison in the first city stays, and bars the straight way to the second.
    game = played(field("phalanx 0,0; samurai 1,0", city="1,0 5,0"))
    assert game.units["samurai-1"].hex == hx("1,0")
    assert game.map.distance(game.units["phalanx-1"].hex, hx("5,0")) == 4


def test_it_declares_a_battle_in_one_order():
    game = played(field("samurai 0,0; legion 1,-1; chariot 2,0; bikers 1,0", KRYLON_COMBAT))
    (declared,) = events(game, "declare")
    assert declared.units == ("samurai-1", "legion-1", "chariot-1", "bikers-1")


def test_it_finishes_a_plan_that_someone_else_began_against_two_defenders():
    # The legion touches only one of the two, so it cannot join them and must fight the third.
    units = "samurai 0,0; legion 2,0; bikers 1,0; bikers 0,1; bikers 3,0"
    game = field(units, KRYLON_COMBAT, result="nr")
    game.apply(game.action("attack", unit="samurai-1", target=["bikers-1", "bikers-2"]))
    assert events(played(game), "declare")[1].units == ("legion-1", "bikers-3")


def test_a_loaded_frigate_passes_over_cities_with_no_room_beside_them():
    def ring(q, r):
        return [(q + dq, r + dr) for dq, dr in DIRECTIONS]

    crowd = "; ".join(f"bikers {q},{r}" for q, r in sorted({*ring(-3, 0), *ring(-5, 0)}))
    game = field(f"star-frigate -1,0; legion aboard; {crowd}", city="-3,0 -5,0 5,0")
    view = game.view("krylon")
    order = hexnb.bot("novice")(view, view.actions(), Random(1))
    assert order.unit == "star-frigate-1"
    assert order.to == hx("3,0")  # All of its Move of 4, straight for the far city.


def test_a_house_rule_that_changes_nothing_changes_none_of_its_play():
    @hexnb.rule("cost")
    def same(step):
        pass

    @hexnb.rule("enter")
    def harmless(move):
        pass

    novices = {"krylon": "novice", "jersey": "novice"}
    plain = hexnb.new("hack-and-sack", "skirmish", seed=3, players=novices)
    ruled = hexnb.new("hack-and-sack", "skirmish", seed=3, players=novices, rules=[same, harmless])
    for game in (plain, ruled):
        game.autoplay()
    assert [d.action for d in ruled.decisions()] == [d.action for d in plain.decisions()]


def test_a_bot_may_hand_it_the_actions_in_any_order():
    game = field("phalanx 0,0", city="2,0")
    view = game.view("krylon")
    order = hexnb.bot("novice")(view, view.actions()[::-1], Random(1))
    assert (order.kind, order.to) == ("move", hx("2,0"))
