"""Hot Spot's own controls, driven by the messages that a browser sends."""

import pytest

import hexnb
from hexnb.drawing.scene import extent
from tests.playing import Hands


def board_for(side, phase, *pieces, turn=2):
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for kind, h in pieces:
        game.place(kind, h)
    game.jump(turn=turn, phase=phase)
    return game, Hands(game.board(viewer=side))


def test_a_crustal_shows_each_move_as_a_ghost_with_its_collisions():
    pieces = ("two-hex-crustal", "1309"), ("one-hex-crustal", "1411")
    game, hands = board_for("ziegler", "ziegler-crustal-movement", *pieces)
    hands.click("crustal-f")
    spots = hands.parts["spots"]
    assert {h: spot["tip"] for h, spot in spots.items()} == {
        "1509": "Move: no collision",
        "1508": "Turn left and ram Crustal A: 1 collision",
        "1510": "Turn right: no collision",
    }
    assert all(len(spot["covers"]) == 2 for spot in spots.values())
    assert "Turn left and ram Crustal A" in hands.labels()
    hands.click("1508")
    assert game.bodies["crustal-f"].hexes == ("1409", "1410")
    assert hands.board.selected == "crustal-a"


def test_any_counter_of_a_twelve_high_hex_can_be_picked():
    pieces = [("hovercraft", "0909")] * 9 + [("crawler", "0909")] * 3
    game, hands = board_for("ziegler", "ziegler-combat", *pieces)
    game.jump(phase="technocrat-movement")
    hands.click("ziegler@0909")
    keys = [button["key"] for button in hands.buttons() if "face" in button]
    picked = []
    for key in keys:
        hands.board.selected = [u for u in game.units.values() if u.side == "ziegler"]
        hands.send(t="press", key=key)
        picked.append(hands.board.selected)
    assert len(set(picked)) == 12 and picked[:9] == [f"hovercraft-{n}" for n in range(1, 10)]


def test_only_the_picked_counters_move():
    game, hands = board_for("ziegler", "ziegler-movement", *[("hovercraft", "0909")] * 4)
    hands.click("ziegler@0909")
    for chip in [button for button in hands.buttons() if "face" in button][1::2]:
        hands.send(t="press", key=chip["key"])
    hands.send(t="drop", piece="ziegler@0909", hex="1009")
    assert {u.id for u in game.units.values() if u.hex == "1009"} == {
        "hovercraft-2",
        "hovercraft-4",
    }


def test_leaving_units_on_a_platform_that_will_break_up_is_warned_of():
    for turn, warned in ((3, False), (4, True)):
        pieces = ("attack-platform", "1109"), ("engineer", "1109")
        _, hands = board_for("technocrat", "technocrat-movement", *pieces, turn=turn)
        hands.press("End phase")
        assert ("Platform 1 will break up" in str(hands.parts["overlay"]["dialog"])) == warned


def test_stepping_into_molten_rock_asks_first():
    game, hands = board_for("ziegler", "ziegler-movement", ("hovercraft", "1009"))
    hands.click("1009", "1109")
    assert game.units
    hands.press("Yes, step in")
    assert not game.units


def test_the_odds_against_an_unseen_stack_say_what_is_unknown():
    pieces = ("crawler", "1009"), ("ziegler-infantry", "0909"), ("hovercraft", "0909")
    _, hands = board_for("technocrat", "technocrat-movement", *pieces)
    hands.click("1009")
    assert "Unknown: 1 counter under the top of 0909" in str(
        hands.parts["spots"]["0909"]["preview"]
    )


@pytest.mark.parametrize(("players", "turn"), [({"ziegler": "novice"}, 2), ({}, 1)])
def test_a_pause_that_hides_a_missing_engineer_is_kept_only_for_another_person(players, turn):
    game = hexnb.new("hot-spot", seed=1, players=players)
    crustal = game.bodies["crustal-a"]
    for rider in [unit for unit in game.units.values() if unit.hex in crustal.hexes]:
        game.remove(rider)
    game.place("crawler", crustal.hex)
    game.jump(phase="technocrat-movement")
    Hands(game.board(viewer="technocrat")).press("End phase")
    assert (game.turn, game.phase == "crustal-control") == (turn, turn == 1)


def test_next_unit_selects_all_of_a_stack_that_has_yet_to_move():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for h in ("0909", "0909", "0908"):
        game.place("crawler", h)
    game.jump(phase="technocrat-movement")
    game.move("crawler-3", "0909")
    hands = Hands(game.board("technocrat"))
    hands.press("Next unit")
    assert set(hands.board.selected) == {"crawler-1", "crawler-2"}


