"""What a turn should bring a squad, given where it will stand and guesses at where rivals will."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.players.arms import arms, kind_used
from hexnb.games.hnakra_wars.players.expert.baiting import Post
from hexnb.games.hnakra_wars.players.expert.worth import turns_left
from hexnb.games.hnakra_wars.players.master.style import Style
from hexnb.games.hnakra_wars.rules.areas import areas_of
from hexnb.games.hnakra_wars.rules.attack_chart import armor_of
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.combat import BLAST_RADIUS
from hexnb.games.hnakra_wars.rules.components import HNAKRA, UNARMED
from hexnb.games.hnakra_wars.rules.hnakra_movement import charge_chance
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges
from hexnb.games.hnakra_wars.rules.scare_tactics import panic_chance
from hexnb.games.hnakra_wars.rules.state import State, Unit
from hexnb.players.arithmetic import add_up

# A scare is tried from no farther than this, and leaves a hross this share of its worth.
_SCARING, _UNARMED_SHARE = 2, 0.3


@lru_cache(maxsize=1 << 13)
def _refuge(hexmap: HexMap, start: str, dash: int, feared: str) -> str:
    """HN-14: give a hex that a hnakra could flee to, were all the ice clear."""
    return areas_of(hexmap).farthest(start, dash, feared)[0]


class _Hunter(NamedTuple):
    """One of the squad, with its prices."""

    unit: Unit
    gains: list[float]
    """What a shot at a hnakra gains at each distance, less the price of any charge."""
    blast: float
    worth: float
    bite: float
    """What a bite costs."""


class _Stand(NamedTuple):
    """What a hex holds for one hross, wherever its friends go."""

    gaps: list[int]
    """The distance to each hnakra."""
    strays: list[tuple[float, float]]
    """For each, if a rival is nearer: the chance of a shot at it, and what that gains."""
    feud: tuple[float, float]
    """The same for a shot at a rival."""
    cost: float


_End = tuple[float, str, int, _Hunter | None]
"""A way for a hnakra's move to end: its chance, a hex, how far short of that, and the bait."""


