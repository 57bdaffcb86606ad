"""The button that lands passengers as the expert would."""

import pytest

import hexnb
from hexnb.engine.history import HINT
from tests.playing import Hands

LAND = "Land them for me"
DROPS = "0710", "0803", "0417", "1214"


def flown(*drops, rules=(), **settings):
    game = hexnb.new("hack-and-sack", seed=1, **settings).fork(rules=rules, seed=1)
    hands = Hands(game.board())
    hands.press("Fill the pads", "Load the Frigates")
    assert LAND not in hands.labels()
    hands.click(*drops)
    return game, hands


def aboard(game):
    return [unit.carrier for unit in game.units.values() if unit.carrier]


def test_it_empties_only_the_ships_that_have_flown_and_one_undo_takes_that_back():
    game, hands = flown("0604")
    before = game.position
    hands.press(LAND)
    assert len(aboard(game)) == 12 and "star-frigate-1" not in aboard(game)
    assert game.units["star-frigate-1"].hex == "0604" and hands.board.selected == "star-frigate-2"
    assert game._table.timeline.now.by == HINT and LAND not in hands.labels()
    hands.press("Undo")
    assert game.position == before


def test_the_ships_fly_in_turn_and_then_each_passenger_can_land_with_a_click():
    game, hands = flown(*DROPS)
    for _ in range(16):
        ship = game.units[hands.board.selected].hex
        hands.click(min({*game.map.neighbors(ship)} & {*hands.parts["spots"]}))
    assert not aboard(game)


@pytest.mark.parametrize("die", [1, 6])
def test_its_orders_hold_however_the_traffic_rolls_fall(die):
    game, hands = flown(*DROPS)
    game._table.queue_dice([die] * 20)
    hands.press(LAND)
    assert not aboard(game) and not hands.notice
    assert {roll.value for e in game.log if e.kind == "move" for roll in e.dice} == {die}
    assert any(u.hex == "0811" and u.side == "krylon" for u in game.units.values()) == (die == 1)


def test_under_a_house_rule_that_rolls_it_stops_at_the_die():
    @hexnb.rule("enter")
    def ankles(move):
        if move.unit.kind != "star-frigate" and move.roll("ankle") == 6:
            move.eliminate()

    game, hands = flown("0710", rules=[ankles])
    hands.press(LAND)
    assert aboard(game).count("star-frigate-1") == 3 and LAND in hands.labels()


def test_it_says_so_if_the_expert_would_land_nobody():
    @hexnb.rule("enter")
    def quicksand(move):
        if move.unit.kind != "star-frigate":
            move.eliminate()

    game, hands = flown("0710", rules=[quicksand])
    hands.press(LAND)
    assert len(aboard(game)) == 16 and "keep them aboard" in hands.notice


def test_it_is_absent_without_hints_and_in_an_exercise():
    _, hands = flown("0710", hints=False)
    assert LAND not in hands.labels()
    exercise = hexnb.lessons.exercise("hack-and-sack", "first-landing")
    hands = Hands(exercise.game.board())
    hands.press("Load the Frigates")
    hands.click(max(h for h in hands.parts["spots"] if h.isdigit()))
    assert aboard(exercise.game) and LAND not in hands.labels()
