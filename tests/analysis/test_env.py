"""`hexnb.env`."""

import sys
from itertools import islice
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import hexnb
from hexnb.analysis import environment, menu
from hexnb.analysis.cells import Cells
from tests.playing import GAMES, SECRETIVE, disguise_for, positions, short, variant_id


def plane(env, agent, name):
    """Give a plane's values by hex, without the zeros."""
    hexes = [name[4:] for name in env.action_names if name.startswith("hex:")]
    values = env.observe(agent)["observation"][:, :, env.plane_names.index(name)]
    return {h: value for h, value in zip(hexes, values.flat, strict=True) if value}


def answer(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def play(env, action):
    before = env.game.step
    while env.game.step == before:
        env.step(next(n for n, actions in env.choices().items() if action in actions))


# These are its advice on names and shapes, which its own board games are excused by name.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in GAMES), ("hnakra-wars", {"seats": 3})]
)
def test_pettingzoos_own_tests(name, options):
    game = hexnb.new(name, short(name), seed=1, options=options, turn_limit=1)
    env, ended = hexnb.env(game), []
    reset = env.reset
    env.reset = lambda **given: (ended.append(not env.agents), reset(**given))
    for side in game.sides:
        env.action_space(side).seed(1)
    api_test(env, num_cycles=300)
    assert any(ended)
    seed_test(lambda: hexnb.env(game), num_cycles=30)


@pytest.mark.parametrize("name", GAMES)
def test_the_numbers_lead_to_each_listed_action_once(name, monkeypatch):
    monkeypatch.setattr(menu, "OPTIONS", 2)
    start = hexnb.new(name, seed=1, options={} if name == "classic" else {"setup": "free"})
    kinds = {*hexnb.env(start).action_names}
    numbers = menu.Menu([k[5:] for k in kinds if "kind:" in k], Cells(start.map), start.counters)

    def ends(view, asked):
        if isinstance(asked, hexnb.Action):
            return [asked]
        return [end for n in asked.answers for end in ends(view, numbers.after(view, asked, n))]

    for game in islice(positions(start, 1, lively=True), 0, 200, 13):
        view = game.view(game.to_act)
        found = ends(view, numbers.first(view, view.actions()))
        assert sorted(found, key=repr) == sorted(view.actions(), key=repr)


def test_a_move_by_its_names_and_what_the_planes_show_of_it():
    game = hexnb.new("classic", seed=1)
    env, move = hexnb.env(game), game.actions()[0]
    unit = game.units[move.unit]
    assert plane(env, "blue", "units:red") == {
        u.hex: 1 for u in game.units.values() if u.side == "red"
    }
    assert set(plane(env, "red", "terrain:clear")) == set(game.map.hexes_of("clear"))
    held = {h: 1 if side == "red" else -1 for h, side in game.position["held"].items()}
    assert plane(env, "red", "state:held") == held != {}
    waiting = env.observe("blue")["observation"]
    answer(env, "kind:move", f"hex:{unit.hex}")
    assert plane(env, "red", "chosen:unit") == {unit.hex: 1}
    assert plane(env, "red", "asking:place") and plane(env, "red", "kind:move")
    offered = {env.action_names[n] for n in np.flatnonzero(env.observe("red")["action_mask"])}
    assert offered == {f"hex:{a.to}" for a in game.actions() if a.unit == unit.id}
    assert np.array_equal(env.observe("blue")["observation"], waiting)
    assert not env.observe("blue")["action_mask"].any()
    answer(env, f"hex:{move.to}")
    assert [decision.action for decision in env.game.decisions()] == [move]
    assert plane(env, "red", "field:moved") == {move.to: 1}
    assert move.to in plane(env, "red", f"counter:{unit.kind}")
    assert (game.step, env.render().shape[2]) == (0, 3)


