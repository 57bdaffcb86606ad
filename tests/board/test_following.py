"""What tells a player where the game stands: the prompt, the log, the report and the result."""

import ast
import re
from pathlib import Path

import pytest

import hexnb
from hexnb.board.citations import look_up
from hexnb.marks import Ring
from tests.board.test_board import sandbox
from tests.board.test_shows import against_expert, follow_hints
from tests.playing import GAMES, Hands, positions, short

DEADLY = {"tables": {"combat": {c: dict.fromkeys(range(1, 7), "Dx") for c in "12345"}}}


def texts(part):
    return [line["text"] for line in part["lines"]]


def test_the_head_names_who_plays_the_goal_and_who_is_ahead():
    game, hands = sandbox(("samurai", "0607"))
    game.position = {"score": {"krylon": 2, "jersey": 5}}
    head = hands.parts["head"]
    assert head["prompt"].startswith("Krylons to play.") and head["goal"]
    assert [side["name"] for side in head["score"] if side["ahead"]] == ["New Jersey"]
    hands.choose("Concede")
    assert hands.parts["overlay"]["dialog"]["text"].startswith("Krylons will lose.")


@pytest.mark.parametrize("name", GAMES)
def test_a_game_opens_with_its_goal(name):
    _, hands, _ = against_expert(name, short(name))
    goal = f"Goal: {hands.parts['head']['goal']}"
    assert hands.parts["report"]["blocks"][0]["text"] == goal
    hands.press("Hint", "Follow hint")
    assert goal not in str(hands.parts["report"])


def test_following_a_hint_shows_the_next_until_one_plays_for_oneself():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    hands = Hands(game.board())
    hands.press("Hint")
    for _ in range(3):
        advice, step = game.hint(), game.step
        assert hands.notice == f"Hint: {advice.reason}"
        hands.press("Follow hint")
        assert game.step == step + 1
    hands.press("End phase")
    assert "Hint" in hands.labels() and not hands.notice


def test_the_recap_has_all_the_enemys_kills_and_can_be_closed():
    hexes = [("0607", "0707"), ("0809", "0909"), ("0717", "0817"), ("0720", "0820")]
    pairs = [unit for a, b in hexes for unit in (("cossacks", a), ("bikers", b))]
    game, hands = sandbox(*pairs, ("legion", "1013"), overrides=DEADLY)
    hands.board.viewer = "krylon"
    game.jump(phase="jersey-combat")
    for n in range(1, 5):
        game.attack(f"bikers-{n}", f"cossacks-{n}")
    while game.to_act != "krylon":
        game.apply(game.actions()[0])
    report = hands.parts["report"]
    killed = [text.split(" is destroyed")[0] for text in texts(report) if "destroyed" in text]
    assert report["title"] == "Since your last move"
    assert sorted(killed) == [f"Cossacks {n}" for n in range(1, 5)]
    hands.send(t="press", key=report["close"]["key"])
    hands.click("legion-1")
    assert hands.parts["report"] is None


def test_ones_own_battle_leaves_its_card_and_a_mark_and_the_log_brings_the_card_back():
    game, hands = sandbox(
        ("samurai", "0607"), ("bikers", "0707"), phase="krylon-combat", overrides=DEADLY
    )
    hands.board.viewer = "krylon"
    hands.watch()
    hands.press("Roll the dice")
    (card,) = hands.parts["report"]["blocks"]
    assert (hands.parts["report"]["title"], card["result"]) == ("The last battle", "Dx")
    top = hands.board._display.layers._shown[-1]
    assert game.map.grid.center("0707") in [(getattr(s, "x", 0), getattr(s, "y", 0)) for s in top]
    game.jump(turn=5)
    assert hands.parts["report"] is None
    line = next(line for line in hands.parts["log"]["lines"] if line["kind"] == "battle")
    hands.send(t="press", key=line["key"])
    assert hands.parts["report"]["blocks"] == [card] and line["path"][-1] == "0707"


def test_the_log_is_grouped_by_turn_and_phase_and_a_known_line_is_not_sent_again():
    game, hands = sandbox(("samurai", "0607"), ("bikers", "0720"))
    game.move("samurai-1", "0707")
    old = hands.parts["log"]
    game.end_phase()
    sent = []
    hands.send(t="hello")
    hands.board.send = sent.append
    game.move("bikers-1", "0820")
    new = hands.parts["log"]
    headings = [line["text"] for line in new["lines"] if line["kind"] == "heading"]
    assert headings[-2:] == ["Turn 1: Krylon move", "Turn 1: Jersey move"]
    brief = sent[-1]["parts"]["log"]["lines"]
    assert sum(isinstance(line, dict) for line in brief) == 2
    assert [old["lines"][n] if isinstance(n, int) else n for n in brief] == new["lines"]


def test_a_citation_opens_its_rule():
    _, hands = sandbox(("samurai", "0607"))
    hands.send(t="cite", rule="II.1")
    assert "VP equal to its Attack" in hands.parts["report"]["blocks"][0]["text"]
    hands.send(t="cite", rule="HS-2")
    assert hands.parts["report"]["blocks"][0]["text"].startswith("Our ruling: There is no column 0")


