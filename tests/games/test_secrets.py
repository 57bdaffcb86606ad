"""Conformance: two games that differ only in a side's secrets look the same to the other side."""

from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

import hexnb
from hexnb.players.master import Master
from hexnb.session import estimator
from hexnb.session.game import table_of
from tests.playing import SECRETIVE, Hands, disguise_for, positions, variant_id

pytestmark = pytest.mark.parametrize("name", SECRETIVE, ids=variant_id)


@pytest.fixture(autouse=True)
def hasty_refits(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_GAMES", 2)


def twins(name, every):
    """Yield two games, and a side from which all their differences are hidden."""
    disguise = disguise_for(name)
    found = 0
    for seed in (1, 2, 3):
        for game in islice(positions(hexnb.new(name, seed=seed), seed, True), 3, 400, every):
            for side in game.sides:
                one, other, rng = game.fork(), game.fork(), Random(game.step)
                # Both are edited, so that their histories are equally long.
                one.position, other.position = disguise(game, side, rng), disguise(game, side, rng)
                if one.position != other.position and one.step == other.step:
                    found += 1
                    yield one, other, side
    assert found > 10


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except hexnb.HexnbError as error:
        return str(error)


@pytest.mark.slow
def test_views_actions_reach_odds_logs_and_pictures_are_the_same(name):
    def seen(game, side):
        view = game.view(side)
        own = [unit for unit in view.units.values() if unit.side == side][:6]
        enemies = [unit for unit in view.units.values() if unit.side != side][:8]
        return (
            (view.position, list(view.units), view.prompt, view.log, view.actions()),
            game.actions() if game.to_act == side else None,
            [view.reach(unit) for unit in own + enemies],
            [outcome(view.odds, unit, enemy) for unit in own for enemy in enemies],
            view.sample(Random(0)).position,
            view.win_chances(),
            game.to_svg(side),
        )

    for one, other, side in twins(name, 29):
        assert seen(one, side) == seen(other, side)


@pytest.mark.slow
def test_a_view_lists_the_games_own_actions_and_a_sample_fits_it(name):
    for game, _, side in twins(name, 17):
        view = game.view(side)
        assert view.actions() == (game.actions() if game.to_act == side else [])
        sample = view.sample(Random(1))
        assert sample.view(side).position == view.position
        hexnb.new(name).position = sample.position


@pytest.mark.slow
def test_the_master_plays_the_same(name):
    definition = table_of(hexnb.new(name)).definition
    master = Master(replace(definition.playbook, budget=3000))
    own_turns = (twin for twin in twins(name, 13) if twin[0].to_act == twin[2])
    for one, other, side in islice(own_turns, 5):
        views = one.view(side), other.view(side)
        assert len({master(view, view.actions(), Random(0)) for view in views}) == 1


@pytest.mark.slow
def test_refusals_are_the_same(name):
    kinds, refused = table_of(hexnb.new(name)).definition.rules.action_kinds, 0
    for one, other, side in twins(name, 7):
        rng, view = Random(one.step), one.view(side)
        own = [unit for unit in view.units.values() if unit.side == side]
        for unit in rng.choices(own, k=25) if one.to_act == side and own else ():
            path = [unit.hex]
            for _ in range(rng.randint(1, 3)):
                path.append(rng.choice(view.map.neighbors(path[-1]) or path))
            where = rng.choice([{"path": path[1:]}, {"to": path[-1]}, {"target": path[-1]}])
            action = view.action(rng.choice(["move", *kinds]), unit=unit, **where)
            answers = [outcome(game.fork().apply, action) for game in (one, other)]
            assert answers[0] == answers[1]
            refused += answers[0] is not None
    assert refused > 100


@pytest.mark.slow
def test_the_browser_is_sent_the_same(name):
    def traffic(game, side):
        board, sent = game.board(viewer=side), []
        canvas_ids = [canvas.model_id for canvas in board._canvases]
        board._display.layers._manager.send = lambda _, buffers: sent.append(
            [bytes(b) for b in buffers]
        )
        board.send = sent.append
        hands, rng = Hands(board), Random(0)
        hands.send(t="hello")
        hands.send(t="ready", scale=10)
        for piece in rng.sample(hands.parts["pieces"], min(4, len(hands.parts["pieces"]))):
            hands.send(t="grab", piece=piece["id"])
        sent.append(board._repr_mimebundle_()[0]["image/png"])
        board.close()
        text = repr(sent)
        for canvas_id in canvas_ids:
            text = text.replace(canvas_id, "")
        return text

    for one, other, side in twins(name, 47):
        same = traffic(one, side) == traffic(other, side)
        assert same, f"{side}'s board differs on turn {one.turn}, {one.phase}"


@pytest.mark.slow
def test_the_same_is_played_in_the_browser(name):
    def watched(game, side, action):
        hands = Hands(game.board(viewer=side))
        shows = hands.watch()
        hands.board.refresh = partial(hands.board.refresh, watched=True)
        game.apply(action)
        return game.view(side).log, shows

    if name == "hnakra-wars":
        pytest.skip("Nothing is shown until the orders are no longer secret.")
    compared = 0
    for one, other, side in twins(name, 11):
        moves = [a for a in one.actions() if a.kind == "move" and a in other.actions()]
        for action in moves[:1]:
            (log, shows), (twin_log, twin_shows) = (watched(g, side, action) for g in (one, other))
            if log == twin_log and one.view(side).position == other.view(side).position:
                assert shows == twin_shows
                compared += bool(shows)
    assert compared


@pytest.mark.slow
def test_the_stored_picture_shows_nobodys_secrets(name):
    for one, other, side in islice(twins(name, 47), 4):
        keeper = next(s for s in one.sides if s != side)
        pictures = [g.board(keeper)._repr_mimebundle_()[0]["image/png"] for g in (one, other)]
        assert pictures[0] == pictures[1]


@pytest.mark.slow
def test_the_widgets_state_which_a_notebook_may_store_holds_nobodys_secrets(name):
    def state(game, side):
        board = game.board(side)
        Hands(board).send(t="hello")
        board._repr_mimebundle_()
        return {k: v for k, v in board.get_state().items() if k not in ("_canvases", "layout")}

    for one, other, side in islice(twins(name, 47), 4):
        keeper = next(s for s in one.sides if s != side)
        assert state(one, keeper) == state(other, keeper)


def test_people_at_one_screen_hand_over_behind_a_curtain(name):
    game = hexnb.new(name, seed=1)
    hands, public = Hands(game.board()), table_of(game).position().observe(None).state
    first = game.to_act
    assert hands.parts["overlay"]["dialog"]["curtain"] and hands.board._session.state == public
    hands.press(*hands.labels())
    assert hands.board._session.side == first and not hands.parts["overlay"]["dialog"]
    while game.to_act == first:
        game.end_phase()
    assert hands.parts["overlay"]["dialog"]["curtain"] and hands.board._session.side is None
    hands.press(*hands.labels())
    assert hands.board._session.side == game.to_act


def test_two_boards_with_different_viewers_stay_in_step(name):
    game, rng = hexnb.new(name, seed=1), Random(1)
    seats = {side: Hands(game.board(viewer=side)) for side in game.sides}
    while game.turn < 3 and not game.result:
        seats[game.to_act].fumble(rng)
        for side, hands in seats.items():
            assert hands.board._session.state.units == game.view(side).units
            assert hands.parts["overlay"]["acting"] == (game.to_act == side)
