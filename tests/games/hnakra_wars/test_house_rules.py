"""The four hooks that the game calls itself. Positions lie down column 10, a hex to a row."""

import math
from fractions import Fraction as F

import pytest

import hexnb
from hexnb.games.hnakra_wars.rules.sequence import RULES
from tests.games.hnakra_wars.helpers import commit, dead, do, field, new, of, refused
from tests.inside import state_of
from tests.playing import Hands

both_editions = pytest.mark.parametrize("edition", [1, 2])
ROW_12 = {f"{column:02}12" for column in range(1, 31)}


def ruled(rules, *units, **settings):
    game, *names = field(*units, **{"seats": 1, **settings})
    return game.fork(rules=rules), *names


def potholes_in(hexes):
    @hexnb.rule("enter")
    def potholes(move):
        """A hross that enters a pothole stops on a 1 or 2."""
        if move.hex in hexes and move.roll("pothole") <= 2:
            move.stop()

    return potholes


def pits_in(hexes):
    @hexnb.rule("enter")
    def pits(move):
        if move.hex in hexes:
            move.eliminate()

    return pits


def costing(price, hexes=None):
    @hexnb.rule("cost")
    def toll(step):
        if hexes is None or step.hex in hexes:
            step.cost = price

    return toll


def favoring(columns=0, pips=0):
    @hexnb.rule("battle")
    def favor(battle):
        battle.shift(columns)
        battle.modify(pips)

    return favor


@hexnb.rule("result")
def thick_skin(roll):
    if roll.result != "miss" and roll.roll("skin") <= 3:
        roll.result = "miss"


# Entering


@both_editions
def test_a_pothole_is_rolled_for_when_the_move_is_carried_out(edition):
    game, sword = ruled([potholes_in(ROW_12)], "sword 1010", edition=edition)
    assert [game.reach(sword)[h] for h in ("1011", "1012", "1013")] == [1, 1, F(2, 3)]
    game.move(sword, "1014")
    assert not any(event.dice for event in game.log)
    ends = game.outcomes(lambda g: g.end_phase())
    assert {g.units[sword].hex: chance for chance, g in ends} == {"1014": F(2, 3), "1012": F(1, 3)}
    moved, stopped = of(commit(game, 2), "move", "house-rule")
    assert moved.text == "Red Sword 1 moves to 1012, on its way to 1014."
    assert (moved.path, moved.dice) == (("1010", "1011", "1012"), ())
    assert (stopped.rule, stopped.dice[0].label) == ("house rule potholes", "pothole")


def test_a_move_goes_round_a_pothole_if_it_has_the_mp():
    game, missiles = ruled([potholes_in({"1012"})], "missiles 1010")
    # It has 6 MP, and going round takes one more than going straight.
    assert (game.reach(missiles)["1015"], game.reach(missiles)["1016"]) == (1, F(2, 3))
    game.move(missiles, "1015")
    assert "1012" not in of(commit(game), "move")[0].path


def test_two_slight_risks_are_preferred_to_one_grave_one():
    @hexnb.rule("enter")
    def cracks(move):
        worst = 3 if move.hex == "1011" else 0 if move.hex in ("1010", "1012") else 1
        if move.roll() <= worst:
            move.stop()

    game, sword = ruled([cracks], "sword 1010")
    assert game.reach(sword)["1012"] == F(25, 36)


def test_a_tank_that_is_stopped_loses_its_turn_and_the_mp_left():
    game, tank = ruled([potholes_in(ROW_12)], "tank 1014")
    assert game.reach(tank)["1011"] == F(2, 3)
    game.move(tank, ["1013", "1012", "1011"])
    do(game, "turn", tank, choice="right")
    commit(game, 1)
    stopped = game.units[tank]
    assert (stopped.hex, stopped.facing, stopped.progress) == ("1012", "N", 2)


