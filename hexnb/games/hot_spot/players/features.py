"""What tells how likely the Technocrat is to win: strength, where it stands, and the engineers."""

from collections.abc import Sequence
from math import log, prod

from hexnb.games.hot_spot.players.fights import by_the_table
from hexnb.games.hot_spot.rules.components import PLATFORM, SIDES, TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.damage import platform_turns_left, why_break_up
from hexnb.games.hot_spot.rules.stacking import room_in
from hexnb.games.hot_spot.rules.state import State, Unit, enemy_of
from hexnb.games.hot_spot.rules.unit_paths import steps_from
from hexnb.players.arithmetic import add_up

# The phases in which a side is the next to attack.
_TO_STRIKE = {
    ZIEGLER: (
        *("technocrat-combat", "crustal-control"),
        *("ziegler-crustal-movement", "ziegler-movement"),
    ),
    TECHNOCRAT: (
        *("ziegler-combat", "ziegler-second-movement"),
        *("technocrat-crustal-movement", "technocrat-movement"),
    ),
}
# The phases in which it can no longer leave ground that breaks up this turn.
_TOO_LATE = {
    ZIEGLER: _TO_STRIKE[TECHNOCRAT] + _TO_STRIKE[ZIEGLER][:2],
    TECHNOCRAT: _TO_STRIKE[ZIEGLER][:2],
}


class _Stack:
    """One side's counters in a hex.

    It `lasts` with some chance through the fight that it is in and this turn's break-ups, and then
    `arrives` at Central with another.
    """

    def __init__(self, state: State, side: str, h: str, units: Sequence[Unit]) -> None:
        self.state, self.side, self.hex, self.units = state, side, h, units
        self.body, self.gap = state.body_at(h), state.setup.geography.to_central[h]
        self.defense = self.squads = self.engineers = 0
        self.blows: list[tuple[int, int]] = []
        """The attack and movement of each counter that has yet to use them."""
        strength, setup = 0, state.setup
        for unit in units:
            counter = setup.counters[unit.kind]
            attack, defense = counter.factors(unit.squads)
            strength, self.defense = strength + attack + defense, self.defense + defense
            self.engineers += unit.kind in setup.engineers
            self.squads += attack if unit.kind in setup.infantry else 0
            if attack and not (unit.spent and state.phase.startswith(side)):
                self.blows.append((attack, counter.move))
        self.lasts, self.arrives = self._lasts(), self._arrives()
        self.weight = self.lasts * self.arrives
        self.strength = self.weight * strength / 2

    def _lasts(self) -> float:
        state, body, chance = self.state, self.body, 1.0
        if self.hex in state.contested and self.side != state.phasing:
            chance -= self.wiped_by(state.attack_of(state.stack_of(state.phasing, self.hex)))
        if body and why_break_up(state, body):
            moved = self.side == state.phasing and all(unit.spent for unit in self.units)
            chance *= 0 if moved or state.phase in _TOO_LATE[self.side] else 0.75
        elif body and body.damage == state.setup.counters[body.kind].rating - 1:
            chance *= 0.85
        return chance

    def _arrives(self) -> float:
        state, body = self.state, self.body
        if not self.gap:
            return 1.0
        linked = self.hex in steps_from(state, state.setup.geography.central)
        if body and body.kind == PLATFORM and self.side == TECHNOCRAT:
            speed = state.setup.counters[PLATFORM].move or 1
            spare = platform_turns_left(state) + (not body.moved) - (self.gap - 1) / speed
            return max(0.2, min(0.9, 0.55 + 0.12 * spare + 0.1 * linked))
        steered = body and body.side == self.side and not body.neutralized
        return (0.95 if steered else 0.8 if linked else 0.5) * 0.88 ** (self.gap - linked)

    def wiped_by(self, attack: int) -> float:
        """Give the chance that so much attack destroys it."""
        setup = self.state.setup
        return by_the_table(setup, attack, self.defense, setup.shift(self.hex))[0]

    def risk(self, enemies: Sequence["_Stack"]) -> float:
        """Give the chance that it falls to the best counters that could get into its hex."""
        state, blows = self.state, list[int]()
        if self.hex in state.contested and self.side != state.phasing:
            return 0.0
        for foe in enemies:
            if foe.hex != self.hex:
                apart, body = state.map.distance(self.hex, foe.hex), foe.body
                if body and body.side == foe.side and not (body.moved or body.neutralized):
                    apart -= state.setup.counters[body.kind].move or 1
                blows += [attack for attack, move in foe.blows if apart <= move]
        blows.sort(reverse=True)
        return self.wiped_by(sum(blows[: max(0, room_in(state, enemy_of(self.side), self.hex))]))


