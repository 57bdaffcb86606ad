"""The designs and scenario files that a user keeps in the working folder."""

import re
from contextlib import suppress
from pathlib import Path

from hexnb.engine.errors import HexnbError
from hexnb.files import text

# Enough to reach the line that names the game, which stands above every table.
_GLANCE = 20_000
# A file with a slip in it is listed too, so that choosing it says what is wrong.
_NAMES_A_GAME = re.compile(r"^\W*game\W*=", re.IGNORECASE | re.MULTILINE)


def own_files() -> dict[Path, str]:
    """Find each, with what to call it. The `hexnb` command's folder is above its notebooks."""
    found: dict[Path, str] = {}
    with suppress(OSError):
        here = Path.cwd()
        above = {here.parent: "../"} if here.name == "notebooks" else {}
        for folder, prefix in {here: "", **above}.items():
            paths = sorted(folder.iterdir(), key=lambda path: path.name.lower())
            found |= {path: f"{prefix}{path.name}" for path in paths if _is_ours(path)}
    return found


def _is_ours(path: Path) -> bool:
    if path.suffix.lower() != ".toml" or path.name.startswith(".") or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return bool(_NAMES_A_GAME.search(text.decoded(file.read(_GLANCE))))
    except (OSError, HexnbError):
        return True
