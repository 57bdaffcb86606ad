"""Reading an order to a body (6.0): the move that it means, or why it is refused."""

from hexnb.engine.actions import Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.body_paths import TURNS, BodyMove, BodyPaths, is_slowed, paths_of
from hexnb.games.hot_spot.rules.components import LONG, ONE_HEX, PLATFORM, SIZES, TRIANGLE, TWO_HEX
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.state import Body, Path, State, body_name

_MOVE_RULES = {ONE_HEX: "6.3", TWO_HEX: "6.4", TRIANGLE: "6.5", LONG: "6.6", PLATFORM: "6.7"}
_WAYS = {
    TWO_HEX: "goes two hexes ahead, or one ahead with a swing of its rear",
    TRIANGLE: "slides one hex any way, or spins in place",
    LONG: "goes two hexes ahead, or pivots on its middle",
}


def move_ordered(state: State, body: Body, action: Action) -> BodyMove:
    """Find the move that an order means. An order that collides early is cut short (7.3)."""
    if action.choice not in (None, *TURNS):
        raise IllegalAction(f"A body turns 'left' or 'right', not {action.choice!r}.", "6.0")
    paths = paths_of(state, body)
    if SIZES[body.kind] == 1 and not action.choice:
        if action.path:
            return _along(state, body, paths, action.path)
        if action.to in paths.routes:
            return paths.move_to(action.to)
    for move in paths.moves:
        # A turn need not say where it ends.
        ends_there = action.to == move.hexes[0] if action.to else bool(move.turn)
        if move.turn == action.choice and ends_there and action.path in ((), move.trail[1:]):
            return move
    if short := _cut_short(body, paths, action):
        return short
    if action.to in state.ground and action.to not in body.hexes:
        raise _blocked(state, action.to)
    way = _WAYS.get(body.kind) or f"goes up to {counted(paths.allowance, 'hex', 'hexes')} this turn"
    raise IllegalAction(
        f"{body_name(state, body.id)} cannot make that move. "
        f"Its rule: {way}. "
        "It cannot pass through another body, and it stops on touching one.",
        "6.10" if is_slowed(state, body) else _MOVE_RULES[body.kind],
    )


def _cut_short(body: Body, paths: BodyPaths, action: Action) -> BodyMove | None:
    """7.3, HO-10, HO-20: the one step that a collision leaves of a longer move."""
    facing = paths.start.facing
    ahead = around(body.hex)[facing]
    if action.choice:
        may_swing = any(move.turn for move in paths.moves)
        meant = body.kind == TWO_HEX and not may_swing and action.to in (None, ahead)
    else:
        meant = body.kind in (TWO_HEX, LONG) and action.to == around(ahead)[facing]
    return next((m for m in paths.moves if meant and m.trail[1:] == (ahead,) and not m.turn), None)


def _along(state: State, body: Body, paths: BodyPaths, path: Path) -> BodyMove:
    """6.3, 6.7: take a one-hex body along a given path, as far as its first collision."""
    name, rule, move = body_name(state, body.id), _MOVE_RULES[body.kind], paths.start
    if len(path) > paths.allowance:
        rule = "6.10" if is_slowed(state, body) else rule
        raise IllegalAction(f"{name} can go no more than {paths.allowance} this turn.", rule)
    for here, h in zip((body.hex, *path), path, strict=False):
        if h not in around(here):
            raise IllegalAction(f"{name} cannot step from {here} straight to {h}.", rule)
    for h in path:
        if (onward := paths.step(move, h, move.facing)) is None:
            raise _blocked(state, h)
        move = onward
        if move.ends:
            break
    return move


def _blocked(state: State, h: str) -> IllegalAction:
    return IllegalAction(f"{body_name(state, state.ground[h])} is in {h}.", "6.2")
