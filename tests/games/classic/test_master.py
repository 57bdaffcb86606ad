"""The master's tempers and search, and the features that they are judged by."""

from dataclasses import replace
from random import Random

import pytest

import hexnb
from benchmarks.invented import invent
from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.classic.players.features import features
from hexnb.games.classic.players.master import PLAYBOOK, Tempered
from hexnb.games.classic.players.temper import Temper
from hexnb.players.play_outs import ask
from hexnb.registry import definition_of
from hexnb.session.game import table_of
from tests.games.classic.helpers import battle, design, where


def position(game):
    return table_of(game).position()


def measures(game, side="red"):
    return features(position(game).state, side)


def choice(game, **temper):
    return ask(Tempered(Temper(**temper)), position(game), Random(1))


def test_the_features_do_not_change_with_the_scale_of_points_and_strengths():
    def scaled(points, strength):
        values = {"attack": 4 * strength, "defend": 2 * strength}
        return design(
            *("foot 0303", "foot 0304", "militia 0404", "militia 0606"),
            counters={"foot": values, "militia": values},
            victory={"hexes": {"0404": 4 * points, "0101": 2 * points}, "per_unit": points},
            score={"red": points},
        )

    small = measures(scaled(1, 1))
    assert all(small[name] for name in ("score", "objectives in reach", "kills now"))
    assert measures(scaled(5, 1)) == pytest.approx(small)
    assert measures(scaled(1, 10)) == pytest.approx(small)


def test_an_objective_counts_for_more_the_nearer_a_side_is_to_it():
    pulls = [
        measures(design(f"foot {h}", "militia 0707", turn=3, victory={"hexes": {"0705": 3}}))
        for h in ("0101", "0405", "0605")
    ]
    far, near, beside = (pull["objectives in reach"] for pull in pulls)
    assert far == 0 < near < beside


def test_an_attack_is_in_sight_until_the_units_have_moved_away():
    game = design("foot 0202", "foot 0203", "militia 0404")
    assert measures(game)["kills now"] > 0
    game.move("foot-1", "0101"), game.move("foot-2", "0102")
    assert measures(game)["kills now"] == 0


def test_a_hex_is_taken_as_won_while_its_defender_has_yet_to_retreat():
    terms = {"rules": {"advance": True}, "victory": {"hexes": {"0404": 3}}}
    game = battle("DR", "foot 0403", "militia 0404", **terms)
    assert measures(game, "blue")["ahead"]
    game.attack("foot-1", "0404")
    assert game.to_act == "blue" and measures(game)["ahead"]


def test_a_keeper_joins_an_attack_only_if_its_temper_lets_it():
    game = design("foot 0402", "militia 0405", victory={"hexes": {"0402": 1}, "per_unit": 5})
    game.place("foot", "0304"), game.move("foot-2", "0305"), game.place("foot", "0504")
    game.move("foot-3", "0505")
    assert choice(game) == END_PHASE
    assert game.map.distance(choice(game, loyalty=0).to, "0405") == 1


def test_a_favorite_objective_draws_a_unit_from_a_richer_one():
    game = design("foot 0404", "militia 0707", victory={"hexes": {"0402": 3, "0204": 2}})
    assert (choice(game).to, choice(game, favorite="0204").to) == ("0402", "0204")


def test_a_thrifty_temper_gives_up_no_more_in_an_exchange_than_it_must():
    weak = {"horse": {"attack": 2, "defend": 0}}
    game = battle("EX", "foot 0403", "horse 0405", "militia 0404", counters=weak)
    game.attack(["foot-1", "horse-1"], "0404")
    assert choice(game) == Action("lose", "horse-1")  # And then the foot as well.
    assert choice(game, thrifty=True) == Action("lose", "foot-1")


def test_the_search_leaves_a_first_plan_that_throws_the_game_away():
    def plans(seen, rng):
        return [lambda seen, actions, rng: END_PHASE, *PLAYBOOK.plans(seen, rng)]

    game = design("foot 0404", "militia 0707", turn=3, victory={"hexes": {"0402": 1}})
    book = replace(PLAYBOOK, plans=plans)
    game = hexnb.new(replace(table_of(game).definition, playbook=book), seed=1)
    game.players = {"red": "master", "blue": "expert"}
    game.autoplay()
    assert game.result.winners == ("red",) and where(game)["foot-1"] == "0402"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_it_plays_an_invented_design_to_the_end(seed):
    definition = definition_of("classic").designer.define(invent(seed), "invented", None)
    hasty = replace(definition, playbook=replace(PLAYBOOK, budget=3000))
    game = hexnb.new(hasty, seed=seed, players={"red": "master", "blue": "novice"})
    game.autoplay()
    assert game.result.finished


@pytest.mark.slow
def test_it_plays_three_sides_with_hidden_stacks():
    game = design(
        *("foot 0101", "horse 0101", "militia 0707", "guards 0707", "rebels 0107"),
        sides=["red", "blue", "green"],
        rules={"hidden": True, "stacking": 2, "zones": "stop"},
        counters={"rebels": {"side": "green", "attack": 3, "defend": 3, "move": 4}},
        victory={"hexes": {"0404": 2}, "per_unit": 1},
    )
    game.players = dict.fromkeys(game.sides, "master")
    game.autoplay()
    assert game.result.finished and game.position["held"]


@pytest.mark.slow
def test_it_plays_under_house_rules():
    @hexnb.rule("enter")
    def mud(move):
        """A unit that enters column 04 stops on a 1."""
        if move.hex.startswith("04") and move.roll("mud") == 1:
            move.stop()

    game = design("foot 0204", "foot 0205", "militia 0604", victory={"hexes": {"0504": 2}})
    game = game.fork(rules=[mud])
    game.players = {"red": "master", "blue": "novice"}
    game.autoplay()
    assert game.result.finished and "0504" in game.position["held"]
