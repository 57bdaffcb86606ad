"""What tells how likely a side is to win, in terms that mean the same in any design.

Points are measured against all that the design has to give, and strength against all in play.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf, sqrt
from typing import NamedTuple

from hexnb.games.classic.players.goals import costs_to, stakes, turns_left
from hexnb.games.classic.rules.aftermath import Advance, Losses, Retreat
from hexnb.games.classic.rules.components import Setup
from hexnb.games.classic.rules.ground import field_of_fire
from hexnb.games.classic.rules.results import effect_of
from hexnb.games.classic.rules.state import MOVEMENT, State, Unit
from hexnb.games.classic.rules.victory import bounty, hex_points
from hexnb.players.arithmetic import add_up

# So many units are taken to join in one attack, and a second attack counts for this share.
_CROWD, _SECOND = 3, 0.5
# Having stood in an objective last counts for this share of an ordinary unit.
_TITLE = 0.07
# An attack on a vital unit counts for so many others.
_VITAL = 5


class _Piece(NamedTuple):
    """A unit, with the values that are asked for again and again."""

    unit: Unit
    attack: float
    defend: float
    move: int
    range: int


def features(state: State, side: str) -> dict[str, float]:
    """Measure a side's prospects."""
    known = state.searched
    if features not in known:
        survey = _Survey(state)
        known[features] = {seat: _measure(survey, seat) for seat in state.setup.sides}
    measures: dict[str, float] = known[features][side]
    return measures


def _measure(survey: "_Survey", side: str) -> dict[str, float]:
    state = survey.state
    span, turns = _span(state.setup), survey.turns[side]
    held = add_up([stake for h, stake in survey.stakes.items() if survey.held.get(h) == side])
    # Strength is of use only while there are turns to use it in.
    time = min(max(survey.turns.values()), 4) / 4
    share = survey.power[side] / (add_up(survey.power.values()) or 1)
    hungry = [p.attack + p.defend for p in survey.pieces[side] if not state.in_supply(p.unit)]
    kills, ground = survey.attacks(side) if turns else (0, 0)
    when = "now" if side == state.phasing else "next"
    ahead = float(survey.leader == side)
    rivals_turns = max(n for other, n in survey.turns.items() if other != side)
    return {
        "score": survey.score[side] / span,
        "objectives held": held / span,
        "objectives in reach": survey.control[side] / span,
        "exits in reach": survey.exits(side) / span,
        "ahead": ahead,
        "ahead at the close": ahead / (1 + rivals_turns) ** 2,
        "strength": 5 * share * time,
        "out of supply": 5 * add_up(hungry) / (survey.power[side] or 1) * time,
        f"kills {when}": kills,
        f"objectives {when}": ground / span,
        "to move": float(side == state.phasing and state.phase in MOVEMENT),
    }


@lru_cache(maxsize=64)
def _span(setup: Setup) -> float:
    """Say how many points make a clear lead: a third of those that could change hands."""
    terms, units = setup.box.victory, setup.design.units
    hexes = sum(terms.hexes.values()) * (
        (setup.scenario.turn_limit or 1) / 2 if terms.every_turn else 1
    )
    sudden = 10 + sum(terms.hexes.values()) if terms.sudden_hexes else 0
    kills = sum(terms.per_unit + setup.counters[unit.kind].points for unit in units)
    points = hexes + sudden + (kills + terms.per_exit * len(units)) / 2
    return max(min(points, terms.sudden_points or inf), 3) / 3


