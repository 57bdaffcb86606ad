"""The shipped set-ups (VI), and whether they still fit once values are overridden."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from hexnb.engine.components import OVERRIDDEN, Components, read_data
from hexnb.engine.errors import HexnbError
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.games.hack_and_sack.rules import editing
from hexnb.games.hack_and_sack.rules.components import PACKAGE, shipped
from hexnb.games.hack_and_sack.rules.deployment import (
    LATECOMERS,
    InitialPlacement,
    spare,
    starting_hexes,
)
from hexnb.games.hack_and_sack.rules.state import State, Step, new_unit
from hexnb.games.hack_and_sack.rules.units import FRIGATE, JERSEY, KRYLON, SPACE

Entry = Mapping[str, str]


@cache
def usual_units(base: str | None) -> tuple[Entry, ...]:
    """List the kind, the hex and any carrier of each unit that a shipped scenario begins with."""
    return tuple(read_data(PACKAGE, "set-ups.toml").get(base or "", ()))


def is_shipped(scenario: Scenario) -> bool:
    """Tell a shipped scenario from a file that is built on one."""
    return scenario.name == scenario.base and not scenario.complete


def _misfit(problem: str) -> HexnbError:
    return HexnbError(
        f"The shipped set-up does not fit these overrides. {problem} To place the units yourself, "
        'start with options={"setup": "free"}, or in a file put setup = "free" under [options].'
    )


def check_box(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> None:
    """VI: a set-up fields no counter that the box lacks, and all that New Jersey starts with."""
    fielded = Counter(entry["kind"] for entry in usual_units(scenario.base))
    for kind, values in parts.values["counters"].items() if fielded else ():
        side, count = values["side"], values["count"]
        if (
            count
            and (side, values["type"]) == (KRYLON, SPACE)
            and values.get("like", kind) != FRIGATE
        ):
            raise HexnbError(
                f"counters.{kind} cannot be a Krylon spaceship in this scenario: only {FRIGATE} "
                "has a way into play. Use the sandbox, or a file that lists its units."
            )
        if options["setup"] == "free" or "like" in values:
            continue
        if fielded[kind] and side != shipped().values["counters"][kind]["side"]:
            raise _misfit(f"counters.{kind}.side is {side!r}, and it places them for the enemy.")
        all_start = side == JERSEY and kind not in LATECOMERS
        if count < fielded[kind] or (all_start and count > fielded[kind]):
            raise _misfit(f"counters.{kind}.count is {count}, and it places {fielded[kind]}.")


def set_up(step: Step) -> None:
    """VI: place a shipped scenario's units, or with free set-up only the Krylons."""
    setup = step.state.setup
    check_box(setup.scenario, setup.options, setup.components)
    if setup.options["setup"] == "free":
        step.state = _with_krylons(step.state).evolve(phase=SETUP_PHASE)
        return
    try:
        for entry in usual_units(setup.scenario.base):
            step.state = _with(step.state, entry)
        if OVERRIDDEN in setup.components.marks.values():
            editing.check(step.state)
            _check_starting_hexes(step.state)
        if usual_units(setup.scenario.base):
            step.state = _with_new_kinds(step.state)
    except HexnbError as error:
        raise _misfit(str(error)) from None


def _with(state: State, entry: Entry) -> State:
    unit = new_unit(state, entry["kind"], state.setup.map.hex(entry["hex"]))
    unit = replace(unit, carrier=entry.get("carrier"), spent=0.0)
    return state.evolve(units={**state.units, unit.id: unit})


def _with_new_kinds(state: State) -> State:
    """VI: New Jersey starts with all that it has, so spread its new kinds over its cities."""
    setup = state.setup
    for kind, count in InitialPlacement().stock(state).items():
        for _ in range(count if setup.roles[kind] != kind else 0):
            sites = InitialPlacement().sites(state, kind)
            if not sites:
                raise HexnbError(f"counters.{kind}.count is more than its starting hexes can hold.")
            _, _, h = min((h not in setup.cities, len(state.beside(h)), h) for h in sites)
            state = _with(state, {"kind": kind, "hex": h})
    return state


def _with_krylons(state: State) -> State:
    """Place those that still fit. The others stay in the box, and can come through the pads."""
    for entry in usual_units(state.setup.scenario.base):
        kind = entry["kind"]
        sides = {state.setup.counters[kind].side, shipped().values["counters"][kind]["side"]}
        if sides == {KRYLON} and spare(state, kind):
            with suppress(HexnbError):
                fuller = _with(state, entry)
                editing.check(fuller)
                state = fuller
    return state


def _check_starting_hexes(state: State) -> None:
    """VI binds the printed game. A scenario of ours, or a file, may start its units anywhere."""
    scenario = state.setup.scenario
    if not is_shipped(scenario) or scenario.mark == "original":
        return
    for unit in state.units.values():
        if unit.side == JERSEY and unit.hex not in starting_hexes(state.setup, unit.kind):
            raise HexnbError(f"Section VI does not let {state.name(unit)} start in {unit.hex}.")
