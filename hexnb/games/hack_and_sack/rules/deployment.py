"""Bringing counters into play: set-up (VI), the pads and the Guard (VI.1), the Hopat Cong (V.4)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse

from hexnb.engine.actions import END_PHASE, Action, orders_to
from hexnb.engine.errors import HexnbError, IllegalAction, one_of
from hexnb.engine.flow import Frame
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.words import counted, listed
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.state import State, Step, new_unit
from hexnb.games.hack_and_sack.rules.steps import no_room
from hexnb.games.hack_and_sack.rules.units import (
    COW,
    FRIGATE,
    GUARD,
    HOPAT_CONG,
    JERSEY,
    KRYLON,
    LAND,
    SPACE,
    WATER,
    Unit,
)

LATECOMERS = (GUARD, HOPAT_CONG)


def spares(state: State, side: str) -> dict[str, int]:
    """Count a side's counters that are not in play, by kind."""
    counters = state.setup.counters
    return {kind: n for kind, n in state.spares.items() if n > 0 and counters[kind].side == side}


def spares_like(state: State, role: str) -> dict[str, int]:
    """Count the spare counters of a shipped kind, and of the new kinds that are like it."""
    roles = state.setup.roles
    return {kind: n for kind, n in state.spares.items() if n > 0 and roles[kind] == role}


def spare(state: State, kind: str) -> int:
    """Count the counters of a kind that are not in play."""
    return max(0, state.spares[kind])


@dataclass(frozen=True)
class Deployment(Frame[State]):
    """A side places spare counters one at a time. In these actions, `unit` names the kind."""

    def stock(self, state: State) -> dict[str, int]:
        """Count what may still be placed, by kind."""
        raise NotImplementedError

    def sites(self, state: State, kind: str) -> list[str]:
        """List where a counter of a kind may go."""
        raise NotImplementedError

    def why_not(self, state: State, kind: str, to: str) -> IllegalAction:
        """Explain where this kind goes, to someone who chose another place or kind."""
        raise NotImplementedError

    def is_due(self, state: State) -> bool:
        """Say whether it takes place in this turn."""
        return True

    def side(self, state: State) -> str:
        return JERSEY

    def placements(self, state: State) -> list[Action]:
        """List each kind in stock on each of its sites."""
        actions = []
        for kind in self.stock(state):
            actions += orders_to("deploy", kind, self.sites(state, kind))
        return actions

    def actions(self, state: State) -> list[Action]:
        return [*self.placements(state), END_PHASE]

    def automatic(self, state: State) -> Action | None:
        return None if any(self.sites(state, kind) for kind in self.stock(state)) else END_PHASE

    def on_deploy(self, step: Step, action: Action) -> None:
        state = step.state
        kind = one_of("kind of counter", action.unit, state.setup.counters)
        to = state.setup.map.hex(action.to)
        if kind not in self.stock(state) or to not in self.sites(state, kind):
            raise self.why_not(state, kind, to)
        unit = new_unit(state, kind, to)
        step.put(unit)
        text = f"{state.name(unit)} is placed in {state.place(to)}."
        step.log("deploy", text, self.rule, unit.side, units=[unit.id], path=[to])

    def on_end_phase(self, step: Step, action: Action) -> None:
        step.pop()

    def mended(self, state: State) -> Frame[State] | None:
        return self if self.is_due(state) else None


@lru_cache(maxsize=32)
def starting_hexes(setup: Setup, kind: str) -> frozenset[str]:
    """VI, HS-61: where a kind of Jerseyite may begin."""
    hexmap, unit_type, dry = setup.plain_map, setup.counters[kind].type, setup.ground[LAND]
    near_city = frozenset(h for city in setup.cities for h in (city, *hexmap.neighbors(city)))
    water = frozenset(hexmap.hexes_of("water"))
    if setup.roles[kind] == COW:
        return frozenset(hexmap.hexes_of("land")) - near_city
    if unit_type == SPACE:
        return frozenset(h for h in dry if not water.isdisjoint(hexmap.neighbors(h)))
    return near_city & (water if unit_type == WATER else dry)


