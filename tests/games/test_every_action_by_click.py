"""Conformance: whatever the rules allow, the board's own controls can do."""

from collections import Counter, deque
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from random import Random

import pytest

import hexnb
from hexnb.board.session import BoardSession
from hexnb.engine.actions import END_PHASE, Action, several
from hexnb.presenter.controls import Chip, Row
from hexnb.session.game import table_of
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from tests.inside import rules_of, state_of
from tests.playing import DESIGNS, GAMES, offering, positions, variant_id

SAMPLES_OF_A_KIND, MOST_LOOKS = 2, 300
PIECEMEAL = ("step", "turn", "wait", "fight")
STARTS = [(game, {}) for game in (*GAMES, *DESIGNS.values())]
STARTS += [(game, {"setup": "free"}) for game in offering("setup")]
STARTS += [("hnakra-wars", {"edition": 1, "seats": 3}), ("hnakra-wars", "pressure-ridge")]


def offers_in_sight(session):
    controls = session.controls
    rows = (item for block in controls.panel if isinstance(block, Row) for item in block.items)
    yield from (item.offer if isinstance(item, Chip) else item for item in rows)
    yield from (offer for spot in controls.spots.values() for offer in spot.offers)
    yield from (*controls.buttons, *controls.more)


def looks(game, wanted, hexes=()):
    """Explore the clicks that change only the selection, and yield the orders on offer at each."""
    session = BoardSession(Seat(table_of(game), game.to_act, Right.PLAY), None)
    queue, seen = deque([((), {})]), set()
    while queue:
        selected, memory = queue.popleft()
        if (selected, repr(memory)) in seen:
            continue
        seen.add((selected, repr(memory)))
        session.selected, session.memory = selected, memory
        session.look()
        offers = list(offers_in_sight(session))
        if session.controls.unlit:
            taken = {*session.controls.spots, *(piece.hex for piece in session.pieces)}
            yield [session.controls.attempt(h) for h in hexes if h not in taken]
        # A button that decides for the player is no way to choose.
        yield [o.orders()[0] for o in offers if not callable(o.actions) and len(o.actions) == 1]
        nexts = [
            (session.selected if o.select is None else o.select, {**memory, **o.remember})
            for o in offers
            if not o.actions
        ]
        pieces = (p for p in session.pieces if p.hex not in session.controls.spots)
        nexts += [(session.members(p.id), memory) for p in pieces if session.controls.picks(p.id)]
        for each in nexts:
            # The subsets of a stack are many, so go first to those that an action names.
            (queue.appendleft if wanted(each[0]) else queue.append)(each)


def outcome(game, action):
    """Say where an action leaves the pieces, once any other side has let the phase end."""
    twin = game.fork()
    twin.apply(action)
    while twin.phase == game.phase and twin.turn == game.turn and END_PHASE in twin.actions():
        twin.end_phase()
    return twin.to_act, {u.id: (u.hex, getattr(u, "facing", None)) for u in twin.units.values()}


def out_of_reach(game):
    missing, offered, result_of = set(game.actions()), {}, cache(partial(outcome, game))

    def wanted(selection):
        return any(set(selection) == set(several(action.unit)) for action in missing)

    def has_twin(action):
        """The board gives a plot whole, and fights a lone battle by ending the phase."""
        if action.kind not in PIECEMEAL:
            return False
        end, _ = result_of(action)[1].get(action.unit, (None, None))
        alike = (o for o in offered if o == END_PHASE or (o.unit, o.to) == (action.unit, end))
        return any(result_of(o) == result_of(action) for o in alike)

    for orders in islice(looks(game, wanted), MOST_LOOKS):
        offered.update(dict.fromkeys(orders))
        units = {order.unit for order in orders} | {None}
        missing = {a for a in missing - offered.keys() if not (a.unit in units and has_twin(a))}
        if not missing:
            break
    return list(missing)


@pytest.mark.parametrize(("name", "start"), STARTS, ids=variant_id)
@pytest.mark.slow
def test_every_listed_action_can_be_reached_by_clicks(name, start):
    scenario, options = (start, {}) if isinstance(start, str) else (None, start)
    met = Counter()
    for game in positions(hexnb.new(name, scenario, seed=5, options=options), 5, lively=True):
        frame = state_of(game).stack[-1].name
        kinds = {(game.to_act, frame, action.kind) for action in game.actions()}
        if any(met[kind] < (1 if game.step % 7 else SAMPLES_OF_A_KIND) for kind in kinds):
            met.update(kinds)
            assert out_of_reach(game)[:4] == [], f"step {game.step}: {game.prompt}"
    assert len(met) > 4


