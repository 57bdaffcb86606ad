"""Free set-up (3.2, 3.3): Ziegler deploys, and then the Technocrat loads his platforms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from string import ascii_lowercase

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.flow import Addressed
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.state import fresh_id
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules import stacking
from hexnb.games.hot_spot.rules.components import (
    FACINGS,
    GRID,
    INFANTRY,
    MOST_SQUADS,
    PLATFORM,
    SIZES,
    TECHNOCRAT,
    TRIANGLE,
    ZIEGLER,
)
from hexnb.games.hot_spot.rules.state import (
    Body,
    State,
    Step,
    Unit,
    body_name,
    footprint,
    put_body,
    title,
)


def new_body(state: State, kind: str, h: str, facing: str = "E") -> Body:
    """2.2.2, 2.2.3: platforms are numbered. Crustals are lettered, by shape."""
    counters = state.setup.counters
    if kind == PLATFORM:
        return Body(fresh_id("platform", state.bodies), kind, TECHNOCRAT, h, facing)
    crustals = [k for k in SIZES if k != PLATFORM]
    first = sum(counters[k].count for k in crustals[: crustals.index(kind)])
    total = sum(counters[k].count for k in crustals)
    indices = (i for i in count(first) if i < first + counters[kind].count or i >= total)
    names = (f"crustal-{ascii_lowercase[i % 26] * (i // 26 + 1)}" for i in indices)
    return Body(next(name for name in names if name not in state.bodies), kind, ZIEGLER, h, facing)


def new_unit(state: State, kind: str, h: str, squads: int = 1) -> Unit:
    """Take a counter from the box."""
    return Unit(fresh_id(kind, state.units), kind, state.setup.counters[kind].side, h, squads)


def squad_choices(kind: str, left: int) -> list[int | None]:
    """10.0: the sizes in which infantry may be placed, largest first. Other kinds have none."""
    return [*range(min(left, MOST_SQUADS), 0, -1)] if kind in INFANTRY.values() else [None]


def hexes_to_go(state: State) -> int:
    """3.2: how many hexes of crustals Ziegler has yet to pick."""
    placed = sum(SIZES[body.kind] for body in state.bodies.values() if body.kind != PLATFORM)
    return state.setup.limit("crustal-hexes") - placed


def _can_total(hexes: int, spare: dict[str, int]) -> bool:
    """HO-3: say whether some of the spare crustals add up to exactly so many hexes."""
    totals = {0}
    for kind, number in spare.items():
        totals = {total + SIZES[kind] * n for total in totals for n in range(number + 1)}
    return hexes in totals


@dataclass(frozen=True)
class Deployment(Addressed[State]):
    """HO-3 to HO-5: a side places all its bodies, then all its units. `unit` names the kind.

    `choice` is a body's facing, or the squads in an infantry counter.
    """

    name = "deployment"
    rule = "3.0"
    phases = (SETUP_PHASE,)

    def stock(self, state: State) -> dict[str, int]:
        """Count what may be placed next, by kind: bodies, and when they are done, units."""
        spare = {k: c.count for k, c in state.setup.counters.items() if c.side == self.owner}
        for body in state.bodies.values():
            spare[body.kind] = spare.get(body.kind, 0) - 1
        for unit in state.units.values():
            spare[unit.kind] = spare.get(unit.kind, 0) - unit.squads
        bodies = {kind: n for kind, n in spare.items() if kind in SIZES and n > 0}
        if self.owner == ZIEGLER:
            left = hexes_to_go(state)
            bodies = {
                k: n for k, n in bodies.items() if _can_total(left - SIZES[k], {**bodies, k: n - 1})
            }
        return bodies or {kind: n for kind, n in spare.items() if kind not in SIZES and n > 0}

    def prompt(self, state: State) -> str:
        stock = self.stock(state)
        if PLATFORM in stock:
            return f"Place {counted(stock[PLATFORM], 'attack platform')} on the rim of the map."
        if stock.keys() & SIZES.keys():
            hexes = counted(hexes_to_go(state), "hex", "hexes")
            return f"Pick and place your crustals: {hexes} to go."
        if not stock:
            return "All are placed. Arrange your stacks if you wish, then end the phase."
        left = listed(
            counted(n, "squad")
            if kind == INFANTRY[self.owner]
            else f"{n} x {state.setup.counters[kind].name}"
            for kind, n in stock.items()
        )
        task = "Place your units" if self.owner == ZIEGLER else "Load your platforms"
        return f"{task}: {left} to go."

    def sites(self, state: State, kind: str, facing: int = 1) -> list[str]:
        """3.2, 3.3, HO-4: where a counter, or the front of a body, may go."""
        hexmap, ground = state.setup.map, state.ground
        if kind in SIZES:
            fronts = state.setup.rim if kind == PLATFORM else hexmap.hexes
            return [
                h
                for h in fronts
                if all(n in hexmap and n not in ground for n in footprint(kind, h, facing))
            ]
        own = state.platforms if self.owner == TECHNOCRAT else ground.keys() - state.platforms
        return [h for h in sorted(own) if stacking.room_in(state, self.owner, h) > 0]

    def placements(self, state: State) -> Iterator[Action]:
        """Yield every way to place one more piece."""
        for kind, left in self.stock(state).items():
            if SIZES.get(kind, 1) > 1:
                # A triangle's other facings cover the same hexes, from another front.
                for facing in range(2 if kind == TRIANGLE else 6):
                    sites = self.sites(state, kind, facing)
                    yield from (
                        Action("deploy", kind, h, choice=GRID.compass[facing]) for h in sites
                    )
            else:
                sizes = squad_choices(kind, left)
                yield from (
                    Action("deploy", kind, h, choice=n)
                    for h in self.sites(state, kind)
                    for n in sizes
                )

    def actions(self, state: State) -> list[Action]:
        return list(self.placements(state)) or [END_PHASE]

    def on_deploy(self, step: Step, action: Action) -> None:
        state = step.state
        kind = one_of("kind of counter", action.unit, state.setup.counters)
        h = state.setup.map.hex(action.to)
        if kind not in self.stock(state):
            name = state.setup.counters[kind].name
            raise IllegalAction(f"No {name} goes now. {self.prompt(state)}", self._section)
        place = self._place_body if kind in SIZES else self._place_unit
        place(step, kind, h, action.choice)

    @property
    def _section(self) -> str:
        return "3.2" if self.owner == ZIEGLER else "3.3"

    def _place_body(self, step: Step, kind: str, h: str, choice: str | int | None) -> None:
        state, rule = step.state, self._section
        facing = one_of("facing", choice or "E", GRID.compass)
        if h not in self.sites(state, kind, FACINGS[facing]):
            where = "on the rim" if kind == PLATFORM else "wholly on the map"
            raise IllegalAction(f"It must start in free molten rock, {where}.", rule)
        put_body(step, body := new_body(state, kind, h, facing))
        text = f"{body_name(step.state, body.id)} is placed in {h}."
        step.log("deploy", text, rule, self.owner, path=[h])

    def _place_unit(self, step: Step, kind: str, h: str, choice: str | int | None) -> None:
        state, rule = step.state, self._section
        most = squad_choices(kind, self.stock(state)[kind])[0] or 1
        squads = most if choice is None else choice
        if type(squads) is not int or not 0 < squads <= most:
            raise IllegalAction(f"That counter can hold 1 to {most}, not {squads!r}.", "10.0")
        if h not in self.sites(state, kind):
            where = "a crustal" if self.owner == ZIEGLER else "an attack platform"
            raise IllegalAction(f"Your units start on {where}, in a hex with room.", rule)
        step.put(unit := new_unit(state, kind, h, squads))
        step.log("deploy", f"{state.name(unit)} is placed in {h}.", rule, self.owner, path=[h])
        step.conceal(self.owner, f"{title(self.owner)} places a counter in {h}.")

    def on_restack(self, step: Step, action: Action) -> None:
        stacking.restack(step, step.state.own(action.unit, self.owner, "HO-40"))

    def on_end_phase(self, step: Step, action: Action) -> None:
        if any(self.placements(step.state)):
            raise IllegalAction(f"Everything must be placed. {self.prompt(step.state)}", "HO-3")
        step.pop()