def test_a_charging_hnakra_falls_into_potholes_and_pits():
    units, terms = ("sword 1020", "hnakra 1010"), {"scare_chance": 0}
    game, _, hnakra = ruled([potholes_in({"1012"})], *units, **terms)
    assert game.reach(hnakra)["1020"] == F(2, 3)
    charge, stopped = of(commit(game, 1, 2), "move", "house-rule")
    assert (charge.path, charge.dice[0].value) == (("1010", "1011", "1012"), 1)
    assert (game.units[hnakra].hex, stopped.dice[0].value) == ("1012", 2)
    game, _, hnakra = ruled([pits_in({"1012"})], *units, **terms)
    assert (dead(commit(game, 1)), game.score["red"]) == ({hnakra}, 0)


def test_a_hross_is_lost_in_a_pit_and_nobody_is_fined():
    game, sword, _ = ruled([pits_in(ROW_12)], "sword 1510", "knife 1509", scenario="great-hunt")
    assert (game.reach(sword)["1512"], "1513" in game.reach(sword)) == (0, False)
    with refused("house rule pits"):
        game.move(sword, "1513")
    game.move(sword, ["1511", "1512", "1513"])
    events = of(commit(game), "move", "house-rule", "destroyed")
    assert [event.kind for event in events] == ["move", "house-rule", "destroyed"]
    assert (sword in game.units, game.score["red"]) == (False, 0)


def test_a_scared_hross_backs_into_a_pit():
    game, sword, _ = ruled([pits_in({"1015"})], "sword 1014", "hnakra 1001")
    # It charges to 1013 and tries a scare, and the sword panics.
    game.end_phase(dice=[1, 1, 1])
    assert dead(game.log) == {sword}


def test_a_rule_sees_the_unit_there_the_others_where_they_began_and_no_orders():
    seen = set()

    @hexnb.rule("enter")
    def watch(move):
        seen.add((*(u.hex for u in move.game.units.values()), len(move.game.position["orders"])))

    game, red, blue = ruled([watch], "sword 1010", "blue sword 2020", seats=2)
    game.move(red, ["1011"])
    game.end_phase()
    game.move(blue, ["2021"])
    seen.clear()
    game.end_phase()
    assert seen == {("1011", "2020", 0), ("1010", "2021", 0)}


def test_the_board_tells_the_chance_of_arriving():
    game, _ = ruled([potholes_in(ROW_12)], "sword 1010")
    spots = Hands(game.board()).parts["spots"]
    assert spots["1013"]["tip"] == "Chance of arriving: 67%" and not spots["1011"].get("tip")


# Prices


@pytest.mark.parametrize(("price", "farthest"), [(2, 3), (0.5, 12), (1 / 3, 18), (7, 0)])
def test_a_price_binds_reach_and_plots(price, farthest):
    game, missiles = ruled([costing(price)], "missiles 1001")
    assert max((game.map.distance("1001", h) for h in game.reach(missiles)), default=0) == farthest
    path = [f"10{row:02}" for row in range(2, farthest + 3)]
    with pytest.raises(hexnb.IllegalAction):
        game.move(missiles, path)
    for h in path[:-1]:
        do(game, "step", missiles, to=h)
    assert [action.kind for action in game.actions()] == ["end-phase"]


def test_a_forbidden_hex_stops_hrossa_and_hneraki():
    game, sword, _ = ruled([costing(math.inf, ROW_12)], "sword 1013", "hnakra 1005")
    assert not ROW_12 & {action.to for action in game.actions()}
    for order in ("1012", ["1012"], "1011"):
        with refused("house rule toll"):
            game.move(sword, order)
    assert of(commit(game, 1), "move")[0].path[-1] == "1011"


