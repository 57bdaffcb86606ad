"""The four hooks that the game calls itself. Most moves go east along a causeway, one hex wide."""

import math
from fractions import Fraction as F

import pytest

import hexnb
from tests.games.hack_and_sack.helpers import (
    JERSEY_MOVE,
    KRYLON_COMBAT,
    E,
    at,
    do,
    events,
    field,
    hx,
    path,
    reach,
    refused,
    score,
    sites,
)
from tests.playing import Hands

CAUSEWAY = {"rest": "water", "land": " ".join(f"{q},0" for q in range(8))}
ROWS = ["Ax", "Ac", "nr", "Dc", "Dc", "Dx"]
both_levels = pytest.mark.parametrize("level", ["novice", "expert"])


def ruled(rules, *position, **settings):
    return field(*position, **settings).fork(rules=rules)


def potholes_in(spots):
    @hexnb.rule("enter")
    def potholes(move):
        """A unit that enters a pothole stops on a 1 or 2."""
        if move.hex in path(spots) and move.roll("pothole") <= 2:
            move.stop()

    return potholes


def pits_in(spots, worst=None):
    @hexnb.rule("enter")
    def pits(move):
        if move.hex in path(spots) and (worst is None or move.roll("pit") <= worst):
            move.eliminate()

    return pits


def costing(price, spots=None):
    @hexnb.rule("cost")
    def toll(step):
        if spots is None or step.hex in path(spots):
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
    if roll.result == "Dx" and roll.roll("skin") <= 3:
        roll.result = "Dc"


# Entering


def test_reach_outcomes_and_the_log_obey_a_pothole():
    game = ruled([potholes_in("1,0")], "samurai 0,0", **CAUSEWAY)
    assert reach(game, "samurai-1") == {"1,0": 1, "2,0": F(2, 3), "3,0": F(2, 3)}
    ends = game.outcomes(lambda g: g.move("samurai-1", hx("3,0")))
    assert {at(g, "samurai-1"): chance for chance, g in ends} == {"3,0": F(2, 3), "1,0": F(1, 3)}
    game.move("samurai-1", hx("3,0"), dice=[2])
    stopped, moved = game.log[-2:]
    assert (stopped.rule, stopped.dice[0].label) == ("house rule potholes", "pothole")
    assert (moved.units, moved.path) == (("samurai-1",), tuple(path("0,0 1,0")))
    assert not reach(game, "samurai-1") and not sites(game, "move")


def test_traffic_is_rolled_for_before_the_hex_is_entered():
    game = ruled([potholes_in("1,0")], "samurai 0,0", rest="water", land="0,0 2,0", road="1,0")
    assert reach(game, "samurai-1") == {"1,0": F(1, 2), "2,0": F(1, 3)}
    game.move("samurai-1", hx("2,0"), dice=[2, 6])
    assert at(game, "samurai-1") == "2,0"


def test_a_move_goes_round_a_pothole_if_it_has_the_mp():
    game = ruled([potholes_in("1,0")], "samurai 0,0")
    # It has 3 MP, and going round takes one more than going straight.
    assert [reach(game, "samurai-1")[spot] for spot in ("2,0", "3,0")] == [1, F(2, 3)]
    game.move("samurai-1", hx("2,0"))
    assert hx("1,0") not in events(game, "move")[-1].path


def test_a_unit_is_lost_in_a_pit_and_the_enemy_scores():
    game = ruled([pits_in("2,0")], "samurai 0,0", **CAUSEWAY)
    assert reach(game, "samurai-1") == {"1,0": 1, "2,0": 0}
    with refused("house rule pits"):
        game.move("samurai-1", hx("3,0"))
    game.move("samurai-1", path("1,0 2,0 3,0"))
    assert (at(game, "samurai-1"), score(game)) == (None, (0, 2))
    assert events(game, "destroyed")[0].path == (hx("2,0"),)


def test_a_ship_is_asked_for_its_cargo_and_takes_it_down():
    game = ruled([pits_in("1,0", 1)], "star-frigate 0,0; samurai aboard")
    game.move("star-frigate-1", path("1,0 2,0"), dice=[1])
    assert (len(game.units), score(game), len(events(game, "house-rule")[-1].dice)) == (
        0,
        (0, 5),
        1,
    )


def test_a_ship_that_is_stopped_over_a_unit_turns_back():
    game = ruled([potholes_in("2,0")], "star-frigate 0,0; samurai aboard; bikers 2,0")
    game.move("star-frigate-1", path("1,0 2,0 3,0"), dice=[1])
    assert (at(game, "star-frigate-1"), at(game, "samurai-1")) == ("1,0", "1,0")
    assert not reach(game, "star-frigate-1")


