"""Playing a Movement Phase by a layout, which is thought over whenever traffic spoils it."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.dice import derive
from hexnb.engine.position import Position
from hexnb.games.hack_and_sack.players.expert import maneuver
from hexnb.games.hack_and_sack.players.expert.landing import ClearRoads
from hexnb.games.hack_and_sack.players.master.annealing import Annealer
from hexnb.games.hack_and_sack.players.master.attacks import ambush
from hexnb.games.hack_and_sack.players.master.choices import Choices
from hexnb.games.hack_and_sack.players.master.doctrines import USUAL, as_usual
from hexnb.games.hack_and_sack.players.master.layout import Post, Posts
from hexnb.games.hack_and_sack.players.master.orders import march
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.players.master.style import Style
from hexnb.games.hack_and_sack.rules.deployment import HopatCongAmbush
from hexnb.games.hack_and_sack.rules.sequence import RULES
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit

# The most second thoughts in a phase. The last of them risks no traffic.
_RETHINKS = 2
# The share of the first search's effort and boldness that goes into each.
_AGAIN = 0.12
# A larger army gets no more effort.
_ARMY = 20


def usual_posts(state: State, rng: Random) -> Posts:
    """Give the places that the usual doctrine would take its units to, if no traffic stopped it."""
    side, position = state.phasing, Position(RULES, state)
    ships = {name: unit.carrier for name, unit in state.units.items()}
    while not position.state.wanderers():
        if (order := maneuver.next_move(position.state, rng, USUAL[side]).action) == END_PHASE:
            break
        if order.kind == "load":
            ships[str(order.unit)] = str(order.target)
        position = position.apply(order, ClearRoads())
    return {
        name: Post("" if unit.carrier else unit.hex, ship=ships[name])
        for name, unit in position.state.units.items()
        if unit.side == side
    }


class _Script:
    """A layout grown from the expert's or an earlier one, with its orders and their sequels."""

    def __init__(
        self, state: State, style: Style, seed: int, earlier: Posts | None = None, depth: int = 0
    ) -> None:
        self.style, self.seed, self.depth = style, seed, depth
        stakes = Stakes(state, style)
        choices = Choices(stakes, rolls=int(depth < _RETHINKS))
        rng = Random(derive(seed, depth))
        annealer = Annealer(stakes, choices, rng)
        annealer.resume(earlier or usual_posts(state, rng))
        share = _AGAIN if earlier else 1
        # With few enemies left, most units have little to decide.
        busy = min(len(choices.movers) + 1, 4 + 1.5 * len(stakes.assessment.foes), _ARMY)
        self.posts = annealer.run(share * style.effort * busy, share)
        found = march(choices, self.posts)
        self.orders, self.end, self.is_whole = found.orders, found.state, not found.stragglers()
        self._sequels: dict[Unit | None, _Script] = {}

    def follow(self, state: State) -> Action | None:
        """Find the order that is due, unless the position has come about in some other way."""
        for units, action in self.orders:
            if units == state.units:
                return action
            unit = state.units.get(name := str(action.unit))
            if self.posts[name].chance < 1 and unit and unit.hex != action.to:
                held_up = _after_dice(self.end.evolve(units=units), unit)
                return self._sequel(held_up, unit).follow(state) if held_up else None
        if not self.is_whole and self.depth < _RETHINKS:
            return self._sequel(self.end, None).follow(state)
        return END_PHASE if self.end.units == state.units else None

    def _sequel(self, state: State, held_up: Unit | None) -> "_Script":
        if held_up not in self._sequels:
            sequel = _Script(state, self.style, self.seed, self.posts, self.depth + 1)
            self._sequels[held_up] = sequel
        return self._sequels[held_up]


class LaidOut:
    """A policy for one phase. It reads from a position how the dice fell, so it needs no memory."""

    def __init__(self, opening: State, style: Style, seed: int) -> None:
        self.opening, self.style, self.seed = opening, style, seed
        self._scripts: dict[tuple[Unit, ...], _Script] = {}

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        state = position.state
        if isinstance(state.stack[-1], HopatCongAmbush):
            return ambush(state, self.style)
        script = None if state.wanderers() else self._script(state)
        return (script and script.follow(state)) or as_usual(position, actions, rng)

    def _script(self, state: State) -> _Script | None:
        """Find the script that begins once the random steps have been taken."""
        start = self.opening
        while waiting := start.wanderers():
            if not (after := _after_dice(start, state.units.get(waiting[0].id))):
                return None
            start = after
        if (key := tuple(start.units.values())) not in self._scripts:
            self._scripts[key] = _Script(start, self.style, self.seed)
        return self._scripts[key]


def _after_dice(before: State, unit: Unit | None) -> State | None:
    """Put a unit where the dice have stopped it, unless its record shows that they have not."""
    if unit and unit.stopped and not unit.carrier and before.at.get(unit.hex, unit).id == unit.id:
        return before.with_moved(unit)
    return None