def test_a_tanks_fractions_count_toward_its_turn():
    game, tank = ruled([costing(0.5)], "tank 1020")
    game.move(tank, [f"10{row}" for row in range(19, 14, -1)])
    with refused("Turn Mode, HN-40"):
        do(game, "turn", tank, choice="left")
    do(game, "step", tank, to="1014")
    do(game, "turn", tank, choice="left")
    commit(game)
    assert (game.units[tank].hex, game.units[tank].facing) == ("1014", "NW")


@pytest.mark.slow
def test_free_steps_end_even_on_an_endless_map():
    game, sword, _ = ruled([costing(0)], "sword 1010", "hnakra 1011", scenario="long")
    assert len(game.reach(sword)) == 3 * 40 * 41
    do(game, "step", sword, to="1009")
    assert "1010" not in {action.to for action in game.actions()}
    assert game.map.distance("1011", of(commit(game), "move")[1].path[-1]) == 40


def test_prices_follow_the_position():
    @hexnb.rule("cost")
    def thaw(step):
        step.cost = step.game.turn + len(step.game.units) - 1

    game, sword = ruled([thaw], "sword 1001")
    assert max(h for h in game.reach(sword) if h < "1100") == "1011"
    game.end_phase()
    assert max(h for h in game.reach(sword) if h < "1100") == "1006"
    game.place("knife", "2020")
    assert max(h for h in game.reach(sword) if h < "1100") == "1004"


def test_a_plot_keeps_its_price_though_a_volunteer_leaves():
    @hexnb.rule("cost")
    def company(step):
        step.cost = 1 if len(step.game.units) > 1 else 9

    game, sword, knife = ruled([company], "sword 1001", "knife 2020")
    game.move(sword, "1011")
    do(game, "suicide", knife)
    commit(game)
    assert game.units[sword].hex == "1011"


@pytest.mark.parametrize("file", ["game.json", "game.toml"])
def test_a_plot_that_only_a_rule_allows_opens_without_it(file, tmp_path):
    toll = costing(0.5)
    game, sword = ruled([toll], "sword 1001")
    game.move(sword, "1021")
    game.save(tmp_path / file)
    bare = hexnb.load(tmp_path / file)
    assert bare.position == game.position and "<svg" in bare.to_svg()
    assert "Commit orders" in Hands(bare.board()).labels()
    assert not bare.fork(rules=[]).position["orders"]
    again = hexnb.load(tmp_path / file, rules=[toll])
    commit(again)
    assert again.units[sword].hex == "1021"


def test_a_failing_rule_is_not_taken_for_an_illegal_plot():
    @hexnb.rule("cost")
    def clumsy(step):
        step.cost = 1 / (2 - len(step.game.units))

    game, sword = ruled([clumsy], "sword 1001")
    game.move(sword, "1003")
    with pytest.raises(hexnb.HexnbError, match="house rule clumsy failed"):
        game.place("knife", "2020")


# Battles


def duel(rules, weapon="sword", **settings):
    return ruled(rules, f"{weapon} 1010", "hnakra 1010", phase="attack", **settings)


def kills(game, attacker, target):
    """Give the odds of a kill, having checked them against every fall of the dice."""
    chance = game.odds(attacker, target).losses.get(target, 0)
    ends = game.outcomes(lambda g: (g.attack(attacker, target), g.end_phase()))
    assert ends.chance(lambda g: target not in g.units) == chance
    return chance


@pytest.mark.parametrize(
    ("edition", "columns", "pips", "column", "sixths"),
    [
        # A sword kills a hnakra from 4 in either edition.
        (2, 1, 0, "13-15", 4),
        (2, 0, -1, "10-12", 2),
        (2, -9, 9, "3 or less", 0),
        (2, 9, -9, "19 or more", 6),
        (1, -1, 0, "6-8", 2),
        (1, 0, 2, "9-12", 5),
        (1, 9, -4, "70+", 4),
    ],
)
def test_a_battle_rule_moves_the_column_and_the_die(edition, columns, pips, column, sixths):
    game, sword, hnakra = duel([favoring(columns, pips)], edition=edition)
    odds = game.odds(sword, hnakra)
    assert odds.column == column and f"House rules: column {column}" in odds.working[0]
    assert kills(game, sword, hnakra) == F(sixths, 6)


