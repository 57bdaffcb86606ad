"""House rules at each hook. Central is the ground, unless a test adds a body."""

import math
from fractions import Fraction

import pytest

import hexnb
from hexnb.games.hot_spot.rules.combat import clash_in
from hexnb.games.hot_spot.rules.sequence import RULES
from tests.games.hot_spot.helpers import (
    CENTRAL,
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    C,
    D,
    F,
    G,
    H,
    at,
    do,
    edit,
    events,
    field,
    full,
    hx,
    move,
    piece,
    qr,
    reach,
    refused,
    stack,
)
from tests.inside import state_of
from tests.playing import Hands

THIRD = Fraction(1, 3)
# Every way across Central, from west to east, enters one of these.
MIDDLE = "0,-1 0,0 0,1"


def potholes_in(spots):
    @hexnb.rule("enter")
    def potholes(move):
        if qr(move.hex) in spots.split() and move.roll("pothole") <= 2:
            move.stop()

    return potholes


def pits_in(spots, worst=6):
    @hexnb.rule("enter")
    def pits(move):
        if qr(move.hex) in spots.split() and move.roll("pit") <= worst:
            move.eliminate()

    return pits


def costing(price, spots=None, kind=None):
    @hexnb.rule("cost")
    def toll(step):
        if (not spots or qr(step.hex) in spots.split()) and kind in (None, step.unit.kind):
            step.cost = price

    return toll


def favoring(columns=0, pips=0):
    @hexnb.rule("battle")
    def favor(battle):
        battle.shift(columns)
        battle.modify(pips)

    return favor


@hexnb.rule("result")
def dug_in(roll):
    if roll.result == "X" and roll.roll("cover") <= 3:
        roll.result = "C"


def chance(reader, name, spot):
    return reader.reach(full(name))[hx(spot)]


def way(game):
    return " ".join(map(qr, events(game, "move")[-1].path))


# Entering


def test_a_pothole_stops_a_third_of_those_who_cross():
    game = field("Z1 -1,0", B, rules=[potholes_in(MIDDLE)])
    assert (chance(game, "z-1", "0,0"), chance(game, "z-1", "1,0")) == (1, 2 * THIRD)
    ends = game.outcomes(lambda g: move(g, "z-1", "1,0"))
    assert {at(g, "z-1"): p for p, g in ends} == {"1,0": 2 * THIRD, "0,0": THIRD}
    move(game, "z-1", "1,0", dice=[2])
    moved, stopped = game.log[-2:]
    assert (way(game), moved.dice, moved.units) == ("-1,0 0,0", (), (full("z-1"),))
    assert (stopped.rule, stopped.dice[0].label) == ("house rule potholes", "pothole")
    assert (piece(game, "z-1").spent, reach(game, "z-1")) == (1, set())
    with refused("house rules"):
        move(game, "z-1", "1,0")


def test_a_move_goes_round_a_pothole_if_it_has_the_points():
    game = field("hovercraft -1,0; Z1 -1,0", B, rules=[potholes_in("0,0")])
    assert (chance(game, "hovercraft-1", "1,0"), chance(game, "z-1", "1,0")) == (1, 2 * THIRD)
    move(game, "hovercraft-1", "1,0")
    assert "0,0" not in way(game).split() and piece(game, "hovercraft-1").spent == 3


def test_each_counter_of_a_group_meets_its_own_fate():
    rules = [pits_in("0,0", 1), potholes_in("0,0")]
    game = field("Z1 -1,0; Z2 -1,0; Z3 -1,0", B, rules=rules)
    # The first is lost, the second stopped, and the third gets through.
    move(game, "z-1 z-2 z-3", "0,0 1,0", dice=[1, 6, 1, 6, 6])
    assert [at(game, name) for name in ("z-1", "z-2", "z-3")] == [None, "0,0", "1,0"]
    assert (game.score[TECHNOCRAT], events(game, "destroyed")[0].rule) == (1, "house rule pits")


def test_a_counter_stopped_in_a_full_hex_goes_back_to_the_last_with_room():
    game = field("hovercraft -1,0; 9*Z1 0,0", B, rules=[potholes_in("0,0")])
    move(game, "hovercraft-1", "0,-1 0,0 1,0", dice=[1])
    assert (at(game, "hovercraft-1"), reach(game, "hovercraft-1")) == ("0,-1", set())


