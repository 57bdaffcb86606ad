"""Lines of play, the record as tables and plots, and forks under other rules."""

import math

import pytest
from matplotlib.figure import Figure

import hexnb
from hexnb.registry import NAMES
from tests.games.hnakra_wars.helpers import GUN, fight
from tests.games.hot_spot.helpers import F, field, hx

# The first two dice of seed 1.
FIRST, SECOND = 1, 3


def sandbox(**settings):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, **settings)
    game.place("samurai", "0506")
    return game


def played(name, turns=2):
    game = hexnb.new(name, seed=1)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns)
    return game


def shape(game):
    return [(line.branched_at, line.last_step) for line in game.lines]


def test_playing_on_from_the_past_keeps_the_old_line():
    game = sandbox()
    game.move("samurai-1", "0606")
    game.end_phase()
    old = game.position, game.log
    game.step = 1
    assert (shape(game), game.last_step) == ([(0, 3)], 3)
    game.move("samurai-1", "0505")
    assert (shape(game), game.line, game.last_step) == ([(0, 3), (1, 2)], 1, 2)
    game.step = 0
    game.place("bikers", "0706")
    assert (shape(game), game.line) == ([(0, 3), (1, 2), (0, 1)], 2)

    seen = []
    game.observe(seen.append, "step")
    game.line = 0
    assert ((game.position, game.log), [change.new for change in seen]) == (old, [3])
    game.line = 1
    assert game.units["samurai-1"].hex == "0505"
    for wrong in (3, -1, "0", True):
        with pytest.raises(hexnb.HexnbError, match="from 0 to 2"):
            game.line = wrong
    assert game.line == 1


def test_what_was_only_undone_makes_no_line():
    game = sandbox()
    game.move("samurai-1", "0606")
    game.undo()
    game.move("samurai-1", "0505")
    assert shape(game) == [(0, 2)]
    game.step = 1
    game.undo()  # In the past, undo must not cost the future.
    game.place("bikers", "0706")
    assert shape(game) == [(0, 2), (0, 1)]


def test_a_refused_action_in_the_past_makes_no_line():
    game = sandbox()
    game.end_phase()
    game.step = 1
    with pytest.raises(hexnb.IllegalAction):
        game.move("samurai-1", ["0406"])
    assert (shape(game), game.step) == ([(0, 2)], 1)


@pytest.mark.parametrize("name", NAMES)
def test_find_step_gives_the_first_step_of_each_turn_and_phase(name):
    game, first = played(name), {}
    for step in reversed(range(game.last_step + 1)):
        game.step = step
        first[game.turn, None] = first[game.turn, game.phase] = step
    assert {turn for turn, _ in first} == {1, 2, 3}
    assert {key: game.find_step(*key) for key in first} == first
    assert game.step == 0
    with pytest.raises(hexnb.HexnbError, match="only in 1, 2, 3"):
        game.find_step(4)
    with pytest.raises(hexnb.HexnbError, match="did not wait in 'lunch', only in"):
        game.find_step(1, "lunch")


def test_log_frame_has_a_row_for_each_event_so_far():
    game = sandbox()
    game.edit("samurai-1", hex="0605")
    game.move("samurai-1", "0604", dice=[6])
    frame = game.log_frame()
    assert list(frame.text) == [event.text for event in game.log]
    assert list(frame.step[frame.kind == "edit"]) == [1, 2]
    row = frame[frame.forced].iloc[0]
    assert (row.step, row.turn, row.phase, row.side) == (3, 1, "krylon-movement", "krylon")
    assert (row.kind, row.rule, row.dice, frame.forced.sum()) == ("move", "VII", (6,), 1)
    game.step = 0
    assert (len(game.log_frame()), list(game.log_frame())) == (0, list(frame))


def dice(game):
    return [die.value for event in game.log for die in event.dice]


def test_luck_turns_low_dice_over_and_skips_forced_ones():
    game = sandbox(overrides={"tables": {"combat": {"2": {SECOND: "nr"}}}})
    game.place("bikers", "0706")
    game.place("samurai", "0605")
    game.place("samurai", "0505")
    game.move("samurai-2", "0604", dice=[6])
    game.move("samurai-3", "0604")
    game.remove("samurai-2")
    game.move("samurai-1", "0606")
    game.end_phase()
    game.attack("samurai-1", "bikers-1")
    assert dice(game) == [6, FIRST, SECOND]
    pips = (7 - FIRST) + SECOND
    luck = game.luck()
    assert list(luck.loc["krylon"]) == pytest.approx([2, pips, 7, (pips - 7) / math.sqrt(35 / 6)])
    assert list(luck.loc["jersey"]) == [0, 0, 0, 0]


def test_luck_in_hot_spot_gives_each_die_to_the_side_that_rolled():
    game = field("crawler -1,0; Z1 0,0", F)
    game.move("crawler-1", [hx("0,0"), hx("1,0")])
    game.apply(game.action("assault"))
    assert dice(game) == [FIRST]
    assert game.luck().pips.to_dict() == {"ziegler": FIRST, "technocrat": 0}


