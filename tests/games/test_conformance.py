"""What every game and scenario must do, under seeded play."""

import json
from collections import Counter
from fractions import Fraction
from importlib import import_module
from itertools import islice
from random import Random
from xml.etree import ElementTree

import pytest

import hexnb
from hexnb.registry import definition_of
from tests.playing import GAMES, Hands, positions, variant_id, variants

every_variant = pytest.mark.parametrize(("name", "scenario", "options"), variants(), ids=variant_id)
every_game = pytest.mark.parametrize("name", GAMES)


def sampled(name, scenario, options, every):
    """Yield a spread of positions from one uniformly random game and one livelier one."""
    for lively in (False, True):
        game = hexnb.new(name, scenario, seed=5, options=options)
        yield from islice(positions(game, 5, lively), 0, None, every)


@every_variant
def test_random_play_ends_and_always_has_a_legal_action(name, scenario, options):
    game = hexnb.new(name, scenario, seed=1, options=options)
    for _ in positions(game, 1):
        actions = game.actions()
        assert actions and len(set(actions)) == len(actions)
        assert game.to_act in game.sides
    assert set(game.result.winners) <= set(game.sides)
    assert (game.actions(), game.to_act, game.prompt) == ([], None, game.result.reason)
    assert all(event.text and event.rule for event in game.log)
    with pytest.raises(hexnb.IllegalAction, match="over"):
        game.end_phase()


@every_variant
@pytest.mark.slow
def test_each_listed_action_is_accepted_and_leaves_its_parent_unchanged(name, scenario, options):
    for game in sampled(name, scenario, options, 37):
        before = game.position
        for action in game.actions():
            twin = game.fork()
            twin.apply(action)
            assert twin.position != before, f"{action} made no progress"
        assert game.position == before


@every_variant
@pytest.mark.slow
def test_the_same_seed_gives_the_same_game(name, scenario, options):
    def play(seed):
        game = hexnb.new(name, scenario, seed=seed, options=options)
        game.players = dict(zip(game.sides, ["novice", "random"] * 2, strict=False))
        game.autoplay(turns=4)
        return game.position, game.log

    assert play(3) == play(3)


@every_game
def test_another_seed_gives_other_dice(name):
    def dice(seed):
        game = hexnb.new(name, seed=seed)
        game.players = dict.fromkeys(game.sides, "novice")
        game.autoplay(turns=4)
        return [roll.value for event in game.log for roll in event.dice][:12]

    assert dice(3) != dice(4)


@every_variant
@pytest.mark.slow
def test_a_position_survives_json_and_plays_on_alike(name, scenario, options):
    for game in sampled(name, scenario, options, 23):
        twin = hexnb.new(name, scenario, seed=0, options=options)
        twin.position = json.loads(json.dumps(game.position))
        assert (twin.position, twin.prompt) == (game.position, game.prompt)
        assert twin.actions() == game.actions()


@every_game
@pytest.mark.slow
def test_a_refused_action_gives_its_rule_and_changes_nothing(name):
    rng, refused = Random(2), 0
    kinds = definition_of(name).rules.action_kinds
    for game in sampled(name, None, {}, 11):
        before, names = game.position, [*game.units, None]
        for _ in range(12):
            hexes = [rng.choice(game.map.hexes), *(u.hex for u in game.units.values()), None]
            fields = {
                "unit": rng.choice(names),
                "to": rng.choice(hexes),
                "target": rng.choice(names),
            }
            twin = game.fork()
            try:
                twin.apply(game.action(rng.choice(kinds), **fields))
            except hexnb.HexnbError as error:
                refused += 1
                assert not isinstance(error, hexnb.IllegalAction) or error.rule
                assert (twin.position, twin.step) == (before, game.step)
    assert refused > 100


@every_game
@pytest.mark.slow
def test_undo_restores_everything_or_says_why_not(name):
    outcomes = Counter()
    for game in sampled(name, None, {}, 5):
        before, action = (game.position, game.log), Random(game.step).choice(game.actions())
        game = game.fork()
        game.apply(action)
        after = game.position
        rolled = any(event.dice for event in game.log[len(before[1]) :])
        try:
            game.undo()
        except hexnb.IllegalAction as error:
            assert "cannot be undone" in str(error) and game.position == after
            outcomes["stopped"] += 1
        else:
            assert not rolled and (game.position, game.log) == before
            game.redo()
            assert game.position == after
            outcomes["undone"] += 1
    assert outcomes["stopped"] and outcomes["undone"]


@every_game
@pytest.mark.slow
def test_odds_equal_what_each_die_gives_in_real_combat(name):
    battles = import_module(f"tests.games.{name.replace('-', '_')}.battles")
    checked = 0
    for seed in (1, 2, 3):
        for game in positions(hexnb.new(name, seed=seed), seed, lively=True):
            for attackers, target, fight in islice(battles.ready(game), 1):
                odds, fought = game.odds(attackers, target), [fight(die) for die in range(1, 7)]
                results = Counter(result for result, _ in fought)
                assert odds.chances == {result: Fraction(n, 6) for result, n in results.items()}
                assert sum(odds.losses.values()) == Fraction(sum(lost for _, lost in fought), 6)
                checked += 1
    assert checked > 10


@every_game
def test_asking_never_touches_the_dice(name):
    quiet, asked = hexnb.new(name, seed=8), hexnb.new(name, seed=8)
    for _, game in islice(zip(positions(quiet, 8), positions(asked, 8), strict=True), 300):
        for unit in islice(game.units, 3):
            game.reach(unit)
        game.view(game.to_act).sample(Random(0)).actions()
    assert asked.log == quiet.log


@every_game
@pytest.mark.slow
def test_the_novice_beats_random_play_from_either_seat(name):
    wins = 0
    for seed in range(6):
        game = hexnb.new(name, seed=seed)
        side = game.sides[seed % 2]
        game.players = {**dict.fromkeys(game.sides, "random"), side: "novice"}
        game.autoplay()
        wins += game.result.winners == (side,)
    assert wins >= 5


@every_game
def test_pictures_are_well_formed(name):
    game = hexnb.new(name, seed=1)
    assert len(ElementTree.fromstring(game.to_svg())) > 100
    assert game.to_png().startswith(b"\x89PNG")


@every_variant
@pytest.mark.slow
def test_stray_clicks_never_break_the_board_and_can_finish_a_game(name, scenario, options):
    game, rng = hexnb.new(name, scenario, seed=4, options=options), Random(4)
    hands = Hands(game.board())
    whole_game = not options and game.scenario.turn_limit
    for _ in range(20_000 if whole_game else 150):
        if game.result:
            break
        hands.fumble(rng)
    assert game.result or (not whole_game and game.step > 10)
    hands.board.close()
