"""What it is worth to have a stack in a hex when the enemy's turn comes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from hexnb.engine.caching import cached
from hexnb.engine.state import Score
from hexnb.games.hot_spot.players.enemy_reach import EnemyReach, enemy_reach
from hexnb.games.hot_spot.players.expert.assessment import RATIOS, Assessment, Force
from hexnb.games.hot_spot.rules.components import INFANTRY, PLATFORM, UNKNOWN, Setup
from hexnb.games.hot_spot.rules.damage import is_too_heavy
from hexnb.games.hot_spot.rules.stacking import StackLimit, hex_limit
from hexnb.games.hot_spot.rules.state import Body, State, Unit
from hexnb.games.hot_spot.rules.unit_paths import steps_from

# The share of a stack written off for staying on a platform, by the turns that it has left.
_ADRIFT = {1: 0.3, 2: 0.1}
# The same on the enemy's body, which can carry it off: linked to Central, or not.
_ABDUCTED, _MAROONED = 0.35, 0.55
# The same on an island with no way to Central.
_STRANDED = 0.8
# What a point of the enemy's attack would earn him elsewhere, and how much his reply is feared.
_ELSEWHERE, _CAUTION = 0.06, 0.8
# The share of a stack's worth that a step toward Central, or toward the enemy, adds.
_HOMEWARD, _FORWARD = 0.04, 0.03
# Ziegler's gain from denying a hex of Central to the platforms.
_BEACH = 2.0
# The share of an attack that is feared if it must first sail to get here.
_CARRIED_THREAT = 0.7
# The gain from an engineer on Central once Ziegler has nobody there.
_ROLL_FOR_CENTRAL = 20.0

_Replies = list[tuple[float, float, float]]
"""For each ratio that the enemy may attack at, his chance of an X and his gain from a C."""
_Attacker = tuple[float, int, Unit]
"""An enemy counter's attack and movement, as far as they are known, and the counter."""


class _Site(NamedTuple):
    """What is the same for any stack in a hex."""

    body: Body | None
    limit: StackLimit
    peril: float
    remoteness: float
    threat: list[float]
    replies: _Replies


