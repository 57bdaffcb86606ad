"""What a stack is worth in a hex, and what an attack is, whoever else moves."""

from functools import cache, partial
from math import ceil
from typing import NamedTuple

from hexnb.games.hot_spot.players.expert.assessment import RATIOS, Assessment, Force
from hexnb.games.hot_spot.players.ferrying import TURN_AFLOAT, voyage
from hexnb.games.hot_spot.players.fights import Chances
from hexnb.games.hot_spot.players.massing.threats import Threats, strongest
from hexnb.games.hot_spot.players.massing.troops import Tally, Totals, unpacked
from hexnb.games.hot_spot.players.style import Style
from hexnb.games.hot_spot.rules.components import FACINGS, INFANTRY, PLATFORM, UNKNOWN
from hexnb.games.hot_spot.rules.damage import is_too_heavy
from hexnb.games.hot_spot.rules.second_movement import SECOND_MOVEMENT
from hexnb.games.hot_spot.rules.stacking import hex_limit
from hexnb.games.hot_spot.rules.unit_paths import steps_from

# A low and a high guess at the enemy's unseen counters, as shares of the likely number.
_GUESSES = (0.8, 1.2)
# The share of a stack lost on ground that is not linked to Central: the enemy's, or an island.
_MAROONED, _STRANDED = 0.55, 0.8
# The share of a stack that each step from Central costs, and each step from the enemy.
_HOMEWARD, _FORWARD = 0.045, 0.04
# The same for staying on a platform, by the turns that it has left.
_ADRIFT = {1: 0.2, 2: 0.07}
# The share of `Style.abducted` that remains while platforms could still fetch the stack.
_FETCHED = 0.4
# Ziegler's gain from denying a hex of Central to the platforms.
_BEACH = 2.5
# The Technocrat's gain from clearing Central, shared among the stacks on it.
_CLEARING = 25.0
# The chance that engineers with no escort are found, even if no enemy seems near.
_UNESCORTED = 0.3


class Wait(NamedTuple):
    """What a stack can expect from the enemy's turn, and its chance of being there afterwards."""

    value: float
    survives: float