@dataclass(frozen=True)
class InitialPlacement(Deployment):
    """VI, HS-61: New Jersey places all but the Guard and the Hopat Cong."""

    name = "set-up"
    rule = "VI"
    phases = (SETUP_PHASE,)

    def prompt(self, state: State) -> str:
        stock = self.stock(state)
        if left := sum(n for kind, n in stock.items() if self.sites(state, kind)):
            return f"Set up New Jersey's defense: {counted(left, 'counter')} to place."
        return f"{self._left_out(state) or 'All are placed.'} End the phase to begin the invasion."

    def _left_out(self, state: State) -> str:
        names = listed(state.setup.counters[kind].name for kind in self.stock(state))
        return f"Left out, for want of a starting hex: {names}." if names else ""

    def stock(self, state: State) -> dict[str, int]:
        roles = state.setup.roles
        return {k: n for k, n in spares(state, JERSEY).items() if roles[k] not in LATECOMERS}

    def sites(self, state: State, kind: str) -> list[str]:
        return sorted(starting_hexes(state.setup, kind) - state.at.keys())

    def why_not(self, state: State, kind: str, to: str) -> IllegalAction:
        counter = state.setup.counters[kind]
        if kind not in self.stock(state):
            return IllegalAction(f"There is no {counter.name} to place at set-up.", "VI")
        if to in starting_hexes(state.setup, kind):
            return no_room(state, to, state.at[to])
        where = {
            LAND: "land hex in or beside a city",
            WATER: "water hex beside a city",
            SPACE: "land hex beside water",
        }[counter.type]
        if counter.like == COW:
            where = "hex of open country, off the roads and clear of every city and its neighbors"
        return IllegalAction(f"{counter.name} must start in a {where}.", "VI")

    def actions(self, state: State) -> list[Action]:
        return self.placements(state) or [END_PHASE]

    def automatic(self, state: State) -> Action | None:
        return None

    def on_move(self, step: Step, action: Action) -> None:
        """Move a counter that is already placed to another starting hex."""
        self.on_deploy(step, Action("deploy", self._lift(step, action).kind, action.to))

    def on_withdraw(self, step: Step, action: Action) -> None:
        """Put a counter that is already placed back among the spares."""
        unit = self._lift(step, action)
        text = f"{step.state.name(unit)} is taken back from {step.state.place(unit.hex)}."
        step.log("deploy", text, self.rule, JERSEY, units=[unit.id], path=[unit.hex])

    def _lift(self, step: Step, action: Action) -> Unit:
        unit = step.state.unit(action.unit)
        if unit.side != JERSEY:
            raise IllegalAction("Only New Jersey sets up now.", "VI")
        if cargo := step.state.cargo(unit):
            raise IllegalAction(f"It has {step.state.names(cargo)} aboard.", "III.E")
        step.drop(unit.id)
        return unit

    def on_end_phase(self, step: Step, action: Action) -> None:
        if self.placements(step.state):
            names = listed(step.state.setup.counters[k].name for k in self.stock(step.state))
            raise IllegalAction(f"Still to be placed: {names}.", "VI")
        if left_out := self._left_out(step.state):
            step.log("deploy", left_out, "VI, HS-61", JERSEY)
        step.pop()


@dataclass(frozen=True)
class PadReinforcement(Deployment):
    """VI.1, HS-55, HS-56: stock the pads, and bring back one Frigate if too few are left."""

    name = "pads"
    rule = "VI.1"
    phases = ("reinforcement",)
    frigate_returned: bool = False
    # The pad of each land or water unit that has been placed in this phase.
    stocked: tuple[str, ...] = ()

    def side(self, state: State) -> str:
        return KRYLON

    def prompt(self, state: State) -> str:
        most = state.setup.limit("pad-room")
        return f"Put spare Krylons on the Landing Pads, up to {most} on each this turn."

    def stock(self, state: State) -> dict[str, int]:
        counters = state.setup.counters
        stock = {k: n for k, n in spares(state, KRYLON).items() if counters[k].type != SPACE}
        if not self.frigate_returned and (frigates := spares_like(state, FRIGATE)):
            in_play = sum([counters[unit.kind].like == FRIGATE for unit in state.units.values()])
            if in_play < state.setup.limit("fewest-frigates"):
                stock |= dict.fromkeys(frigates, 1)
        return stock

    def sites(self, state: State, kind: str) -> list[str]:
        if state.setup.roles[kind] == FRIGATE:
            return [pad for pad in state.setup.pads if pad not in state.roster.berths]
        most = state.setup.limit("pad-room")
        return [pad for pad in state.setup.pads if self.stocked.count(pad) < most]

    def placements(self, state: State) -> list[Action]:
        stock, roles = self.stock(state), state.setup.roles
        # All kinds but the Frigate wait in the same places.
        ground = next((self.sites(state, kind) for kind in stock if roles[kind] != FRIGATE), [])
        actions = []
        for kind in stock:
            pads = self.sites(state, kind) if roles[kind] == FRIGATE else ground
            actions += orders_to("deploy", kind, pads)
        return actions

    def why_not(self, state: State, kind: str, to: str) -> IllegalAction:
        setup, rule, is_frigate = state.setup, "VI.1", state.setup.roles[kind] == FRIGATE
        if is_frigate and kind not in self.stock(state):
            fewest = setup.limit("fewest-frigates")
            reason = f"One spare Star Frigate a turn returns, while fewer than {fewest} are left."
            rule = "VI.1, HS-55"
        elif kind not in self.stock(state):
            reason = f"The Krylons have no spare {setup.counters[kind].name}."
        elif to not in setup.pads:
            reason = "Reinforcements go on a Landing Pad."
            rule = "VI.1, HS-55" if is_frigate else rule
        elif is_frigate:
            return no_room(state, to, state.roster.berths[to])
        else:
            most = counted(setup.limit("pad-room"), "unit")
            reason, rule = f"{state.place(to)} has had its {most} for this turn.", "VI.1, HS-56"
        return IllegalAction(reason, rule)

    def on_deploy(self, step: Step, action: Action) -> None:
        super().on_deploy(step, action)
        if step.state.setup.roles[str(action.unit)] == FRIGATE:
            step.swap(PadReinforcement(frigate_returned=True, stocked=self.stocked))
        else:
            pad = step.state.setup.map.hex(action.to)
            step.swap(PadReinforcement(self.frigate_returned, (*self.stocked, pad)))


