"""The games that hexnb ships. A name is looked up only to start a game or to open a file."""

from importlib import import_module

from hexnb.definition import Definition
from hexnb.engine.errors import HexnbError, one_of
from hexnb.games import NAMES

__all__ = ["NAMES", "definition_of", "definitions"]


def definition_of(name: object) -> Definition:
    """Find a game by its name."""
    if str(name).lower().endswith((".toml", ".json")):
        raise HexnbError(f"That is a file. Open it with hexnb.load({str(name)!r}).")
    package = one_of("game", name, NAMES).replace("-", "_")
    definition: Definition = import_module(f"hexnb.games.{package}").DEFINITION
    return definition


def definitions() -> dict[str, Definition]:
    """Give every game, by its name."""
    return {name: definition_of(name) for name in NAMES}
