"""What a kill or a loss is worth, and how likely a shot is."""

from functools import lru_cache

from hexnb.games.hnakra_wars.rules.attack_chart import Shot, chances, shot_at
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.components import MISS, NEUTRAL, UNARMED, Counter, Setup
from hexnb.games.hnakra_wars.rules.rolls import battle_rules, weigh
from hexnb.games.hnakra_wars.rules.state import State, Unit

# About how many points a hross earns in a turn, and how long a game with no limit is taken to run.
_YIELD, _HORIZON = 0.34, 4


def turns_left(state: State) -> int:
    """Count the turns after this one."""
    limit = state.setup.scenario.turn_limit
    return max(0, limit - state.turn) if limit else _HORIZON


def future_of(state: State, hross: Unit) -> float:
    """Guess the points that a hross has yet to earn."""
    weapon = state.counter(hross)
    # One that runs out of charges ends up as weak as one that is unarmed.
    weak = hross.charges is not None or weapon.strength <= state.setup.counters[UNARMED].strength
    lasting = 0.6 if weak else 1.4 if weapon.range else 1
    return _YIELD * turns_left(state) * lasting + 0.5 * min(hross.charges or 0, turns_left(state))


def gain_by_death(state: State, side: str, victim: Unit) -> float:
    """Weigh a death by one's own hand, against the rivals' scores."""
    if victim.side == NEUTRAL:
        return 1.0
    fine = fine_for_a_hross(state.setup) or 0
    if victim.side == side:
        return -fine - future_of(state, victim)
    # With more at the table, the others gain as much from a rival's loss, and pay no fine for it.
    return future_of(state, victim) / (len(state.setup.sides) - 1) ** 2 - fine


@lru_cache(maxsize=1024)
def kill_chance(setup: Setup, against: Shot) -> float:
    """Give the chance that one roll kills."""
    return float(1 - chances(setup, against).get(MISS, 0))


def chance_to_kill(
    state: State, attacker: Unit, weapon: Counter, distance: int, victim: Unit
) -> float:
    """Give the chance that a direct roll kills, under any house rules."""
    against = shot_at(state, weapon, distance, victim)
    if battle_rules(state.setup):
        return float(weigh(state, attacker, victim, against).kill)
    return kill_chance(state.setup, against)
