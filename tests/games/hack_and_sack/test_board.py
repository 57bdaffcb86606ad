"""Hack & Sack's own controls, driven by the messages that a browser sends."""

import hexnb
from tests.playing import Hands


def board_for(phase, *pieces):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    for kind, h in pieces:
        game.place(kind, h)
    game.jump(phase=phase)
    return game, Hands(game.board())


def test_a_phase_ends_with_one_click():
    game, hands = board_for("krylon-movement", ("samurai", "0607"))
    hands.press("End phase")
    assert game.phase == "jersey-movement"


def test_after_a_move_the_nearest_waiting_unit_moves_with_one_click():
    pieces = ("samurai", "0607"), ("legion", "0718"), ("chariot", "0608")
    game, hands = board_for("krylon-movement", *pieces)
    hands.click("samurai-1", "0606", "0708")
    assert game.units["chariot-1"].hex == "0708" and hands.board.selected == "legion-1"


def test_a_click_on_a_ship_selects_it_and_a_drag_boards_it():
    game, hands = board_for("krylon-movement", ("samurai", "0607"), ("star-frigate", "0707"))
    hands.click("samurai-1", "star-frigate-1")
    assert hands.board.selected == "star-frigate-1" and not hands.parts["overlay"]["dialog"]
    hands.send(t="drop", piece="samurai-1", hex="0707")
    assert game.units["samurai-1"].carrier == "star-frigate-1"


def test_a_drag_boards_the_ship_that_it_ends_on():
    ships = ("star-frigate", "0707"), ("star-frigate", "0507")
    for n, (_, h) in enumerate(ships, 1):
        game, hands = board_for("krylon-movement", ("samurai", "0607"), *ships)
        hands.send(t="drop", piece="samurai-1", hex=h)
        assert game.units["samurai-1"].carrier == f"star-frigate-{n}"


def test_a_passenger_lands_and_walks_on_with_one_click_that_one_undo_takes_back():
    game, hands = board_for("krylon-movement", ("star-frigate", "0607"))
    game.place("samurai", "0607", carrier="star-frigate-1")
    hands.board.selected = "samurai-1"
    # Of its 3 MP, landing takes 1.
    assert "0907" in hands.parts["spots"] and "1007" not in hands.parts["spots"]
    hands.click("0907")
    assert (game.units["samurai-1"].hex, game.units["samurai-1"].spent) == ("0907", 3)
    game.undo()
    assert game.units["samurai-1"].carrier


def test_only_a_unit_with_a_choice_of_targets_needs_a_click():
    krylons = ("legion", "0718"), ("samurai", "0607")
    bikers = [("bikers", h) for h in ("0707", "0608", "0818")]
    game, hands = board_for("krylon-combat", *krylons, *bikers)
    hands.click("0608")
    hands.press("Roll the dice")
    fought = next(event for event in game.log if event.kind == "battle")
    assert fought.units == ("samurai-1", "bikers-2")


def test_a_counter_placed_at_set_up_can_be_taken_back():
    game = hexnb.new("hack-and-sack", seed=1, options={"setup": "free"})
    hands = Hands(game.board())
    hands.press("Senator")
    hands.click("1205", "1205")
    hands.press("Take back")
    assert "senator-1" not in game.units
    hands.click("1107")
    assert game.units["senator-1"].hex == "1107"


def test_setting_up_the_rest_leaves_no_city_empty():
    game = hexnb.new("hack-and-sack", seed=1, options={"setup": "free"})
    game.apply(game.action("deploy", unit="senator", to="1105"))
    Hands(game.board()).press("Set up the rest for me")
    assert set(game.map.hexes_of("city")) <= {unit.hex for unit in game.units.values()}


def test_a_loaded_ship_is_in_hand_then_its_fastest_passenger_and_at_last_the_ship_again():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    hands = Hands(game.board())
    assert hands.board.selected == "star-frigate-1"
    hands.send(t="escape")
    assert hands.board.selected is None
    hands.click("star-frigate-1", "1105")
    landed = []
    for _ in range(4):
        landed.append(game.units[hands.board.selected].kind)
        hands.click(min({*game.map.neighbors("1105")} & {*hands.parts["spots"]}))
    assert landed == ["chariot", "centurion", "samurai", "samurai"]
    assert hands.board.selected == "star-frigate-1"
