"""House rules in a design's moves and battles. The chances are worked out by hand."""

import math
from fractions import Fraction

import pytest

import hexnb
from hexnb.games.classic.rules import combat, rolls
from tests.games.classic.helpers import battle, design, refused, where
from tests.inside import state_of
from tests.playing import DESIGNS, Hands

# One column of hexes, so that there is no way round.
LANE = {"rows": ".\n" * 7}
WALL = [f"0{x}04" for x in range(1, 7)]
TABLE = {
    "columns": ["1:2", "1:1", "2:1"],
    "rows": "AE AR NE\nAE AR DR\nAR NE DR\nAR NE DE\nNE DR DE\nNE DE DE\n",
}


def priced(cost, *hexes):
    @hexnb.rule("cost")
    def toll(step):
        if step.hex in hexes:
            step.cost += cost

    return toll


def trap(fate, most, *hexes):
    """Stop or eliminate a unit in these hexes, on a roll up to `most`."""

    @hexnb.rule("enter")
    def potholes(move):
        if move.hex in hexes and move.roll("pothole") <= most:
            getattr(move, fate)()

    return potholes


def favoring(columns=0, pips=0):
    @hexnb.rule("battle")
    def favor(battle):
        battle.shift(columns)
        battle.modify(pips)

    return favor


def turning(old, new):
    @hexnb.rule("result")
    def twist(outcome):
        if outcome.result == old:
            outcome.result = new

    return twist


@hexnb.rule("battle")
def surprise(battle):
    if battle.game.to_act == battle.attackers[0].side and battle.roll("surprise") >= 5:
        battle.shift(1)


@hexnb.rule("result")
def saving_throw(outcome):
    if outcome.result == "DE" and outcome.roll("save") >= 4:
        outcome.result = "DR"


def under(house, *units, **changes):
    return design(*units, **changes).fork(rules=house)


def duel(rules, **changes):
    """Set 4 against 3, which is 1:1."""
    terms = {"phase": "red-combat", "combat": TABLE, **changes}
    return under(rules, "foot 0403", "militia 0404", **terms)


def test_a_price_comes_on_top_of_the_ground_and_its_refusal_names_the_rule():
    game = under([priced(1, "0102")], "foot 0101", map={**LANE, "terrain": {"0102": "woods"}})
    assert set(game.reach("foot-1")) == {"0102"}
    with refused("house rule toll", "costs 4"):
        game.move("foot-1", "0103")
    game = under([priced(1, "0107")], "foot 0101", map=LANE)
    with refused("Movement", "costs 4"):
        game.move("foot-1", "0105")


def test_a_forbidden_hex_is_closed_even_to_the_minimum_move():
    game = under([priced(math.inf, "0102")], "foot 0101", map=LANE, rules={"minimum_move": True})
    assert not game.reach("foot-1")
    with refused("house rule toll", "may not enter 0102"):
        game.move("foot-1", "0102")


def test_free_steps_go_any_distance():
    free = hexnb.rule("cost")(lambda step: setattr(step, "cost", 0))
    assert len(under([free], "foot 0101").reach("foot-1")) == 48


def test_reach_outcomes_and_forced_dice_agree_on_potholes():
    game = under([trap("stop", 2, "0102", "0103")], "foot 0101", map=LANE)
    assert game.reach("foot-1") == {"0102": 1, "0103": Fraction(2, 3), "0104": Fraction(4, 9)}
    ends = game.outcomes(lambda g: g.move("foot-1", "0104"))
    assert {where(g)["foot-1"]: chance for chance, g in ends} == {
        "0102": Fraction(1, 3),
        "0103": Fraction(2, 9),
        "0104": Fraction(4, 9),
    }
    game.move("foot-1", "0104", dice=[3, 2])
    assert (game.log[-1].text, game.log[-2].rule) == (
        "Foot 1 moves from 0101 to 0103.",
        "house rule potholes",
    )
    assert not game.reach("foot-1")


def test_a_unit_goes_round_a_pothole_if_it_can():
    game = under([trap("stop", 2, "0403")], "foot 0402")
    assert (game.reach("foot-1")["0404"], game.reach("foot-1")["0405"]) == (1, Fraction(2, 3))
    game.move("foot-1", "0404")
    assert not any(event.dice for event in game.log)


def test_nothing_is_reached_beyond_a_sure_stop():
    game = under([trap("stop", 6, "0102")], "foot 0101", map=LANE)
    assert game.reach("foot-1") == {"0102": 1}
    with refused("house rule potholes", "sure to be stopped"):
        game.move("foot-1", "0103")


@pytest.mark.parametrize(("friend", "end"), [("0103", "0102"), ("0102", "0101")])
def test_a_unit_stopped_in_a_full_hex_goes_back_to_one_with_room(friend, end):
    game = under([trap("stop", 2, friend)], "foot 0101", f"horse {friend}", map=LANE)
    game.move("foot-1", "0104", dice=[1])
    assert (game.units["foot-1"].hex, game.units["foot-1"].moved) == (end, True)