def test_luck_in_hnakra_wars_leaves_out_the_bites():
    game, gun, hnakra = fight(f"{GUN} 1010", "hnakra 1010")
    game.attack(gun, hnakra)
    game.end_phase()
    assert dice(game) == [FIRST, SECOND]
    assert list(game.luck().loc["red"][:3]) == [1, FIRST, 3.5]
    assert list(game.luck().rolls) == [1, 0]


def curves(game):
    ax = Figure().subplots()
    assert game.plot_score(ax) is ax
    return [line.get_xydata().tolist() for line in ax.lines]


def test_plot_score_shows_only_turns_that_were_played():
    game = sandbox()
    game.position = {"turn": 2, "score": {"krylon": 1, "jersey": 8}}
    assert curves(game) == [[[0, 0], [1, 1]], [[0, 0], [1, 8]]]
    game.position = {"score": {"krylon": 3, "jersey": 8}}
    assert curves(game)[0] == [[0, 0], [1, 1], [1.5, 3]]
    game.jump(turn=1)
    assert curves(game)[0] == [[0, 0], [0.5, 3]]


@pytest.mark.parametrize("name", ["hot-spot", "hnakra-wars"])
def test_plot_score_ends_at_the_final_score(name):
    game = played(name, None)
    assert all(game.score.values())
    assert [curve[-1] for curve in curves(game)] == [
        [game.turn, float(score)] for score in game.score.values()
    ]


def test_overrides_in_a_fork_touch_no_other_game():
    game = sandbox(overrides={"counters": {"bikers": {"defend": 2}}})
    game.place("bikers", "0606")
    changes = {"counters": {"samurai": {"attack": 6}}, "tables": {"combat": {"3": {1: "Ax"}}}}
    twin = game.fork(overrides=changes)
    odds = twin.odds("samurai-1", "bikers-1")
    assert (odds.column, odds.chances["Ax"] * 6) == ("3", 1)
    assert (twin.position, twin.last_step, twin.log) == (game.position, 0, ())
    assert twin.fork().counters["samurai"].marks["attack"] == "overridden"
    assert game.odds("samurai-1", "bikers-1").column == "1"
    fresh = sandbox(overrides={"counters": {"samurai": {"attack": 3}, "bikers": {"defend": 1}}})
    fresh.place("bikers", "0606")
    assert "Ax" not in fresh.odds("samurai-1", "bikers-1").chances
    assert sandbox().counters["samurai"].attack == 2


@pytest.mark.parametrize("name", NAMES)
def test_a_fork_under_the_same_rules_has_the_same_future(name):
    game = played(name, 1)
    twin = game.fork(options={}, overrides={})
    game.end_phase()
    twin.end_phase()
    assert twin.position == game.position


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"options": {"zone_of_control": False}}, "Did you mean 'zones_of_control'"),
        ({"options": {"zones_of_control": "no"}}, "True, False"),
        ({"overrides": {"counters": {"samurai": {"atack": 3}}}}, "attack"),
    ],
)
def test_a_fork_checks_its_changes(change, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        sandbox().fork(**change)


@pytest.mark.parametrize(("enemy", "passes"), [("bikers", True), ("senator", False)])
def test_without_zones_of_control_only_the_senator_stops_a_move(enemy, passes):
    game = sandbox(overrides={"map": {"rows": [" ".join("." * 16)] * 28}})
    game.place(enemy, "0706")
    free = game.fork(options={"zones_of_control": False})
    for each, expected in ((game, False), (free, passes)):
        each.move("samurai-1", "0606")
        assert bool(each.reach("samurai-1")) == expected
    assert (game.options["zones_of_control"], free.options["zones_of_control"]) == (True, False)


@pytest.mark.parametrize("name", ["hot-spot", "hnakra-wars"])
def test_without_secrecy_every_view_is_the_umpires(name):
    start = hexnb.new(name, seed=1)
    for game, hidden in ((start.fork(options={"secrecy": False}), False), (start, True)):
        game.players = dict.fromkeys(game.sides, "novice")
        game.autoplay(2)
        positions, logs = [], []
        for step in range(game.last_step + 1):
            game.step = step
            positions += [game.view(side).position != game.position for side in game.sides]
            logs += [game.view(side).log != game.log for side in game.sides]
        assert (any(positions), any(logs)) == (hidden, hidden)


@pytest.mark.parametrize("name", NAMES)
def test_each_decision_names_the_step_and_side_that_it_was_open_to(name, tmp_path):
    game = hexnb.new(name, seed=2)
    start = game.fork()
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns=1)
    for decision in game.decisions():
        assert (decision.step, decision.side) == (start.step, start.to_act)
        start.apply(decision.action)
    assert start.position == game.position
    game.save(tmp_path / "game.json")
    assert hexnb.load(tmp_path / "game.json").decisions() == game.decisions()


def test_an_edit_is_no_decision_and_a_concession_is_the_losers():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0606")
    game.concede("jersey")
    assert [(d.step, d.side, d.action.kind) for d in game.decisions()] == [(1, "jersey", "concede")]
    game.step = 1
    assert (game.to_act, game.decisions()) == ("krylon", [])
