"""The master's search, and what it must do in every game."""

import pickle
from dataclasses import replace
from random import Random

import pytest

import hexnb
from hexnb.engine.actions import END_PHASE
from hexnb.engine.view import opening_of
from hexnb.players.evaluation import Evaluation
from hexnb.players.master import Search
from hexnb.players.play_outs import PlayOut, Referee, falls
from hexnb.session.game import table_of
from tests.playing import GAMES, short, variant_id, variants


def idle(position, actions, rng):
    return END_PHASE if END_PHASE in actions else actions[0]


def search(**changes):
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    book = replace(table_of(game).definition.playbook, **changes)
    return Search(book, opening_of(game.view("krylon"))), book.rival


def test_the_search_prefers_invading_to_staying_at_home_whichever_comes_first():
    for order in (1, -1):
        found, expert = search(margin=0, samples=4)
        assert found.best([idle, expert][::order]) is expert


def test_a_margin_keeps_the_first_plan():
    found, expert = search(margin=2, samples=2)
    assert found.best([idle, expert]) is idle


def test_the_search_stops_within_its_budget_and_uses_most_of_it():
    found, expert = search(budget=8000, samples=1000)
    found.best([idle, expert])
    assert 4000 < found.referee.work <= 8000


def test_plans_that_do_the_same_are_not_compared():
    found, _ = search(budget=10**6, samples=1000)
    found.best([idle, lambda *question: idle(*question)])
    assert found.referee.work < 3000


def duel():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0606"), game.place("bikers", "0706")
    game.jump(phase="krylon-combat")
    game.apply(game.action("attack", unit="samurai-1", target="bikers-1"))
    return game


def test_a_play_out_is_worth_the_same_however_its_die_falls():
    game = duel()
    roll = game.hint().action
    evaluation = Evaluation(lambda state, side: {"score": state.score[side]}, {"score": 1.0})
    plain, adjusted = set(), set()
    for seed in range(20):
        for number, seen in ((0, plain), (6, adjusted)):
            referee = Referee(evaluation, lambda state: 1, number)
            future = PlayOut(referee, table_of(game).position(), seed)
            while (
                future.position.state.phase == "krylon-combat"
                and future.position.to_act != "jersey"
            ):
                future.apply(roll if not future.actions else future.position.actions()[0])
            seen.add(round(future.verdict("krylon"), 9))
    assert len(plain) > 1 and len(adjusted) == 1
    assert min(plain) < min(adjusted) < max(plain)


def test_too_many_falls_are_sampled_with_each_face_equally_often():
    def three_dice(dice):
        return [dice.pick(6) for _ in range(3)]

    assert len(falls(three_dice, 216, 1, 12)) == 216
    weights, rolls = zip(*falls(three_dice, 36, 1, 12), strict=True)
    assert weights == (1 / 12,) * 12
    assert all(sorted(die) == sorted([*range(6)] * 2) for die in zip(*rolls, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_it_plays_the_same_after_a_save_in_mid_phase_and_as_a_function(name, tmp_path):
    game = hexnb.new(name, short(name), seed=1)
    side = game.to_act
    game.players = dict.fromkeys(game.sides, "novice") | {side: "master"}
    game.autoplay(1)
    own = [d for d in game.decisions() if d.side == side]
    game.step = (middle := own[len(own) // 2]).step
    game.fork().save(tmp_path / "game.json")
    again = hexnb.load(tmp_path / "game.json")
    view = pickle.loads(pickle.dumps(again.view(side)))
    assert hexnb.bot("master")(view, view.actions(), Random(0)) == middle.action


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scenario", "options"), variants(), ids=variant_id)
def test_it_plays_a_turn_of_every_variant_on_a_small_budget(name, scenario, options):
    definition = table_of(hexnb.new(name, scenario)).definition
    hasty = replace(definition, playbook=replace(definition.playbook, budget=600))
    game = hexnb.new(hasty, scenario, seed=1, options=options)
    game.players = dict.fromkeys(game.sides, "master")
    game.autoplay(1)
    assert game.result or game.turn == 2