def features(state: State, side: str) -> dict[str, float]:
    """Measure the raid's prospects. Ziegler wins whenever it fails, so he needs no measure."""
    if side == ZIEGLER:
        return {}
    stacks: dict[str, list[_Stack]] = {ZIEGLER: [], TECHNOCRAT: []}
    for (owner, h), units in state.stacks.items():
        stacks[owner].append(_Stack(state, owner, h, units))
    risks = {own: [s.risk(stacks[enemy_of(own)]) for s in stacks[own]] for own in SIDES}
    ours, theirs = (_strength(state, own, stacks[own]) for own in (side, ZIEGLER))
    found = {
        "balance of strength": 2 * log(ours / theirs),
        "strength in play": log((ours + theirs) / 50),
        "guards on Central": log(1 + add_up([s.lasts for s in stacks[ZIEGLER] if not s.gap])),
        "quiet turns": state.quiet_turns / state.setup.limit("stalemate-turns"),
        "platforms' time": max(0, min(4, platform_turns_left(state) + 1)) / 4,
    }
    for own, total in ((TECHNOCRAT, ours), (ZIEGLER, theirs)):
        found |= _placing(state, own, stacks[own], risks[own], total)
    return found | _engineers(state, stacks, risks)


def _strength(state: State, side: str, stacks: Sequence[_Stack]) -> float:
    """Add up a side's stacks and half of its reinforcements. A little more keeps ratios finite."""
    due = (state.setup.counters[kind] for kind in state.to_come())
    to_come = sum(c.attack + c.defense for c in due if c.side == side) / 4
    return add_up([stack.strength for stack in stacks]) + to_come + 3


def _placing(
    state: State, side: str, stacks: Sequence[_Stack], risks: Sequence[float], total: float
) -> dict[str, float]:
    """Say what shares of a side's strength are on Central, on foot, together and at risk."""
    when = "later" if state.phase in _TO_STRIKE[side] else "next"
    at_risk = add_up([s.strength * risk for s, risk in zip(stacks, risks, strict=True)])
    return {
        f"{side} on Central": add_up([s.strength for s in stacks if not s.gap]) / total,
        f"{side} infantry": add_up([s.weight * s.squads for s in stacks]) / total,
        f"{side} massed": add_up([s.strength**2 for s in stacks]) / total**2,
        f"{side} at risk {when}": 2 * at_risk / total,
    }


def _engineers(
    state: State, stacks: dict[str, list[_Stack]], risks: dict[str, list[float]]
) -> dict[str, float]:
    """5.0: the game is lost with the last engineer, and won by one on an empty Central."""
    raiding = state.phase in _TO_STRIKE[TECHNOCRAT]
    escorts = [
        (s, s.lasts * (1 - risk * (0.3 if raiding else 1)))
        for s, risk in zip(stacks[TECHNOCRAT], risks[TECHNOCRAT], strict=True)
        if s.engineers
    ]
    if not state.setup.engineers.isdisjoint(state.to_come()):
        survive = placed = 1.0
    else:
        survive = 1 - prod([1 - safe for _, safe in escorts])
        placed = max([safe * s.arrives for s, safe in escorts], default=0)
    cleared = prod(
        [
            1 - s.lasts * (1 - risk * (0.7 if raiding else 0.3))
            for s, risk in zip(stacks[ZIEGLER], risks[ZIEGLER], strict=True)
            if not s.gap
        ]
    )
    misses = 1 - min(state.setup.limit("control"), 6) / 6
    rolls = sum(s.engineers for s, _ in escorts if not s.gap)
    return {
        "an engineer survives": log(0.02 + survive),
        "an engineer is well placed": placed,
        "engineers": min(3, add_up([s.engineers * safe for s, safe in escorts])) / 2,
        "Central is cleared": cleared * placed,
        "a roll for Central": 2 * cleared * (1 - misses**rolls),
    }
