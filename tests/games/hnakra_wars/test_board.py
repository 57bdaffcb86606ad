"""Hnakra Wars' own controls, driven by the messages that a browser sends."""

import pytest

import hexnb
from tests.games.hnakra_wars.helpers import fight
from tests.playing import Hands, pick


def board_for(phase, *pieces, **options):
    game = hexnb.new("hnakra-wars", "sandbox", seed=1, options={"seats": 1, **options})
    for kind, h in pieces:
        game.place(kind, h)
    game.jump(phase=phase)
    return game, Hands(game.board())


def test_a_plot_can_be_changed_until_it_is_committed():
    game, hands = board_for("movement", ("sword", "1010"))
    hands.click("1015", "1010", "1210")
    assert game.units["red-sword-1"].hex == "1010" and hands.board._session.controls.over
    hands.press("Commit orders")
    assert game.units["red-sword-1"].hex == "1210"


def test_a_tanks_reach_shows_its_facings():
    game, hands = board_for("movement", ("tank", "1010"))
    assert hands.parts["spots"]["1001"]["tip"] == "Can end here facing N, NE, NW"
    hands.click("1001")
    hands.press("Face NE", "Commit orders")
    assert (game.units["red-tank-1"].hex, game.units["red-tank-1"].facing) == ("1001", "NE")


def test_a_blast_preview_names_who_else_is_in_it_and_asks_before_hitting_a_friend():
    pieces = ("missiles", "1001"), ("hnakra", "1010"), ("sword", "1011"), ("hnakra", "1013")
    game, hands = board_for("attack", *pieces)
    spot = hands.parts["spots"]["1010"]
    assert (
        len(spot["covers"]) == 7 and "Red Sword 1" in spot["tip"] and "Hnakra 2" not in spot["tip"]
    )
    hands.click("1010")
    assert "your own Red Sword 1" in hands.parts["overlay"]["dialog"]["text"]
    assert not game.position["orders"]


def test_a_target_in_ones_own_hex_can_be_chosen():
    game, hands = board_for("attack", ("sword", "1010"), ("hnakra", "1010"))
    hands.click("neutral@1010")
    assert game.position["orders"]["red-sword-1"]["target"] == "hnakra-1"


def test_a_turn_plays_out_in_order_and_the_record_survives_its_burning():
    game, hands = board_for("attack", ("sword", "1010"), ("hnakra", "1010"))
    hands.click("neutral@1010")
    shows = hands.watch()
    hands.press("Commit orders")
    shown = [
        (phase["title"], scene.get("effect", ""))
        for scene in shows[0]["scenes"]
        for phase in scene["track"]["phases"]
        if phase["now"]
    ]
    assert list(dict.fromkeys(shown))[:4] == [
        ("Attack", ""),
        ("Yell", ""),
        ("Record", ""),
        ("Burn", "burn"),
    ]
    hands.choose("Sift the ashes")
    assert hands.notice.startswith("Record of turn 1") and hands.notice in str(game.log)


@pytest.mark.parametrize("jokes", [True, False])
def test_fallout_glows_until_waited_out_unless_jokes_are_off(jokes):
    game = hexnb.new("hnakra-wars", "short", seed=1, options={"seats": 1, "jokes": jokes})
    hands = Hands(game.board())
    assert ("Suicide" in [phase["title"] for phase in hands.parts["head"]["phases"]]) == jokes
    hands.press("Commit orders")
    assert (hands.parts["overlay"]["effect"] == "glow") == jokes
    if jokes:
        hands.press("Wait 20,000 years")
        assert hands.parts["overlay"]["effect"] == ""


def test_the_view_follows_the_counters_off_the_sheet():
    game = hexnb.new("hnakra-wars", "long", seed=1, options={"seats": 1})
    hands = Hands(game.board())
    game.edit("red-sword-1", hex="-300,104")
    hands.board.selected = "red-sword-1"
    assert set(game.reach("red-sword-1")) < {
        place["hex"] for place in hands.parts["sheet"]["places"]
    }


def test_a_rivals_secret_steps_send_the_board_nothing():
    game = hexnb.new("hnakra-wars", seed=1)
    board, changes = game.board(viewer="blue"), []
    Hands(board).send(t="hello")
    board.send = changes.append
    for _ in range(3):
        game.apply(game.actions()[0])
    assert not changes


@pytest.mark.parametrize("title", ["4. Potholes", "6. Coming soon"])
def test_a_card_tells_its_joke_in_the_launcher_and_cannot_be_started(title):
    launcher = hexnb.play()
    pick(launcher, "Hnakra Wars:Set up a game", f"Scenario:{title}")
    assert "Start" not in [button["label"] for button in launcher._menu.form["buttons"]]
    about = next(s.about for s in hexnb.scenarios() if s.title == title)
    assert (
        about in [row.get("about") for row in launcher._menu.form["rows"]] and launcher.game is None
    )


def test_the_end_gives_shared_points_as_decimals_and_offers_a_replay():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, players={"blue": "novice"})
    game.position = {"turn": 4, "units": [], "score": {"red": "13/2", "blue": 10}}
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay()
    assert "Red 6.5, Blue 10" in game.prompt
    hands = Hands(game.board())
    hands.choose("Replay")
    assert hands.parts["head"]["timeline"]


