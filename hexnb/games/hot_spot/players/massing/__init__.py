"""The master's unit moves: it lays out the whole side at once, in stacks that leave no room."""

from collections import Counter
from functools import cache, lru_cache, partial
from typing import NamedTuple

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.players.expert.stack_values import stack_values
from hexnb.games.hot_spot.players.massing import orders
from hexnb.games.hot_spot.players.massing.layouts import Judge
from hexnb.games.hot_spot.players.massing.search import Search, ways
from hexnb.games.hot_spot.players.massing.troops import Post, Troop, muster
from hexnb.games.hot_spot.players.massing.values import Values
from hexnb.games.hot_spot.players.style import Style
from hexnb.games.hot_spot.rules.state import Path, State

Intent = tuple[tuple[Troop, Post], ...]
"""The troops that are to move, as they stood when the phase began, and where each is to go."""


class Plan(NamedTuple):
    """The best layout found: its value, each troop's path, and the counters wanted at each post."""

    value: float
    intent: Intent
    paths: list[Path]
    counters: dict[Post, int]


class _Planner:
    """Plans for as long as the enemy and the ground look the same."""

    def __init__(self, assessment: Assessment, style: Style) -> None:
        self._judge = Judge(Values(assessment, style))
        self._ways = cache(partial(ways, assessment.state, assessment.side))
        self.plan = lru_cache(maxsize=64)(self._plan)

    def _plan(self, troops: tuple[Troop, ...], intent: Intent) -> Plan:
        options: list[dict[Post, Path]] = [
            self._ways(t.hex, t.kind) if t.is_free else {t.post: ()} for t in troops
        ]
        search = Search(self._judge, troops, options, _still_meant(troops, intent))
        if intent:
            search.adjust()
        else:
            search.run()
        paths = [open_to[post] for open_to, post in zip(options, search.posts, strict=True)]
        moves = tuple(
            (t, post) for t, post in zip(troops, search.posts, strict=True) if post != t.post
        )
        return Plan(search.value, moves, paths, self._judge.counters(search.layout))


_planner = lru_cache(maxsize=16)(_Planner)


def _still_meant(troops: tuple[Troop, ...], intent: Intent) -> list[Post]:
    """Give each troop its post under what is left of an intent."""
    arrived = Counter((t.post, t.kind, t.squads) for t in troops if not t.is_free)
    pending: dict[Troop, list[Post]] = {}
    # Which of several that were sent to one post is there? The one that has left its hex.
    for troop, post in sorted(intent, key=lambda pair: troops.count(pair[0])):
        if arrived[post, troop.kind, troop.squads]:
            arrived[post, troop.kind, troop.squads] -= 1
        else:
            pending.setdefault(troop, []).append(post)
    return [pending[t].pop(0) if pending.get(t) else t.post for t in troops]


def _plan(state: State, side: str, style: Style, troops: list[Troop], intent: Intent) -> Plan:
    planner = _planner(stack_values(Assessment(state, side)).assessment, style)
    return planner.plan(tuple(troops), intent)


def can_plan(state: State) -> bool:
    """Say whether counters of a kind all move alike and surely, as a layout assumes."""
    return not (state.setup.house and state.setup.house.has("cost", "enter"))


def plan(state: State, side: str, style: Style) -> Plan:
    """Find the best layout that a side could take up in a phase that is beginning."""
    return _plan(state, side, style, [troop for troop, _ in muster(state, side)], ())


def next_move(state: State, side: str, style: Style, intent: Intent) -> Action:
    """Give the next step toward the best layout: a move, or once all are made, a split.

    An `intent` is only adjusted to what attacks have shown: half a layout can look worse than none.
    """
    mustered = muster(state, side)
    troops = [troop for troop, _ in mustered]
    best = _plan(state, side, style, troops, intent)
    if action := orders.sending(state, mustered, best.paths):
        return action
    if best.intent:
        # Two full hexes cannot trade counters, so all stay where they are.
        best = _plan(state, side, style, [troop._replace(is_free=False) for troop in troops], ())
    return next(orders.fitting(state, mustered, best.counters), END_PHASE)
