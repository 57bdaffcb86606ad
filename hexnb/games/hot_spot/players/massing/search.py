"""Finding a good post for every troop, by improving on where they all stand."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hexnb.games.hot_spot.players.massing.layouts import Judge, Layout
from hexnb.games.hot_spot.players.massing.troops import Post, Troop, unpacked
from hexnb.games.hot_spot.rules.geography import around
from hexnb.games.hot_spot.rules.state import Path, State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import (
    ARMED,
    attack_ability,
    cost_of,
    paths_for,
    points_left,
)

Change = Sequence[tuple[int, Post]]
"""New posts for some troops, by their numbers."""
_WORTH_DOING = 0.03
_ROUNDS = 4


def ways(state: State, side: str, h: str, kind: str) -> dict[Post, Path]:
    """Give the posts open to a counter, in a state without its friends. It never overruns."""
    setup, paths = state.setup, paths_for(state, side)
    points = points_left(setup, Unit("", kind, side, h), paths.second_move)
    routes = paths.routes(h, points, min(ARMED, attack_ability(setup, kind)))
    foes = state.heights[enemy_of(side)]
    # HO-52: a second move is not staked on what a stack may hide.
    prey = foes.keys() - (paths.hiding if paths.second_move else ())
    marches = {h: (), **{to: path for to, path in routes.items() if to not in foes}}
    found = {(to, to): path for to, path in marches.items()}
    for back, path in marches.items():
        left = points - sum(cost_of(setup, step) for step in path)
        for to in around(back):
            if to in prey and to in routes and cost_of(setup, to) <= left:
                found[to, back] = (*path, to)
    return found


class Search:
    """Hill climbing. Odds go by steps and only a full hex is safe, so it also moves groups."""

    def __init__(
        self,
        judge: Judge,
        troops: Sequence[Troop],
        options: Sequence[dict[Post, Path]],
        first: Sequence[Post],
    ) -> None:
        self.judge, self.troops, self.options = judge, troops, options
        self.tallies = [troop.tally(judge.values.state) for troop in troops]
        self.totals = [unpacked(tally) for tally in self.tallies]
        self.posts = [
            post if post in open_to else troop.post
            for troop, open_to, post in zip(troops, options, first, strict=True)
        ]
        self.free = [n for n, troop in enumerate(troops) if troop.is_free]
        self.layout: Layout = {}
        for post, tally in zip(self.posts, self.tallies, strict=True):
            self.layout[post] = self.layout.get(post, 0) + tally
        self.value = judge.value(self.layout)

    def run(self) -> None:
        """Improve `posts` and `layout` until nothing helps."""
        for _ in range(_ROUNDS):
            before = self.value
            for _ in range(_ROUNDS):
                if not self._take(max(self._gatherings(), key=self._try, default=())):
                    break
            self.adjust()
            for one, other in combinations(self.free, 2):
                here, there = self.posts[one], self.posts[other]
                differ = here != there and self.tallies[one] != self.tallies[other]
                if differ and there in self.options[one] and here in self.options[other]:
                    self._take([(one, there), (other, here)])
            if self.value == before:
                break
        self._spare_steps()

    def adjust(self) -> None:
        """Give each troop in turn its best post, with the others where they are."""
        for n in self.free:
            self._take(max(([(n, post)] for post in self._open_to(n)), key=self._try))

    def _changed(self, change: Change) -> Layout:
        layout = {**self.layout}
        for n, post in change:
            layout[post] = layout.get(post, 0) + self.tallies[n]
            layout[self.posts[n]] -= self.tallies[n]
            if not layout[self.posts[n]]:
                del layout[self.posts[n]]
        return layout

    def _try(self, change: Change) -> float:
        return self.judge.value(self._changed(change))

    def _take(self, change: Change) -> bool:
        if (value := self._try(change)) < self.value + _WORTH_DOING:
            return False
        self.layout, self.value = self._changed(change), value
        for n, post in change:
            self.posts[n] = post
        return True

    def _open_to(self, n: int) -> list[Post]:
        """For each hex in a troop's reach, give the post that falls back on the most friends."""
        best: dict[str, tuple[int, Post]] = {}
        for post in self.options[n]:
            to, back = post
            friends = self.layout.get((back, back), 0) + self.layout.get(post, 0)
            if to not in best or friends > best[to][0]:
                best[to] = friends, post
        return [post for _, post in best.values()]

    def _gatherings(self) -> Iterator[Change]:
        """Send to each hex every stack that can get there, and the strongest two, three..."""
        comers: dict[str, list[tuple[int, Post]]] = {}
        for n in self.free:
            for post in self._open_to(n):
                if post[0] != self.posts[n][0]:
                    comers.setdefault(post[0], []).append((n, post))
        for to, change in comers.items():
            room = self.judge.room(to) - sum(post[0] == to for post in self.posts)
            if room < 1:
                continue
            change.sort(key=lambda pair: -self.totals[pair[0]].attack)
            if to in self.judge.assessment.foes:
                yield from (change[:size] for size in range(1, min(room, len(change)) + 1))
            else:
                yield change[:room]
            stacks: dict[Post, list[tuple[int, Post]]] = {}
            for n, post in change:
                stacks.setdefault(self.posts[n], []).append((n, post))
            yield from (stack[:room] for stack in stacks.values())

    def _spare_steps(self) -> None:
        """Where two equal troops would trade places, leave one at home."""
        for one in self.free:
            home = self.troops[one].post
            for other in self.free:
                post, is_equal = self.posts[one], self.tallies[one] == self.tallies[other]
                comes = self.posts[other] == home and self.troops[other].hex != home[0]
                if is_equal and comes and post in self.options[other]:
                    self.posts[one], self.posts[other] = home, post