class Forecast:
    """Weighs placements of a squad. It takes the hnéraki to choose independently of one another."""

    def __init__(
        self, state: State, squad: Sequence[Unit], guesses: Sequence[Sequence[Post]], style: Style
    ) -> None:
        self.state, self.style, self.guesses = state, style, guesses
        setup = state.setup
        self.fine = fine_for_a_hross(setup) or 0
        self.charge = charge_chance(setup) / 6
        self.pack = [hex_number(hnakra.hex) for hnakra in state.hneraki]
        self.dashes = [state.counter(hnakra).move for hnakra in state.hneraki]
        self.bare = arms(setup, UNARMED).kills[0]
        tries = int(setup.options["scare_chance"]) / 6
        self.scares = [tries * float(panic_chance(setup, gap)) for gap in range(_SCARING + 1)]
        self.hunters = [self._hunter(hross) for hross in squad]
        self.stakes = {
            rival.id: style.gain_by_death(state, squad[0].side, rival) for rival, _ in guesses[0]
        }
        blasts = [arms(setup, kind_used(rival)).blast for rival, _ in guesses[0]]
        self._blast = style.fear * max(blasts, default=0) / 2
        self.rival_gaps: list[list[int]] = []
        self.ends: list[dict[str, float]] = []
        """Where each hnakra ends if a rival is the nearest hross, with the chances."""
        for hnakra, dash in zip(state.hneraki, self.dashes, strict=True):
            self._follow(hnakra, dash)
        self._claims: list[dict[int, float]] = [{} for _ in self.pack]
        self._stands: dict[tuple[int, str], _Stand] = {}

    def _hunter(self, hross: Unit) -> _Hunter:
        state, style = self.state, self.style
        (kills, blast), reserve = arms(state.setup, kind_used(hross)), style.reserve(state, hross)
        worth, bite = style.worth(state, hross), arms(state.setup, HNAKRA, armor_of(state, hross))
        gains = [kill - reserve for kill in kills]
        return _Hunter(hross, gains, blast, worth, bite.kills[0] * worth)

    def _follow(self, hnakra: Unit, dash: int) -> None:
        hexmap, gaps, ends = self.state.map, [], defaultdict[str, float](float)
        for posts in filter(None, self.guesses):
            gap, h = min((hexmap.distance(hnakra.hex, h), h) for _, h in posts)
            gaps.append(gap)
            ends[h] += self.charge * (gap <= dash + _SCARING) / len(self.guesses)
            ends[_refuge(hexmap, hnakra.hex, dash, h)] += (1 - self.charge) / len(self.guesses)
        self.rival_gaps.append(gaps)
        self.ends.append(ends)

    def claim(self, n: int, gap: int) -> float:
        """Give the chance that a hross at some distance is the nearest to a hnakra."""
        known = self._claims[n]
        if gap not in known:
            leads = [(theirs - gap) / (2 * self.style.doubt) for theirs in self.rival_gaps[n]]
            shares = [min(max(0.5 + lead, 0), 1) for lead in leads] or [1]
            known[gap] = add_up(shares) / len(shares)
        return known[gap]

    def _stand(self, number: int, h: str) -> _Stand:
        if (number, h) not in self._stands:
            state, hunter = self.state, self.hunters[number]
            strays = [self._stray(hunter, h, ends) for ends in self.ends]
            feud, danger = self._duels(hunter, h)
            is_later = state.setup.terms["hunt"] and turns_left(state)
            astray = state.map.distance(h, state.setup.sheet["center"]) if is_later else 0
            cost = danger + self.style.homing * astray
            self._stands[number, h] = _Stand(ranges(h, self.pack), strays, feud, cost)
        return self._stands[number, h]

    def _stray(self, hunter: _Hunter, h: str, ends: dict[str, float]) -> tuple[float, float]:
        if len(hunter.gains) == 1:
            return ends.get(h, 0), hunter.gains[0]
        chance = total = 0.0
        for gap, share in zip(ranges(h, [*map(hex_number, ends)]), ends.values(), strict=True):
            if gap < len(hunter.gains) and hunter.gains[gap] > 0:
                chance, total = chance + share, total + share * hunter.gains[gap]
        return chance, total / chance if chance else 0

    def _duels(self, hunter: _Hunter, h: str) -> tuple[tuple[float, float], float]:
        """Give the hross's best shot at a rival, and what the rivals' shots at it should cost."""
        state, setup, hross = self.state, self.state.setup, hunter.unit
        reserve, armor = self.style.reserve(state, hross), armor_of(state, hross)
        # A rival pays the fine, which makes up for some of the loss.
        loss = max(hunter.worth - self.fine, 0) * self.style.fear
        gains, danger = [], 0.0
        for posts in self.guesses:
            best = 0.0
            for rival, at in posts:
                gap = state.map.distance(h, at)
                if gap < len(theirs := arms(setup, kind_used(rival), armor).kills):
                    danger += theirs[gap] * loss
                if gap < len(hunter.gains):
                    kills = arms(setup, kind_used(hross), armor_of(state, rival)).kills
                    best = max(best, kills[gap] * self.stakes[rival.id] - reserve)
            gains += [best] if best else []
        feud = len(gains) / len(self.guesses), add_up(gains) / max(len(gains), 1)
        return feud, danger / len(self.guesses)

    def value(self, hexes: Sequence[str]) -> float:
        """Weigh a hex for each of the squad, in points."""
        stands = [self._stand(number, h) for number, h in enumerate(hexes)]
        total = -add_up([stand.cost for stand in stands]) - self._crowding(hexes)
        ends: list[_End] = []
        unclaimed = []
        for n, gaps in enumerate(zip(*[stand.gaps for stand in stands], strict=True)):
            gap, dash = min(gaps), self.dashes[n]
            claim = self.claim(n, gap)
            unclaimed.append(1 - claim)
            if not claim:
                continue
            baits = [self.hunters[i] for i, own in enumerate(gaps) if own == gap]
            h, charge = hexes[gaps.index(gap)], claim * self.charge
            if gap <= dash:
                total -= charge * add_up([bait.bite for bait in baits]) / len(baits)
            elif gap <= dash + _SCARING:
                total -= charge * self.scares[gap - dash] * baits[0].worth * (1 - _UNARMED_SHARE)
            total += charge * self.style.spite
            ends.append((charge, h, max(gap - dash, 0), baits[0]))
            refuge = _refuge(self.state.map, self.state.hneraki[n].hex, dash, h)
            ends.append((claim - charge, refuge, 0, None))
        return total + self._catch(hexes, stands, ends, unclaimed)

    def _catch(
        self,
        hexes: Sequence[str],
        stands: list[_Stand],
        ends: list[_End],
        unclaimed: list[float],
    ) -> float:
        """Let each hross in turn take the best of the shots that turn up."""
        numbers, total = [hex_number(end[1]) for end in ends], 0.0
        # What is left to gain from each end, each hnakra that goes elsewhere, and a rival.
        alive = [1.0] * (len(ends) + len(unclaimed) + 1)
        for hunter, h, stand in zip(self.hunters, hexes, stands, strict=True):
            gains, shots = hunter.gains, [(stand.feud[1], stand.feud[0], -1)]
            for i, gap in enumerate(ranges(h, numbers)):
                chance, at, short, bait = ends[i]
                if (gap := gap + short) < len(gains):
                    gain = gains[gap]
                    if hunter.blast:
                        others = add_up([e[0] for e in ends if e[1] == at]) - chance
                        gain += hunter.blast * others - self._backfire(hunter, bait, gap, short)
                    shots.append((max(gain, 0 if gap else self.bare) * alive[i], chance, i))
            for i, ((chance, gain), share) in enumerate(
                zip(stand.strays, unclaimed, strict=True), len(ends)
            ):
                if chance:
                    shots.append((gain * alive[i], chance * share, i))
            idle = 1.0
            for gain, chance, i in sorted(shots, reverse=True):
                if gain <= 0:
                    break
                total += idle * chance * gain
                alive[i] -= idle * gain
                idle *= 1 - chance
        return total

    def _backfire(self, hunter: _Hunter, bait: _Hunter | None, gap: int, short: int) -> float:
        """Price what a blast may do to the bait, and to the hross that aims it."""
        caught = [bait] if bait and short <= BLAST_RADIUS else []
        if gap <= BLAST_RADIUS and bait is not hunter:
            caught.append(hunter)
        state, kind = self.state, hunter.unit.kind
        return add_up(
            arms(state.setup, kind, armor_of(state, hross.unit)).blast * (self.fine + hross.worth)
            for hross in caught
        )

    def _crowding(self, hexes: Sequence[str]) -> float:
        """Price the hrossa that a rival's blast at one of them would catch too."""
        if not self._blast:
            return 0
        distance, total = self.state.map.distance, 0.0
        for i, j in combinations(range(len(hexes)), 2):
            if distance(hexes[i], hexes[j]) <= BLAST_RADIUS:
                total += max(min(self.hunters[i].worth, self.hunters[j].worth) - self.fine, 0)
        return self._blast * total
