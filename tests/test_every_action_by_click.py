"""Conformance: whatever the rules list, the board's own controls can do."""

from collections import Counter, deque
from functools import cache, partial
from itertools import islice

import pytest

import hexnb
from hexnb.board.desk import Desk
from hexnb.engine.actions import END_PHASE, several
from hexnb.presenter.controls import Chip, Row
from tests.playing import GAMES, positions

SAMPLES_OF_A_KIND, MOST_LOOKS = 2, 300
PIECEMEAL = ("step", "turn", "wait", "fight")
STARTS = [(game, options) for game in GAMES for options in ({}, {"setup": "free"})]
STARTS += [("hnakra-wars", {"edition": 1, "seats": 3}), ("hnakra-wars", "pressure-ridge")]


def offers_in_sight(desk):
    controls = desk.controls
    rows = (item for block in controls.panel if isinstance(block, Row) for item in block.items)
    yield from (item.offer if isinstance(item, Chip) else item for item in rows)
    yield from (offer for spot in controls.spots.values() for offer in spot.offers)
    yield from (*controls.buttons, *controls.more)


def looks(game, wanted):
    """Explore the clicks that change only the selection, and yield the orders on offer at each."""
    desk = Desk(game, game.to_act)
    queue, seen = deque([((), {})]), set()
    while queue:
        selected, memory = queue.popleft()
        if (selected, repr(memory)) in seen:
            continue
        seen.add((selected, repr(memory)))
        desk.selected, desk.memory = selected, memory
        desk.look()
        offers = list(offers_in_sight(desk))
        # A button that decides for the player is no way to choose.
        yield [o.orders()[0] for o in offers if not callable(o.actions) and len(o.actions) == 1]
        nexts = [
            (desk.selected if o.select is None else o.select, {**memory, **o.remember})
            for o in offers
            if not o.actions
        ]
        pieces = (p for p in desk.pieces if p.hex not in desk.controls.spots)
        nexts += [(desk.members(p.id), memory) for p in pieces if desk.controls.picks(p.id)]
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


@pytest.mark.parametrize(("name", "start"), STARTS, ids=str)
def test_every_listed_action_can_be_reached_by_clicks(name, start):
    scenario, options = (start, {}) if isinstance(start, str) else (None, start)
    met = Counter()
    for game in positions(hexnb.new(name, scenario, seed=5, options=options), 5, lively=True):
        frame = game._state.stack[-1].name
        kinds = {(game.to_act, frame, action.kind) for action in game.actions()}
        if any(met[kind] < (1 if game.step % 7 else SAMPLES_OF_A_KIND) for kind in kinds):
            met.update(kinds)
            assert out_of_reach(game)[:4] == [], f"step {game.step}: {game.prompt}"
    assert len(met) > 4
