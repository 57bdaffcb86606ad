"""`win_chances`, and the fitting behind it."""

import math
from functools import partialmethod
from random import Random
from types import SimpleNamespace

import pytest

import hexnb
from hexnb.players import fitting
from hexnb.players.evaluation import Evaluation
from hexnb.players.fitting import Record
from hexnb.session import estimator
from hexnb.session.game import table_of
from tests.playing import FOLDER, GAMES, PLAYABLE, short


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_GAMES", 4)


@pytest.mark.parametrize("name", GAMES)
def test_the_chances_add_up_all_game_and_end_as_the_result(name):
    game = hexnb.new(name, short(name), seed=2)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay()
    (winner,) = game.result.winners
    assert game.win_chances() == {side: float(side == winner) for side in game.sides}
    assert game.view(winner).win_chances() == game.win_chances()
    for game.step in range(0, game.last_step, 5):  # noqa: B020
        chances = game.win_chances()
        assert tuple(chances) == game.sides and sum(chances.values()) == pytest.approx(1)
        assert chances.method.startswith("Fitted to")


@pytest.mark.parametrize("name", GAMES)
def test_losing_units_lowers_a_sides_chance(name):
    game = hexnb.new(name, short(name), seed=1)
    for side in game.sides:
        poorer = game.fork()
        own = [u for u in game.units.values() if u.side == side and not getattr(u, "carrier", 0)]
        for unit in own[: len(own) // 2]:
            poorer.remove(unit)
        assert poorer.win_chances()[side] < game.win_chances()[side]


@pytest.mark.parametrize("scenario", PLAYABLE, ids=lambda s: f"{s.game}-{s.name}")
def test_every_scenario_ships_its_weights(scenario):
    game = hexnb.new(scenario.game, scenario.name, seed=1, hints=False)
    assert game.win_chances().method.startswith("Fitted to")


def test_a_saved_game_and_a_harmless_option_keep_the_shipped_weights(tmp_path):
    for game in (hexnb.new("classic"), hexnb.new("hnakra-wars", options={"jokes": False})):
        game.save(tmp_path / "game.json")
        assert hexnb.load(tmp_path / "game.json").win_chances().method.startswith("Fitted to")


@hexnb.rule("victory")
def blue_moon(check):
    if check.game.turn == 2:
        check.win("blue", "Blue wins by the moon.")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rules": [blue_moon]}, "house rules"),
        ({"overrides": {"counters": {"hnakra": {"move": 1}}}}, "overrides"),
        ({"turn_limit": 2}, "another last turn"),
        ({"options": {"seats": 3}}, "other options"),
        ({"options": {"seats": 1}}, "other options"),
    ],
)
def test_other_terms_are_refitted_and_say_so(terms, cause):
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, **terms)
    chances = game.win_chances()
    assert chances.method == f"Refitted to 4 games between computers, since this game has {cause}."
    assert game.view("red").win_chances().method == chances.method
    assert all(0 < chance < 1 for chance in chances.values())


@pytest.mark.slow
def test_a_refit_learns_what_a_house_rule_does(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_GAMES", 40)
    assert hexnb.new("hnakra-wars", "skirmish", 1, rules=[blue_moon]).win_chances()["blue"] > 0.85


@pytest.mark.slow
def test_a_users_own_design_and_scenario_are_refitted(tmp_path):
    assert "its own design" in hexnb.load(FOLDER / "mill.toml").win_chances().method
    hexnb.new("hnakra-wars", "skirmish").save(tmp_path / "skirmish.toml")
    assert "its own scenario" in hexnb.load(tmp_path / "skirmish.toml").win_chances().method


def test_a_bots_sample_has_the_weights_of_the_game_that_it_is_drawn_from():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1, turn_limit=3)
    for _ in range(2):
        game.apply(game.hint().action)
    # It has no secrets, so a sample is the very position.
    sample = game.view("krylon").sample(Random(0))
    for each in (sample, sample.fork(), sample.view("jersey").sample(Random(1))):
        assert each.win_chances() == game.win_chances()


def test_a_refit_plays_fewer_games_where_a_house_rule_slows_each_step(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_GAMES", 100)
    monkeypatch.setattr(estimator, "_MOST_WORK", 3000)

    def games(hook):
        rules = [hexnb.rule(hook)(lambda happening: None)]
        game = hexnb.new("hnakra-wars", "skirmish", seed=1, turn_limit=1, rules=rules)
        return int(game.win_chances().method.split()[2])

    assert games("phase") > 5 * max(games("enter"), games("cost"))


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_a_fit_that_runs_out_of_steps_warns_nobody(monkeypatch):
    from statsmodels.genmod.generalized_linear_model import GLM

    monkeypatch.setattr(GLM, "fit", partialmethod(GLM.fit, maxiter=1))
    chances = hexnb.new("hnakra-wars", "skirmish", turn_limit=1).win_chances()
    assert sum(chances.values()) == pytest.approx(1)


def test_a_sandbox_has_no_chances():
    with pytest.raises(hexnb.HexnbError, match="never ends"):
        hexnb.new("hot-spot", "sandbox").win_chances()


def test_fitting_recovers_the_curve_that_made_the_results():
    rng, start = Random(1), table_of(hexnb.new("hot-spot")).position()

    def position(lead, result=None):
        score = {"ziegler": lead, "technocrat": 0}
        return type(start)(start.rules, start.state.evolve(score=score, result=result))

    def features(state, side):
        return {"lead": state.score[side]}

    records = []
    for _ in range(2000):
        lead = rng.uniform(-2, 2)
        winner = "ziegler" if rng.random() < 1 / (1 + math.exp(-1.5 * lead)) else "technocrat"
        end = position(lead, SimpleNamespace(winners=(winner,)))
        records.append(Record([position(lead), end], [False], 1))
    weights = fitting.fit(features, records, {})
    assert weights["lead"] == pytest.approx(1.5, abs=0.15)
    assert Evaluation(features, weights)(position(0))["ziegler"] == pytest.approx(0.5, abs=0.03)


def test_a_rival_who_has_committed_is_not_taken_to_have_played_at_random():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, players={"red": "expert"})
    for _ in range(2):
        game.autoplay()
        assert game.view("blue").win_chances() == pytest.approx(game.win_chances(), abs=0.08)
        while game.to_act == "blue":
            game.apply(game.hint().action)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_a_refit_to_very_few_games_stays_in_bounds(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_GAMES", 2)
    for game in (
        hexnb.load(FOLDER / "breakout.toml", 1),
        hexnb.new("hnakra-wars", "short", turn_limit=1),
    ):
        assert all(0.001 < chance < 0.999 for chance in game.win_chances().values())