def cited_in_source(name):
    """Find what looks like a section or a ruling among the strings of a game's rules."""
    folder = Path(hexnb.__file__).parent / "games" / name.replace("-", "_") / "rules"
    nodes = (n for path in folder.glob("*.py") for n in ast.walk(ast.parse(path.read_text())))
    strings = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    one = r"(H[SON]-\d+|[IVX]{2,}(\.\w)?|[IVX]\.\w|\d+(\.\d)+)"
    return {text for text in strings if re.fullmatch(rf"{one}(, {one})*", text)}


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_that_is_cited_can_be_read(name):
    *_, game = positions(hexnb.new(name, short(name), seed=1), 1, lively=True)
    cited = {event.rule for event in game.log} | cited_in_source(name)
    rules = {rule for citation in cited for rule in citation.split(", ")} - {"scenario"}
    assert len(rules) > 3 and sorted(rule for rule in rules if not look_up(name, rule)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_result_gives_who_won_why_and_how_and_a_rematch_with_sides_swapped(name):
    game, hands, _ = against_expert(name, short(name))
    start, seed = game.fork(), game.seed
    start.step = 0
    for _ in follow_hints(game, hands, lambda: False):
        pass
    result, names = hands.parts["result"], [side["name"] for side in hands.parts["head"]["score"]]
    winners = [names[game.sides.index(side)] for side in game.result.winners]
    assert result["reason"] == game.result.reason
    assert [each for each in names if each in result["headline"]] == winners
    assert result["sources"][0]["rows"] and result["chart"]["turns"][-1] == game.turn
    if name != "hot-spot":
        finals = [line["values"][-1] for line in result["chart"]["series"]]
        assert finals == pytest.approx([float(game.score[side]) for side in game.sides], abs=0.01)
    hands.choose("Swap sides")
    assert dict(game.players) == {game.sides[0]: "expert"} and game.to_act == game.sides[1]
    assert game.seed != seed and hands.parts["result"] is None
    game.step = 0
    assert game.position == start.position


def test_the_result_can_be_put_aside_and_a_rematch_keeps_the_seats():
    game, hands, _ = against_expert("hack-and-sack", "skirmish")
    game.concede("krylon")
    assert hands.parts["result"]["headline"] == "Victory: New Jersey"
    hands.choose("See the map")
    assert hands.parts["result"] is None
    hands.press("Show the result")
    hands.choose("Rematch")
    assert (game.result, game.step, dict(game.players)) == (None, 0, {"jersey": "expert"})


def test_replay_has_turn_marks_and_plays_by_itself_and_looking_changes_nothing():
    game, hands, shows = against_expert("hack-and-sack")
    for _ in follow_hints(game, hands, lambda: game.turn > 2):
        pass
    changes = []
    game.observe(changes.append)
    hands.choose("Replay")
    labels = hands.labels()
    marks = hands.parts["head"]["timeline"]["turns"]
    assert [turn for _, turn in marks] == [1, 2, 3]
    hands.press("Back")
    assert hands.labels() == labels, "no button moves under the pointer"
    hands.send(t="scrub", to=marks[1][0])
    assert hands.parts["head"]["turn"] == "Turn 2 of 15"
    shows.clear()
    hands.press("Play")
    for _ in range(40):
        hands.board._receive({"t": "shown", "at": hands.parts["revision"]})
    timeline = hands.parts["head"]["timeline"]
    assert timeline["at"] == timeline["last"] and "Play" in hands.labels() and len(shows) > 1
    hands.press("Back", "Play on from here", "Cancel", "Back to the game")
    assert changes == [] and game.step == game.last_step and len(game.lines) == 1


def test_a_download_during_a_replay_is_the_whole_game():
    game, hands, _ = against_expert("hack-and-sack", "skirmish")
    for _ in follow_hints(game, hands, lambda: game.turn > 1):
        pass
    hands.choose("Replay")
    hands.send(t="scrub", to=0)
    names = []
    hands.board.send = lambda message, *buffers: buffers and names.append(message["name"])
    hands.choose("Download")
    assert names == ["hack-and-sack-turn-2.json"]


def test_cells_draw_marks_and_read_clicks():
    game, hands = sandbox(("samurai", "0607"))
    board, clicks = hands.board, []
    hands.watch()
    board.observe(lambda change: clicks.append(change["new"]), "clicked")
    hands.click("0812", "0607")
    assert clicks == ["0812", "0607"]
    board.marks = [Ring("0812")]
    top = board._display.layers._shown[-1]
    assert game.map.grid.center("0812") in [(getattr(s, "x", 0), getattr(s, "y", 0)) for s in top]
    with pytest.raises(hexnb.HexnbError, match="9999"):
        board.marks = [Ring("9999")]
    assert list(board.marks) == [Ring("0812")]


@pytest.mark.parametrize("name", GAMES)
def test_the_enemys_reach_is_an_overlay_that_starts_off(name):
    hands = Hands(hexnb.new(name, seed=1).board("umpire"))
    hands.watch()
    before = len(hands.board._display.layers._shown[1])
    assert "reach" not in hands.board.overlays
    hands.choose("Enemy's reach")
    assert "reach" in hands.board.overlays
    assert len(hands.board._display.layers._shown[1]) > before