class _Survey:
    """One position, sized up for all sides. A battle's open questions are taken as answered."""

    def __init__(self, state: State) -> None:
        setup, sides = state.setup, state.setup.sides
        self.state, self.stakes, self.held = state, stakes(state), {**state.held}
        self.score = {side: float(points) for side, points in state.score.items()}
        left, seat = turns_left(state), sides.index(state.phasing)
        self.turns = {side: left - (n < seat) for n, side in enumerate(sides)}
        """The combat phases that each side has to come."""
        self.pieces: dict[str, list[_Piece]] = {side: [] for side in sides}
        self._retreating: set[str] = set()
        for unit in self._settled():
            counter = state.counter(unit)
            piece = _Piece(
                unit, state.attack(unit), state.defend(unit), counter.move, counter.range
            )
            self.pieces[unit.side].append(piece)
        self.power = {s: add_up([p.attack + p.defend for p in self.pieces[s]]) for s in sides}
        for arrival in state.coming:
            counter = setup.counters[arrival.kind]
            self.power[counter.side] += 0.7 * (counter.attack + counter.defend)
        self._usual = add_up(self.power.values()) / max(len(state.units), 1) or 1
        self.control = dict.fromkeys(sides, 0.0)
        """The points that each side's share of the pull on the objectives comes to."""
        for h, stake in self.stakes.items():
            pulls = {side: self._pull(side, h) ** 2 for side in sides}
            total = add_up(pulls.values())
            for side in sides if total else ():
                self.control[side] += stake * pulls[side] / total
        self.leader = self._leader()

    def _settled(self) -> Iterable[Unit]:
        """List the units that will outlive the battle being fought, and note what it decides."""
        state, units = self.state, {**self.state.units}
        for frame in reversed(state.stack):
            if isinstance(frame, Losses):
                answers = frame.answers(state)
                for weakest in state.living([str(answer.unit) for answer in answers[:1]]):
                    if frame.exchange or weakest.losses + 1 >= state.counter(weakest).steps:
                        units.pop(weakest.id, None)
                        self.score[frame.victor] += bounty(state, weakest)
            elif isinstance(frame, Retreat):
                self._retreating.update(frame.units)
            elif isinstance(frame, Advance):
                kept = {unit.hex for unit in units.values() if unit.id not in self._retreating}
                self.held |= {h: frame.owner for h in frame.hexes if h not in kept}
        return units.values()

    def _leader(self) -> str | None:
        """Name the side that would win if nothing more changed hands."""
        terms = self.state.setup.box.victory
        times = turns_left(self.state) if terms.every_turn else 1
        then = self.state.evolve(held=self.held)
        totals = {s: points + times * hex_points(then, s) for s, points in self.score.items()}
        best = [side for side, total in totals.items() if total == max(totals.values())]
        return best[0] if len(best) == 1 else terms.tie if terms.tie in best else None

    def _moves_left(self, unit: Unit) -> int:
        state = self.state
        is_spent = unit.side == state.phasing and (unit.moved or state.phase not in MOVEMENT)
        return self.turns[unit.side] - is_spent

    def _pull(self, side: str, h: str) -> float:
        """Add up the strength that a side has in an objective, or could bring there in time."""
        setup, costs = self.state.setup, costs_to(self.state.setup.ground, (h,))
        pull = _TITLE * self._usual * (self.held.get(h) == side)
        for unit, attack, defend, move, _ in self.pieces[side]:
            if unit.hex == h and unit.id not in self._retreating:
                terrain = setup.terrain(h)
                pull += 2 * defend * terrain.defend * (1 - 0.3 * (terrain.shift + terrain.die))
            elif move and (moves := self._moves_left(unit)):
                marches = costs.get(unit.hex, inf) / move
                if marches < moves + 0.5:
                    pull += (attack + defend) / 2 * sqrt(1 - marches / (moves + 0.5))
        return pull

    def exits(self, side: str) -> float:
        """Count the points for the units that could leave in time, the nearer the surer."""
        setup = self.state.setup
        if not (gates := setup.box.map.exits.get(side)):
            return 0
        costs, total = costs_to(setup.ground, gates), 0.0
        for unit, _, _, move, _ in self.pieces[side]:
            marches = (costs.get(unit.hex, inf) + 1) / move if move else inf
            if marches <= self._moves_left(unit):
                total += setup.box.victory.per_exit / (1 + marches / 4)
        return total

    def attacks(self, side: str) -> tuple[float, float]:
        """Give the units and the points of ground that a side's best two attacks should win."""
        found = sorted(self._attacks(side), reverse=True)
        pairs = list(zip((1, _SECOND), found, strict=False))
        kills = add_up([weight * kills for weight, (_, kills, _) in pairs])
        return kills, add_up([weight * ground for weight, (_, _, ground) in pairs])

    def _attacks(self, side: str) -> Iterator[tuple[float, float, float]]:
        state, setup = self.state, self.state.setup
        is_phasing, span = side == state.phasing, _span(setup)
        is_moving = not is_phasing or state.phase in MOVEMENT
        # Each attacker's hex, strength, field of fire, and the movement points that it can spend.
        ready = [
            (
                unit.hex,
                attack * (1 if state.in_supply(unit) else setup.box.supply.attack),
                field_of_fire(setup.ground, unit.hex, reach),
                move + reach - 1 if is_moving and move and not (is_phasing and unit.moved) else -1,
            )
            for unit, attack, _, move, reach in self.pieces[side]
            if not (is_phasing and unit.fought)
        ]
        for h, stack in state.at.items():
            if stack[0].side == side or (is_phasing and stack[0].fought):
                continue
            costs = costs_to(setup.ground, tuple(setup.links[h]))
            party = [n for at, n, fire, mp in ready if h in fire or costs.get(at, inf) <= mp]
            if not party:
                continue
            terrain, counter = setup.terrain(h), state.counter(stack[0])
            defense = sum(map(state.defend, stack)) * terrain.defend
            column = setup.table.column(add_up(sorted(party)[-_CROWD:]), defense)
            column = setup.table.shifted(column, terrain.shift)
            losses, cleared = _promise(setup, column, terrain.die, counter.steps)
            power = (counter.attack + counter.defend) / self._usual
            kills = max(losses, 0) * (1 + power) / 2 * len(stack) * (_VITAL if counter.vital else 1)
            ground = cleared * self.stakes.get(h, 0)
            yield kills + ground / span, kills, ground


@lru_cache(maxsize=1024)
def _promise(setup: Setup, column: int, modifier: int, steps: int) -> tuple[float, float]:
    """Give the units that a column wins on balance, and its chance of clearing the hex."""
    trapped = 0.1 if setup.box.rules.zones == "none" else 0.3
    losses = cleared = 0.0
    for code, chance in setup.table.chances(column, modifier).items():
        own, theirs, exchange = effect_of(code)
        won = theirs.eliminated + theirs.steps / steps + trapped * bool(theirs.retreat)
        losses += chance * (min(won, 1) - own.eliminated - own.steps / steps - exchange)
        cleared += chance * bool(theirs.eliminated or theirs.retreat)
    return losses, cleared
