"""`hexnb.sweep`."""

from itertools import count

import numpy as np
import pytest
from matplotlib.figure import Figure

import hexnb
from tests.playing import short

ATTACK = "counters.samurai.attack"


def run(game, grid, n=2, player="novice", jobs=1, **settings):
    players = dict.fromkeys(game.sides, player)
    return hexnb.sweep(game, grid, n, players, jobs=jobs, progress=False, **settings)


@pytest.fixture(scope="module")
def game():
    return hexnb.new("hack-and-sack", "skirmish", seed=1)


def by_the_rules(view, actions, rng):
    """Krylon gives up at once, the more often the weaker its samurai and the longer the game."""
    wins = rng.random() < view.counters["samurai"].attack / view.scenario.turn_limit
    if view.side == "krylon" and wins:
        return next((a for a in actions if a.kind == "end-phase"), actions[0])
    return view.action("concede", choice=view.side)


@pytest.mark.parametrize(
    ("name", "key", "values", "terms"),
    [
        ("hack-and-sack", "options.zones_of_control", [True, False], "options"),
        ("hot-spot", "counters.hovercraft.attack", [1, 9], "overrides"),
        ("hnakra-wars", "options.charge_chance", np.array([0, 6]), "options"),
        ("classic", "counters.line.attack", range(1, 10, 8), "overrides"),
    ],
)
def test_each_row_is_the_simulation_of_its_fork(name, key, values, terms):
    game = hexnb.new(name, short(name), seed=1)
    swept = run(game, {key: values}, seed=5, turns=3)
    for value, results in zip(values, swept.results, strict=True):
        for part in reversed(key.removeprefix("options.").split(".")):
            value = {part: value}
        players = dict.fromkeys(game.sides, "novice")
        alone = hexnb.simulate(game.fork(**{terms: value}), 2, players, 5, 1, turns=3)
        assert results.to_frame().equals(alone.to_frame())
        assert results.game(1).log == alone.game(1).log
    assert swept.results[0].game(1).log != swept.results[1].game(1).log
    assert list(swept.to_frame()[key]) == list(values)


def test_the_frame_and_the_plot_show_each_rate_at_its_setting(game):
    swept = run(game, {ATTACK: [1, 2, 4], "turn_limit": [4, 16]}, 30, by_the_rules)
    frame = swept.to_frame()
    assert list(frame.turn_limit) == [4, 16] * 3
    assert list(frame.games) == [30] * 6
    assert frame.win_rate_krylon[4] == 1 > frame.win_rate_krylon[0] >= frame.win_rate_krylon[1]
    intervals = [results.interval("jersey") for results in swept.results]
    assert list(zip(frame.low_jersey, frame.high_jersey, strict=True)) == intervals
    ax = swept.plot(Figure().subplots(), side="jersey")
    assert [label.get_text() for label in ax.get_xticklabels()] == ["1", "2", "4"]
    for limit, drawn in zip((4, 16), ax.containers, strict=True):
        rows, (line, _, (bars,)) = frame[frame.turn_limit == limit], drawn
        assert drawn.get_label() == f"turn_limit = {limit}"
        assert list(line.get_ydata()) == list(100 * rows.win_rate_jersey)
        ends = np.array(bars.get_segments())[:, :, 1] / 100
        assert ends == pytest.approx(rows[["low_jersey", "high_jersey"]].to_numpy())


def test_a_users_text_stays_text(game):
    swept = run(game, {"counters.samurai.name": ["=<b>$^$"]}, 1, by_the_rules)
    assert "<b>" not in swept._repr_html_()
    assert ",'=<b>" in swept.to_frame().to_csv()
    swept.plot(Figure().subplots()).figure.draw_without_rendering()


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"turn_limt": [4]}, "Did you mean 'turn_limit'"),
        ({"jokes": [True]}, "Did you mean 'options.jokes'"),
        ({"counter.samurai.attack": [2]}, f"Did you mean '{ATTACK}'"),
        ({"counters.samurai.atack": [2]}, "counters.samurai.atack = 2.*Did you mean 'attack'"),
        ({"options.joks": [True]}, "options.joks.*Did you mean 'jokes'"),
        ({ATTACK: [2, "three"]}, "attack = 'three'.*whole number"),
        ({"turn_limit": [4, 0]}, "turn_limit = 0"),
        ({"turn_limit": 4}, "needs a list"),
        ({"turn_limit": []}, "one value or more"),
        ({"turn_limit": [None]}, "None"),
        ({"turn_limit": [4, 4]}, "twice"),
        ({ATTACK: [2], "counters.samurai": [{}]}, "is part of"),
        ({ATTACK: range(40), "turn_limit": range(1, 41)}, "1600 settings"),
        ({3: [1]}, "no key to sweep called 3"),
        ({}, "values to try"),
    ],
)
def test_a_bad_grid_is_named_before_any_game(game, grid, message):
    asked = []
    with pytest.raises(hexnb.HexnbError, match=message):
        run(game, grid, player=lambda *question: asked.append(question))
    assert not asked


@pytest.mark.parametrize("stop", [KeyboardInterrupt, ValueError])
def test_a_run_that_is_cut_short_keeps_its_games(game, stop):
    calls = count()

    def impatient(view, actions, rng):
        if next(calls) == 2:
            raise stop
        return view.action("concede", choice=view.side)

    if stop is KeyboardInterrupt:
        swept = run(game, {ATTACK: [1, 2, 3]}, player=impatient)
    else:
        with pytest.raises(hexnb.HexnbError, match=f"game 0 with {ATTACK} = 3") as caught:
            run(game, {ATTACK: [1, 2, 3]}, player=impatient)
        swept = caught.value.results
    frame = swept.to_frame()
    assert (swept.interrupted, list(frame.games)) == (True, [1, 1, 0])
    assert list(frame.low_krylon.isna()) == [False, False, True]
    assert "Interrupted" in repr(swept)
    swept.plot(Figure().subplots())