def test_the_odds_count_a_rules_own_dice():
    @hexnb.rule("battle")
    def gust(battle):
        if battle.defenders[0].kind == "hnakra" and battle.roll("gust") <= 2:
            battle.shift(3)

    game, sword, hnakra = duel([gust, thick_skin])
    assert kills(game, sword, hnakra) == (F(1, 3) * 1 + F(2, 3) * F(1, 2)) / 2
    assert "column 19 or more (33%); column 10-12 (67%)" in game.odds(sword, hnakra).working[0]
    game.attack(sword, hnakra)
    events = of(commit(game, 1, 1, 3), "house-rule", "battle")[:3]
    assert [event.dice[0].label for event in events] == ["gust", "skin", "battle"]
    assert "X becomes miss" in events[1].text and hnakra in game.units
    assert events[2].text.endswith("Result: a miss.")


def test_a_blast_is_a_battle_too():
    units = "grenades 1010", "hnakra 1014"
    game, grenades, hnakra = ruled([favoring(1)], *units, phase="attack")
    # Strength 16 less 4 for range kills from 4, and the blast of 7 from 5. Each gains a column.
    assert kills(game, grenades, hnakra) == 1 - F(2, 6) * F(3, 6)


# The computer


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_keeps_out_of_pits_and_holds_hopeless_fire(level):
    moat = pits_in(field()[0].map.neighbors("1010"))
    game, sword, _ = ruled([moat], "sword 1010", "hnakra 1025")
    game.players = {"red": level}
    game.autoplay(1)
    assert game.units[sword].hex == "1010"
    for rules, fires in (([], True), ([favoring(-9)], False)):
        game, _, _ = duel(rules, "grenades")
        game.players = {"red": level}
        game.autoplay(1)
        assert bool(of(game.log, "order")) == fires


@both_editions
@pytest.mark.parametrize("level", ["random", "novice", "expert"])
def test_every_level_plays_under_all_the_hooks_at_once(level, edition):
    @hexnb.rule("cost")
    def drifts(step):
        step.cost = (0, 0.5, 1, 2, math.inf)[(int(step.hex) + step.game.turn) % 5]

    @hexnb.rule("enter")
    def cracks(move):
        if int(move.hex) % 7 == 0 and (die := move.roll()) <= 3:
            move.stop() if die > 1 else move.eliminate()

    @hexnb.rule("phase")
    def cull(start):
        if start.phase == "attack" and start.game.turn == 1:
            start.remove(next(u for u in start.game.units.values() if u.side == "blue"))

    rules = [drifts, cracks, cull, favoring(1, -1), thick_skin]
    game = hexnb.new("hnakra-wars", "skirmish", 1, rules=rules, options={"edition": edition})
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(2)
    assert game.result or game.turn == 3


# Playtests


def test_each_roll_names_the_column_that_it_was_read_on():
    game, grenades, hnakra = ruled([favoring(1)], "grenades 1010", "hnakra 1014", phase="attack")
    game.attack(grenades, hnakra)
    # Strength 16 less 4 for range, and then the blast of 7. Each gains a column.
    rolls = [(e.column, e.units) for e in of(commit(game, 1, 1), "battle", "blast")]
    assert rolls == [("13-15", (grenades, hnakra)), ("10-12", (grenades, hnakra))]


@pytest.mark.parametrize(("scenario", "red", "blue"), [("short", 0, 1), ("great-hunt", 3, 1)])
def test_the_lead_goes_by_what_the_scenario_counts(scenario, red, blue):
    game = new(scenario)
    game.position = game.position | {"score": {"red": 3, "blue": 1}, "unshared": {"blue": 1}}
    assert RULES.standing(state_of(game)) == {"red": red, "blue": blue}
