"""What a side's own attacks would bring, by the printed table."""

from collections.abc import Mapping

from hexnb.games.hack_and_sack.players.master.memo import Memo
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.rules.combat import basic_column, influences, shifted
from hexnb.games.hack_and_sack.rules.retreat import ways_back
from hexnb.games.hack_and_sack.rules.units import COW, HOPAT_CONG, Unit
from hexnb.players.arithmetic import add_up

Attackers = tuple[tuple[str, str, float], ...]
"""The hex and the kind of each, and its chance of getting there."""
Outcome = tuple[float, float, float]
"""A battle's worth apart from any city, and the defender's chances of dying and of leaving."""
PEACE = 0.0, 0.0, 0.0
# The costs of being driven back, and of being Confused.
_SETBACK, _DAZE = 0.2, 0.7


class Battles:
    """Weighs battles against enemies who stand still, and remembers them."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes, self.setup, self.masks = stakes, stakes.setup, stakes.masks
        state = stakes.state
        self._foes = {foe.hex: foe for foe in stakes.assessment.foes}
        self._bounty = {
            h: add_up(stakes.worth[u.kind] for u in (foe, *state.cargo(foe)))
            for h, foe in self._foes.items()
        }
        self._friend = Unit("", "", stakes.side, "")
        self._known: dict[tuple[str, Attackers, int, int], Outcome] = {}
        self._traps: Memo[tuple[str, tuple[str, ...], int, str], bool] = Memo(self._trap)
        self._losses: Memo[tuple[str, str, str, str], float] = Memo(self._loss)

    def outcome(
        self, at: Mapping[str, Unit], target: str, attackers: Attackers, around: int, leaders: int
    ) -> Outcome:
        """Weigh an attack, with the side's units that are `around` the target and its `leaders`."""
        key = target, attackers, around, leaders
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._expect(at, *key)
        return found

    def _expect(
        self, at: Mapping[str, Unit], target: str, attackers: Attackers, around: int, leaders: int
    ) -> Outcome:
        for n, (h, kind, chance) in enumerate(attackers):
            if chance < 1:
                before, after, gone = attackers[:n], attackers[n + 1 :], ~self.masks.bit[h]
                a = self.outcome(at, target, (*before, (h, kind, 1), *after), around, leaders)
                b = self.outcome(at, target, before + after, around & gone, leaders)
                gain, killed, leaves = [y + chance * (x - y) for x, y in zip(a, b, strict=True)]
                return gain, killed, leaves
        return self._fight(at, target, attackers, around) if attackers else PEACE

    def _fight(
        self, at: Mapping[str, Unit], target: str, attackers: Attackers, around: int
    ) -> Outcome:
        setup, stakes, foe = self.setup, self.stakes, self._foes[target]
        hexes, neighbors = tuple([h for h, _, _ in attackers]), setup.neighbors[target]
        engaged = tuple([h for h in hexes if h in neighbors])
        attack = sum([setup.counters[kind].attack for _, kind, _ in attackers])
        shift = sum(influences(stakes.state, at, hexes, (target,)).values())
        column = basic_column(attack, setup.counters[foe.kind].defend)
        column = shifted(column, shift + setup.shifts.get(target, 0))
        gain = killed = leaves = 0.0
        for result, chance in stakes.lookups.results[target in setup.cities][column]:
            if result[0] == "A":
                for h in engaged:
                    gain -= chance * self._losses[at[h].kind, h, target, result]
            elif result == "Dc":
                if not foe.confused and setup.roles[foe.kind] != COW:
                    gain += chance * _DAZE
                    # Its random step may take it out of a city.
                    leaves += chance * 0.3
            elif result == "Dx" or self._traps[target, engaged or hexes, around, result]:
                killed += chance
            else:
                gain += chance * _SETBACK
                # After a short retreat it may well come back.
                leaves += chance * (0.6 if result == "D-1" else 0.9)
        return gain + killed * self._bounty[target], killed, leaves + killed

    def _trap(self, case: tuple[str, tuple[str, ...], int, str]) -> bool:
        target, winners, around, result = case
        at = self._foes | dict.fromkeys(self.masks.hexes(around), self._friend)
        return self._is_trapped(at, target, winners, result)

    def _is_trapped(
        self, at: Mapping[str, Unit], h: str, winners: tuple[str, ...], result: str
    ) -> bool:
        return all(path[-1] in at for path in ways_back(self.setup, at, h, winners, int(result[2])))

    def _loss(self, case: tuple[str, str, str, str]) -> float:
        """Give the cost of a result against one attacker, with the city that it may leave."""
        kind, h, target, result = case
        stakes = self.stakes
        stays = self.setup.roles[kind] != HOPAT_CONG
        city = stakes.city * (h in self.setup.cities) * stays
        if result == "Ac":
            return _DAZE * stays + 0.1 * city
        at = {**self._foes, h: Unit("", kind, stakes.side, h)}
        dead = result == "Ax" or self._is_trapped(at, h, (target,), result)
        return (stakes.worth[kind] if dead else _SETBACK * stays) + 0.6 * city
