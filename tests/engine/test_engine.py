"""The engine's shortcuts give what the plain way would."""

from collections import Counter
from dataclasses import dataclass, fields
from itertools import product

import pytest

import hexnb
from hexnb.engine.caching import cached, index_of
from hexnb.engine.dice import SeededDice, derive
from hexnb.engine.hexes import axial_distance
from hexnb.engine.state import State
from tests.inside import moment_of, state_of
from tests.playing import GAMES


@dataclass(frozen=True, kw_only=True)
class Indexed(State):
    @index_of("units")
    def names(self):
        return list(self.units)

    @cached
    def when(self):
        return self.turn


def test_an_index_lasts_until_its_source_changes():
    setup = state_of(hexnb.new("hnakra-wars", seed=1)).setup
    state = Indexed(setup=setup, turn=1, phase="red-move", units={"a": None}, score={})
    names = state.names
    assert (state.when, state.phasing) == (1, "red")
    later = state.evolve(turn=2, phase="blue-move")
    assert later.names is names
    assert (later.when, later.phasing) == (2, "blue")
    assert later.evolve(units={"b": None}).names == ["b"]


def test_an_index_can_be_given_to_a_new_state_and_is_found_again_once_forgotten():
    setup = state_of(hexnb.new("hnakra-wars", seed=1)).setup
    state = Indexed(setup=setup, turn=1, phase="red-move", units={"a": None}, score={})
    given = ["b"]
    later = state.evolve(units={"b": None}, names=given)
    assert later.names is given and state.names == ["a"]
    assert later.evolve(units={"c": None}).names == ["c"]
    later.forget()
    assert later.names == given and later.names is not given


@pytest.mark.parametrize("name", GAMES)
def test_a_past_position_keeps_no_index(name):
    game = hexnb.new(name, seed=1)
    past, action = state_of(game), game.actions()[0]
    names = {field.name for field in fields(past)}
    assert past.phasing and vars(past).keys() > names
    game.apply(action)
    assert vars(past).keys() == names


def test_nor_does_a_keyframe():
    game = hexnb.new("hnakra-wars", seed=1)
    while not moment_of(game).keyframes:
        game.end_phase()
    (kept, _), *_ = moment_of(game).keyframes
    assert vars(kept).keys() == {field.name for field in fields(kept)}


def test_a_seeded_die_is_a_hash_of_the_seed_and_its_number():
    dice = SeededDice(7, drawn=2)
    assert [dice.pick(1000), dice.pick(1000)] == [derive("dice", 7, n) % 1000 for n in (3, 4)]


def test_distance_in_every_direction():
    for q, r in product(range(-4, 5), repeat=2):
        assert axial_distance((q + 1, r + 2), (1, 2)) == max(abs(q), abs(r), abs(q + r))


def test_a_state_cannot_be_given_a_field_that_it_lacks():
    with pytest.raises(TypeError, match="no field 'trun'"):
        state_of(hexnb.new("hnakra-wars", seed=1)).evolve(trun=2)


def test_the_dice_are_fair_and_do_not_remember():
    dice = SeededDice(1)
    pairs = Counter((dice.pick(6), dice.pick(6)) for _ in range(3600))
    # Chi-squared over the 36 pairs: fair dice pass 66.6 one time in a thousand.
    assert sum((pairs[pair] - 100) ** 2 / 100 for pair in product(range(6), repeat=2)) < 66.6