def test_a_landing_enters_its_hex():
    game = ruled([pits_in("1,0", 2), potholes_in("0,1")], "star-frigate 0,0; samurai aboard")
    assert [reach(game, "samurai-1")[spot] for spot in ("1,0", "0,1")] == [F(2, 3), 1]
    twin = game.fork()
    do(game, "unload", "samurai-1", "1,0", dice=[2])
    assert (set(game.units), score(game)) == ({"star-frigate-1"}, (0, 2))
    do(twin, "unload", "samurai-1", "0,1", dice=[2])
    assert at(twin, "samurai-1") == "0,1" and not reach(twin, "samurai-1")


@pytest.mark.parametrize(("rule", "end"), [(pits_in("1,0"), None), (costing(math.inf), "0,0")])
def test_a_random_step_is_a_step(rule, end):
    game = ruled([rule], "jersey-cow 0,0; bikers 0,2 confused", JERSEY_MOVE)
    do(game, "wander", "jersey-cow-1", dice=[E, E])
    assert at(game, "jersey-cow-1") == end


def test_a_retreat_is_not():
    rules = [pits_in("2,0"), costing(math.inf)]
    game = ruled(rules, "samurai 0,0; bikers 1,0", KRYLON_COMBAT, result="D-1", **CAUSEWAY)
    game.attack("samurai-1", "bikers-1")
    assert at(game, "bikers-1") == "2,0"


def test_a_pad_is_no_hex():
    @hexnb.rule("enter")
    def dizzy(move):
        move.eliminate()

    game = ruled([dizzy, costing(math.inf)], "star-frigate 7,0")
    assert reach(game, "star-frigate-1") == {"pad-b": 1}
    game.move("star-frigate-1", "pad-b")
    assert at(game, "star-frigate-1") == "pad-b"


def test_the_board_tells_the_chances():
    hands = Hands(ruled([pits_in("2,0", 2)], "samurai 0,0", **CAUSEWAY).board())
    hands.click("samurai-1")
    tips = [hands.parts["spots"][h]["tip"] for h in path("1,0 3,0")]
    assert tips == ["1 MP", "3 MP: 67% to arrive, 33% to be lost"]


# Prices


@pytest.mark.parametrize(("price", "farthest"), [(2, 1), (0.5, 6), (0, 6), (1.1, 2), (4, 0)])
def test_a_price_is_rounded_up_to_a_half_and_binds_reach_and_moves(price, farthest):
    game = ruled([costing(price)], "samurai 0,0", **CAUSEWAY)
    steps = [f"{q},0" for q in range(1, farthest + 2)]
    assert set(reach(game, "samurai-1")) == set(steps[:-1])
    with pytest.raises(hexnb.IllegalAction):
        game.move("samurai-1", list(map(hx, steps)))
    for spot in steps[:-1]:
        assert spot in sites(game, "move")
        game.move("samurai-1", hx(spot))
    assert not sites(game, "move")


def test_a_forbidden_hex_is_refused_in_the_rules_name():
    game = ruled([costing(math.inf, "1,0")], "samurai 0,0", **CAUSEWAY)
    assert not sites(game, "move") and "Nobody is waiting" in game.prompt
    for order in (hx("1,0"), path("1,0"), hx("2,0")):
        with refused("house rule toll"):
            game.move("samurai-1", order)


def test_a_landing_is_priced():
    rules = [costing(2, "1,0"), costing(4, "0,1"), costing(math.inf, "-1,0")]
    game = ruled(rules[:1], "star-frigate 0,0; samurai aboard")
    do(game, "unload", "samurai-1", "1,0")
    assert game.units["samurai-1"].spent == 2
    for rule, spot in zip(rules[1:], ("0,1", "-1,0"), strict=True):
        game = ruled([rule], "star-frigate 0,0; samurai aboard")
        assert len(sites(game, "unload")) == 5 and spot not in reach(game, "samurai-1")
        with refused("house rule toll"):
            do(game, "unload", "samurai-1", spot)


def test_the_listed_moves_follow_a_price_that_a_distant_unit_changes():
    @hexnb.rule("cost")
    def signal(step):
        if step.unit.kind == "samurai" and step.game.units["legion-1"].hex == hx("-5,0"):
            step.cost = math.inf

    game = ruled([signal], "samurai 5,0; legion -5,0")
    assert not sites(game, "move", "samurai-1")
    game.move("legion-1", hx("-4,0"))
    assert len(sites(game, "move", "samurai-1")) == 6


# Battles


def duel(rules, **settings):
    """Attack 2 against Defend 1, on column 2."""
    return ruled(rules, "samurai 0,0; bikers 1,0", KRYLON_COMBAT, **settings)


