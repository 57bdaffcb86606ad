"""Scenarios, and the options that a game offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from hexnb.engine.components import read_data
from hexnb.engine.errors import HexnbError, native, unknown

OptionValue = str | int | bool


@dataclass(frozen=True)
class Option:
    """A choice made before play. The first of `choices` is the default."""

    name: str
    title: str
    choices: tuple[OptionValue, ...]
    sways_play: bool = True
    """Whether a position's win chances can depend on it."""


SETUP = Option("setup", "Set-up", ("default", "free"), sways_play=False)
SECRECY = Option("secrecy", "Secrets", (True, False))


@dataclass(frozen=True)
class Scenario:
    """A starting position and the terms of play."""

    game: str
    name: str
    title: str
    about: str = field(default="", repr=False)
    playable: bool = True
    mark: str = field(default="original", repr=False)
    turn: int = field(default=1, repr=False)
    phase: str | None = field(default=None, repr=False)
    turn_limit: int | None = field(default=None, repr=False)
    victory: bool = field(default=True, repr=False)
    hints: bool = field(default=True, repr=False, kw_only=True)
    units: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)
    # The shipped scenario that this is, or is built on.
    base: str | None = field(default=None, repr=False)
    # Whether `units` are all there is, so that the game's own set-up must not run.
    complete: bool = field(default=False, repr=False)
    # The rest of the starting position, such as the score.
    position: Mapping[str, Any] = field(default_factory=dict, repr=False)
    options: Mapping[str, OptionValue] = field(default_factory=dict, repr=False)
    overrides: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The house rules that a file names, which must be passed to play it.
    house_rules: tuple[str, ...] = field(default=(), repr=False)
    # Units that come later: each entry has the turn on which it `arrives`.
    arrivals: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)


def read_scenarios(game: str, package: str, default: str) -> dict[str, Scenario]:
    """Read the scenarios that a game ships: the default, the rest by `order`, then the sandbox."""
    folder = files(package) / "data" / "scenarios"
    names = [entry.name.removesuffix(".toml") for entry in folder.iterdir()]
    tables = {name: read_data(package, f"scenarios/{name}.toml") for name in names}
    ranks = {n: (n != default, n == "sandbox", t.pop("order", 0), n) for n, t in tables.items()}
    found = {}
    for name in sorted(names, key=ranks.__getitem__):
        data = tables[name]
        found[name] = Scenario(
            game, name, base=name, **{**data, "units": tuple(data.get("units", ()))}
        )
    return found


def settle_options(offered: tuple[Option, ...], *layers: object) -> dict[str, OptionValue]:
    """Lay chosen options over the defaults, checking each."""
    by_name = {option.name: option for option in offered}
    settled = {option.name: option.choices[0] for option in offered}
    for layer in layers:
        if not isinstance(layer, Mapping):
            raise HexnbError(f"options must be a dict, like {{'setup': 'free'}}, not {layer!r}.")
        for name, given in layer.items():
            if name not in by_name:
                raise unknown("option", name, by_name)
            value, choices = native(given), by_name[name].choices
            if not any(type(value) is type(c) and value == c for c in choices):
                allowed = ", ".join(map(repr, choices))
                bare = isinstance(value, str) and not isinstance(choices[0], str)
                how = ", without quotes" if bare else ""
                raise HexnbError(f"Option {name!r} must be one of {allowed}{how}, not {value!r}.")
            settled[name] = value
    return settled
