"""Judging where a whole side ends its move: its stacks, its attacks, and their ways back."""

from functools import cache
from math import prod
from typing import NamedTuple

from hexnb.games.hot_spot.players.massing.troops import Post, Tally, unpacked
from hexnb.games.hot_spot.players.massing.values import Values

Layout = dict[Post, Tally]
# The loss for each counter that does not fit.
_SURPLUS = 30.0
# The Technocrat's gain from taking Central.
_VICTORY = 60.0


class _Sortie(NamedTuple):
    """The troops that would fall back to one hex from an attack, which wins with some chance."""

    to: str
    tally: Tally
    chance: float


class _Home(NamedTuple):
    """A hex's value, the chance of holding it, and the counters there and in each sortie."""

    value: float
    held: float
    counters: tuple[int, ...]


class Judge:
    """Values layouts. Each hex is judged by itself, so that a small change costs little."""

    def __init__(self, values: Values) -> None:
        self.values, self.assessment = values, values.assessment
        self.room, self._totals = cache(values.room), cache(unpacked)
        self._home, self._value = cache(self._find_home), cache(self._find_value)

    def value(self, layout: Layout) -> float:
        """Give the gain that a layout can expect once the enemy has replied."""
        return self._value(*sorted(layout.items()))

    def _find_value(self, *posts: tuple[Post, Tally]) -> float:
        layout = dict(posts)
        values, central = self.values, self.assessment.central
        attacks, outcomes, homes = self._parts(layout)
        value, driven_off, rolls = 0.0, 1.0, 0
        counters = dict.fromkeys(attacks, 0)
        for h, (sorties, home) in homes.items():
            value += home.value
            for sortie, number in zip(sorties, home.counters[1:], strict=False):
                counters[sortie.to] += number
            if h in central:
                driven_off *= 1 - 0.97 * home.held
                rolls += self._totals(layout.get((h, h), 0)).engineers
        for h, tally in attacks.items():
            (chance, gain), room = outcomes[h], self.room(h)
            wait = values.wait(h, tally, min(room, counters[h]), h == values.main_body)
            value += gain + chance * wait.value
            value -= _SURPLUS * max(0, self._totals(tally).fewest - room)
            if h in central:
                driven_off *= 1 - 0.97 * chance * wait.survives
        if rolls and all(h in attacks for h in values.guards):
            misses = 1 - min(values.setup.limit("control"), 6) / 6
            value += _VICTORY * (1 - misses**rolls) * prod(outcomes[h][0] for h in values.guards)
        return value - values.style.foothold * driven_off

    def counters(self, layout: Layout) -> dict[Post, int]:
        """Say how many counters each post's troops should make."""
        return {
            (to, h): number
            for h, (sorties, home) in self._parts(dict(sorted(layout.items())))[2].items()
            for to, number in zip((h, *(s.to for s in sorties)), home.counters, strict=True)
        }

    def _parts(
        self, layout: Layout
    ) -> tuple[
        dict[str, Tally], dict[str, tuple[float, float]], dict[str, tuple[list[_Sortie], _Home]]
    ]:
        values = self.values
        attacks: dict[str, Tally] = {}
        sorties: dict[str, list[_Sortie]] = {}
        for (to, back), tally in layout.items():
            if tally:
                sorties.setdefault(back, [])
                if to != back:
                    attacks[to] = attacks.get(to, 0) + tally
        outcomes = {h: values.attack(h, self._totals(t).attack) for h, t in attacks.items()}
        for (to, back), tally in layout.items() if attacks else ():
            if tally and to != back:
                sorties[back].append(_Sortie(to, tally, outcomes[to][0]))
        beaten = outcomes[values.main_body][0] if values.main_body in outcomes else 0.0
        homes = {
            h: (some, self._home(h, layout.get((h, h), 0), beaten, *some))
            for h, some in sorties.items()
        }
        return attacks, outcomes, homes

    def _find_home(self, h: str, tally: Tally, beaten: float, *sorties: _Sortie) -> _Home:
        """Split infantry to leave the enemy less room (9.1), unless the stress (9.3) is worse."""
        room, light = self.room(h), self.values.setup.limit("stress-above")
        sizes = (light, room) if self.values.state.body_at(h) and light < room else (room,)
        homes = (self._filled(h, tally, beaten, sorties, size) for size in sizes)
        return max(homes, key=lambda home: home.value)

    def _filled(
        self, h: str, tally: Tally, beaten: float, sorties: tuple[_Sortie, ...], size: int
    ) -> _Home:
        """12.6: those who stay and those who may fall back must fit in the hex together."""
        parts = [self._totals(part) for part in (tally, *(sortie.tally for sortie in sorties))]
        counters = [part.fewest for part in parts]
        value, held = -_SURPLUS * max(0, sum(counters) - self.room(h)), 0.0
        rooms = [size, *(self.room(sortie.to) for sortie in sorties)]
        for n, part in enumerate(parts):
            spare = size - sum(counters)
            counters[n] = max(part.fewest, min(part.most, rooms[n], counters[n] + spare))
        cases = [(1 - beaten, tally, counters[0], False), (beaten, tally, counters[0], True)]
        for (to, back, chance), number in zip(sorties, counters[1:], strict=True):
            cases = [
                (p * share, stack + failed * back, height + failed * number, is_beaten)
                for p, stack, height, is_beaten in cases
                for won in [is_beaten if to == self.values.main_body else chance]
                for failed, share in enumerate((won, 1 - won))
                if p * share
            ]
        for p, stack, height, is_beaten in cases:
            if p:
                wait = self.values.wait(h, stack, height, is_beaten)
                value, held = value + p * wait.value, held + p * wait.survives
        return _Home(value, held, tuple(counters))