def kills(game):
    """Give the odds of a kill, having checked them against every fall of the dice."""
    chance = game.odds("samurai-1", "bikers-1").losses.get("bikers-1", 0)
    ends = game.outcomes(lambda g: g.attack("samurai-1", "bikers-1"))
    assert ends.chance(lambda g: "bikers-1" not in g.units) == chance
    return chance


@pytest.mark.parametrize(("shift", "column"), [(1, "3"), (-2, "-1"), (20, "Better"), (-9, "Worse")])
def test_a_shift_moves_the_column_within_the_table(shift, column):
    game = duel([favoring(shift)], cells={column: {6: "Dx"}})
    assert (game.odds("samurai-1", "bikers-1").column, kills(game)) == (column, F(1, 6))
    game.attack("samurai-1", "bikers-1", dice=[6])
    (battle,) = events(game, "battle")
    assert (battle.column, battle.units) == (column, ("samurai-1", "bikers-1"))


@pytest.mark.parametrize(
    ("pips", "city", "sixths"), [(2, "", 3), (-1, "", 0), (9, "", 6), (1, "1,0", 1), (2, "1,0", 2)]
)
def test_pips_add_to_the_die_along_with_a_citys(pips, city, sixths):
    assert kills(duel([favoring(pips=pips)], result=ROWS, city=city)) == F(sixths, 6)


def test_the_odds_count_a_rules_own_dice():
    @hexnb.rule("battle")
    def gust(battle):
        if battle.roll("gust") <= 2:
            battle.modify(5)

    game = duel([gust, thick_skin], result=ROWS)
    assert kills(game) == (F(1, 3) + F(2, 3) * F(1, 6)) / 2
    # The gust, the battle and the skin; then the Confused unit's step.
    game.attack("samurai-1", "bikers-1", dice=[1, 1, 3, E])
    assert "Dx becomes Dc" in str(game.log) and "Result Dc" in events(game, "battle")[0].text


def test_no_result_of_a_rules_hurts_a_distant_attacker():
    @hexnb.rule("result")
    def backfire(roll):
        roll.result = "Ax"

    game = ruled([backfire], "catapult 0,0; bikers 2,0", KRYLON_COMBAT)
    assert game.odds("catapult-1", "bikers-1").chances == {"nr": 1}


# The computer


def played(game, level):
    game.players = {"krylon": level}
    game.autoplay()
    return game


@both_levels
def test_the_computer_makes_for_a_city_unless_the_way_is_deadly(level):
    for rules, sets_out in (([], True), ([pits_in("1,0", 5)], False)):
        game = ruled(rules, "samurai 0,0", rest="water", land="0,0", road="1,0", city="2,0")
        moves = events(played(game, level), "move")
        assert bool(moves) == sets_out


@both_levels
def test_the_computer_picks_the_target_that_a_rule_favors(level):
    for weak in ("bikers-1", "bikers-2"):

        @hexnb.rule("battle")
        def grudge(battle, weak=weak):
            battle.modify(5 if battle.defenders[0].id == weak else -2)

        game = ruled([grudge], "samurai 0,0; bikers 1,0; bikers -1,0", KRYLON_COMBAT, result=ROWS)
        assert events(played(game, level), "battle")[0].units == ("samurai-1", weak)


@pytest.mark.parametrize("level", ["random", "novice", "expert"])
def test_every_level_plays_under_all_the_hooks_at_once(level, tmp_path):
    @hexnb.rule("cost")
    def drifts(step):
        step.cost = (0, 0.5, 1, 1, 1.3, 2, math.inf)[(int(step.hex) + step.game.turn) % 7]

    @hexnb.rule("enter")
    def cracks(move):
        if int(move.hex) % 7 == 0 and (die := move.roll()) <= 3:
            move.stop() if die > 1 else move.eliminate()

    @hexnb.rule("phase")
    def churn(start):
        if start.phase == "jersey-combat" and start.game.turn == 1:
            start.remove(next(u for u in start.game.units.values() if u.side == "jersey"))
            taken = {unit.hex for unit in start.game.units.values()}
            start.place("bikers", min(set(start.game.map.hexes_of("land")) - taken))
            start.award("krylon", 1 / 3)

    @hexnb.rule("victory")
    def curfew(end):
        if (end.game.turn, end.game.phase) == (2, "jersey-movement"):
            end.win("jersey", "curfew")

    rules = [drifts, cracks, favoring(1, -1), thick_skin, churn, curfew]
    game = hexnb.new("hack-and-sack", "skirmish", 1, rules=rules)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay()
    assert game.result.reason.endswith("curfew.") and game.score["krylon"] % 1 == F(1, 3)
    game.save(tmp_path / "game.json")
    assert hexnb.load(tmp_path / "game.json", rules=rules).position == game.position
