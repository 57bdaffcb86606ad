"""What is the same for house rules in every game: the turn's hooks, errors, files and workers."""

import json
import pickle
import traceback
from contextlib import suppress
from fractions import Fraction

import pytest

import hexnb
from tests.inside import rules_of
from tests.playing import GAMES, Hands

every_game = pytest.mark.parametrize("name", GAMES)


@hexnb.rule("phase")
def wages(start):
    """The first side earns a die's worth of points as each phase begins."""
    start.award(start.game.sides[0], start.roll("wages"))


@hexnb.rule("victory")
def ten_points(end):
    """Ten points win."""
    if end.game.score[end.game.sides[0]] >= 10:
        end.win(end.game.sides[0], "ten points")


def played(name, rules, turns=1, **terms):
    game = hexnb.new(name, seed=1, rules=rules, **terms)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns)
    return game


def paid(game):
    return [e for e in game.log if e.rule == "house rule wages" and e.dice]


@every_game
def test_each_phase_begins_once_and_is_logged_as_a_house_rule(name):
    game = played(name, [wages])
    phases = [e.phase for e in paid(game) if e.turn == 1]
    assert phases == list(rules_of(game).phases)
    assert f"House rule wages: {wages.function.__doc__}" in [e.text for e in game.log]
    assert all(e.text.startswith("House rule wages: Points for") for e in paid(game))
    assert {roll.label for e in paid(game) for roll in e.dice} == {"wages"}
    assert game.score[game.sides[0]] >= sum(e.dice[0].value for e in paid(game))


@every_game
def test_a_victory_rule_ends_the_game_after_a_phase(name):
    game = played(name, [wages, ten_points], None)
    assert (game.result.winners, game.log[-1].rule) == (game.sides[:1], "house rule ten_points")
    assert game.result.reason.endswith(": ten points.") and not game.actions()


def test_a_rules_dice_can_be_forced_and_counted():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1).fork(rules=[wages])
    game.place("samurai", "0606")
    game.place("bikers", "0706")
    game.jump(phase="krylon-movement")
    # Two phases begin: recovery, in which nothing happens, and combat.
    ends = game.outcomes(lambda g: g.end_phase())
    assert ends.chance(lambda g: g.score["krylon"] >= 11) == Fraction(3, 36)
    game.end_phase(dice=[6, 5])
    assert (game.phase, game.score["krylon"]) == ("krylon-combat", 11)


def test_a_phase_rule_places_and_removes():
    @hexnb.rule("phase")
    def relief(start):
        if start.phase == "jersey-movement":
            start.remove(start.game.units["bikers-1"])
            start.say(start.place("nra-unit", "0909", id="reserve").id)

    game = hexnb.new("hack-and-sack", "sandbox", seed=1, rules=[relief])
    game.place("bikers", "0706")
    game.end_phase()
    assert [(u.id, u.hex) for u in game.units.values()] == [("reserve", "0909")]


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda start: 1 / 0, "ZeroDivisionError"),
        (lambda start: start.award("jersy", 1), "Did you mean 'jersey'"),
        (lambda start: start.award("jersey", float("nan")), "Points must be a number"),
        (lambda start: start.place("samurai", "0706"), "cannot share 0706"),
        (lambda start: start.place("samurai", "0606", confused="yes"), "true or false"),
        (lambda start: setattr(start, "phase", "tally"), "cannot be assigned"),
        (lambda start: [start.roll("many") for _ in range(7)], "6 dice"),
        (lambda start: start.game.end_phase(), "game has no 'end_phase'"),
        (lambda start: start.turn, r"Write .game.turn. The hook offers phase, place\(\)"),
        (lambda start: start.game.units["bikers-1"].attack, r"game.counters\[unit.kind\]"),
        (lambda start: "text".turn, "AttributeError"),
    ],
)
def test_a_rule_that_raises_is_named_with_its_own_traceback_and_changes_nothing(slip, said):
    @hexnb.rule("phase")
    def clumsy(start):
        start.award("krylon", 1)
        slip(start)

    game = hexnb.new("hack-and-sack", "sandbox", seed=1).fork(rules=[clumsy])
    game.place("bikers", "0706")
    before = game.position, game.log
    with pytest.raises(hexnb.HexnbError, match=f"house rule clumsy failed.*{said}") as caught:
        game.end_phase()
    assert "in clumsy" in "".join(traceback.format_exception(caught.value))
    assert (game.position, game.log) == before


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: hexnb.rule("entre"), "Did you mean 'enter'"),
        (lambda: hexnb.rule(print), "Name the hook"),
        (lambda: hexnb.rule("enter")(lambda: None), "one argument"),
        (lambda: hexnb.new("hot-spot", rules=[played]), "played is no house rule"),
        (lambda: hexnb.new("classic", rules={"zones": "none"}), "options or overrides"),
    ],
)
def test_a_rule_that_is_badly_made_is_refused_at_once(make, said):
    with pytest.raises(hexnb.HexnbError, match=said):
        make()


