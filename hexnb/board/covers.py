"""What stands for a game on a front page."""

from base64 import b64encode
from importlib.resources import files
from typing import NamedTuple

from hexnb.definition import Definition
from hexnb.engine.components import read_data


class Cover(NamedTuple):
    """The scenario and side to play first, a sentence on the game, and a WebP in base 64."""

    scenario: str
    side: str
    pitch: str
    art: str


def cover_of(definition: Definition) -> Cover:
    """Read a game's cover. Its picture is drawn beforehand, so that the launcher opens at once."""
    package = definition.rules.package
    art = (files(package) / "data" / "cover.webp").read_bytes()
    return Cover(**read_data(package, "cover.toml"), art=b64encode(art).decode())
