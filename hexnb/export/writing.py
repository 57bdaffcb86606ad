"""Writes a replay in the format that a file's name asks for."""

from hexnb.engine.errors import HexnbError
from hexnb.export.gif import to_gif
from hexnb.export.page import to_html
from hexnb.export.recording import Recording
from hexnb.session import storage
from hexnb.session.seat import Seat

_FORMATS = {".html": to_html, ".htm": to_html, ".gif": to_gif}


def export(seat: Seat, name: storage.FileName) -> None:
    """Write the game so far as a seat saw it, whole or not at all."""
    path = storage.as_path(name)
    if not (encode := _FORMATS.get(path.suffix.lower())):
        raise HexnbError(
            f"{path.name!r} must end in .html for a page, or .gif for an animation. "
            "For a file that hexnb can open again, use game.save."
        )
    storage.write(path, encode(Recording(seat)))
