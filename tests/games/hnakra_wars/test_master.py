"""The master's forecasts and styles, and the features that they are judged by."""

from dataclasses import replace
from random import Random

import pytest

import hexnb
from hexnb.engine.actions import END_PHASE
from hexnb.games.hnakra_wars.players.features import features
from hexnb.games.hnakra_wars.players.master import PLAYBOOK
from hexnb.games.hnakra_wars.players.master.forecast import Forecast
from hexnb.games.hnakra_wars.players.master.placing import place
from hexnb.games.hnakra_wars.players.master.style import Style
from hexnb.players.evaluation import Evaluation, nearest_fit
from hexnb.players.play_outs import ask
from hexnb.session.game import table_of
from tests.games.hnakra_wars.helpers import GUN, field, fight, new

HUNT = {"scenario": "great-hunt"}


def position(game):
    return table_of(game).position()


def measures(game, side="red"):
    return features(position(game).state, side)


def test_an_ordered_shot_counts_for_its_chance_and_a_shared_kill_for_half():
    game, red, blue, hnakra = fight("sword 1515", "blue sword 1515", "hnakra 1515", **HUNT)
    before = measures(game)
    game.attack(red, hnakra)
    alone = measures(game)
    game.end_phase(), game.attack(blue, hnakra)
    assert before["score"] == 0 < before["shots"] and alone["shots"] == 0
    assert measures(game)["score"] == pytest.approx(alone["score"] * 3 / 4)


def test_a_plot_toward_a_hnakra_counts_before_it_is_carried_out():
    lures = []
    for to in ("1505", "1520"):
        game, sword, *_ = field("sword 1512", "blue sword 1528", "hnakra 1521", **HUNT)
        game.move(sword, to)
        lures.append(measures(game)["charges on blades"])
    assert lures[0] == 0 < lures[1]


def test_weapons_are_worth_less_as_the_turns_run_out():
    game, *_ = fight(f"{GUN} 1515", "grenades 1515", "hnakra 1510", **HUNT)
    early = measures(game)
    game.jump(turn=8, phase="attack")
    assert all(measures(game)[name] == 0 < early[name] for name in ("guns", "near charges"))


def test_a_side_that_has_conceded_has_no_chance_whatever_its_score():
    game = new("skirmish", seats=3)
    game.position = {"score": {"red": 9, "blue": 0, "green": 0}}
    game.apply(game.action("concede", choice="red"))
    assert Evaluation(features, nearest_fit(position(game)))(position(game))["red"] < 0.001


def test_a_forecast_keeps_a_gun_from_where_a_charge_would_end_in_a_scare():
    def value(scares):
        game, gun, _ = field(f"{GUN} 1515", "hnakra 1502", scare_chance=scares, **HUNT)
        state = position(game).state
        forecast = Forecast(state, [state.units[gun]], [[]], Style())
        return [forecast.value([h]) for h in ("1515", "1514")]

    (short, reached), (unscared, still_reached) = value(6), value(0)
    assert short < unscared and reached == still_reached


def test_a_placement_leaves_the_middle_only_to_get_nearer_than_a_rival_is_expected():
    game, sword, rival, _ = field("sword 1515", "blue sword 1518", "hnakra 1506", **HUNT)
    state = position(game).state

    def answer(theirs):
        return place(state, "red", [[(state.units[rival], theirs)]], Style(), Random(1))

    assert answer("1527").hexes[sword] == "1515"
    assert game.map.distance(answer("1510").hexes[sword], "1506") < 4


def test_styles_differ_over_a_shot_at_a_rival():
    game, _, rival = fight(f"{GUN} 1515", f"blue {GUN} 1517", **HUNT)
    assert ask(Style(), position(game), Random(1)).target == rival
    assert ask(Style(feud=0), position(game), Random(1)) == END_PHASE


def test_a_play_out_has_a_rival_who_has_committed_plot_again():
    game = new("skirmish")
    game.apply(game.hint().action), game.end_phase()
    seen = position(game).observe("blue")
    imagined = PLAYBOOK.imagine(seen, "blue", Random(1))
    assert imagined.state.orders == {} and imagined.to_act == "blue"
    assert imagined.apply(END_PHASE, None).to_act == "red"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("skirmish", {"seats": 1}),
        ("skirmish", {"seats": 3, "edition": 1, "setup": "free"}),
        ("skirmish", {"seats": 4, "secrecy": False, "unarmored": True}),
        ("skirmish", {"movement": False, "charge_chance": 6}),
        ("pressure-ridge", {}),
        ("free-for-all", {"bombs": False}),
    ],
    ids=str,
)
def test_it_plays_to_the_end(scenario, options):
    definition = table_of(hexnb.new("hnakra-wars")).definition
    hasty = replace(definition, playbook=replace(PLAYBOOK, budget=1000))
    game = hexnb.new(hasty, scenario, seed=1, options=options)
    game.players = {**dict.fromkeys(game.sides, "novice"), game.sides[-1]: "master"}
    game.autoplay()
    assert game.result.finished


@pytest.mark.slow
def test_it_plays_under_house_rules_with_a_new_kind_of_hross():
    @hexnb.rule("enter")
    def potholes(move):
        """A counter that enters column 15 stops on a 1."""
        if move.hex.startswith("15") and move.roll("pothole") == 1:
            move.stop()

    harpoon = {"counters": {"harpoon": {"like": "sword", "range": 2}}}
    game = new("skirmish", harpoon).fork(rules=[potholes])
    game.place("harpoon", "1414")
    game.players = {"red": "master", "blue": "novice"}
    game.autoplay(2)
    assert game.turn == 3 and measures(game)["hrossa"] > 0