@every_game
@pytest.mark.parametrize("file", ["game.json", "game.toml"])
def test_a_file_names_its_rules_and_plays_on_only_with_them(name, file, tmp_path):
    game, path = played(name, [wages]), tmp_path / file
    game.save(path)
    assert "wages" in path.read_text() and "award" not in path.read_text()
    bare = hexnb.load(path, 1, game.players)
    assert bare.position == game.position
    for play in (bare.autoplay, lambda: bare.fork().apply(bare.actions()[0])):
        with pytest.raises(hexnb.HexnbError, match=r"load\(path, rules=\[wages\]\)"):
            play()
    bare.save(path)  # It still names them.
    bare.fork(rules=[]).autoplay(1)
    again = hexnb.load(path, rules=[wages])
    assert again.position == game.position
    again.players = game.players
    for each in (game, again):
        each.autoplay(1)
    assert len(paid(again)) > 1
    if file.endswith("json"):
        assert again.log == game.log


def test_an_autosave_names_its_rules(autosaves):
    hands = Hands(hexnb.new("hack-and-sack", "skirmish", seed=1, rules=[wages]).board())
    hands.press("Hint", "Follow hint")
    (path,) = autosaves.iterdir()
    with pytest.raises(hexnb.HexnbError, match="Define wages"):
        hexnb.load(path).end_phase()
    assert hexnb.load(path, rules=[wages]).log == hands.board.game.log


@every_game
def test_the_rules_tab_and_the_sheet_name_them(name):
    game = hexnb.new(name, seed=1, rules=[ten_points])
    for page in (
        json.dumps(Hands(game.board()).parts["reference"]["Rules"]),
        hexnb.sheet(game).html,
    ):
        assert "House rule: ten_points" in page and "Ten points win." in page


@pytest.mark.slow
def test_forks_pickles_and_workers_keep_them():
    start = played("hnakra-wars", [wages, ten_points], 0)
    twin = pickle.loads(pickle.dumps(start.fork(options={"jokes": False})))
    twin.autoplay()
    assert twin.result.reason.endswith("ten points.")
    frame = hexnb.simulate(start, 8, jobs=2, progress=False).to_frame()
    assert set(frame.winners) == {"red"} and frame.turn.max() <= 3


def yields(move):
    yield move.stop()


@pytest.mark.parametrize(
    ("hook", "slip", "said"),
    [
        ("cost", lambda step: step.cost + 1, "step.cost = 2"),
        ("enter", lambda move: move.stop, "move.stop"),
        ("enter", lambda move: True, "move.stop"),
        ("enter", yields, "move.stop"),
        ("battle", lambda battle: -1, "battle.shift"),
        ("result", lambda battle: "DE", "battle.result ="),
        ("victory", lambda end: "red", "end.win"),
    ],
)
def test_an_answer_that_is_returned_is_not_lost_in_silence(hook, slip, said):
    with pytest.raises(hexnb.HexnbError, match=f"has no effect.*{said}"):
        played("classic", [hexnb.rule(hook)(slip)], 2, scenario="pocket")


@every_game
def test_a_rule_can_ask_for_the_previews_that_call_it(name):
    columns = []

    @hexnb.rule("battle")
    def curious(battle):
        with suppress(hexnb.IllegalAction):  # A blast is a battle that nobody could order.
            columns.append(battle.game.odds(battle.attackers[0], battle.defenders[0]).column)

    played(name, [curious], 2, scenario="pocket" if name == "classic" else "skirmish")
    assert columns


def test_a_rules_previews_leave_house_rules_out():
    @hexnb.rule("cost")
    def frozen(step):
        if "0707" in step.game.reach("samurai-1") and step.game.actions():
            step.cost = float("inf")

    game = hexnb.new("hack-and-sack", "sandbox", rules=[frozen])
    assert "0707" not in game.reach(game.place("samurai", "0706"))


def test_no_rules_can_be_given_as_none_and_a_lambda_is_asked_for_in_words(tmp_path):
    hexnb.new("classic", rules=None)
    hexnb.new("classic", rules=[hexnb.rule("enter")(lambda move: None)]).save(tmp_path / "a.json")
    with pytest.raises(hexnb.HexnbError, match=r"Define the same lambda.*rules=\[\.\.\.\]"):
        hexnb.load(tmp_path / "a.json").end_phase()


@pytest.mark.parametrize(
    ("name", "terms", "phase", "mover", "hider", "hexes"),
    [
        ("hot-spot", {}, "ziegler-movement", "hovercraft", "crawler", ("0809", "0909")),
        (
            "classic",
            {"rules": {"hidden": True, "stacking": 2}},
            "red-movement",
            None,
            None,
            ("0202", "0404"),
        ),
    ],
)
def test_a_rule_can_look_up_a_hidden_units_counter(name, terms, phase, mover, hider, hexes):
    moves = {}

    @hexnb.rule("cost")
    def wary(step):
        moves.update({u.kind: step.game.counters[u.kind].move for u in step.game.units.values()})

    game = hexnb.new(name, "sandbox", overrides=terms, rules=[wary])
    kinds = {counter.side: kind for kind, counter in game.counters.items()}
    unit = game.place(mover or kinds["red"], hexes[0])
    for _ in range(2):
        game.place(hider or kinds["blue"], hexes[1])
    game.jump(phase=phase)
    assert game.reach(unit) and moves["unknown"] > 0