def test_an_overrun_that_is_stopped_becomes_an_attack():
    game = field("crawler -1,0; Z3 0,0", F, rules=[potholes_in(MIDDLE), pits_in("0,-1 0,1")])
    # It must not be stopped, and must then survive the assault, which kills on a 5 or 6.
    assert chance(game, "crawler-1", "1,0") == 4 * THIRD**2
    move(game, "crawler-1", "0,0 1,0", dice=[1])
    assert game.to_act == TECHNOCRAT
    game.end_phase(dice=[1])
    assert (events(game, "battle")[0].column, at(game, "crawler-1")) == ("1:1", "-1,0")


def test_a_hovercraft_lost_on_the_way_catches_no_engineers():
    game = field("hovercraft -1,0; engineer 1,0", D, rules=[pits_in("1,0", 3)])
    ends = game.outcomes(lambda g: move(g, "hovercraft-1", "1,0"))
    assert {tuple(g.units): p for p, g in ends} == {("engineer-1",): 0.5, ("hovercraft-1",): 0.5}


def test_riding_and_retreating_are_not_steps():
    rules = [pits_in("3,0 4,0"), costing(math.inf, "3,0 4,0")]
    game = field("one 5,0; Z1 5,0", A, rules=rules)
    move(game, "A", "4,0 3,0")
    assert at(game, "z-1") == "3,0"
    game = field("Z1 -1,0; T3 0,0", B, rules=[pits_in("-1,0")])
    move(game, "z-1", "0,0")
    game.end_phase(dice=[1])
    assert at(game, "z-1") == "-1,0"


def test_the_board_tells_the_chances_of_a_move():
    hands = Hands(field("Z1 -1,0", B, rules=[pits_in(MIDDLE, 3)]).board(ZIEGLER))
    hands.click(hx("-1,0"))
    spots = hands.parts["spots"]
    assert "50% to arrive, 50% to be lost" in spots[hx("1,0")]["tip"]
    assert "%" not in spots[hx("-1,1")]["tip"]


# Prices


@pytest.mark.parametrize(("price", "steps"), [(2, 1), (0.5, 4), (1 / 3, 6), (0.1, 20), (3, 0)])
def test_a_price_binds_a_move_made_in_stages(price, steps):
    game = field("Z1 0,0", B, rules=[costing(price)])
    for n in range(steps):
        move(game, "z-1", "0,0" if n % 2 else "1,0")
    assert reach(game, "z-1") == set()
    with refused("house rule toll"):
        move(game, "z-1", "0,1")


def test_a_forbidden_hex_is_neither_listed_nor_entered():
    game = field("hovercraft -1,0", B, rules=[costing(math.inf, MIDDLE)])
    assert reach(game, "hovercraft-1") == {"-1,1"}
    assert {qr(a.to) for a in game.actions() if a.kind == "move"} == {"-1,1"}
    for order in ("0,0", "1,0", "-1,1 0,1"):
        with refused("house rule toll"):
            move(game, "hovercraft-1", order)


def test_each_counter_of_a_group_pays_its_own_price():
    game = field("hovercraft -1,0; Z1 -1,0", B, rules=[costing(1.5, kind="hovercraft")])
    move(game, "hovercraft-1 z-1", "1,0")
    assert [piece(game, name).spent for name in ("hovercraft-1", "z-1")] == [3, 2]


def test_a_free_step_needs_no_points_and_still_counts_as_a_move():
    game = field("long 2,0 W; hovercraft 3,0; 6*Z1 2,0; Z1 0,0", D, rules=[costing(0)])
    assert reach(game, "z-7") == set()
    move(game, "hovercraft-1", "2,0")
    game.end_phase(dice=[1])
    assert piece(game, "L").damage == 1  # 13.2: stress, since a hovercraft has ended a move there.
    game = field("Z1 -1,0", B, rules=[costing(0, "0,0")])
    edit(game, "z-1", spent=2)
    assert reach(game, "z-1") == {"0,0"}


def test_prices_follow_the_position():
    @hexnb.rule("cost")
    def crowds(step):
        step.cost = len(step.game.units)

    game = field("Z1 -1,0", B, rules=[crowds])
    assert reach(game, "z-1") == CENTRAL - {"-1,0"}
    game.place("hovercraft", hx("1,0"))
    assert reach(game, "z-1") == {"0,-1", "0,0", "-1,1"}


