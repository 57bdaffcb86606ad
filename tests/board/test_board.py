"""The board and the launcher, driven by the messages that a browser sends."""

import asyncio
import json
import threading
from base64 import b64decode
from datetime import date, timedelta
from xml.etree import ElementTree

import ipywidgets
import pytest

import hexnb
from tests.inside import boards_of
from tests.playing import Hands, pick


def sandbox(*units, phase="krylon-movement", **settings):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, **settings)
    for kind, h in units:
        game.place(kind, h)
    game.jump(phase=phase)
    return game, Hands(game.board())


def test_a_click_changes_the_traits_and_a_cell_changes_the_board():
    game, hands = sandbox(("samurai", "0607"))
    hands.click("0607")
    assert hands.board.selected == "samurai-1"
    assert set(hands.parts["spots"]) == set(game.reach("samurai-1"))
    hands.click("0707")
    assert game.units["samurai-1"].hex == "0707"
    game.edit("samurai-1", hex="0812")
    assert [(piece["id"], piece["hex"]) for piece in hands.parts["pieces"]] == [
        ("samurai-1", "0812")
    ]
    hands.board.selected = game.units["samurai-1"]
    assert set(hands.parts["spots"]) == set(game.reach("samurai-1"))


def test_a_click_lets_go_of_a_counter_only_if_a_click_took_it():
    _, hands = sandbox(("samurai", "0607"))
    hands.press("Next unit")
    hands.click("0607")
    assert hands.board.selected == "samurai-1"
    hands.click("0607")
    assert hands.board.selected is None


def test_reach_shows_the_chance_of_getting_through_traffic():
    _, hands = sandbox(("samurai", "0605"))
    hands.click("0605")
    assert hands.parts["spots"]["0604"]["tip"] == "1 MP, 1 traffic roll: 50% to arrive"


@pytest.mark.parametrize(
    ("name", "value"), [("selected", "samurai-9"), ("viewer", "x"), ("overlays", ["x"])]
)
def test_board_traits_refuse_unknown_names(name, value):
    _, hands = sandbox(("samurai", "0607"))
    with pytest.raises(hexnb.HexnbError, match="There is no"):
        setattr(hands.board, name, value)


def test_a_forbidden_click_says_why_with_the_rule():
    game, hands = sandbox(("samurai", "0507"))
    hands.click("0507", "0307")
    assert "land unit, and cannot enter 0307 (water). [VII]" in hands.notice
    assert game.units["samurai-1"].hex == "0507" and hands.board.selected == "samurai-1"


def test_a_step_that_would_lose_something_asks_first():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    game.place("hovercraft", "1009")
    game.jump(phase="ziegler-movement")
    hands = Hands(game.board("ziegler"))
    hands.click("1009", "1109")
    hands.press("Cancel")
    assert game.units


def test_a_stale_click_does_nothing():
    game, hands = sandbox()
    revision, key = hands.parts["revision"], hands.key("End phase")
    for _ in range(2):
        hands.send(t="press", key=key, revision=revision)
    assert (game.turn, game.phase) == (1, "jersey-movement")


def test_the_odds_and_the_column_show_before_any_die_is_rolled():
    game, hands = sandbox(
        ("samurai", "0607"), ("bikers", "0707"), ("centurion", "0507"), phase="krylon-combat"
    )
    hands.click("0607")
    preview = hands.parts["spots"]["0707"]["preview"]
    hands.click("0707")
    for panel in (preview, hands.parts["panel"]):
        assert "Attack 2 against Defend 1: column 2. Centurion +1: column 3." in json.dumps(panel)
    assert not any(event.dice for event in game.log)
    hands.press("Roll the dice")
    assert any(
        line["kind"] == "battle" and len(line["dice"]) == 1 for line in hands.parts["log"]["lines"]
    )


@pytest.mark.parametrize(("enemies", "rolled"), [(["0707"], True), (["0707", "0608"], False)])
def test_an_attack_that_leaves_no_choice_takes_one_click(enemies, rolled):
    bikers = [("bikers", h) for h in enemies]
    game, hands = sandbox(("samurai", "0607"), *bikers, phase="krylon-combat")
    assert any(block["is"] == "battle" for block in hands.parts["panel"]) == rolled
    hands.press("Roll the dice")
    assert any(event.kind == "battle" for event in game.log) == rolled
    assert ("must attack" in hands.notice) != rolled


def test_an_error_in_a_handler_is_shown_and_play_goes_on():
    game, hands = sandbox(("samurai", "0607"))
    game.observe(lambda _: 1 / 0, "units")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        hands.click("0607", "0707")
    game.unobserve_all()
    hands.click("0807")
    assert game.units["samurai-1"].hex == "0807" and not hands.notice


def test_showing_a_game_starts_no_computer_and_reuses_its_board():
    game = hexnb.new("hack-and-sack", seed=1, players={"krylon": "novice"})
    (first, _), (second, _) = game._repr_mimebundle_(), game._repr_mimebundle_()
    assert first == second and game.step == 0
    assert first["text/plain"] == "<board of Hack & Sack New Jersey>"
    assert b64decode(first["image/png"]).startswith(b"\x89PNG")
    Hands(boards_of(game)[0]).press("Let the computer play")
    assert game.to_act == "jersey"


def slow_player():
    """Give a player, the event that it sets on being asked, and the one that it waits for."""
    thinking, release = threading.Event(), threading.Event()

    def slow(view, actions, rng):
        thinking.set()
        release.wait(30)
        return actions[0]

    return slow, thinking, release