def test_a_counter_dragged_from_the_panel_moves_alone_and_asks_nothing():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for h in ("0909", "0909", "0908"):
        game.place("crawler", h)
    game.jump(phase="technocrat-movement")
    hands = Hands(game.board("technocrat"))
    hands.click("technocrat@0909")
    assert len(moved := hands.board.selected) == 2
    hands.send(t="press", key=[chip for chip in hands.buttons() if "carry" in chip][1]["carry"])
    hands.send(t="drop", hex="0908")
    assert [game.units[name].hex for name in moved] == ["0909", "0908"]


def test_the_board_closes_in_on_the_combats_and_draws_back_afterward():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for kind, h in (
        ("crawler", "0909"),
        ("crawler", "0909"),
        ("hovercraft", "0908"),
        ("hovercraft", "1008"),
    ):
        game.place(kind, h)
    game.jump(turn=2, phase="technocrat-movement")
    board = game.board("technocrat")
    usual = Hands(board).parts["overlay"]["legible"]
    game.move("crawler-1", "0908")
    game.move("crawler-2", "1008")
    assert Hands(board).parts["overlay"]["legible"] == usual
    game.end_phase()
    assert game.phase == "technocrat-combat" and Hands(board).parts["overlay"]["legible"] > usual
    game.end_phase()
    assert Hands(board).parts["overlay"]["legible"] == usual


def pick(hands, number):
    hands.send(t="press", key=[chip for chip in hands.buttons() if "face" in chip][number]["key"])


def test_infantry_splits_on_the_way_and_fans_out_by_clicks():
    game, hands = board_for("ziegler", "ziegler-movement", ("ziegler-infantry", "0809"))
    game.edit("ziegler-infantry-1", squads=3)
    hands.click("ziegler@0809", "0909", "ziegler@0909")
    hands.press("Split off a squad")
    pick(hands, 1)
    hands.click("1009", "ziegler@0909", "0908")
    assert {u.hex: u.squads for u in game.units.values()} == {"1009": 1, "0908": 2}


@pytest.mark.parametrize("counters", [8, 9])
def test_a_split_is_offered_only_where_there_is_room(counters):
    game, hands = board_for(
        "ziegler", "ziegler-movement", *[("ziegler-infantry", "0909")] * counters
    )
    game.edit("ziegler-infantry-1", squads=3)
    hands.board.selected = "ziegler-infantry-1"
    assert ("Split off a squad" in [b["label"] for b in hands.buttons()]) == (counters < 9)


def test_an_attacking_vehicle_drives_on_only_on_request():
    pieces = ("crawler", "0809"), ("ziegler-infantry", "0909")
    game, hands = board_for("technocrat", "technocrat-movement", *pieces)
    hands.click("technocrat@0809", "0909")
    assert not hands.parts["spots"]
    hands.press("Drive on")
    assert hands.parts["spots"]["1009"]["tip"] == "Move here, overrunning 0909"
    hands.click("1009")
    assert game.to_act == "ziegler"


def test_a_counter_buried_at_set_up_is_not_found_by_replaying_as_the_rival():
    game = hexnb.new("hot-spot", seed=1, options={"setup": "free"})
    while not any(action.unit == "hovercraft" for action in game.actions()):
        game.apply(game.actions()[0])
    for kind in ("hovercraft", "ziegler-infantry"):
        game.apply(game.action("deploy", unit=kind, to="0909"))
    game.apply(game.action("restack", unit="ziegler-infantry-1"))
    buried = game.step
    while game.to_act == "ziegler":
        game.apply(game.actions()[-1])
    hands = Hands(game.board("technocrat"))
    hands.send(t="press", key=hands.key("Replay"))
    tips = set()
    for stop in range(hands.parts["head"]["timeline"]["last"] + 1):
        hands.send(t="scrub", to=stop)
        tips |= {piece["tip"] for piece in hands.parts["pieces"] if piece["hex"] == "0909"}
        if game.step == buried - 2:
            assert [u.kind for u in game.view("technocrat").units.values()] == ["unknown"]
    assert any("infantry" in tip for tip in tips)
    assert not any("hovercraft" in tip.lower() for tip in tips)


def test_ziegler_does_nothing_in_three_clicks():
    game = hexnb.new("hot-spot", seed=1)
    Hands(game.board("ziegler")).press("End phase", "End phase", "End phase")
    assert game.to_act == "technocrat"


def test_a_lone_player_is_not_asked_about_platforms_that_are_gone():
    game = hexnb.new("hot-spot", "skirmish", seed=1, players={"ziegler": "novice"})
    game.place("engineer", "0703")
    for name in ("platform-1", "platform-2"):
        for rider in [u for u in game.units.values() if u.hex == game.bodies[name].hex]:
            game.remove(rider)
        game.remove(name)
    game.jump(phase="ziegler-second-movement")
    Hands(game.board("technocrat")).press("Let the computer play")
    assert game.phase == "technocrat-movement"