def test_each_unit_of_a_stack_rolls_for_itself_and_room_is_checked_before_any_does():
    units = "foot 0101", "foot 0101", "horse 0104"
    game = under([trap("stop", 2, "0102")], *units, map=LANE, rules={"stacking": 2})
    both = ["foot-1", "foot-2"]
    assert game.reach(both) == {"0102": 1, "0103": Fraction(4, 9)}
    with refused("Stacking"):
        game.move(both, "0104", dice=[1, 6])
    game.move(both, "0103", dice=[1, 6])
    assert [where(game)[name] for name in both] == ["0102", "0103"]


def test_the_enemy_scores_for_a_unit_that_a_hex_swallows():
    mines = trap("eliminate", 1, "0102")
    game = under([mines], "foot 0101", map=LANE, victory={"per_unit": 2})
    assert game.reach("foot-1")["0102"] == Fraction(5, 6)
    game.move("foot-1", "0103", dice=[1])
    assert (dict(game.units), game.score["blue"], game.log[-1].path) == ({}, 2, ("0102",))


@pytest.mark.parametrize(("die", "score"), [(2, 0), (3, 1)])
def test_a_unit_that_is_stopped_in_an_exit_stays_on_the_map(die, score):
    terms = {"map": {**LANE, "exits": {"red": ["0102"]}}, "victory": {"per_exit": 1}}
    game = under([trap("stop", 2, "0102")], "foot 0101", **terms)
    game.apply(game.action("exit", unit="foot-1"), dice=[die])
    assert (game.score["red"], len(game.units), len(game.actions())) == (score, 1 - score, 1)


def test_an_exit_is_reached_by_the_risky_way_if_the_safe_one_leaves_nothing_to_pay():
    game = under([trap("stop", 2, "0403")], "foot 0402", map={"exits": {"red": ["0404"]}})
    game.apply(game.action("exit", unit="foot-1"), dice=[6])
    assert not game.units


def test_an_advance_enters_a_hex_and_a_retreat_does_not():
    mines = trap("eliminate", 6, "0103", "0104")
    game = battle("DR", "foot 0102", "militia 0103", map=LANE, rules={"advance": True})
    game = game.fork(rules=[mines])
    assert game.odds("foot-1", "0103").losses == {}
    game.attack("foot-1", "0103")
    assert game.hint().action.kind == "stay"
    game.apply(game.action("advance", unit="foot-1", to="0103"))
    assert where(game) == {"militia-1": "0104"}


@pytest.mark.parametrize(
    ("rule", "column", "sixths"),
    [
        (favoring(1), "2:1", {"NE": 1, "DR": 2, "DE": 3}),
        (favoring(-9), "1:2", {"AE": 2, "AR": 2, "NE": 2}),
        (favoring(pips=2), "1:1", {"NE": 2, "DR": 1, "DE": 3}),
        (turning("AR", "AL"), "1:1", {"AL": 2, "NE": 2, "DR": 1, "DE": 1}),
    ],
)
def test_odds_follow_a_shift_a_modifier_and_a_changed_result(rule, column, sixths):
    odds = duel([rule]).odds("foot-1", "0404")
    assert (odds.column, odds.chances) == (column, {c: Fraction(n, 6) for c, n in sixths.items()})


def test_shifts_are_added_up_before_the_tables_ends_apply():
    game = duel([favoring(2)], terrains={"clear": {"shift": -2}})
    assert game.odds("foot-1", "0404").column == "1:1"


def test_a_rules_dice_count_in_odds_outcomes_and_the_computers_sums():
    game = duel([surprise, saving_throw])
    # DE is 1 in 6 at 1:1 and 3 in 6 at 2:1, which comes up 1 in 3. Half are then saved.
    kill, odds = Fraction(5, 36), game.odds("foot-1", "0404")
    assert (odds.column, odds.losses) == ("1:1", {"militia-1": kill})
    assert "column 1:1 (67%) or 2:1 (33%)" in " ".join(odds.working)
    ends = game.outcomes(lambda g: g.attack("foot-1", "0404"), dict.fromkeys(game.sides, "novice"))
    assert ends.chance(lambda g: "militia-1" not in g.units) == kill
    state = state_of(game)
    fight = combat.assess(state, state.at["0403"], state.at["0404"])
    assert rolls.chances(state, fight) == pytest.approx(odds.chances)
    game.attack("foot-1", "0404", dice=[5, 4, 4])
    event = next(event for event in game.log if event.kind == "battle")
    assert (event.column, event.text[-5:], [die.value for die in event.dice]) == (
        "2:1",
        "(DR).",
        [4],
    )


def test_a_result_that_is_no_code_is_refused_and_changes_nothing():
    game = duel([turning("DE", "boom")])
    before = game.position
    with pytest.raises(hexnb.HexnbError, match=r"twist failed.*boom"):
        game.attack("foot-1", "0404", dice=[6])
    assert game.position == before


