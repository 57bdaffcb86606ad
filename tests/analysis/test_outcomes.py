"""`game.outcomes`: exact chances, checked against fractions worked out from the tables."""

import json
from collections import Counter
from fractions import Fraction
from itertools import count, product

import pytest

import hexnb
from hexnb.analysis import outcomes as module
from hexnb.session import computer
from tests.games.hnakra_wars.helpers import GUN, fight, weapon
from tests.games.hot_spot.helpers import B, F, field, hx

# Another test's socket may be collected during one of these.
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
COLUMN_2 = {1: "Ax", 2: "nr", 3: "nr", 4: "nr", 5: "Dx", 6: "Dx"}


def duels(number=1, column=COLUMN_2):
    """Samurai face Bikers on open land, far apart and on column 2. Nothing else rolls."""
    overrides = {
        "map": {"rows": [" ".join("." * 16)] * 28},
        "tables": {"combat": {"2": column}},
        "counters": {"samurai": {"count": 9}, "bikers": {"count": 9}},
    }
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, overrides=overrides)
    for row in range(4, 4 + 3 * number, 3):
        game.place("samurai", f"06{row:02}")
        game.place("bikers", f"07{row:02}")
    game.jump(phase="krylon-combat")
    return game


def charge(game, dice=None):
    numbers = range(1, len(game.units) // 2 + 1)
    for n in numbers:
        game.attack(f"samurai-{n}", f"bikers-{n}", dice=dice if n == numbers[-1] else None)


def gone(name):
    return lambda game: name not in game.units


def scored(points):
    return lambda game: game.score["krylon"] == points


def two_assaults():
    """In Hot Spot, a crawler is in with three squads at 1:1, and six points at 2:1."""
    game = field("crawler 0,0; T3 0,0; Z3 1,0; Z3 -1,0", F)
    game.attack("crawler-1", hx("1,0"))
    game.attack("technocrat-infantry-1", hx("-1,0"))
    game.end_phase()
    return game


def two_shots():
    game, one, two, hnakra = fight(f"{GUN} 1010", f"{GUN} 1003", "hnakra 1011")
    game.attack([one, two], hnakra)
    return game


def end_phase(game, dice=None):
    game.end_phase(dice=dice)


def test_two_battles_in_hack_and_sack():
    found = duels(2).outcomes(charge)
    # Each kills on a 5 or 6, dies on a 1, and otherwise does nothing.
    assert [found.chance(scored(n)) for n in range(3)] == [Fraction(n, 9) for n in (4, 4, 1)]
    assert (len(found), found.exact, found.samples, found.waiting) == (9, True, None, {})
    chances = [chance for chance, _ in found]
    assert chances == [Fraction(n, 36) for n in (9, 6, 6, 4, 3, 3, 2, 2, 1)]
    assert repr(found) == "<9 outcomes, exact>"


def test_a_script_can_depend_on_its_own_dice():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    one, two = game.place("samurai", "0605"), game.place("samurai", "0505")

    def either(g):
        g.move(one, ["0604"])
        if g.units[one.id].hex != "0604":
            g.move(two, ["0604"])

    def taken(g):
        return any(unit.hex == "0604" for unit in g.units.values())

    # Traffic stops each of them half the time.
    assert game.outcomes(either).chance(taken) == Fraction(3, 4)


def test_two_combats_in_hot_spot():
    found = two_assaults().outcomes(end_phase)

    def left(squads):
        return lambda g: sum(u.squads for u in g.units.values() if u.side == "ziegler") == squads

    # NE, C and X are 2, 2 and 2 in 6 at 1:1, and 1, 2 and 3 in 6 at 2:1.
    expected = {6: 2, 5: 4 + 2, 4: 4, 3: 6 + 2, 2: 6 + 4, 0: 6}
    assert {n: found.chance(left(n)) * 36 for n in expected} == expected


def test_two_shots_in_hnakra_wars():
    # Column 13-15 kills from 3. At 8 hexes, column 10-12 kills from 4.
    found = two_shots().outcomes(end_phase)
    assert found.chance(gone("hnakra-1")) == 1 - Fraction(1, 3) * Fraction(1, 2)


def test_a_blast_whose_number_of_dice_varies():
    game, gun, hnakra = fight(f"{GUN} 1010", "hnakra 1011", overrides=weapon(8, explosion=10))
    game.attack(gun, hnakra)
    found = game.outcomes(end_phase)
    assert found.chance(gone(hnakra)) == Fraction(1, 3) + Fraction(2, 3) * Fraction(1, 2)
    assert found.chance(gone(gun)) == Fraction(1, 3)


@pytest.mark.parametrize(
    ("make", "script"),
    [(lambda: duels(2), charge), (two_assaults, end_phase), (two_shots, end_phase)],
    ids=["hack-and-sack", "hot-spot", "hnakra-wars"],
)
def test_equals_forcing_every_die_and_leaves_the_game_alone(make, script):
    game, changes, forced = make(), [], Counter()
    before = game.position, game.log, game.lines
    game.observe(changes.append)
    found = {json.dumps(end.position): chance for chance, end in game.outcomes(script)}
    for dice in product(range(1, 7), repeat=2):
        twin = game.fork()
        script(twin, dice)
        forced[json.dumps(twin.position)] += Fraction(1, 36)
    assert found == forced
    assert sum(found.values()) == 1
    assert ((game.position, game.log, game.lines), changes) == (before, [])
    untouched = make()
    script(game)
    script(untouched)
    assert game.log == untouched.log


def test_forced_dice_stay_forced_and_the_rest_fall_every_way():
    found = duels(2).outcomes(lambda g: charge(g, [6]))
    assert [found.chance(gone(f"bikers-{n}")) for n in (1, 2)] == [1, Fraction(1, 3)]
    for _, end in found:
        assert [die.forced for event in end.log for die in event.dice] == [True, False]
    with pytest.raises(hexnb.IllegalAction, match="left over"):
        duels().outcomes(lambda g: charge(g, [6, 6]))


def test_the_games_handed_out_are_copies():
    found = duels().outcomes(charge)
    for _, end in found:
        end.jump(turn=9)
    found.chance(lambda g: g.jump(turn=9))
    assert found.chance(lambda g: g.turn == 1) == 1


@pytest.fixture
def steps(monkeypatch):
    """Every step that the enumeration has the rules work out."""
    calls, advance = [], module.advance
    monkeypatch.setattr(module, "advance", lambda *a: calls.append(a) or advance(*a))
    return calls


def test_one_huge_step_is_refused_after_a_single_fall(steps):
    game = duels(7)
    for n in range(1, 7):
        game.attack(f"samurai-{n}", f"bikers-{n}")
    with pytest.raises(hexnb.HexnbError, match=r"10,000.*samples="):
        game.outcomes(lambda g: g.attack("samurai-7", "bikers-7"))
    assert len(steps) == 1


def test_a_long_script_is_refused_within_its_first_run(steps):
    game, runs = duels(8), []

    def one_by_one(g):
        runs.append(g)
        for n in range(1, 8):
            g.attack(f"samurai-{n}", f"bikers-{n}")
        g.apply(g.action("attack", unit="samurai-8", target="bikers-8"))
        for n in range(1, 8):
            try:
                g.apply(g.action("fight", target=f"bikers-{n}"))
            except Exception:  # This must not swallow the refusal.
                return

    with pytest.raises(hexnb.HexnbError, match="limit of 100"):
        game.outcomes(one_by_one, limit=100)
    # Eight declarations, then five battles of six falls each: 3 ** 5 is the first past 100.
    assert (len(runs), len(steps)) == (1, 8 + 5 * 6)


def test_the_limit_can_be_met_exactly():
    assert len(duels(2).outcomes(charge, limit=36)) == 9
    with pytest.raises(hexnb.HexnbError, match="limit of 35"):
        duels(2).outcomes(charge, limit=35)


def test_a_sample_says_so_and_repeats():
    found, again = (duels().outcomes(charge, limit=1, samples=400) for _ in range(2))
    assert (found.exact, found.samples) == (False, 400)
    assert "SAMPLED from 400 runs" in repr(found)
    chance = found.chance(scored(1))
    assert {type(chance), *(type(c) for c, _ in found)} == {float}
    assert chance == again.chance(scored(1)) == pytest.approx(1 / 3, abs=0.08)


RETREATS = {**COLUMN_2, 4: "D-1"}


@pytest.mark.parametrize("samples", [None, 60])
def test_a_retreat_is_reported_or_answered(samples):
    game = duels(column=RETREATS)
    with pytest.warns(UserWarning, match=r"players=\{'jersey': 'novice'\}") as caught:
        found = game.outcomes(charge, samples=samples)
    assert caught[0].filename == __file__
    assert "wait for a decision" in repr(found)
    (waiting,) = found.waiting.values()
    assert samples or waiting == Fraction(1, 6)

    found = game.outcomes(charge, {"jersey": "novice"}, samples=samples)
    moved = found.chance(lambda g: any(u.hex not in ("0604", "0704") for u in g.units.values()))
    assert (found.waiting, moved) == ({}, waiting)
    assert found.chance(lambda g: g.phase == "jersey-movement" and not g.players) == 1


def test_a_casualty_in_hot_spot_is_reported_or_answered():
    game = field("3*Z3 1,0; T2 0,0; T1 0,0", B)
    game.attack([u for u in game.units.values() if u.side == "ziegler"], hx("0,0"))
    with pytest.warns(UserWarning, match="technocrat"):
        assert list(game.outcomes(end_phase).waiting.values()) == [Fraction(1, 3)]
    assert game.outcomes(end_phase, {"technocrat": "novice"}).waiting == {}


def test_a_rivals_orders_in_hnakra_wars_are_reported_or_answered():
    game, red, blue = fight(f"{GUN} 1010", f"blue {GUN} 1012")
    with pytest.warns(UserWarning, match="blue"):
        assert list(game.outcomes(end_phase).waiting.values()) == [1]

    def shooter(view, actions, rng):
        ordered = blue in view.position["orders"]
        return view.action("end-phase") if ordered else view.action("attack", unit=blue, target=red)

    assert game.outcomes(end_phase, {"blue": shooter}).chance(gone(red)) == Fraction(1, 2)


def test_playing_past_a_decision_says_how_to_answer_it():
    with pytest.raises(hexnb.IllegalAction, match="stops at a decision for jersey"):
        duels(column=RETREATS).outcomes(lambda g: (charge(g), g.end_phase()))


def test_a_decision_that_the_script_edits_away_is_not_waiting():
    found = duels(column=RETREATS).outcomes(lambda g: (charge(g), g.jump(phase="jersey-movement")))
    assert found.waiting == {}


def test_autoplay_in_a_script_uses_its_players():
    with pytest.warns(UserWarning, match="decision for jersey"):
        found = duels(column=RETREATS).outcomes(lambda g: g.autoplay(), {"krylon": "novice"})
    assert found.chance(scored(1)) == Fraction(1, 3)


def test_a_player_that_never_answers_is_named(monkeypatch):
    monkeypatch.setattr(computer, "MOST_ACTIONS_A_PHASE", 20)
    game, red, blue = fight(f"{GUN} 1010", f"blue {GUN} 1012")
    for target, message in ((red, "blue is going in circles"), (blue, "player for blue chose")):
        order = game.action("attack", unit=blue, target=target)
        with pytest.raises(hexnb.HexnbError, match=message):
            game.outcomes(end_phase, {"blue": lambda *_, order=order: order})


def test_an_error_on_some_dice_names_the_roll():
    with pytest.raises(hexnb.HexnbError, match="bikers-1") as error:
        duels().outcomes(lambda g: (charge(g), g.reach("bikers-1")))
    assert "Dice: 5" in error.value.__notes__[0]


def test_a_script_that_plays_the_original_is_refused():
    game = duels()
    before = game.position, game.lines
    with pytest.raises(hexnb.HexnbError, match="original game"):
        game.outcomes(lambda g: charge(game))
    assert (game.position, game.lines) == before


def test_a_script_that_changes_its_mind_is_refused():
    runs = count()
    with pytest.raises(hexnb.HexnbError, match="different things on the same dice"):
        duels().outcomes(lambda g: charge(g, [6] if next(runs) else None))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"script": None}, "function of a game"),
        ({"limit": 0}, "limit"),
        ({"samples": 0}, "samples"),
        ({"players": {"jersy": "novice"}}, "Did you mean 'jersey'"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        duels().outcomes(**{"script": charge, **arguments})
