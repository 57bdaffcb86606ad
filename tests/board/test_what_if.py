"""The board's replay, edit mode, forced dice and downloads."""

import pytest

import hexnb
from hexnb.session import autosave
from tests.inside import to_json
from tests.playing import GAMES, Hands


def choose(hands, *labels):
    """Press buttons in the tabs, saying yes to any question."""
    for label in labels:
        hands.choose(label)
        if (dialog := hands.parts["overlay"]["dialog"]) and not dialog.get("curtain"):
            hands.press(hands.labels()[0])


def played(name, turns=2):
    game = hexnb.new(name, seed=1)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns)
    game.players = {game.sides[1]: "novice"}
    return game, Hands(game.board())


def samurai_game():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0605")
    return game, Hands(game.board())


@pytest.mark.parametrize("name", GAMES)
def test_the_timeline_shows_each_step_as_a_side_or_as_the_umpire(name):
    game, hands = played(name)
    end = game.position
    choose(hands, "Replay")
    hands.send(t="scrub", to=0)
    assert hands.parts["head"]["turn"].startswith("Turn 1") and not hands.parts["spots"]
    hands.press("Forward", "Forward", "Back")
    assert hands.parts["head"]["timeline"]["at"] == 1
    hands.send(t="scrub", to=20)
    then = game.fork()
    then.step = hands.board._session.timeline.now.index
    assert 20 <= then.step < game.step == game.last_step
    assert hands.board._session.state.units == then.view(game.sides[0]).units
    choose(hands, "Umpire")
    assert hands.board._session.state.units == then.units
    assert hands.parts["head"]["timeline"]["last"] == game.last_step
    hands.press("Back to the game")
    assert game.position == end and hands.board._session.side == game.sides[0]


def test_another_sides_secrets_are_not_replayed_unasked_or_counted():
    game, hands = played("hnakra-wars")
    choose(hands, "Replay")
    assert hands.parts["head"]["timeline"]["last"] < game.last_step
    hands.press("Blue")
    assert (
        hands.board._session.side == "red" and "secrets" in hands.parts["overlay"]["dialog"]["text"]
    )


def test_playing_on_from_the_past_keeps_the_old_line():
    game, hands = played("hack-and-sack")
    old = game.position
    choose(hands, "Replay")
    game.step = game.find_step(1, "jersey-movement")
    choose(hands, "Play on from here", "Let the computer play")
    assert game.line == 1 and game.to_act == "krylon"
    choose(hands, "Replay")
    hands.press("Line 0, to turn 3", "Back to the game")
    assert game.line == 1, "looking at a line does not choose it"
    choose(hands, "Replay", "Line 0, to turn 3", "Play on from here")
    assert game.position == old


@pytest.mark.parametrize(
    ("name", "label", "kind", "at", "to"),
    [
        ("hack-and-sack", "Bikers", "bikers", "0607", "0812"),
        ("hot-spot", "Ziegler infantry (3)", "ziegler-infantry", "0909", "1009"),
        ("hot-spot", "Long crustal", "long-crustal", "1405", "1413"),
        ("hnakra-wars", "Blue Tank", "tank", "0303", "2020"),
    ],
)
def test_edit_mode_adds_drags_and_removes_and_marks_the_log(name, label, kind, at, to):
    game = hexnb.new(name, "sandbox", seed=1)
    hands = Hands(game.board(viewer=game.sides[0]))
    choose(hands, "Edit the position")
    hands.press(label)
    hands.click(at)
    hands.press(label)
    hands.send(t="drop", piece=hands.parts["pieces"][-1]["id"], hex=to)
    assert [(p.kind, p.hex) for p in (*game.units.values(), *game.bodies.values())] == [(kind, to)]
    hands.click(to)
    hands.press("Remove")
    assert not game.units and not game.bodies
    assert [event.kind for event in game.log] == ["edit"] * 3
    hands.press("Undo", "Done editing")
    assert game.step == 2 and hands.board._session.side == game.sides[0]


def test_a_stack_that_does_not_fit_is_not_half_moved():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for h in ["0909"] * 3 + ["1009"] * 7:
        game.place("hovercraft", h)
    hands, before = Hands(game.board(viewer="umpire")), game.position
    choose(hands, "Edit the position")
    hands.send(t="drop", piece="ziegler@0909", hex="1009")
    assert "[9.1]" in hands.notice and game.position == before


def test_dice_forced_from_the_board_are_used_in_order_and_marked():
    game, hands = samurai_game()
    choose(hands, "Force dice")
    hands.press("6", "2")
    hands.click("0605", "0604")
    (roll,) = game.log[-1].dice
    assert (roll.value, roll.forced, game.units["samurai-1"].hex) == (6, True, "0605")
    assert hands.parts["panel"][0]["text"] == "Next dice: 2."


def test_a_download_uploads_into_another_boards_game():
    game, hands = played("hot-spot")
    sent = []
    hands.board.send = lambda message, buffers: sent.append((message["name"], buffers))
    choose(hands, "Download")
    ((name, buffers),) = sent
    other, others = samurai_game()
    second = other.board(viewer="krylon")
    others.board._receive({"t": "upload", "name": name, "revision": 0}, buffers)
    assert other.scenario.game == "hack-and-sack"
    others.press("Yes, open it")
    assert (name, other.position, other.log) == ("hot-spot-turn-3.json", game.position, game.log)
    assert second.viewer is None and Hands(second).parts["head"]["score"][0]["name"] == "Ziegler"
    assert ["samurai-1"] in [list(hexnb.load(entry.path).units) for entry in autosave.recent()]


def test_a_bad_upload_says_why_and_changes_nothing():
    game, hands = samurai_game()
    cut = to_json(game).encode()[:500]
    hands.board._receive({"t": "upload", "name": "cut.json", "revision": 0}, [cut])
    assert hands.notice.startswith("cut.json: Line") and game.units


def test_editing_an_earlier_position_from_a_replay_asks_first():
    game = hexnb.new("hack-and-sack", seed=1)
    game.end_phase()
    hands = Hands(game.board())
    hands.choose("Replay")
    hands.press("Back")
    hands.choose("Edit the position")
    assert "earlier position" in hands.parts["overlay"]["dialog"]["text"]
