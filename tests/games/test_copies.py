"""Games and views survive pickle and deepcopy, and whatever can be played can be saved."""

import copy
import pickle
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

import hexnb
from hexnb.engine.actions import several
from tests.playing import GAMES, positions, short

COPIERS = {"pickle": lambda thing: pickle.loads(pickle.dumps(thing)), "deepcopy": copy.deepcopy}


def under_way(name, steps=40):
    game = hexnb.new(name, seed=3)
    return list(islice(positions(game, 3, True), steps))[-1]


@pytest.mark.parametrize("how", COPIERS)
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_copy_has_every_line_and_plays_on_alike(name, how, tmp_path):
    game = under_way(name)
    game.step = 20
    game.apply(game.actions()[0])
    game.step = 10
    game.players = dict.fromkeys(game.sides, "novice") | {
        game.sides[0]: lambda v, a, r: r.choice(a)
    }
    twin = COPIERS[how](game)
    assert (twin.lines, twin.line, twin.step, twin.seed) == (game.lines, 1, 10, 3)
    twin.autoplay(2)
    assert game.step == 10
    game.autoplay(2)
    assert (twin.position, twin.log) == (game.position, game.log)
    twin.save(tmp_path / "twin.json")
    assert hexnb.load(tmp_path / "twin.json").lines == game.lines


def test_a_long_game_pickles():
    game = hexnb.new("hack-and-sack", seed=1, players={"krylon": "random", "jersey": "random"})
    game.autoplay()
    assert game.step > 1000  # Python's limit on recursion.
    assert COPIERS["pickle"](game).log == game.log


@pytest.mark.parametrize("how", COPIERS)
@pytest.mark.parametrize("name", GAMES)
def test_a_copied_view_answers_alike(name, how):
    game = under_way(name)
    view = game.view(game.to_act)
    twin = COPIERS[how](view)
    assert (twin.position, twin.log, twin.actions()) == (view.position, view.log, view.actions())
    assert twin.sample(Random(1)).hint() == view.sample(Random(1)).hint()


def test_a_pickled_view_holds_nothing_of_a_rivals_orders():
    def after(choose):
        game = hexnb.new("hnakra-wars", "skirmish", seed=1)
        unit = next(u for u in game.units.values() if u.side == "red")
        game.move(unit, choose(game.reach(unit)))
        return game

    one, other = after(min), after(max)
    order = one.log[-1].text.encode()
    assert order in pickle.dumps(one.view("red"))
    assert order not in pickle.dumps(one.view("blue"))
    assert len(pickle.dumps(one.view("blue"))) == len(pickle.dumps(other.view("blue")))


def loosely(action, game):
    """Write an action with lists, records and numpy's numbers, as a script might."""
    units = [game.units.get(name, name) for name in several(action.unit)]
    choice = np.int64(action.choice) if type(action.choice) is int else action.choice
    return replace(action, unit=units or None, path=list(action.path), choice=choice)


@pytest.mark.parametrize("name", GAMES)
def test_actions_made_by_hand_are_saved_as_plain_ones(name, tmp_path):
    game, twin, rng = hexnb.new(name, seed=1), hexnb.new(name, seed=1), Random(1)
    for _ in range(60):
        action = rng.choice(game.actions())
        game.apply(action)
        twin.apply(loosely(action, twin))
    twin.save(tmp_path / "game.json")
    assert hexnb.load(tmp_path / "game.json").log == game.log


@pytest.mark.parametrize("field", [{"choice": 1.5}, {"to": 812}, {"unit": (1,)}, {"path": "0101"}])
def test_an_action_that_no_save_could_hold_is_refused(field):
    game = hexnb.new("hack-and-sack", "sandbox")
    with pytest.raises(hexnb.HexnbError):
        game.apply(hexnb.Action("end-phase", **field))
    assert game.step == 0


def test_a_save_that_would_not_open_is_refused_and_the_old_file_stays(tmp_path):
    game, path = hexnb.new("hack-and-sack", "sandbox", seed=1), tmp_path / "game.json"
    game.save(path)
    old = path.read_bytes()
    game.position = {"score": {"krylon": 999_999_999}}
    samurai, bikers = game.place("samurai", "0606"), game.place("bikers", "0706")
    game.jump(phase="krylon-combat")
    game.attack(samurai, bikers, dice=[6])
    with pytest.raises(hexnb.HexnbError, match=r"could not be opened again.*score"):
        game.save(path)
    assert path.read_bytes() == old


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_can_choose_nothing_that_is_not_its_sides(name):
    """It tries what its rivals were offered for their own units, and the ways to end a game."""
    offered, tried = {}, 0
    for game in islice(positions(hexnb.new(name, short(name), seed=2), 2, True), 90):
        side, units = game.to_act, game.units
        for action in game.actions():
            if action.unit in units and units[action.unit].side == side:
                offered[side, action.kind, action.unit] = action
        rivals = [a for (owner, *_), a in offered.items() if owner != side]
        rival = next(other for other in game.sides if other != side)
        endings = [hexnb.Action("stop"), hexnb.Action("concede", choice=rival)]
        # The winner of a battle may be asked where the loser retreats.
        for action in {*rivals, *endings} - set(game.actions()):
            trial = game.fork()
            trial.players = {side: lambda *_, action=action: action}
            with pytest.raises(hexnb.HexnbError, match=f"The player for {side} chose"):
                trial.autoplay()
            assert trial.step == game.step
            tried += 1
    assert tried > 100