@dataclass(frozen=True)
class GuardMobilization(Deployment):
    """V.1, VI.1, HS-57, HS-58: one Guard in or beside each city with no Krylon in it."""

    name = "mobilization"
    rule = "V.1"
    phases = ("reinforcement",)
    served: tuple[str, ...] = ()

    def is_due(self, state: State) -> bool:
        return state.turn == state.setup.limit("guard-turn")

    def prompt(self, state: State) -> str:
        left = counted(min(sum(self.stock(state).values()), self._owed(state)), "city", "cities")
        return f"The Guard mobilizes: place one in or beside each free city ({left} to go)."

    def rooms(self, state: State) -> dict[str, list[str]]:
        """Give each city that is still owed a Guard, with the vacant hexes it could go in."""
        setup, at = state.setup, state.at
        return {
            city: [
                h
                for h in (city, *setup.map.neighbors(city))
                if h in setup.ground[LAND] and h not in at
            ]
            for city in setup.cities
            if city not in self.served and not (city in at and at[city].side == KRYLON)
        }

    def _owed(self, state: State) -> int:
        return sum(map(bool, self.rooms(state).values()))

    def stock(self, state: State) -> dict[str, int]:
        owed = self._owed(state)
        return {kind: min(n, owed) for kind, n in spares_like(state, GUARD).items() if owed}

    def sites(self, state: State, kind: str) -> list[str]:
        return sorted({h for hexes in self.rooms(state).values() for h in hexes})

    def placements(self, state: State) -> list[Action]:
        posts = [(h, city) for city, hexes in self.rooms(state).items() for h in hexes]
        return [Action("deploy", kind, h, city) for kind in self.stock(state) for h, city in posts]

    def why_not(self, state: State, kind: str, to: str) -> IllegalAction:
        return IllegalAction(
            "Place Guard Infantry in a vacant land hex in or beside a city "
            "that is clear of Krylons and has not raised its Guard yet.",
            "VI.1",
        )

    def on_deploy(self, step: Step, action: Action) -> None:
        rooms = self.rooms(step.state)
        super().on_deploy(step, action)
        cities = [c for c in rooms if action.to in rooms[c] and action.target in (None, c)]
        if not cities:
            raise self.why_not(step.state, GUARD, str(action.to))
        # Between two cities and told neither, serve the one with less room.
        step.swap(replace(self, served=(*self.served, min(cities, key=lambda c: len(rooms[c])))))

    def on_end_phase(self, step: Step, action: Action) -> None:
        for city, hexes in self.rooms(step.state).items():
            if not hexes:
                text = f"{step.state.place(city)} has no room, and raises no Guard."
                step.log("no-guard", text, "VI.1", JERSEY, path=[city])
                jokes.jeer(step)
        step.pop()

    def mended(self, state: State) -> Frame[State] | None:
        if not set(self.served) <= set(state.setup.cities):
            raise HexnbError(f"Only cities raise a Guard, and {self.served} are not all cities.")
        return super().mended(state)


@lru_cache(maxsize=8)
def _in_order(hexes: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(hexes))


@dataclass(frozen=True)
class HopatCongAmbush(Deployment):
    """V.4, VI.5, HS-53: after New Jersey's moves, on the turns that are theirs."""

    name = "ambush"
    rule = "V.4"
    phases = ("jersey-movement",)

    def is_due(self, state: State) -> bool:
        return state.turn % state.setup.limit("hopat-cong-every") == 0

    def prompt(self, state: State) -> str:
        left = sum(self.stock(state).values())
        return f"You may place {left} Hopat Cong on any free land. They attack once, then vanish."

    def stock(self, state: State) -> dict[str, int]:
        return spares_like(state, HOPAT_CONG)

    def sites(self, state: State, kind: str) -> list[str]:
        return [*filterfalse(state.at.__contains__, _in_order(state.setup.ground[LAND]))]

    def why_not(self, state: State, kind: str, to: str) -> IllegalAction:
        if state.setup.roles[kind] == HOPAT_CONG and to in state.at:
            return no_room(state, to, state.at[to])
        return IllegalAction("Only spare Hopat Cong are placed now, and only on land.", "V.4")