class Values:
    """Judges hexes for one side. Its assessment holds only the enemy, so it lasts for a phase."""

    def __init__(self, assessment: Assessment, style: Style) -> None:
        self.assessment, self.style = assessment, style
        self.state, self.setup = assessment.state, assessment.setup
        foes, central = assessment.foes, assessment.central
        self.guards = [h for h in central if h in foes]
        self.main_body = max(foes, key=lambda h: foes[h].attack, default=None)
        """The hex of the enemy's strongest stack."""
        self._is_landing = not assessment.raiding and any(h in foes for h in self.state.platforms)
        self._from_enemy = steps_from(self.state, self.guards or foes)
        self._threats = cache(Threats(assessment).on)
        self.wait, self.attack = cache(self._wait), cache(self._attack)
        self._columns = cache(self._find_columns)
        self._peril, self._attacks = cache(self._find_peril), cache(self._find_attacks)

    def room(self, h: str) -> int:
        """Count the side's counters that fit in a hex."""
        return hex_limit(self.state, h).room(0, len(self.state.stack_of(self.assessment.enemy, h)))

    def _wait(self, h: str, tally: Tally, counters: int, is_beaten: bool) -> Wait:
        """Judge troops that stand as so many counters, after the `main_body` is beaten or not."""
        if not tally:
            return Wait(0.0, 0.0)
        assessment, style, stack = self.assessment, self.style, unpacked(tally)
        worth = assessment.worth(Force(counters, stack.attack, stack.defense, stack.engineers))
        worth += style.squad * (stack.most - stack.fewest)
        peril, body = self._peril(h), self.state.body_at(h)
        if body and is_too_heavy(self.setup, counters):
            stress = assessment.break_chance(body, 3) - assessment.break_chance(body, 1)
            peril += (1 - peril) * (0.01 + stress)
        value = -worth * peril - _FORWARD * min(self._from_enemy.get(h, 4), 4) * stack.attack
        value -= style.lag * assessment.gap(h) * (stack.most - stack.fewest)
        if h == self.setup.center:
            value += style.middle * stack.attack
        elif self._is_landing and h in assessment.central:
            value += _BEACH
        fear, survives = style.caution / assessment.haste**2 * (1 - peril), 1.0
        for attack in self._attacks(h, counters, is_beaten):
            profit, wipe = self._reply(h, stack, worth, attack)
            value, survives = value - fear * profit / len(_GUESSES), survives - wipe / len(_GUESSES)
        return Wait(value, survives)

    def _find_attacks(self, h: str, counters: int, is_beaten: bool) -> list[float]:
        blows = [b for b in self._threats(h) if not (is_beaten and b.source == self.main_body)]
        room = max(0, hex_limit(self.state, h).room(0, counters))
        return [strongest(blows, room, luck * self.style.doubt) for luck in _GUESSES]

    def _find_columns(self, h: str) -> list[tuple[float, Chances]]:
        """12.4: give the enemy's chances at each ratio. Any attack gets the lowest column."""
        chances = partial(self.assessment.fights.chances, self.assessment.enemy, h)
        return [(0, chances(1, 3)), *((odds, chances(int(2 * odds), 2)) for odds in RATIOS)]

    def _reply(self, h: str, stack: Totals, worth: float, attack: float) -> tuple[float, float]:
        """Give the enemy's best profit from attacking a stack, and its chance of falling."""
        if not stack.defense:
            wipe = max(_UNESCORTED, min(1.0, attack))
            return wipe * worth, wipe
        assessment, style, best = self.assessment, self.style, (0.0, 0.0)
        squad = self.setup.counters[INFANTRY[assessment.side]].defense
        for odds, (wipe, nick) in self._columns(h):
            if (needed := max(1, ceil(odds * stack.defense))) > attack + 0.5:
                break
            profit = wipe * (worth - style.exposure * needed) + nick * (squad + style.squad)
            best = max(best, (profit - style.elsewhere * needed, wipe))
        return best

    def _find_peril(self, h: str) -> float:
        """Give the share of a stack that the ground itself, or its distance from Central, costs."""
        assessment, style, body = self.assessment, self.style, self.state.body_at(h)
        steps, turns = assessment.steps_to_central.get(h), assessment.platform_turns
        if body is None:
            return _STRANDED if steps is None else min(_STRANDED, _HOMEWARD * steps)
        if h in assessment.doomed:
            return 1.0
        peril = _HOMEWARD * (assessment.gap(h) / 2 + 2 if steps is None else steps)
        if body.side == assessment.side and body.kind != PLATFORM:
            sailing = TURN_AFLOAT * (1 + voyage(assessment, body, body.hexes, FACINGS[body.facing]))
            peril = sailing + 0.01 * assessment.gap(h) if steps is None else min(peril, sailing)
        peril += assessment.break_chance(body)
        if body.side != assessment.side:
            abducted = style.abducted / assessment.haste
            if assessment.raiding and turns > 0 and self.state.platforms:
                abducted *= _FETCHED
            peril += _MAROONED if steps is None else abducted
            # 6.9: near the rim, he can drive it over the edge.
            rim = min(assessment.geography.to_edge[part] for part in body.hexes)
            if body.kind != PLATFORM and rim < assessment.speed(body):
                peril += 1
        if body.kind == PLATFORM:
            peril += _ADRIFT.get(turns, 0)
        return min(0.95, peril)

    def _attack(self, h: str, attack: int) -> tuple[float, float]:
        """Give the chance that an attack clears a hex, and what it can expect to destroy."""
        assessment, setup, foe = self.assessment, self.setup, self.assessment.foes[h]
        kinds = [unit.kind for unit in self.state.stack_of(assessment.enemy, h)]
        squad = setup.counters[INFANTRY[assessment.enemy]].defense
        if self.state.phase == SECOND_MOVEMENT:
            wipe, nick = 1.0, 0.0
        else:
            low, high = (
                assessment.fights.chances(assessment.side, h, attack, defense)
                for defense in (min(assessment.defenses(h)), max(assessment.defenses(h)))
            )
            wipe, nick = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
        if UNKNOWN not in kinds and setup.infantry.isdisjoint(kinds):
            nick = 0
        elif foe.defense <= squad:
            wipe, nick = wipe + nick, 0
        prize = 0.0 if assessment.raiding and h in assessment.doomed else assessment.worth(foe)
        if assessment.raiding and h in self.guards:
            prize += _CLEARING / len(self.guards) ** 2
        return wipe, self.style.greed * (wipe * prize + nick * squad)