@pytest.mark.parametrize("file", ["game.json", "game.toml"])
def test_a_fraction_of_a_point_is_saved(file, tmp_path):
    toll = costing(0.75)
    game = field("Z1 -1,0", B, rules=[toll])
    move(game, "z-1", "0,0")
    game.save(tmp_path / file)
    assert piece(hexnb.load(tmp_path / file), "z-1").spent == 0.75
    assert reach(hexnb.load(tmp_path / file, rules=[toll]), "z-1") == CENTRAL - {"0,0"}


# Battles


def results(game, attacker="crawler-1"):
    """Give the odds in sixths, having checked them against play and the computer's own sums."""
    odds = game.odds(full(attacker), hx("0,0"))
    ends = game.outcomes(lambda g: (move(g, attacker, "0,0"), g.end_phase()))
    for code, expected in odds.chances.items():
        said = f"Result {code}:"
        assert ends.chance(lambda g, said=said: said in events(g, "battle")[0].text) == expected
    move(joined := game.fork(), attacker, "0,0")
    state = state_of(joined)
    assert clash_in(state, game.to_act, hx("0,0")).chances(state) == odds.chances
    return odds.column, *(6 * odds.chances.get(code, 0) for code in ("NE", "C", "X"))


@pytest.mark.parametrize(
    ("columns", "pips", "expected"),
    [
        (0, 0, ("1:1", 2, 2, 2)),
        (1, 0, ("2:1", 1, 2, 3)),
        (-1, 0, ("1:2", 4, 1, 1)),
        (0, 1, ("1:1", 1, 2, 3)),
        (0, -2, ("1:1", 4, 2, 0)),
        (9, -9, ("4:1", 0, 6, 0)),
        (-9, 9, ("1:3", 0, 6, 0)),
    ],
)
def test_a_battle_rule_moves_the_column_and_the_die(columns, pips, expected):
    assert results(field("crawler 1,0; Z3 0,0", F, rules=[favoring(columns, pips)])) == expected


def test_a_shift_starts_from_the_edge_of_the_table():
    game = field("T3 1,0; Z1 0,0", F, rules=[favoring(-1)])
    assert results(game, "t-1")[0] == "3:1"


def test_the_odds_count_a_rules_own_dice():
    @hexnb.rule("battle")
    def gust(battle):
        if battle.roll("gust") <= 2:
            battle.shift(3)

    game = field("crawler 1,0; Z3 0,0", F, rules=[gust, dug_in])
    # A third at 4:1 (0, 1, 5) and the rest at 1:1 (2, 2, 2). Then half of each X becomes a C.
    assert results(game) == ("1:1", 4 * THIRD, Fraction(19, 6), Fraction(3, 2))
    move(game, "crawler-1", "0,0")
    game.end_phase(dice=[1, 6, 3])
    assert (stack(game, "0,0"), events(game, "battle")[0].column) == (["Z2"], "4:1")
    assert "X becomes C" in events(game, "house-rule")[-1].text


def test_lone_engineers_and_close_assaults_are_not_battles():
    @hexnb.rule("result")
    def truce(roll):
        roll.result = "NE"

    rules = [truce, favoring(-9, -9)]
    game = field("Z1 1,0; engineer 0,0", B, rules=rules)
    assert results(game, "z-1") == ("automatic", 0, 0, 6)
    game = field("crawler -1,0; Z3 0,0", F, rules=rules)
    move(game, "crawler-1", "0,0 1,0")
    do(game, "assault", dice=[5])
    assert at(game, "crawler-1") is None


# The turn


def test_a_phase_rule_places_removes_and_awards():
    @hexnb.rule("phase")
    def tide(start):
        if start.phase == B:
            start.remove("crustal-a")
            start.place("two-hex-crustal", hx("4,0"), facing="E")
            start.place("ziegler-infantry", hx("4,0"), squads=2)
            start.award(TECHNOCRAT, 0.5)

    game = field("one 4,0; Z3 4,0", A, rules=[tide])
    game.end_phase()
    assert (list(game.bodies), stack(game, "4,0")) == (["crustal-f"], ["Z2"])
    assert game.score == {ZIEGLER: 0, TECHNOCRAT: 0.5}


def test_a_victory_rule_ends_the_game_after_a_phase():
    @hexnb.rule("victory")
    def foothold(end):
        if end.game.phase == G and stack(end.game, "0,0") == ["engineer"]:
            end.win(TECHNOCRAT, "a foothold")

    game = field("engineer 1,0; crawler 1,0; Z1 -1,0", F, victory=True, rules=[foothold])
    move(game, "engineer-1", "0,0")
    game.end_phase()
    assert (game.result.winners, game.phase) == ((TECHNOCRAT,), G)


