"""Turning a layout into orders: moves, and the combining and splitting that go with them."""

from collections.abc import Iterator, Mapping, Sequence

from hexnb.engine.actions import Action, one_or_many
from hexnb.games.hot_spot.players.massing.troops import Muster, Post
from hexnb.games.hot_spot.rules import breakdowns
from hexnb.games.hot_spot.rules.stacking import room_in
from hexnb.games.hot_spot.rules.state import Path, State, Unit, enemy_of


def sending(state: State, mustered: Muster, paths: Sequence[Path]) -> Action | None:
    """Give the next order that sends troops along their paths, if there is room for any."""
    groups: dict[tuple[str, Path], list[list[Unit]]] = {}
    for (troop, parts), path in zip(mustered, paths, strict=True):
        if path:
            groups.setdefault((troop.hex, path), []).append(parts)
    foes = state.heights[enemy_of(state.phasing)]
    # Attacks go first, since they free room at home and show what the enemy has.
    for (_, path), group in sorted(groups.items(), key=lambda pair: pair[0][1][-1] not in foes):
        there = [parts for troop, parts in mustered if troop.hex == path[-1]]
        room = room_in(state, state.phasing, path[-1])
        going = group[: max(0, room + sum(len(parts) - 1 for parts in there))]
        units = [unit for parts in going for unit in parts]
        if units and len(units) > room:
            return _combining(next(parts for parts in (*going, *there) if parts[1:]))
        if units:
            return Action("move", one_or_many(tuple(u.id for u in units)), path[-1], path=path)
    return None


def fitting(state: State, mustered: Muster, wanted: Mapping[Post, int]) -> Iterator[Action]:
    """10.0: combine or split until each post has the counters that it should."""
    posts: dict[Post, list[list[Unit]]] = {}
    for troop, parts in mustered:
        posts.setdefault(troop.post, []).append(parts)
    excess = {post: sum(map(len, some)) - wanted[post] for post, some in posts.items()}
    for post, some in posts.items():
        if excess[post] > 0:
            yield from (_combining(parts[-2:]) for parts in some if parts[1:])
    for post, some in posts.items() if breakdowns.are_allowed(state) else ():
        if excess[post] < 0 < room_in(state, state.phasing, post[0]):
            units = [unit for parts in some for unit in parts if breakdowns.can_split(state, unit)]
            if units:
                yield Action("split", min(units, key=lambda unit: unit.squads).id, choice=1)


def _combining(units: Sequence[Unit]) -> Action:
    return Action("combine", tuple(unit.id for unit in units))