def test_a_blast_that_could_catch_nobody_is_ordered_only_after_a_warning():
    game, hands = board_for("attack", ("missiles", "1010"), ("hnakra", "1020"))
    charges = game.units["red-missiles-1"].charges
    assert "1015" not in hands.parts["spots"]
    hands.click("1015")
    assert "cannot kill anyone" in hands.parts["overlay"]["dialog"]["text"]
    hands.press("Yes, aim there", "Commit orders")
    assert game.units["red-missiles-1"].charges == charges - 1


def test_the_last_tab_has_the_legal_attacks_that_nobody_wants():
    def rare_buttons(kind):
        _, hands = board_for("attack", (kind, "1010"))
        hands.click("1010")
        return {offer.label for offer in hands.board._session.controls.more}

    assert {"Attack 1010", "Call it a day"} <= rare_buttons("missiles")
    assert "Attack unarmed" in rare_buttons("sword")


def test_one_click_fires_at_the_best_targets_and_risks_no_hross():
    units = "sword 1510", "hnakra 1510", "missiles 1501", "hnakra 1520"
    game, *_ = fight(*units, scenario="great-hunt", seats=1)
    hands = Hands(game.board())
    hands.press("Fire at the best targets")
    shots = [e.units for e in game.log if e.kind == "battle" and e.side == "red"]
    assert shots == [("red-sword-1", "hnakra-1"), ("red-missiles-1", "hnakra-2")] and game.turn == 2


def test_a_click_on_several_hneraki_takes_the_one_least_shot_at():
    pieces = *[("tommy-gun", "1005")] * 2, ("sword", "1010"), *[("hnakra", "1010")] * 2
    game, hands = board_for("attack", *pieces)
    hands.click("neutral@1010", "neutral@1010")
    assert [order["target"] for order in game.position["orders"].values()] == [
        *("hnakra-1", "hnakra-2")
    ]


def test_a_squad_that_is_spread_out_moves_together_or_one_by_one():
    game, hands = board_for("movement", ("sword", "1010"), ("knife", "1012"))
    assert hands.board.selected == "red-sword-1"
    hands.press("Move them all")
    hands.click("1015")
    assert [order["steps"][-1] for order in game.position["orders"].values()] == ["1015"] * 2
    hands.click("1010", "1012")
    assert hands.board.selected == "red-knife-1"
    hands.send(t="drop", piece="red@1012", hex="1010")
    hands.press("Commit orders")
    assert [unit.hex for unit in game.units.values()] == ["1015", "1010"]


def test_the_long_scenario_takes_one_click_a_turn():
    game = hexnb.new("hnakra-wars", "long", seed=1, players={"blue": "novice"})
    Hands(game.board()).press("Commit orders")
    assert (game.turn, game.phase) == (2, "movement")


def test_two_people_are_not_asked_for_targets_in_the_long_scenario():
    game = hexnb.new("hnakra-wars", "long", seed=1, options={"secrecy": False})
    Hands(game.board()).press("Commit orders", "Commit orders")
    assert (game.turn, game.phase) == (2, "movement")


@pytest.mark.parametrize(("scenario", "people"), [("skirmish", 1), ("great-hunt", 3)])
def test_a_plain_turn_takes_four_clicks_a_person_and_the_curtains(scenario, people):
    options = {"seats": max(2, people), "charge_chance": 6}
    players = {"blue": "novice"} if people == 1 else {}
    game = hexnb.new("hnakra-wars", scenario, seed=1, options=options, players=players)
    hands, seats = Hands(game.board()), game.sides[:people]
    curtains = {side: [f"Show the board for {side.capitalize()}"] * (people > 1) for side in seats}
    for side, h in zip(seats, ("1511", "1917", "1117"), strict=False):
        hands.press(*curtains[side], "Move them all")
        hands.click(h)
        hands.press("Commit orders")
    for side in seats:
        hands.press(*curtains[side], "Fire at the best targets")
    assert game.turn == 2 and {e.side for e in game.log if e.kind == "battle"} >= {*seats}


def test_the_longest_range_plots_first_and_one_click_sends_those_who_can_after_it():
    pieces = ("sword", "1010"), ("sword", "1210"), ("sword", "1528"), ("tommy-gun", "1410")
    game, hands = board_for("movement", *pieces)
    assert hands.board.selected == "red-tommy-gun-1"
    hands.click("1208")
    hands.press("Send 2 more to 1208")
    assert hands.board.selected == "red-sword-3"
    hands.press("Commit orders")
    assert [unit.hex for unit in game.units.values() if unit.side == "red"] == [
        *("1208", "1208", "1528", "1208")
    ]


def test_swords_in_a_hex_are_aimed_with_one_click_and_spread_their_blows():
    pieces = [("sword", "1010"), ("hnakra", "1010")] * 2 + [("tommy-gun", "1010")]
    game, hands = board_for("attack", *pieces)
    hands.click("neutral@1010")
    targets = {name: order["target"] for name, order in game.position["orders"].items()}
    assert targets == {"red-sword-1": "hnakra-1", "red-sword-2": "hnakra-2"}
    assert hands.board.selected == "red-tommy-gun-1"
    hands.press("Undo", "Red Sword 2")
    hands.click("neutral@1010")
    assert [*game.position["orders"]] == ["red-sword-2"]