class StackValues:
    """Values a stack by where it stands. Each hex is judged by itself, so changes are cheap."""

    def __init__(self, assessment: Assessment, ruled: EnemyReach | None = None) -> None:
        self._ruled = ruled
        self.assessment, self.state, self.setup = assessment, assessment.state, assessment.setup
        self._known: dict[tuple[str, Force], float] = {}
        self._sites: dict[str, _Site] = {}
        self.landing = (
            any(h in assessment.foes for h in self.state.platforms) and not assessment.raiding
        )
        self.undefended = assessment.raiding and assessment.foes.keys().isdisjoint(
            assessment.central
        )
        self.caution = _CAUTION / assessment.haste**2
        self._plain_replies: _Replies = []

    def value(self, h: str, stack: Force) -> float:
        """Give the gain, usually a loss, that a stack can expect from waiting in a hex."""
        if not stack.counters:
            return 0.0
        if (value := self._known.get((h, stack))) is None:
            value = self._known[h, stack] = self._value(h, stack)
        return value

    def _site(self, h: str) -> _Site:
        if (site := self._sites.get(h)) is None:
            body, limit = self.state.body_at(h), hex_limit(self.state, h)
            threat = self._threat(h)
            replies = self._replies(h) if threat[-1] else []
            site = _Site(body, limit, self._peril(h), self._remoteness(h), threat, replies)
            self._sites[h] = site
        return site

    def _replies(self, h: str) -> _Replies:
        assessment = self.assessment
        plain = assessment.fights.is_plain(h)
        if plain and self._plain_replies:
            return self._plain_replies
        squad = self.setup.counters[INFANTRY[assessment.side]].defense
        replies = [
            (odds, wipe, nick * squad)
            for odds in RATIOS
            for wipe, nick in [assessment.fights.chances(assessment.enemy, h, int(2 * odds), 2)]
        ]
        if plain:
            self._plain_replies = replies
        return replies

    def _value(self, h: str, stack: Force) -> float:
        assessment, counters = self.assessment, stack.counters
        body, limit, peril, remoteness, threat, replies = self._site(h)
        worth = assessment.worth(stack)
        value = -worth * peril - remoteness * stack.attack
        if (excess := -limit.room(counters, counters)) > 0:
            value -= worth * excess / counters
        if h in assessment.central:
            if self.landing and h != self.setup.center:
                value += _BEACH
            if self.undefended:
                value += _ROLL_FOR_CENTRAL * stack.engineers
        elif body and is_too_heavy(self.setup, counters):
            value -= worth * (
                0.02 + assessment.break_chance(body, 1) - assessment.break_chance(body)
            )
        attackers = max(0, min(limit.room(0, counters), len(threat) - 1))
        reply = self._reply(stack, worth, threat[attackers], replies)
        return value - self.caution * (1 - peril) * reply

    def _reply(self, stack: Force, worth: float, attack: float, replies: _Replies) -> float:
        """Give the enemy's best profit from attacking a stack, less what he gives up to do it."""
        if not stack.defense:
            return worth * min(1.0, attack / 2)
        best = 0.0
        for odds, wipe, casualties in replies:
            needed = odds * stack.defense
            # His strength is a guess, so a column that he nearly reaches counts for something.
            likely = (attack / needed - 0.8) * 4
            if likely <= 0:
                break
            profit = wipe * worth + casualties - _ELSEWHERE * needed
            if profit > best:
                best = profit if likely >= 1 else best + likely * (profit - best)
        return best

    def _peril(self, h: str) -> float:
        """Give the share of a stack that the ground itself, or its distance from Central, costs."""
        assessment, body = self.assessment, self.state.body_at(h)
        if body is None:
            steps = assessment.steps_to_central.get(h)
            return _STRANDED if steps is None else min(_STRANDED, _HOMEWARD * steps)
        if h in assessment.doomed:
            return 1.0
        peril = _HOMEWARD * assessment.steps_to_central.get(
            h, assessment.gap(h) / 2 + 2
        ) + assessment.break_chance(body)
        if body.side != assessment.side:
            peril += _ABDUCTED / assessment.haste if h in assessment.steps_to_central else _MAROONED
            # 6.9: near the rim, he can drive it over the edge.
            rim = min(assessment.geography.to_edge[part] for part in body.hexes)
            if body.kind != PLATFORM and rim < assessment.speed(body):
                peril += 1
        if body.kind == PLATFORM:
            peril += _ADRIFT.get(assessment.platform_turns, 0)
        return min(0.95, peril)

    def _remoteness(self, h: str) -> float:
        return _FORWARD * min(self._from_enemy.get(h, 4), 4)

    @cached
    def _from_enemy(self) -> Mapping[str, float]:
        foes = self.assessment.foes
        return steps_from(self.state, [h for h in self.assessment.central if h in foes] or foes)

    @cached
    def _attackers(self) -> list[tuple[str, Mapping[str, float], int, list[_Attacker]]]:
        """Each enemy stack: its hex, its steps to others, its body's speed, and its counters."""
        assessment, counters, found = self.assessment, self.setup.counters, []
        usual = max(counters[INFANTRY[assessment.enemy]].move, 2)
        for h in assessment.foes:
            body = self.state.body_at(h)
            speed = assessment.speed(body) if body and body.side == assessment.enemy else 0
            stack = [
                (
                    assessment.force(u).attack,
                    usual if u.kind == UNKNOWN else counters[u.kind].move,
                    u,
                )
                for u in self.state.stack_of(assessment.enemy, h)
            ]
            found.append((h, steps_from(self.state, [h]), speed, stack))
        return found

    def _threat(self, h: str) -> list[float]:
        """List the most attack that the enemy can bring to a hex with 0, 1, 2... counters."""
        attacks = []
        for there, steps, speed, stack in self._attackers:
            on_foot = steps.get(h, 99)
            afloat = self.setup.map.distance(h, there) - speed if speed else 99
            for attack, move, foe in stack if there != h else ():
                if ruled := self._ruled:
                    # A rule that is written for the mover's own view expects a real kind.
                    foe = replace(foe, kind=INFANTRY[foe.side]) if foe.kind == UNKNOWN else foe
                    chance = ruled.on_foot(foe, move, h)
                    if speed and chance < _CARRIED_THREAT:
                        chance = max(chance, _CARRIED_THREAT * ruled.by_sea(foe, move, h, afloat))
                    if chance:
                        attacks.append(attack * chance)
                elif on_foot <= move:
                    attacks.append(attack)
                elif afloat <= move:
                    attacks.append(attack * _CARRIED_THREAT)
        return list(accumulate(sorted(attacks, reverse=True), initial=0.0))


def stack_values(assessment: Assessment) -> StackValues:
    """Give the values for a position. One's own units play no part, so most moves keep them."""
    state = assessment.state
    return _stack_values(
        state.setup,
        assessment.side,
        assessment.engineers,
        tuple(state.units_of(assessment.enemy)),
        tuple(state.bodies.values()),
        tuple(state.lost.items()),
        tuple(state.score.items()),
        state.turn,
        state.phase,
        state.quiet_turns,
        # A rule may read anything, so this is new for each position, and nothing is kept.
        enemy_reach(state, assessment.enemy),
    )


@lru_cache(maxsize=16)
def _stack_values(
    setup: Setup,
    side: str,
    engineers: float,
    enemies: tuple[Unit, ...],
    bodies: tuple[Body, ...],
    lost: tuple[tuple[str, int], ...],
    score: tuple[tuple[str, Score], ...],
    turn: int,
    phase: str,
    quiet_turns: int,
    ruled: EnemyReach | None,
) -> StackValues:
    state = State(
        setup=setup,
        turn=turn,
        phase=phase,
        units={unit.id: unit for unit in enemies},
        bodies={body.id: body for body in bodies},
        score=dict(score),
        lost=dict(lost),
        quiet_turns=quiet_turns,
    )
    return StackValues(Assessment(state, side, engineers), ruled)
