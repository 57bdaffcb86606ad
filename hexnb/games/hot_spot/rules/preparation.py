"""Free set-up (3.2, 3.3): Ziegler deploys, and then the Technocrat loads his platforms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from math import ceil
from string import ascii_lowercase

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.flow import Addressed
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.state import fresh_id
from hexnb.engine.words import counted, listed
from hexnb.games.hot_spot.rules import stacking
from hexnb.games.hot_spot.rules.components import (
    CRUSTALS,
    FACINGS,
    INFANTRY,
    MOST_SQUADS,
    PLATFORM,
    SIZES,
    TECHNOCRAT,
    TRIANGLE,
    ZIEGLER,
    Setup,
)
from hexnb.games.hot_spot.rules.geography import GRID
from hexnb.games.hot_spot.rules.state import (
    Body,
    Refusal,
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
    first = sum(counters[k].count for k in CRUSTALS[: CRUSTALS.index(kind)])
    total = sum(counters[k].count for k in CRUSTALS)
    indices = (i for i in count(first) if i < first + counters[kind].count or i >= total)
    names = (f"crustal-{ascii_lowercase[i % 26] * (i // 26 + 1)}" for i in indices)
    return Body(next(name for name in names if name not in state.bodies), kind, ZIEGLER, h, facing)


def new_unit(state: State, kind: str, h: str, squads: int = 1) -> Unit:
    """Take a counter from the box."""
    return Unit(fresh_id(kind, state.units), kind, state.setup.counters[kind].side, h, squads)


def counters_needed(setup: Setup, units: Mapping[str, int]) -> int:
    """10.0: the fewest counters that hold so much of each kind."""
    return sum(ceil(n / MOST_SQUADS) if k in setup.infantry else n for k, n in units.items())


def _berths(state: State, kind: str, facing: int) -> Iterator[str]:
    """3.2, 3.3, HO-4: where the front of a body may go. Crustals leave the platforms their room."""
    setup, ground = state.setup, state.ground
    rim = {h for h in setup.rim if h not in ground}
    spare = len(rim) - (0 if kind == PLATFORM else setup.counters[PLATFORM].count)
    for h in setup.rim if kind == PLATFORM else setup.map.hexes:
        hexes = footprint(kind, h, facing)
        is_free = setup.sheet.issuperset(hexes) and ground.keys().isdisjoint(hexes)
        if is_free and len(rim.intersection(hexes)) <= max(0, spare):
            yield h


def _has_berth(state: State, kind: str) -> bool:
    return any(any(_berths(state, kind, facing)) for facing in FACINGS.values())


def hexes_to_go(state: State) -> int:
    """3.2: how many hexes of crustals Ziegler has yet to pick."""
    placed = sum(SIZES[body.kind] for body in state.bodies.values() if body.kind != PLATFORM)
    return state.setup.limit("crustal-hexes") - placed


def can_total(hexes: int, spare: Mapping[str, int]) -> bool:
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

    def _spare(self, state: State) -> dict[str, int]:
        """Count what the side has left in the box, by kind."""
        spare = {k: c.count for k, c in state.setup.counters.items() if c.side == self.owner}
        for body in state.bodies.values():
            spare[body.kind] = spare.get(body.kind, 0) - 1
        for unit in state.units.values():
            spare[unit.kind] = spare.get(unit.kind, 0) - unit.squads
        return {kind: n for kind, n in spare.items() if n > 0}

    def stock(self, state: State) -> dict[str, int]:
        """Count what may be placed next, by kind: bodies, and when they are done, units."""
        spare, left = self._spare(state), hexes_to_go(state)
        bodies = {k: n for k, n in spare.items() if k in SIZES and _has_berth(state, k)}
        if self.owner == ZIEGLER:
            bodies = {
                k: n for k, n in bodies.items() if can_total(left - SIZES[k], {**bodies, k: n - 1})
            }
        return bodies or {kind: n for kind, n in spare.items() if kind not in SIZES}

    def squad_choices(self, state: State, kind: str) -> list[int | None]:
        """10.0, HO-3: the sizes of infantry that leave room for the rest, largest first.

        Other kinds have no size.
        """
        if kind not in state.setup.infantry:
            return [None]
        stock = self.stock(state)
        room = sum(stacking.room_in(state, self.owner, h) for h in self.sites(state, kind))
        largest, *smaller = range(min(stock[kind], MOST_SQUADS), 0, -1)
        fitting = (
            n
            for n in smaller
            if counters_needed(state.setup, {**stock, kind: stock[kind] - n}) < room
        )
        return [largest, *fitting]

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
            else f"{counted(n, 'squad')} of {state.setup.counters[kind].name}"
            if kind in state.setup.infantry
            else f"{n} x {state.setup.counters[kind].name}"
            for kind, n in stock.items()
        )
        task = "Place your units" if self.owner == ZIEGLER else "Load your platforms"
        return f"{task}: {left} to go."

    def sites(self, state: State, kind: str, facing: int = 1) -> list[str]:
        """3.2, 3.3, HO-4: where a counter, or the front of a body, may go."""
        if kind in SIZES:
            return list(_berths(state, kind, facing))
        return [h for h in self._footing(state) if stacking.room_in(state, self.owner, h) > 0]

    def _footing(self, state: State) -> list[str]:
        """3.2, 3.3: the hexes of the side's own bodies. The fixed ground is Ziegler's."""
        afloat = self.owner == TECHNOCRAT
        return sorted(state.platforms if afloat else state.ground.keys() - state.platforms)

    def placements(self, state: State) -> Iterator[Action]:
        """Yield every way to place one more piece."""
        for kind in self.stock(state):
            if SIZES.get(kind, 1) > 1:
                # A triangle's other facings cover the same hexes, from another front.
                for facing in range(2 if kind == TRIANGLE else 6):
                    sites = self.sites(state, kind, facing)
                    yield from (
                        Action("deploy", kind, h, choice=GRID.compass[facing]) for h in sites
                    )
            else:
                sizes = self.squad_choices(state, kind)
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
            why, rule = self._why_not_now(state, kind)
            raise IllegalAction(f"No {name} goes now{why}. {self.prompt(state)}", rule)
        place = self._place_body if kind in SIZES else self._place_unit
        place(step, kind, h, action.choice)

    def _why_not_now(self, state: State, kind: str) -> Refusal:
        """Tell a limit of the rulebook from one of ours, for a kind that is not in stock."""
        spare = self._spare(state)
        if self.owner == TECHNOCRAT and kind in spare:
            return ": the platforms are placed first", "HO-5"
        if self.owner != ZIEGLER or kind not in CRUSTALS or SIZES[kind] > hexes_to_go(state):
            return "", self._section
        if kind not in spare:
            return f": the box holds {state.setup.counters[kind].count}", "HO-61"
        if not _has_berth(state, kind):
            return ": there is no room for one", "HO-4"
        return ": the rest of the box could not make up the total", "HO-61"

    @property
    def _section(self) -> str:
        return "3.2" if self.owner == ZIEGLER else "3.3"

    def _place_body(self, step: Step, kind: str, h: str, choice: str | int | None) -> None:
        state, rule = step.state, self._section
        facing = one_of("facing", choice or "E", GRID.compass)
        if h not in self.sites(state, kind, FACINGS[facing]):
            hexes = footprint(kind, h, FACINGS[facing])
            if kind != PLATFORM and state.setup.sheet - state.solid >= set(hexes):
                raise IllegalAction("The rest of the rim must be left for the platforms.", "HO-4")
            where = "on the rim" if kind == PLATFORM else "wholly on the map"
            raise IllegalAction(f"It must start in free molten rock, {where}.", rule)
        put_body(step, body := new_body(state, kind, h, facing))
        text = f"{body_name(step.state, body.id)} is placed in {h}."
        step.log("deploy", text, rule, self.owner, path=[h])

    def _place_unit(self, step: Step, kind: str, h: str, choice: str | int | None) -> None:
        state, rule = step.state, self._section
        sizes = [n or 1 for n in self.squad_choices(state, kind)]
        most = sizes[0]
        squads = most if choice is None else choice
        if type(squads) is not int or not 0 < squads <= most:
            raise IllegalAction(f"That counter can hold 1 to {most}, not {squads!r}.", "10.0")
        if squads not in sizes:
            raise IllegalAction("So small a counter leaves no room for the rest.", "HO-3")
        if h not in self._footing(state):
            where = "a crustal" if self.owner == ZIEGLER else "an attack platform"
            raise IllegalAction(f"Your units start on {where}.", rule)
        if h not in self.sites(state, kind):
            raise stacking.no_room(state, self.owner, h)
        step.put(unit := new_unit(state, kind, h, squads))
        step.log("deploy", f"{state.name(unit)} is placed in {h}.", rule, self.owner, path=[h])
        step.conceal(self.owner, f"{title(self.owner)} places a counter in {h}.")

    def on_withdraw(self, step: Step, action: Action) -> None:
        """Put a piece back in the box. A body takes its riders with it."""
        state = step.state
        piece = state.piece(action.unit)
        if piece.side != self.owner:
            raise IllegalAction(f"{title(self.owner)} is setting up now.", self._section)
        if isinstance(piece, Body):
            step.drop(*(unit.id for unit in state.riders(piece.id)))
            step.set(bodies={name: b for name, b in state.bodies.items() if name != piece.id})
            text = f"{body_name(state, piece.id)} is taken back from {piece.hex}."
            step.log("deploy", text, self._section, self.owner, path=[piece.hex])
            return
        step.drop(piece.id)
        text = f"{state.name(state.units[piece.id])} is taken back from {piece.hex}."
        step.log("deploy", text, self._section, self.owner, path=[piece.hex])
        step.conceal(self.owner, f"{title(self.owner)} takes a counter back from {piece.hex}.")

    def on_restack(self, step: Step, action: Action) -> None:
        stacking.restack(step, step.state.own(action.unit, self.owner, "HO-40"))

    def on_end_phase(self, step: Step, action: Action) -> None:
        if any(self.placements(step.state)):
            raise IllegalAction(f"Everything must be placed. {self.prompt(step.state)}", "HO-3")
        step.pop()