@pytest.mark.slow
@pytest.mark.parametrize("name", SECRETIVE, ids=variant_id)
def test_twin_games_look_the_same_to_the_side_that_cannot_tell_them_apart(name):
    disguise, told_apart = disguise_for(name), 0
    for game in islice(positions(hexnb.new(name, seed=1), 1, True), 3, 80, 11):
        side, rng, envs = game.to_act, Random(game.step), []
        for _ in range(2):
            twin = game.fork()
            twin.position = disguise(game, side, rng)
            envs.append(hexnb.env(twin))

        def same(agent, envs=envs):
            one, other = (env.observe(agent) for env in envs)
            return all(np.array_equal(one[key], other[key]) for key in one)

        told_apart += not all(map(same, game.sides))
        while not envs[0].game.step:
            assert same(side) and envs[0].choices() == envs[1].choices()
            number = rng.choice(list(envs[0].choices()))
            for env in envs:
                env.step(number)
    # The secrets are in the planes of the side that owns them.
    assert told_apart


def test_rewards_follow_the_verdict_and_dice_follow_the_seed():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, players={"blue": "novice"}, turn_limit=2)
    env, novice, rewards, logs = hexnb.env(game), hexnb.bot("novice"), set(), []
    for seed in (1, *[None] * 7, 1, None):
        env.reset(seed)
        for agent in env.agent_iter():
            _, reward, terminated, truncated, _ = env.last(observe=False)
            assert (agent, truncated) == ("red", False)
            if terminated:
                assert reward == {("red",): 1, ("blue",): -1}.get(env.game.result.winners, 0)
                rewards.add(reward)
                env.step(None)
                continue
            view = env.game.view(agent)
            assert reward == 0
            wanted = novice(view, view.actions(), Random(0))
            play(env, wanted if wanted in view.actions() else view.action("end-phase"))
        logs.append(env.game.log)
    assert rewards == {1, -1}
    assert (logs[-2:], len(set(logs))) == (logs[:2], 8)


@pytest.mark.parametrize(("scenario", "winners"), [("great-hunt", ("red", "blue")), ("long", ())])
def test_a_draw_is_worth_nothing(scenario, winners):
    calm = {"charge_chance": 0}
    env = hexnb.env(hexnb.new("hnakra-wars", scenario, seed=1, options=calm, turn_limit=1))
    while env.choices():
        answer(env, "kind:end-phase")
    assert env.game.result.winners == winners
    assert (env.rewards, all(env.terminations.values())) == ({"red": 0, "blue": 0}, True)


def test_an_episode_with_no_end_is_truncated(monkeypatch):
    monkeypatch.setattr(environment, "MOST_TURNS", 1)
    env = hexnb.env(hexnb.new("hot-spot", seed=1, options={"stalemate": False}))
    while env.choices():
        play(env, env.game.actions()[-1])
    assert (env.game.turn, env.last(observe=False)[1:4]) == (3, (0, False, True))
    with pytest.raises(hexnb.HexnbError, match="only action is None"):
        env.step(0)
    env.step(None)
    env.step(None)
    with pytest.raises(hexnb.HexnbError, match="Call reset"):
        env.step(None)


def test_refusals(monkeypatch):
    env = hexnb.env(hexnb.new("classic", seed=1))
    before = env.choices()
    for call, message in [
        (lambda: answer(env, "kind:retreat"), r"\(kind:retreat\) is masked"),
        (lambda: env.step(None), "whole number from 0"),
        (lambda: env.step(-1), "whole number from 0"),
        (lambda: env.observe("umpire"), "no agent"),
        (lambda: env.reset(-1), "seed must"),
        (lambda: hexnb.env("classic"), "hexnb.new"),
        (lambda: hexnb.env(hexnb.new("hot-spot", "sandbox")), "never ends"),
        (
            lambda: hexnb.env(hexnb.new("classic", players={"red": "novice", "blue": "novice"})),
            "every seat",
        ),
        (lambda: (env.game.end_phase(), answer(env, "kind:move")), "changed from outside"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            call()
        assert env.choices() == before
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(hexnb.HexnbError, match=r"pip install .pettingzoo"):
        hexnb.env(env.game)