def guesses(game, rng):
    """Make up orders of every kind, legal or not, for a piece or two and the hexes near them."""
    side, grid = game.to_act, game.map
    own = [p for p in (*game.units.values(), *game.bodies.values()) if p.side == side]
    choices = [
        None,
        2,
        "left",
        "right",
        "unarmed",
        "armor",
        "unarmored",
        rng.choice(grid.grid.compass),
    ]
    for piece in {p.kind: p for p in rng.sample(own, min(4, len(own)))}.values():
        near = [h for h in grid.hexes if piece.hex in grid and grid.distance(h, piece.hex) <= 4]
        hexes = [piece.hex, *rng.sample(near, min(4, len(near))), rng.choice(grid.hexes)]
        for kind, unit in product(rules_of(game).action_kinds, (piece.id, None)):
            yield from (Action(kind, unit, choice=choice) for choice in choices)
            yield from (Action(kind, unit, h) for h in hexes)
            yield from (Action(kind, unit, target=h) for h in hexes)
        yield from (Action("move", piece.id, hexes[-2], choice=choice) for choice in choices)
        for target in (u.id for u in game.units.values() if u.hex in near):
            yield from (Action("attack", piece.id, target=target, choice=c) for c in choices[::4])
        # In Hot Spot, counters that move together are not the same as one after another.
        mates = tuple(u.id for u in game.units.values() if (u.side, u.hex) == (side, piece.hex))
        yield from (Action("move", mates[:2], h) for h in hexes if game.bodies and mates[1:])
    for kind in rng.sample(sorted(game.counters), 3):
        hexes = [a.to for a in game.actions() if a.kind == "deploy"][:1] + rng.sample(grid.hexes, 3)
        yield from (Action("deploy", kind, h, choice=c) for h, c in product(hexes, choices))


def effect(game, action):
    """Describe where an action leads, whatever the pieces are called, or give None if refused."""
    twin = game.fork()
    try:
        twin.apply(action)
    except hexnb.HexnbError:
        return None
    if hasattr(state_of(twin), "orders"):  # Secret orders show only once all have committed.
        while twin.phase == game.phase and twin.turn == game.turn and END_PHASE in twin.actions():
            twin.end_phase()
    return standing(twin)


def standing(game):
    pieces = [*game.units.values()]
    # A body of one hex has a facing, but it means nothing.
    pieces += [replace(b, facing="") if len(b.hexes) == 1 else b for b in game.bodies.values()]
    return bool(game.result), sorted(repr(piece).replace(repr(piece.id), "") for piece in pieces)


def unlisted_out_of_reach(game, rng):
    """Find legal actions that are not listed, and those of them that no click can match."""
    effect_of, listed = cache(partial(effect, game)), set(game.actions())
    dull = None, standing(game), effect_of(END_PHASE)
    tried = (action for action in dict.fromkeys(guesses(game, rng)) if action not in listed)
    legal = missing = [action for action in tried if effect_of(action) not in dull]

    def wanted(selection):
        return any(set(selection) == set(several(action.unit)) for action in missing)

    def matches(order, action):
        if action.kind == "step" or (action.kind == "move" and action.to and order.to):
            akin = (order.unit, order.to) == (action.unit, action.to)
        elif action.kind == "turn":
            akin = (order.unit, order.to) == (action.unit, game.units[action.unit].hex)
        else:
            akin = order.kind == action.kind and (
                action.unit is None or order.unit in (action.unit, None)
            )
        return akin and effect_of(order) == effect_of(action)

    for orders in islice(
        looks(game, wanted, {a.target for a in legal} & {*game.map.hexes}), MOST_LOOKS
    ):
        missing = [a for a in missing if not any(matches(order, a) for order in orders)]
        if not missing:
            break
    return legal, missing


@pytest.mark.parametrize(("name", "start"), STARTS, ids=variant_id)
@pytest.mark.slow
def test_legal_actions_that_are_not_listed_can_be_reached_too(name, start):
    scenario, options = (start, {}) if isinstance(start, str) else (None, start)
    met, found, rng = Counter(), 0, Random(1)
    for game in positions(hexnb.new(name, scenario, seed=5, options=options), 5, lively=True):
        question = game.to_act, state_of(game).stack[-1].name
        if met[question] < (1 if game.step % 7 else SAMPLES_OF_A_KIND):
            met[question] += 1
            legal, missing = unlisted_out_of_reach(game, rng)
            assert missing[:4] == [], f"step {game.step}: {game.prompt}"
            found += len(legal)
    assert found > 5