def test_the_board_shows_the_chance_of_arriving_and_the_shifted_column():
    hands = Hands(under([trap("stop", 2, "0102")], "foot 0101", map=LANE).board())
    hands.click("0101")
    assert "67% to arrive" in str(hands.parts["spots"]["0103"])
    hands.board.close()
    hands = Hands(duel([favoring(1)]).board())
    hands.click("0404")
    assert "Attack at 2:1" in hands.labels()
    hands.board.close()


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(
    "wall",
    [priced(math.inf, *WALL), trap("eliminate", 6, *WALL)],
)
def test_the_computer_walks_the_long_way_round_a_rules_wall(level, wall):
    game = under([wall], "foot 0103", turn_limit=6, victory={"hexes": {"0105": 3}})
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay()
    assert where(game) == {"foot-1": "0105"}


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(
    ("code", "rule", "attacks"), [("AE", turning("AE", "DE"), 1), ("DE", turning("DE", "AE"), 0)]
)
def test_the_computer_attacks_by_the_results_that_the_rules_leave(level, code, rule, attacks):
    game = battle(code, "foot 0403", "militia 0404").fork(rules=[rule])
    game.players = {"red": level}
    game.autoplay()
    assert sum(event.kind == "battle" for event in game.log) == attacks


@hexnb.rule("cost")
def blue_mud(step):
    step.cost += 2 * (step.unit.side == "blue")


@hexnb.rule("enter")
def blue_halt(move):
    if move.unit.side == "blue":
        move.stop()


@pytest.mark.parametrize(
    ("rules", "ground", "gap"),
    [([], {}, 5), ([blue_mud], {}, 3), ([blue_halt], {}, 3), ([], {"0106": "marsh"}, 2)],
)
def test_the_expert_stops_just_beyond_the_reach_that_the_rules_leave_an_enemy(rules, ground, gap):
    # The guards go 3 hexes in the clear, 1 under either rule and none through the marsh.
    lane, table = {**LANE, "terrain": ground}, {"columns": ["1:1", "2:1"], "rows": "AE DE\n" * 6}
    game = under(rules, "horse 0101", "guards 0107", map=lane, combat=table, score={"red": 9})
    game.apply(game.hint().action)
    assert game.map.distance(where(game)["horse-1"], "0107") == gap


def test_previews_and_the_way_chosen_tell_nothing_of_a_hidden_unit():
    def lurking(game):
        return any(unit.kind == "guards" for unit in game.units.values())

    @hexnb.rule("cost")
    def dread(step):
        step.cost += lurking(step.game)

    @hexnb.rule("enter")
    def ambush(move):
        if move.hex == "0403" and lurking(move.game):
            move.stop()

    @hexnb.rule("battle")
    def stiffening(battle):
        battle.shift(-lurking(battle.game))

    seen, ends = [], []
    for under_top in ("militia", "guards"):
        units = "foot 0402", "horse 0706", "militia 0707", f"{under_top} 0707"
        game = under([dread, ambush, stiffening], *units, rules={"stacking": 2, "hidden": True})
        view = game.view("red")
        seen.append((view.reach("foot-1"), view.odds("horse-1", "0707"), game.actions()))
        seen[-1] += (game.hint(),)
        game.move("foot-1", "0404")
        ends.append(where(game)["foot-1"])
    assert (seen[0], ends) == (seen[1], ["0404", "0403"])


@hexnb.rule("cost")
def patchy(step):
    step.cost = {0: 0, 1: math.inf, 2: step.cost + 0.5}.get(int(step.hex) % 13, step.cost)


@hexnb.rule("enter")
def mines(move):
    if int(move.hex) % 4 == 0 and (die := move.roll("mine")) <= 3:
        move.eliminate() if die == 1 else move.stop()


@hexnb.rule("phase")
def desertion(start):
    if start.game.units and start.roll("desertion") == 1:
        start.remove(min(start.game.units))
    start.award(start.game.sides[0], 0.5)


@hexnb.rule("victory")
def nightfall(end):
    if end.game.turn > 4:
        end.win(end.game.sides[-1], "night fell")


BUSY = [patchy, mines, surprise, favoring(pips=-1), saving_throw, desertion, nightfall]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["random", "novice", "expert"])
@pytest.mark.parametrize("name", DESIGNS)
def test_play_under_busy_rules_ends_and_its_save_opens(name, level, tmp_path):
    game = hexnb.new(DESIGNS[name], seed=3, rules=BUSY)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay()
    assert game.result.finished
    assert any(event.rule == "house rule mines" for event in game.log)
    game.save(tmp_path / "game.json")
    again = hexnb.load(tmp_path / "game.json", rules=BUSY)
    assert (again.position, list(again.log)) == (game.position, list(game.log))