# Secrets


def hovercraft_in(game):
    return any(unit.kind == "hovercraft" for unit in game.units.values())


def test_a_preview_tells_nothing_of_what_is_hidden():
    @hexnb.rule("cost")
    def smoke(step):
        step.cost = 3 if hovercraft_in(step.game) else 1

    @hexnb.rule("enter")
    def mines(move):
        if qr(move.hex) == "0,0" and hovercraft_in(move.game):
            move.eliminate()

    @hexnb.rule("battle")
    def screen(battle):
        battle.shift(-hovercraft_in(battle.game))

    seen, ends = [], []
    for hidden in ("Z2", "hovercraft"):
        game = field(f"crawler -1,0; Z1 -1,1; {hidden} -1,1", F, rules=[smoke, mines, screen])
        view, hands = game.view(TECHNOCRAT), Hands(game.board(TECHNOCRAT))
        hands.click(hx("-1,0"))
        previews = view.reach("crawler-1"), view.odds("crawler-1", hx("-1,1"))
        seen.append((*previews, game.actions(), game.hint(), hands.parts["spots"]))
        move(game, "crawler-1", "1,0")
        ends.append(at(game, "crawler-1"))
    # An order does not steer around a danger that its side cannot know of.
    assert seen[0] == seen[1] and ends == ["1,0", None]


def test_only_the_umpire_reads_the_ids_in_a_battle():
    game = field("crawler 1,0; Z3 0,0", F)
    move(game, "crawler-1", "0,0")
    game.end_phase(dice=[1])
    assert events(game, "battle")[0].units == ("crawler-1", full("z-1"))
    for side in game.sides:
        (seen,) = events(game.view(side), "battle")
        assert (seen.units, seen.column, seen.dice[0].value) == ((), "1:1", 1)


# The computer


def played(game, level):
    """Let the computer play for the side to act, until the other must decide."""
    game.players = {game.to_act: level}
    game.autoplay(1)
    return game


@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_keeps_out_of_pits(level):
    for rules, spots in (([], CENTRAL), ([pits_in(" ".join(CENTRAL))], {"2,0"})):
        game = played(field("one 2,0; Z3 2,0; platform -6,0; T1 -6,0", B, rules=rules), level)
        assert at(game, "z-1") in spots


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize(
    ("attackers", "rules", "attacks"),
    [
        ("2*Z3", [], True),
        ("2*Z3", [favoring(-9, -9)], False),
        ("Z1", [], False),
        ("Z1", [favoring(9, 9)], True),
    ],
)
def test_the_computer_attacks_by_the_odds_of_the_house(level, attackers, rules, attacks):
    game = played(field(f"{attackers} 0,0; crawler 1,0", B, rules=rules), level)
    assert any(event.phase == C for event in events(game, "battle")) == attacks


@pytest.mark.parametrize("level", ["random", "novice", "expert"])
def test_every_level_finishes_a_game_under_all_the_hooks_at_once(level, tmp_path):
    @hexnb.rule("cost")
    def drifts(step):
        step.cost = (0, 0.5, 1, 2, math.inf)[(int(step.hex) // 7 + step.game.turn) % 5]

    @hexnb.rule("enter")
    def cracks(move):
        if int(move.hex) % 3 == 0 and (die := move.roll()) <= 3:
            move.stop() if die > 1 else move.eliminate()

    @hexnb.rule("phase")
    def cull(start):
        if start.phase == H and start.game.turn == 1:
            start.remove(next(u for u in start.game.units.values() if u.side == ZIEGLER))

    @hexnb.rule("victory")
    def dusk(end):
        if end.game.turn == 4:
            end.win(ZIEGLER, "dusk")

    rules = [drifts, cracks, favoring(1, -1), dug_in, cull, dusk]
    game = hexnb.new("hot-spot", "skirmish", 1, rules=rules)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(5)
    game.save(tmp_path / "game.json")
    again = hexnb.load(tmp_path / "game.json", rules=rules)
    assert game.result and (again.position, again.log) == (game.position, game.log)


def test_the_lead_goes_to_whoever_holds_more_of_central():
    game = field("Z1 0,0; Z1 0,0; T1 1,0; crawler 0,1; one 4,0; Z1 4,0")
    assert RULES.standing(state_of(game)) == {ZIEGLER: 1, TECHNOCRAT: 2}
    game.concede(TECHNOCRAT)
    assert RULES.standing(state_of(game)) == {ZIEGLER: 7, TECHNOCRAT: 0}
