"""Positions and records written as plain JSON data."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from hexnb.engine.state import State

SHARED = frozenset(f.name for f in fields(State))


def plain(value: Any) -> Any:
    """Turn records, tuples and fractions into JSON data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else str(value)
    return [plain(item) for item in value]


def own_names(state_type: type[State[Any]]) -> list[str]:
    """Name the fields that a game adds to the engine's state."""
    return [f.name for f in fields(state_type) if f.name not in SHARED]


def position_of(state: State[Any]) -> dict[str, Any]:
    """Write a position out."""
    return {
        "game": state.setup.scenario.game,
        "turn": state.turn,
        "phase": state.phase,
        "score": plain(state.score),
        "units": plain(state.units.values()),
        "bodies": plain(state.bodies.values()),
        **{name: plain(getattr(state, name)) for name in own_names(type(state))},
        "stack": [{"frame": frame.name, **plain(frame)} for frame in state.stack],
        "result": plain(state.result),
    }