def test_the_board_answers_while_the_computer_thinks_and_a_cell_may_overtake_it():
    slow, thinking, release = slow_player()

    async def play():
        game, hands = sandbox(("samurai", "0607"), players={"krylon": slow})
        hands.press("Let the computer play")
        await asyncio.to_thread(thinking.wait, 30)
        hands.click("0607")
        assert hands.board.selected == "samurai-1" and hands.labels() == ["Pause", "Skip"]
        game.end_phase()
        release.set()
        while "Skip" in hands.labels():
            await asyncio.sleep(0.01)
        assert (game.units["samurai-1"].hex, game.to_act, hands.notice) == ("0607", "jersey", "")

    asyncio.run(asyncio.wait_for(play(), 60))


def test_an_undo_while_the_computer_thinks_throws_its_choice_away():
    slow, thinking, release = slow_player()

    async def play():
        game, hands = sandbox(("samurai", "0607"), players={"krylon": slow})
        before = game.position
        game.move("samurai-1", "0707")
        hands.press("Let the computer play")
        await asyncio.to_thread(thinking.wait, 30)
        game.undo()
        release.set()
        while "Skip" in hands.labels():
            await asyncio.sleep(0.01)
        assert (game.position, game.last_step - game.step, hands.notice) == (before, 1, "")

    asyncio.run(asyncio.wait_for(play(), 60))


def test_closing_a_board_releases_all_its_widgets():
    game, alive = hexnb.new("hack-and-sack", seed=1), ipywidgets.widgets.widget._instances
    game.board().close()
    before = set(alive)
    game.board().close()
    assert set(alive) == before and not boards_of(game)


def test_a_move_repaints_only_near_the_counter():
    game = hexnb.new("hack-and-sack", seed=1)
    game.jump(phase="krylon-movement")
    hands, sent = Hands(game.board()), []
    hands.board._display.layers._manager.send = lambda _, buffers: sent.append(
        sum(len(b) for b in buffers)
    )
    hands.send(t="ready", scale=40)
    game.move("star-frigate-1", "0008")
    assert sent[1] * 20 < sent[0]


def test_names_stay_text_in_svg():
    name = '<script>alert("x")</script> & \x00'
    game = hexnb.new("hack-and-sack", overrides={"map": {"cities": {"0812": name}}})
    texts = [node.text for node in ElementTree.fromstring(game.to_svg())]
    assert name[:-1] in texts


def test_the_recount_and_the_bragging_leave_the_game_alone():
    game = hexnb.new("hack-and-sack", seed=1)
    game.position = {"units": [], "phase": "tally"}
    for city in game.map.hexes_of("city"):
        game.place("legion", city)
    game.end_phase()
    hands, before = Hands(game.board()), (game.position, game.log)
    hands.press("Demand a recount")
    assert "scarlet W" in hands.notice and hands.parts["panel"][0]["text"].startswith("W")
    hands.press("Claim bragging rights")
    assert str(date.today() + timedelta(days=30)) in hands.notice
    assert (game.position, game.log) == before


@pytest.mark.parametrize("jokes", [True, False])
def test_a_dead_lawyer_earns_one_dance_unless_jokes_are_off(jokes):
    settings = {"options": {"jokes": jokes}, "players": {"jersey": "novice"}}
    game, hands = sandbox(
        ("samurai", "0607"), ("lawyer", "0707"), phase="krylon-combat", **settings
    )
    game.attack("samurai-1", "lawyer-1", dice=[6])
    assert ("Do a victory dance" in hands.labels()) == jokes
    if jokes:
        step = game.step
        hands.press("Do a victory dance")
        assert "judges" in hands.notice and game.step == step
        assert "Do a victory dance" not in hands.labels()


def test_the_launcher_starts_the_game_that_was_chosen():
    launcher = hexnb.play()
    pick(launcher, "Hack & Sack New Jersey:Set up a game", "Scenario:The Invasion")
    pick(launcher, "Krylons:Computer: random", "New Jersey:Person", "Set-up:Free", "Start")
    game = launcher.game
    assert (dict(game.players), game.phase) == ({"krylon": "random"}, "setup")
    Hands(launcher.children[-1]).press("Set up the rest for me", "End phase")
    assert (game.turn, game.to_act) == (1, "jersey")
    launcher.close()
    assert not boards_of(game)


def test_a_png_has_accented_letters():
    def picture(name):
        return hexnb.new("hack-and-sack", overrides={"map": {"cities": {"0812": name}}}).to_png()

    # A font draws the same box for every letter that it lacks.
    assert picture("é") != picture("è")


def test_a_small_board_leaves_the_setting_up_out_of_its_log():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.move(game.place("samurai", "0607"), "0707")
    game.place("legion", "0909")
    kinds = [
        [line["kind"] for line in Hands(game.board(small=s)).parts["log"]["lines"]]
        for s in (False, True)
    ]
    assert kinds == [["heading", "edit", "move", "edit"], ["heading", "move", "edit"]]


def test_undo_selects_the_unit_whose_move_it_takes_back():
    game, hands = sandbox(("samurai", "0607"), ("legion", "0609"))
    hands.click("samurai-1", "0707", "legion-1")
    hands.press("Undo")
    assert (hands.board.selected, game.units["samurai-1"].hex) == ("samurai-1", "0607")


@pytest.mark.parametrize("name", ["hot-spot", "hnakra-wars"])
def test_dragging_a_placed_piece_does_not_place_another(name):
    game = hexnb.new(name, seed=1, options={"setup": "free"})
    hands = Hands(game.board(game.to_act))
    hands.click(sorted(hands.parts["spots"])[len(hands.parts["spots"]) // 3])
    before, mine = game.position, hands.parts["pieces"][-1]
    there = next(h for h in hands.parts["spots"] if h != mine["hex"])
    hands.send(t="drop", piece=mine["id"], hex=there)
    assert game.position == before and "cannot be dragged now" in hands.notice