def test_a_click_on_friends_in_reach_joins_them():
    pieces = ("hovercraft", "0909"), ("hovercraft", "1009")
    game, hands = board_for("ziegler", "ziegler-movement", *pieces)
    hands.click("0909", "1009")
    assert {unit.hex for unit in game.units.values()} == {"1009"}


def test_one_click_picks_any_waiting_counter_and_the_rest_of_a_platform_follows():
    pieces = ("attack-platform", "1109"), ("crawler", "1109"), ("engineer", "1109")
    game, hands = board_for("technocrat", "technocrat-movement", *pieces)
    hands.press("Engineer in 1109")
    hands.click("1009", "0909")
    assert [game.units[name].hex for name in ("engineer-1", "crawler-1")] == ["1009", "0909"]


def test_the_hover_phase_tells_of_the_hovercraft_and_offers_no_attack():
    pieces = ("ziegler-infantry", "0909"), ("hovercraft", "0909")
    _, hands = board_for("ziegler", "ziegler-second-movement", *pieces)
    assert "cannot attack" in hands.board._session.controls.hint
    hands.click("0909")
    assert "cannot attack" in hands.board._session.controls.hint
    assert "up to 3 hexes of movement left" in str(hands.parts["panel"])


def test_the_overrun_question_closes_in_and_leaves_both_counters_in_sight():
    pieces = ("crawler", "0809"), ("ziegler-infantry", "0909")
    game, hands = board_for("ziegler", "technocrat-movement", *pieces)
    usual = hands.parts["overlay"]["legible"]
    game.apply(hexnb.Action("move", "crawler-1", "1009", path=("0909", "1009")))
    assert hands.parts["overlay"]["legible"] > usual
    assert [block["is"] for block in hands.parts["panel"]] == ["battle"]
    session = hands.board._session
    session.overlays = ()
    session.look()
    edge = game.map.grid.center("0909")[0] + 0.35
    assert all(extent(shape).left > edge for shape in session.controls.over)


def setting_up_units():
    game = hexnb.new("hot-spot", seed=1, options={"setup": "free"})
    while not any(action.unit == "hovercraft" for action in game.actions()):
        game.apply(game.actions()[0])
    hands = Hands(game.board("ziegler"))
    hands.press("Hovercraft")
    hands.click("0909")
    return game, hands


def test_at_set_up_a_click_on_a_stack_opens_it_and_a_button_adds_to_it():
    game, hands = setting_up_units()
    hands.click("0909")
    assert len(game.units) == 1
    hands.press("Add Hovercraft", "Add Ziegler infantry (2)")
    assert [(u.hex, u.squads) for u in game.units.values()] == [("0909", n) for n in (1, 1, 2)]


def test_at_set_up_a_counter_can_be_moved_and_taken_back_in_secret():
    game, hands = setting_up_units()
    hands.click("0909", "1009")
    assert [unit.hex for unit in game.units.values()] == ["1009"]
    hands.click("1009")
    hands.press("Take back")
    assert not game.units
    assert "overcraft" not in str(game.view("technocrat").log)


def test_at_set_up_a_crustal_can_be_taken_back_with_its_riders():
    game, hands = setting_up_units()
    h = game.bodies["crustal-a"].hex
    hands.click(h)
    hands.press("Move or take back a piece")
    hands.send(t="click", hex=h, piece="crustal-a")
    hands.press("Take back, with its units")
    assert "crustal-a" not in game.bodies and list(game.units) == ["hovercraft-1"]
    assert "1 hex to go" in game.prompt


def test_at_set_up_the_rivals_pieces_stay_put():
    game, _ = setting_up_units()
    while game.to_act == "ziegler":
        game.apply(game.actions()[-1])
    with pytest.raises(hexnb.IllegalAction, match="Technocrat is setting up"):
        game.apply(game.action("withdraw", unit="crustal-a"))


def test_end_turn_passes_up_the_second_move_unless_there_is_a_fight():
    pieces = ("hovercraft", "0909"), ("crawler", "1009")
    _, hands = board_for("ziegler", "ziegler-movement", *pieces)
    hands.click("ziegler@0909", "1009")
    assert "End phase and fight" in hands.labels() and "End turn" not in hands.labels()
    game, hands = board_for("ziegler", "ziegler-movement", *pieces)
    hands.press("End turn")
    assert game.phase == "technocrat-crustal-movement"


@pytest.mark.parametrize(
    ("side", "pieces"),
    [
        ("ziegler", [("ziegler-infantry", "0909")]),
        ("ziegler", [("one-hex-crustal", "1309"), *[("hovercraft", "1309")] * 9]),
        ("technocrat", [("hovercraft", "0909"), ("crawler", "1009")]),
    ],
    ids=["no hovercraft", "a roll for weight", "the Technocrat"],
)
def test_end_turn_is_not_offered_with(side, pieces):
    _, hands = board_for(side, f"{side}-movement", *pieces)
    assert "End phase" in hands.labels() and "End turn" not in hands.labels()
